import { Plus, ScanSearch, Scissors } from "lucide-react";
import { describeSelector } from "../../scene/selectors";
import { usePack } from "../../state/pack";
import { ask } from "../../state/questions";
import { useMasks } from "../masks";
import { useSelection } from "../selection";
import { editPack, markedStrokes, useCuts } from "./cuts";
import { isFreeForm, pointsOf } from "./geometry/points";
import { findSimilar } from "./learned/proposals";
import { openThing } from "./learned/things";
import { useLearnedButton } from "./learned/useLearnedButton";
import { discardMarks, marksOf, useMarking, type Marking } from "./marking";
import { marksTouch } from "./paint";
import { removePoint, setPointSharp } from "./pointEdits";
import { choiceOf } from "./toolChoices";

function hintFor(marking: Marking) {
  const { tool, marks } = marking;
  if (marks.some(({ found }) => found === null)) return "Looking in the photo…";
  if (tool === "object" && openThing(marking))
    return marks.at(-1)!.found ? "Press to add to it. Erase or Alt takes away." : "Nothing was found. Press again.";
  if (tool === "points" && marks.length > 0)
    return marks.some(({ stroke }) => pointsOf(stroke).length > 0)
      ? "Drag a point, or press the line to add one."
      : "These marks have no points until they are a region.";
  return choiceOf(tool).hint;
}

function PointActions() {
  const { marks, chosenPoint: index } = useMarking();
  const stroke = index && marks[index.stroke]?.stroke;
  const point = stroke && pointsOf(stroke)[index.point];
  return (
    <div className="row even">
      <button disabled={!point || !isFreeForm(stroke)} onClick={() => setPointSharp(index!, !point!.isSharp)}>
        {point?.isSharp === false ? "Make it sharp" : "Make it smooth"}
      </button>
      <button disabled={!point} onClick={() => removePoint(index!)}>
        Remove the point
      </button>
    </div>
  );
}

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
  const { tool, reshaping, isReplacing, name } = marking;
  const marks = marksOf(marking);
  const isBlank = marks.length === 0;
  const hint = (
    <>
      <p className="hint" role="status" aria-label="Marking">
        {hintFor(marking)}
      </p>
      {tool === "points" && !isBlank && <PointActions />}
    </>
  );
  const similar = useLearnedButton("Find the things that are like the marked one, or the picked region", () =>
    findSimilar(isBlank ? [{ region: only! }] : markedStrokes()),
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
            onClick={() =>
              void editPack({ action: "reshape", id: reshaping, strokes: markedStrokes(), replace: isReplacing })
            }
          >
            Keep this shape
          </button>
          <button onClick={discardMarks}>Cancel</button>
        </div>
      </section>
    );
  return (
    <section className="stack">
      <h3>{tool === "pick" ? "Marked area" : choiceOf(tool).label}</h3>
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
        <button {...similar} disabled={similar.disabled || (isBlank && !only)}>
          <ScanSearch /> Find similar
        </button>
      </div>
      <div className="row even">
        <button
          title="Move the marked part of the picked region into a new one"
          disabled={isBlank || !only}
          onClick={() => only && void makeRegion({ action: "split", id: only })}
        >
          <Scissors /> Split off
        </button>
        <button disabled={isBlank} onClick={discardMarks}>
          Clear
        </button>
      </div>
    </section>
  );
}
