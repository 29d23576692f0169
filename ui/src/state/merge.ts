// Three-way merges: `mine` and `theirs` were both made from `base`.

export type Side = "mine" | "theirs";

export interface Merged<T> {
  value: T;
  /** Names the places that both sides changed. The value has the preferred side's there. */
  conflicts: string[];
}

export type Merge<T> = (base: T, mine: T, theirs: T, prefer: Side) => Merged<T>;

/** Values by names that the operator can read. A missing one is undefined. */
export type Parts = Record<string, unknown>;

/** The engine rounds numbers to single precision, so those that are this close are the same. */
const ROUNDING = 1e-6;

export function isSame(a: unknown, b: unknown): boolean {
  if (typeof a === "number" && typeof b === "number") return Math.abs(a - b) <= ROUNDING * Math.max(1, Math.abs(a));
  if (a === b || !a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  return changedParts(a as Parts, b as Parts).length === 0;
}

export const changedParts = (before: Parts, after: Parts) =>
  Object.keys({ ...before, ...after }).filter((name) => !isSame(before[name], after[name]));

export const mergeParts: Merge<Parts> = (base, mine, theirs, prefer) => {
  const changed = changedParts(base, mine);
  const conflicts = changed.filter((name) => !isSame(theirs[name], base[name]) && !isSame(theirs[name], mine[name]));
  const taken = changed.filter((name) => prefer === "mine" || !conflicts.includes(name));
  return { value: { ...theirs, ...Object.fromEntries(taken.map((name) => [name, mine[name]])) }, conflicts };
};
