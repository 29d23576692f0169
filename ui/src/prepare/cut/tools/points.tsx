import { clamp } from "../../../controls/scale";
import type { Stroke, Uv } from "../../../engine/protocol";
import { runAction } from "../../../state/notices";
import { regionAt } from "../../masks";
import { hoverRegion } from "../../selection";
import type { Pointer, Press, SurfaceTool } from "../DrawingSurface";
import { pointNear, pointsOf, sideNear, withPointAdded, withPointMoved } from "../geometry/points";
import { outlineOf, pathThrough } from "../geometry/shapes";
import { Dots, Line, Lines } from "../Lines";
import { useMarking, type Marking } from "../marking";
import { editOutline, removePoint, replaceStroke } from "../pointEdits";
import type { Snap } from "./drawing";

/** A press that moves less than this only chooses the point. */
export const SLOP_PX = 3;

/** How far from a point a press still takes it, in the screen's pixels. */
export const reachOf = ({ isFinger }: Pointer) => (isFinger ? 20 : 10);

/** A point moves by as much as the finger does, so the finger need not hide it. */
export function draggedTo(point: Uv, { from, at, size, travel }: Press, snap?: Snap): Uv {
  if (travel < SLOP_PX) return point;
  const moved: Uv = [clamp(point[0] + at[0] - from[0]), clamp(point[1] + at[1] - from[1])];
  return snap?.(moved, size) ?? moved;
}

/** The point that the press takes, or adds on a line, and its stroke as the press leaves it. */
function editBy(press: Press, strokes: Stroke[], snap?: Snap) {
  const old = pointNear(strokes, press.from, press.size, reachOf(press));
  const taken = old ?? sideNear(strokes, press.from, press.size, reachOf(press));
  if (!taken) return undefined;
  const { stroke, point, at } = taken;
  const edited = (old ? withPointMoved : withPointAdded)(strokes[stroke]!, point, draggedTo(at, press, snap));
  return { index: { stroke, point }, edited, isChanged: !old || press.travel >= SLOP_PX };
}

/** With nothing marked, a press on a region opens its outline. */
const outlineOpener: SurfaceTool = {
  onHover: (at) => hoverRegion(at && regionAt(at)),
  onRelease({ at }) {
    const id = regionAt(at);
    hoverRegion(null);
    if (id) runAction(editOutline(id));
  },
};

export function pointsTool(
  { marks, chosenPoint, isErasing, reshaping }: Marking,
  packSize: Uv,
  snap?: Snap,
): SurfaceTool {
  if (marks.length === 0 && !reshaping) return outlineOpener;
  const strokes = marks.map(({ stroke }) => stroke);
  const isRemoving = (press: Press) => press.isAway || isErasing;
  return {
    takesRightButton: true,
    onRelease(press) {
      if (isRemoving(press)) {
        const point = pointNear(strokes, press.from, press.size, reachOf(press));
        return point && removePoint(point);
      }
      const edit = editBy(press, strokes, snap);
      if (edit?.isChanged) replaceStroke(edit.index.stroke, edit.edited, edit.index);
      else useMarking.setState({ chosenPoint: edit?.index ?? null });
    },
    overlay(press) {
      const edit = press && !isRemoving(press) ? editBy(press, strokes, snap) : undefined;
      const points = (edit ? strokes.with(edit.index.stroke, edit.edited) : strokes).map(pointsOf);
      const index = edit?.index ?? chosenPoint;
      const chosen = index && points[index.stroke]?.[index.point];
      const placesOf = (areSharp: boolean) =>
        points
          .flat()
          .filter(({ isSharp }) => isSharp === areSharp)
          .map(({ at }) => at);
      return (
        <Lines kind="points">
          {edit && <Line path={`${pathThrough(outlineOf(edit.edited, packSize)!, packSize)}Z`} />}
          <Dots kind="sharp" places={placesOf(true)} />
          <Dots kind="smooth" places={placesOf(false)} />
          {chosen && <Dots kind={`chosen ${chosen.isSharp ? "sharp" : "smooth"}`} places={[chosen.at]} />}
        </Lines>
      );
    },
  };
}
