import { expect, test } from "@playwright/test";
import { readFileSync } from "node:fs";
import { traceGrid } from "../src/align/grid";
import { fieldOf } from "../src/align/warp";
import { logarithmic } from "../src/controls/scale";
import type { Alignment, Corners, Problem } from "../src/engine/protocol";
import { pickerHex, projectedHex, withPickedHex } from "../src/scene/color";
import { parseScene, withParsedValue, type Path } from "../src/scene/document";
import { DRIVERS } from "../src/scene/drivers";
import { TERRAIN_PRESETS } from "../src/scene/inputs";
import { mergeTexts } from "../src/scene/mergeTexts";
import { movedPlane, windingOf } from "../src/scene/plane";
import { wordedProblems } from "../src/scene/problems";
import { withValue } from "../src/scene/text";

test("a swatch follows the scene's version and its highlights", () => {
  const swatches = (keys: object) =>
    ["#808080", "f00", [4, 1, -1], [1, 1, 1, 0.5]].map((color) =>
      projectedHex(color, parseScene(JSON.stringify(keys)).colorRules),
    );
  expect(swatches({ version: 1 })).toEqual(["#bcbcbc", "#ff0000", "#ffff00", "#bcbcbc"]);
  expect(swatches({ version: 2 })).toEqual(["#808080", "#ff0000", "#ffc480", "#bcbcbc"]);
  expect(swatches({ version: 2, highlights: "clip" })).toEqual(["#808080", "#ff0000", "#ffff00", "#bcbcbc"]);
});

const sceneSchema: unknown = JSON.parse(
  readFileSync(new URL("../../schemas/scene.schema.json", import.meta.url), "utf8"),
);

test("a driver's note, control and argument have the schema's limits", () => {
  type Rule = { then?: { properties?: Record<string, { minimum?: number; maximum?: number }> } };
  const rules = (sceneSchema as { $defs: { driver: { allOf: Rule[] } } }).$defs.driver.allOf;
  const fields = Object.values(DRIVERS).flatMap((driver) => driver.fields);
  for (const key of ["note", "cc", "index"]) {
    const limits = rules.map((rule) => rule.then?.properties?.[key]).find(Boolean);
    expect(fields.find((field) => field.key === key)).toMatchObject({ min: limits?.minimum, max: limits?.maximum });
  }
});

test("the terrain's presets are the schema's", () => {
  const schema = sceneSchema as {
    $defs: { generator: { properties: { preset: { enum: (string | null)[]; default: string } } } };
  };
  const { preset } = schema.$defs.generator.properties;
  expect(TERRAIN_PRESETS.toSorted()).toEqual(preset.enum.filter(Boolean).sort());
  expect(TERRAIN_PRESETS[0]).toBe(preset.default);
});

test("the last binding of a scene on one line can be removed", () => {
  const text = withValue('{"bindings":[{"id":"a"},{"id":"b"}]}', ["bindings", 1], undefined);
  expect(JSON.parse(text)).toEqual({ bindings: [{ id: "a" }] });
});

test("an edit of the parsed scene matches the same edit of its text", () => {
  const text = '{"bindings": [{"id": "a", "params": {"x": 1}}, {"id": "b", "opacity": 1}]}';
  const edits: [Path, unknown][] = [
    [["bindings", 0, "params", "x"], { driver: "clock.time" }],
    [["bindings", 0, "params", "x"], undefined],
    [["bindings", 0, "params", "x"], 2],
    [["bindings", 0, "params", "y"], 2],
    [["bindings", 0, "params"], 2],
    [["bindings", 1, "opacity"], 2],
    [["bindings", 1, "params"], { image: null }],
    [["bindings", 2], { id: "c" }],
    [["bindings", 0], undefined],
  ];
  for (const [path, value] of edits)
    expect(withParsedValue(parseScene(text), path, value)).toStrictEqual(parseScene(withValue(text, path, value)));
});

test("a run of numbers changes nothing else in the text", () => {
  const edits: [string, number][] = [
    ["x", 0.125],
    ["x", 3],
    ["y", 40],
    ["x", -1.5],
  ];
  const text = edits.reduce(
    (text, [key, value]) => withValue(text, [key], value),
    '{"a":{"x":0},"x":1, /* why */ "y":  2}',
  );
  expect(text).toBe('{"a":{"x":0},"x":-1.5, /* why */ "y":  40}');
});

