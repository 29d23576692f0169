// Changes of keys and spans. Each gives the rows' new keys and what is selected afterwards, and writes nothing.

import { clamp } from "../../controls/scale";
import { sorted, type Key } from "../../scene/keys";
import type { Lane, Piece, Row } from "./lanes";
import { NOTHING, rangeOf, type Picked, type Selection } from "./selection";
import { keysOf, middleOf, shapeOf, withoutRepeats, withSpan, type Span } from "./spans";

export interface Change {
  /** The new keys by their row's id. A row with none left is fixed at `rest`. */
  rows: Map<string, { keys: Key[]; rest?: Key["value"] }>;
  clips: { laneId: string; input: string; start: number }[];
  selection: Selection;
}

const newChange = (): Change => ({ rows: new Map(), clips: [], selection: { keys: new Map(), spans: new Map() } });

function setKeys(change: Change, row: Row, all: Key[], selected: Key[]) {
  const keys = sorted(all);
  const chosen = new Set(selected);
  change.rows.set(row.id, { keys });
  change.selection.keys.set(row.id, new Set([...keys.keys()].filter((index) => chosen.has(keys[index]!))));
}

function setSpans(change: Change, piece: Piece, lane: Lane, removed: Span[], placed: Span[]) {
  const spans = placed.reduce(
    withSpan,
    lane.spans.filter((span) => !removed.includes(span)),
  );
  change.rows.set(lane.gate.id, { keys: keysOf(spans, piece.length), rest: 0 });
  change.selection.spans.set(lane.id, placed.map(middleOf));
}

function mapKeys(change: Change, picked: Picked, map: (key: Key, row: Row) => Key) {
  for (const { row, keys } of picked.keys) {
    const mapped = new Map(keys.map((key) => [key, map(key, row)]));
    setKeys(
      change,
      row,
      row.keys.map((key) => mapped.get(key) ?? key),
      [...mapped.values()],
    );
  }
}

const shifted = (keys: Key[], by: number) => keys.map((key) => ({ ...key, at: key.at + by }));

export function withKeysChanged(picked: Picked, map: (key: Key, row: Row) => Key) {
  const change = newChange();
  mapKeys(change, picked, map);
  return change;
}

export function withSpansChanged(piece: Piece, picked: Picked, map: (span: Span) => Span) {
  const change = newChange();
  for (const { lane, spans } of picked.spans) setSpans(change, piece, lane, spans, spans.map(map));
  return change;
}

/** A value on a row's own steps, or on a thousandth of its range. */
export function quantized(value: number, { min, max, step }: Row) {
  const grain = step || 10 ** (Math.floor(Math.log10(max - min || 1)) - 3);
  return clamp(Number((Math.round(value / grain) * grain).toPrecision(6)), min, max);
}

/** Moves what is picked by `seconds`, but not before 0, and its scalar keys up by a `share` of their rows' heights. */
export function moved(piece: Piece, picked: Picked, seconds: number, share = 0) {
  const by = Math.max(seconds, -Math.max(0, rangeOf(picked)?.[0] ?? 0));
  const change = withSpansChanged(piece, picked, (span) => shifted(span, by));
  mapKeys(change, picked, (key, row) => ({
    ...key,
    at: key.at + by,
    value: share === 0 || row.isColor ? key.value : quantized(Number(key.value) + share * (row.top - row.min), row),
  }));
  // A clip goes along with the span in which it is first seen.
  for (const { lane, spans } of picked.spans)
    for (const { input, start } of lane.clips) {
      const first = start === undefined ? undefined : lane.spans.find((span) => shapeOf(span).end > start);
      if (first && spans.includes(first)) change.clips.push({ laneId: lane.id, input, start: start! + by });
    }
  return change;
}

export function removed(piece: Piece, picked: Picked): Change {
  const change = newChange();
  for (const { lane, spans } of picked.spans) setSpans(change, piece, lane, spans, []);
  for (const { row, keys } of picked.keys) {
    const gone = new Set(keys);
    change.rows.set(row.id, { keys: row.keys.filter((key) => !gone.has(key)), rest: keys[0]!.value });
  }
  return { ...change, selection: NOTHING };
}

/** A lane's first span also starts the clips that have no `start`. */
export function withNewSpan(piece: Piece, lane: Lane, span: Span) {
  const change = newChange();
  setSpans(change, piece, lane, [], [span]);
  for (const { input, start } of lane.spans.length === 0 ? lane.clips : [])
    if (start === undefined) change.clips.push({ laneId: lane.id, input, start: span[0]!.at });
  return change;
}

/** It takes the place of a key that is at that time, and keeps that one's ease. */
export function withKey(row: Row, at: number, value: Key["value"]) {
  const change = newChange();
  const old = row.keys.findLast((key) => Math.abs(key.at - at) < 0.001);
  const key = old ? { ...old, value } : { at, value };
  setKeys(change, row, old ? row.keys.map((each) => (each === old ? key : each)) : [...row.keys, key], [key]);
  return change;
}

/** Where a copy is pasted: the row or lane that was last pressed. */
export interface Focus {
  laneId: string;
  rowId?: string;
}

export const inFocus = ({ lanes, rows }: Piece, focus?: Focus) => ({
  lane: lanes.get(focus?.laneId ?? ""),
  row: rows.get(focus?.rowId ?? ""),
});

/**
 * Finds where a copy goes. One row's keys go to the row in focus, and one lane's to the rows of the same names in the
 * lane in focus. Anything else goes back to the rows that it came from.
 */
export function retargeted(piece: Piece, copy: Picked, focus?: Focus): Picked {
  const lanes = new Set([...copy.keys.map(({ row }) => row.laneId), ...copy.spans.map(({ lane }) => lane.id)]);
  const laneFor = (id: string) => piece.lanes.get(lanes.size === 1 && focus ? focus.laneId : id);
  const only = copy.keys.length === 1 && copy.spans.length === 0 ? inFocus(piece, focus).row : undefined;
  return {
    keys: copy.keys.flatMap(({ row: source, keys }) => {
      const row = only ?? laneFor(source.laneId)?.rows.find(({ name }) => name === source.name);
      return row?.isColor === source.isColor ? [{ row, keys }] : [];
    }),
    spans: copy.spans.flatMap(({ lane: source, spans }) => {
      const lane = laneFor(source.id);
      return lane ? [{ lane, spans }] : [];
    }),
  };
}

/** Puts a copy `by` seconds later, in place of the keys in its stretch. One that it only touches makes a step. */
export function pasted(piece: Piece, copy: Picked, by: number) {
  const change = newChange();
  for (const { lane, spans } of copy.spans)
    setSpans(
      change,
      piece,
      lane,
      [],
      spans.map((span) => shifted(span, by)),
    );
  for (const { row, keys } of copy.keys) {
    const added = shifted(keys, by);
    const [from, to] = [added[0]!.at, added.at(-1)!.at];
    const touches = (at: number) => (key: Key) => to > from && Math.abs(key.at - at) < 0.001;
    const before = row.keys.filter(({ at }) => at <= from - 0.001);
    const after = row.keys.filter(({ at }) => at >= to + 0.001);
    const arrival = before.length > 0 ? row.keys.find(touches(from)) : undefined;
    const departure = after.length > 0 ? row.keys.findLast(touches(to)) : undefined;
    const all = [
      before,
      arrival ? { ...arrival, at: from } : [],
      added,
      departure ? { ...departure, at: to } : [],
      after,
    ];
    setKeys(change, row, withoutRepeats(all.flat()), added);
  }
  return change;
}
