import { expect, test } from "@playwright/test";
import { readFileSync } from "node:fs";
import { parseScene } from "../src/scene/document";
import { colorAt, numberAt, shaped, type Key } from "../src/scene/keys";
import { mergeTexts } from "../src/scene/mergeTexts";
import { withValue } from "../src/scene/text";
import { moved, pasted, removed, retargeted, withKey, withNewSpan, type Change } from "../src/timeline/model/edits";
import { gridLines, gridOf } from "../src/timeline/model/grid";
import { editOf, hasOtherDriver, pieceOf, POST_INPUTS, type Piece } from "../src/timeline/model/lanes";
import { Reports } from "../src/timeline/model/reports";
import { keySelection, pickedOf, spanSelection } from "../src/timeline/model/selection";
import { snappedShift } from "../src/timeline/model/snap";
import { keysOf, newSpan, reshaped, shapeOf, spansOf, withSpan } from "../src/timeline/model/spans";
import { thinned, withMove, withTake } from "../src/timeline/model/thinning";
import { barText, clockText, parseClock } from "../src/timeline/model/time";
import { fitted, showing, timeOf, zoomed } from "../src/timeline/model/viewport";
import { seeded } from "./support/random";

const LENGTH = 20;
const TEMPO = { bpm: 120, firstBeat: 0.25 };
const INPUTS = [{ name: "gain" }, { name: "tint", type: "color" }, { name: "image", type: "image" }];

const keysAt = (...pairs: [number, Key["value"]][]): Key[] => pairs.map(([at, value]) => ({ at, value }));
const pairsOf = (keys: unknown) => (keys as Key[]).map(({ at, value }) => [at, value]);
const keyed = (keys: Key[], more?: object) => ({ driver: "keys", keys, ...more });

function pieceWith(...bindings: object[]) {
  const all = bindings.map((binding, index) => ({ id: `b${index}`, effect: { inputs: INPUTS }, ...binding }));
  return pieceOf(parseScene(JSON.stringify({ transport: { bpm: 120, first_beat: 0.25 }, bindings: all })), [], LENGTH);
}

const rowOf = (piece: Piece, name: string, lane = "b0") =>
  piece.lanes.get(lane)!.rows.find((row) => row.name === name)!;

/** What a change writes, by each place within its binding. */
const writtenBy = (piece: Piece, { rows }: Change) =>
  Object.fromEntries(
    [...rows].map(([id, { keys, rest = 0 }]) => {
      const [path, value] = editOf(piece.rows.get(id)!, keys, piece.tempo, rest);
      return [path.slice(1).join("."), value];
    }),
  );

test("keys ease, step and rest at both ends, and a driver is shaped in order", () => {
  const at = (ease: Key["ease"]) =>
    numberAt(
      [
        { at: 1, value: 0, ease },
        { at: 5, value: 16 },
      ],
      2,
    );
  expect((["linear", "smooth", "in", "out", "hold"] as const).map(at)).toEqual([4, 2.5, 1, 7, 0]);
  const step = keysAt([1, 2], [3, 4], [3, 9]);
  expect([0, 2, 3, 8].map((time) => numberAt(step, time))).toEqual([2, 3, 9, 9]);
  expect(colorAt(keysAt([0, "#000"], [2, "#fff"]), 1, 2)).toEqual([0.5, 0.5, 0.5]);
  const driver = { driver: "midi.cc", curve: keysAt([0, 1], [1, 0]), range: [2, 6] as [number, number], scale: 2 };
  expect([shaped(driver, 0.25), shaped({ ...driver, clamp: true }, 0.25)]).toEqual([10, 6]);
});

