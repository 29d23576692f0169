import { parse } from "jsonc-parser";
import type { Corners, Uv } from "../engine/protocol";

export type Path = (string | number)[];

export interface Driver {
  driver: string;
  range?: Uv;
  [key: string]: unknown;
}

export interface Selector {
  all?: boolean;
  id?: string;
  tag?: string;
  group?: string;
  pick?: { mode: "random_static" | "random_each"; rate?: Driver };
}

export type Version = 1 | 2;

/** How a scene's colours reach the screen. */
export interface ColorRules {
  version: Version;
  /** Whether light above 1 keeps its hue. If not, it clips. */
  rollsOff: boolean;
}

interface InlineEffect {
  version?: unknown;
  inputs?: { name: string; type?: string }[];
}

export interface Binding {
  id: string;
  select?: Selector;
  effect: string | InlineEffect;
  params?: Record<string, unknown>;
  opacity?: unknown;
  detail?: unknown;
  plane?: Corners | null;
  origin?: string | Uv;
}

export interface Marker {
  at: number;
  name?: string;
}

export interface Scene {
  colorRules: ColorRules;
  sound?: string | { file: string; volume?: number } | null;
  length?: number | null;
  transport?: { bpm?: number; first_beat?: number };
  markers?: Marker[];
  bindings: Binding[];
  /** A stage may have no id. */
  post: Binding[];
}

/** The shape is not checked, so pass only text that the engine accepted or that `withValue` made. */
export function parseScene(text: string): Scene {
  const scene = parse(text) as (Partial<Scene> & { version?: Version; highlights?: string }) | undefined;
  const version = scene?.version ?? 2;
  return {
    ...scene,
    colorRules: { version, rollsOff: scene?.highlights ? scene.highlights === "roll_off" : version === 2 },
    bindings: scene?.bindings ?? [],
    post: scene?.post ?? [],
  };
}

export const isPiece = ({ sound, length }: Scene) => Boolean(sound ?? length);

/** Makes the edit of `withValue` in the parsed scene. Objects that are not on the path keep their identity. */
export function withParsedValue<T>(node: T, [key, ...rest]: Path, value: unknown): T {
  if (key === undefined) return value as T;
  const child = withParsedValue((node as Record<string, unknown> | undefined)?.[key], rest, value);
  if (typeof key === "number")
    return (node as unknown[]).toSpliced(key, 1, ...(child === undefined ? [] : [child])) as T;
  return Object.fromEntries(Object.entries({ ...node, [key]: child }).filter(([, each]) => each !== undefined)) as T;
}

/** The places that name a binding as the source of an image. */
export const layerRefsTo = (id: string, { bindings }: Scene): Path[] =>
  bindings.flatMap(({ params }, index) =>
    Object.entries(params ?? {})
      .filter(([, value]) => (value as { layerRef?: string } | null)?.layerRef === id)
      .map(([input]) => ["bindings", index, "params", input, "layerRef"]),
  );

export function freeName(wanted: string, taken: { id: string }[]) {
  let name = wanted;
  for (let number = 2; taken.some(({ id }) => id === name); number++) name = `${wanted}_${number}`;
  return name;
}
