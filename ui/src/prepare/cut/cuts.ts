// The one path by which the page changes the pack's regions or photo.

import { create } from "zustand";
import { editSocket } from "../../engine/connection";
import type { Cut, PackEdit, Reason } from "../../engine/protocol";
import { Offline, Refused } from "../../engine/socket";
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

/** The engine's messages for these reasons advise command-line flags, so the page words its own. */
const ADVICE: Partial<Record<Reason, string>> = {
  no_lit_area: "No lit area was found. Drag the four corners to where the projector's picture ends.",
  photos_differ:
    "The daylight photo does not match the lit one. Take both from the same spot, or import with no daylight photo.",
  too_many_regions:
    "The picture has more islands than a pack can have regions. Paint some together, or paint the small ones black.",
};

function refusalOf(error: unknown, force: () => void): Refusal {
  if (error instanceof Offline)
    return { title: "No answer", message: "When the engine is back, the surface shows whether the change was made." };
  const refused = error instanceof Refused ? error : undefined;
  if (refused?.reason === "would_break_design")
    return { title: "This would break design", message: refused.details.join("\n"), force };
  // The operator painted the strokes, and never saw the name of that param.
  const message = (refused && ADVICE[refused.reason]) ?? messageOf(error).replace(/^params: strokes: /, "");
  return { title: "The pack was not changed", message };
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
