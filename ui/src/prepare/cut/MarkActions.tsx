import { Plus, ScanSearch, Scissors } from "lucide-react";
import { describeSelector } from "../../scene/selectors";
import { usePack } from "../../state/pack";
import { ask } from "../../state/questions";
import { useMasks } from "../masks";
import { useSelection } from "../selection";
import { editPack, markedStrokes, useCuts } from "./cuts";
import { findSimilar } from "./learned/proposals";
import { useLearnedButton } from "./learned/useLearnedButton";
import { discardMarks, marksOf, useMarking } from "./marking";
import { marksTouch } from "./paint";
import { ToolActions } from "./ToolActions";
import { choiceOf } from "./toolChoices";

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
        <ToolActions />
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
      <ToolActions />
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
