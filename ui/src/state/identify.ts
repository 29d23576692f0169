// Says why Identify lights nothing, since the engine takes the request all the same.

import type { DarkCause } from "../engine/protocol";
import { latest } from "../engine/telemetry";
import { notify, succeeds, useNotice } from "./notices";
import { DARK_CAUSES, describeDark } from "./wall";

type Reason = DarkCause["reason"];

const LEAD = "Identify lights nothing";

export const describeUnlit = (reasons: Reason[]) =>
  `${LEAD}: ${describeDark(reasons)}. ${reasons.map((reason) => DARK_CAUSES[reason].remedy).join(" ")}`;

/** `hiddenBy` lists the causes of a dark wall that also hide this kind of identification. */
export async function runIdentify(request: Promise<unknown>, hiddenBy: Reason[]) {
  if (!(await succeeds(request))) return;
  const reasons = hiddenBy.filter((reason) => latest("deck")?.dark.some((cause) => cause.reason === reason));
  if (reasons.length > 0) notify(describeUnlit(reasons));
  else if (useNotice.getState().text?.startsWith(LEAD)) notify(null);
}
