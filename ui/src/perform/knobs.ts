import { create } from "zustand";
import { latestOnly } from "../engine/latestOnly";
import { fastSocket } from "../engine/connection";
import type { Knobs, Leg } from "../engine/protocol";
import type { KnobTarget } from "../engine/showFiles";
import { succeeds } from "../state/notices";

const none = { sliders: {}, overrides: {} };

export const useKnobs = create<Record<Leg, Knobs>>(() => ({ design: none, live: none }));

export async function readKnobs(leg: Leg) {
  useKnobs.setState({ [leg]: await fastSocket.call("param.list", { leg }) });
}

/** A null value clears an override. */
export function setKnob(target: KnobTarget, leg: Leg, value: number | null) {
  async function send() {
    if ("master" in target) return fastSocket.call("master.set", { name: target.master, value: value ?? 0, leg });
    const params = "slider" in target ? { name: target.slider, value: value ?? 0 } : { ...target, value };
    await fastSocket.call("param.set", { ...params, leg });
    await readKnobs(leg);
  }
  return latestOnly(JSON.stringify([target, leg]), () => succeeds(send()));
}

export const useOverride = (leg: Leg, binding: string, param: string) =>
  useKnobs((knobs) => knobs[leg].overrides[binding]?.[param]);
