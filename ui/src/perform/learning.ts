// MIDI learn. The engine finds the control and keeps it from the show. The page writes its cue.

import { create } from "zustand";
import { fastSocket, useConnection } from "../engine/connection";
import type { Channels } from "../engine/protocol";
import type { Control, CueAction } from "../engine/showFiles";
import { latest, onEvent } from "../engine/telemetry";
import { inBackground, runAction } from "../state/notices";
import { assignCue } from "./cues";
import { whenFilesAreWritten } from "./fileEdits";

/** What a control is learnt for. A button cannot sweep a knob, so `byButton` says what it does to that. */
export interface Target {
  action: CueAction;
  byButton?: { toggle: true } | { value: number };
}

interface Learning {
  isOn: boolean;
  /** This page's last wait for a control, and how the engine says that it stands. */
  wait: { target: Target; serial: number; status?: Channels["learn"] } | null;
}

export const useLearning = create<Learning>(() => ({ isOn: false, wait: null }));

/** The action that the next control will be assigned to. */
export const armedAction = ({ isOn, wait }: Learning) => (isOn && wait?.status?.waiting ? wait.target.action : null);

export function actionFor({ action, byButton }: Target, isButton: boolean) {
  if (!isButton || !byButton) return action;
  return { ...Object.fromEntries(Object.entries(action).filter(([key]) => key !== "range")), ...byButton } as CueAction;
}

function follow(status?: Channels["learn"]) {
  const { wait } = useLearning.getState();
  if (!wait || !status || status.serial < wait.serial) return;
  // Another page has begun a wait of its own.
  if (status.serial > wait.serial) return useLearning.setState({ wait: null });
  useLearning.setState({ wait: { ...wait, status } });
  const isNews = !wait.status?.learnt || wait.status.button !== status.button;
  if (status.learnt && isNews) assignCue(status.learnt, actionFor(wait.target, status.button));
}

export function arm(target: Target) {
  runAction(
    fastSocket.call("learn.arm").then(({ serial }) => {
      useLearning.setState({ wait: { target, serial } });
      follow(latest("learn"));
    }),
  );
}

export const choose = (on?: Control) => runAction(fastSocket.call("learn.choose", { on }));

export function stopLearning() {
  if (!useLearning.getState().isOn) return;
  useLearning.setState({ isOn: false });
  choose();
  // Until its new cue is in force, a control would fire its old one.
  inBackground(whenFilesAreWritten().then(() => (useLearning.getState().isOn ? null : fastSocket.call("learn.end"))));
}

export const toggleLearning = () =>
  useLearning.getState().isOn ? stopLearning() : useLearning.setState({ isOn: true, wait: null });

onEvent("learn", follow);
// The engine ends a connection's learning when it closes.
useConnection.subscribe(({ state }) => state === "lost" && useLearning.setState({ isOn: false, wait: null }));
