import { Plus } from "lucide-react";
import { Fader } from "../../controls/Fader";
import { Field, NumberInput } from "../../controls/fields";
import { linear, percent } from "../../controls/scale";
import type { Uv } from "../../engine/protocol";
import { selectRegions } from "../selection";
import { editPack } from "./cuts";
import type { Grid } from "./geometry/shapes";
import { draw, resetSteps, useMarking } from "./marking";
import { choiceOf } from "./toolChoices";

const GAP = linear({ min: 0, max: 0.9, step: 0.01 });

const changeGrid = (change: Partial<Grid>) => useMarking.setState(({ grid }) => ({ grid: { ...grid, ...change } }));

function addGrid() {
  const { quad, grid, name } = useMarking.getState();
  if (!quad) return;
  void editPack({ action: "grid", quad, ...grid, name: name.trim() || undefined }, ({ added, on_design }) => {
    useMarking.setState({ quad: null, name: "" });
    resetSteps();
    if (on_design) selectRegions(added);
  });
}

export function GridForm() {
  const { quad, grid, name } = useMarking();
  const count = grid.rows * grid.columns;
  const countField = (label: string, key: "rows" | "columns") => (
    <Field label={label}>
      <NumberInput value={grid[key]} min={1} max={64} isWhole onCommit={(value) => changeGrid({ [key]: value })} />
    </Field>
  );
  const gapFader = (label: string, axis: 0 | 1) => (
    <Fader
      label={label}
      value={grid.gap[axis]}
      scale={GAP}
      format={percent}
      onChange={(gap) => changeGrid({ gap: useMarking.getState().grid.gap.with(axis, gap) as Uv })}
    />
  );
  return (
    <section className="stack">
      <h3>Grid</h3>
      <p className="hint" role="status" aria-label="Marking">
        {quad ? "Drag the corners until the cells lie on the things." : choiceOf("grid").hint}
      </p>
      <div className="fields">
        {countField("Rows", "rows")}
        {countField("Columns", "columns")}
        <Field label="Name">
          <input
            aria-label="Name of the new regions"
            placeholder="cell"
            value={name}
            onChange={(event) => useMarking.setState({ name: event.target.value })}
            onKeyDown={({ key, nativeEvent }) => key === "Enter" && !nativeEvent.isComposing && addGrid()}
          />
        </Field>
      </div>
      <div className="row">
        {gapFader("Gap across", 0)}
        {gapFader("Gap down", 1)}
      </div>
      <div className="row even">
        <button className="primary" disabled={!quad} onClick={addGrid}>
          <Plus /> {count === 1 ? "Add region" : `Add ${count} regions`}
        </button>
        <button disabled={!quad} onClick={() => draw({ quad: null })}>
          Clear
        </button>
      </div>
    </section>
  );
}
