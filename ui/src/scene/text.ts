// Edits of a JSON text that keep its comments and layout.

import {
  commentsIn,
  containerOf,
  documentOf,
  isComment,
  lineEndOf,
  newLineOf,
  printed,
  startsLine,
  type Container,
  type Entry,
} from "./container";
import type { Path } from "./document";

type Key = Path[number];

/** Of a key that stands twice it finds the last, as the engine does. */
function indexOf({ entries }: Container, key: Key) {
  if (typeof key === "string") return entries.findLastIndex((entry) => entry.key === key);
  let item = 0;
  return entries.findIndex((entry) => !isComment(entry) && item++ === key);
}

function textOf(value: unknown, newLine: string | undefined) {
  const text = JSON.stringify(value, null, 2);
  return newLine ? text.replaceAll("\n", newLine) : text.replace(/,\n */g, ", ").replace(/\n */g, "");
}

function appended(container: Container, key: Key, value: unknown, newLine: string): Container {
  const { entries, endSpace } = container;
  const last = entries.findLast(startsLine);
  const isOnOneLine = entries.length > 0 && !last;
  const space = isOnOneLine ? " " : last ? newLineOf(last, newLine) : `${newLine}  `;
  const name = typeof key === "string" ? { key, head: `${JSON.stringify(key)}: ` } : { head: "" };
  const entry = { space, ...name, text: textOf(value, isOnOneLine ? undefined : space) };
  return { ...container, entries: [...entries, entry], endSpace: entries.length > 0 ? endSpace : newLine };
}

/** The comments of a value that is going, to stand where it stood. */
const commentsOf = (text: string, space: string): Entry[] =>
  commentsIn(text).map((comment) => ({ space, head: "", text: comment }));

/** A list's item takes the comments within it along. All others stay. */
function removed(container: Container, index: number): Container {
  const [entry, next] = container.entries.slice(index) as [Entry, Entry?];
  const kept = entry.head ? commentsOf(entry.head + entry.text, entry.space) : [];
  // What followed on its line must not move up to the line before.
  const after = next && !startsLine(next) ? [{ ...next, space: entry.space }] : next ? [next] : [];
  return { ...container, entries: container.entries.toSpliced(index, 2, ...kept, ...after) };
}

/** Changes an object or a list of the same length part by part, so that its comments stay in their places. */
function rewritten(text: string, value: unknown, newLine: string) {
  const old = typeof value === "object" && value !== null ? containerOf(text) : undefined;
  if (old?.open !== (Array.isArray(value) ? "[" : "{")) return undefined;
  const keys = old.entries.filter((entry) => !isComment(entry)).map(({ key }, index) => key ?? index);
  if (Array.isArray(value) && value.length !== keys.length) return undefined;
  const parts = new Map<Key, unknown>(Array.isArray(value) ? value.entries() : Object.entries(value as object));
  const added = [...parts.keys()].filter((key) => !keys.includes(key));
  // Adding comes first, so that the new members can copy the layout of the old.
  const container = [...added, ...keys].reduce((each, key) => withEntry(each, [key], parts.get(key), newLine), old);
  return printed(container, newLine);
}

/** A drag edits one place many times a second, and a large scene is too slow to scan for each. */
const lastByPathLength: { text: string; container: Container }[] = [];

function withPathIn(text: string, path: Path, value: unknown, newLine: string, isDocument = false) {
  const last = lastByPathLength[path.length];
  const isKnown = last?.text === text && (last.container.open === "") === isDocument;
  const old = isKnown ? last.container : isDocument ? documentOf(text) : containerOf(text);
  if (!old || (old.open === "{") !== (typeof path[0] === "string")) return undefined;
  const container = withEntry(old, path, value, newLine);
  return (lastByPathLength[path.length] = { text: printed(container, newLine), container }).text;
}

function withEntry(container: Container, [key, ...rest]: Path, value: unknown, outer: string): Container {
  const index = indexOf(container, key!);
  const entry = container.entries[index];
  const whole = () => rest.reduceRight((inner, key) => (typeof key === "string" ? { [key]: inner } : [inner]), value);
  if (!entry) return value === undefined ? container : appended(container, key!, whole(), outer);
  if (value === undefined && rest.length === 0) return removed(container, index);

  const newLine = newLineOf(entry, outer);
  const text = rest.length > 0 ? withPathIn(entry.text, rest, value, newLine) : rewritten(entry.text, value, newLine);
  if (text !== undefined) return { ...container, entries: container.entries.with(index, { ...entry, text }) };
  if (value === undefined) return container;
  const replaced = { ...entry, text: textOf(whole(), startsLine(entry) ? newLine : undefined) };
  return {
    ...container,
    entries: container.entries.toSpliced(index, 1, ...commentsOf(entry.text, entry.space), replaced),
  };
}

/** Sets one value of a valid text, or removes it if undefined. */
export const withValue = (text: string, path: Path, value: unknown) =>
  withPathIn(text, [0, ...path], value, lineEndOf(text), true)!;
