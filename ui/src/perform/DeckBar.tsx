import { ArrowLeftToLine, ArrowRightToLine } from "lucide-react";
import { Segments } from "../controls/buttons";
import { logarithmic } from "../controls/scale";
import { useChannel } from "../engine/telemetry";
import { chooseLeg, useDeckOptions, useLeg } from "../state/deck";
import { pull } from "../state/replaceDesign";
import { promote } from "../state/takes";
import { Knob } from "./Knob";

const FADE = logarithmic(0.1, 30);
const PROMOTE_LABELS = { idle: "Promote", pending: "At the bar…", ramping: "Fading…" };

export function LegSwitch() {
  const leg = useLeg();
  return (
    <Segments
      className="segments legs"
      label="Leg"
      options={{ design: "DESIGN", live: "LIVE" }}
      value={leg}
      onChange={chooseLeg}
    />
  );
}

/** Pull, and how the next promote or look is taken. */
export function DeckOptions() {
  const state = useChannel("deck", (deck) => deck.promote);
  const fade = useChannel("masters", (masters) => masters.crossfade) ?? 0;
  const quantize = useDeckOptions((options) => options.quantize);
  return (
    <>
      <button title="Copy live to design, and cancel a waiting promote" disabled={state === "ramping"} onClick={pull}>
        <ArrowLeftToLine /> Pull
      </button>
      <Knob
        target={{ master: "crossfade" }}
        label="Fade"
        value={fade}
        resetValue={0.5}
        scale={FADE}
        format={(seconds) => (seconds === 0 ? "CUT" : `${Number(seconds.toPrecision(2))} s`)}
      />
      <Segments
        label="Quantise"
        options={{ bar: "On the bar", now: "Now" }}
        value={quantize}
        onChange={(quantize) => useDeckOptions.setState({ quantize })}
      />
    </>
  );
}

export function PromoteButton() {
  const { promote: state = "idle", mix = 0 } = useChannel("deck") ?? {};
  return (
    <button
      className="promote"
      title="Send design to the projector"
      data-state={state}
      disabled={state === "ramping"}
      onClick={promote}
    >
      {state === "ramping" && <span className="progress" style={{ scale: `${mix} 1` }} />}
      {PROMOTE_LABELS[state]} <ArrowRightToLine />
    </button>
  );
}

export function DeckBar() {
  return (
    <div className="deck-bar">
      <LegSwitch />
      <DeckOptions />
      <PromoteButton />
    </div>
  );
}
