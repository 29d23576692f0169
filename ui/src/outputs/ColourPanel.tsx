import { useState } from "react";
import { Segments } from "../controls/buttons";
import { Fader } from "../controls/Fader";
import { linear, logarithmic, type Scale } from "../controls/scale";
import type { OutputSettings } from "../engine/protocol";
import { changeOutput } from "./edits";
import { changeList, currentList, useOutputs } from "./list";

type Gain = NonNullable<OutputSettings["gain"]>;
type Blend = Pick<OutputSettings, "gamma" | "black">;

const CHANNELS = ["Red", "Green", "Blue"];
const FULL: Gain = [1, 1, 1];
const GAIN = linear({ min: 0, max: 1, step: 0.002 });
/** More than full light is of use only in a stack, so it is offered only where the file has it. */
const HIGH_GAIN = linear({ min: 0, max: 2, step: 0.002 });
/** At 0 the ratios of the colours would be lost. */
const MIN_BRIGHTNESS = 0.05;
const GAMMA = linear({ min: 1, max: 4, step: 0.01 });
const LIFT = logarithmic(0.0001, 0.25);
/** Where the fader rests while the output has the sRGB curve, which is close to this power. */
const SRGB_GAMMA = 2.2;
const SCOPES = { all: "All outputs", one: "Only this one" };

const finePercent = (value: number) => `${Number((value * 100).toPrecision(3))}%`;

const brightnessScale = (scale: Scale): Scale => ({
  ...scale,
  min: MIN_BRIGHTNESS,
  valueAt: (travel) => Math.max(MIN_BRIGHTNESS, scale.valueAt(travel)),
});

const setGain = (id: string, gain: Gain, gesture: string) =>
  changeOutput(id, { gain: gain.every((each) => each === 1) ? undefined : gain }, gesture);

function setChannel(id: string, channel: number, value: number) {
  const gain = currentList().find((entry) => entry.id === id)?.gain ?? FULL;
  return setGain(id, gain.with(channel, value) as Gain, `gain ${channel}`);
}

function GainFaders({ id, gain }: { id: string; gain: Gain }) {
  const brightness = Math.max(...gain);
  const scale = brightness > 1 ? HIGH_GAIN : GAIN;
  // A drag keeps the function that it began with, so rounding does not add up in the ratios.
  function setBrightness(value: number) {
    const ratios = brightness > 0 ? gain.map((each) => each / brightness) : FULL;
    return setGain(id, ratios.map((ratio) => Number((ratio * value).toPrecision(4))) as Gain, "brightness");
  }
  return (
    <section className="stack">
      <h3>Gain · {id}</h3>
      <Fader
        label="Brightness"
        value={brightness}
        scale={brightnessScale(scale)}
        format={finePercent}
        onChange={setBrightness}
        onReset={() => void setBrightness(1)}
      />
      {CHANNELS.map((name, channel) => (
        <Fader
          key={name}
          label={name}
          value={gain[channel]!}
          scale={scale}
          format={finePercent}
          onChange={(value) => setChannel(id, channel, value)}
          onReset={() => void setChannel(id, channel, 1)}
        />
      ))}
      <p className="hint">Show White. Dim the brighter projector, then lower any colour that is too strong.</p>
    </section>
  );
}

export function ColourPanel() {
  const { outputs, chosen } = useOutputs();
  const { id, gain, gamma, black } = chosen.settings;
  const differs = (key: keyof Blend) => outputs.some(({ settings }) => settings[key] !== chosen.settings[key]);
  // Values that someone has set apart are not made equal unless the operator asks for it.
  const [scope, setScope] = useState<keyof typeof SCOPES>(differs("gamma") || differs("black") ? "one" : "all");
  const isInScope = (entry: OutputSettings) => scope === "all" || entry.id === id;
  const listWith = (blend: Blend) => currentList().map((entry) => (isInScope(entry) ? { ...entry, ...blend } : entry));
  const noteOn = (key: keyof Blend) => (scope === "all" && differs(key) ? "others differ" : undefined);
  const hasBlend = outputs.some(({ settings }) => isInScope(settings) && (settings.gamma || settings.black));

  async function setBlend(blend: Blend, gesture?: string) {
    await changeList(listWith(blend), { gesture: gesture && `${gesture} ${scope} ${id}` });
  }

  function reset() {
    const list = listWith({ gamma: undefined, black: undefined });
    void changeList(list.map((entry) => (entry.id === id ? { ...entry, gain: undefined } : entry)));
  }

  return (
    // A fader holds its own value for a moment, which must not pass to the next output.
    <div key={id} className="colour-panel">
      <GainFaders id={id} gain={gain ?? FULL} />
      <section className="stack">
        <h3>Blend · {scope === "all" ? "all outputs" : id}</h3>
        {outputs.length > 1 && <Segments label="Set the blend of" options={SCOPES} value={scope} onChange={setScope} />}
        <Fader
          label="Gamma"
          note={noteOn("gamma")}
          value={gamma ?? SRGB_GAMMA}
          scale={GAMMA}
          format={(value) => (gamma === undefined && value === SRGB_GAMMA ? "sRGB" : value.toFixed(2))}
          onChange={(gamma) => setBlend({ gamma }, "gamma")}
          onReset={() => void setBlend({ gamma: undefined })}
        />
        <p className="hint">Show Grey. Raise the gamma if the overlap is darker than the rest.</p>
        <Fader
          label="Black lift"
          note={noteOn("black")}
          value={black ?? 0}
          scale={LIFT}
          format={finePercent}
          onChange={(black) => setBlend({ black: black || undefined }, "black")}
          onReset={() => void setBlend({ black: undefined })}
        />
        <p className="hint">In a dark scene, raise it until the overlap no longer stands out.</p>
        <button disabled={!gain && !hasBlend} onClick={reset}>
          Reset the colour match
        </button>
      </section>
    </div>
  );
}
