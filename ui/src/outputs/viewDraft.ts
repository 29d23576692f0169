// A view while it is dragged or nudged. It is sent when the finger lifts or the keys pause, as one step of undo.

import { create } from "zustand";
import { chooseOutput, chosenOutput } from "../align/alignment";
import { takeKeys } from "../controls/arrowKeys";
import { clamp } from "../controls/scale";
import type { Uv, UvBox } from "../engine/protocol";
import { latest } from "../engine/telemetry";
import { idOf } from "../state/outputs";
import { listWithView, setView } from "./edits";
import { viewIn } from "./layouts";
import { currentList, useOutputs, withViews } from "./list";

/** A view stays large enough to be seen and taken hold of again. */
export const MIN_SIDE = 0.01;
const KEY_PAUSE_MS = 300;

/** The edges that move, along each axis: -1 for the first, 1 for the last and 0 for neither. Null moves the whole. */
export type Grip = Uv | null;

export const useViewDraft = create<{ grip: Grip; draft?: { id: string; view: UvBox } }>(() => ({ grip: null }));
let timer: number | undefined;

/** The view after a grip has moved by an offset. It stays on the canvas. */
export function movedView(view: UvBox, grip: Grip, offset: Uv) {
  const moved: UvBox = [...view];
  for (const axis of [0, 1] as const) {
    const [start, end, by] = [view[axis], view[axis + 2]!, offset[axis]];
    const shift = grip ? 0 : clamp(by, -start, 1 - end);
    moved[axis] = grip?.[axis] === -1 ? clamp(start + by, 0, Math.max(0, end - MIN_SIDE)) : start + shift;
    moved[axis + 2] = grip?.[axis] === 1 ? clamp(end + by, start + MIN_SIDE, 1) : end + shift;
  }
  return moved;
}

export function sendDraft() {
  clearTimeout(timer);
  const { draft } = useViewDraft.getState();
  if (!draft) return;
  setView(draft.id, draft.view);
  useViewDraft.setState({ draft: undefined });
}

function viewOf(id: string) {
  const { draft } = useViewDraft.getState();
  const list = currentList();
  return draft?.id === id ? draft.view : viewIn(list.find((entry) => entry.id === id) ?? { id }, list);
}

export function chooseGrip(id: string, grip: Grip) {
  sendDraft();
  chooseOutput(id);
  useViewDraft.setState({ grip });
  takeKeys();
}

export function beginViewDrag(id: string, grip: Grip) {
  chooseGrip(id, grip);
  const start = viewOf(id);
  return (offset: Uv) => useViewDraft.setState({ draft: { id, view: movedView(start, grip, offset) } });
}

/** The offset is in the canvas's pixels. */
export function nudgeView([right, down]: Uv) {
  const id = idOf(chosenOutput()!);
  const [width, height] = latest("outputs")!.canvas;
  useViewDraft.setState(({ grip }) => ({
    draft: { id, view: movedView(viewOf(id), grip, [right / width, down / height]) },
  }));
  clearTimeout(timer);
  timer = window.setTimeout(sendDraft, KEY_PAUSE_MS);
}

/** As `useOutputs`, with the view that is being moved. */
export function useDraftedOutputs() {
  const { outputs: stored, chosen, canvas } = useOutputs();
  const draft = useViewDraft((state) => state.draft);
  const list = stored.map(({ settings }) => settings);
  const outputs = draft ? withViews(stored, listWithView(list, draft.id, draft.view)) : stored;
  return { outputs, chosen: outputs[stored.indexOf(chosen)]!, canvas };
}
