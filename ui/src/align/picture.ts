// An alignment places a picture, and the picture is the output's view of the canvas, after the fit.

import type { Alignment, Size, Uv, UvBox } from "../engine/protocol";

export const WHOLE: UvBox = [0, 0, 1, 1];

/** The place at a share of a box's width and height. */
export const placeIn = ([x0, y0, x1, y1]: UvBox, [u, v]: Uv): Uv => [x0 + u * (x1 - x0), y0 + v * (y1 - y0)];

/** The inverse of `placeIn`. */
export const shareOf = ([x0, y0, x1, y1]: UvBox, [x, y]: Uv): Uv => [(x - x0) / (x1 - x0), (y - y0) / (y1 - y0)];

/** A box as shares of another. */
export const boxWithin = (outer: UvBox, [x0, y0, x1, y1]: UvBox): UvBox => [
  ...shareOf(outer, [x0, y0]),
  ...shareOf(outer, [x1, y1]),
];

/** The style that puts an element over a box of its parent. */
export const boxStyle = ([x0, y0, x1, y1]: UvBox) => ({
  left: `${x0 * 100}%`,
  top: `${y0 * 100}%`,
  width: `${(x1 - x0) * 100}%`,
  height: `${(y1 - y0) * 100}%`,
});

/** The part of the canvas between the alignment's corners. It is more than the view with `fit`, and less with `fill`. */
export function pictureBox(view: UvBox, { fit, output }: Pick<Alignment, "fit" | "output">, canvas: Size): UvBox {
  if (fit === "stretch") return view;
  const across = output[0] / (canvas[0] * (view[2] - view[0]));
  const down = output[1] / (canvas[1] * (view[3] - view[1]));
  const zoom = fit === "fit" ? Math.min(across, down) : Math.max(across, down);
  const [u, v] = [across / zoom / 2, down / zoom / 2];
  return [...placeIn(view, [0.5 - u, 0.5 - v]), ...placeIn(view, [0.5 + u, 0.5 + v])];
}
