import { Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Segments, Toggle, UndoButtons } from "../controls/buttons";
import { Empty } from "../controls/Empty";
import { useIsPhone } from "../controls/useIsPhone";
import type { Alignment } from "../engine/protocol";
import "./align.css";
import "./phone.css";
import { alignHistory, BLACK, changeAlignment, showPattern, SQUARE, useAlign, useAlignment } from "./alignment";
import { CornerPicker } from "./CornerPicker";
import { HandleActions } from "./HandleActions";
import { NudgePad } from "./NudgePad";
import { CORNER_NAMES } from "./parts";
import { useIsAsSent } from "./view";
import { WarpCanvas } from "./WarpCanvas";

const PATTERNS = { none: "Scene", grid: "Grid", border: "Border", corners: "Corners", white: "White" };
const FITS = { stretch: "Stretch", fit: "Fit", fill: "Fill" };
const PHONE_TABS = { nudge: "Nudge", pattern: "Pattern", output: "Output" };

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

function Chosen({ alignment, children }: { alignment: Alignment; children?: ReactNode }) {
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

function Settings({ alignment }: { alignment: Alignment }) {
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
    </section>
  );
}

function Patterns({ alignment }: { alignment: Alignment }) {
  return <Segments label="Test pattern" options={PATTERNS} value={alignment.test_pattern} onChange={showPattern} />;
}

function AddHandle({ alignment }: { alignment: Alignment }) {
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

/** A phone has room for one set of controls beside the picture. */
function PhoneSide({ alignment }: { alignment: Alignment }) {
  const [tab, setTab] = useState<keyof typeof PHONE_TABS>("nudge");
  return (
    <aside className="side panel">
      <div className="row side-head">
        <Segments className="tabs" label="Panel" options={PHONE_TABS} value={tab} onChange={setTab} />
        <UndoButtons history={alignHistory} />
      </div>
      <div className="scroll grow side-body">
        {tab === "nudge" && (
          <Chosen alignment={alignment}>
            <AddHandle alignment={alignment} />
          </Chosen>
        )}
        {tab === "pattern" && <Patterns alignment={alignment} />}
        {tab === "output" && <Settings alignment={alignment} />}
      </div>
    </aside>
  );
}

export function Align() {
  const alignment = useAlignment();
  const isAdding = useAlign((align) => align.isAdding);
  const isPhone = useIsPhone();
  if (!alignment)
    return <Empty title="Waiting for the engine">Start limn with --ws-addr, and this page finds it.</Empty>;
  return (
    <main className="view align">
      <section className="workspace">
        {!isPhone && (
          <div className="row wrap">
            <Patterns alignment={alignment} />
            <span className="grow" />
            <AddHandle alignment={alignment} />
            <UndoButtons history={alignHistory} />
          </div>
        )}
        <WarpCanvas alignment={alignment} />
        <p className="hint">
          {!alignment.enabled
            ? "Warp is off, so the projector shows the picture square, as here."
            : isAdding
              ? "Press where the picture needs correcting, and drag."
              : "Drag inside to pan, or an edge to bend it. The grid is what the projector does; the picture follows the corners only."}
        </p>
      </section>
      {isPhone ? (
        <PhoneSide alignment={alignment} />
      ) : (
        <aside className="side panel scroll">
          <Chosen alignment={alignment} />
          <Settings alignment={alignment} />
        </aside>
      )}
    </main>
  );
}
