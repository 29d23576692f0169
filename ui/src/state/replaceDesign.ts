// A pull and a loaded look replace design's scene and knobs. Both ask before they lose work, and can be undone.

import { editSocket, fastSocket } from "../engine/connection";
import type { Leg, LegMaster, Stamp } from "../engine/protocol";
import { latest } from "../engine/telemetry";
import { sliderDefaults } from "../scene/drivers";
import { awaitsAdoption, dropUnsentText, isFileRefused, syncDesign, useDesign } from "./design";
import type { Subject } from "./history";
import { changedParts, isSame, mergeParts, type Parts } from "./merge";
import { notify, runAction, useNotice } from "./notices";
import { confirmed } from "./questions";
import { currentSceneText, designHistory, sceneChange } from "./sceneEdits";

const MAX_NAMED = 6;

type Knob = { value: number } & ({ master: LegMaster } | { name: string } | { binding: string; param: string });

/** A leg's sliders, overrides and masters. A master that is at rest is left out, as the others are. */
async function knobsOf(leg: Leg): Promise<Parts> {
  const [{ sliders, overrides }, masters] = await Promise.all([
    fastSocket.call("param.list", { leg }),
    fastSocket.call("master.list"),
  ]);
  const knobs: Parts = {};
  for (const [master, value] of Object.entries(masters[leg]))
    if (value !== 1) knobs[`The master ${master}`] = { master, value };
  for (const [name, value] of Object.entries(sliders)) knobs[`The slider “${name}”`] = { name, value };
  for (const [binding, values] of Object.entries(overrides))
    for (const [param, value] of Object.entries(values))
      knobs[`The ${param.replace("@", "")} of “${binding}”`] = { binding, param, value };
  return knobs;
}

function setDesignKnob(knob: Knob, value: number | undefined) {
  if ("master" in knob) return fastSocket.call("master.set", { name: knob.master, value: value ?? 1 });
  if ("binding" in knob) return fastSocket.call("param.set", { ...knob, value: value ?? null });
  const atRest = sliderDefaults(useDesign.getState().scene).get(knob.name) ?? 0;
  return fastSocket.call("param.set", { name: knob.name, value: value ?? atRest });
}

const designKnobs: Subject<Parts> = {
  read: () => knobsOf("design"),
  merge: mergeParts,
  async write(knobs, current) {
    for (const name of changedParts(current, knobs))
      await setDesignKnob((knobs[name] ?? current[name]) as Knob, (knobs[name] as Knob | undefined)?.value);
  },
};

function mayLose(title: string, action: string, knobs: string[], losesDraft: boolean) {
  const lost = [...(losesDraft ? ["The edits that are not in scene.json"] : []), ...knobs.slice(0, MAX_NAMED)];
  if (knobs.length > MAX_NAMED) lost.push(`${knobs.length - MAX_NAMED} more knobs`);
  return lost.length === 0 || confirmed(title, lost, action);
}

/** The scene and knobs that the last loaded look gave design. They are in its file, so replacing them loses nothing. */
let loaded: { text: string; knobs: Parts } | undefined;

/** An edit that is on its way to scene.json counts as saved. */
function hasDraft() {
  const design = useDesign.getState();
  if (design.refusal || design.conflicts.length > 0) return true;
  const isBeingSaved = design.needsSave && !awaitsAdoption(design) && !isFileRefused(design);
  return Boolean(design.accepted?.unsaved) && !isBeingSaved && design.text !== loaded?.text;
}

// The notice's button undoes the latest step, so it must go once that is another.
designHistory.useSteps.subscribe(() => useNotice.getState().undo && notify(null));

async function replaceDesign(request: () => Promise<Stamp>, done: string) {
  const [scene, knobs] = [currentSceneText(), await knobsOf("design")];
  const { rev } = await request();
  dropUnsentText();
  const [after] = await Promise.all([knobsOf("design"), syncDesign()]);
  const { accepted } = useDesign.getState();
  // If someone else has edited since, the page cannot tell that edit from its own.
  if (accepted?.rev !== rev || (accepted.text === scene.text && isSame(knobs, after))) return;
  designHistory.record([sceneChange(scene, accepted.text), { subject: designKnobs, before: knobs, after }]);
  notify(done, designHistory.undo);
}

async function pullIfAgreed() {
  // A pull also cancels a waiting promote, which cannot wait for an answer.
  if (latest("deck")?.promote !== "pending") {
    const [design, live, { text }] = await Promise.all([
      knobsOf("design"),
      knobsOf("live"),
      fastSocket.call("scene.getState", { leg: "live" }),
    ]);
    const tuned = Object.keys(design).filter((name) => !isSame(design[name], live[name]));
    const losesDraft = hasDraft() && text !== useDesign.getState().text;
    if (!(await mayLose("A pull replaces this on design", "Pull", tuned, losesDraft))) return;
  }
  await replaceDesign(() => fastSocket.call("pull"), "Design is now as live is.");
}

async function loadIfAgreed(name: string) {
  const knobs = await knobsOf("design");
  const tuned = Object.keys(knobs).filter(
    (name) => !("master" in (knobs[name] as Knob)) && !isSame(knobs[name], loaded?.knobs[name]),
  );
  if (!(await mayLose("The look replaces this on design", "Load the look", tuned, hasDraft()))) return;
  await replaceDesign(() => editSocket.call("look.load", { name }), `Design now has the look “${name}”.`);
  loaded = { text: useDesign.getState().text, knobs: await knobsOf("design") };
}

export const pull = () => runAction(pullIfAgreed());
export const loadLook = (name: string) => runAction(loadIfAgreed(name));
