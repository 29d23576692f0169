// Edits of a JSON text that keep its comments and layout.

import { parse } from "jsonc-parser";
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

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

/** Keys, a curve or markers, which are written one to a line. */
const isTimedList = (value: unknown): value is object[] =>
  Array.isArray(value) && value.length > 0 && value.every((item) => isObject(item) && Object.hasOwn(item, "at"));

const holdsTimedList = (value: unknown): boolean =>
  isTimedList(value) || (isObject(value) && !Array.isArray(value) && Object.values(value).some(holdsTimedList));

function membersOnOneLine(value: object, newLine: string) {
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return `{ ${members.map(([key, member]) => `${JSON.stringify(key)}: ${textOf(member, newLine, true)}`).join(", ")} }`;
}

function textOf(value: unknown, newLine: string, isOnOneLine: boolean): string {
  if (isTimedList(value))
    return `[${value.map((item) => `${newLine}  ${membersOnOneLine(item, newLine)}`).join()}${newLine}]`;
  if (holdsTimedList(value)) return membersOnOneLine(value as object, newLine);
  const text = JSON.stringify(value, null, 2);
  return isOnOneLine ? text.replace(/,\n */g, ", ").replace(/\n */g, "") : text.replaceAll("\n", newLine);
}

function appended(container: Container, key: Key, value: unknown, newLine: string): Container {
  const { entries, endSpace } = container;
  const last = entries.findLast(startsLine);
  const isOnOneLine = entries.length > 0 && !last;
  const space = isOnOneLine ? " " : last ? newLineOf(last, newLine) : `${newLine}  `;
  const name = typeof key === "string" ? { key, head: `${JSON.stringify(key)}: ` } : { head: "" };
  const entry = { space, ...name, text: textOf(value, isOnOneLine ? newLine : space, isOnOneLine) };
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

/** Items that stay the same keep their text and their comments, wherever others are added or removed. */
function withTimedItems(old: Container, items: object[], newLine: string): Container {
  const oldItems = old.entries.filter((entry) => !isComment(entry));
  const line = newLineOf(oldItems.find(startsLine) ?? { space: "", head: "", text: "" }, `${newLine}  `);
  const texts = items.map((item) => membersOnOneLine(item, line));
  const unclaimed = new Map<string, number[]>();
  texts.forEach((text, index) => unclaimed.set(text, [...(unclaimed.get(text) ?? []), index]));
  const claim = ({ text }: Entry) =>
    (unclaimed.get(text) ?? unclaimed.get(membersOnOneLine(Object(parse(text)) as object, line)))?.shift();
  const places = oldItems.map(claim);
  const unchanged = new Set(oldItems.filter((_, index) => places[index] !== undefined));
  // An item that has changed takes the place after its neighbour's, if that is free.
  const taken = new Set(places);
  const placeOf = new Map<Entry, number>();
  oldItems.forEach((entry, index) => {
    const next = index === 0 ? 0 : (placeOf.get(oldItems[index - 1]!) ?? items.length) + 1;
    const place = places[index] ?? (next < items.length && !taken.has(next) ? next : undefined);
    if (place !== undefined) placeOf.set(entry, place);
    taken.add(place);
  });

  const slots = texts.map((text) => ({
    before: [] as Entry[],
    item: { space: line, head: "", text },
    after: [] as Entry[],
  }));
  let comments: Entry[] = [];
  let slot: (typeof slots)[number] | undefined;
  for (const entry of old.entries) {
    if (isComment(entry)) {
      // A comment at the end of a line is about what stands before it.
      if (slot && !startsLine(entry)) slot.after.push(entry);
      else comments.push(startsLine(entry) ? entry : { ...entry, space: line });
      continue;
    }
    const place = placeOf.get(entry) ?? -1;
    slot = slots[place];
    if (!slot) continue;
    slot.item = { ...entry, space: startsLine(entry) ? entry.space : line };
    if (!unchanged.has(entry))
      slot.item.text =
        (commentsIn(entry.text).length > 0 && rewritten(entry.text, items[place], line)) || texts[place]!;
    [slot.before, comments] = [comments, []];
  }
  const entries = [...slots.flatMap(({ before, item, after }) => [...before, item, ...after]), ...comments];
  return { ...old, entries, endSpace: old.endSpace.includes("\n") ? old.endSpace : newLine };
}

/** Changes an object or a list of the same length part by part, so that its comments stay in their places. */
function rewritten(text: string, value: unknown, newLine: string): string | undefined {
  const old = isObject(value) ? containerOf(text) : undefined;
  if (old?.open !== (Array.isArray(value) ? "[" : "{")) return undefined;
  if (isTimedList(value)) return printed(withTimedItems(old, value, newLine), newLine);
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
  const replaced = { ...entry, text: textOf(whole(), newLine, !startsLine(entry)) };
  return {
    ...container,
    entries: container.entries.toSpliced(index, 1, ...commentsOf(entry.text, entry.space), replaced),
  };
}

/** Sets one value of a valid text, or removes it if undefined. */
export const withValue = (text: string, path: Path, value: unknown) =>
  withPathIn(text, [0, ...path], value, lineEndOf(text), true)!;
