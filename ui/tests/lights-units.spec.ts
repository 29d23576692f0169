import { expect, test } from "@playwright/test";
import { mergeFiles, type Fixture } from "../src/prepare/lights/fixtureFile";
import { moved, pixelPlaces } from "../src/prepare/lights/geometry";
import { addressText, faultOf, freeAddress, spansOf } from "../src/prepare/lights/patch";
import { readLayout, readUniverses, universesText } from "../src/prepare/lights/typedLists";

const lamp = (id: string, channel: number, keys: Partial<Fixture> = {}): Fixture => ({
  ...{ id, universe: 1, channel, point: [0.5, 0.5] },
  ...keys,
});
const strip = (channel: number, pixels: number, keys: Partial<Fixture> = {}) =>
  lamp("eaves", channel, { point: null, strip: [0.1, 0.9].map((u) => [u, 0.5]), pixels, ...keys });

test("a strip that wraps splits no pixel", () => {
  const rangesOf = (fixture: Fixture) => spansOf(fixture).map(({ universe, first, last }) => [universe, first, last]);
  expect(rangesOf(strip(505, 175, { wrap: true }))).toEqual([
    [1, 505, 510],
    [2, 1, 510],
    [3, 1, 9],
  ]);
  expect(rangesOf(strip(1, 128, { type: " RGBW", wrap: true }))).toEqual([[1, 1, 512]]);
  expect(addressText(strip(505, 175, { wrap: true }))).toBe("1/505 to 3/9");
  expect(addressText(lamp("tree", 512, { type: "dimmer" }))).toBe("1/512");
});

test("a fault names what is in the way, and a free address has none", () => {
  const file = {
    fixtures: [lamp("a", 1), lamp("b", 6), lamp("c", 509)],
    receive: { protocol: "sacn", universes: [2] },
  };
  expect(faultOf(lamp("new", 4), file)?.message).toBe("“b” has channels 6–8 of universe 1.");
  expect(faultOf(lamp("b", 4), file)).toBeUndefined();
  expect(faultOf(strip(400, 60), file)).toMatchObject({ remedy: "wrap" });
  const from = { universe: 1, channel: 1 };
  expect(freeAddress(lamp("new", 1), file, from)).toEqual({ universe: 1, channel: 9 });
  expect(freeAddress(lamp("new", 1, { channels: ["dimmer", 0] }), file, from)).toEqual({ universe: 1, channel: 4 });
  expect(freeAddress(strip(1, 170), file, from), "the desk's universe is passed").toEqual({ universe: 3, channel: 1 });
  expect(freeAddress(strip(1, 171), file, from)).toBeUndefined();
  expect(freeAddress(strip(1, 171, { wrap: true }), file, from)).toEqual({ universe: 3, channel: 1 });
});

test("lists are read as people type them", () => {
  expect(readLayout(' Dimmer;R g, "blue", Blue fine,0 255 ')).toEqual([
    "dimmer",
    "red",
    "green",
    "blue",
    "blue_fine",
    0,
    255,
  ]);
  expect(() => readLayout("red, amber")).toThrow("“amber” is not");
  expect(() => readLayout("256")).toThrow("“256” is not");
  expect(readUniverses("0, 4 – 6 5;9")).toEqual([0, 4, 5, 6, 9]);
  expect(universesText([0, 4, 5, 6, 9])).toBe("0, 4-6, 9");
  for (const text of ["6-4", "one", "64000", "1-9999"]) expect(() => readUniverses(text)).toThrow(`“${text}” is`);
});

test("pixels are spread evenly round a corner, and a strip keeps its shape at the edge", () => {
  const path = [
    [0, 0],
    [0.5, 0],
    [0.5, 1],
  ] satisfies Fixture["strip"];
  expect(pixelPlaces(path, 4, [200, 100]).places).toEqual([
    [0.125, 0],
    [0.375, 0],
    [0.5, 0.25],
    [0.5, 0.75],
  ]);
  expect(moved(strip(1, 4), [0.5, -0.25]).strip).toEqual([
    [0.2, 0.25],
    [1, 0.25],
  ]);
});

test("an undo puts a fixture back in its place, and keeps what others have changed", () => {
  const [a, b, c, theirs] = [lamp("a", 1), lamp("b", 4), lamp("c", 7), lamp("c", 20)];
  const [before, after] = [{ fixtures: [a, b, c] }, { fixtures: [a, c] }];
  expect(mergeFiles(after, before, { rate: 30, fixtures: [a, theirs] }, "theirs")).toEqual({
    value: { rate: 30, fixtures: [a, b, theirs] },
    conflicts: [],
  });
});
