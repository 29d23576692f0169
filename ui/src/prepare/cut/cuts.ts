// The one path by which the page changes the pack's regions or photo.

import { create } from "zustand";
import { editSocket } from "../../engine/connection";
import type { Cut, PackEdit } from "../../engine/shapes";
import { Offline } from "../../engine/socket";
import { messageOf } from "../../state/notices";
import { usePack } from "../../state/pack";
import { selectRegions } from "../selection";
import { clearMarks, marksOf, useMarking } from "./marking";

interface Refusal {
  title: string;
  message: string;
  /** Repeats the change with `force`. It is set only if the change would break design's scene. */
  force?: () => void;
}

export const useCuts = create<{ isBusy: boolean; done: Cut | null; refusal: Refusal | null }>(() => ({
  isBusy: false,
  done: null,
  refusal: null,
}));

function refusalOf(error: unknown, force: () => void): Refusal {
  if (error instanceof Offline)
    return { title: "No answer", message: "When the engine is back, the surface shows whether the change was made." };
  const [, breaks] = /^this would break design: (.*?)(\. Change that first.*)?$/s.exec(messageOf(error)) ?? [];
  if (breaks) return { title: "This would break design", message: breaks, force };
  return { title: "The pack was not changed", message: messageOf(error) };
}

/** Sends a change of the pack, and says whether it was made. The marks are kept if it was not. */
export async function cut(request: (force: boolean) => Promise<Cut>, force = false): Promise<boolean> {
  if (useCuts.getState().isBusy) return false;
  useCuts.setState({ isBusy: true, done: null, refusal: null });
  try {
    const done = await request(force);
    usePack.setState(done.pack);
    clearMarks();
    if (done.added.length === 1 && done.on_design) selectRegions(done.added);
    useCuts.setState({ isBusy: false, done });
    return true;
  } catch (error) {
    useCuts.setState({ isBusy: false, refusal: refusalOf(error, () => void cut(request, true)) });
    return false;
  }
}

export const editPack = (edit: PackEdit) => cut((force) => editSocket.call("pack.edit", { ...edit, force }));

export const markedStrokes = () => marksOf(useMarking.getState()).map(({ stroke }) => stroke);
