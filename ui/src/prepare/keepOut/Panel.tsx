import { EyeOff, Trash2 } from "lucide-react";
import { Fader } from "../../controls/Fader";
import { linear } from "../../controls/scale";
import { asSentence } from "../../scene/problems";
import { useKeepOut } from "../../state/keepOut";
import { useSelection } from "../selection";
import { applyDraft, beginDraft, closePolygon, dropDraft, keepRegionsDark, removeAll, usePainting } from "./painting";

const MARGINS = linear({ min: 0, max: 100, step: 1 });
const HINTS: Record<string, string> = {
  pick: "Pick the regions to keep dark.",
  box: "Drag a rectangle round a window, or where people stand.",
  brush: "Paint over it. Pinch or scroll to zoom.",
  polygon: "Press each corner, and the first again to close. It counts once it is closed.",
};
const DRAFTS = {
  erase: {
    title: "Erasing",
    text: "Mark where light may fall again. Nothing changes until you press the button.",
    action: "Let light in there",
  },
  replace: {
    title: "Painting it again",
    text: "Mark every place that must stay dark. The wall stays dark until you press the button.",
    action: "Light all the rest",
  },
};

function Strokes() {
  const { tool, corners, sending, draft } = usePainting();
  const hasKeepOut = useKeepOut(({ data_b64 }) => data_b64 !== null);
  if (draft) {
    const { title, text, action } = DRAFTS[draft.kind];
    return (
      <section className="stack">
        <h3>{title}</h3>
        <p className="hint">{text}</p>
        <div className="row even">
          <button className="danger" disabled={draft.marks.length === 0 && corners.length < 3} onClick={applyDraft}>
            {action}
          </button>
          <button onClick={dropDraft}>Cancel</button>
        </div>
      </section>
    );
  }
  const [tone, state] =
    sending.length > 0
      ? ["warn", "Sending…"]
      : hasKeepOut
        ? ["ok", "The hatched places are dark"]
        : ["off", "None yet"];
  return (
    <section className="stack">
      <h3>Places that are never lit</h3>
      <p>
        <b className="on-live">What you paint goes dark on live at once.</b>
      </p>
      <p className="hint">{HINTS[tool]}</p>
      {corners.length >= 3 && <button onClick={closePolygon}>Close the polygon</button>}
      <span className="status" role="status" aria-label="Keep-out" data-tone={tone}>
        {state}
      </span>
    </section>
  );
}

function PickedRegions() {
  const regions = useSelection((selection) => selection.regions);
  const margin = usePainting((painting) => painting.margin);
  return (
    <section className="stack">
      <h3>Picked regions</h3>
      <div className="row">
        <Fader
          label="Margin"
          value={margin}
          scale={MARGINS}
          format={(pixels) => `${pixels} px`}
          onChange={(margin) => usePainting.setState({ margin })}
        />
        <button disabled={regions.length === 0} onClick={() => void keepRegionsDark(regions)}>
          <EyeOff /> Keep {regions.length > 1 ? `these ${regions.length}` : "it"} dark
        </button>
      </div>
      <p className="hint">
        {regions.length === 0 && "Choose them with Pick. "}Leave a margin: the keep-out is only as exact as the
        alignment.
      </p>
    </section>
  );
}

function Fault({ fault }: { fault: string }) {
  return (
    <section className="stack" role="alert">
      <b className="on-live">The keep-out cannot be read, so the wall is dark.</b>
      <p className="caution">{asSentence(fault.replace(/^\/[^:\n]*\//, ""))}</p>
      <div className="row even">
        <button onClick={() => beginDraft("replace")}>Paint it again</button>
        <button onClick={() => void removeAll()}>Remove it</button>
      </div>
    </section>
  );
}

export function Panel() {
  const { data_b64, fault } = useKeepOut();
  const draftKind = usePainting(({ draft }) => draft?.kind);
  const isUnreadable = fault !== null && !draftKind;
  return (
    <div className="scroll grow">
      <div className="cut-panel keep-out-panel">
        {isUnreadable ? <Fault fault={fault} /> : <Strokes />}
        {!isUnreadable && draftKind !== "erase" && <PickedRegions />}
        {!fault && (
          <button disabled={!data_b64} onClick={() => void removeAll()}>
            <Trash2 /> Remove the whole keep-out
          </button>
        )}
      </div>
    </div>
  );
}
