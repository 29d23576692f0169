import { bulkSocket, fastSocket } from "../../engine/connection";
import type { Params, Projector } from "../../engine/protocol";
import { reasonOf } from "../../engine/socket";
import { confirmed } from "../../state/questions";

type List = Params<"projectors.set">;
export type ProjectorEntry = List["projectors"][number];

const MAX_TRIES = 5;

/** Changes the list as it then is, so that another page's changes are kept. Entries with no password keep theirs. */
export async function changeProjectors(
  change: (entries: ProjectorEntry[]) => Partial<List>,
  triesLeft = MAX_TRIES,
): Promise<unknown> {
  const stored = await bulkSocket.call("projectors.get");
  const projectors = stored.projectors.map(({ id, host, port }) => ({ id, host, port }));
  try {
    return await bulkSocket.call("projectors.set", { projectors, ...change(projectors), base_hash: stored.hash });
  } catch (error) {
    if (reasonOf(error) !== "stale_rev") throw error;
    if (triesLeft === 0) throw new Error("Something else keeps changing the projectors. Try again.", { cause: error });
    return changeProjectors(change, triesLeft - 1);
  }
}

/** It takes the place of the one called `oldId`, or else goes at the end. */
export const saveProjector = (entry: ProjectorEntry, oldId?: string) =>
  changeProjectors((entries) => {
    const index = entries.findIndex(({ id }) => id === oldId);
    return { projectors: index < 0 ? [...entries, entry] : entries.with(index, entry) };
  });

export const removeProjector = (id: string) =>
  changeProjectors((entries) => ({ projectors: entries.filter((entry) => entry.id !== id) }));

/** A lamp cannot be lit again until it has cooled, so switching off is asked about first. */
export async function switchProjector({ id, power }: Projector, on: boolean) {
  const text = "It needs some minutes to cool and to light again. It stays off until the hours next open.";
  if (!on && power !== "off" && !(await confirmed(`Switch "${id}" off?`, text, "Switch off"))) return;
  await fastSocket.call("projectors.switch", { id, on });
}