test("times are read as people type them, and shown in bars from the first beat", () => {
  expect(["62.5", " 1:02,5 ", "90 s", ".5", "", "soon", "-1"].map(parseClock)).toEqual([
    62.5,
    62.5,
    90,
    0.5,
    undefined,
    undefined,
    undefined,
  ]);
  expect([clockText(59.9996), clockText(62.5, 1), clockText(5, 0)]).toEqual(["1:00.000", "1:02.5", "0:05"]);
  expect([0, 0.25, 2.2496, 3.3].map((time) => barText(time, TEMPO))).toEqual(["0.4", "1.1", "2.1", "2.3"]);
});

test("a zoom keeps the time under the pointer, and stops at the whole piece", () => {
  const whole = fitted(1000, 300);
  const near = zoomed(whole, 8, 700, 300);
  expect(timeOf(near, 700)).toBeCloseTo(timeOf(whole, 700));
  expect(zoomed(near, 0.001, 100, 300)).toEqual({ ...whole, from: expect.closeTo(whole.from) });
  expect(showing(near, timeOf(near, 500), 300)).toBe(near);
  expect(timeOf(showing(near, 20, 300), 50)).toBeCloseTo(20);
});

test("a drag snaps by its nearest edge, and to what was placed before the music", () => {
  const targets = { placed: [10], onsets: [4.02, 9.96], grid: { tempo: TEMPO, beats: 1 }, reach: 0.08 };
  const landings = [9.95, 4, 5.7, 5.5].map((time) => snappedShift([0], time, targets).on);
  expect(landings).toEqual([10, 4.02, 5.75, undefined]);
  expect(snappedShift([0], 4, { ...targets, grid: { tempo: TEMPO, beats: 0.5 } }).on).toBe(4.02);
  expect(snappedShift([1, 7], 2.99, targets)).toEqual({ by: 3, on: 10 });
});

test("any opacity's spans give back the same curve", () => {
  const random = seeded(7);
  const pick = <T>(...choices: T[]) => random.pick(choices);
  for (let round = 0; round < 300; round++) {
    let at = 0;
    const keys = Array.from({ length: pick(1, 2, 4, 7) }, (): Key => ({
      at: (at += pick(0, 1, 2)),
      value: pick(0, 0, 0.5, 1),
      ease: pick(undefined, "hold", "smooth"),
    }));
    const again = keysOf(spansOf(keys, LENGTH), LENGTH);
    const times = Array.from({ length: 55 }, (_, index) => 0.1 + 0.4 * index);
    const errors = times.map((time) => Math.abs((again.length > 0 ? numberAt(again, time) : 0) - numberAt(keys, time)));
    expect(Math.max(...errors), JSON.stringify(keys)).toBeLessThan(1e-9);
  }
});

test("a span keeps its fades when it is trimmed, and makes room for itself", () => {
  const span = newSpan(2, 10, 1);
  expect(shapeOf(reshaped(span, { start: 4 }))).toEqual({ start: 4, end: 10, fadeIn: 0.5, fadeOut: 0.5 });
  expect(shapeOf(reshaped(span, { end: 2.5 }))).toEqual({ start: 2, end: 2.5, fadeIn: 0.25, fadeOut: 0.25 });
  expect(shapeOf(reshaped(span, { fadeIn: 99 }))).toMatchObject({ fadeIn: 7.5, fadeOut: 0.5 });
  const ends = spansOf(keysOf(withSpan([span], newSpan(4, 6, 1)), LENGTH), LENGTH).map(shapeOf);
  expect(ends.map(({ start, end }) => [start, end])).toEqual([
    [2, 4],
    [4, 6],
    [6, 10],
  ]);
});

test("a new span has the fades of the selected one, as far as they fit", () => {
  const model = reshaped(newSpan(2, 10, 1), { fadeIn: 0, fadeOut: 3 });
  expect(shapeOf(newSpan(20, 40, 1, model))).toMatchObject({ fadeIn: 0, fadeOut: 3 });
  expect(shapeOf(newSpan(20, 24, 1, model))).toMatchObject({ fadeIn: 0, fadeOut: 1 });
});

