import { create } from "zustand";
import { bulkSocket } from "../engine/connection";
import type { OutputMaster } from "../engine/protocol";
import type { Control, Cue, CueAction, KnobTarget } from "../engine/showFiles";
import { onEvent } from "../engine/telemetry";
import { notify, succeeds } from "../state/notices";

/** `armed` is what the next MIDI or OSC control will be assigned to. */
export const useLearning = create<{ isOn: boolean; armed: CueAction | null; cues: Cue[] }>(() => ({
  isOn: false,
  armed: null,
  cues: [],
}));

export const toggleLearning = () => useLearning.setState(({ isOn }) => ({ isOn: !isOn, armed: null }));

/** A key of a control may be null in the file, which means the same as left out. */
function describeMidi({ note, cc, program }: Control) {
  if (typeof note === "number") return `Note ${note}`;
  return typeof program === "number" ? `Program ${program}` : `CC ${cc}`;
}

export function describeControl(control: Control) {
  return control.osc ?? `${describeMidi(control)}${control.channel ? ` · ch ${control.channel}` : ""}`;
}

function describeKnob(knob: KnobTarget) {
  if ("master" in knob) return `Master ${knob.master}`;
  return "slider" in knob ? `Slider ${knob.slider}` : `${knob.binding} ${knob.param.replace("@", "")}`;
}

export function describeAction(action: CueAction) {
  if ("look" in action) return `Play ${action.look}`;
  if ("playlist" in action) return `Playlist ${action.playlist}`;
  return action.value === undefined ? describeKnob(action) : `${describeKnob(action)} to ${action.value}`;
}

const OUTPUT_MASTERS: string[] = ["crossfade", "dimmer", "blackout"] satisfies OutputMaster[];

/** The leg that a cue turns a knob of, where it has one. */
export function legOf(action: CueAction) {
  if ("look" in action || "playlist" in action) return undefined;
  return "master" in action && OUTPUT_MASTERS.includes(action.master) ? undefined : (action.leg ?? "live");
}

export const isSameAction = (a: CueAction, b: CueAction) =>
  describeAction(a) === describeAction(b) && legOf(a) === legOf(b);

/** A control with no channel matches every channel. */
function isSameControl(a: Control, b: Control) {
  const channel = a.channel ?? b.channel;
  return describeControl({ ...a, channel }) === describeControl({ ...b, channel: b.channel ?? channel });
}

export async function readCues() {
  const { cues } = await bulkSocket.call("cues.get");
  useLearning.setState({ cues });
  return cues;
}

let lastChange: Promise<unknown> = Promise.resolve();

/** Each change is made to the list that the one before left. */
function changeCues(change: (cues: Cue[]) => Promise<unknown>) {
  lastChange = lastChange.then(() => succeeds(readCues().then(change).then(readCues)));
}

export const forgetCue = (cue: Cue) =>
  changeCues((cues) =>
    bulkSocket.call("cues.set", { cues: cues.filter((other) => JSON.stringify(other) !== JSON.stringify(cue)) }),
  );

/** Replaces the cues on this control with one for the action. The action keeps its other controls. */
function learn(on: Control, action: CueAction) {
  changeCues(async (cues) => {
    const displaced = cues.filter((cue) => isSameControl(cue.on, on));
    await bulkSocket.call("cues.set", { cues: [...cues.filter((cue) => !displaced.includes(cue)), { on, ...action }] });
    const lost = displaced.map((cue) => `${describeAction(cue)} on ${describeControl(cue.on)}`);
    if (lost.length > 0) notify(`Learnt, in place of ${lost.join(" and ")}.`);
  });
}

/** Gives the function that stops listening. */
export const listenForControls = () =>
  onEvent("cue", ({ on }) => {
    const { armed } = useLearning.getState();
    if (!armed) return;
    useLearning.setState({ armed: null });
    learn(on, armed);
  });
