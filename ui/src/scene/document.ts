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

interface Span {
  start: number;
  end: number;
}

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

/** The literal or the object that is there. Builds no tree, and looks only into the objects that lead there. */
function spanOf(kind: "literal" | "object", text: string, path: Path) {
  const leadsThere = (here: Path) => here.every((key, depth) => key === path[depth]);
  const isThere = (here: Path) => here.length === path.length && leadsThere(here);
  let span: Span | undefined;
  let opened: number | undefined;
  visit(text, {
    onObjectBegin(offset, _length, _line, _column, here) {
      if (kind === "object" && isThere(here())) opened = offset;
      return opened === undefined && leadsThere(here());
    },
    onObjectEnd(offset) {
      if (opened !== undefined) span = { start: opened, end: offset + 1 };
      opened = undefined;
    },
    onLiteralValue(_value, offset, length, _line, _column, here) {
      if (kind === "literal" && isThere(here())) span = { start: offset, end: offset + length };
    },
  });
  return span;
}

const spliced = (text: string, { start, end }: Span, piece: string) => text.slice(0, start) + piece + text.slice(end);

function withValueIn(text: string, path: Path, value: unknown, eol: string) {
  const literal = typeof value === "number" && spanOf("literal", text, path);
  if (literal) return spliced(text, literal, JSON.stringify(value));
  const formattingOptions = { insertSpaces: true, tabSize: 2, eol };
  const edit = (source: string) => applyEdits(source, modify(source, path, value, { formattingOptions }));
  const edited = edit(text);
  if (value !== undefined) return edited;
  const errors: ParseError[] = [];
  parse(edited, errors);
  // The library cuts one character short when it removes a last item that touches its bracket.
  return errors.length === 0 ? edited : edit(applyEdits(text, format(text, undefined, formattingOptions)));
}

/** A drag edits one binding many times a second, and a large scene is too slow to scan for each. */
let lastBinding: (Span & { text: string; key: string }) | undefined;

/** An edit inside a binding parses and lays out that binding alone. */
export function withValue(text: string, path: Path, value: unknown) {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const [toBinding, inBinding] = [path.slice(0, 2), path.slice(2)];
  const key = JSON.stringify(toBinding);
  const isKnown = lastBinding?.text === text && lastBinding.key === key;
  const span = inBinding.length > 0 && (isKnown ? lastBinding : spanOf("object", text, toBinding));
  if (!span) return withValueIn(text, path, value, eol);
  const { start, end } = span;
  const indent = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", start) + 1, start))![0];
  const binding = withValueIn(indent + text.slice(start, end), inBinding, value, eol).trim();
  lastBinding = { text: spliced(text, span, binding), key, start, end: start + binding.length };
  return lastBinding.text;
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
