import { create } from "zustand";
import { clamp } from "../controls/scale";
import type { Uv } from "../engine/protocol";

/** The margin around the output, as a fraction of its size. Corners often lie off the screen. */
const PADDING = 0.16;
const HANDLE_INSET_PX = 28;
/** In a slot that is narrower or lower than this, the margin has room only for the corners' handles. */
const SMALL_SLOT_PX = 420;

export type View = ReturnType<typeof viewOf>;

/** Whether the output is drawn mirrored and flipped, as the projector gets it. */
export const useIsAsSent = create<boolean>(() => false);

/** Places the output in the middle of a slot. An axis whose direction is -1 is drawn reversed. */
export function viewOf(
  slot: { width: number; height: number },
  [outputWidth, outputHeight]: [number, number],
  directions: Uv,
) {
  const isSmall = Math.min(slot.width, slot.height) < SMALL_SLOT_PX;
  const roomIn = (length: number) =>
    isSmall ? Math.max(1, length - 2 * HANDLE_INSET_PX - 8) : length / (1 + 2 * PADDING);
  const zoom = Math.min(roomIn(slot.width) / outputWidth, roomIn(slot.height) / outputHeight);
  const [width, height] = [outputWidth * zoom, outputHeight * zoom];
  const [left, top] = [(slot.width - width) / 2, (slot.height - height) / 2];
  const [across, down] = [directions[0] * width, directions[1] * height];
  const toScreen = ([u, v]: Uv): Uv => [slot.width / 2 + (u - 0.5) * across, slot.height / 2 + (v - 0.5) * down];
  const toOffset = ([dx, dy]: Uv): Uv => [dx / across, dy / down];
  return {
    frame: { left, top, width, height },
    directions,
    toOffset,
    toOutput: ([x, y]: Uv) => toOffset([x - slot.width / 2, y - slot.height / 2]).map((along) => along + 0.5) as Uv,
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
