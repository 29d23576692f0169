import { beatsAt, secondsAt, type Tempo } from "./time";

export interface SnapTargets {
  /** Markers, keys, the playhead and the piece's ends. They win over the others, since someone put them there. */
  placed: number[];
  onsets: number[];
  grid?: { tempo: Tempo; beats: number };
  /** How far a time may be pulled, in seconds. */
  reach: number;
}

function nearestOf(times: number[], time: number, reach: number) {
  let nearest: number | undefined;
  for (const each of times) {
    if (Math.abs(each - time) > reach) continue;
    [nearest, reach] = [each, Math.abs(each - time)];
  }
  return nearest;
}

function snapTarget(time: number, { placed, onsets, grid, reach }: SnapTargets) {
  const beat = grid ? Math.round(beatsAt(time, grid.tempo) / grid.beats) * grid.beats : NaN;
  const line = grid ? [secondsAt(beat, grid.tempo)] : [];
  // A line between two beats gives way to an onset, or an onset off the beat could hardly be reached.
  const ranks = Number.isInteger(beat) ? [placed, [...onsets, ...line]] : [placed, onsets, line];
  return ranks.map((times) => nearestOf(times, time, reach)).find((target) => target !== undefined);
}

/** Moves some times together by about `by`, so that whichever is nearest to a target lands `on` it. */
export function snappedShift(times: number[], by: number, targets: SnapTargets): { by: number; on?: number } {
  const pulls = times.flatMap((time) => {
    const on = snapTarget(time + by, targets);
    return on === undefined ? [] : [{ by: on - time, on }];
  });
  return pulls.sort((a, b) => Math.abs(a.by - by) - Math.abs(b.by - by))[0] ?? { by };
}
