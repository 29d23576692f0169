import { Layers2, SquarePlus } from "lucide-react";
import { isFreeForm, pointsOf } from "./geometry/points";
import { endThing, nextAlternative, openThing, ALTERNATIVES } from "./learned/things";
import { useMarking, type Marking } from "./marking";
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

function ThingActions() {
  const thing = useMarking(openThing);
  return (
    <div className="row even">
      <button
        aria-label="Other outline"
        title="One press may mean a pane, a window or a wall"
        data-repeats
        disabled={!thing}
        onClick={nextAlternative}
      >
        <Layers2 /> Other outline
        <small>
          {(thing?.object.alternative ?? 0) + 1}/{ALTERNATIVES}
        </small>
      </button>
      <button title="Keep this one marked, and begin the next" disabled={!thing} onClick={endThing}>
        <SquarePlus /> Another thing
      </button>
    </div>
  );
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

/** What to do next with the tool in hand, and the buttons that go with it. */
export function ToolActions() {
  const marking = useMarking();
  return (
    <>
      <p className="hint" role="status" aria-label="Marking">
        {hintFor(marking)}
      </p>
      {marking.tool === "object" && <ThingActions />}
      {marking.tool === "points" && marking.marks.length > 0 && <PointActions />}
    </>
  );
}
