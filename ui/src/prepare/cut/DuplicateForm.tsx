import { Field, NumberInput } from "../../controls/fields";
import type { Uv } from "../../engine/protocol";
import { usePack } from "../../state/pack";
import { endDuplicating, placeCopies, useDuplicating } from "./duplicating";

export function DuplicateForm({ ids }: { ids: string[] }) {
  const { width, height } = usePack();
  const offset = useDuplicating((duplicating) => duplicating.offset);
  const field = (label: string, axis: 0 | 1, side: number) => (
    <Field label={label}>
      <NumberInput
        value={Math.round(offset[axis] * side)}
        min={-side}
        max={side}
        isWhole
        onCommit={(pixels) => useDuplicating.setState({ offset: offset.with(axis, pixels / side) as Uv })}
      />
    </Field>
  );
  return (
    <>
      <header className="row">
        <h2 className="caption grow">Duplicate</h2>
        <button className="quiet" onClick={endDuplicating}>
          Cancel
        </button>
        <button className="primary" onClick={() => void placeCopies(ids, offset)}>
          {ids.length === 1 ? "Place the copy" : "Place the copies"}
        </button>
      </header>
      <section className="stack">
        <p className="hint">Drag anywhere on the surface to move it. With Shift it moves straight across or down.</p>
        <div className="fields">
          {field("Right, px", 0, width)}
          {field("Down, px", 1, height)}
        </div>
      </section>
    </>
  );
}
