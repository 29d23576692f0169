import { Eraser, Eye, EyeOff, Magnet, Redo2, Undo2 } from "lucide-react";
import { IconButton, Toggle } from "../../controls/buttons";
import { Fader } from "../../controls/Fader";
import { useDuplicating } from "./duplicating";
import { useProposals } from "./learned/proposals";
import { changeTool, redoMark, undoMark, useMarking } from "./marking";
import { choiceOf, TOOLS } from "./toolChoices";
import { ONE_TO_HUNDRED, RadiusFader, ToolPicker } from "./ToolPicker";

function ToolOptions({ hasPhoto }: { hasPhoto: boolean }) {
  const { tool, tolerance, radius, isSnapping } = useMarking();
  if (tool === "brush") return <RadiusFader value={radius} onChange={(radius) => useMarking.setState({ radius })} />;
  if (tool === "wand")
    return (
      <Fader
        label="Tolerance"
        value={tolerance}
        scale={ONE_TO_HUNDRED}
        format={String}
        onChange={(tolerance) => useMarking.setState({ tolerance })}
      />
    );
  if (!choiceOf(tool).snaps) return null;
  return (
    <Toggle
      aria-label="Snap"
      title={hasPhoto ? "Snap points to the photo's edges and corners" : "Import a photo first"}
      disabled={!hasPhoto}
      isOn={isSnapping && hasPhoto}
      onChange={(isSnapping) => useMarking.setState({ isSnapping })}
    >
      <Magnet /> <span>Snap</span>
    </Toggle>
  );
}

export function Toolbar({ hasPhoto }: { hasPhoto: boolean }) {
  const { tool, isErasing, hasOutlines, past, future } = useMarking();
  const isReviewing = useProposals(({ review, isAsking }) => review !== null || isAsking);
  const isDuplicating = useDuplicating(({ ids }) => ids !== null);
  return (
    <div className="cut-bar">
      <fieldset className="row cut-tools" disabled={isReviewing || isDuplicating}>
        <ToolPicker tools={TOOLS} hasPhoto={hasPhoto} value={tool} onChange={(tool) => changeTool({ tool })} />
        <Toggle
          aria-label="Erase"
          title="Erase: take away. Alt does so for one press"
          isOn={isErasing}
          disabled={tool === "pick" || tool === "grid"}
          onChange={(isErasing) => changeTool({ isErasing })}
        >
          <Eraser /> <span>Erase</span>
        </Toggle>
        <div className="row grow">
          <ToolOptions hasPhoto={hasPhoto} />
        </div>
        <IconButton
          icon={hasOutlines ? Eye : EyeOff}
          label={hasOutlines ? "Hide the outlines" : "Show the outlines"}
          onClick={() => useMarking.setState({ hasOutlines: !hasOutlines })}
        />
        <IconButton
          icon={Undo2}
          label="Undo the last stroke"
          data-repeats
          disabled={past.length === 0}
          onClick={undoMark}
        />
        <IconButton
          icon={Redo2}
          label="Redo the stroke"
          data-repeats
          disabled={future.length === 0}
          onClick={redoMark}
        />
      </fieldset>
    </div>
  );
}
