import { Brush, Eraser, MousePointer2, Pentagon, Square, Undo2 } from "lucide-react";
import { useEffect } from "react";
import { IconButton, Toggle } from "../../controls/buttons";
import { Picture } from "../../controls/Picture";
import type { Stroke } from "../../engine/protocol";
import { cornersOf } from "../../scene/plane";
import { useKeepOut } from "../../state/keepOut";
import { DrawingSurface } from "../cut/DrawingSurface";
import { Marks } from "../cut/Marks";
import { RadiusFader, ToolPicker, type ToolChoice } from "../cut/Toolbar";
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
} from "./painting";

const TOOLS: ToolChoice[] = [
  { tool: "pick", label: "Pick", Icon: MousePointer2 },
  { tool: "box", label: "Rectangle", Icon: Square },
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

/** The drawing surface gives a dragged box as Cut's `grabcut` stroke. Here the whole box is meant. */
const boxAsPolygon = (stroke: Stroke): Stroke =>
  "grabcut" in stroke ? { polygon: cornersOf(stroke.grabcut) } : stroke;

export function Painter() {
  const photo = useBrightPhoto();
  const { tool, radius, corners, sending, draft } = usePainting();
  const { regions, hovered } = useSelection();
  const hasFault = useKeepOut(({ fault }) => fault !== null);
  useEffect(() => leave, []);
  return (
    <>
      <Toolbar />
      <DrawingSurface
        {...{ tool, radius, corners }}
        isLocked={hasFault && !draft}
        onStroke={(stroke) => addStroke(boxAsPolygon(stroke))}
        onCorner={addCorner}
        onClosePolygon={closePolygon}
      >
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
