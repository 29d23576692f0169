import { Brush, Eraser, MousePointer2, Pentagon, Square, Undo2 } from "lucide-react";
import { useEffect } from "react";
import { IconButton, Toggle } from "../../controls/buttons";
import { Picture } from "../../controls/Picture";
import { useKeepOut } from "../../state/keepOut";
import { usePack } from "../../state/pack";
import { DrawingSurface } from "../cut/DrawingSurface";
import { Marks } from "../cut/Marks";
import { RadiusFader, ToolPicker, type ToolChoice } from "../cut/ToolPicker";
import { brushTool, cornerTool, pickTool, shapeTool } from "../cut/tools/drawing";
import { Overlay } from "../Overlay";
import { useSelection } from "../selection";
import { UnderSurface } from "../UnderSurface";
import { useBrightPhoto } from "../useBrightPhoto";
import { Hatching } from "./Hatching";
import {
  addCorner,
  addStroke,
  beginDraft,
  chooseTool,
  closePolygon,
  leave,
  stopErasing,
  undo,
  usePainting,
  type Tool,
} from "./painting";

const TOOLS: ToolChoice<Tool>[] = [
  { tool: "pick", label: "Pick", Icon: MousePointer2 },
  { tool: "rectangle", label: "Rectangle", Icon: Square },
  { tool: "brush", label: "Brush", Icon: Brush },
  { tool: "polygon", label: "Polygon", Icon: Pentagon },
];

function Toolbar() {
  const { tool, radius, corners, draft, steps } = usePainting();
  const hasKeepOut = useKeepOut(({ data_b64 }) => data_b64 !== null);
  return (
    <div className="row cut-tools">
      <ToolPicker tools={TOOLS} value={tool} onChange={chooseTool} />
      <Toggle
        aria-label="Erase"
        isOn={draft?.kind === "erase"}
        disabled={!hasKeepOut}
        onChange={(isOn) => (isOn ? beginDraft("erase") : stopErasing())}
      >
        <Eraser /> <span>Erase</span>
      </Toggle>
      <div className="row grow">
        {tool === "brush" && <RadiusFader value={radius} onChange={(radius) => usePainting.setState({ radius })} />}
      </div>
      <IconButton
        icon={Undo2}
        label="Undo the last stroke"
        disabled={corners.length + steps.length + (draft?.marks.length ?? 0) === 0}
        onClick={undo}
      />
    </div>
  );
}

export function Painter() {
  const photo = useBrightPhoto();
  const { tool, radius, corners, sending, draft } = usePainting();
  const { regions, hovered } = useSelection();
  const hasFault = useKeepOut(({ fault }) => fault !== null);
  const packWidth = usePack((pack) => pack.width);
  useEffect(() => leave, []);
  const tools = {
    pick: pickTool,
    rectangle: shapeTool("rectangle", addStroke),
    brush: brushTool(radius, packWidth, addStroke),
    polygon: cornerTool({ corners, onCorner: addCorner, onClose: closePolygon }),
  };
  return (
    <>
      <Toolbar />
      <DrawingSurface tool={tools[tool]} isLocked={hasFault && !draft}>
        {(activeStroke) => (
          <>
            {photo && <Picture className="daylight" jpeg={photo} />}
            {(tool === "pick" || !photo) && <Overlay tier="outlined" />}
            <Overlay tier="selected" regions={regions} />
            <Overlay tier="hovered" regions={hovered} />
            {draft?.kind !== "replace" && <Hatching />}
            <Marks
              className={draft?.kind === "erase" ? "erasing" : "keeping-out"}
              marks={draft?.marks ?? sending}
              activeStroke={activeStroke}
            />
          </>
        )}
      </DrawingSurface>
      {tool === "pick" && <UnderSurface />}
    </>
  );
}
