import { Plus, Scissors } from "lucide-react";
import { useState } from "react";
import { describeSelector } from "../../scene/selectors";
import { usePack } from "../../state/pack";
import { useSelection } from "../selection";
import { editPack, markedStrokes } from "./cuts";
import { clearMarks, marksOf, useMarking } from "./marking";

const HINTS = {
  pick: "Take a tool, and mark an area on the surface.",
  wand: "Press a colour. Each press adds to the area.",
  box: "Drag a box round a thing to find its outline.",
  brush: "Paint the area. Pinch or scroll to zoom.",
  polygon: "Press each corner, and the first again to close.",
};

export function MarkActions() {
  const pack = usePack();
  const marking = useMarking();
  const only = useSelection(({ regions }) => (regions.length === 1 ? regions[0] : undefined));
  const [name, setName] = useState("");
  const { tool, reshaping } = marking;
  const marks = marksOf(marking);
  const isBlank = marks.length === 0;
  const hint = (
    <p className="hint" role="status" aria-label="Marking">
      {marks.some(({ found }) => found === null) ? "Looking in the photo…" : HINTS[tool]}
    </p>
  );

  async function makeRegion(edit: { action: "add" } | { action: "split"; id: string }) {
    if (await editPack({ ...edit, strokes: markedStrokes(), name: name.trim() || undefined })) setName("");
  }

  if (reshaping)
    return (
      <section className="stack">
        <h3 className="caption">Reshaping {describeSelector({ id: reshaping }, pack)}</h3>
        {hint}
        <div className="row even">
          <button
            className="primary"
            disabled={isBlank}
            onClick={() => void editPack({ action: "reshape", id: reshaping, strokes: markedStrokes() })}
          >
            Keep this shape
          </button>
          <button onClick={clearMarks}>Cancel</button>
        </div>
      </section>
    );
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        void makeRegion({ action: "add" });
      }}
    >
      <h3>Marked area</h3>
      {hint}
      <input
        aria-label="Name of the new region"
        placeholder="Name of the new region"
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <div className="row even">
        <button className="primary" disabled={isBlank}>
          <Plus /> Add region
        </button>
        <button
          type="button"
          title="Move the marked part of the picked region into a new one"
          disabled={isBlank || !only}
          onClick={() => only && void makeRegion({ action: "split", id: only })}
        >
          <Scissors /> Split off
        </button>
        <button type="button" disabled={isBlank} onClick={clearMarks}>
          Clear
        </button>
      </div>
    </form>
  );
}
