import { create } from "zustand";
import { fastSocket, editSocket } from "../engine/connection";
import type { Identity, Layer, Pack } from "../engine/protocol";
import { designHistory } from "./design";
import { runAction } from "./notices";

export const usePack = create<Pack>(() => ({
  pack_dir: "",
  width: 1920,
  height: 1080,
  hash: "",
  layers: [],
  groups: [],
}));

export const nameOf = (layer: Layer) => layer.label || layer.id;

export async function readPack() {
  const pack = await fastSocket.call("pack.info");
  // It is read after every edit, and a new one draws every region and binding again.
  const known = usePack.getState();
  if (JSON.stringify({ ...known, ...pack }) !== JSON.stringify(known)) usePack.setState(pack);
}

async function writeIdentity(change: Identity) {
  usePack.setState((await editSocket.call("identity.setGroups", change)).pack);
}

/** The present values of the entries that a change names. */
function entriesOf({ groups = {}, labels = {} }: Identity): Identity {
  const pack = usePack.getState();
  const lookUp = <T>(keys: object, find: (id: string) => T | undefined) =>
    Object.fromEntries(Object.keys(keys).map((id) => [id, find(id) ?? null]));
  return {
    groups: lookUp(groups, (id) => pack.groups.find((group) => group.id === id)?.members),
    labels: lookUp(labels, (id) => pack.layers.find((layer) => layer.id === id)?.label),
  };
}

export function changeIdentity(change: Identity) {
  designHistory.record(() => {
    const before = entriesOf(change);
    return () => runAction(writeIdentity(before));
  });
  return writeIdentity(change);
}
