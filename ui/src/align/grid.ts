import type { Alignment, ScanField, Size, Uv, UvBox } from "../engine/protocol";
import { fieldOf } from "./warp";

// The grid has the lines of the engine's test pattern, so the screen can be compared with the wall.
const EIGHTHS = [1, 2, 3, 4, 5, 6, 7].map((line) => line / 8);
const CELLS_ON_SHORTER_SIDE = 12;
const SAMPLES = 48;
const MARGIN = 0.15;

export type Segment = [Uv, Uv];

/** Where the inner lines cross each axis of the picture. */
export type Levels = [number[], number[]];

/** With several outputs the lines lie on the canvas, of which `picture` is a part. */
export function sharedLevels(picture: UvBox, canvas: Size) {
  return ([0, 1] as const).map((axis) => {
    const cells = Math.round((canvas[axis] / Math.min(...canvas)) * CELLS_ON_SHORTER_SIDE);
    const [start, end] = [picture[axis], picture[axis + 2]!];
    const levels = Array.from({ length: cells }, (_, line) => (line / cells - start) / (end - start));
    return levels.filter((level) => level > 0 && level < 1);
  }) as Levels;
}

/** Nodes row by row, in flat arrays: an object for each would make a drag wait for the garbage collector. */
type Plane = [Float64Array, Float64Array];

const NODES = SAMPLES + 1;
const newPlane = (): Plane => [new Float64Array(NODES * NODES), new Float64Array(NODES * NODES)];
const lerp = (a: number, b: number, t: number) => a + (b - a) * t;
const mix = (a: Uv, b: Uv, t: number): Uv => [lerp(a[0], b[0], t), lerp(a[1], b[1], t)];

/** Each node's place on the output, and the place in the picture that lands there. */
function sample(alignment: Alignment, scan?: ScanField) {
  const field = fieldOf(alignment, scan);
  const places = [...alignment.corners, ...alignment.points.map(({ dest }) => dest)];
  const [xs, ys] = [0, 1].map((axis) => {
    const values = places.map((place) => place[axis]!);
    const [min, max] = [Math.min(...values), Math.max(...values)];
    return Array.from({ length: NODES }, (_, step) => lerp(min, max, (step / SAMPLES) * (1 + 2 * MARGIN) - MARGIN));
  }) as [number[], number[]];
  const [at, source] = [newPlane(), newPlane()];
  for (let node = 0; node < NODES * NODES; node++) {
    const x = (at[0][node] = xs[node % NODES]!);
    const y = (at[1][node] = ys[Math.floor(node / NODES)]!);
    const place = field(x, y);
    source[0][node] = place[0];
    source[1][node] = place[1];
  }
  return { at, source };
}

/** The picture's grid where it lands, traced as contours of the field: that needs no inverse, and shows folds. */
export function traceGrid(alignment: Alignment, scan?: ScanField, inner: Levels = [EIGHTHS, EIGHTHS]) {
  const { at, source } = sample(alignment, scan);
  const levels = inner.map((each) => [0, ...each, 1]) as Levels;
  const lines: Record<"outline" | "inner", Segment[]> = { outline: [], inner: [] };

  /** Where the picture's coordinate on `axis` is `level` on an edge, and how far along that line of the grid it is. */
  function meet(from: number, to: number, axis: 0 | 1, level: number) {
    const a = source[axis][from]! - level;
    const b = source[axis][to]! - level;
    if (a < 0 === b < 0) return;
    const there = (values: Float64Array) => lerp(values[from]!, values[to]!, a / (a - b));
    return { at: [there(at[0]), there(at[1])] as Uv, along: there(source[axis ? 0 : 1]) };
  }

  /** Traces the grid lines that cross one triangle, clipped to the picture's edge. */
  function crossing(a: number, b: number, c: number, axis: 0 | 1, level: number): Segment | undefined {
    const one = meet(a, b, axis, level) ?? meet(b, c, axis, level);
    const other = meet(c, a, axis, level) ?? meet(b, c, axis, level);
    if (!one || !other) return;
    const low = one.along < other.along ? one : other;
    const high = low === one ? other : one;
    if (high.along < 0 || low.along > 1) return;
    if (low.along >= 0 && high.along <= 1) return [low.at, high.at];
    const share = (edge: number) => (edge - low.along) / (high.along - low.along);
    return [mix(low.at, high.at, Math.max(0, share(0))), mix(low.at, high.at, Math.min(1, share(1)))];
  }

  function trace(a: number, b: number, c: number, axis: 0 | 1) {
    const values = source[axis];
    const min = Math.min(values[a]!, values[b]!, values[c]!);
    const max = Math.max(values[a]!, values[b]!, values[c]!);
    // A jump of more than 1 in one triangle is the perspective's horizon, so no line is drawn there.
    if (max - min > 1) return;
    for (const level of levels[axis]) {
      if (level > max) return;
      const segment = level >= min && crossing(a, b, c, axis, level);
      if (segment) lines[level % 1 === 0 ? "outline" : "inner"].push(segment);
    }
  }

  for (const axis of [0, 1] as const) {
    for (let y = 0; y < SAMPLES; y++) {
      for (let node = y * NODES; node < y * NODES + SAMPLES; node++) {
        trace(node, node + 1, node + NODES, axis);
        trace(node + 1, node + NODES + 1, node + NODES, axis);
      }
    }
  }
  return lines;
}

/** The nearest place on the segments, judged on a screen where uv is stretched by `scale`. */
export function nearestOn(segments: Segment[], point: Uv, [scaleX, scaleY]: Uv) {
  const offset = (from: Uv, to: Uv) => [(to[0] - from[0]) * scaleX, (to[1] - from[1]) * scaleY] as const;
  let best = { at: point, distance: Infinity };
  for (const [from, to] of segments) {
    const [[dx, dy], [px, py]] = [offset(from, to), offset(from, point)];
    const at = mix(from, to, Math.min(1, Math.max(0, (px * dx + py * dy) / (dx * dx + dy * dy || 1))));
    const distance = Math.hypot(...offset(at, point));
    if (distance < best.distance) best = { at, distance };
  }
  return best;
}

/** The output's width in path units. Whole numbers are much quicker to print than fractions. */
export const PATH_UNITS = 10_000;

export function pathOf(segments: Segment[]) {
  const point = ([u, v]: Uv) => `${Math.round(u * PATH_UNITS)} ${Math.round(v * PATH_UNITS)}`;
  return segments.map(([from, to]) => `M${point(from)}L${point(to)}`).join("");
}
