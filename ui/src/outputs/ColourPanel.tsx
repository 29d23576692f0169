import { Fader } from "../controls/Fader";
import { linear, logarithmic } from "../controls/scale";
import type { OutputSettings } from "../engine/protocol";
import { changeOutput } from "./edits";
import { currentList, useOutputs } from "./list";

type Gain = NonNullable<OutputSettings["gain"]>;

const CHANNELS = ["Red", "Green", "Blue"];
const FULL: Gain = [1, 1, 1];
const GAIN = linear({ min: 0, max: 1, step: 0.002 });
/** More than full light is of use only in a stack, so it is offered only where the file has it. */
const HIGH_GAIN = linear({ min: 0, max: 2, step: 0.002 });
const GAMMA = linear({ min: 1, max: 4, step: 0.01 });
const LIFT = logarithmic(0.0001, 0.25);
/** Where the fader rests while the output has the sRGB curve, which is close to this power. */
const SRGB_GAMMA = 2.2;

const finePercent = (value: number) => `${Number((value * 100).toPrecision(3))}%`;

function setGain(id: string, channel: number, value: number) {
  const gain = (currentList().find((entry) => entry.id === id)?.gain ?? FULL).with(channel, value) as Gain;
  return changeOutput(id, { gain: gain.every((each) => each === 1) ? undefined : gain }, `gain ${channel}`);
}

export function ColourPanel() {
  const { id, gain, gamma, black } = useOutputs().chosen.settings;
  return (
    // A fader holds its own value for a moment, which must not pass to the next output.
    <div key={id} className="colour-panel">
      <section className="stack">
        <h3>Gain · {id}</h3>
        {CHANNELS.map((name, channel) => (
          <Fader
            key={name}
            label={name}
            value={(gain ?? FULL)[channel]!}
            scale={gain?.some((each) => each > 1) ? HIGH_GAIN : GAIN}
            format={finePercent}
            onChange={(value) => setGain(id, channel, value)}
            onReset={() => void setGain(id, channel, 1)}
          />
        ))}
        <p className="hint">Show White, and lower the brighter projector until they match.</p>
      </section>
      <section className="stack">
        <h3>Blend</h3>
        <Fader
          label="Gamma"
          value={gamma ?? SRGB_GAMMA}
          scale={GAMMA}
          format={(value) => (gamma === undefined && value === SRGB_GAMMA ? "sRGB" : value.toFixed(2))}
          onChange={(gamma) => changeOutput(id, { gamma }, "gamma")}
          onReset={() => void changeOutput(id, { gamma: undefined })}
        />
        <p className="hint">Show Grey. Raise the gamma if the overlap is darker than the rest.</p>
        <Fader
          label="Black lift"
          value={black ?? 0}
          scale={LIFT}
          format={finePercent}
          onChange={(black) => changeOutput(id, { black: black || undefined }, "black")}
          onReset={() => void changeOutput(id, { black: undefined })}
        />
        <p className="hint">In a dark scene, raise it until the overlap no longer stands out.</p>
        <button
          disabled={!gain && !gamma && !black}
          onClick={() => void changeOutput(id, { gain: undefined, gamma: undefined, black: undefined })}
        >
          Reset the colour match
        </button>
      </section>
    </div>
  );
}
