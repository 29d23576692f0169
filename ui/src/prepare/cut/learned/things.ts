// Click to select: the presses that tell the model which thing is meant.

import { useEffect } from "react";
import { prepSocket, useIsOnline } from "../../../engine/connection";
import type { Stroke, Uv } from "../../../engine/protocol";
import { inBackground, notify } from "../../../state/notices";
import { usePack } from "../../../state/pack";
import { addMark, draw, useMarking, type Marking } from "../marking";
import { inTurn } from "./work";

type ThingStroke = Extract<Stroke, { object: unknown }>;

// These two are the protocol's limits.
const MAX_PRESSES = 32;
export const ALTERNATIVES = 3;

/** The thing that a press would refine. */
export function openThing({ marks, isThingOpen }: Pick<Marking, "marks" | "isThingOpen">) {
  const stroke = marks.at(-1)?.stroke;
  return isThingOpen && stroke && "object" in stroke ? stroke : undefined;
}

/** The last outline stays in view until the new one has come. */
function refine(thing: ThingStroke, change: ThingStroke["object"]) {
  const { marks } = useMarking.getState();
  const { found, before } = marks.at(-1)!;
  const stroke = { ...thing, object: { ...thing.object, ...change } };
  draw({ marks: marks.with(-1, { stroke, found: null, before: found ?? before }) });
}

export function pressThing(at: Uv, isAway: boolean) {
  const marking = useMarking.getState();
  const thing = openThing(marking);
  if (!thing) return addMark({ object: { include: [at] } }, isAway);
  // To take more away with a thing that is being erased is to make that thing larger.
  const list = (isAway || marking.isErasing) === Boolean(thing.subtract) ? "include" : "exclude";
  const presses = [...(thing.object[list] ?? []), at];
  if (presses.length > MAX_PRESSES) notify("This thing has as many presses as it can take. Go on with Another thing.");
  else refine(thing, { [list]: presses, alternative: 0 });
}

export function nextAlternative() {
  const thing = openThing(useMarking.getState());
  if (thing) refine(thing, { alternative: ((thing.object.alternative ?? 0) + 1) % ALTERNATIVES });
}

export const endThing = () => useMarking.setState({ isThingOpen: false, isErasing: false });

/** Has the model read the photo before the first press. A failure shows at that press, which reads the photo too. */
export function usePreparedPhoto(isWanted: boolean) {
  const hash = usePack((pack) => pack.hash);
  const isOnline = useIsOnline();
  useEffect(() => {
    if (!isWanted || !isOnline) return;
    let isStillWanted = true;
    inBackground(inTurn(async () => isStillWanted && prepSocket.call("pack.prepare")));
    return () => {
      isStillWanted = false;
    };
  }, [isWanted, isOnline, hash]);
}
