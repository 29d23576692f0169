import {
  Brush,
  Circle,
  Grid3x3,
  MousePointer2,
  MousePointerClick,
  Pentagon,
  Spline,
  SplinePointer,
  Square,
  SquareDashed,
  WandSparkles,
} from "lucide-react";
import type { Tool } from "./marking";
import type { ToolChoice } from "./ToolPicker";

const CHOICES: (ToolChoice<Tool> & { hint: string; snaps?: boolean })[] = [
  {
    tool: "pick",
    label: "Pick",
    Icon: MousePointer2,
    isIconOnly: false,
    hint: "Take a tool, and mark an area on the surface.",
  },
  {
    tool: "object",
    label: "Select",
    Icon: MousePointerClick,
    isIconOnly: false,
    needsPhoto: true,
    hint: "Press a thing in the photo, or drag a box round it.",
  },
  {
    tool: "wand",
    label: "Wand",
    Icon: WandSparkles,
    needsPhoto: true,
    hint: "Press a colour. Each press adds to the area.",
  },
  {
    tool: "box",
    label: "Box",
    Icon: SquareDashed,
    needsPhoto: true,
    hint: "Drag a box round a thing to find it by its colours.",
  },
  { tool: "brush", label: "Brush", Icon: Brush, hint: "Paint the area. Pinch or scroll to zoom." },
  {
    tool: "rectangle",
    label: "Rectangle",
    Icon: Square,
    snaps: true,
    hint: "Drag a rectangle. Shift makes it a square.",
  },
  { tool: "ellipse", label: "Ellipse", Icon: Circle, snaps: true, hint: "Drag an ellipse. Shift makes it a circle." },
  {
    tool: "polygon",
    label: "Polygon",
    Icon: Pentagon,
    snaps: true,
    hint: "Press each corner, and the first again to close.",
  },
  {
    tool: "curve",
    label: "Curve",
    Icon: Spline,
    snaps: true,
    hint: "Press along the edge. Shift makes a sharp corner.",
  },
  { tool: "grid", label: "Grid", Icon: Grid3x3, snaps: true, hint: "Press the grid's four corners, or drag a box." },
  {
    tool: "points",
    label: "Points",
    Icon: SplinePointer,
    snaps: true,
    hint: "Press a region to move the points of its outline.",
  },
];

export const TOOLS = CHOICES.map((choice) => ({ isIconOnly: true, ...choice }));
export const choiceOf = (tool: Tool) => TOOLS.find((choice) => choice.tool === tool)!;
