import { Combine, Copy, PenLine, SplinePointer, Trash2 } from "lucide-react";
import { NumberInput } from "../../controls/fields";
import { describeSelector } from "../../scene/selectors";
import { runAction } from "../../state/notices";
import { usePack } from "../../state/pack";
import { useSelection } from "../selection";
import { editPack } from "./cuts";
import { useDuplicating } from "./duplicating";
import { beginReshaping, useMarking } from "./marking";
import { editOutline } from "./pointEdits";

const EDGE_ACTIONS = { grow: "Grow", shrink: "Shrink", feather: "Feather" };

export function PickedActions() {
  const pack = usePack();
  const ids = useSelection((selection) => selection.regions);
  const pixels = useMarking((marking) => marking.pixels);
  const [first] = ids;
  const name = describeSelector({ id: first }, pack);
  return (
    <section className="stack">
      <h3>Picked regions</h3>
      <p className="hint caption">
        {!first ? "Pick one to reshape or split, or several to merge." : name}
        {ids.length > 1 && `, and ${ids.length - 1} more`}
      </p>
      <div className="row even">
        <button disabled={ids.length !== 1} onClick={() => beginReshaping(first!)}>
          <PenLine /> Reshape
        </button>
        <button
          title={ids.length > 1 ? `Merge them into ${name}` : undefined}
          disabled={ids.length < 2}
          onClick={() => void editPack({ action: "merge", ids })}
        >
          <Combine /> Merge
        </button>
        <button disabled={!first} onClick={() => void editPack({ action: "remove", ids })}>
          <Trash2 /> Remove
        </button>
      </div>
      {first && (
        <>
          <div className="row even">
            <button disabled={ids.length !== 1} onClick={() => runAction(editOutline(first))}>
              <SplinePointer /> Edit points
            </button>
            <button onClick={() => useDuplicating.setState({ ids })}>
              <Copy /> Duplicate
            </button>
            <button onClick={() => void editPack({ action: "fill", ids })}>Fill holes</button>
          </div>
          <div className="row even">
            {(Object.keys(EDGE_ACTIONS) as (keyof typeof EDGE_ACTIONS)[]).map((action) => (
              <button key={action} onClick={() => void editPack({ action, ids, pixels })}>
                {EDGE_ACTIONS[action]}
              </button>
            ))}
            <label className="row unit">
              <NumberInput
                aria-label="Pixels to grow, shrink or feather"
                value={pixels}
                min={0.5}
                max={256}
                onCommit={(pixels) => useMarking.setState({ pixels })}
              />
              <small>px</small>
            </label>
          </div>
        </>
      )}
    </section>
  );
}
