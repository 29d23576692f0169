// What the keys do under Cut.

import { selectRegions } from "../selection";
import { editPack, useCuts } from "./cuts";
import { endDuplicating, useDuplicating } from "./duplicating";
import { useImport } from "./importing";
import { useProposals } from "./learned/proposals";
import { endThing, openThing } from "./learned/things";
import { endCorners, redoMark, undoMark, useMarking } from "./marking";
import { removePoint } from "./pointEdits";

/** Whether something else has taken the place of the marks, so that a key would change what is out of sight. */
function isElsewhere() {
  const { review, isAsking } = useProposals.getState();
  return (
    Boolean(review ?? useImport.getState().draft ?? useDuplicating.getState().ids) ||
    isAsking ||
    useCuts.getState().isBusy
  );
}

/** Takes back a stroke, or with none left this page's last cut. A held key stops at the strokes. */
export function undo(isHeld: boolean) {
  if (isElsewhere()) return;
  if (useMarking.getState().past.length > 0) undoMark();
  else if (!isHeld && useCuts.getState().ownHashes.length > 0) void editPack({ action: "undo" });
}

/** Cuts are undone after the strokes, and so are redone before them. */
export function redo(isHeld: boolean) {
  if (isElsewhere()) return;
  const { past, future } = useMarking.getState();
  const isCutNext = useCuts.getState().undone > 0 && (past.length === 0 || future.length === 0);
  if (!isCutNext) redoMark();
  else if (!isHeld) void editPack({ action: "redo" });
}

/** Ends the innermost thing that is open. A region that is being split stays picked meanwhile. */
export function escape() {
  const marking = useMarking.getState();
  if (useDuplicating.getState().ids) endDuplicating();
  else if (marking.corners.length > 0) endCorners();
  else if (marking.tool === "object" && openThing(marking)) endThing();
  else selectRegions([]);
}

export function removeChosenPoint() {
  const { chosenPoint } = useMarking.getState();
  if (chosenPoint && !isElsewhere()) removePoint(chosenPoint);
}
