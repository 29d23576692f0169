// What both canvases draw with.

import { xOf, type Viewport } from "../model/viewport";

const style = getComputedStyle(document.documentElement);
const variable = (name: string) => style.getPropertyValue(`--${name}`).trim();

/** Each is `#rrggbb`, so that two more digits give it an alpha. */
export const COLORS = {
  ground: variable("ground"),
  well: variable("well"),
  panel: variable("panel"),
  line: variable("line"),
  text: variable("text"),
  dim: variable("dim"),
  design: variable("design"),
  amber: variable("amber"),
  driven: variable("good"),
  low: "#ff9d6b",
  mid: "#d9a7f5",
  high: "#8fb4ff",
};

/** Sizes a canvas for the screen's pixels, and clears it. */
export function contextOf(canvas: HTMLCanvasElement, width: number, height: number) {
  const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const context = canvas.getContext("2d")!;
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.font = "11px Inter, system-ui, sans-serif";
  context.textBaseline = "middle";
  fill(context, COLORS.well, 0, 0, width, height);
  return context;
}

export function fill(
  context: CanvasRenderingContext2D,
  color: string | CanvasGradient,
  x: number,
  y: number,
  width: number,
  height: number,
) {
  context.fillStyle = color;
  context.fillRect(x, y, width, height);
}

export function write(context: CanvasRenderingContext2D, color: string, text: string, x: number, y: number) {
  context.fillStyle = color;
  context.fillText(text, x, y);
}

/** Dims what lies before 0 and after the piece's end. */
export function dimOutside(
  context: CanvasRenderingContext2D,
  view: Viewport,
  length: number,
  top: number,
  height: number,
) {
  const [start, end] = [xOf(view, 0), xOf(view, length)];
  if (start > 0) fill(context, `${COLORS.ground}b0`, 0, top, start, height);
  if (end < view.width) fill(context, `${COLORS.ground}b0`, end, top, view.width - end, height);
}
