// The names and groups of regions, which the engine keeps in the pack's identity.json.

import { editSocket } from "../engine/connection";
import type { Identity, Pack } from "../engine/protocol";
import type { Subject } from "./history";
import { changedParts, mergeParts, type Parts } from "./merge";
import { readPack, usePack } from "./pack";
import { designHistory } from "./sceneEdits";

type Entry = { section: "groups"; id: string; value: string[] } | { section: "labels"; id: string; value: string };

function partsOf({ groups, layers }: Pack): Parts {
  const parts: Record<string, Entry> = {};
  for (const { id, members, source } of groups)
    if (source === "identity") parts[`The group “${id}”`] = { section: "groups", id, value: members };
  for (const { id, label } of layers)
    if (label) parts[`The name of the region “${id}”`] = { section: "labels", id, value: label };
  return parts;
}

async function send(change: Identity) {
  usePack.setState((await editSocket.call("identity.setGroups", change)).pack);
}

const identity: Subject<Parts> = {
  async read() {
    await readPack();
    return partsOf(usePack.getState());
  },
  merge: mergeParts,
  async write(parts, current) {
    const change: Record<Entry["section"], Parts> = { groups: {}, labels: {} };
    const names = changedParts(current, parts);
    for (const name of names) {
      const { section, id } = (parts[name] ?? current[name]) as Entry;
      change[section][id] = (parts[name] as Entry | undefined)?.value ?? null;
    }
    if (names.length > 0) await send(change as Identity);
  },
};

/** A change that is refused, or that changes nothing, is no step of undo. */
export async function changeIdentity(change: Identity) {
  const named = (parts: Parts) =>
    Object.fromEntries(
      Object.entries(parts as Record<string, Entry>).filter(([, { section, id }]) =>
        Object.hasOwn(change[section] ?? {}, id),
      ),
    );
  const before = named(partsOf(usePack.getState()));
  await send(change);
  const after = named(partsOf(usePack.getState()));
  if (changedParts(before, after).length > 0) designHistory.record([{ subject: identity, before, after }]);
}
