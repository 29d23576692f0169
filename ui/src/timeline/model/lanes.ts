// The scene as the Timeline shows it: a lane for each binding and post stage, and in it a row for each input.

import type { Effect } from "../../engine/protocol";
import type { Binding, ColorRules, Driver, Marker, Path, Scene } from "../../scene/document";
import { isPictureFile, type Image } from "../../scene/images";
import { DETAIL, inputsOf, isDriver, isShaped, literalOf, OPACITY, spanOf, type Input } from "../../scene/inputs";
import { colorAt, isKeysDriver, keysIn, numberAt, shaped, type Key } from "../../scene/keys";
import { spansOf, type Span } from "./spans";
import { beatsAt, secondsAt, toThousandths, type Tempo } from "./time";

/** A scalar or a colour that can have keys. */
export interface Row {
  id: string;
  laneId: string;
  /** The id of its binding or post stage, which overrides go by. */
  bindingId: string;
  name: string;
  /** Its place in the scene. */
  path: Path;
  /** The name under which `param.set` overrides it, if it can. */
  param?: string;
  isColor: boolean;
  /** Sorted, and in seconds whatever their unit. */
  keys: Key[];
  isInBeats: boolean;
  /** Its own driver, or another that keys would replace. */
  driver?: Driver;
  /** Its value while it has no keys. */
  fixed: Key["value"];
  min: number;
  max: number;
  /** The value at the top of its line, which is below `max` while the keys use little of the range. */
  top: number;
  step?: number;
}

export interface Lane {
  /** Its binding's id. A post stage may have the same id as a binding, and then has "(post)" after it. */
  id: string;
  path: Path;
  binding: Binding;
  isPost: boolean;
  rows: Row[];
  /** The row that holds its ins and outs: the opacity, or the `scale` of the opacity's driver. */
  gate: Row;
  spans: Span[];
  /** The clips that move, each with its input's name. */
  clips: { input: string; start?: number }[];
}

export interface Piece {
  length: number;
  tempo: Tempo;
  colorRules: ColorRules;
  markers: Marker[];
  lanes: Map<string, Lane>;
  rows: Map<string, Row>;
  /** The length, or the last key or marker if that is later. */
  extent: number;
}

const scalar = (name: string, value: number, max: number): Input => ({
  name,
  type: "float",
  default: value,
  min: 0,
  max,
});

/** The engine describes only the effects that a binding can have. */
export const POST_INPUTS: Record<string, Input[]> = {
  bloom: [scalar("strength", 0.6, 4), scalar("threshold", 0.05, 1), scalar("radius", 0.6, 1)],
  crt: [
    scalar("scanlines", 0.55, 1),
    scalar("chroma", 0.0015, 0.05),
    scalar("vignette", 0.35, 1),
    scalar("glitch", 0, 1),
  ],
};

/** The Timeline writes these two. A `const` holds a row's curve, range, scale and clamp while it has no keys. */
const isOwnDriver = (value: unknown): value is Driver => isDriver(value) && ["keys", "const"].includes(value.driver);

export const hasOtherDriver = ({ driver }: Row) => driver !== undefined && !isOwnDriver(driver);

/** Each shown key as the scene has it, so that one that was not touched is written back exactly. */
const written = new WeakMap<Key, { key: Key; isInBeats: boolean }>();
const shownKeys = new WeakMap<Driver, { keys: Key[]; tempo: Tempo }>();

function keysInSeconds(driver: Driver, tempo: Tempo) {
  const known = shownKeys.get(driver);
  if (known?.tempo.bpm === tempo.bpm && known.tempo.firstBeat === tempo.firstBeat) return known.keys;
  const isInBeats = driver.unit === "beats";
  const keys = keysIn(driver.keys).map((key) => {
    const shown = isInBeats ? { ...key, at: secondsAt(key.at, tempo) } : key;
    written.set(shown, { key, isInBeats });
    return shown;
  });
  shownKeys.set(driver, { keys, tempo });
  return keys;
}

/** Keys as the scene's text has them. */
export const keysToWrite = (keys: Key[], isInBeats: boolean, tempo: Tempo) =>
  keys.map((shown): Key => {
    const known = written.get(shown);
    if (known?.isInBeats === isInBeats) return known.key;
    const { at, value, ease } = shown;
    return {
      at: toThousandths(isInBeats ? beatsAt(at, tempo) : at),
      value: typeof value === "number" ? Number(value.toPrecision(6)) : value,
      ...(ease && ease !== "linear" && { ease }),
    };
  });

/** The edit that gives a row these keys. With none left, it is fixed at `rest`. */
export function editOf(row: Row, keys: Key[], tempo: Tempo, rest: Key["value"]): [Path, unknown] {
  const list = keysToWrite(keys, row.isInBeats, tempo);
  const own = isOwnDriver(row.driver) ? row.driver : undefined;
  if (list.length > 0 && own?.driver === "keys") return [[...row.path, "keys"], list];
  if (list.length > 0) return [row.path, { ...own, driver: "keys", value: undefined, keys: list }];
  if (!own || !isShaped(own) || row.isColor) return [row.path, rest];
  return [row.path, { ...own, driver: "const", keys: undefined, unit: undefined, value: rest }];
}

