import { cloneElement, type ReactElement } from "react";
import { describeAction, describeControl, isSameTarget, useCues } from "./cues";
import { arm, armedAction, choose, useLearning, type Target } from "./learning";

function LearnButton(target: Target) {
  const { action } = target;
  const armed = useLearning(armedAction);
  const isArmed = armed !== null && isSameTarget(armed, action);
  const controls = useCues(({ cues }) => cues).filter((cue) => isSameTarget(cue, action));
  const newest = controls.at(-1);
  const controlLabel =
    newest && `${describeControl(newest.on)}${controls.length > 1 ? ` +${controls.length - 1}` : ""}`;
  return (
    <button
      className="learn"
      aria-label={`Learn ${describeAction(action)}`}
      aria-pressed={isArmed}
      onClick={() => (isArmed ? choose() : arm(target))}
    >
      {(isArmed || controlLabel) && <span>{isArmed ? "Move a control" : controlLabel}</span>}
    </button>
  );
}

/** While MIDI learn is on, a press on the control inside arms it. Neither a pointer nor a key can move it. */
export function Learnable({ children, ...target }: Target & { children: ReactElement<{ inert?: boolean }> }) {
  const isLearning = useLearning((learning) => learning.isOn);
  return (
    <div className="learnable">
      {cloneElement(children, { inert: isLearning })}
      {isLearning && <LearnButton {...target} />}
    </div>
  );
}
