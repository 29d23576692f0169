import { create } from "zustand";
import { persist } from "zustand/middleware";
import { desk } from "../engine/link";
import type { Leg } from "../engine/shapes";
import { latest, useChannel } from "../engine/telemetry";
import { attempt } from "./notices";

export const useDeckOptions = create(
  persist<{ quantize: "bar" | "now"; dimmerBeforeBlackout: number }>(
    () => ({ quantize: "bar", dimmerBeforeBlackout: 1 }),
    { name: "limn.deck" },
  ),
);

/** The leg that the knobs are on. The engine keeps it, so every page agrees. */
export const useLeg = () => useChannel("deck", (deck) => deck.preview_source) ?? "design";
export const currentLeg = () => latest("deck")?.preview_source ?? "design";

export const chooseLeg = (source: Leg) => attempt(desk.call("preview.setSource", { source }));
export const promote = () => attempt(desk.call("promote", { quantize: useDeckOptions.getState().quantize }));
export const pull = () => attempt(desk.call("pull"));
export const resync = () => attempt(desk.call("transport.set", { resync: true, leg: currentLeg() }));

export function toggleBlackout() {
  const dimmer = latest("masters")?.dimmer ?? 1;
  if (dimmer > 0) useDeckOptions.setState({ dimmerBeforeBlackout: dimmer });
  const value = dimmer > 0 ? 0 : useDeckOptions.getState().dimmerBeforeBlackout;
  attempt(desk.call("master.set", { name: "dimmer", value }));
}
