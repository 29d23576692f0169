// The lines of beats and bars.

import { BEATS_PER_BAR, beatsAt, gridBeats, secondsAt, type Tempo } from "./time";
import { endOf, xOf, type Viewport } from "./viewport";

const MIN_GRID_PX = 20;

/** The beats between the grid's lines at this zoom. Drags snap to the same lines. */
export const gridOf = ({ pxPerS }: Viewport, tempo: Tempo) => gridBeats(MIN_GRID_PX / pxPerS, tempo);

export function* gridLines(view: Viewport, tempo: Tempo, step: number) {
  const first = Math.ceil(beatsAt(Math.max(0, view.from), tempo) / step);
  // The lines are counted, since adding a step to a very large beat leaves it as it was.
  const count = Math.min(view.width, Math.floor(beatsAt(endOf(view), tempo) / step) - first + 1);
  for (let index = 0; index < count; index++) {
    const beat = (first + index) * step;
    yield {
      beat,
      x: Math.round(xOf(view, secondsAt(beat, tempo))),
      isBar: beat % Math.max(BEATS_PER_BAR, 4 * step) === 0,
    };
  }
}
