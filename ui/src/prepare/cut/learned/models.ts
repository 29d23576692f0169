// Whether the engine's machine has the learned models, and their download.

import { create } from "zustand";
import { bulkSocket, prepSocket } from "../../../engine/connection";
import type { Models } from "../../../engine/protocol";
import { Offline } from "../../../engine/socket";
import { inTurn, wasCancelled } from "./work";

interface ModelState {
  /** Null until the engine has said. */
  list: Models | null;
  isFetching: boolean;
  failure: string | null;
}

export const useModels = create<ModelState>(() => ({ list: null, isFetching: false, failure: null }));

export const hasModels = ({ list }: ModelState) => list?.models.every(({ installed }) => installed) ?? false;
export const lacksModels = (state: ModelState) => state.list !== null && !hasModels(state);

export async function readModels() {
  useModels.setState({ list: await bulkSocket.call("models.list") });
}

export async function fetchModels() {
  if (useModels.getState().isFetching) return;
  useModels.setState({ isFetching: true, failure: null });
  try {
    // An import that waits for its turn must see the new list.
    await inTurn(async () => useModels.setState({ list: await prepSocket.call("models.fetch") }));
  } catch (error) {
    if (!wasCancelled(error)) useModels.setState({ failure: (error as Error).message });
    // One of the models may have come whole.
    if (!(error instanceof Offline)) await readModels();
  } finally {
    useModels.setState({ isFetching: false });
  }
}
