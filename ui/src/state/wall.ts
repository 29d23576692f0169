import type { DarkCause } from "../engine/protocol";
import { useChannel } from "../engine/telemetry";
import { hasPattern } from "./outputs";

type Reason = DarkCause["reason"];

export const DARK_CAUSES: Record<Reason, { name: string; remedy: string }> = {
  blackout: { name: "blackout", remedy: "Press Blackout to end it." },
  dimmer: { name: "dimmer at 0", remedy: "Raise the dimmer." },
  brightness: { name: "live's brightness at 0", remedy: "Raise Brightness on LIVE." },
  hours: { name: "outside the playlist's hours", remedy: "Correct the hours under Playlist, or promote." },
  schedule: { name: "between scheduled looks", remedy: "Add looks to the playlist, or promote." },
  muted: { name: "every binding is muted", remedy: "Unmute one in LIVE's mixer." },
  no_look: { name: "nothing is on live", remedy: "Promote design, or send a look." },
  no_display: { name: "no display", remedy: "Check the projector and its cable." },
  keep_out: { name: "the keep-out cannot be read", remedy: "Paint it again or remove it, under Keep-out in Prepare." },
};

/** A test pattern shows through all the others. */
export const HIDES_PATTERNS: Reason[] = ["blackout", "dimmer", "no_display", "keep_out"];

export const useHasPattern = () => useChannel("outputs", ({ outputs }) => outputs.some(hasPattern)) ?? false;

/** What holds the wall dark. It is empty if nothing does. */
export function useDarkReasons() {
  const isPatternOn = useHasPattern();
  // As text, so that the many reports of a fade render nothing.
  const listed = useChannel("deck", (deck) => deck.dark.map(({ reason }) => reason).join());
  const reasons = listed ? (listed.split(",") as Reason[]) : [];
  return reasons.filter((reason) => !isPatternOn || HIDES_PATTERNS.includes(reason));
}

export const describeDark = (reasons: Reason[]) => reasons.map((reason) => DARK_CAUSES[reason].name).join(", ");
