import { fastSocket } from "../engine/connection";
import { freeName } from "../scene/document";
import { isSoundFile } from "../scene/images";
import { selectorFor } from "../scene/selectors";
import { useDesign } from "../state/design";
import { suggestedDetail } from "../state/effects";
import { changeIdentity } from "../state/identity";
import { usePack } from "../state/pack";
import { editScene } from "../state/sceneEdits";
import { upload, uploadSequence } from "../state/upload";
import { useSelection } from "./selection";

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
  editScene(["bindings", bindings.length], { id, select, effect, params, detail: suggestedDetail(effect) });
  useSelection.setState({ binding: id, tab: "bindings" });
}

/** Gives a binding's new name its knobs on design. The old name keeps them too, for an undo. */
export async function copyOverrides(from: string, binding: string) {
  const { overrides } = await fastSocket.call("param.list");
  for (const param of Object.keys({ ...overrides[binding], ...overrides[from] }))
    await fastSocket.call("param.set", { binding, param, value: overrides[from]?.[param] ?? null });
}

/** Several files are the numbered pictures of one clip. */
export async function addClip(files: File[], regions: string[]) {
  if (isSoundFile(files[0]!.name)) throw new Error("That is a sound. To cut the scene to it, drop it on the Timeline.");
  const stem = files[0]!.name.replace(/\.[^.]*$/, "");
  const name = (files.length > 1 ? stem.replace(/^\.+|[\s._-]*\d+$/g, "") : stem) || "clip";
  const clip = await (files.length > 1 ? uploadSequence(files, name) : upload(files[0]!));
  const image = { clip, placement: regions.length === 1 ? "region" : "canvas", fit: "cover" };
  await addBinding("videoClip", regions, { image }, name);
}
