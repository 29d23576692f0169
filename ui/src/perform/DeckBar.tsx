import { ArrowLeftToLine, ArrowRightToLine } from "lucide-react";
import { Segments } from "../controls/buttons";
import { logarithmic } from "../controls/scale";
import { useChannel } from "../engine/telemetry";
import { chooseLeg, pull, useDeckOptions, useLeg } from "../state/deck";
import { promote } from "../state/takes";
import { Knob } from "./Knob";

const FADE = logarithmic(0.1, 30);
const PROMOTE_LABELS = { idle: "Promote", pending: "At the bar…", ramping: "Fading…" };

export function DeckBar() {
  const leg = useLeg();
  const { promote: state = "idle", mix = 0 } = useChannel("deck") ?? {};
  const fade = useChannel("masters", (masters) => masters.crossfade) ?? 0;
  const quantize = useDeckOptions((options) => options.quantize);
  return (
    <div className="deck-bar">
      <Segments
        className="segments legs"
        label="Leg"
        options={{ design: "DESIGN", live: "LIVE" }}
        value={leg}
        onChange={chooseLeg}
      />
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
    </div>
  );
}
