// The stretch of the piece that is in view.

import { clamp } from "../../controls/scale";

/** Room before 0 and after the end, so that keys there can be pressed. */
const MARGIN_PX = 14;
const MAX_PX_PER_S = 2000;

export interface Viewport {
  /** The time at the left edge. */
  from: number;
  pxPerS: number;
  width: number;
}

export const xOf = ({ from, pxPerS }: Viewport, time: number) => (time - from) * pxPerS;
export const timeOf = ({ from, pxPerS }: Viewport, x: number) => from + x / pxPerS;
export const endOf = (view: Viewport) => timeOf(view, view.width);

/** The whole of `extent` seconds. */
export function fitted(width: number, extent: number): Viewport {
  const pxPerS = Math.min(MAX_PX_PER_S, Math.max(1, width - 2 * MARGIN_PX) / extent);
  return { from: -MARGIN_PX / pxPerS, pxPerS, width };
}

export function scrolledTo(view: Viewport, from: number, extent: number): Viewport {
  const margin = MARGIN_PX / view.pxPerS;
  return { ...view, from: Math.max(-margin, Math.min(from, extent + margin - view.width / view.pxPerS)) };
}

/** The time under `x` stays there. */
export function zoomed(view: Viewport, factor: number, x: number, extent: number): Viewport {
  const pxPerS = clamp(view.pxPerS * factor, fitted(view.width, extent).pxPerS, MAX_PX_PER_S);
  return scrolledTo({ ...view, pxPerS }, timeOf(view, x) - x / pxPerS, extent);
}

/** Turns the page if a time is out of view. */
export function showing(view: Viewport, time: number, extent: number): Viewport {
  const x = xOf(view, time);
  return x >= 0 && x <= view.width ? view : scrolledTo(view, time - (0.05 * view.width) / view.pxPerS, extent);
}
