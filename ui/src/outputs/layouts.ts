// Where views go: the presets, the place of a new output, and what a layout leaves unlit.

import { WHOLE } from "../align/picture";
import { clamp } from "../controls/scale";
import type { OutputSettings, Uv, UvBox } from "../engine/protocol";
import { isSame } from "../state/merge";

/** The share of a view that its neighbour covers too. */
const OVERLAP = 0.18;
const SAMPLES = { across: 96, down: 54 };
/** Less than this share of the canvas is no place for another projector. */
const MIN_GAP = 0.03;

export const PRESETS = {
  row: "Side by side",
  column: "Above one another",
  grid: "In a grid",
  stack: "Stacked in pairs",
};
export type Preset = keyof typeof PRESETS;

/** Five decimals are a tenth of a pixel on the widest canvas, and keep the file readable. */
export const rounded = (view: UvBox) => view.map((along) => Number(along.toFixed(5))) as UvBox;

/** A stacked output with no view of its own has its partner's. */
export const viewOwner = (entry: OutputSettings, list: OutputSettings[]) =>
  (!entry.view && list.find(({ id }) => id === entry.stack)) || entry;

export const viewIn = (entry: OutputSettings, list: OutputSettings[]) => viewOwner(entry, list).view ?? WHOLE;

/** One of `count` equal spans that overlap and fill 0 to 1. */
function spanOf(index: number, count: number): Uv {
  const length = 1 / (count - (count - 1) * OVERLAP);
  const start = index * length * (1 - OVERLAP);
  return [start, start + length];
}

/** The views of a preset, in the order of reading. A grid's last row is spread over the whole width. */
export function presetViews(preset: Preset, count: number): UvBox[] {
  if (preset === "stack")
    return presetViews("row", Math.ceil(count / 2))
      .flatMap((view) => [view, view])
      .slice(0, count);
  const columns = { row: count, column: 1, grid: Math.ceil(Math.sqrt(count)) }[preset];
  return Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / columns);
    const [x0, x1] = spanOf(index % columns, Math.min(columns, count - row * columns));
    const [y0, y1] = spanOf(row, Math.ceil(count / columns));
    return rounded([x0, y0, x1, y1]);
  });
}

export function arranged(list: OutputSettings[], preset: Preset): OutputSettings[] {
  const views = presetViews(preset, list.length);
  return list.map((entry, index) => {
    const stack = preset === "stack" && index % 2 === 1 ? list[index - 1]!.id : undefined;
    return { ...entry, stack, view: stack || isSame(views[index], WHOLE) ? undefined : views[index] };
  });
}

/** The preset that the list follows, if nobody has moved a view since. */
export function presetOf(list: OutputSettings[]) {
  const layoutOf = (entries: OutputSettings[]) =>
    JSON.stringify(entries.map((entry) => [rounded(viewIn(entry, entries)), entry.stack]));
  return (Object.keys(PRESETS) as Preset[]).find((preset) => layoutOf(arranged(list, preset)) === layoutOf(list));
}

export const outlineOf = ([x0, y0, x1, y1]: UvBox): Uv[] => [
  [x0, y0],
  [x1, y0],
  [x1, y1],
  [x0, y1],
];

export function boundsOf(places: Uv[]): UvBox {
  const [xs, ys] = [places.map(([x]) => x), places.map(([, y]) => y)];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

export function overlapOf(a: UvBox, b: UvBox) {
  const box: UvBox = [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
  return box[0] < box[2] && box[1] < box[3] ? box : undefined;
}

/** Where an outline's edges cross a level line. */
const crossingsOf = (outline: Uv[], y: number) =>
  outline.flatMap(([x0, y0], index) => {
    const [x1, y1] = outline.at(index - 1)!;
    return y0 > y === y1 > y ? [] : x0 + ((y - y0) / (y1 - y0)) * (x1 - x0);
  });

/** The share of the canvas that lies in none of the footprints, and the box around it, from a grid of samples. */
export function unlitPart(footprints: Uv[][]) {
  const places: Uv[] = [];
  for (let row = 0; row < SAMPLES.down; row++) {
    const y = (row + 0.5) / SAMPLES.down;
    const crossings = footprints.map((outline) => crossingsOf(outline, y));
    for (let column = 0; column < SAMPLES.across; column++) {
      const x = (column + 0.5) / SAMPLES.across;
      if (crossings.every((xs) => xs.filter((at) => at > x).length % 2 === 0)) places.push([x, y]);
    }
  }
  return { share: places.length / (SAMPLES.across * SAMPLES.down), bounds: boundsOf(places) };
}

/** A view for one more output, where the others must stay: over what they leave unlit, or else at the right. */
export function freeView(footprints: Uv[][]): UvBox {
  const { share, bounds } = unlitPart(footprints);
  if (share < MIN_GAP) return presetViews("row", footprints.length + 1).at(-1)!;
  const [x0, y0, x1, y1] = bounds;
  const [across, down] = [x1 - x0, y1 - y0].map((length) => (length * OVERLAP) / (1 - OVERLAP)) as Uv;
  return rounded([clamp(x0 - across), clamp(y0 - down), clamp(x1 + across), clamp(y1 + down)]);
}
