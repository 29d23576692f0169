import { Minus, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton, Toggle } from "../controls/buttons";
import { NumberInput } from "../controls/fields";
import { clamp, linear, percent, UNIT } from "../controls/scale";
import { fastSocket } from "../engine/connection";
import type { Leg } from "../engine/protocol";
import { useChannel } from "../engine/telemetry";
import { resync, toggleBlackout, useLeg } from "../state/deck";
import { runAction } from "../state/notices";
import { Knob } from "./Knob";
import { Learnable } from "./Learnable";

const DOUBLE = linear({ min: 0, max: 2, step: 0.01 });
const MASTERS = [
  { master: "brightness", label: "Brightness", scale: DOUBLE, format: percent },
  {
    master: "speed",
    label: "Speed",
    scale: linear({ min: 0, max: 8, step: 0.02 }),
    format: (speed: number) => `${speed.toFixed(2)}×`,
  },
  { master: "saturation", label: "Saturation", scale: DOUBLE, format: percent },
  { master: "audioListen", label: "Listen", scale: UNIT, format: percent },
] as const;

/** A timed piece keeps its own speed, tempo and bars, since its sound does. */
const useHasPiece = (leg: Leg) => useChannel("transport", (clocks) => typeof clocks[leg].length === "number");

function Masters() {
  const leg = useLeg();
  const hasPiece = useHasPiece(leg);
  const masters = useChannel("masters", (masters) => masters[leg]);
  return (
    <section className="masters panel" aria-label="Masters">
      <h3>
        Masters · {leg} {hasPiece && <small>Speed does not reach a piece</small>}
      </h3>
      {MASTERS.map(({ master, ...knob }) => (
        <Knob key={master} target={{ master }} value={masters?.[master] ?? 1} resetValue={1} {...knob} />
      ))}
    </section>
  );
}

function Tempo() {
  const leg = useLeg();
  const bpm = useChannel("transport", (clocks) => Math.round(clocks[leg].bpm * 10) / 10) ?? 120;
  const beat = useChannel("transport", (clocks) => Math.floor(clocks[leg].beats) % 4);
  const hasPiece = useHasPiece(leg);
  const setTempo = (bpm: number) => runAction(fastSocket.call("transport.set", { bpm, leg }));
  return (
    <section className="tempo panel" aria-label="Tempo">
      <h3>
        Tempo
        <span className="beats">
          {[0, 1, 2, 3].map((each) => (
            <i key={each} data-on={each === beat || undefined} />
          ))}
        </span>
      </h3>
      {hasPiece ? (
        <>
          <b className="fixed-tempo">{bpm}</b>
          <p className="hint">A piece keeps its own tempo and bars.</p>
        </>
      ) : (
        <>
          <div className="row">
            <IconButton icon={Minus} label="Slower" data-repeats onClick={() => setTempo(bpm - 1)} />
            <NumberInput aria-label="Beats a minute" value={bpm} min={20} max={400} onCommit={setTempo} />
            <IconButton icon={Plus} label="Faster" data-repeats onClick={() => setTempo(bpm + 1)} />
          </div>
          <button title="Start a bar now" data-repeats onClick={resync}>
            Resync
          </button>
        </>
      )}
    </section>
  );
}

function AudioMeters() {
  const audio = useChannel("audio");
  return (
    <section className="audio panel" aria-label="Audio meters">
      <h3>Audio</h3>
      {(["low", "mid", "high"] as const).map((band) => {
        const level = clamp(audio?.[`band_${band}`] ?? 0);
        return (
          <div key={band} className="band" role="meter" aria-label={band} aria-valuenow={level} aria-valuemax={1}>
            <i style={{ opacity: 0.12 + (audio?.[`onset_${band}`] ?? 0) }} />
            <div>
              <span style={{ scale: `1 ${level}` }} />
            </div>
            {band}
          </div>
        );
      })}
    </section>
  );
}

export function Blackout() {
  const isBlackedOut = useChannel("masters", (masters) => masters.blackout) ?? false;
  return (
    <Learnable action={{ master: "blackout" }} byButton={{ toggle: true }}>
      <Toggle className="blackout" isOn={isBlackedOut} onChange={toggleBlackout}>
        Blackout
      </Toggle>
    </Learnable>
  );
}

/** The dimmer and the blackout belong to neither leg. */
function Projector({ children }: { children?: ReactNode }) {
  const dimmer = useChannel("masters", (masters) => masters.dimmer) ?? 1;
  return (
    <section className="projector panel" aria-label="Projector">
      <h3>Projector</h3>
      <Knob target={{ master: "dimmer" }} label="Dimmer" value={dimmer} resetValue={1} scale={UNIT} format={percent} />
      {children}
    </section>
  );
}

/** `children` go beside the dimmer. */
export function MasterPanels({ children }: { children?: ReactNode }) {
  return (
    <div className="master-panels">
      <Masters />
      <Tempo />
      <AudioMeters />
      <Projector>{children}</Projector>
    </div>
  );
}
