import { Plus, Scissors } from "lucide-react";
import { describeSelector } from "../../scene/selectors";
import { usePack } from "../../state/pack";
import { ask } from "../../state/questions";
import { useMasks } from "../masks";
import { useSelection } from "../selection";
import { editPack, markedStrokes, useCuts } from "./cuts";
import { clearMarks, marksOf, useMarking } from "./marking";
import { marksTouch } from "./paint";

const HINTS = {
  pick: "Take a tool, and mark an area on the surface.",
  wand: "Press a colour. Each press adds to the area.",
  box: "Drag a box round a thing to find its outline.",
  brush: "Paint the area. Pinch or scroll to zoom.",
  polygon: "Press each corner, and the first again to close.",
};

/** Waits for the wand's answer and the masks, so that what Enter does never depends on their speed. */
function marksLieOn(id: string) {
  return new Promise<boolean>((resolve) => {
    function check() {
      const pack = usePack.getState();
      const isThere = pack.layers.some((layer) => layer.id === id);
      const answer = isThere && marksTouch(marksOf(useMarking.getState()), id, pack);
      if (answer === undefined) return;
      for (const stop of stops) stop();
      resolve(answer);
    }
    const stops = [useMarking.subscribe(check), useMasks.subscribe(check), usePack.subscribe(check)];
    check();
  });
}

export function MarkActions() {
  const pack = usePack();
  const marking = useMarking();
  const only = useSelection(({ regions }) => (regions.length === 1 ? regions[0] : undefined));
  const { tool, reshaping, name } = marking;
  const marks = marksOf(marking);
  const isBlank = marks.length === 0;
  const hint = (
    <p className="hint" role="status" aria-label="Marking">
      {marks.some(({ found }) => found === null) ? "Looking in the photo…" : HINTS[tool]}
    </p>
  );

  const makeRegion = (edit: { action: "add" } | { action: "split"; id: string }) =>
    editPack({ ...edit, strokes: markedStrokes(), name: name.trim() || undefined });

  /** Enter splits a picked region that the marks lie on, and otherwise adds one. */
  async function finish() {
    if (!only || !(await marksLieOn(only))) return makeRegion({ action: "add" });
    // A region that was just made is picked by the page, which does not show that the operator means to split it.
    const isClear = !useCuts.getState().done?.added.includes(only);
    const action = isClear
      ? "split"
      : await ask({
          title: "Split, or add?",
          text: `The marked area can be split off “${describeSelector({ id: only }, pack)}”, or added on top of it.`,
          answers: { cancel: "Cancel", add: "Add region", split: "Split off" },
        });
    if (action === "add") await makeRegion({ action });
    if (action === "split") await makeRegion({ action, id: only });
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
    <section className="stack">
      <h3>Marked area</h3>
      {hint}
      <input
        aria-label="Name of the new region"
        placeholder="Name of the new region"
        value={name}
        onChange={(event) => useMarking.setState({ name: event.target.value })}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
          // The key must not go on to press a button of the question.
          event.preventDefault();
          if (!isBlank) void finish();
        }}
      />
      <div className="row even">
        <button className="primary" disabled={isBlank} onClick={() => void makeRegion({ action: "add" })}>
          <Plus /> Add region
        </button>
        <button
          title="Move the marked part of the picked region into a new one"
          disabled={isBlank || !only}
          onClick={() => only && void makeRegion({ action: "split", id: only })}
        >
          <Scissors /> Split off
        </button>
        <button disabled={isBlank} onClick={clearMarks}>
          Clear
        </button>
      </div>
    </section>
  );
}
