import { Copy, Flashlight, Trash2 } from "lucide-react";
import { IconButton, Toggle } from "../../controls/buttons";
import { Fader } from "../../controls/Fader";
import { Field, NumberInput, TextInput } from "../../controls/fields";
import { logarithmic, percent } from "../../controls/scale";
import { bulkSocket } from "../../engine/connection";
import { runIdentify } from "../../state/identify";
import { runAction, succeeds } from "../../state/notices";
import { rename, useDrafts } from "./drafts";
import type { Fixture } from "./fixtureFile";
import { PatchFields } from "./PatchFields";
import { PlaceFields } from "./PlaceFields";
import { duplicate, remove, setKeys } from "./placing";
import { inTurn } from "./store";

const GAINS = logarithmic(0.05, 8);
const GAIN_LABELS = ["Red gain", "Green gain", "Blue gain"];

function Gain({ fixture: { id, gain } }: { fixture: Fixture }) {
  const gains = [gain ?? 1].flat();
  async function write(index: number, value: number) {
    await succeeds(setKeys(id, { gain: Array.isArray(gain) ? gain.with(index, value) : value }));
  }
  return gains.map((value, index) => (
    <Fader
      key={index}
      label={Array.isArray(gain) ? GAIN_LABELS[index]! : "Gain"}
      value={value}
      scale={GAINS}
      format={percent}
      writesOnRelease
      onChange={(value) => write(index, value)}
      onReset={() => void write(index, 1)}
    />
  ));
}

/** Matches a fixture's light to the wall's. */
function Match({ fixture }: { fixture: Fixture }) {
  const { id, gain, gamma } = fixture;
  const highest = Math.max(...[gain ?? 1].flat());
  const set = (keys: Partial<Fixture>) => runAction(setKeys(id, keys));
  return (
    <>
      <div className="fields">
        <Field label="Gamma">
          <NumberInput
            value={gamma ?? 1}
            min={0.25}
            max={4}
            onCommit={(gamma) => set({ gamma })}
            onClear={() => set({ gamma: undefined })}
          />
        </Field>
        <Toggle
          title="Give red, green and blue a gain each, to take a tint out of white"
          isOn={Array.isArray(gain)}
          onChange={(isOn) => set({ gain: isOn ? [highest, highest, highest] : highest })}
        >
          Gain by colour
        </Toggle>
      </div>
      <Gain fixture={fixture} />
    </>
  );
}

export function FixtureForm({ fixture }: { fixture: Fixture }) {
  const { id } = fixture;
  const name = useDrafts((drafts) => drafts.get(id)?.name);
  function identify() {
    const request = inTurn(() => bulkSocket.call("fixtures.identify", { id }));
    void runIdentify(request, ["blackout", "dimmer"]);
  }
  return (
    <div className="inspector">
      <div className="fields" data-refused={name && true}>
        <Field label="Name">
          <TextInput value={name?.text ?? id} maxLength={64} onCommit={(text) => void rename(id, text)} />
        </Field>
        <button
          title={`Light it white for a few seconds${fixture.strip ? ". Its first pixel is green, and its last red" : ""}`}
          onClick={identify}
        >
          <Flashlight /> Identify
        </button>
      </div>
      {name && (
        <p className="caution" role="alert">
          {name.fault}
        </p>
      )}
      <PatchFields fixture={fixture} />
      <PlaceFields fixture={fixture} />
      <Match fixture={fixture} />
      <div className="row">
        <button className="quiet" onClick={() => duplicate(fixture)}>
          <Copy /> Duplicate
        </button>
        <span className="grow" />
        <IconButton icon={Trash2} label={`Remove ${id}`} onClick={() => runAction(remove(id))} />
      </div>
    </div>
  );
}
