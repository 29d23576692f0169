// How an output's name is shortened, and where Layout puts it.

import { placeIn } from "../align/picture";
import type { Size, Uv, UvBox } from "../engine/protocol";
import { overlapOf } from "./layouts";

/** An ellipsis would save nothing on a shorter head. */
const MIN_HEAD = 4;

/** Splits a name into the first words that another name has too, and the rest, which tells them apart. */
export function splitName(id: string, ids: string[]): [head: string, tail: string] {
  const wordStarts = [...id.matchAll(/(?<=[\s_.-])[^\s_.-]|(?<=\p{L})\d|(?<=\p{Ll})\p{Lu}/gu)].map(
    ({ index }) => index,
  );
  const isShared = (length: number) => ids.some((other) => other !== id && `${other} `.startsWith(id.slice(0, length)));
  const at = wordStarts.findLast((start) => start >= MIN_HEAD && isShared(start)) ?? 0;
  return [id.slice(0, at), id.slice(at)];
}

/** For a place that takes only plain text. The head is shortened until the name has about `max` characters. */
export function shortName(id: string, ids: string[], max: number) {
  const [head, tail] = splitName(id, ids);
  const kept = Math.max(1, max - tail.length - 1);
  return kept + 1 >= head.length ? id : `${[...head].slice(0, kept).join("").trimEnd()}… ${tail}`;
}

/** Estimates of a `.name-tag` and of a grip, in CSS pixels. */
const TAG = { letter: 7.5, padding: 18, height: 26 };
const GRIP: Size = [28, 28];
const EDGE_MIDDLES: Uv[] = [
  [0, 0.5],
  [1, 0.5],
  [0.5, 0],
  [0.5, 1],
];
const LEVELS = [0.5, 0.28, 0.72, 0.16, 0.84];

const boxAround = ([x, y]: Uv, [width, height]: Size): UvBox => [
  x - width / 2,
  y - height / 2,
  x + width / 2,
  y + height / 2,
];

/**
 * For each view, the share of its height at which its names cover least of the other names and the grips. Every view's
 * grips count, so that the names stay where they are when another output is chosen. `size` is the picture's.
 */
export function nameLevels(boxes: { view: UvBox; ids: string[] }[], size: Size) {
  const views = boxes.map(({ view }) => view.map((along, index) => along * size[index % 2]!) as UvBox);
  const taken = views.flatMap((view) => EDGE_MIDDLES.map((at) => boxAround(placeIn(view, at), GRIP)));
  return boxes.map(({ ids }, index) => {
    const view = views[index]!;
    const width = Math.min(view[2] - view[0], TAG.padding + TAG.letter * Math.max(...ids.map((id) => id.length)));
    const tagsAt = (level: number) => boxAround(placeIn(view, [0.5, level]), [width, TAG.height * ids.length]);
    const coveredAt = (level: number) =>
      taken.reduce((sum, other) => {
        const [x0, y0, x1, y1] = overlapOf(tagsAt(level), other) ?? [0, 0, 0, 0];
        return sum + Math.round((x1 - x0) * (y1 - y0));
      }, 0);
    const level = LEVELS.reduce((best, next) => (coveredAt(next) < coveredAt(best) ? next : best));
    taken.push(tagsAt(level));
    return level;
  });
}
