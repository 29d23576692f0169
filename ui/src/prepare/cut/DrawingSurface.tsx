import { useState, type PointerEvent, type ReactNode } from "react";
import { uvOf } from "../../controls/pointer";
import { clamp } from "../../controls/scale";
import { ZoomViewport } from "../../controls/ZoomViewport";
import type { Stroke, Uv } from "../../engine/protocol";

/** The right button also pans, so it is a press only if it moves less than this. */
const RIGHT_SLOP_PX = 5;
const RIGHT_BUTTON = 2;

export interface Pointer {
  at: Uv;
  /** Of the zoomed picture, in the screen's pixels. */
  size: Uv;
  isFinger: boolean;
  shiftKey: boolean;
  ctrlKey: boolean;
  metaKey: boolean;
  /** With Alt or the right button, a press takes away. */
  isAway: boolean;
}

export interface Press extends Pointer {
  from: Uv;
  trail: Uv[];
  /** The furthest that it has been from its start, in the screen's pixels. */
  travel: number;
}

/** What presses on the surface do. A tool changes nothing before the release, since a press may become a pinch. */
export interface SurfaceTool {
  onRelease: (press: Press) => void;
  takesRightButton?: boolean;
  onHover?: (at: Uv | null) => void;
  /** The stroke to show among the marks during a press. */
  strokeDuring?: (press: Press) => Stroke;
  /** Drawn on top. It gets the hovering pointer only with `followsPointer`. */
  overlay?: (press: Press | null, hover: Pointer | null) => ReactNode;
  followsPointer?: boolean;
}

type Held = Press & { start: Uv; isRight: boolean };

function pointerOf(event: PointerEvent): Pointer {
  const { shiftKey, ctrlKey, metaKey, altKey, pointerType, currentTarget } = event;
  return {
    at: uvOf(event).map((along) => clamp(along)) as Uv,
    size: [currentTarget.clientWidth, currentTarget.clientHeight],
    isFinger: pointerType === "touch",
    isAway: altKey,
    ...{ shiftKey, ctrlKey, metaKey },
  };
}

const movedTo = (held: Held, pointer: Pointer, { clientX, clientY }: PointerEvent): Held => ({
  ...held,
  ...pointer,
  isAway: pointer.isAway || held.isRight,
  trail: [...held.trail, pointer.at],
  travel: Math.max(held.travel, Math.hypot(clientX - held.start[0], clientY - held.start[1])),
});

interface Props {
  tool: SurfaceTool;
  isLocked: boolean;
  /** What lies under the tool. It gets the stroke that is still under the pointer. */
  children: (activeStroke?: Stroke) => ReactNode;
}

/** The surface, zoomable, with one tool on it. */
export function DrawingSurface({ tool, isLocked, children }: Props) {
  const [held, setHeld] = useState<Held | null>(null);
  const [hover, setHover] = useState<Pointer | null>(null);

  function begin(event: PointerEvent) {
    event.currentTarget.setPointerCapture(event.pointerId);
    const pointer = pointerOf(event);
    const isRight = event.button === RIGHT_BUTTON;
    // A second finger means a pinch, and takes back what the first began.
    const counts = event.isPrimary && !isLocked && (event.button === 0 || (isRight && tool.takesRightButton));
    const start: Uv = [event.clientX, event.clientY];
    setHeld(counts ? { ...pointer, from: pointer.at, trail: [pointer.at], travel: 0, start, isRight } : null);
  }

  function move(event: PointerEvent) {
    const pointer = pointerOf(event);
    setHeld((held) => held && movedTo(held, pointer, event));
    setHover(tool.followsPointer ? pointer : null);
    tool.onHover?.(pointer.at);
  }

  function release(event: PointerEvent) {
    const press = held && movedTo(held, pointerOf(event), event);
    setHeld(null);
    if (press && (!press.isRight || press.travel < RIGHT_SLOP_PX)) tool.onRelease(press);
  }

  const press = held?.isRight ? null : held;
  return (
    <ZoomViewport
      role="application"
      aria-label="Surface"
      onPointerDown={begin}
      onPointerMove={move}
      onPointerUp={release}
      onLostPointerCapture={() => setHeld(null)}
      onPointerLeave={() => {
        setHover(null);
        tool.onHover?.(null);
      }}
    >
      {children(press ? tool.strokeDuring?.(press) : undefined)}
      {tool.overlay?.(press, hover)}
    </ZoomViewport>
  );
}
