import { create } from "zustand";
import { desk } from "../engine/link";
import type { Control, Cue, CueAction } from "../engine/shapes";
import { onEvent } from "../engine/telemetry";
import { attempt } from "../state/notices";

/** `armed` is what the next MIDI or OSC control will be tied to. */
export const useLearning = create<{ isOn: boolean; armed: CueAction | null; cues: Cue[] }>(() => ({
  isOn: false,
  armed: null,
  cues: [],
}));

export const toggleLearning = () => useLearning.setState(({ isOn }) => ({ isOn: !isOn, armed: null }));

export function describeControl({ note, cc, channel, osc }: Control) {
  return osc ?? `${note === undefined ? `CC ${cc}` : `Note ${note}`}${channel ? ` · ch ${channel}` : ""}`;
}

export function describeAction(action: CueAction) {
  if ("look" in action) return `Play ${action.look}`;
  if ("playlist" in action) return `Playlist ${action.playlist}`;
  if ("master" in action) return `Master ${action.master}`;
  return "slider" in action ? `Slider ${action.slider}` : `${action.binding} ${action.param.replace("@", "")}`;
}

/** The leg that a cue turns a knob of, where it has one. */
export function legOf(action: CueAction) {
  if ("look" in action || "playlist" in action) return undefined;
  return "master" in action && ["dimmer", "crossfade"].includes(action.master) ? undefined : (action.leg ?? "live");
}

export const isSameAction = (a: CueAction, b: CueAction) =>
  describeAction(a) === describeAction(b) && legOf(a) === legOf(b);

export async function readCues() {
  const { cues } = await desk.call("cues.get");
  useLearning.setState({ cues });
  return cues;
}

async function changeCues(change: (cues: Cue[]) => Cue[]) {
  await desk.call("cues.set", { cues: change(await readCues()) });
  await readCues();
}

export const forgetCue = (cue: Cue) =>
  attempt(changeCues((cues) => cues.filter((other) => JSON.stringify(other) !== JSON.stringify(cue))));

/** A control is tied to one thing, and a thing to one control. Gives the function that stops listening. */
export const listenForControls = () =>
  onEvent("cue", ({ on }) => {
    const { armed } = useLearning.getState();
    if (!armed) return;
    useLearning.setState({ armed: null });
    const isDisplaced = (cue: Cue) => describeControl(cue.on) === describeControl(on) || isSameAction(cue, armed);
    attempt(changeCues((cues) => [...cues.filter((cue) => !isDisplaced(cue)), { on, ...armed }]));
  });
