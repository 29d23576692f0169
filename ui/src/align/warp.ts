// The engine's warp, evaluated from its own solved weights. Nothing is solved here, so the two cannot drift apart.

import { clamp } from "../controls/scale";
import type { Alignment, Corners, ScanField, Uv } from "../engine/protocol";

/** A 3x3 matrix in row-major order. */
type Matrix = [number, number, number, number, number, number, number, number, number];

/** The perspective map that takes the picture's unit square to the corners. */
export function homographyOf([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]: Corners): Matrix {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (y1 - y2) * (x3 - x2);
  const g = (skewX * (y3 - y2) - skewY * (x3 - x2)) / area;
  const h = ((x1 - x2) * skewY - (y1 - y2) * skewX) / area;
  return [x1 * (1 + g) - x0, x3 * (1 + h) - x0, x0, y1 * (1 + g) - y0, y3 * (1 + h) - y0, y0, g, h, 1];
}

/** The adjugate is the inverse up to a scale factor, which a perspective map ignores. */
function adjugateOf([a, b, c, d, e, f, g, h, i]: Matrix): Matrix {
  // prettier-ignore
  return [
    e * i - f * h, c * h - b * i, b * f - c * e,
    f * g - d * i, a * i - c * g, c * d - a * f,
    d * h - e * g, b * g - a * h, a * e - b * d,
  ];
}

/** Interpolates bilinearly between the nodes, which span the output. Points outside are clamped to its edge. */
function offsetAt({ columns, rows, offsets }: ScanField, x: number, y: number, axis: 0 | 1) {
  const [across, down] = [clamp(x) * (columns - 1), clamp(y) * (rows - 1)];
  const [column, row] = [Math.min(Math.floor(across), columns - 2), Math.min(Math.floor(down), rows - 2)];
  const alongRow = (row: number) => {
    const at = 2 * (row * columns + column) + axis;
    return offsets[at]! + (offsets[at + 2]! - offsets[at]!) * (across - column);
  };
  return alongRow(row) * (row + 1 - down) + alongRow(row + 1) * (down - row);
}

/** Gives the place in the picture that lands on a place of the output. */
export function fieldOf({ corners, points, weights }: Alignment, scan?: ScanField) {
  const [a, b, c, d, e, f, g, h, i] = adjugateOf(homographyOf(corners));
  const bumps = points.map(({ dest, radius }, index) => ({
    x: dest[0],
    y: dest[1],
    radius,
    weight: weights[index] ?? [0, 0],
  }));
  return (x: number, y: number): Uv => {
    const depth = g * x + h * y + i;
    let u = (a * x + b * y + c) / depth;
    let v = (d * x + e * y + f) / depth;
    if (scan) {
      u += offsetAt(scan, x, y, 0);
      v += offsetAt(scan, x, y, 1);
    }
    for (const bump of bumps) {
      const squared = (x - bump.x) * (x - bump.x) + (y - bump.y) * (y - bump.y);
      if (squared >= bump.radius * bump.radius) continue;
      const r = Math.sqrt(squared) / bump.radius;
      const fall = (1 - r) * (1 - r);
      const pull = fall * fall * (4 * r + 1);
      u += bump.weight[0] * pull;
      v += bump.weight[1] * pull;
    }
    return [u, v];
  };
}

/** Gives the place that the perspective of these corners takes a place of the unit square to. */
export function projectionOf(corners: Corners) {
  const [a, b, c, d, e, f, g, h, i] = homographyOf(corners);
  return (x: number, y: number): Uv => {
    const depth = g * x + h * y + i;
    return [(a * x + b * y + c) / depth, (d * x + e * y + f) / depth];
  };
}
