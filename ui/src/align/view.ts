import { clamp } from "../controls/scale";
import type { Uv } from "../engine/protocol";

/** The margin around the output, as a fraction of its size. Corners often lie off the screen. */
const PADDING = 0.16;
const HANDLE_INSET_PX = 28;
/** In a slot that is narrower or lower than this, the margin has room only for the corners' handles. */
const SMALL_SLOT_PX = 420;

export type View = ReturnType<typeof viewOf>;

/** Places the output in the middle of a slot. */
export function viewOf(slot: { width: number; height: number }, [outputWidth, outputHeight]: [number, number]) {
  const isSmall = Math.min(slot.width, slot.height) < SMALL_SLOT_PX;
  const roomIn = (length: number) =>
    isSmall ? Math.max(1, length - 2 * HANDLE_INSET_PX - 8) : length / (1 + 2 * PADDING);
  const zoom = Math.min(roomIn(slot.width) / outputWidth, roomIn(slot.height) / outputHeight);
  const [width, height] = [outputWidth * zoom, outputHeight * zoom];
  const [left, top] = [(slot.width - width) / 2, (slot.height - height) / 2];
  const toScreen = ([u, v]: Uv): Uv => [left + u * width, top + v * height];
  return {
    frame: { left, top, width, height },
    toScreen,
    toOutput: ([x, y]: Uv): Uv => [(x - left) / width, (y - top) / height],
    /** A handle outside the slot is drawn at its edge, where it can still be dragged. */
    reachable(place: Uv) {
      const [x, y] = toScreen(place);
      const at = {
        left: clamp(x, HANDLE_INSET_PX, slot.width - HANDLE_INSET_PX),
        top: clamp(y, HANDLE_INSET_PX, slot.height - HANDLE_INSET_PX),
      };
      return { at, isBeyond: at.left !== x || at.top !== y };
    },
  };
}