test("ins and outs go to the scale of an opacity's other driver, and start a clip", () => {
  const piece = pieceWith({ opacity: { driver: "audio.band", band: "low" }, params: { image: { clip: "a.mov" } } });
  const change = withNewSpan(piece, piece.lanes.get("b0")!, newSpan(2.00049, 6, 1));
  expect(writtenBy(piece, change)).toEqual({ "0.opacity.scale": keyed(keysAt([2, 0], [2.5, 1], [5.5, 1], [6, 0])) });
  expect(change.clips).toEqual([{ laneId: "b0", input: "image", start: 2.00049 }]);
});

test("a span takes its keys along, and the clip that begins in it", () => {
  const opacity = keyed(keysOf([newSpan(2, 6, 1), newSpan(10, 14, 1)], LENGTH));
  const piece = pieceWith({
    opacity,
    params: { gain: keyed(keysAt([2, 0], [6, 1], [9, 0])), image: { clip: "a.mov", start: 1 } },
  });
  const lane = piece.lanes.get("b0")!;
  const [first, second] = lane.spans.map((span) => moved(piece, pickedOf(piece, spanSelection(lane, span, true)), 1));
  expect(pairsOf(writtenBy(piece, first!)["0.params.gain.keys"])).toEqual([
    [3, 0],
    [7, 1],
    [9, 0],
  ]);
  expect([first!.clips.map(({ start }) => start), second!.clips]).toEqual([[2], []]);
});

test("keys in beats are edited in seconds and written in beats, and the others stay exact", () => {
  const piece = pieceWith({ params: { gain: keyed(keysAt([4, 1], [1 / 3, 0]), { unit: "beats" }) } });
  const row = rowOf(piece, "gain");
  expect(row.keys[1]!.at).toBe(2.25);
  const change = moved(piece, pickedOf(piece, keySelection(row, [1])), 1, -0.5);
  expect(pairsOf(writtenBy(piece, change)["0.params.gain.keys"])).toEqual([
    [1 / 3, 0],
    [6, 0.5],
  ]);
});

test("a row's last key leaves its value, and the driver's range", () => {
  for (const [more, left] of [
    [{}, 0.5],
    [{ clamp: false }, 0.5],
    [{ range: [2, 4] }, { driver: "const", value: 0.5, range: [2, 4] }],
  ] as const) {
    const piece = pieceWith({ params: { gain: keyed(keysAt([1, 0.5]), more) } });
    const change = removed(piece, pickedOf(piece, keySelection(rowOf(piece, "gain"), [0])));
    expect(writtenBy(piece, change)).toEqual({ "0.params.gain": left });
  }
});

test("a row that has lost its keys takes new ones, and keeps its range and scale", () => {
  const [opacity, gain] = [
    { driver: "const", value: 0, scale: 0.5 },
    { driver: "const", value: 0.25, range: [2, 4] },
  ];
  const piece = pieceWith({ opacity, params: { gain } });
  const [lane, row] = [piece.lanes.get("b0")!, rowOf(piece, "gain")];
  expect([lane.rows.some(hasOtherDriver), lane.gate.fixed, row.fixed]).toEqual([false, 0, 0.25]);
  expect(writtenBy(piece, withNewSpan(piece, lane, newSpan(2, 6, 1)))).toEqual({
    "0.opacity": keyed(newSpan(2, 6, 1), { scale: 0.5 }),
  });
  expect(writtenBy(piece, withKey(row, 1, 0.5))).toEqual({
    "0.params.gain": keyed(keysAt([1, 0.5]), { range: [2, 4] }),
  });
});

test("a span leaves the key of a neighbour that it touches", () => {
  const opacity = keyed(keysOf([newSpan(2, 6, 1), newSpan(6, 10, 1)], LENGTH));
  const gain = keysAt([2, 0], [6, 1], [6, 0], [10, 1]);
  const piece = pieceWith({ opacity, params: { gain: keyed(gain) } });
  const lane = piece.lanes.get("b0")!;
  const left = lane.spans.map(
    (span) => writtenBy(piece, removed(piece, pickedOf(piece, spanSelection(lane, span, true))))["0.params.gain.keys"],
  );
  expect(left).toEqual([gain.slice(2), gain.slice(0, 2)]);
});

