// An alignment as parts that two people can change without touching each other's work.

import type { Alignment, Corners, Handle } from "../engine/protocol";
import type { Parts } from "../state/merge";

export const CORNER_NAMES = ["Top left corner", "Top right corner", "Bottom right corner", "Bottom left corner"];

const SETTINGS = {
  Warp: "enabled",
  Mirror: "flip_h",
  Flip: "flip_v",
  Fit: "fit",
  Background: "background",
  "The camera scan": "field",
} as const;
const HANDLE = "Handle ";

export function partsOf(alignment: Alignment) {
  const parts: Parts = {};
  for (const [name, key] of Object.entries(SETTINGS)) parts[name] = alignment[key];
  for (const [index, name] of CORNER_NAMES.entries()) parts[name] = alignment.corners[index];
  for (const handle of alignment.points) parts[HANDLE + handle.id] = handle;
  return parts;
}

/** The keys of an alignment that change when it is given these parts. A handle whose part is undefined is removed. */
export function keysWith(alignment: Alignment, parts: Parts) {
  const keys: Partial<Alignment> = {};
  for (const [name, key] of Object.entries(SETTINGS)) if (name in parts) Object.assign(keys, { [key]: parts[name] });
  if (CORNER_NAMES.some((name) => name in parts))
    keys.corners = CORNER_NAMES.map((name, index) => parts[name] ?? alignment.corners[index]) as Corners;
  if (Object.keys(parts).some((name) => name.startsWith(HANDLE))) {
    const all = Object.entries({ ...partsOf(alignment), ...parts });
    keys.points = all.filter(([name, part]) => name.startsWith(HANDLE) && part).map(([, part]) => part as Handle);
  }
  return keys;
}
