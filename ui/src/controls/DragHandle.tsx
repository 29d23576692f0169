import { useRef, type ComponentProps, type PointerEvent } from "react";
import type { Uv } from "../engine/protocol";
import { uvOf } from "./pointer";

/** A press that moves less than this only chooses the handle. */
const SLOP_PX = 3;

interface Props extends ComponentProps<"button"> {
  /** Called at the press. It gives the function that gets the drag's whole offset, as a share of the parent's size. */
  onBegin: () => (offset: Uv) => void;
}

/** A handle on a picture. It moves by as much as the finger does, so the finger need not hide it. */
export function DragHandle({ onBegin, ...button }: Props) {
  const drag = useRef<{ pointer: number; from: Uv; isMoving: boolean; moveBy: (offset: Uv) => void }>(null);

  function press(event: PointerEvent) {
    event.stopPropagation();
    if (event.button !== 0 || drag.current) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const from = uvOf(event, event.currentTarget.parentElement!);
    drag.current = { pointer: event.pointerId, from, isMoving: false, moveBy: onBegin() };
  }

  function move(event: PointerEvent) {
    // What lies under a handle is not hovered.
    event.stopPropagation();
    const current = drag.current;
    if (current?.pointer !== event.pointerId) return;
    const picture = event.currentTarget.parentElement!;
    const [u, v] = uvOf(event, picture);
    const [du, dv] = [u - current.from[0], v - current.from[1]];
    current.isMoving ||= Math.hypot(du * picture.clientWidth, dv * picture.clientHeight) > SLOP_PX;
    if (current.isMoving) current.moveBy([du, dv]);
  }

  return (
    <button
      {...button}
      data-repeats
      onPointerDown={press}
      onPointerMove={move}
      onLostPointerCapture={(event) => event.pointerId === drag.current?.pointer && (drag.current = null)}
    />
  );
}
