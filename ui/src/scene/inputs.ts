import type { Effect } from "../engine/protocol";
import { linearOf } from "./color";
import type { Binding, Driver } from "./document";

/** An input of an effect. One of an inline effect is read from the scene, so it may lack any setting. */
export interface Input {
  name: string;
  type: "float" | "color" | "image";
  default?: number | string | number[] | null;
  description?: string | null;
  min?: number | null;
  max?: number | null;
  step?: number | null;
  unit?: string | null;
}

const TYPES: Record<string, Input["type"]> = { color: "color", rgba: "color", image: "image" };

export const effectName = ({ effect }: Binding) => (typeof effect === "string" ? effect : "inline");

export function inputsOf({ effect }: Binding, effects: Effect[]): Input[] {
  if (typeof effect === "string") return effects.find(({ name }) => name === effect)?.inputs ?? [];
  return (Array.isArray(effect.inputs) ? effect.inputs : []).filter(Boolean).map((declared) => {
    const input: Input = { ...declared, type: TYPES[declared.type ?? ""] ?? "float" };
    // An inline effect's own version beats the scene's, and a list means the same in both.
    const { version } = effect;
    const hasOwnRules = input.type === "color" && (version === 1 || version === 2);
    return hasOwnRules ? { ...input, default: linearOf(input.default, version) } : input;
  });
}

/** Keeps only the values that the new effect declares under the same name and type. */
export function withEffect(binding: Binding, next: Effect, effects: Effect[]): Binding {
  const isKept = (name: string) =>
    inputsOf(binding, effects).some(
      (old) => old.name === name && next.inputs.some((input) => input.name === name && input.type === old.type),
    );
  const params = Object.fromEntries(Object.entries(binding.params ?? {}).filter(([name]) => isKept(name)));
  return { ...binding, effect: next.name, params, origin: next.origin ? binding.origin : undefined };
}

export const isDriver = (value: unknown): value is Driver =>
  typeof value === "object" && value !== null && "driver" in value;

/** The engine holds a default in 32 bits, so 0.02 comes as 0.0199999995. */
export const defaultOf = (input: Input) => Number(Number(input.default ?? 0).toPrecision(7));

/** Whether anything changes the driver's raw value. */
export const isShaped = ({ range, curve, clamp, scale }: Driver) =>
  Boolean(range ?? curve ?? clamp) || scale !== undefined;

/** The number that stands in the scene, or undefined where a driver moves it. */
export function literalOf(value: unknown, input: Input) {
  if (!isDriver(value)) return Number(value === undefined ? defaultOf(input) : value);
  return value.driver === "const" && !isShaped(value) ? Number(value.value ?? 0) : undefined;
}

/** A fader's ends: the declared ones, or else round numbers that leave room either side of the value. */
export function spanOf(input: Input, value: number) {
  const reach = 10 ** Math.ceil(Math.log10(Math.max(1, Math.abs(value))));
  const min = Math.min(input.min ?? (value < 0 ? -reach : 0), value);
  return { min, max: Math.max(input.max ?? Math.max(reach, min + 1), value), step: input.step ?? undefined };
}

export const OPACITY: Input = { name: "opacity", type: "float", default: 1, min: 0, max: 1 };
export const DETAIL: Input = {
  name: "detail",
  type: "float",
  default: 0,
  min: 0,
  max: 1,
  description: "How much the light follows the photo's local contrast, so that mortar and mouldings stand out.",
};

/** The default preset comes first. A test compares this list with the schema, which is too large to bundle. */
export const TERRAIN_PRESETS = [
  "toxic-haze",
  "kuro",
  "neural-bleed",
  "rust-signal",
  "biolink",
  "ghost-protocol",
  "voidwitch",
  "circuit",
  "crimson",
  "phosphor",
  "ember",
  "spectre",
  "pearl",
];
