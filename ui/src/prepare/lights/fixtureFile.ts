// The content of fixtures.json. The protocol carries it as it is written, so a key that may be left out may be null.

import type { Uv } from "../../engine/protocol";
import type { Selector } from "../../scene/document";
import { mergeParts, type Merge, type Parts } from "../../state/merge";

type Optional<Keys> = { [Key in keyof Keys]?: Keys[Key] | null };

export type Fixture = { id: string; universe: number; channel: number } & Optional<{
  type: string;
  order: string;
  /** One pixel's channels, in place of a type. A number is a fixed level. */
  channels: (string | number)[];
  region: string | Selector;
  point: Uv;
  strip: Uv[];
  /** In shares of the canvas's height. */
  radius: number;
  pixels: number;
  wrap: boolean;
  gain: number | number[];
  gamma: number;
}>;

export type Destination = { protocol: string } & Optional<{
  host: string;
  port: number;
  priority: number;
  universes: number[];
}>;

export type Reception = { protocol: string; universes: number[] } & Optional<{ address: string; port: number }>;

export type FixtureFile = Optional<{
  version: 1;
  send: Destination[];
  rate: number;
  delay_ms: number;
  fixtures: Fixture[];
  receive: Reception;
}>;

const USUAL_POINT_RADIUS = 0.01;
const NO_FIXTURES: Fixture[] = [];

export const fixturesOf = (file: FixtureFile) => file.fixtures ?? NO_FIXTURES;
export const radiusOf = ({ radius, point }: Fixture) => radius ?? (point ? USUAL_POINT_RADIUS : 0);
export const pixelsOf = ({ strip, pixels }: Fixture) => (strip && pixels) || 1;
export const selectorOf = ({ region }: Fixture) =>
  typeof region === "string" ? { id: region } : (region ?? undefined);

export const TYPES = { rgb: "RGB", rgbw: "RGBW", dimmer: "Dimmer", custom: "Custom" };
export type FixtureType = keyof typeof TYPES;

export const typeOf = ({ type, channels }: Fixture) =>
  (channels ? "custom" : (type?.trim().toLowerCase() ?? "rgb")) as FixtureType;
export const orderOf = (fixture: Fixture) => fixture.order?.trim().toLowerCase() ?? typeOf(fixture);

const COLORS = ["red", "green", "blue", "white"];
export const CHANNEL_NAMES = [...COLORS, "dimmer"].flatMap((name) => [name, `${name}_fine`]);

/** What each channel of one pixel carries. */
export function layoutOf(fixture: Fixture) {
  if (fixture.channels) return fixture.channels;
  if (typeOf(fixture) === "dimmer") return ["dimmer"];
  return [...orderOf(fixture)].map((letter) => COLORS.find((color) => color.startsWith(letter)) ?? letter);
}

export const PROTOCOLS = { sacn: "sACN", artnet: "Art-Net" };
export type Protocol = keyof typeof PROTOCOLS;

export const protocolOf = ({ protocol }: { protocol: string }): Protocol => (/art/i.test(protocol) ? "artnet" : "sacn");

const PART_NAMES: Record<string, string> = { send: "Where to send", receive: "DMX in" };
const partName = (key: string) => PART_NAMES[key] ?? key;
const fixtureName = ({ id }: Fixture) => `The fixture “${id}”`;

const partsOf = ({ fixtures, ...rest }: FixtureFile): Parts => ({
  ...Object.fromEntries(Object.entries(rest).map(([key, value]) => [partName(key), value])),
  ...Object.fromEntries((fixtures ?? []).map((fixture) => [fixtureName(fixture), fixture])),
});

/** A fixture is one thing. One that only `mine` has takes the place in the list that it has there. */
export const mergeFiles: Merge<FixtureFile> = (base, mine, theirs, prefer) => {
  const { value: parts, conflicts } = mergeParts(partsOf(base), partsOf(mine), partsOf(theirs), prefer);
  const names = fixturesOf(theirs)
    .map(fixtureName)
    .filter((name) => parts[name]);
  for (const [index, name] of fixturesOf(mine).map(fixtureName).entries())
    if (parts[name] && !names.includes(name)) names.splice(index, 0, name);
  const keys = Object.keys({ ...theirs, ...mine }).map((key) => [key, parts[partName(key)]] as const);
  return { value: { ...Object.fromEntries(keys), fixtures: names.map((name) => parts[name] as Fixture) }, conflicts };
};
