import type { Alignment, ScanField, Uv } from "../engine/shapes";
import { fieldOf } from "./warp";

/** As on the engine's grid pattern, so that the screen can be compared with the wall. */
const DIVISIONS = 8;
const SAMPLES = 48;
const MARGIN = 0.15;

export type Segment = [Uv, Uv];

interface Sample {
  at: Uv;
  source: Uv;
}

const mix = (a: Uv, b: Uv, t: number): Uv => [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t];
const between = (a: Sample, b: Sample, t: number): Sample => ({
  at: mix(a.at, b.at, t),
  source: mix(a.source, b.source, t),
});

/** Where the picture's coordinate on `axis` is `level` in a triangle, cut off at the picture's edge. */
function crossing(triangle: Sample[], axis: 0 | 1, level: number): Segment | undefined {
  const ends: Sample[] = [];
  triangle.forEach((from, index) => {
    const to = triangle[(index + 1) % 3]!;
    const [a, b] = [from.source[axis] - level, to.source[axis] - level];
    if (a < 0 !== b < 0) ends.push(between(from, to, a / (a - b)));
  });
  const other = axis ? 0 : 1;
  const [low, high] = ends.sort((a, b) => a.source[other] - b.source[other]);
  if (!low || !high || high.source[other] < 0 || low.source[other] > 1) return;
  const share = (edge: number) => (edge - low.source[other]) / (high.source[other] - low.source[other] || 1);
  return [mix(low.at, high.at, Math.max(0, share(0))), mix(low.at, high.at, Math.min(1, share(1)))];
}

function sample(alignment: Alignment, scan?: ScanField) {
  const field = fieldOf(alignment, scan);
  const places = [...alignment.corners, ...alignment.points.map(({ dest }) => dest)];
  const [xs, ys] = [0, 1].map((axis) => {
    const values = places.map((place) => place[axis]!);
    const [least, span] = [Math.min(...values), Math.max(...values) - Math.min(...values)];
    return Array.from(
      { length: SAMPLES + 1 },
      (_, step) => least + span * ((step / SAMPLES) * (1 + 2 * MARGIN) - MARGIN),
    );
  }) as [number[], number[]];
  return ys.map((y) => xs.map((x): Sample => ({ at: [x, y], source: field(x, y) })));
}

/** The picture's grid where it lands, traced as contours of the field: that needs no inverse, and shows folds. */
export function traceGrid(alignment: Alignment, scan?: ScanField) {
  const rows = sample(alignment, scan);
  const lines: Record<"outline" | "inner", Segment[]> = { outline: [], inner: [] };
  function trace(a: Sample, b: Sample, c: Sample, axis: 0 | 1) {
    const least = Math.min(a.source[axis], b.source[axis], c.source[axis]);
    const most = Math.max(a.source[axis], b.source[axis], c.source[axis]);
    // Such a leap is the perspective's horizon, not a line.
    if (most - least > 1) return;
    for (let line = Math.max(0, Math.ceil(least * DIVISIONS)); line <= Math.min(1, most) * DIVISIONS; line++) {
      const segment = crossing([a, b, c], axis, line / DIVISIONS);
      if (segment) lines[line % DIVISIONS === 0 ? "outline" : "inner"].push(segment);
    }
  }
  for (let y = 0; y < SAMPLES; y++) {
    const [above, below] = [rows[y]!, rows[y + 1]!];
    for (let x = 0; x < SAMPLES; x++) {
      for (const axis of [0, 1] as const) {
        trace(above[x]!, above[x + 1]!, below[x]!, axis);
        trace(above[x + 1]!, below[x + 1]!, below[x]!, axis);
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
