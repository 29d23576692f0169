// Writes the Timeline's changes to design's scene.

import { describeDriver } from "../scene/drivers";
import { isKeysDriver } from "../scene/keys";
import { confirmed } from "../state/questions";
import { applyEdits, type SceneEdit } from "../state/sceneEdits";
import type { Change } from "./model/edits";
import { editOf, hasOtherDriver, type Row } from "./model/lanes";
import { toThousandths } from "./model/time";
import { useTimeline } from "./store";

/** Makes a change one step of undo. Rows are found by id, since someone else's edit may have moved them. */
export function commit({ rows, clips, selection }: Change, gesture?: string, isHeld?: boolean) {
  const { piece } = useTimeline.getState();
  const edits: SceneEdit[] = [];
  for (const [id, { keys, rest }] of rows) {
    const row = piece.rows.get(id);
    if (row) edits.push(editOf(row, keys, piece.tempo, rest ?? row.fixed));
  }
  for (const { laneId, input, start } of clips) {
    const lane = piece.lanes.get(laneId);
    if (lane) edits.push([[...lane.path, "params", input, "start"], toThousandths(start)]);
  }
  // Only a quick run of changes, as from a fader, gains by waiting for the next.
  applyEdits(edits, gesture, isHeld, gesture && !isHeld ? undefined : 0);
  useTimeline.setState({ selection });
}

/** Asks before keys take the place of another driver. */
export async function mayHaveKeys(rows: Row[]) {
  const lost = rows.filter(hasOtherDriver).map(({ laneId, name, driver }) => {
    const more = isKeysDriver(driver!.scale) ? " The keys of its scale go too." : "";
    return `The ${name} of “${laneId}” will no longer follow ${describeDriver(driver!)}.${more}`;
  });
  return lost.length === 0 || confirmed("Replace the driver with keys?", lost, "Use keys");
}

/** For a change that may put keys on a row that has none. */
export async function commitOnceAgreed(change: Change) {
  const { piece } = useTimeline.getState();
  if (await mayHaveKeys([...change.rows.keys()].flatMap((id) => piece.rows.get(id) ?? []))) commit(change);
}
