import {
  Brush,
  Eraser,
  Eye,
  EyeOff,
  MousePointer2,
  Pentagon,
  SquareDashed,
  Undo2,
  WandSparkles,
  type LucideIcon,
} from "lucide-react";
import { IconButton, Toggle } from "../../controls/buttons";
import { Fader } from "../../controls/Fader";
import { linear } from "../../controls/scale";
import { changeTool, undoMark, useMarking, type Tool } from "./marking";

export interface ToolChoice {
  tool: Tool;
  label: string;
  Icon: LucideIcon;
  needsPhoto?: boolean;
}

const TOOLS: ToolChoice[] = [
  { tool: "pick", label: "Pick", Icon: MousePointer2 },
  { tool: "wand", label: "Wand", Icon: WandSparkles, needsPhoto: true },
  { tool: "box", label: "Box", Icon: SquareDashed, needsPhoto: true },
  { tool: "brush", label: "Brush", Icon: Brush },
  { tool: "polygon", label: "Polygon", Icon: Pentagon },
];
const ONE_TO_HUNDRED = linear({ min: 1, max: 100, step: 1 });

interface PickerProps {
  tools: ToolChoice[];
  hasPhoto?: boolean;
  value: Tool;
  onChange: (tool: Tool) => void;
}

export function ToolPicker({ tools, hasPhoto, value, onChange }: PickerProps) {
  return (
    <div className="segments" role="group" aria-label="Tool">
      {tools.map(({ tool, label, Icon, needsPhoto }) => (
        <Toggle
          key={tool}
          aria-label={label}
          title={needsPhoto && !hasPhoto ? "Import a photo first" : label}
          disabled={needsPhoto && !hasPhoto}
          isOn={tool === value}
          onChange={() => onChange(tool)}
        >
          <Icon /> <span>{label}</span>
        </Toggle>
      ))}
    </div>
  );
}

export function RadiusFader(props: { value: number; onChange: (radius: number) => void }) {
  return <Fader label="Radius" scale={ONE_TO_HUNDRED} format={(pixels) => `${pixels} px`} {...props} />;
}

export function Toolbar({ hasPhoto }: { hasPhoto: boolean }) {
  const { tool: currentTool, isErasing, hasOutlines, tolerance, radius, marks, corners } = useMarking();
  return (
    <div className="row cut-tools">
      <ToolPicker tools={TOOLS} hasPhoto={hasPhoto} value={currentTool} onChange={(tool) => changeTool({ tool })} />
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
          <RadiusFader value={radius} onChange={(radius) => useMarking.setState({ radius })} />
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
