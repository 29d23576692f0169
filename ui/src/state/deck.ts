import { create } from "zustand";
import { persist } from "zustand/middleware";
import { fastSocket } from "../engine/connection";
import type { Leg } from "../engine/shapes";
import { latest, useChannel } from "../engine/telemetry";
import { runAction } from "./notices";

export const useDeckOptions = create(
  persist<{ quantize: "bar" | "now"; dimmerBeforeBlackout: number }>(
    () => ({ quantize: "bar", dimmerBeforeBlackout: 1 }),
    { name: "limn.deck" },
  ),
);

/** The selected leg, which the knobs act on. The engine keeps it, so every page agrees. */
export const useLeg = () => useChannel("deck", (deck) => deck.preview_source) ?? "design";
export const currentLeg = () => latest("deck")?.preview_source ?? "design";

export const chooseLeg = (source: Leg) => runAction(fastSocket.call("preview.setSource", { source }));
export const promote = () => runAction(fastSocket.call("promote", { quantize: useDeckOptions.getState().quantize }));
export const pull = () => runAction(fastSocket.call("pull"));
export const resync = () => runAction(fastSocket.call("transport.set", { resync: true, leg: currentLeg() }));

export function toggleBlackout() {
  const dimmer = latest("masters")?.dimmer ?? 1;
  if (dimmer > 0) useDeckOptions.setState({ dimmerBeforeBlackout: dimmer });
  const value = dimmer > 0 ? 0 : useDeckOptions.getState().dimmerBeforeBlackout;
  runAction(fastSocket.call("master.set", { name: "dimmer", value }));
}
