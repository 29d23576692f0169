import { Plus } from "lucide-react";
import { Segments, Toggle, UndoButtons } from "../controls/buttons";
import { Empty } from "../controls/Empty";
import type { Alignment } from "../engine/protocol";
import "./align.css";
import {
  alignHistory,
  BLACK,
  changeAlignment,
  CORNER_NAMES,
  showPattern,
  SQUARE,
  useAlign,
  useAlignment,
} from "./alignment";
import { HandleActions } from "./HandleActions";
import { NudgePad } from "./NudgePad";
import { WarpCanvas } from "./WarpCanvas";

const PATTERNS = { none: "Scene", grid: "Grid", border: "Border", corners: "Corners", white: "White" };
const FITS = { stretch: "Stretch", fit: "Fit", fill: "Fill" };

function Chosen({ alignment }: { alignment: Alignment }) {
  const chosen = useAlign((align) => align.chosen);
  const isCorner = typeof chosen === "number";
  const place = isCorner ? alignment.corners[chosen] : alignment.points.find(({ id }) => id === chosen)?.dest;
  return (
    <section className="stack">
      <header>
        <h2>{!place ? "The whole picture" : isCorner ? CORNER_NAMES[chosen] : `Handle ${chosen}`}</h2>
        <p className="hint">
          {place
            ? `${place.map((along, axis) => Math.round(along * alignment.output[axis]!)).join(", ")} px`
            : "Start by dragging the four corners."}
        </p>
      </header>
      <NudgePad />
      <HandleActions alignment={alignment} chosen={chosen} />
    </section>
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
            Bent by a camera scan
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

export function Align() {
  const alignment = useAlignment();
  const isAdding = useAlign((align) => align.isAdding);
  if (!alignment)
    return <Empty title="Waiting for the engine">Start limn with --ws-addr, and this page finds it.</Empty>;
  return (
    <main className="view align">
      <section className="workspace">
        <div className="row wrap">
          <Segments label="Test pattern" options={PATTERNS} value={alignment.test_pattern} onChange={showPattern} />
          <span className="grow" />
          <Toggle
            isOn={isAdding}
            disabled={alignment.points.length >= alignment.points_max}
            onChange={(isAdding) => useAlign.setState({ isAdding })}
          >
            <Plus /> Add a handle
          </Toggle>
          <UndoButtons history={alignHistory} />
        </div>
        <WarpCanvas alignment={alignment} />
        <p className="hint">
          {isAdding
            ? "Press where the picture needs correcting, and drag."
            : "Drag inside to pan, or an edge to bend it. The grid is what the projector does; the picture follows the corners only."}
        </p>
      </section>
      <aside className="side panel scroll">
        <Chosen alignment={alignment} />
        <Settings alignment={alignment} />
      </aside>
    </main>
  );
}
