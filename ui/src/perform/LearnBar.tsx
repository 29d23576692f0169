import { Piano } from "lucide-react";
import { useEffect } from "react";
import { Toggle } from "../controls/buttons";
import { useChannel } from "../engine/telemetry";
import { useQuery } from "../engine/useQuery";
import { describeAction, describeControl, readCues } from "./cues";
import { actionFor, choose, stopLearning, toggleLearning, useLearning } from "./learning";

function NextStep() {
  const wait = useLearning((learning) => learning.wait);
  const { waiting, offered = [], learnt, button = false } = wait?.status ?? {};
  if (wait && learnt) {
    return (
      <span className="hint" role="status" aria-label="MIDI learn">
        {describeControl(learnt)}: {describeAction(actionFor(wait.target, button))}. It acts once MIDI learn is off.
      </span>
    );
  }
  if (!waiting) return <span className="hint">Press a knob, a look or a button.</span>;
  if (offered.length === 0) return <span className="hint">Now move a control, or play a note.</span>;
  return (
    <div className="row wrap offered" role="group" aria-label="Controls heard">
      <span className="hint">Move a MIDI control, or choose yours:</span>
      {offered.map((control) => (
        <button key={describeControl(control)} onClick={() => choose(control)}>
          {describeControl(control)}
        </button>
      ))}
    </div>
  );
}

export function LearnBar() {
  const isOn = useLearning((learning) => learning.isOn);
  useQuery(
    readCues,
    useChannel("library", (library) => library.cues),
  );
  useEffect(() => stopLearning, []);
  return (
    <footer className="row padded ruled learn-bar">
      <Toggle className="learn-toggle" isOn={isOn} onChange={toggleLearning}>
        <Piano /> MIDI learn
      </Toggle>
      {isOn && <NextStep />}
    </footer>
  );
}
