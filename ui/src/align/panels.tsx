// Align's controls for one output's alignment.

import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Segments, Toggle } from "../controls/buttons";
import { FileFault } from "../controls/FileFault";
import { bulkSocket } from "../engine/connection";
import type { Alignment } from "../engine/protocol";
import { useChannel } from "../engine/telemetry";
import { knownOutputs } from "../state/outputs";
import { BLACK, changeAlignment, SQUARE, useAlign } from "./alignment";
import { CornerPicker } from "./CornerPicker";
import { HandleActions } from "./HandleActions";
import { NudgePad } from "./NudgePad";
import { CORNER_NAMES } from "./parts";
import { useIsAsSent } from "./view";

export const PATTERNS = { none: "Scene", grid: "Grid", border: "Border", corners: "Corners", white: "White" };
export const PHONE_TABS = { nudge: "Nudge", pattern: "Pattern", output: "Output" };
const FITS = { stretch: "Stretch", fit: "Fit", fill: "Fill" };

function WarpOff() {
  return (
    <section className="stack" role="status" aria-label="Warp">
      <h2>Warp is off</h2>
      <p className="hint">The corners and handles are kept, and can be moved when it is on.</p>
      <button className="primary" onClick={() => changeAlignment({ enabled: true })}>
        Turn Warp on
      </button>
    </section>
  );
}

export function Chosen({ alignment, children }: { alignment: Alignment; children?: ReactNode }) {
  const chosen = useAlign((align) => align.chosen);
  if (!alignment.enabled) return <WarpOff />;
  const isCorner = typeof chosen === "number";
  const place = isCorner ? alignment.corners[chosen] : alignment.points.find(({ id }) => id === chosen)?.dest;
  return (
    <section className="stack chosen">
      <header>
        <h2>{!place ? "The whole picture" : isCorner ? CORNER_NAMES[chosen] : `Handle ${chosen}`}</h2>
        <p className="hint">
          {place
            ? `${place.map((along, axis) => Math.round(along * alignment.output[axis]!)).join(", ")} px`
            : "Drag the four corners first."}
        </p>
      </header>
      {children}
      <CornerPicker />
      <NudgePad />
      <div className="stack handle-actions">
        <HandleActions alignment={alignment} chosen={chosen} />
      </div>
    </section>
  );
}

/** The picture is not reversed at first, so that a drag goes the same way on the wall. */
function Reversal() {
  const isAsSent = useIsAsSent();
  return (
    <div className="row">
      <p className="hint grow">
        {isAsSent ? "Drawn as the projector gets it." : "Drawn as it should look on the wall."}
      </p>
      <Toggle isOn={isAsSent} onChange={(isOn) => useIsAsSent.setState(isOn)}>
        As sent
      </Toggle>
    </div>
  );
}

export function Settings({ alignment, children }: { alignment: Alignment; children?: ReactNode }) {
  const toggle = (key: "enabled" | "flip_h" | "flip_v", label: string) => (
    <Toggle isOn={alignment[key]} onChange={(isOn) => changeAlignment({ [key]: isOn })}>
      {label}
    </Toggle>
  );
  return (
    <section className="stack align-settings">
      <h3>Output · {alignment.output.join(" × ")}</h3>
      <div className="segments">
        {toggle("enabled", "Warp")}
        {toggle("flip_h", "Mirror")}
        {toggle("flip_v", "Flip")}
      </div>
      {(alignment.flip_h || alignment.flip_v) && <Reversal />}
      <Segments label="Fit" options={FITS} value={alignment.fit} onChange={(fit) => changeAlignment({ fit })} />
      <label className="row">
        <span className="grow">Background</span>
        <input
          type="color"
          value={alignment.background}
          onChange={({ target }) => changeAlignment({ background: target.value }, "background")}
        />
      </label>
      {alignment.background !== BLACK && (
        <p className="caution">This lights the surface, even in a blackout. Make it black before the show.</p>
      )}
      {alignment.field && (
        <div className="row">
          <p className="grow" role="status" aria-label="Camera scan">
            {alignment.enabled ? "Bent by a camera scan" : "A camera scan is kept"}
          </p>
          <button aria-label="Remove the scan" onClick={() => changeAlignment({ field: null })}>
            Remove
          </button>
        </div>
      )}
      <button onClick={() => changeAlignment({ corners: SQUARE, points: [], field: null, background: BLACK })}>
        Reset alignment
      </button>
      {children}
    </section>
  );
}

export function AddHandle({ alignment }: { alignment: Alignment }) {
  const isAdding = useAlign((align) => align.isAdding);
  return (
    <Toggle
      isOn={isAdding}
      disabled={!alignment.enabled || alignment.points.length >= alignment.points_max}
      onChange={(isAdding) => useAlign.setState({ isAdding })}
    >
      <Plus /> Add a handle
    </Toggle>
  );
}

export function WarpHint({ alignment }: { alignment: Alignment }) {
  const isAdding = useAlign((align) => align.isAdding);
  return (
    <p className="hint">
      {!alignment.enabled
        ? "Warp is off, so the projector shows the picture square, as here."
        : isAdding
          ? "Press where the picture needs correcting, and drag."
          : "Drag inside to pan, or an edge to bend it. The grid is what the projector does; the picture follows the corners only."}
    </p>
  );
}

export function FileError() {
  const fault = useChannel("outputs", (state) => state.file_error);
  const restoreLastGood = () =>
    bulkSocket.call("outputs.set", { outputs: knownOutputs().map(({ settings }) => settings) });
  return fault && <FileFault file="outputs.json" things="outputs" fault={fault} onReplace={restoreLastGood} />;
}
