import { X } from "lucide-react";
import { IconButton } from "../controls/buttons";
import { Empty } from "../controls/Empty";
import { useChannel } from "../engine/telemetry";
import { describeAction, describeControl, forgetCue, isDmx, legOf, useCues } from "./cues";
import { DmxFields } from "./DmxFields";

export function CueList() {
  const cues = useCues(({ cues }) => cues);
  const devices = useChannel("connectivity", (ports) => ports.midi?.detail);
  const heard = useChannel("cue");
  return (
    <>
      <div className="padded hint">
        <p>Devices: {devices ?? "none"}</p>
        <p>Last heard: {heard ? `${describeControl(heard.on)}, at ${heard.value.toFixed(2)}` : "nothing yet"}</p>
      </div>
      <ul className="scroll grow" aria-label="Cues">
        {cues.length === 0 && (
          <Empty title="No controls are learnt">Turn on MIDI learn, press a knob or a look, then move a control.</Empty>
        )}
        {cues.map((cue, index) => (
          <li key={index} className="padded ruled">
            <div className="row">
              <kbd>{describeControl(cue.on)}</kbd>
              <p className="caption grow">
                <b>{describeAction(cue)}</b> <span>{legOf(cue)}</span>
              </p>
              <IconButton icon={X} label={`Forget ${describeControl(cue.on)}`} onClick={() => forgetCue(cue)} />
            </div>
            {isDmx(cue.on) && <DmxFields cue={cue} />}
          </li>
        ))}
      </ul>
    </>
  );
}
