// What both canvases draw with.

import { BEATS_PER_BAR, beatsAt, gridBeats, secondsAt, type Tempo } from "../model/time";
import { endOf, xOf, type Viewport } from "../model/viewport";

export type Pen = CanvasRenderingContext2D;

const style = getComputedStyle(document.documentElement);
const variable = (name: string) => style.getPropertyValue(`--${name}`).trim();

/** Each is `#rrggbb`, so that two more digits give it an alpha. */
export const INK = {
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

const MIN_GRID_PX = 20;

/** The beats between the grid's lines at this zoom. Drags snap to the same lines. */
export const gridOf = ({ pxPerS }: Viewport, tempo: Tempo) => gridBeats(MIN_GRID_PX / pxPerS, tempo);

export function* gridLines(view: Viewport, tempo: Tempo, step: number) {
  const last = beatsAt(endOf(view), tempo);
  for (let beat = Math.ceil(beatsAt(Math.max(0, view.from), tempo) / step) * step; beat <= last; beat += step)
    yield {
      beat,
      x: Math.round(xOf(view, secondsAt(beat, tempo))),
      isBar: beat % Math.max(BEATS_PER_BAR, 4 * step) === 0,
    };
}

/** Sizes a canvas for the screen's pixels, and clears it. */
export function penOf(canvas: HTMLCanvasElement, width: number, height: number) {
  const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = canvas.getContext("2d")!;
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.font = "11px Inter, system-ui, sans-serif";
  pen.textBaseline = "middle";
  fill(pen, INK.well, 0, 0, width, height);
  return pen;
}

export function fill(pen: Pen, ink: string | CanvasGradient, x: number, y: number, width: number, height: number) {
  pen.fillStyle = ink;
  pen.fillRect(x, y, width, height);
}

export function write(pen: Pen, ink: string, text: string, x: number, y: number) {
  pen.fillStyle = ink;
  pen.fillText(text, x, y);
}

/** Dims what lies before 0 and after the piece's end. */
export function dimOutside(pen: Pen, view: Viewport, length: number, top: number, height: number) {
  const [start, end] = [xOf(view, 0), xOf(view, length)];
  if (start > 0) fill(pen, `${INK.ground}b0`, 0, top, start, height);
  if (end < view.width) fill(pen, `${INK.ground}b0`, end, top, view.width - end, height);
}
