import { Minimize } from "lucide-react";
import { useRef, useState, type ComponentProps, type PointerEvent } from "react";
import type { Uv } from "../engine/protocol";
import { placedAt, uvOf } from "./pointer";
import { clamp } from "./scale";
import { Viewport } from "./Viewport";
import { useTouchClaim } from "./useTouchClaim";

const CLOSEST = 8;
const WHEEL_PER_DOUBLING = 300;

/** The picture's size and top left corner, as shares of the viewport. */
const WHOLE = { scale: 1, origin: [0, 0] as Uv };

/** A viewport that zooms by wheel or pinch, and pans by two fingers or any button but the first. */
export function ZoomViewport({ aspect, ...picture }: ComponentProps<"div"> & { aspect?: number }) {
  const [{ scale, origin }, setZoom] = useState(WHOLE);
  const pointers = useRef(new Map<number, Uv>());
  const viewport = useRef<HTMLDivElement>(null);
  useTouchClaim(viewport);

  /** Magnifies by `factor`, and brings what was at `from` to `to`. */
  function zoom(factor: number, from: Uv, to: Uv) {
    setZoom((before) => {
      const scale = clamp(before.scale * factor, 1, CLOSEST);
      const along = (axis: 0 | 1) =>
        clamp(to[axis] - ((from[axis] - before.origin[axis]) * scale) / before.scale, 1 - scale, 0);
      return { scale, origin: [along(0), along(1)] };
    });
  }

  function move(event: PointerEvent) {
    const from = pointers.current.get(event.pointerId);
    if (!from) return;
    const to = uvOf(event);
    pointers.current.set(event.pointerId, to);
    const other = [...pointers.current].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return event.buttons > 1 && zoom(1, from, to);
    const { clientWidth, clientHeight } = event.currentTarget;
    const spread = ([u, v]: Uv) => Math.hypot((u - other[0]) * clientWidth, (v - other[1]) * clientHeight) || 1;
    const middle = ([u, v]: Uv): Uv => [(u + other[0]) / 2, (v + other[1]) / 2];
    zoom(spread(to) / spread(from), middle(from), middle(to));
  }

  const forget = (event: PointerEvent) => pointers.current.delete(event.pointerId);
  const size = `${scale * 100}%`;
  return (
    <Viewport
      ref={viewport}
      aspect={aspect}
      onPointerDownCapture={(event) => pointers.current.set(event.pointerId, uvOf(event))}
      onPointerMove={move}
      onPointerUp={forget}
      onPointerLeave={forget}
      onWheel={(event) => zoom(2 ** (-event.deltaY / WHEEL_PER_DOUBLING), uvOf(event), uvOf(event))}
      onContextMenu={(event) => event.preventDefault()}
    >
      <div className="zoomed" style={{ ...placedAt(origin), width: size, height: size }} {...picture} />
      {scale > 1 && (
        <button className="unzoom" onClick={() => setZoom(WHOLE)}>
          <Minimize /> Show all
        </button>
      )}
    </Viewport>
  );
}
