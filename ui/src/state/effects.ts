import { create } from "zustand";
import { editSocket } from "../engine/connection";
import type { Effect } from "../engine/protocol";

/** `version` rises whenever an effect may have changed. */
export const useEffects = create<{ effects: Effect[]; version: number }>(() => ({ effects: [], version: 0 }));

export async function readEffects() {
  const { effects } = (await editSocket.call("effect.describe")) as { effects: Effect[] };
  useEffects.setState(({ version }) => ({ effects, version: version + 1 }));
}
