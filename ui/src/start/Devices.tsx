import { AppWindow, Check, Eye } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Toggle } from "../controls/buttons";
import { clamp } from "../controls/scale";
import { bulkSocket } from "../engine/connection";
import type { Devices as Report, Params } from "../engine/protocol";
import { useChannel } from "../engine/telemetry";
import { OutputDisplays } from "../outputs/lazy";
import { useHasSeveral } from "../state/outputs";
import { messageOf } from "../state/refusals";
import { OutputChoice } from "./OutputChoice";
import "./start.css";
import { usePoll } from "./usePoll";

/** The listener takes anything quieter for silence. */
const FLOOR_DB = -60;

type Choose = (change: Params<"devices.set">) => void;
type ConfirmMove = (place: string) => Promise<boolean>;

/** Gives the devices as they come and go, the way to choose among them, and why the last choice was not kept. */
export function useDevices(params: Params<"devices.get">, pauseMs: number) {
  const devices = usePoll(() => bulkSocket.call("devices.get", params), pauseMs);
  const [refusal, setRefusal] = useState<string>();
  const choose: Choose = (change) =>
    void bulkSocket.call("devices.set", change).then(
      () => setRefusal(undefined),
      (error) => setRefusal(`Your choice was not kept. ${messageOf(error)}`),
    );
  return { devices, choose, refusal };
}

/** The names of the chosen devices that are not there. */
export function goneDevices({ chosen: { display, sound, midi }, ...there }: Report) {
  const isOn = there.displays?.some(({ is_chosen }) => is_chosen) ?? true;
  return {
    display: display && display !== "window" && !isOn ? display.name : undefined,
    sound: sound && there.sound && !there.sound.inputs.includes(sound) ? sound : undefined,
    midi: Object.keys(midi).filter((name) => midi[name] && there.midi && !there.midi.inputs.includes(name)),
  };
}

interface OptionProps {
  mark: ReactNode;
  name: string;
  detail: string;
  isChosen: boolean;
  isGone?: boolean;
  onChoose?: () => void;
}

function Option({ mark, name, detail, isChosen, isGone, onChoose }: OptionProps) {
  return (
    <button type="button" className="option" aria-pressed={isChosen} onClick={onChoose}>
      <span className="option-mark">{mark}</span>
      <span className="option-text">
        <b>{name}</b> <small className={isGone ? "caution" : undefined}>{detail}</small>
      </span>
      {isChosen && <Check />}
    </button>
  );
}

export function DisplayChoice(props: { devices: Report; choose: Choose; confirmMove?: ConfirmMove }) {
  const { devices, choose, confirmMove } = props;
  const { displays, chosen, flagged } = devices;
  const gone = goneDevices(devices).display;
  const current = displays?.find(({ is_chosen }) => is_chosen);
  async function move(display: Params<"devices.set">["display"], place: string) {
    if (!confirmMove || flagged.display || (await confirmMove(place))) choose({ display });
  }
  if (!displays) return <p className="hint">Looking for displays…</p>;
  return (
    <div className="stack" role="group" aria-label="Display">
      {displays.map(({ display, size, is_primary, is_chosen }, index) => (
        <Option
          key={index}
          mark={index + 1}
          name={display.name}
          detail={[size.join(" × "), display.connector, is_primary && "main display"].filter(Boolean).join(" · ")}
          isChosen={is_chosen}
          onChoose={() => is_chosen || void move(display, display.name)}
        />
      ))}
      {gone && <Option mark="?" name={gone} detail="Off or unplugged. Shows wait for it." isChosen isGone />}
      {displays.length === 0 ? (
        <p className="caution">This computer has no display that is on, so shows play in the app's previews only.</p>
      ) : (
        <Option
          mark={<AppWindow />}
          name="In a window"
          detail="To try things with no projector"
          isChosen={chosen.display === "window"}
          onChoose={() => chosen.display === "window" || void move("window", "a window")}
        />
      )}
      {flagged.display ? (
        <p className="caution">A flag on the command line has chosen the display for this run.</p>
      ) : current?.is_whole_desktop ? (
        <p className="hint">
          {displays.length === 1 ? "This is the only display" : "Your displays mirror each other"}, so a show from the
          start page opens in a window. Press <kbd>F11</kbd> there to fill the screen, and <kbd>Esc</kbd> to come back.
        </p>
      ) : (
        current?.is_primary && (
          <p className="caution">
            A show will cover your main display. Move this page to another, or press <kbd>Ctrl Q</kbd> on the show to
            close it.
          </p>
        )
      )}
    </div>
  );
}