test("edits inside a binding keep its indentation, the line ends and the text around it", () => {
  const textOf = (params: object) => {
    const bindings = [{ id: "a", params: { x: 1 } }, { id: "b", select: { all: true }, params }, { id: "c" }];
    return `// {\n${JSON.stringify({ bindings }, null, 2)}`.replaceAll("\n", "\r\n");
  };
  const edits: [string, unknown][] = [
    ["y", 0.125],
    ["y", 3],
    ["color", [1, 0, 0]],
    ["x", undefined],
  ];
  const text = edits.reduce(
    (text, [key, value]) => withValue(text, ["bindings", 1, "params", key], value),
    textOf({ x: 1 }),
  );
  expect(text).toBe(textOf({ y: 3, color: [1, 0, 0] }));
});

test("a problem is placed by its path, the nearest value to a missing key, or its binding", () => {
  const text = '{"bindings": [\n  {"id": "a"},\n  {\n    "id": 3}]}';
  const problem = { severity: "error", kind: "other", cause: "bad", path: null, bindings: [] } satisfies Problem;
  const problems = [{ path: "bindings[1].id" }, { path: "bindings[1].select" }, { bindings: ["a"] }];
  const worded = wordedProblems(
    problems.map((each) => ({ ...problem, ...each })),
    text,
  );
  expect(worded.map(({ line, column }) => [line, column])).toEqual([
    [4, 5],
    [3, 3],
    [2, 3],
  ]);
});

test("a nudge of a colour keeps its intensity, its alpha and the other channels", () => {
  const nudged = (color: unknown, channel: number) => {
    const hex = parseInt(pickerHex(color, 2).slice(1), 16) - (1 << (8 * (2 - channel)));
    return withPickedHex(color, `#${hex.toString(16).padStart(6, "0")}`, 2);
  };
  expect(nudged([2.2, 0.5, 0.12], 1)).toEqual([2.2, expect.closeTo(0.495, 1), 0.12]);
  expect(nudged([2.2, 0.5, 0.12], 0)).toEqual([expect.closeTo(2.18, 2), 0.5, 0.12]);
  expect(nudged([1, 0.5, 0, 0.25], 1)).toEqual([1, expect.closeTo(0.495, 1), 0, 0.25]);
  expect(nudged("#ff8020", 2)).toBe("#ff801f");
});

test("the fade is a cut at the bottom, and equal travel multiplies it", () => {
  const { valueAt, travelOf } = logarithmic(0.1, 30);
  expect([0, 0.04, 1].map(valueAt)).toEqual([0, 0.1, 30]);
  expect(travelOf(2) - travelOf(1)).toBeCloseTo(travelOf(20) - travelOf(10));
});

test("the drawn outline is where the picture's edge lands", () => {
  const alignment = {
    corners: [
      [0.1, 0.2],
      [0.9, 0],
      [1.1, 1],
      [0, 0.8],
    ],
    points: [{ dest: [0.5, 0.15], radius: 0.3 }],
    weights: [[0, -0.06]],
  } as unknown as Alignment;
  const field = fieldOf(alignment);
  expect(field(1.1, 1)).toEqual([expect.closeTo(1, 9), expect.closeTo(1, 9)]);
  const ends = traceGrid(alignment).outline.flat();
  const offEdge = ends.map((end) => Math.abs(Math.max(...field(...end).map((along) => Math.abs(along - 0.5))) - 0.5));
  expect(ends.length).toBeGreaterThan(200);
  expect(Math.max(...offEdge)).toBeLessThan(0.002);
});

const SQUARE: Corners = [
  [0.2, 0.2],
  [0.8, 0.2],
  [0.8, 0.8],
  [0.2, 0.8],
];

test("a plane's corner stops short of a dent, and a mirrored plane stays mirrored", () => {
  for (const start of [SQUARE, SQUARE.toReversed() as Corners])
    for (const corner of [0, 1, 2, 3, null])
      for (let angle = 0; angle < 16; angle++) {
        const moved = movedPlane(start, corner, [
          20 * Math.cos((angle * Math.PI) / 8),
          20 * Math.sin((angle * Math.PI) / 8),
        ]);
        expect(moved).not.toEqual(start);
        expect(windingOf(moved)).toBe(start === SQUARE ? 1 : -1);
      }
  expect(movedPlane(SQUARE, 0, [0.7, 0.7])[0][0]).toBeCloseTo(0.5, 1);
});

test("a merge never mixes text with another kind of image, and takes an input named text as any other", () => {
  const scene = (params: object) => JSON.stringify({ bindings: [{ id: "a", params }] });
  const merge = (base: object, mine: object, theirs: object) =>
    mergeTexts(scene(base), scene(mine), scene(theirs), "mine");
  const [text, photo] = [{ text: "A" }, { surface: "photo" }];
  expect(merge({ image: text }, { image: { ...text, align: "left" } }, { image: photo }).conflicts).toHaveLength(1);
  expect(merge({}, { text }, { gain: 2 }).conflicts).toEqual([]);
});
