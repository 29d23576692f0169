// The three-way merge of a scene's text. Members are matched by key, bindings by id, markers by name, and comments by their words.

import { parse } from "jsonc-parser";
import { isSame, type Merge, type Side } from "../state/merge";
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
import { syntaxProblemIn } from "./syntax";
import { withValue } from "./text";

type Three<T> = [base: T, mine: T, theirs: T];
type Entries = Map<string, Entry>;

const KIND_KEYS = ["all", "tag", "group", "clip", "generator", "layerRef", "surface", "text"];

interface Place {
  path: string[];
  newLine: string;
  prefer: Side;
  conflicts: string[][];
}

function idOf(item: string) {
  const id = containerOf(item)?.entries.findLast(({ key }) => key === "id");
  return id?.text.startsWith('"') ? (JSON.parse(id.text) as string) : undefined;
}

/** Keys have no names, so an input's keys are one thing: a mix of two people's would be neither's curve. */
function markerNameOf(item: string) {
  const entries = containerOf(item)?.entries ?? [];
  return entries.some(({ key }) => key === "at") ? entries.findLast(({ key }) => key === "name")?.text : undefined;
}

const nameOf = (entry: Entry, { open }: Container) =>
  isComment(entry) ? entry.text : open === "[" ? (idOf(entry.text) ?? markerNameOf(entry.text)) : (entry.key ?? "");

/** Gives undefined for a list whose items have no ids, such as a colour. Each key is a name and its occurrence. */
function keyed(container: Container) {
  const entries: Entries = new Map();
  for (const entry of container.entries) {
    const name = nameOf(entry, container);
    if (name === undefined) return undefined;
    let occurrence = 0;
    while (entries.has(JSON.stringify([name, occurrence]))) occurrence++;
    entries.set(JSON.stringify([name, occurrence]), entry);
  }
  return entries;
}

function isInSameOrder(a: Entries, b: Entries) {
  const shared = (one: Entries, other: Entries) => [...one.keys()].filter((key) => other.has(key)).join();
  return shared(a, b) === shared(b, a);
}

/** The keys of `first`, with each run of those that only `second` has beside its neighbour there. */
function interleaved(first: Entries, second: Entries) {
  const order = [...first.keys()];
  let previous: string | undefined;
  let run: string[] = [];
  for (const key of [...second.keys(), undefined]) {
    if (key !== undefined && !first.has(key)) {
      run.push(key);
      continue;
    }
    const head = second.get(run[0] ?? "");
    // A comment at the end of a line is about what stands before it.
    const followsPrevious = head && previous !== undefined && isComment(head) && !startsLine(head);
    if (head)
      order.splice(followsPrevious ? order.indexOf(previous!) + 1 : key ? order.indexOf(key) : Infinity, 0, ...run);
    [previous, run] = [key, []];
  }
  return order;
}

const changedOne = (...[base, mine, theirs]: Three<string | undefined>) =>
  (theirs === base ? mine : theirs) ?? mine ?? theirs ?? "";

/** Gives an item that differs from one of `base` only in its id that one's key, so that a new name is no new binding. */
function withRenamesMatched(side: Entries, base: Entries, other: Entries): Entries {
  const gone = [...base].filter(([key, entry]) => !side.has(key) && idOf(entry.text) !== undefined);
  return new Map(
    [...side].map(([key, entry]) => {
      const isRenamed = ([, old]: [string, Entry]) =>
        meansTheSame(withValue(old.text, ["id"], idOf(entry.text)), entry.text);
      const index = base.has(key) || other.has(key) ? -1 : gone.findIndex(isRenamed);
      return [index < 0 ? key : gone.splice(index, 1)[0]![0], entry];
    }),
  );
}

/** Which driver, selector or image an object is. The keys of two kinds cannot be mixed. */
const kindOf = ({ entries }: Container) =>
  entries.flatMap(({ key = "", text }) => (key === "driver" ? [text] : KIND_KEYS.includes(key) ? [key] : [])).join();

/**
 * A comment moves out of a value that is reset, and back in on an undo. So a choice between two sides' values could drop
 * it or double it, and here it is counted wherever it stands.
 */
