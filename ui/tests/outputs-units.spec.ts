import { expect, test } from "@playwright/test";
import { pictureBox, placeIn, shareOf, WHOLE } from "../src/align/picture";
import { fieldOf } from "../src/align/warp";
import type { Alignment, Uv, UvBox } from "../src/engine/protocol";
import { displayOf, type Displays } from "../src/outputs/displays";
import { arranged, freeView, outlineOf, presetOf, presetViews, unlitPart, type Preset } from "../src/outputs/layouts";
import { nameLevels, shortName, splitName } from "../src/outputs/names";
import { landingOf, traceNeighbour } from "../src/outputs/neighbours";
import { rebased } from "../src/outputs/rebase";

const near = (values: number[], digits = 4) => values.map((value) => expect.closeTo(value, digits));

const SLANTED = {
  corners: [
    [0.1, 0.05],
    [0.95, 0.15],
    [0.9, 0.85],
    [0, 1],
  ],
  points: [{ id: "p1", anchor: [0.5, 0.5], dest: [0.5, 0.5], radius: 0.4 }],
  weights: [[0.04, -0.03]],
} as Alignment;
const SCAN = { columns: 2, rows: 2, offsets: [0, 0, 0.05, 0, 0, 0.02, 0.05, -0.02], id: "scan" };

test("every preset lights the whole canvas, with overlaps of 15 to 20%, and is known again", () => {
  for (let count = 1; count <= 8; count++) {
    for (const preset of ["row", "column", "grid", "stack"] as Preset[]) {
      expect(unlitPart(presetViews(preset, count).map(outlineOf)).share).toBe(0);
      const list = arranged(
        Array.from({ length: count }, (_, index) => ({ id: `${index}` })),
        preset,
      );
      expect(arranged(list, presetOf(list)!)).toEqual(list);
      expect(presetOf(list.with(0, { id: "0", view: [0, 0, 0.3, 0.9] }))).toBeUndefined();
    }
    for (const [index, [start, , end]] of presetViews("row", count).slice(1).entries())
      expect((presetViews("row", count)[index]![2] - start) / (end - start)).toBeCloseTo(0.175, 1.3);
  }
});

test("a new view covers what is unlit, and overlaps its neighbour", () => {
  const left = outlineOf([0, 0, 0.5, 1]);
  expect(unlitPart([left]).share).toBe(0.5);
  expect(freeView([left])).toEqual(near([0.4, 0, 1, 1], 2));
});

test("a rebased alignment sends every place of the canvas where it went before", () => {
  const from: UvBox = [0, 0, 0.6, 1];
  const to: UvBox = [0.1, 0.2, 0.8, 0.9];
  const { scan, ...change } = rebased(SLANTED, SCAN, from, to);
  // The engine solves the weights, and they scale as the field's offsets do.
  const after = fieldOf({ ...SLANTED, ...change, weights: [[(0.04 * 0.6) / 0.7, -0.03 / 0.7]] }, scan);
  for (const at of [...outlineOf([0.1, 0.1, 0.9, 0.9]), [0.45, 0.6] as Uv])
    expect(placeIn(to, after(...at))).toEqual(near(placeIn(from, fieldOf(SLANTED, SCAN)(...at)), 9));
  expect(placeIn(to, change.points[0]!.anchor)).toEqual(near([0.3, 0.5], 9));
});

test("the fit puts more or less than the view between the corners", () => {
  const boxOf = (fit: Alignment["fit"]) => pictureBox([0, 0, 0.5, 1], { fit, output: [200, 100] }, [200, 100]);
  expect(boxOf("fit")).toEqual([-0.25, 0, 0.75, 1]);
  expect(boxOf("fill")).toEqual([0, 0.25, 0.5, 0.75]);
});

test("a neighbour's edge is drawn where the warp shows that line of the canvas", () => {
  const picture: UvBox = [0, 0, 0.6, 1];
  const { edge } = traceNeighbour(outlineOf([0.3, -1, 2, 2]), picture, landingOf(SLANTED, SCAN));
  expect(edge.length).toBeGreaterThan(20);
  for (const [at] of edge) expect(fieldOf(SLANTED, SCAN)(...at)[0]).toBeCloseTo(shareOf(picture, [0.3, 0])[0], 3);
  expect(traceNeighbour(outlineOf([2, 0, 3, 1]), WHOLE, landingOf(SLANTED)).isNear).toBe(false);
});

test("a display is found by its index, its connector, or a part of one name", () => {
  const displays = [
    ["Built-in", "eDP-1"],
    ["EPSON PJ", "HDMI-1"],
    ["EPSON PJ", "DP-1"],
  ].map(([name, connector]) => ({ display: { name, connector } })) as Displays;
  const found = ["1", "dp-1", "built", "epson", "7"].map((display) =>
    displayOf({ settings: { id: "a", display }, display: null }, displays),
  );
  expect(found).toEqual([1, 2, 0, -1, -1]);
  expect(displayOf({ settings: { id: "a" }, display: displays[1]!.display }, displays)).toBe(1);
});

test("a name keeps the end that tells it from the others, and names keep clear of each other", () => {
  const ids = ["Facade projector left", "Facade projector centre", "Facade projector right top"];
  expect(ids.map((id) => splitName(id, ids)[1])).toEqual(["left", "centre", "right top"]);
  expect(splitName("output-2", ["main", "output-2"])).toEqual(["", "output-2"]);
  expect(splitName("beamer12", ["beamer1", "beamer12"])).toEqual(["beamer", "12"]);
  expect(shortName(ids[1]!, ids, 18)).toBe("Facade proj… centre");
  const boxes = presetViews("row", 3).map((view, index) => ({ view, ids: [ids[index]!] }));
  expect(nameLevels(boxes, [1600, 900])).toEqual([0.5, 0.5, 0.5]);
  expect(nameLevels(boxes, [330, 186])).toEqual([0.28, 0.72, 0.28]);
});
