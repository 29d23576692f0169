import type { Key } from "../../scene/keys";
import type { Lane, Piece, Row } from "./lanes";
import { middleOf, shapeOf, spanAt, type Span } from "./spans";

export interface Selection {
  /** The indexes of keys, by their row's id. */
  keys: Map<string, Set<number>>;
  /** A time within each span, by its lane's id. */
  spans: Map<string, number[]>;
  /** An index among the scene's markers. */
  marker?: number;
}

export const NOTHING: Selection = { keys: new Map(), spans: new Map() };

/** What is selected, in the form that is copied and moved. */
export interface Picked {
  keys: { row: Row; keys: Key[] }[];
  spans: { lane: Lane; spans: Span[] }[];
}

export function pickedOf(piece: Piece, selection: Selection): Picked {
  const spans = [...selection.spans].flatMap(([id, times]) => {
    const lane = piece.lanes.get(id);
    const spans = [...new Set(times.flatMap((time) => [spanAt(lane?.spans ?? [], time) ?? []]))].filter(
      (span) => span.length > 0,
    );
    return lane && spans.length > 0 ? [{ lane, spans }] : [];
  });
  const keys = [...selection.keys].flatMap(([id, indexes]) => {
    const row = piece.rows.get(id);
    const keys = row?.keys.filter((_, index) => indexes.has(index)) ?? [];
    // A span is its row's keys, which must not be moved twice.
    return row && keys.length > 0 && !spans.some(({ lane }) => lane.gate === row) ? [{ row, keys }] : [];
  });
  return { keys, spans };
}

/** The first and last time of what is picked, if anything is. */
export function rangeOf({ keys, spans }: Picked): [number, number] | undefined {
  const lists = [...keys.map((each) => each.keys), ...spans.flatMap((each) => each.spans)];
  if (lists.length === 0) return undefined;
  return [Math.min(...lists.map((list) => list[0]!.at)), Math.max(...lists.map((list) => list.at(-1)!.at))];
}

export const keySelection = (row: Row, indexes: number[]): Selection => ({
  keys: new Map(indexes.length > 0 ? [[row.id, new Set(indexes)]] : []),
  spans: new Map(),
});

/** A key that was snapped to a time was rounded, so it may be this far from it. */
const SLACK_S = 0.001;

/** Selects a row's keys from one time to another. */
export const keysWithin = (row: Row, from: number, to: number, isWanted: (key: Key) => boolean = () => true) =>
  keySelection(
    row,
    row.keys.flatMap((key, index) =>
      key.at >= from - SLACK_S && key.at <= to + SLACK_S && isWanted(key) ? [index] : [],
    ),
  );

export function union(...selections: Selection[]): Selection {
  const all: Selection = { keys: new Map(), spans: new Map() };
  for (const { keys, spans } of selections) {
    for (const [id, indexes] of keys) all.keys.set(id, new Set([...(all.keys.get(id) ?? []), ...indexes]));
    for (const [id, times] of spans) all.spans.set(id, [...(all.spans.get(id) ?? []), ...times]);
  }
  return all;
}

/** Where a span's in or out has a step, the key on its outer side belongs to the neighbour. */
function keysOfSpan(row: Row, span: Span) {
  const { start, end } = shapeOf(span);
  const isAt = (key: Key, time: number) => Math.abs(key.at - time) <= SLACK_S;
  const [first, last] = [row.keys.findLast((key) => isAt(key, start)), row.keys.find((key) => isAt(key, end))];
  return keysWithin(row, start, end, (key) => key === first || key === last || !(isAt(key, start) || isAt(key, end)));
}

/** With `hasKeys`, also the keys that the lane's other rows have within the span. */
export function spanSelection(lane: Lane, span: Span, hasKeys: boolean): Selection {
  const rows = lane.rows.filter((row) => hasKeys && row !== lane.gate);
  const own = { keys: new Map(), spans: new Map([[lane.id, [middleOf(span)]]]) };
  return union(own, ...rows.map((row) => keysOfSpan(row, span)));
}

export const hasSpan = ({ spans }: Selection, lane: Lane, span: Span) =>
  spans.get(lane.id)?.some((time) => spanAt([span], time)) ?? false;

/** Takes `part` out of a selection. */
export function without(selection: Selection, part: Selection, piece: Piece): Selection {
  const rest = union(selection);
  for (const [id, indexes] of part.keys) for (const index of indexes) rest.keys.get(id)?.delete(index);
  for (const { lane, spans } of pickedOf(piece, part).spans)
    rest.spans.set(lane.id, rest.spans.get(lane.id)?.filter((time) => !spanAt(spans, time)) ?? []);
  return rest;
}
