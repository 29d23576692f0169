import { create } from "zustand";
import { freight } from "../engine/link";
import { freeName } from "../scene/document";
import { selectorFor } from "../scene/selectors";
import { editScene, useDesign } from "../state/design";
import { changeIdentity, usePack } from "../state/pack";
import { useSelection } from "./selection";

const PIECE_BYTES = 1 << 20;

export const useUpload = create<{ name: string | null; progress: number }>(() => ({ name: null, progress: 0 }));

/** A selector names one region, tag or group, so any other set of regions has to become a group. */
export async function selectorOrNewGroup(regions: string[], purpose: string) {
  const pack = usePack.getState();
  const select = selectorFor(regions, pack);
  if (select) return select;
  const group = freeName(`${purpose}_regions`, pack.groups);
  await changeIdentity({ groups: { [group]: regions } });
  return { group };
}

export async function addBinding(effect: string, regions: string[], params: object = {}, name = effect) {
  const select = await selectorOrNewGroup(regions, name);
  const { bindings, post } = useDesign.getState().scene;
  const id = freeName(name, [...bindings, ...post]);
  editScene(["bindings", bindings.length], { id, select, effect, params });
  useSelection.setState({ binding: id, tab: "bindings" });
}

function base64Of(piece: Blob) {
  return new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^.*,/, ""));
    reader.onerror = () => reject(new Error("The file could not be read."));
    reader.readAsDataURL(piece);
  });
}

async function upload(file: File) {
  const { name, size } = file;
  try {
    for (let offset = 0; ; offset += PIECE_BYTES) {
      useUpload.setState({ name, progress: offset / (size || 1) });
      const last = offset + PIECE_BYTES >= size;
      const data_b64 = await base64Of(file.slice(offset, offset + PIECE_BYTES));
      const { path } = await freight.call("media.upload", { name, offset, data_b64, last });
      if (last) return path;
    }
  } finally {
    useUpload.setState({ name: null });
  }
}

export async function addClip(file: File, regions: string[]) {
  const clip = await upload(file);
  const image = { clip, placement: regions.length === 1 ? "region" : "canvas", fit: "cover" };
  await addBinding("videoClip", regions, { image }, file.name.replace(/\.[^.]*$/, "") || "clip");
}
