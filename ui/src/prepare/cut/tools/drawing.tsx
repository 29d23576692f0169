// The tools that pick regions and draw strokes. Cut and the keep-out share them.

import { boxOf, placedAt } from "../../../controls/pointer";
import type { Stroke, Uv } from "../../../engine/protocol";
import { Marquee } from "../../Marquee";
import { regionAt } from "../../masks";
import { hoverRegion, pickRegion, pickWithin } from "../../selection";
import type { Pointer, Press, SurfaceTool } from "../DrawingSurface";
import { distanceOn, squared } from "../geometry/shapes";

/** A press that ends this near its start is a tap, and a tap this near a polygon's first corner closes it. */
const SLOP_PX = 12;

/** Gives the place on the photo's edges for a place on a picture of this size. */
export type Snap = (at: Uv, size: Uv) => Uv;
type OnStroke = (stroke: Stroke, isAway: boolean) => void;

export const isTap = ({ from, at, size }: Press) => distanceOn(size, from, at) < SLOP_PX;
export const marquee = (press: Press | null) => press && !isTap(press) && <Marquee box={boxOf(press.from, press.at)} />;

/** Shows where a press would land. */
export const snapTip = (snap: Snap | undefined, pointer: Pointer | null) =>
  snap && pointer && <span className="snap-tip" style={placedAt(snap(pointer.at, pointer.size))} />;

export const pickTool: SurfaceTool = {
  onHover: (at) => hoverRegion(at && regionAt(at)),
  onRelease: (press) =>
    isTap(press) ? pickRegion(regionAt(press.from), press) : pickWithin(boxOf(press.from, press.at), press),
  overlay: marquee,
};

/** The radius is in the pack's pixels. */
export const brushTool = (radius: number, packWidth: number, onStroke: OnStroke): SurfaceTool => ({
  onRelease: ({ trail, isAway }) => onStroke({ brush: trail, radius }, isAway),
  strokeDuring: ({ trail }) => ({ brush: trail, radius }),
  followsPointer: true,
  overlay: (_, hover) =>
    hover && <span className="brush-tip" style={{ ...placedAt(hover.at), width: `${(200 * radius) / packWidth}%` }} />,
});

/** The box of a drag. With Shift it is a square. */
export function draggedBox({ from, at, size, shiftKey }: Press, snap: Snap = (at) => at) {
  const start = snap(from, size);
  return boxOf(start, shiftKey ? squared(start, at, size) : snap(at, size));
}

export function shapeTool(kind: "rectangle" | "ellipse", onStroke: OnStroke, snap?: Snap): SurfaceTool {
  const strokeOf = (press: Press) =>
    kind === "ellipse" ? { ellipse: draggedBox(press, snap) } : { rectangle: draggedBox(press, snap) };
  return {
    onRelease(press) {
      const [left, top, right, bottom] = draggedBox(press, snap);
      if (!isTap(press) && right > left && bottom > top) onStroke(strokeOf(press), press.isAway);
    },
    strokeDuring: strokeOf,
    followsPointer: Boolean(snap),
    overlay: (press, hover) => (press ? <Marquee box={draggedBox(press, snap)} /> : snapTip(snap, hover)),
  };
}

export function openPolygon(corners: Uv[], hasLine = true) {
  return (
    <>
      {hasLine && (
        <svg className="polygon" viewBox="0 0 1 1" preserveAspectRatio="none">
          <polyline points={corners.join(" ")} />
        </svg>
      )}
      {corners.map((corner, index) => (
        <i key={index} className="vertex" style={placedAt(corner)} />
      ))}
    </>
  );
}

interface CornerOptions {
  corners: Uv[];
  onCorner: (at: Uv, isSharp: boolean) => void;
  onClose: () => void;
  snap?: Snap;
  /** A curve's line is among the marks from its third point. */
  isCurve?: boolean;
}

export const cornerTool = ({ corners, onCorner, onClose, snap, isCurve }: CornerOptions): SurfaceTool => ({
  onRelease({ at, size, shiftKey }) {
    if (corners.length >= 3 && distanceOn(size, corners[0]!, at) < SLOP_PX) onClose();
    else onCorner(snap?.(at, size) ?? at, shiftKey);
  },
  followsPointer: Boolean(snap),
  overlay: (_, hover) => (
    <>
      {openPolygon(corners, !isCurve || corners.length < 3)}
      {snapTip(snap, hover)}
    </>
  ),
});
