import type { ReactNode } from "react";
import type { CueAction } from "../engine/showFiles";
import { describeAction, describeControl, isSameAction, useLearning } from "./cues";

function LearnButton({ action }: { action: CueAction }) {
  const isArmed = useLearning(({ armed }) => armed !== null && isSameAction(armed, action));
  const controls = useLearning(({ cues }) => cues).filter((cue) => isSameAction(cue, action));
  const newest = controls.at(-1);
  const controlLabel =
    newest && `${describeControl(newest.on)}${controls.length > 1 ? ` +${controls.length - 1}` : ""}`;
  return (
    <button
      className="learn"
      aria-label={`Learn ${describeAction(action)}`}
      aria-pressed={isArmed}
      onClick={() => useLearning.setState({ armed: isArmed ? null : action })}
    >
      {(isArmed || controlLabel) && <span>{isArmed ? "Move a control" : controlLabel}</span>}
    </button>
  );
}

/** While MIDI learn is on, a press on the control inside arms it and does not move it. */
export function Learnable({ action, children }: { action: CueAction; children: ReactNode }) {
  const isLearning = useLearning((learning) => learning.isOn);
  return (
    <div className="learnable">
      {children}
      {isLearning && <LearnButton action={action} />}
    </div>
  );
}
