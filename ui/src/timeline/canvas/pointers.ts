// Turns a canvas's pointer and wheel events into presses, drags, pans and zooms.

import { timeOf } from "../model/viewport";
import { scrollBy, useTimeline, zoomAt } from "../store";

const SLOP_PX = { mouse: 3, finger: 8 };
const DOUBLE_PRESS_MS = 400;
/** A drag that is held past an edge scrolls by this share of its distance from it, each frame. */
const EDGE_SCROLL = 0.25;
const WHEEL_LINE_PX = 16;

export interface Point {
  x: number;
  /** From the top of the first lane, however far they are scrolled. */
  y: number;
  time: number;
  isFinger: boolean;
  /** Shift, Ctrl or ⌘. */
  isAdding: boolean;
  /** Alt, which suspends snapping. */
  isFree: boolean;
}

export interface Gesture {
  /** A finger that sets off up or down drags this, and does not scroll. */
  takesVertical?: boolean;
  drag?: (to: Point) => void;
  /** The press ended with no drag. */
  tap?: () => void;
  drop?: () => void;
  /** Runs last, also when a second finger or the browser takes over. */
  end?: () => void;
}

export interface Target {
  press: (point: Point) => Gesture;
  doublePress: (point: Point) => void;
  cursorAt: (point: Point) => string;
  scrollTop?: () => number;
  /** Otherwise the wheel needs Ctrl to zoom. */
  zoomsByWheel?: boolean;
}

/** Listens to a canvas, until the function that it gives is called. */
export function listenToPointers(canvas: HTMLCanvasElement, target: Target) {
  const pointers = new Map<number, PointerEvent>();
  let held: { gesture: Gesture; start: PointerEvent; last: PointerEvent; isDragging: boolean } | undefined;
  let lastTap: PointerEvent | undefined;
  let pointerType = "mouse";

  const xOf = ({ clientX }: { clientX: number }) => clientX - canvas.getBoundingClientRect().left;
  const slopOf = ({ pointerType }: PointerEvent) => SLOP_PX[pointerType === "mouse" ? "mouse" : "finger"];
  const distance = (a: PointerEvent, b: PointerEvent) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

  const pointOf = (event: MouseEvent): Point => ({
    x: xOf(event),
    y: event.clientY - canvas.getBoundingClientRect().top + (target.scrollTop?.() ?? 0),
    time: timeOf(useTimeline.getState().view, xOf(event)),
    isFinger: pointerType !== "mouse",
    isAdding: event.shiftKey || event.ctrlKey || event.metaKey,
    isFree: event.altKey,
  });

  function letGo() {
    held?.gesture.end?.();
    held = undefined;
  }

  function scrollAtEdges(drag: typeof held) {
    if (!held || held !== drag) return;
    const x = xOf(held.last);
    const beyond = Math.min(0, x) + Math.max(0, x - useTimeline.getState().view.width);
    if (beyond !== 0) {
      scrollBy(beyond * EDGE_SCROLL);
      held.gesture.drag?.(pointOf(held.last));
    }
    requestAnimationFrame(() => scrollAtEdges(drag));
  }

  function press(event: PointerEvent) {
    ({ pointerType } = event);
    pointers.set(event.pointerId, event);
    canvas.setPointerCapture(event.pointerId);
    letGo();
    // A field that is being typed in must commit to what was selected before this press.
    canvas.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
    if (pointers.size === 1 && event.button === 0)
      held = { gesture: target.press(pointOf(event)), start: event, last: event, isDragging: false };
  }

  /** Two fingers pinch and pan, and the other buttons of a mouse pan. */
  function moveView(event: PointerEvent, before: PointerEvent) {
    const other = [...pointers.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    if (!other) return event.pointerType === "mouse" && scrollBy(before.clientX - event.clientX);
    const gapTo = ({ clientX }: PointerEvent) => Math.max(24, Math.abs(clientX - other.clientX));
    zoomAt(gapTo(event) / gapTo(before), (xOf(before) + xOf(other)) / 2);
    scrollBy((before.clientX - event.clientX) / 2);
  }

  function move(event: PointerEvent) {
    const before = pointers.get(event.pointerId);
    if (!before) return void (canvas.style.cursor = target.cursorAt(pointOf(event)));
    pointers.set(event.pointerId, event);
    if (!held) return void moveView(event, before);
    held.last = event;
    if (!held.isDragging) {
      if (distance(event, held.start) < slopOf(event)) return;
      const isVertical = Math.abs(event.clientY - held.start.clientY) > Math.abs(event.clientX - held.start.clientX);
      if (event.pointerType === "touch" && isVertical && !held.gesture.takesVertical) return letGo();
      held.isDragging = true;
      scrollAtEdges(held);
    }
    held.gesture.drag?.(pointOf(event));
  }

  function release(event: PointerEvent) {
    pointers.delete(event.pointerId);
    if (held && event.type === "pointerup") {
      // A mouse has its own event for that, which follows the system's setting.
      const isSecond =
        event.pointerType === "touch" &&
        lastTap &&
        event.timeStamp - lastTap.timeStamp < DOUBLE_PRESS_MS &&
        distance(event, lastTap) < 2 * slopOf(event);
      if (held.isDragging) held.gesture.drop?.();
      else if (isSecond) target.doublePress(pointOf(event));
      else held.gesture.tap?.();
      lastTap = held.isDragging || isSecond ? undefined : event;
    }
    letGo();
  }

  function turnWheel(event: WheelEvent) {
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PX;
    const [across, down] = [event.deltaX * unit, event.deltaY * unit];
    const isSideways = event.shiftKey || Math.abs(across) > Math.abs(down);
    // A trackpad's pinch comes as the wheel with Ctrl, in much smaller steps than a mouse's.
    if (isSideways) scrollBy(across || down);
    else if (event.ctrlKey || event.metaKey || target.zoomsByWheel)
      zoomAt(Math.exp(-Math.max(-30, Math.min(30, down)) / 100), xOf(event));
    else return;
    event.preventDefault();
  }

  function keepFromScrolling(event: TouchEvent) {
    if (event.cancelable && (pointers.size > 1 || held?.isDragging || held?.gesture.takesVertical))
      event.preventDefault();
  }

  const listening = new AbortController();
  const options = { signal: listening.signal, passive: false };
  canvas.addEventListener("pointerdown", press, options);
  canvas.addEventListener("pointermove", move, options);
  canvas.addEventListener("pointerup", release, options);
  canvas.addEventListener("pointercancel", release, options);
  canvas.addEventListener(
    "dblclick",
    (event) => pointerType !== "touch" && target.doublePress(pointOf(event)),
    options,
  );
  canvas.addEventListener("wheel", turnWheel, options);
  canvas.addEventListener("touchmove", keepFromScrolling, options);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);
  return () => {
    listening.abort();
    letGo();
  };
}
