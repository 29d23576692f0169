import { create } from "zustand";
import { persist } from "zustand/middleware";
import { fastSocket } from "../engine/connection";
import type { Leg, Quantize } from "../engine/protocol";
import { latest, useChannel } from "../engine/telemetry";
import { runAction } from "./notices";

export const useDeckOptions = create(
  persist<{ quantize: Quantize }>(() => ({ quantize: "bar" }), { name: "limn.deck" }),
);

/** The selected leg, which the knobs act on. The engine keeps it, so every page agrees. */
export const useLeg = () => useChannel("deck", (deck) => deck.preview_source) ?? "design";
export const currentLeg = () => latest("deck")?.preview_source ?? "design";

export const chooseLeg = (source: Leg) => runAction(fastSocket.call("preview.setSource", { source }));
export const resync = () => runAction(fastSocket.call("transport.set", { resync: true, leg: currentLeg() }));

export const toggleBlackout = () =>
  runAction(fastSocket.call("master.set", { name: "blackout", value: !latest("masters")?.blackout }));

export const setLivePaused = (paused: boolean) => runAction(fastSocket.call("transport.set", { leg: "live", paused }));
