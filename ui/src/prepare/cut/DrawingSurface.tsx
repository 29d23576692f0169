import { useState, type PointerEvent, type ReactNode } from "react";
import { boxOf, placedAt, uvOf } from "../../controls/pointer";
import { clamp } from "../../controls/scale";
import { ZoomViewport } from "../../controls/ZoomViewport";
import type { Stroke, Uv } from "../../engine/protocol";
import { usePack } from "../../state/pack";
import { Marquee } from "../Marquee";
import { regionAt } from "../masks";
import { hoverRegion, pickRegion, pickWithin } from "../selection";
import type { Tool } from "./marking";

/** A press that moves less than this is a tap, and a tap this near a polygon's first corner closes it. */
const SLOP_PX = 12;

const onCanvas = (event: PointerEvent) => uvOf(event).map((along) => clamp(along)) as Uv;

function OpenPolygon({ corners }: { corners: Uv[] }) {
  return (
    <>
      <svg className="polygon" viewBox="0 0 1 1" preserveAspectRatio="none">
        <polyline points={corners.join(" ")} />
      </svg>
      {corners.map((corner, index) => (
        <i key={index} className="vertex" style={placedAt(corner)} />
      ))}
    </>
  );
}

interface Props {
  tool: Tool;
  /** The brush's, in the pack's pixels. */
  radius: number;
  /** Of the polygon that is being drawn. */
  corners: Uv[];
  isLocked: boolean;
  onStroke: (stroke: Stroke) => void;
  onCorner: (at: Uv) => void;
  onClosePolygon: () => void;
  /** What lies under the tools. It gets the brush stroke that is still under the pointer. */
  children: (activeStroke?: Stroke) => ReactNode;
}

/** The surface, zoomable, with the tools that pick regions and mark areas. */
export function DrawingSurface({
  tool,
  radius,
  corners,
  isLocked,
  onStroke,
  onCorner,
  onClosePolygon,
  children,
}: Props) {
  const packWidth = usePack((pack) => pack.width);
  const [trail, setTrail] = useState<Uv[] | null>(null);
  const [cursor, setCursor] = useState<Uv | null>(null);

  function press(event: PointerEvent) {
    event.currentTarget.setPointerCapture(event.pointerId);
    // A second finger means a pinch, and takes back what the first began.
    setTrail(event.isPrimary && event.button === 0 && !isLocked ? [onCanvas(event)] : null);
  }

  function move(event: PointerEvent) {
    const at = onCanvas(event);
    setTrail((trail) => trail && [...trail, at]);
    if (tool === "brush") setCursor(at);
    if (tool === "pick") hoverRegion(regionAt(at));
  }

  function release(event: PointerEvent) {
    const [from, to] = [trail?.[0], onCanvas(event)];
    if (!trail || !from) return;
    const { clientWidth, clientHeight } = event.currentTarget;
    const isNear = ([u, v]: Uv) => Math.hypot((u - to[0]) * clientWidth, (v - to[1]) * clientHeight) < SLOP_PX;
    switch (tool) {
      case "pick":
        return isNear(from) ? pickRegion(regionAt(from), event) : pickWithin(boxOf(from, to), event);
      case "wand":
        return onStroke({ wand: to });
      case "box":
        return isNear(from) || onStroke({ grabcut: boxOf(from, to) });
      case "brush":
        return onStroke({ brush: [...trail, to], radius });
      case "polygon":
        return corners.length >= 3 && isNear(corners[0]!) ? onClosePolygon() : onCorner(to);
    }
  }

  return (
    <ZoomViewport
      role="application"
      aria-label="Surface"
      onPointerDown={press}
      onPointerMove={move}
      onPointerUp={release}
      onLostPointerCapture={() => setTrail(null)}
      onPointerLeave={() => {
        setCursor(null);
        hoverRegion(null);
      }}
    >
      {children(trail && tool === "brush" ? { brush: trail, radius } : undefined)}
      {trail && (tool === "box" || tool === "pick") && <Marquee box={boxOf(trail[0]!, trail.at(-1)!)} />}
      <OpenPolygon corners={corners} />
      {cursor && tool === "brush" && (
        <span className="brush-tip" style={{ ...placedAt(cursor), width: `${(200 * radius) / packWidth}%` }} />
      )}
    </ZoomViewport>
  );
}
