import { create } from "zustand";
import { takeKeys } from "../../controls/arrowKeys";
import type { Uv } from "../../engine/protocol";
import { isFourPoints, movedPlane } from "../../scene/plane";
import { useDesign } from "../../state/design";
import { usePack } from "../../state/pack";
import { editBinding } from "../../state/sceneEdits";
import { useSelection } from "../selection";

/** The handle that the arrow keys move: a corner's index, or null for the whole plane. */
export const usePlaneHandle = create<number | null>(() => null);

export function chooseHandle(corner: number | null) {
  usePlaneHandle.setState(corner, true);
  takeKeys();
}

export function planeOf(id: string | null, { scene } = useDesign.getState()) {
  const plane = scene.bindings.find((binding) => binding.id === id)?.plane;
  return isFourPoints(plane) ? plane : undefined;
}

let drags = 0;

/** A whole drag is one step of undo, however long it pauses. */
export function beginDrag(id: string, corner: number | null) {
  chooseHandle(corner);
  const gesture = `plane ${++drags}`;
  const start = planeOf(id);
  return ([du, dv]: Uv) => {
    // Someone else may move another corner during the drag, or remove the plane.
    const now = planeOf(id);
    if (!start || !now) return;
    const [from, at] = [start[corner ?? 0]!, now[corner ?? 0]!];
    const moved = movedPlane(now, corner, [from[0] + du - at[0], from[1] + dv - at[1]]);
    editBinding(id, ["plane"], moved, { held: gesture });
  };
}

/** Moves the chosen handle of the open binding, by pixels of the canvas. */
export function nudgePlane([right, down]: Uv) {
  const { binding } = useSelection.getState();
  const { width, height } = usePack.getState();
  const plane = planeOf(binding);
  if (binding && plane)
    editBinding(binding, ["plane"], movedPlane(plane, usePlaneHandle.getState(), [right / width, down / height]));
}
