import { Eye } from "lucide-react";
import { Field, Select, type Option } from "../controls/fields";
import { bulkSocket } from "../engine/connection";
import type { Devices, Output } from "../engine/protocol";
import { asSentence } from "../scene/problems";
import { usePoll } from "../start/usePoll";
import { describeUnlit } from "../state/identify";
import { idOf } from "../state/outputs";
import { confirmed } from "../state/questions";
import { HIDES_PATTERNS, useDarkReasons } from "../state/wall";
import { choiceFor, displayOf, type Displays } from "./displays";
import { identify } from "./edits";
import { changeList, currentList, useOutputs } from "./list";

const POLL_MS = 1500;

function DisplaySelect({ output, label, displays }: { output: Output; label: string; displays?: Displays | null }) {
  const { outputs } = useOutputs();
  const { id, display: typed } = output.settings;
  const there = displays ?? [];
  const userOf = (index: number) => outputs.find((other) => idOf(other) !== id && displayOf(other, there) === index);
  const own = there[displayOf(output, there)]?.display;

  async function choose(choice: string) {
    const index = there.findIndex(({ display }) => choiceFor(display) === choice);
    const other = index < 0 ? undefined : userOf(index);
    // Two projectors are often plugged in the other way round, so a display that is taken is exchanged.
    const changes = new Map([[id, choice || undefined]]);
    if (other) changes.set(idOf(other), own ? choiceFor(own) : typed);
    const text = "The show will cover it. Move this page to another display first, or use a tablet.";
    if (!other && there[index]?.is_primary && !(await confirmed("Use your main display?", text, "Use it"))) return;
    if (other && other === outputs[0] && !changes.get(idOf(other))) {
      const warning = `${idOf(other)} then has none of its own, and may cover your main display.`;
      if (!(await confirmed(`Take the display of ${idOf(other)}?`, warning, "Take it"))) return;
    }
    await changeList(
      currentList().map((entry) => (changes.has(entry.id) ? { ...entry, display: changes.get(entry.id) } : entry)),
    );
  }

  const options = there.map(({ display, size }, index): Option => {
    const user = userOf(index);
    const name = display.name.includes(display.connector) ? display.name : `${display.name} at ${display.connector}`;
    return [choiceFor(display), `${name} · ${user ? `taken by ${idOf(user)}` : size.join(" × ")}`];
  });
  if (typed && !own) options.push([typed, displays ? `${typed} · not found` : typed]);
  const unset = idOf(outputs[0]!) === id ? "This computer's projector" : "None chosen";
  return (
    <>
      <Field label={label}>
        <Select
          value={typed && own ? choiceFor(own) : (typed ?? "")}
          options={[["", unset], ...options]}
          onChange={(choice) => void choose(choice)}
        />
      </Field>
      {output.problem && <p className="caution">{asSentence(output.problem)}</p>}
    </>
  );
}

export function PolledDisplaySelect({ output }: { output: Output }) {
  const devices = usePoll(() => bulkSocket.call("devices.get"), POLL_MS);
  return <DisplaySelect output={output} label="Display" displays={devices?.displays} />;
}

/** Every output's display, for the Devices sheet. */
export function OutputDisplays({ devices }: { devices: Devices }) {
  const { outputs } = useOutputs();
  // A notice would lie behind the sheet.
  const unlitBy = useDarkReasons().filter((reason) => HIDES_PATTERNS.includes(reason));
  return (
    <>
      {outputs.map((output) => (
        <div key={idOf(output)} className="stack output-display">
          <DisplaySelect output={output} label={`Display of ${idOf(output)}`} displays={devices.displays} />
        </div>
      ))}
      <button onClick={() => identify()}>
        <Eye /> Flash each output's name
      </button>
      {unlitBy.length > 0 && <p className="caution">{describeUnlit(unlitBy)}</p>}
      <p className="hint">These belong to this show, and are kept in its outputs.json.</p>
    </>
  );
}
