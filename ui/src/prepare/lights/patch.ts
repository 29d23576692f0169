// The DMX channels that fixtures take. The engine decides what loads; this explains a fault before it is sent.

import { fixturesOf, layoutOf, pixelsOf, type Fixture, type FixtureFile } from "./fixtureFile";

export const CHANNELS = 512;
export const MAX_UNIVERSE = 63999;
const MAX_PIXELS = 32768;

export type Address = Pick<Fixture, "universe" | "channel">;

/** The channels that a fixture takes in one universe. */
export interface Span {
  id: string;
  universe: number;
  first: number;
  last: number;
}

/** With `wrap`, no pixel is split. Without it, the one span may end past the last channel. */
export function spansOf(fixture: Fixture) {
  const { id, wrap } = fixture;
  const width = layoutOf(fixture).length;
  const spans: Span[] = [];
  let { universe, channel: first } = fixture;
  for (let left = pixelsOf(fixture); left > 0; universe++, first = 1) {
    const count = wrap && width <= CHANNELS ? Math.min(left, Math.floor((CHANNELS + 1 - first) / width)) : left;
    if (count > 0) spans.push({ id, universe, first, last: first + count * width - 1 });
    left -= count;
  }
  return spans;
}

/** Each universe that is in use, lowest first, with its spans in order. */
export function patchOf(fixtures: Fixture[]) {
  const patch = new Map<number, Span[]>();
  const spans = fixtures.flatMap(spansOf).sort((a, b) => a.universe - b.universe || a.first - b.first);
  for (const span of spans) patch.set(span.universe, [...(patch.get(span.universe) ?? []), span]);
  return patch;
}

export const rangeText = ({ first, last }: Span) => (first === last ? `${first}` : `${first}–${last}`);
const channelsText = (span: Span) => `${span.first === span.last ? "channel" : "channels"} ${rangeText(span)}`;

/** Such as "1/4–6", or "1/500 to 2/90" for a strip that wraps. */
export function addressText(fixture: Fixture) {
  const [first, ...others] = spansOf(fixture) as [Span, ...Span[]];
  const last = others.at(-1);
  return `${first.universe}/${last ? `${first.first} to ${last.universe}/${last.last}` : rangeText(first)}`;
}

const overlapIn = (patch: Map<number, Span[]>, spans: Span[]) =>
  spans.flatMap(
    ({ id, universe, first, last }) =>
      patch.get(universe)?.find((other) => other.id !== id && other.first <= last && first <= other.last) ?? [],
  )[0];

export interface PatchFault {
  message: string;
  remedy?: "wrap" | "move";
}

/** Why a fixture cannot be patched so among those of the file, if it cannot. */
export function faultOf(fixture: Fixture, file: FixtureFile): PatchFault | undefined {
  const { universe, channel, strip, pixels } = fixture;
  if (channel < 1 || channel > CHANNELS) return { message: `A universe has channels 1 to ${CHANNELS}.` };
  if (universe > MAX_UNIVERSE) return { message: `The highest universe is ${MAX_UNIVERSE}.` };
  if (strip && (!pixels || pixels > MAX_PIXELS)) return { message: `A strip has 1 to ${MAX_PIXELS} pixels.` };
  const spans = spansOf(fixture);
  const { last } = spans[0]!;
  if (last > CHANNELS) {
    const message = `It would end at channel ${last}, and a universe has ${CHANNELS}.`;
    return { message, remedy: strip ? "wrap" : "move" };
  }
  const other = overlapIn(patchOf(fixturesOf(file)), spans);
  if (other)
    return { message: `“${other.id}” has ${channelsText(other)} of universe ${other.universe}.`, remedy: "move" };
}

/** The address that follows a fixture's last channel, which may be one past the universe's end. */
export function addressAfter(fixture: Fixture | undefined): Address {
  const end = fixture && spansOf(fixture).at(-1);
  return end ? { universe: end.universe, channel: end.last + 1 } : { universe: 1, channel: 1 };
}

/** The first address from `from` on at which the fixture fits. It passes over the universes that a desk sends. */
export function freeAddress(fixture: Fixture, file: FixtureFile, from: Address): Address | undefined {
  const patch = patchOf(fixturesOf(file));
  const width = layoutOf(fixture).length;
  if (width * (fixture.wrap ? 1 : pixelsOf(fixture)) > CHANNELS) return undefined;
  for (let { universe, channel } = from; universe <= MAX_UNIVERSE;) {
    const spans = channel + width - 1 <= CHANNELS ? spansOf({ ...fixture, universe, channel }) : [];
    const fits = spans.length > 0 && spans.every((span) => span.last <= CHANNELS);
    const isTheDesks = spans.some((span) => file.receive?.universes.includes(span.universe));
    const other = overlapIn(patch, spans);
    if (!fits || isTheDesks) [universe, channel] = [universe + 1, 1];
    else if (other) [universe, channel] = [other.universe, other.last + 1];
    else return { universe, channel };
  }
}

export const isSent = (universe: number, { send }: FixtureFile) =>
  Boolean(send?.some(({ universes }) => universes?.includes(universe) ?? true));
