import { create } from "zustand";
import { fastSocket } from "../engine/connection";
import type { Layer, Pack } from "../engine/protocol";

export const usePack = create<Pack>(() => ({
  pack_dir: "",
  width: 1920,
  height: 1080,
  hash: "",
  has_photo: false,
  has_depth: false,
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