test("a fade outside the piece is kept, and a cut at either end stays lit", () => {
  const span = newSpan(-2, LENGTH + 0.5, 1);
  expect(keysOf([span], LENGTH)).toEqual(span);
  const cut = keysAt([0, 0], [0, 1], [LENGTH, 1], [LENGTH, 0]);
  expect(keysOf([cut], LENGTH)).toEqual(cut.slice(1, 3));
});

test("a post stage with a binding's id has a lane of its own, and the same overrides", () => {
  const scene = { bindings: [{ id: "glow", effect: "flash" }], post: [{ id: "glow", effect: "bloom" }] };
  const piece = pieceOf(parseScene(JSON.stringify(scene)), [], LENGTH);
  const gates = [...piece.lanes.values()].map(({ gate }) => piece.rows.get(gate.id)!);
  expect(gates.map(({ path, bindingId }) => [path[0], bindingId])).toEqual([
    ["bindings", "glow"],
    ["post", "glow"],
  ]);
});

test("the grid ends whatever the first beat, and a tempo of 0 counts as 1", () => {
  const view = fitted(1000, LENGTH);
  const beatsOf = (transport: object) => {
    const { tempo } = pieceOf(parseScene(JSON.stringify({ transport })), [], LENGTH);
    return [...gridLines(view, tempo, gridOf(view, tempo))].map(({ beat }) => beat);
  };
  expect(beatsOf({ bpm: 120, first_beat: 0.25 }).slice(0, 3)).toEqual([0, 1, 2]);
  expect(beatsOf({ first_beat: 1e17 }).length).toBeLessThan(100);
  expect(beatsOf({ bpm: 0 })).toEqual([0, 0.25]);
});

test("reports that come late are no seek, and nor is their catching up", () => {
  /** The last verdict on a second of reports, which begin at `from` and are all `ahead` of the page. */
  const verdictOn = (reports: Reports, from: number, ahead: number, atMs: number) =>
    Array.from({ length: 10 }, (_, index) => reports.judge(from + index / 10, ahead, atMs + 100 * index)).at(-1);
  const after = (from: number, ahead: number, correction = 0) => {
    const reports = new Reports();
    expect(verdictOn(reports, 10, 0, 0)).toBe("near");
    reports.noteCorrection(correction);
    return verdictOn(reports, from, ahead, 3000);
  };
  expect([after(11, -2), after(13, 2, -2)]).toEqual(["lag", "lag"]);
  expect([after(5, -8), after(15, 2), after(20, 9, -2)]).toEqual(["seek", "seek", "seek"]);
});

test("a copy goes to the row in focus if that is of its kind, and makes a step where it touches", () => {
  const piece = pieceWith({ params: { gain: keyed(keysAt([0, 0], [2, 1])) } }, {});
  const gain = rowOf(piece, "gain");
  const copy = pickedOf(piece, keySelection(gain, [0, 1]));
  const onto = (name: string) => retargeted(piece, copy, { laneId: "b1", rowId: rowOf(piece, name, "b1").id });
  expect(writtenBy(piece, pasted(piece, onto("detail"), 5))).toEqual({ "1.detail": keyed(keysAt([5, 0], [7, 1])) });
  expect(onto("tint").keys).toEqual([]);
  expect(pairsOf(pasted(piece, copy, 2).rows.get(gain.id)!.keys)).toEqual([
    [0, 0],
    [2, 1],
    [2, 0],
    [4, 1],
  ]);
  expect(pairsOf(withKey(gain, 2.0004, 0.3).rows.get(gain.id)!.keys)).toEqual([
    [0, 0],
    [2, 0.3],
  ]);
});