export function valueAt({ keys, isColor, fixed }: Row, time: number, { colorRules }: Piece) {
  if (keys.length === 0) return fixed;
  return isColor ? colorAt(keys, time, colorRules.version) : Number(numberAt(keys, time).toPrecision(4));
}

function rowOf(
  lane: Pick<Lane, "id" | "binding">,
  path: Path,
  declared: Input,
  value: unknown,
  tempo: Tempo,
  param?: string,
): Row {
  // Keys that go through a curve or a range run from 0 to 1.
  const isNormalized = isOwnDriver(value) && Boolean(value.curve ?? value.range);
  const input = isNormalized ? { ...OPACITY, name: declared.name } : declared;
  const isColor = input.type === "color";
  const literal = isColor
    ? isDriver(value)
      ? undefined
      : (value ?? input.default ?? "#fff")
    : literalOf(value, input);
  const driver = literal === undefined && isDriver(value) ? value : undefined;
  const keys = isKeysDriver(driver) ? keysInSeconds(driver, tempo) : [];
  const fallback = isColor ? (input.default ?? "#fff") : literalOf(undefined, input)!;
  const slider = driver?.driver === "ui.slider" && !isColor ? shaped(driver, Number(driver.default ?? 0)) : undefined;
  const constant = driver?.driver === "const" && !isColor ? Number(driver.value ?? 0) : undefined;
  const fixed = (literal ?? constant ?? slider ?? fallback) as Key["value"];
  const values = isColor ? [0] : keys.length > 0 ? keys.map((key) => Number(key.value) || 0) : [Number(fixed) || 0];
  const [lowest, highest] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const spans = [spanOf(input, lowest), spanOf(input, highest)] as const;
  const [min, max] = [Math.min(spans[0].min, spans[1].min), Math.max(spans[0].max, spans[1].max)];
  const tops = keys.length > 0 && highest > min ? [8, 4, 2].map((part) => min + (max - min) / part) : [];
  return {
    id: JSON.stringify([lane.id, ...path.slice(2)]),
    laneId: lane.id,
    bindingId: lane.binding.id,
    name: input.name,
    path,
    param: isNormalized ? undefined : param,
    isColor,
    keys,
    isInBeats: driver?.unit === "beats",
    driver,
    fixed,
    min,
    max,
    top: tops.find((top) => top > highest) ?? max,
    step: spans[0].step,
  };
}

function laneOf(id: string, binding: Binding, path: Path, effects: Effect[], tempo: Tempo, length: number): Lane {
  const isPost = path[0] === "post";
  const lane = { id, binding };
  const inputs = isPost ? (POST_INPUTS[binding.effect as string] ?? []) : inputsOf(binding, effects);
  const rows = [rowOf(lane, [...path, "opacity"], OPACITY, binding.opacity ?? undefined, tempo, "@opacity")];
  for (let row = rows[0]!; hasOtherDriver(row); row = rows.at(-1)!)
    rows.push(
      rowOf(
        lane,
        [...row.path, "scale"],
        { ...OPACITY, name: `${row.name} scale` },
        row.driver!.scale,
        tempo,
        row.param,
      ),
    );
  const gate = rows.at(-1)!;
  const clips: Lane["clips"] = [];
  for (const input of inputs) {
    const value = binding.params?.[input.name];
    const { clip, start } = (value ?? {}) as Image;
    if (input.type !== "image")
      rows.push(rowOf(lane, [...path, "params", input.name], input, value, tempo, input.name));
    else if (typeof clip === "string" && !isPictureFile(clip)) clips.push({ input: input.name, start });
  }
  if (!isPost) rows.push(rowOf(lane, [...path, "detail"], DETAIL, binding.detail, tempo));
  return { ...lane, path, isPost, rows, gate, spans: spansOf(gate.keys, length), clips };
}

/** A `broken` binding gets no lane, since its values may be anything. */
export function pieceOf(scene: Scene, effects: Effect[], length: number, broken: string[] = []): Piece {
  // The engine has the same lowest tempo.
  const tempo = { bpm: Math.max(1, scene.transport?.bpm ?? 120), firstBeat: scene.transport?.first_beat ?? 0 };
  const laneIdOf = ({ id }: Binding, list: string) =>
    list === "post" && scene.bindings.some((binding) => binding.id === id) ? `${id} (post)` : id;
  const lanes = (["bindings", "post"] as const).flatMap((list) =>
    scene[list].flatMap((binding, index) =>
      broken.includes(binding.id)
        ? []
        : laneOf(laneIdOf(binding, list), binding, [list, index], effects, tempo, length),
    ),
  );
  const rows = lanes.flatMap((lane) => lane.rows);
  const markers = Array.isArray(scene.markers) ? scene.markers : [];
  return {
    length,
    tempo,
    colorRules: scene.colorRules,
    markers,
    lanes: new Map(lanes.map((lane) => [lane.id, lane])),
    rows: new Map(rows.map((row) => [row.id, row])),
    extent: [...rows.map(({ keys }) => keys.at(-1)), ...markers].reduce(
      (end, last) => Math.max(end, last?.at ?? 0),
      length,
    ),
  };
}
