// What the Points tool does to the marks.

import type { Stroke } from "../../engine/protocol";
import { notify } from "../../state/notices";
import { selectRegions } from "../selection";
import { askPrep } from "./askPrep";
import { canLosePoint, withoutPoint, withPointSharp, type PointIndex } from "./geometry/points";
import { wasCancelled } from "./learned/work";
import { changeTool, draw, markOf, useMarking } from "./marking";
import { adviceForError } from "./wording";

/** Makes the region's outline the marks. */
export async function editOutline(id: string) {
  try {
    const { strokes } = await askPrep((socket) => socket.call("pack.outline", { id }));
    changeTool({ tool: "points", isErasing: false });
    draw({ marks: strokes.map(markOf), isThingOpen: false, reshaping: id, isReplacing: true });
    selectRegions([id]);
  } catch (error) {
    if (!wasCancelled(error)) notify(adviceForError("outline", error));
  }
}

export const strokeAt = (index: number) => useMarking.getState().marks[index]!.stroke;

export function replaceStroke(index: number, stroke: Stroke, chosenPoint: PointIndex | null = null) {
  draw({ marks: useMarking.getState().marks.with(index, { stroke }), chosenPoint });
}

/** A shape with three points goes whole, which is how a hole or a speck is removed. */
export function removePoint({ stroke, point }: PointIndex) {
  if (canLosePoint(strokeAt(stroke))) replaceStroke(stroke, withoutPoint(strokeAt(stroke), point));
  else draw({ marks: useMarking.getState().marks.toSpliced(stroke, 1) });
}

export function setPointSharp(index: PointIndex, isSharp: boolean) {
  replaceStroke(index.stroke, withPointSharp(strokeAt(index.stroke), index.point, isSharp), index);
}
