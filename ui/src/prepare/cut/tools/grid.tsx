import { clamp } from "../../../controls/scale";
import type { Corners, Uv } from "../../../engine/protocol";
import { cornersOf, movedPlane, windingOf } from "../../../scene/plane";
import { notify } from "../../../state/notices";
import type { Press, SurfaceTool } from "../DrawingSurface";
import { pointNear } from "../geometry/points";
import { cellsOf, clockwise, pathThrough } from "../geometry/shapes";
import { Dots, Line, Lines } from "../Lines";
import { addCorner, draw, endCorners, type Marking } from "../marking";
import { draggedBox, isTap, openPolygon, snapTip, type Snap } from "./drawing";
import { draggedTo, reachOf } from "./points";

/** The quad that this press makes, by dragging a corner, the whole quad or a new box. */
function quadAfter(press: Press, quad: Corners | null, snap?: Snap) {
  const grabbed = quad && pointNear([{ polygon: quad }], press.from, press.size, 2 * reachOf(press));
  if (grabbed) {
    const [u, v] = draggedTo(grabbed.at, press, snap);
    return movedPlane(quad, grabbed.point, [u - grabbed.at[0], v - grabbed.at[1]]);
  }
  if (isTap(press)) return quad;
  const isInside = (quad: Corners) =>
    quad.every(([u, v], index) => {
      const next = quad[(index + 1) % 4]!;
      return (next[0] - u) * (press.from[1] - v) >= (next[1] - v) * (press.from[0] - u);
    });
  if (quad && isInside(quad)) {
    const along = (axis: 0 | 1) => {
      const places = quad.map((corner) => corner[axis]);
      return clamp(press.at[axis] - press.from[axis], -Math.min(...places), 1 - Math.max(...places));
    };
    return movedPlane(quad, null, [along(0), along(1)]);
  }
  const box = cornersOf(draggedBox(press, snap));
  return windingOf(box) === 0 ? quad : box;
}

function placeCorner(corners: Uv[], at: Uv) {
  if (corners.length < 3) return addCorner(at);
  const quad = clockwise([...corners, at]);
  if (windingOf(quad) === 0) notify("These corners make a dent, or lie on one line. Press the last one again.");
  else endCorners({ quad });
}

/** Four presses or a drag make the quad, whose corners can then be dragged. */
export function gridTool({ quad, corners, grid }: Marking, packSize: Uv, snap?: Snap): SurfaceTool {
  const isPlacing = (press: Press) => corners.length > 0 || (!quad && isTap(press));
  return {
    onRelease(press) {
      if (isPlacing(press)) return placeCorner(corners, snap?.(press.at, press.size) ?? press.at);
      const after = quadAfter(press, quad, snap);
      if (String(after) !== String(quad)) draw({ quad: after });
    },
    followsPointer: Boolean(snap) && !quad,
    overlay(press, hover) {
      const shown = press && !isPlacing(press) ? quadAfter(press, quad, snap) : quad;
      if (!shown)
        return (
          <>
            {openPolygon(corners)}
            {snapTip(snap, hover)}
          </>
        );
      const cells = cellsOf(shown, grid).map((cell) => `${pathThrough(cell, packSize)}Z`);
      return (
        <Lines kind="grid">
          <Line path={cells.join("")} />
          <Dots kind="corner" places={shown} />
        </Lines>
      );
    },
  };
}
