import { Crosshair } from "lucide-react";
import { IconButton } from "../../controls/buttons";
import { Fader } from "../../controls/Fader";
import { Field, NameForm, NumberInput } from "../../controls/fields";
import { linear, percent } from "../../controls/scale";
import { PromoteButton } from "../../perform/DeckBar";
import { SaveState } from "../../prepare/Verdict";
import { asSentence } from "../../scene/problems";
import { sendNow, useDesign } from "../../state/design";
import { saveLook } from "../../state/looks";
import { applyEdits, editScene } from "../../state/sceneEdits";
import { now } from "../clock";
import { clockText, toThousandths } from "../model/time";
import { soundOf, useSound } from "../sound";
import { useTimeline } from "../store";
import { SoundChoice } from "./SoundChoice";
import { TimeInput } from "./TimeInput";

const setFirstBeat = (seconds: number) => applyEdits([[["transport", "first_beat"], toThousandths(seconds)]]);

/** The look must hold the edit that is still on its way. */
const saveAsLook = (name: string) => sendNow().then(() => saveLook(name));

export function PiecePanel() {
  const sound = soundOf(useDesign((design) => design.scene));
  const length = useDesign((design) => design.scene.length) ?? undefined;
  const { bpm, firstBeat } = useTimeline(({ piece }) => piece.tempo);
  const broken = useDesign((design) => design.accepted?.broken.join(", "));
  const { problem, sound_length } = useSound();
  return (
    <section className="piece-panel panel scroll" aria-label="Piece">
      <header className="row">
        <h3 className="grow">Piece</h3>
        <SaveState />
      </header>
      {broken && <p className="caution">Broken, and not shown here: {broken}. See Prepare.</p>}
      <SoundChoice />
      {sound && problem && <p className="caution">{asSentence(problem)}</p>}
      {sound && (
        <Fader
          label="Volume"
          value={sound.volume ?? 1}
          scale={linear({ min: 0, max: Math.max(2, sound.volume ?? 1), step: 0.01 })}
          format={percent}
          onChange={(volume) => applyEdits([[["sound"], { ...sound, volume }]], "volume")}
          onReset={() => editScene(["sound"], { ...sound, volume: undefined })}
        />
      )}
      <div className="fields">
        <Field label="Length">
          <TimeInput
            value={length}
            placeholder={sound_length === null ? undefined : clockText(sound_length)}
            onCommit={(seconds) => editScene(["length"], seconds)}
            onClear={() => editScene(["length"], undefined)}
          />
        </Field>
        <Field label="Beats a minute">
          <NumberInput value={bpm} min={20} max={400} onCommit={(bpm) => applyEdits([[["transport", "bpm"], bpm]])} />
        </Field>
        <Field label="First beat">
          <TimeInput value={firstBeat} onCommit={setFirstBeat} />
        </Field>
        <IconButton icon={Crosshair} label="Put the first beat at the playhead" onClick={() => setFirstBeat(now())} />
      </div>
      <div className="row wrap deliver">
        <NameForm label="Name this look" action="Save" onSubmit={saveAsLook} />
        <PromoteButton />
      </div>
    </section>
  );
}
