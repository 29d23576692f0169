import type { Option } from "../controls/fields";
import type { Input } from "./inputs";
import type { Driver } from "./document";

export type DriverField = { key: string; label: string } & (
  | { kind: "number"; hint: string; min?: number; max?: number; isWhole?: boolean; excludes?: string[] }
  | { kind: "choice"; choices: Option[] }
  | { kind: "text" }
  | { kind: "bits" }
);

const number = (key: string, label: string, hint: string, more?: object): DriverField => ({
  key,
  label,
  hint,
  kind: "number",
  min: 0,
  ...more,
});
const whole = (key: string, label: string, hint: string, min: number, max: number) =>
  number(key, label, hint, { min, max, isWhole: true });
// A driver has either a ramp or an envelope.
const envelope = (key: string, label: string, hint: string) => number(key, label, hint, { excludes: ["ramp"] });
const ramp = number("ramp", "or ramp, s", "none", { min: 0.001, excludes: ["attack", "decay", "sustain", "release"] });

const shape: DriverField = {
  key: "shape",
  label: "shape",
  kind: "choice",
  choices: ["saw", "ramp_down", "pingpong", "sine", "square", "random"],
};
const band: DriverField = { key: "band", label: "band", kind: "choice", choices: ["low", "mid", "high"] };
const hitBand: DriverField = { ...band, choices: [["low", "kick"], "mid", "high"] };
const address: DriverField = { key: "address", label: "address", kind: "text" };
const every = number("n", "every", "1", { min: 0.001 });
const channel = whole("channel", "channel", "any", 1, 16);
const decay = envelope("decay", "decay, s", "0.15");
const start = number("default", "starts at", "0", { min: -Infinity });

/** A `const` shows as a driver only where a curve, a range, a scale or a clamp changes it. */
export const CONSTANT = number("value", "value", "0", { min: -Infinity });

export const DRIVERS: Record<string, { label: string; fields: DriverField[]; required?: object }> = {
  keys: { label: "Keys", fields: [] },
  "ui.slider": { label: "Slider", fields: [{ key: "name", label: "name", kind: "text" }, start] },
  "clock.bars": { label: "Bars", fields: [every, shape], required: { n: 4 } },
  "clock.beats": { label: "Beats", fields: [every, shape] },
  "clock.integrate": { label: "Cycle", fields: [shape] },
  "clock.phase": { label: "Phase", fields: [number("rate", "rate, Hz", "0.1"), shape] },
  "clock.time": { label: "Seconds", fields: [] },
  "audio.band": { label: "Audio level", fields: [band], required: { band: "low" } },
  "audio.onset": { label: "Audio hit", fields: [hitBand, decay, ramp], required: { band: "low" } },
  "midi.note": {
    label: "MIDI note",
    fields: [
      whole("note", "note", "any", 0, 127),
      channel,
      envelope("attack", "attack, s", "0"),
      envelope("decay", "decay, s", "hold"),
      envelope("sustain", "sustain", "0"),
      envelope("release", "release, s", "0.3"),
      ramp,
    ],
  },
  "midi.cc": {
    label: "MIDI control",
    fields: [whole("cc", "control", "1", 0, 127), channel, start],
    required: { cc: 1 },
  },
  dmx: {
    label: "DMX channel",
    fields: [
      whole("universe", "universe", "1", 0, 63999),
      whole("channel", "channel", "1", 1, 512),
      { key: "fine", label: "resolution", kind: "bits" },
      start,
    ],
    required: { universe: 1, channel: 1 },
  },
  "osc.value": {
    label: "OSC value",
    fields: [address, whole("index", "argument", "0", 0, 63), start],
    required: { address: "/value" },
  },
  "osc.trigger": { label: "OSC hit", fields: [address, decay, ramp], required: { address: "/hit" } },
};

/** A driver that the engine will accept, and that sweeps the input's declared range. */
export function newDriver(driver: string, input: Input, sliderName: string, value: number): Driver {
  if (driver === "ui.slider") return { driver, name: sliderName, default: value };
  if (driver === "keys") return { driver, keys: [{ at: 0, value }] };
  const [from, to] = [input.min ?? 0, input.max ?? 1];
  const needsRange = driver !== "clock.time" && (from !== 0 || to !== 1);
  return { driver, ...DRIVERS[driver]?.required, ...(needsRange && { range: [from, to] }) };
}

/** Gives a label that is short enough for a fader: "low hit", "4 bars", "note 60". */
export function describeDriver(driver: Driver) {
  const { band, n = 1, note, cc, address, channel } = driver as Record<string, string | number | undefined>;
  const kind = driver.driver.replace(/.*\./, "");
  if (band) return `${band} ${kind === "onset" ? "hit" : "level"}`;
  if (kind === "bars" || kind === "beats") return `${n} ${n === 1 ? kind.slice(0, -1) : kind}`;
  if (driver.driver.startsWith("midi.")) return `${kind} ${note ?? cc ?? ""}`;
  if (kind === "dmx") return `dmx ${channel}`;
  return String(address ?? DRIVERS[driver.driver]?.label.toLowerCase() ?? kind);
}

/** The value that each of a scene's sliders has until it is moved. */
export function sliderDefaults(node: unknown, found = new Map<string, number>()) {
  if (typeof node !== "object" || node === null) return found;
  const { driver, name, default: value = 0 } = node as Partial<Driver>;
  if (driver === "ui.slider") found.set(String(name), Number(value));
  for (const child of Object.values(node)) sliderDefaults(child, found);
  return found;
}
