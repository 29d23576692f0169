import { Brush, Eraser, Eye, EyeOff, MousePointer2, Pentagon, SquareDashed, Undo2, WandSparkles } from "lucide-react";
import { IconButton, Toggle } from "../../controls/buttons";
import { Fader } from "../../controls/Fader";
import { linear } from "../../controls/scale";
import { changeTool, undoMark, useMarking } from "./marking";

const TOOLS = [
  { tool: "pick", label: "Pick", Icon: MousePointer2 },
  { tool: "wand", label: "Wand", Icon: WandSparkles, needsPhoto: true },
  { tool: "box", label: "Box", Icon: SquareDashed, needsPhoto: true },
  { tool: "brush", label: "Brush", Icon: Brush },
  { tool: "polygon", label: "Polygon", Icon: Pentagon },
] as const;
const ONE_TO_HUNDRED = linear({ min: 1, max: 100, step: 1 });

export function Toolbar({ hasPhoto }: { hasPhoto: boolean }) {
  const { tool: currentTool, isErasing, hasOutlines, tolerance, radius, marks, corners } = useMarking();
  return (
    <div className="row cut-tools">
      <div className="segments" role="group" aria-label="Tool">
        {TOOLS.map(({ tool, label, Icon, ...rest }) => {
          const isUnavailable = "needsPhoto" in rest && !hasPhoto;
          return (
            <Toggle
              key={tool}
              aria-label={label}
              title={isUnavailable ? "Import a photo first" : label}
              disabled={isUnavailable}
              isOn={tool === currentTool}
              onChange={() => changeTool({ tool })}
            >
              <Icon /> <span>{label}</span>
            </Toggle>
          );
        })}
      </div>
      <Toggle
        aria-label="Erase"
        isOn={isErasing}
        disabled={currentTool === "pick"}
        onChange={(isErasing) => changeTool({ isErasing })}
      >
        <Eraser /> <span>Erase</span>
      </Toggle>
      <div className="row grow">
        {currentTool === "wand" && (
          <Fader
            label="Tolerance"
            value={tolerance}
            scale={ONE_TO_HUNDRED}
            format={String}
            onChange={(tolerance) => useMarking.setState({ tolerance })}
          />
        )}
        {currentTool === "brush" && (
          <Fader
            label="Radius"
            value={radius}
            scale={ONE_TO_HUNDRED}
            format={(pixels) => `${pixels} px`}
            onChange={(radius) => useMarking.setState({ radius })}
          />
        )}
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
        disabled={marks.length + corners.length === 0}
        onClick={undoMark}
      />
    </div>
  );
}
