import { boxOf } from "../../../controls/pointer";
import type { Uv } from "../../../engine/protocol";
import type { SurfaceTool } from "../DrawingSurface";
import { addCorner, addMark, closePolygon, signed, type Marking } from "../marking";
import { brushTool, cornerTool, isTap, marquee, pickTool, shapeTool, type Snap } from "./drawing";
import { gridTool } from "./grid";
import { thingTool } from "./learned";
import { pointsTool } from "./points";

/** The stroke under the pointer is shown as it will count: adding, or taking away. */
const showingSign = (tool: SurfaceTool): SurfaceTool => ({
  ...tool,
  strokeDuring: (press) => signed(tool.strokeDuring!(press), press.isAway),
});

/** What presses do with the tool that the toolbar has chosen. */
export function markingTool(marking: Marking, packSize: Uv, lacksModels: boolean, snap?: Snap): SurfaceTool {
  const { tool, tolerance, radius, corners } = marking;
  switch (tool) {
    case "pick":
      return pickTool;
    case "object":
      return thingTool(marking, lacksModels);
    case "wand":
      return { takesRightButton: true, onRelease: ({ at, isAway }) => addMark({ wand: at, tolerance }, isAway) };
    case "box":
      return {
        onRelease: (press) => isTap(press) || addMark({ grabcut: boxOf(press.from, press.at) }, press.isAway),
        overlay: marquee,
      };
    case "brush":
      return showingSign(brushTool(radius, packSize[0], addMark));
    case "polygon":
    case "curve":
      return cornerTool({ corners, onCorner: addCorner, onClose: closePolygon, snap, isCurve: tool === "curve" });
    case "rectangle":
    case "ellipse":
      return showingSign(shapeTool(tool, addMark, snap));
    case "grid":
      return gridTool(marking, packSize, snap);
    case "points":
      return pointsTool(marking, packSize, snap);
  }
}
