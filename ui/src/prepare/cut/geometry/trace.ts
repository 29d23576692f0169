// Turns a mask into an SVG path, which stays sharp at any zoom.

import type { Uv } from "../../../engine/protocol";

/** How far the path may leave the mask's edge, in its pixels. */
const TOLERANCE = 0.2;

/** A picture in RGBA, as a canvas gives it. */
export type Pixels = Pick<ImageData, "width" | "height"> & { data: ArrayLike<number> };

/** The point of the segment that is nearest to `at`, as a share of the way along it, and how far off that is. */
export function nearestOnSegment([x, y]: Uv, [x0, y0]: Uv, [x1, y1]: Uv) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const share = Math.min(1, Math.max(0, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1)));
  return { share, distance: Math.hypot(x0 + share * dx - x, y0 + share * dy - y) };
}

/** The Douglas-Peucker algorithm. */
function simplified(points: Uv[]) {
  const isKept = new Uint8Array(points.length);
  const spans: Uv[] = [[0, points.length - 1]];
  for (let span; (span = spans.pop());) {
    const [first, last] = span;
    isKept[first] = isKept[last] = 1;
    let [furthest, max] = [0, TOLERANCE];
    for (let index = first + 1; index < last; index++) {
      const { distance } = nearestOnSegment(points[index]!, points[first]!, points[last]!);
      if (distance > max) [furthest, max] = [index, distance];
    }
    if (furthest) spans.push([first, furthest], [furthest, last]);
  }
  return points.filter((_, index) => isKept[index]);
}

/** The closed lines along which the mask crosses `level`, in its pixels. Holes have lines of their own. */
export function contoursOf({ width, height, data }: Pixels, level: number) {
  const levelAt = (x: number, y: number) =>
    x < 0 || y < 0 || x >= width || y >= height ? 0 : data[4 * (Math.floor(y) * width + Math.floor(x))]!;
  const hasLeftEdgeTraced = new Uint8Array(width * height);

  /** Walks between the pixels, with the inside on the side (dy, -dx). */
  function follow(startX: number, startY: number) {
    const points: Uv[] = [];
    let [x, y, dx, dy] = [startX, startY, 0, 1];
    const beside = (side: 1 | -1) => levelAt(x + (dx + side * dy) / 2, y + (dy - side * dx) / 2);
    do {
      if (dy === 1) hasLeftEdgeTraced[y * width + x] = 1;
      const inwards = (level - beside(-1)) / (beside(1) - beside(-1)) - 0.5;
      points.push([x + dx / 2 + inwards * dy, y + dy / 2 - inwards * dx]);
      [x, y] = [x + dx, y + dy];
      if (beside(1) < level) [dx, dy] = [dy, -dx];
      else if (beside(-1) >= level) [dx, dy] = [-dy, dx];
    } while (x !== startX || y !== startY || dy !== 1);
    return simplified(points);
  }

  const contours: Uv[][] = [];
  for (let y = 0; y < height; y++)
    for (let x = 0, wasInside = false; x < width; x++) {
      const isInside = data[4 * (y * width + x)]! >= level;
      if (isInside && !wasInside && !hasLeftEdgeTraced[y * width + x]) contours.push(follow(x, y));
      wasInside = isInside;
    }
  return contours;
}

/** A path to fill by the even-odd rule. The mask's top left is at `origin`, and all is then scaled. */
export const pathOfMask = (mask: Pixels, scale: number, origin: Uv = [0, 0], level = 127.5) =>
  contoursOf(mask, level)
    .map((points) => points.map((point) => point.map((along, axis) => ((along + origin[axis]!) * scale).toFixed(2))))
    .map((points) => `M${points.join(" ")}Z`)
    .join("");
