import { create } from "zustand";
import { editSocket } from "../engine/connection";
import type { Effect } from "../engine/protocol";
import type { Binding } from "../scene/document";
import { usePack } from "./pack";

/** `version` rises whenever an effect may have changed. */
export const useEffects = create<{ effects: Effect[]; version: number }>(() => ({ effects: [], version: 0 }));

export async function readEffects() {
  const { effects } = (await editSocket.call("effect.describe")) as { effects: Effect[] };
  useEffects.setState(({ version }) => ({ effects, version: version + 1 }));
}

/** The `detail` that a new binding of this effect gets, if any. Without a photo it would do nothing. */
export function suggestedDetail(name: Binding["effect"]) {
  const detail = useEffects.getState().effects.find((effect) => effect.name === name)?.suggested_detail ?? 0;
  return detail > 0 && usePack.getState().has_photo ? detail : undefined;
}
