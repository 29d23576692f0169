// The `keys` driver, computed as the engine does it.

import { linearOf } from "./color";
import type { Driver, Version } from "./document";
import { isDriver } from "./inputs";

export const EASES = {
  linear: (share: number) => share,
  smooth: (share: number) => share * share * (3 - 2 * share),
  in: (share: number) => share * share,
  out: (share: number) => 1 - (1 - share) ** 2,
  hold: () => 0,
};
export type Ease = keyof typeof EASES;

export interface Key {
  at: number;
  /** A number, or a colour. */
  value: number | string | number[];
  /** The way to the next key. */
  ease?: Ease;
}

export const isKeysDriver = (value: unknown): value is Driver => isDriver(value) && value.driver === "keys";

/** Two keys at one time keep their order, which makes them a step. */
export const sorted = <T extends { at: number }>(items: T[]) => items.toSorted((a, b) => a.at - b.at);

/** The keys of a list in the scene. That of a broken binding may hold anything. */
export const keysIn = (list: unknown) =>
  Array.isArray(list) ? sorted((list as (Key | null)[]).filter((key): key is Key => Number.isFinite(key?.at))) : [];

/** The index of the first item that is later than a time. */
export function indexAfter(items: { at: number }[], time: number) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (items[middle]!.at <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The keys either side of a time, and the eased share of the way between them. There must be a key. */
function segmentAt(keys: Key[], time: number): [from: Key, to: Key, share: number] {
  const next = indexAfter(keys, time);
  const [from, to] = [keys[next - 1], keys[next]];
  if (!from || !to) return [(from ?? to)!, (from ?? to)!, 0];
  return [from, to, (EASES[from.ease ?? "linear"] ?? EASES.linear)((time - from.at) / (to.at - from.at))];
}

const mix = (from: number, to: number, share: number) => from + (to - from) * share;

export function numberAt(keys: Key[], time: number) {
  const [from, to, share] = segmentAt(keys, time);
  return mix(Number(from.value), Number(to.value), share);
}

/** Colours mix as linear light. */
export function colorAt(keys: Key[], time: number, version: Version): Key["value"] {
  const [from, to, share] = segmentAt(keys, time);
  if (share === 0) return from.value;
  const [a, b] = [linearOf(from.value, version), linearOf(to.value, version)];
  return Array.from({ length: Math.max(a.length, b.length) }, (_, channel) =>
    Number(mix(a[channel] ?? 1, b[channel] ?? 1, share).toFixed(4)),
  );
}

/** One colour to stand for an input: its own, its first key's, or the top of its gradient. */
export const restingColor = (value: unknown) =>
  isDriver(value) ? (keysIn(value.curve).at(-1) ?? keysIn(value.keys)[0])?.value : (value as Key["value"] | undefined);

/** Puts a driver's raw value through its curve, range, fixed scale and clamp. */
export function shaped(driver: Driver, raw: number) {
  const curve = keysIn(driver.curve);
  const [from, to] = driver.range ?? [0, 1];
  const scale = typeof driver.scale === "number" ? driver.scale : 1;
  const value = mix(from, to, curve.length > 0 ? numberAt(curve, raw) : raw) * scale;
  if (!driver.clamp) return value;
  const limits = Array.isArray(driver.clamp) ? (driver.clamp as number[]) : [from, to];
  return Math.min(Math.max(...limits), Math.max(Math.min(...limits), value));
}
