// Puts a first look on design, and saves the looks that the engine has made for this wall.

import { bulkSocket, editSocket } from "../../engine/connection";
import { parseScene, type Binding } from "../../scene/document";
import { withValue } from "../../scene/text";
import { syncDesign } from "../../state/design";
import { readEffects, suggestedDetail } from "../../state/effects";
import { readPack } from "../../state/pack";
import { confirmed } from "../../state/questions";
import { FIRST_LOOKS, type FirstLook } from "./looks";

export async function readOffer() {
  const [{ looks, playlist }] = await Promise.all([bulkSocket.call("look.suggest"), readPack(), readEffects()]);
  const made = looks.map(({ name, description, swatch, text }) => ({
    name: name[0]!.toUpperCase() + name.slice(1),
    savedName: name,
    text: description,
    colors: swatch,
    bindings: parseScene(text).bindings,
  }));
  const fixed = FIRST_LOOKS.map((look) => ({
    ...look,
    bindings: look.bindings.map((binding) => ({ ...binding, detail: suggestedDetail(binding.effect) })),
  }));
  return { made, fixed, playlist };
}

/** The looks to choose from: those made for this wall, with their playlist, and those for any wall. */
export type Offer = Awaited<ReturnType<typeof readOffer>>;

export const lookOf = ({ made, fixed }: Offer, bindings: Binding[]): FirstLook | undefined =>
  [...made, ...fixed].find((look) => JSON.stringify(look.bindings) === JSON.stringify(bindings));

/** The old bindings go first, or the new ones would take the order of their keys, which `lookOf` compares. */
const withLook = (text: string, look: FirstLook) =>
  withValue(withValue(text, ["bindings"], []), ["bindings"], look.bindings);

/** With no look, it gives the first to a design that has no bindings yet. */
export async function applyLook(offer: Offer, look?: FirstLook) {
  const { text, rev } = await editSocket.call("scene.getState");
  const { bindings } = parseScene(text);
  if (!look && bindings.length > 0) return;
  const isOwnWork = bindings.length > 0 && !lookOf(offer, bindings);
  if (isOwnWork && !(await confirmed("Replace the bindings?", "This show has bindings of its own.", "Replace"))) return;
  const json = withLook(text, look ?? offer.made[0]!);
  const loaded = await editSocket.call("scene.load", { json, base_rev: rev });
  await editSocket.call("scene.save", { base_rev: loaded.rev });
  await syncDesign();
}

async function mayReplaceSaved({ made }: Offer) {
  const [{ looks }, { playlist }] = await Promise.all([editSocket.call("look.list"), editSocket.call("playlist.get")]);
  const lost = looks.filter(({ name }) => made.some((look) => look.savedName === name));
  const lines = [...lost.map(({ name }) => `The look “${name}”`), ...(playlist ? ["The playlist"] : [])];
  return lines.length === 0 || confirmed("Replace what this show has?", lines, "Replace");
}

/** A look is saved from design, so each goes there in turn. Design then gets its own text back. */
export async function keepAll(offer: Offer) {
  if (!(await mayReplaceSaved(offer))) return false;
  const before = await editSocket.call("scene.getState");
  let rev = before.rev;
  try {
    for (const look of offer.made) {
      const json = withLook(before.text, look);
      rev = (await editSocket.call("scene.load", { json, base_rev: rev })).rev;
      await editSocket.call("look.save", { name: look.savedName });
    }
    await editSocket.call("playlist.set", { playlist: offer.playlist });
  } finally {
    await editSocket.call("scene.load", { json: before.text, base_rev: rev });
    await syncDesign();
  }
  return true;
}
