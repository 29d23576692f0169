// The area that the operator is marking. It lives in the page until an edit sends its strokes to the engine.

import { create } from "zustand";
import type { Corners, Stroke, Uv } from "../../engine/protocol";
import type { PointIndex } from "./geometry/points";
import type { Grid } from "./geometry/shapes";

const MAX_STEPS = 200;

export type Tool =
  "pick" | "object" | "wand" | "box" | "brush" | "polygon" | "curve" | "rectangle" | "ellipse" | "grid" | "points";

export interface Mark {
  stroke: Stroke;
  /** For a stroke that only the engine can draw, its SVG path in the pack's pixels. Null until the engine answers. */
  found?: string | null;
  /** The path that is shown until then. */
  before?: string;
  /** An area that comes as a picture of the whole canvas. */
  picture?: ImageBitmap;
}

/** What undo and redo go through. */
interface Drawing {
  marks: Mark[];
  /** The points of the polygon, the curve or the quad that is being drawn. */
  corners: Uv[];
  /** The indices of those at which a curve is sharp. */
  sharp: number[];
  /** Whether the last mark is a thing that further presses refine. */
  isThingOpen: boolean;
  quad: Corners | null;
  /** The region whose shape the marks change. */
  reshaping: string | null;
  /** Whether the marks are that region's whole shape, and not made on top of it. */
  isReplacing: boolean;
}

export interface Marking extends Drawing {
  tool: Tool;
  /** Until the operator takes a tool, the page chooses one. */
  isToolChosen: boolean;
  isErasing: boolean;
  isSnapping: boolean;
  hasOutlines: boolean;
  /** Whether the regions are listed and coloured by tag. */
  showsTags: boolean;
  tolerance: number;
  /** The brush's radius, in the pack's pixels. */
  radius: number;
  /** How far Grow, Shrink and Feather reach, in the pack's pixels. */
  pixels: number;
  grid: Grid;
  chosenPoint: PointIndex | null;
  /** For the region that the marks will make. */
  name: string;
  past: Drawing[];
  future: Drawing[];
}

const BLANK: Drawing = {
  marks: [],
  corners: [],
  sharp: [],
  isThingOpen: false,
  quad: null,
  reshaping: null,
  isReplacing: false,
};

export const useMarking = create<Marking>(() => ({
  ...BLANK,
  tool: "pick",
  isToolChosen: false,
  isErasing: false,
  isSnapping: false,
  hasOutlines: true,
  showsTags: false,
  tolerance: 20,
  radius: 16,
  pixels: 4,
  grid: { rows: 2, columns: 3, gap: [0.2, 0.2] },
  chosenPoint: null,
  name: "",
  past: [],
  future: [],
}));
const { getState, setState } = useMarking;

function drawingOf({ marks, corners, sharp, isThingOpen, quad, reshaping, isReplacing }: Drawing): Drawing {
  return { marks, corners, sharp, isThingOpen, quad, reshaping, isReplacing };
}

/** Changes the drawing, as one step of undo. */
export function draw(change: Partial<Drawing & Pick<Marking, "chosenPoint">>) {
  const now = getState();
  setState({ chosenPoint: null, ...change, past: [...now.past.slice(1 - MAX_STEPS), drawingOf(now)], future: [] });
}

export function undoMark() {
  const { past, future, ...now } = getState();
  if (past.length > 0)
    setState({ ...past.at(-1), chosenPoint: null, past: past.slice(0, -1), future: [...future, drawingOf(now)] });
}

export function redoMark() {
  const { past, future, ...now } = getState();
  if (future.length > 0)
    setState({ ...future.at(-1), chosenPoint: null, past: [...past, drawingOf(now)], future: future.slice(0, -1) });
}

/** Forgets how the drawing came about, so that undo takes back one mark or corner at a time. */
export function resetSteps() {
  const now = drawingOf(getState());
  const { marks, corners, sharp, isReplacing } = now;
  const beforeMarks = marks.map((_, count) => ({
    ...now,
    marks: marks.slice(0, count),
    corners: [],
    sharp: [],
    isThingOpen: false,
  }));
  const beforeCorners = corners.map((_, count) => ({
    ...now,
    corners: corners.slice(0, count),
    sharp: sharp.filter((index) => index < count),
  }));
  setState({ past: [...(isReplacing ? [BLANK] : beforeMarks), ...beforeCorners], future: [] });
}

/** With Erase on, or `isAway`, the stroke takes away. */
export const signed = (stroke: Stroke, isAway = false): Stroke =>
  isAway || getState().isErasing ? { ...stroke, subtract: true } : stroke;

/** A polygon or a curve counts from its third point, so the last one needs no closing. */
export function marksOf({ tool, marks, corners, sharp }: Pick<Marking, "tool" | "marks" | "corners" | "sharp">) {
  if (corners.length < 3 || tool === "grid") return marks;
  return [...marks, { stroke: signed(tool === "curve" ? { curve: corners, corners: sharp } : { polygon: corners }) }];
}

export function addCorner(at: Uv, isSharp = false) {
  const { corners, sharp } = getState();
  draw({ corners: [...corners, at], sharp: isSharp ? [...sharp, corners.length] : sharp, isThingOpen: false });
}

/** The steps that placed the corners become one step, or none if they made nothing. */
export function endCorners(made?: Partial<Drawing>) {
  const { corners, past, future } = getState();
  const isClosed = (step: Drawing) => step.corners.length === 0;
  if (corners.length === 0) return setState({ future: future.every(isClosed) ? future : [] });
  setState({
    ...made,
    corners: [],
    sharp: [],
    past: past.filter(isClosed).slice(0, made ? undefined : -1),
    future: [],
  });
}

export function closePolygon() {
  const marks = marksOf(getState());
  endCorners(marks === getState().marks ? undefined : { marks });
}

/** For marks that were used, or belong to another pack. */
export const clearMarks = () =>
  setState({ ...BLANK, name: "", isErasing: false, chosenPoint: null, past: [], future: [] });

/** Unlike `clearMarks`, this can be undone. */
export function discardMarks() {
  closePolygon();
  draw(BLANK);
  setState({ name: "", isErasing: false });
}

export function changeTool(change: Partial<Pick<Marking, "tool" | "isErasing">>) {
  closePolygon();
  setState({ ...change, isToolChosen: true, chosenPoint: null });
}

/** Lists the regions by tag, with the tool that picks them. */
export function showTags() {
  closePolygon();
  setState({ showsTags: true, tool: "pick", isToolChosen: false });
}

export function beginReshaping(id: string) {
  const { tool } = getState();
  changeTool({ tool: tool === "pick" || tool === "grid" || tool === "points" ? "brush" : tool });
  setState({ reshaping: id, isReplacing: false });
  resetSteps();
}

export const markOf = (stroke: Stroke): Mark =>
  ["object", "wand", "grabcut", "region"].some((kind) => kind in stroke) ? { stroke, found: null } : { stroke };

/** The mark is added before its outline is known, to keep the order of strokes. */
export function addMark(stroke: Stroke, isAway = false) {
  draw({ marks: [...getState().marks, markOf(signed(stroke, isAway))], isThingOpen: "object" in stroke });
}
