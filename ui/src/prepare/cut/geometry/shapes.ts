// The lines of the strokes that are drawn by hand, as the engine draws them.

import { homographyOf } from "../../../align/warp";
import type { Corners, Stroke, Uv } from "../../../engine/protocol";
import { cornersOf } from "../../../scene/plane";

const STEPS_PER_SPAN = 24;
const ELLIPSE_STEPS = 128;

export const scaled = ([u, v]: Uv, [width, height]: Uv): Uv => [u * width, v * height];
export const mix = (from: Uv, to: Uv, share: number): Uv => [
  from[0] + (to[0] - from[0]) * share,
  from[1] + (to[1] - from[1]) * share,
];
/** In pixels, on a picture of this size. */
export const distanceOn = ([width, height]: Uv, from: Uv, to: Uv) =>
  Math.hypot((to[0] - from[0]) * width, (to[1] - from[1]) * height);

/** A centripetal Catmull-Rom span from `b` to `c`, by the Barry-Goldman recurrence. */
function splineSpan([a, b, c, d]: Corners, size: Uv) {
  const knot = (from: Uv, to: Uv) => Math.sqrt(distanceOn(size, from, to)) || 1e-6;
  const [ab, bc, cd] = [knot(a, b), knot(b, c), knot(c, d)];
  return Array.from({ length: STEPS_PER_SPAN + 1 }, (_, step) => {
    const t = (bc * step) / STEPS_PER_SPAN;
    const middle = mix(b, c, t / bc);
    const early = mix(mix(a, b, (t + ab) / ab), middle, (t + ab) / (ab + bc));
    const late = mix(middle, mix(c, d, (t - bc) / cd), t / (bc + cd));
    return mix(early, late, t / bc);
  });
}

/** The line from each point of a closed curve to the next. It is sharp at the indices in `corners`. */
export function curveSpans(points: Uv[], corners: number[], size: Uv) {
  return points.map((from, index) => {
    const next = (index + 1) % points.length;
    const to = points[next]!;
    const before = corners.includes(index) ? mix(to, from, 2) : points.at(index - 1)!;
    const after = corners.includes(next) ? mix(from, to, 2) : points[(next + 1) % points.length]!;
    return splineSpan([before, from, to, after], size);
  });
}

/** The closed line round a polygon, a rectangle, an ellipse or a curve. Other strokes have none. */
export function outlineOf(stroke: Stroke, size: Uv): Uv[] | undefined {
  if ("polygon" in stroke) return stroke.polygon;
  if ("rectangle" in stroke) return cornersOf(stroke.rectangle);
  if ("curve" in stroke) return curveSpans(stroke.curve, stroke.corners ?? [], size).flat();
  if (!("ellipse" in stroke)) return undefined;
  const [left, top, right, bottom] = stroke.ellipse;
  return Array.from({ length: ELLIPSE_STEPS }, (_, step) => {
    const angle = (2 * Math.PI * step) / ELLIPSE_STEPS;
    return [left + ((right - left) * (1 + Math.cos(angle))) / 2, top + ((bottom - top) * (1 + Math.sin(angle))) / 2];
  });
}

/** An open SVG path through points in uv, in pixels. */
export const pathThrough = (points: Uv[], size: Uv) => `M${points.map((point) => scaled(point, size)).join(" ")}`;

/** Moves `to` so that its box with `from` is a square on a picture of this size, and stays on the picture. */
export function squared(from: Uv, to: Uv, size: Uv): Uv {
  const axes = [0, 1] as const;
  const room = axes.map((axis) => (to[axis] < from[axis] ? from[axis] : 1 - from[axis]) * size[axis]);
  const side = Math.min(Math.max(...axes.map((axis) => Math.abs(to[axis] - from[axis]) * size[axis])), ...room);
  return axes.map((axis) => from[axis] + ((to[axis] < from[axis] ? -1 : 1) * side) / size[axis]) as Uv;
}

/** Four points in any order, clockwise from the top left. */
export function clockwise(points: Uv[]) {
  const [u, v] = mix(mix(points[0]!, points[1]!, 0.5), mix(points[2]!, points[3]!, 0.5), 0.5);
  const sorted = points.toSorted((a, b) => Math.atan2(a[1] - v, a[0] - u) - Math.atan2(b[1] - v, b[0] - u));
  const first = sorted.indexOf(
    sorted.reduce((best, point) => (point[0] + point[1] < best[0] + best[1] ? point : best)),
  );
  return [...sorted.slice(first), ...sorted.slice(0, first)] as Corners;
}

export interface Grid {
  rows: number;
  columns: number;
  /** The share of a cell, across and down, that is left between cells. */
  gap: Uv;
}

/** The cells of a quad that is split in perspective, row by row. */
export function cellsOf(quad: Corners, { rows, columns, gap }: Grid) {
  const [a, b, c, d, e, f, g, h, i] = homographyOf(quad);
  const project = ([x, y]: Uv): Uv => [
    (a * x + b * y + c) / (g * x + h * y + i),
    (d * x + e * y + f) / (g * x + h * y + i),
  ];
  const span = (index: number, count: number, gap: number): Uv => [
    index / (count - gap),
    (index + 1 - gap) / (count - gap),
  ];
  return Array.from({ length: rows * columns }, (_, index) => {
    const [left, right] = span(index % columns, columns, gap[0]);
    const [top, bottom] = span(Math.floor(index / columns), rows, gap[1]);
    return cornersOf([left, top, right, bottom]).map(project);
  });
}
