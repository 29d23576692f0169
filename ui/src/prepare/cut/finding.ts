// Asks the engine for the outlines of the marks that only it can draw.

import { prepSocket } from "../../engine/connection";
import { latestOnly } from "../../engine/latestOnly";
import { Offline, reasonOf, type Socket } from "../../engine/socket";
import { inBackground, notify } from "../../state/notices";
import { usePack } from "../../state/pack";
import { pixelsOf } from "../decode";
import { askPrep } from "./askPrep";
import { pathOfMask } from "./geometry/trace";
import { readModels } from "./learned/models";
import { inTurn, wasCancelled } from "./learned/work";
import { useMarking, type Mark } from "./marking";
import { adviceForError } from "./wording";
import { tracedWidth } from "./tracedMasks";

const isThing = ({ stroke }: Mark) => "object" in stroke;
const waitingMarks = (areThings: boolean) =>
  useMarking.getState().marks.filter((mark) => mark.found === null && isThing(mark) === areThings);

function dropMarks(dropped: Mark[]) {
  useMarking.setState(({ marks, isThingOpen }) => ({
    marks: marks.filter((mark) => !dropped.includes(mark)),
    isThingOpen: isThingOpen && !dropped.includes(marks.at(-1)!),
  }));
}

/** Takes one mark at a time, so that one which a later press has replaced is never asked for. */
async function findWaiting(areThings: boolean, socket: Socket) {
  for (let mark: Mark | undefined; (mark = waitingMarks(areThings)[0]);) {
    const { stroke } = mark;
    const pack = usePack.getState();
    const width = tracedWidth(pack);
    try {
      const png = await socket.call("pack.select", { strokes: [{ ...stroke, subtract: false }], width });
      const found = pathOfMask(await pixelsOf(png.data_b64), pack.width / png.width);
      useMarking.setState(({ marks }) => ({ marks: marks.map((each) => (each === mark ? { stroke, found } : each)) }));
    } catch (error) {
      if (error instanceof Offline || wasCancelled(error)) throw error;
      dropMarks([mark]);
      notify(adviceForError(areThings ? "object" : "wand" in stroke ? "wand" : "box", error));
      if (reasonOf(error) === "no_model") inBackground(readModels());
    }
  }
}

/** After a lost connection the marks wait for the engine to come back. */
export function findMarks() {
  for (const areThings of [false, true]) {
    if (waitingMarks(areThings).length === 0) continue;
    const find = () =>
      areThings ? inTurn(() => findWaiting(true, prepSocket)) : askPrep((socket) => findWaiting(false, socket));
    void latestOnly(areThings ? "things" : "marks", () =>
      waitingMarks(areThings).length === 0
        ? Promise.resolve()
        : find().catch((error: unknown) => wasCancelled(error) && dropMarks(waitingMarks(areThings))),
    );
  }
}
