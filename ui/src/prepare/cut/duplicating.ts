// Copies of regions that are being placed.

import { create } from "zustand";
import type { Uv } from "../../engine/protocol";
import { usePack } from "../../state/pack";
import { selectRegions } from "../selection";
import { editPack, useCuts } from "./cuts";

/** The offset is in uv. It stays for the next copy, so that a row is made by repeating one step. */
export const useDuplicating = create<{ ids: string[] | null; offset: Uv }>(() => ({ ids: null, offset: [0.04, 0.04] }));

export function endDuplicating() {
  useDuplicating.setState({ ids: null });
  useCuts.setState({ refusal: null });
}

// A cut that is made elsewhere can take the regions away.
usePack.subscribe(({ layers }) => {
  const { ids } = useDuplicating.getState();
  if (ids?.some((id) => !layers.some((layer) => layer.id === id))) useDuplicating.setState({ ids: null });
});

export const placeCopies = (ids: string[], offset: Uv) =>
  editPack({ action: "duplicate", ids, offset }, ({ added, on_design }) => {
    useDuplicating.setState({ ids: null });
    if (on_design) selectRegions(added);
  });
