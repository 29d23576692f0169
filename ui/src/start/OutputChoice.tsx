import type { ReactNode } from "react";
import { Field, NumberInput } from "../controls/fields";
import type { ChosenOutput, Devices as Report, Params } from "../engine/protocol";

const MAX_OFFSET_MS = 1000;

interface OutputProps {
  label: string;
  names: string[];
  chosen: string | null;
  outcome: ChosenOutput;
  hint: string;
  onChoose: (name: string | null) => void;
  children?: ReactNode;
}

function Output({ label, names, chosen, outcome, hint, onChoose, children }: OutputProps) {
  // The file may hold a part of a name, or that of a device that is unplugged.
  const choices = [...new Set([null, "", ...names, chosen])];
  return (
    <>
      <div className="fields">
        <Field label={label}>
          <select
            aria-label={label}
            value={choices.indexOf(chosen)}
            onChange={({ target }) => onChoose(choices[Number(target.value)] ?? null)}
          >
            {choices.map((name, index) => (
              <option key={index} value={index}>
                {name === null ? "None" : name || "The system's default"}
              </option>
            ))}
          </select>
        </Field>
        {children}
      </div>
      {outcome.problem ? (
        <p className={chosen === "" && names.length === 0 ? "hint" : "caution"}>It is not heard: {outcome.problem}.</p>
      ) : (
        <p className="hint">
          {hint} {outcome.name !== null && outcome.name !== chosen && `It plays on ${outcome.name}.`}
        </p>
      )}
    </>
  );
}

/** Where the sound of live and of design plays. */
export function OutputChoice(props: { devices: Report; choose: (change: Params<"devices.set">) => void }) {
  const { devices, choose } = props;
  const { outputs, chosen, flagged } = devices;
  const { sound_output: live = "", design_output: design = null, sound_offset_ms: offsetMs = 0 } = chosen;
  if (!outputs) return <p className="hint">Looking for outputs…</p>;
  return (
    <>
      <Output
        label="Live plays on"
        names={outputs.names}
        chosen={live}
        outcome={outputs.live}
        hint="The audience hears this."
        onChoose={(sound_output) => choose({ sound_output })}
      >
        <Field label="Offset in ms">
          <NumberInput
            value={offsetMs}
            min={-MAX_OFFSET_MS}
            max={MAX_OFFSET_MS}
            isWhole
            onCommit={(sound_offset_ms) => choose({ sound_offset_ms })}
            onClear={() => choose({ sound_offset_ms: 0 })}
          />
        </Field>
      </Output>
      <p className="hint">
        Raise the offset if the sound comes late: 3 ms for each metre from the loudspeakers to the audience. Lower it if
        the picture does.
      </p>
      <Output
        label="Design plays on"
        names={outputs.names}
        chosen={design}
        outcome={outputs.design}
        hint="A second output, such as headphones, for your ears only."
        onChoose={(design_output) => choose({ design_output })}
      />
      {(flagged.sound_output || flagged.design_output || flagged.sound_offset_ms) && (
        <p className="caution">A flag on the command line overrules some of these for this run.</p>
      )}
    </>
  );
}