function withEachCommentOnce(merged: Entry[], containers: Three<Container>, newLine: string) {
  const commentsOf = (entries: Entry[]) => entries.flatMap(({ head, text }) => commentsIn(head + text));
  const sides = containers.map(({ entries }) => commentsOf(entries));
  const entries = [...merged];
  for (const text of new Set(sides.flat())) {
    const countIn = (comments: string[]) => comments.filter((each) => each === text).length;
    const [base, mine, theirs] = sides.map(countIn) as Three<number>;
    const wanted = mine === base ? theirs : theirs === base ? mine : Math.max(mine, theirs);
    const surplus = countIn(commentsOf(entries)) - wanted;
    const loose = entries.findLastIndex((entry) => entry.text === text);
    if (surplus > 0 && loose >= 0) entries.splice(loose, 1);
    if (surplus < 0)
      entries.push({ space: entries.at(-1) ? newLineOf(entries.at(-1)!, " ") : newLine, head: "", text });
  }
  return entries;
}

function mergeContainers(containers: Three<Container>, place: Place) {
  const [base, ours, others] = containers.map(keyed);
  // The keys of `params` are the names of inputs, and one of those may be "text".
  const isOneKind = place.path.at(-1) === "params" || kindOf(containers[1]) === kindOf(containers[2]);
  if (!base || !ours || !others || !isOneKind) return undefined;
  const isList = containers[0].open === "[";
  const mine = isList ? withRenamesMatched(ours, base, others) : ours;
  const theirs = isList ? withRenamesMatched(others, base, ours) : others;
  const order = isInSameOrder(base, mine) ? interleaved(theirs, mine) : interleaved(mine, theirs);
  const entries = order.flatMap((key): Entry[] => {
    const part = (name: "space" | "head" | "text") =>
      [base, mine, theirs].map((side) => side.get(key)?.[name]) as Three<string | undefined>;
    const entry = (theirs.get(key) ?? mine.get(key))!;
    const [name] = JSON.parse(key) as [string];
    const inner = { ...place, path: [...place.path, name], newLine: newLineOf(entry, place.newLine) };
    const text = mergeValues(part("text"), inner, isList);
    if (text === undefined) return [];
    return [{ ...entry, space: changedOne(...part("space")), head: changedOne(...part("head")), text }];
  });
  const endSpace = changedOne(...(containers.map(({ endSpace }) => endSpace) as Three<string>));
  const isInBinding = place.path.length >= 3;
  const whole = isInBinding ? withEachCommentOnce(entries, containers, place.newLine) : entries;
  return printed({ open: containers[0].open, entries: whole, endSpace }, place.newLine);
}

/** Whether two values differ in their layout at most. */
const meansTheSame = (a: string | undefined, b: string | undefined) =>
  a !== undefined && b !== undefined && isSame(parse(a), parse(b)) && isSame(commentsIn(a), commentsIn(b));

function mergeValues([base, mine, theirs]: Three<string | undefined>, place: Place, isItem: boolean) {
  if (mine === base || mine === theirs) return theirs;
  if (theirs === base) return mine;
  // Two new bindings with one id are different things, while two new `params` are the same one.
  const containers = [base ?? (isItem ? "" : "{}"), mine, theirs].map(containerOf);
  if (containers.every((each) => each && each.open === containers[0]?.open)) {
    const merged = mergeContainers(containers as Three<Container>, place);
    if (merged !== undefined) return merged;
  }
  if (meansTheSame(mine, base) || meansTheSame(mine, theirs)) return theirs;
  if (meansTheSame(theirs, base)) return mine;
  place.conflicts.push(place.path);
  return place.prefer === "mine" ? mine : theirs;
}

function describePlace([, list, id, ...keys]: string[]) {
  if (id === undefined || (list !== "bindings" && list !== "post")) return list ? `The scene's ${list}` : "The scene";
  const part = keys[0] === "params" ? (keys[1] ?? "inputs") : keys[0] === "select" ? "regions" : keys[0];
  return part ? `The ${part} of “${id}”` : `The binding “${id}”`;
}

export const mergeTexts: Merge<string> = (base, mine, theirs, prefer) => {
  if (theirs === base) return { value: mine, conflicts: [] };
  if (mine === base || mine === theirs) return { value: theirs, conflicts: [] };
  if ([base, mine, theirs].some(syntaxProblemIn))
    return { value: prefer === "mine" ? mine : theirs, conflicts: ["The scene's whole text"] };
  const place: Place = { path: [], newLine: lineEndOf(theirs), prefer, conflicts: [] };
  const value = mergeContainers([documentOf(base), documentOf(mine), documentOf(theirs)], place)!;
  return { value, conflicts: [...new Set(place.conflicts.map(describePlace))] };
};

/** Whether the change from `before` to `after` leaves alone all that `before` has and `other` has not. */
export function isIndependentOf(other: string, before: string, after: string) {
  const changed = mergeTexts(before, after, other, "mine");
  return changed.conflicts.length === 0 && meansTheSame(mergeTexts(after, before, changed.value, "mine").value, other);
}
