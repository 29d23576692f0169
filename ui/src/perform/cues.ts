import { create } from "zustand";
import { bulkSocket } from "../engine/connection";
import type { OutputMaster } from "../engine/protocol";
import type { Control, Cue, CueAction, KnobTarget } from "../engine/showFiles";
import { withValue } from "../scene/text";
import { isSame } from "../state/merge";
import { inBackground, notify } from "../state/notices";
import { editFile } from "./fileEdits";

/** The cues that are in force. */
export const useCues = create<{ cues: Cue[] }>(() => ({ cues: [] }));

/** A key of a control may be null in the file, which means the same as left out. */
function describeMidi({ note, cc, program }: Control) {
  if (typeof note === "number") return `Note ${note}`;
  return typeof program === "number" ? `Program ${program}` : `CC ${cc}`;
}

export const isDmx = (control: Control) => typeof control.dmx === "number";

export function describeControl(control: Control) {
  if (isDmx(control))
    return `DMX ${control.universe}.${control.dmx}${control.levels ? ` · ${control.levels.join("–")}` : ""}`;
  return control.osc ?? `${describeMidi(control)}${control.channel ? ` · ch ${control.channel}` : ""}`;
}

function describeKnob(knob: KnobTarget) {
  if ("master" in knob) return `Master ${knob.master}`;
  return "slider" in knob ? `Slider ${knob.slider}` : `${knob.binding} ${knob.param.replace("@", "")}`;
}

function describeTarget(action: CueAction) {
  if ("look" in action) return `Play ${action.look}`;
  return "playlist" in action ? `Playlist ${action.playlist}` : describeKnob(action);
}

export function describeAction(action: CueAction) {
  if ("toggle" in action && action.toggle) return `${describeTarget(action)} on and off`;
  const value = "value" in action ? (action.value ?? null) : null;
  return value === null ? describeTarget(action) : `${describeTarget(action)} to ${value}`;
}

const OUTPUT_MASTERS: string[] = ["crossfade", "dimmer", "blackout"] satisfies OutputMaster[];

/** The leg that a cue turns a knob of, where it has one. */
export function legOf(action: CueAction) {
  if ("look" in action || "playlist" in action) return undefined;
  return "master" in action && OUTPUT_MASTERS.includes(action.master) ? undefined : (action.leg ?? "live");
}

export const isSameTarget = (a: CueAction, b: CueAction) =>
  describeTarget(a) === describeTarget(b) && legOf(a) === legOf(b);

/** A control with no channel matches every channel. */
function isSameControl(a: Control, b: Control) {
  const channel = a.channel ?? b.channel;
  return describeControl({ ...a, channel }) === describeControl({ ...b, channel: b.channel ?? channel });
}

export async function readCues() {
  useCues.setState({ cues: (await bulkSocket.call("cues.get")).cues });
}

async function changeCues(edit: (text: string, cues: Cue[]) => string) {
  const isChanged = await editFile<{ cues: Cue[] }>("cues", (text, { cues }) => edit(text, cues));
  await readCues();
  return isChanged;
}

const without = (text: string, cues: Cue[], unwanted: Cue[]) =>
  unwanted.reduceRight((edited, cue) => withValue(edited, ["cues", cues.indexOf(cue)], undefined), text);

export function forgetCue(cue: Cue) {
  inBackground(changeCues((text, cues) => without(text, cues, cues.filter((other) => isSame(other, cue)).slice(-1))));
}

/** Sets one key of a cue's control or, with undefined, removes it. */
export function changeControl<Key extends keyof Control>(cue: Cue, key: Key, value: Control[Key]) {
  const index = useCues.getState().cues.indexOf(cue);
  // Two edits may follow each other before the list is read again, so the cue is known by its place and its action.
  const isStillThere = (cues: Cue[]) => isSame({ ...cues[index], on: null }, { ...cue, on: null });
  inBackground(
    changeCues((text, cues) => (isStillThere(cues) ? withValue(text, ["cues", index, "on", key], value) : text)),
  );
}

/** Replaces the cues on this control with one for the action. The action keeps its other controls. */
export function assignCue(on: Control, action: CueAction) {
  let displaced: Cue[] = [];
  const changed = changeCues((text, cues) => {
    displaced = cues.filter((cue) => isSameControl(cue.on, on));
    return withValue(without(text, cues, displaced), ["cues", cues.length - displaced.length], { on, ...action });
  });
  function nameTheLost() {
    const lost = displaced.filter((cue) => !isSameTarget(cue, action));
    const names = lost.map((cue) => `${describeAction(cue)} on ${describeControl(cue.on)}`);
    if (names.length > 0) notify(`Learnt, in place of ${names.join(" and ")}.`);
  }
  inBackground(changed.then((isChanged) => isChanged && nameTheLost()));
}
