import { applyEdits, format, modify, parse, visit, type ParseError } from "jsonc-parser";
import type { Uv } from "../engine/shapes";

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

interface InlineEffect {
  inputs?: { name: string; type?: string }[];
}

export interface Binding {
  id: string;
  select?: Selector;
  effect: string | InlineEffect;
  params?: Record<string, unknown>;
  opacity?: unknown;
  origin?: string | Uv;
}

export interface Scene {
  bindings: Binding[];
  post: Binding[];
}

const formattingOptions = { insertSpaces: true, tabSize: 2 };

/** Only for text that the engine accepted or that `withValue` made: the shape is not checked. */
export function parseScene(text: string): Scene {
  const scene = parse(text) as Partial<Scene> | undefined;
  return { bindings: scene?.bindings ?? [], post: (scene?.post ?? []).filter((stage) => stage.id) };
}

/** What `withValue` does to the text, done to the parsed scene. All that is off the path keeps its identity. */
export function withParsedValue<T>(node: T, [key, ...rest]: Path, value: unknown): T {
  if (key === undefined) return value as T;
  const child = withParsedValue((node as Record<string, unknown> | undefined)?.[key], rest, value);
  if (typeof key === "number")
    return (node as unknown[]).toSpliced(key, 1, ...(child === undefined ? [] : [child])) as T;
  return Object.fromEntries(Object.entries({ ...node, [key]: child }).filter(([, each]) => each !== undefined)) as T;
}

/** Builds no tree, and looks only into the objects that lead there. */
function spanOfLiteral(text: string, path: Path) {
  const leadsThere = (here: Path) => here.every((key, depth) => key === path[depth]);
  let span: { offset: number; length: number } | undefined;
  visit(text, {
    onObjectBegin: (_offset, _length, _line, _column, here) => leadsThere(here()),
    // Without this, the library never stops skipping.
    onObjectEnd() {},
    onLiteralValue(_value, offset, length, _line, _column, here) {
      if (here().length === path.length && leadsThere(here())) span = { offset, length };
    },
  });
  return span;
}

/** A drag sets one number many times a second, and a large scene is too slow to parse for each. */
let lastNumber: { text: string; path: string; offset: number; length: number } | undefined;

/** Undefined unless the text has a literal there. */
function withNumber(text: string, path: Path, value: number) {
  const key = JSON.stringify(path);
  const isKnown = lastNumber?.text === text && lastNumber.path === key;
  const old = isKnown ? lastNumber : spanOfLiteral(text, path);
  if (!old) return;
  const digits = JSON.stringify(value);
  const edited = text.slice(0, old.offset) + digits + text.slice(old.offset + old.length);
  lastNumber = { text: edited, path: key, offset: old.offset, length: digits.length };
  return edited;
}

export function withValue(text: string, path: Path, value: unknown) {
  const spliced = typeof value === "number" && withNumber(text, path, value);
  if (spliced) return spliced;
  const edit = (source: string) => applyEdits(source, modify(source, path, value, { formattingOptions }));
  const edited = edit(text);
  if (value !== undefined) return edited;
  const errors: ParseError[] = [];
  parse(edited, errors);
  // The library cuts one character short when it removes a last item that touches its bracket.
  return errors.length === 0 ? edited : edit(applyEdits(text, format(text, undefined, formattingOptions)));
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
