// The stretches in which a binding is lit. They are another view of its opacity's keys.

import { clamp } from "../../controls/scale";
import type { Key } from "../../scene/keys";

const USUAL_FADE_S = 0.5;
export const MIN_SPAN_S = 0.02;

/** At least four keys: 0 at its in, the end of the fade in, any others, the start of the fade out, and 0 at its out. */
export type Span = Key[];

export interface SpanShape {
  start: number;
  end: number;
  fadeIn: number;
  fadeOut: number;
}

export function shapeOf(span: Span): SpanShape {
  const [start, end] = [span[0]!.at, span.at(-1)!.at];
  return { start, end, fadeIn: span[1]!.at - start, fadeOut: end - span.at(-2)!.at };
}

export const middleOf = (span: Span) => (span[0]!.at + span.at(-1)!.at) / 2;
export const levelOf = (span: Span) => span.reduce((level, { value }) => Math.max(level, Number(value)), 0);
export const spanAt = (spans: Span[], time: number) =>
  spans.find((span) => span[0]!.at <= time && time < span.at(-1)!.at);

const isLit = (key?: Key) => Number(key?.value) > 0;

/** Keys that begin or end lit give a span that reaches 0 or the piece's `length`. */
export function spansOf(keys: Key[], length: number): Span[] {
  const spans: Span[] = [];
  for (let first = 0; first < keys.length; first++) {
    if (!isLit(keys[first])) continue;
    let last = first;
    while (isLit(keys[last + 1])) last++;
    const lit = keys.slice(first, last + 1);
    const [before, after, head, tail] = [keys[first - 1], keys[last + 1], lit[0]!, lit.at(-1)!];
    if (!before && head.at > 0) lit.unshift({ at: 0, value: head.value });
    const end = after ?? { at: Math.max(length, tail.at), value: 0 };
    const endsInCut = !after || tail.ease === "hold";
    if (endsInCut && tail.at < end.at) lit.push({ at: end.at, value: tail.value });
    if (lit.length === 1) lit.push(head);
    const start = before && before.ease !== "hold" ? before : { at: lit[0]!.at, value: 0 };
    if (start.at < end.at) spans.push([start, ...lit, end]);
    first = last;
  }
  return spans;
}

/** Drops a key that repeats the next one's time and value. */
export const withoutRepeats = (keys: Key[]) =>
  keys.filter(({ at, value }, index) => {
    const next = keys[index + 1];
    return !next || Math.abs(next.at - at) > 1e-6 || String(next.value) !== String(value);
  });

/** A span that reaches either end of the piece with no fade stays lit there, so that a crossfade has light to fade. */
export function keysOf(spans: Span[], length: number): Key[] {
  const keys = spans.toSorted((a, b) => a[0]!.at - b[0]!.at).flat();
  if (keys.length === 0) return keys;
  const { start, end, fadeIn, fadeOut } = shapeOf(keys);
  if (start <= 0 && fadeIn < 1e-6) keys.shift();
  if (end >= length && fadeOut < 1e-6) keys.pop();
  return withoutRepeats(keys);
}

/** It has the fades of `model`, as far as they fit, so that a run of hard cuts is one drag each. */
export function newSpan(start: number, end: number, level: number, model?: Span): Span {
  const { fadeIn, fadeOut } = model ? shapeOf(model) : { fadeIn: USUAL_FADE_S, fadeOut: USUAL_FADE_S };
  const fit = (fade: number) => Math.min(fade, (end - start) / 4);
  return [
    { at: start, value: 0 },
    { at: start + fit(fadeIn), value: level },
    { at: end - fit(fadeOut), value: level },
    { at: end, value: 0 },
  ];
}

/** Gives a span new ends or fades. A fade that is set stops at the other, and fades that no longer fit shrink. */
export function reshaped(span: Span, change: Partial<SpanShape>): Span {
  const old = shapeOf(span);
  const start = change.start === undefined ? old.start : Math.max(0, Math.min(change.start, old.end - MIN_SPAN_S));
  const end = Math.max(change.end ?? old.end, start + MIN_SPAN_S);
  const fit = Math.min(1, (end - start) / (old.fadeIn + old.fadeOut));
  const rise = start + clamp(change.fadeIn ?? old.fadeIn * fit, 0, end - start - old.fadeOut * fit);
  const fall = Math.max(rise, end - Math.max(0, change.fadeOut ?? old.fadeOut * fit));
  const moved = (key: Key, at: number) => (Math.abs(key.at - at) < 1e-9 ? key : { ...key, at });
  return [
    moved(span[0]!, start),
    moved(span[1]!, rise),
    ...span.slice(2, -2).filter(({ at }) => at >= rise && at <= fall),
    moved(span.at(-2)!, fall),
    moved(span.at(-1)!, end),
  ];
}

export function withLevel(span: Span, level: number): Span {
  const gain = level / levelOf(span);
  return span.map((key) => ({ ...key, value: Number((Number(key.value) * gain).toPrecision(4)) }));
}

/** Lays a span over the others, which are trimmed, split or dropped to make room. */
export function withSpan(spans: Span[], span: Span): Span[] {
  const { start, end } = shapeOf(span);
  const others = spans.flatMap((other) => {
    const shape = shapeOf(other);
    if (shape.end <= start || shape.start >= end) return [other];
    return [
      ...(start - shape.start >= MIN_SPAN_S ? [reshaped(other, { end: start })] : []),
      ...(shape.end - end >= MIN_SPAN_S ? [reshaped(other, { start: end })] : []),
    ];
  });
  return [...others, span];
}
