// Turns a knob's recorded moves into keys.

import { numberAt, type Key } from "../../scene/keys";
import { withoutRepeats } from "./spans";

/** The way from the old curve to the take, and back. */
const JOIN_S = 0.05;
/** A knob that does not move for this long has rested. A shorter gap is only the time between its messages. */
const REST_S = 0.3;

export interface Sample {
  at: number;
  value: number;
}

/** Adds a move. The samples since the last one stay only if the knob rested, or a sweep would become a staircase. */
export function withMove(take: Sample[], move: Sample, lastMoveAt: number) {
  const hasRested = move.at - lastMoveAt > REST_S;
  return [...take.filter(({ at }) => at < move.at && (hasRested || at <= lastMoveAt)), move];
}

/** The few samples whose straight lines stay within `tolerance` of them all, by Ramer, Douglas and Peucker. */
export function thinned(samples: Sample[], tolerance: number): Sample[] {
  if (samples.length <= 2) return samples;
  const [first, last] = [samples[0]!, samples.at(-1)!];
  const slope = (last.value - first.value) / (last.at - first.at || 1);
  let [worst, worstError] = [0, tolerance];
  for (let index = 1; index < samples.length - 1; index++) {
    const { at, value } = samples[index]!;
    const error = Math.abs(first.value + slope * (at - first.at) - value);
    if (error > worstError) [worst, worstError] = [index, error];
  }
  if (worst === 0) return [first, last];
  return [...thinned(samples.slice(0, worst + 1), tolerance), ...thinned(samples.slice(worst), tolerance).slice(1)];
}

/** Puts a take in place of the keys in its stretch. With no keys after it, the value rests where the take ends. */
export function withTake(keys: Key[], take: Sample[], valueBefore: number): Key[] {
  const [start, end] = [take[0]!.at - JOIN_S, take.at(-1)!.at + JOIN_S];
  const oldAt = (at: number): Key => ({ at, value: keys.length > 0 ? numberAt(keys, at) : valueBefore });
  const later = keys.filter(({ at }) => at > end);
  const cutEase = keys.findLast(({ at }) => at <= end)?.ease;
  return withoutRepeats([
    ...keys.filter(({ at }) => at < start),
    ...(start > 0 ? [oldAt(start)] : []),
    ...take,
    ...(later.length > 0 ? [{ ...oldAt(end), ease: cutEase }, ...later] : []),
  ]);
}