function LevelMeter({ peak }: { peak: number }) {
  const decibels = Math.round(clamp(20 * Math.log10(peak), FLOOR_DB, 0));
  return (
    <div className="row">
      <div
        className="level grow"
        role="meter"
        aria-label="Sound level"
        aria-valuemin={FLOOR_DB}
        aria-valuemax={0}
        aria-valuenow={decibels}
      >
        <i style={{ scale: `${decibels / FLOOR_DB} 1` }} />
      </div>
      <small className="level-text">{decibels === FLOOR_DB ? "silent" : `${decibels} dB`}</small>
    </div>
  );
}

function SoundChoice({ devices, choose }: { devices: Report; choose: Choose }) {
  const { sound, chosen, flagged } = devices;
  const gone = goneDevices(devices).sound;
  if (!sound) return <p className="hint">Looking for inputs…</p>;
  const choices = [null, "", ...sound.inputs, ...(gone ? [gone] : [])];
  return (
    <>
      <select
        aria-label="Sound input"
        value={choices.indexOf(chosen.sound)}
        onChange={({ target }) => choose({ sound: choices[Number(target.value)] })}
      >
        {choices.map((name, index) => (
          <option key={index} value={index}>
            {name === null ? "None" : name || "The system's default"}
          </option>
        ))}
      </select>
      {sound.peak !== null && <LevelMeter peak={sound.peak} />}
      {gone ? (
        <p className="caution">{gone} is not plugged in. Shows wait for it.</p>
      ) : sound.inputs.length === 0 ? (
        <p className={chosen.sound === null ? "hint" : "caution"} title={sound.problem ?? undefined}>
          This computer has no sound input.
        </p>
      ) : sound.problem ? (
        <p className="caution">It does not open: {sound.problem}</p>
      ) : (
        <p className="hint">Effects can follow the music that an input hears.</p>
      )}
      {flagged.sound && <p className="caution">A flag on the command line has chosen the sound for this run.</p>}
    </>
  );
}

function MidiChoice({ devices, choose }: { devices: Report; choose: Choose }) {
  const { midi, chosen, flagged } = devices;
  if (!midi) return <p className="hint">Looking for controllers…</p>;
  return (
    <>
      {midi.inputs.map((name, index) => {
        const isUsed = chosen.midi[name] !== false;
        return (
          <Option
            key={index}
            mark={isUsed ? "On" : "Off"}
            name={name}
            detail={isUsed ? "Its pads and knobs reach the show" : "Ignored"}
            isChosen={isUsed}
            onChoose={() => choose({ midi: { [name]: !isUsed } })}
          />
        );
      })}
      {goneDevices(devices).midi.map((name) => (
        <div key={name} className="row">
          <p className="caution grow">{name} is not plugged in.</p>
          <button className="quiet" onClick={() => choose({ midi: { [name]: null } })}>
            Forget it
          </button>
        </div>
      ))}
      {midi.inputs.length === 0 && (
        <p className="hint" title={midi.problem ?? undefined}>
          {midi.problem ? "This computer has no MIDI." : "No controller is plugged in. One that is will be used."}
        </p>
      )}
      {flagged.midi && <p className="caution">A flag on the command line has turned MIDI off for this run.</p>}
    </>
  );
}

/** In a running show, `confirmMove` is asked before the light moves to another display. */
export function Devices({ confirmMove }: { confirmMove?: ConfirmMove }) {
  const [names, setNames] = useState(false);
  const { devices, choose, refusal } = useDevices({ names, meter: true }, 80);
  // On the start page no show runs, so there are no outputs.
  const isFirstPlaced = useChannel("outputs", ({ outputs }) => outputs[0]!.settings.display !== undefined);
  const hasSeveral = useHasSeveral();
  if (!devices) return null;
  return (
    <div className="devices">
      {(refusal ?? devices.problem) && (
        <p role="alert" className="caution">
          {refusal ?? `Your earlier choices could not be read, so choose again. ${devices.problem}`}
        </p>
      )}
      {(hasSeveral || isFirstPlaced) && (
        <section className="stack">
          <h3>This show's outputs</h3>
          <OutputDisplays devices={devices} />
        </section>
      )}
      <section className="stack">
        <h3>{hasSeveral || isFirstPlaced ? "This computer's projector" : "Projector"}</h3>
        {isFirstPlaced ? (
          <p className="hint">This show names its own displays, so it does not use this one.</p>
        ) : (
          <DisplayChoice devices={devices} choose={choose} confirmMove={confirmMove} />
        )}
        {Boolean(devices.displays?.length) && (
          <Toggle isOn={names} onChange={setNames}>
            <Eye /> Show each name on its display
          </Toggle>
        )}
      </section>
      <section className="stack">
        <h3>Sound input</h3>
        <SoundChoice devices={devices} choose={choose} />
      </section>
      <section className="stack">
        <h3>Sound output</h3>
        <OutputChoice devices={devices} choose={choose} />
      </section>
      <section className="stack">
        <h3>MIDI</h3>
        <MidiChoice devices={devices} choose={choose} />
      </section>
      <p className="hint">These are remembered for every show on this computer.</p>
    </div>
  );
}