test("a knob's rest is held, and the gap between two of its messages is not", () => {
  const [moved, still] = [
    { at: 1, value: 0 },
    { at: 1.05, value: 0 },
  ];
  expect([1.1, 2].map((at) => withMove([moved, still], { at, value: 1 }, moved.at).includes(still))).toEqual([
    false,
    true,
  ]);
});

test("a take is thinned to within its tolerance, and leaves the curve outside it", () => {
  const samples = Array.from({ length: 240 }, (_, index) => ({ at: 4 + index / 60, value: Math.sin(index / 40) ** 2 }));
  const take = thinned(samples, 0.015);
  expect(take.length).toBeLessThan(samples.length / 8);
  const old = keysAt([0, 0], [6, 0.6], [12, 0]);
  const keys = withTake(old, take, 0);
  for (const { at, value } of samples) expect(Math.abs(numberAt(keys, at) - value)).toBeLessThanOrEqual(0.015);
  for (const time of [1, 3.9, 8.1, 11]) expect(numberAt(keys, time)).toBeCloseTo(numberAt(old, time));
});

test("keys are written one to a line, and keep their comments", () => {
  const text = withValue('{\n  "params": { "gain": 1 }\n}', ["params", "gain"], keyed(keysAt([1, 0], [2, [1, 0, 0]])));
  expect(text).toBe(`{
  "params": { "gain": { "driver": "keys", "keys": [
    { "at": 1, "value": 0 },
    { "at": 2, "value": [1, 0, 0] }
  ] } }
}`);
  const typed = `[
  // The intro.
  {"at": 1.0, "value": 0},
  { "at": 2, "value": 1 }, // The drop.
  { "at": 3, "value": 0 }, // Dark again.
  { "at": 4, "value": 1 }
]`;
  expect(withValue(typed, [], keysAt([0, 1], [1, 0], [2.5, 1], [4, 1]))).toBe(`[
  { "at": 0, "value": 1 },
  // The intro.
  {"at": 1.0, "value": 0},
  { "at": 2.5, "value": 1 }, // The drop.
  // Dark again.
  { "at": 4, "value": 1 }
]`);
});

test("a list of lists is not taken for keys", () => {
  const plane = [
    [0.1, 0.2],
    [0.9, 0.2],
  ];
  expect(JSON.parse(withValue("{}", ["plane"], plane))).toEqual({ plane });
});

test("two people's markers merge, and their edits of one row's keys are a conflict", () => {
  const marker = (name: string, at: number) => ({ at, name });
  const base = withValue(withValue("{}", ["markers"], [marker("intro", 1)]), ["keys"], keysAt([1, 0]));
  const withMarker = (name: string) => withValue(base, ["markers"], [marker("intro", 1), marker(name, 9)]);
  const { value, conflicts } = mergeTexts(base, withMarker("drop"), withMarker("coda"), "mine");
  expect([
    parseScene(value)
      .markers?.map(({ name }) => name)
      .sort(),
    conflicts,
  ]).toEqual([["coda", "drop", "intro"], []]);
  const [mine, theirs] = [2, 3].map((at) => withValue(base, ["keys"], keysAt([at, 0])));
  expect(mergeTexts(base, mine!, theirs!, "mine").conflicts).toHaveLength(1);
});

test("a post stage's rows have the manual's inputs and defaults", () => {
  const manual = readFileSync(new URL("../../docs/scenes.md", import.meta.url), "utf8");
  const table = /^\| `bloom` \|[^]*?\n\n/m.exec(manual)![0];
  const documented = [...table.matchAll(/\| `(\w+)` \| ([\d.]+) \|/g)].map(([, name, value]) => [name, Number(value)]);
  expect(
    Object.values(POST_INPUTS)
      .flat()
      .map((input) => [input.name, input.default]),
  ).toEqual(documented);
});
