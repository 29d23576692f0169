import type { Corners } from "../src/engine/protocol";
import { mergeTexts } from "../src/scene/mergeTexts";
import { movedPlane, windingOf } from "../src/scene/plane";
import { expect, test } from "./support/fixtures";
import { button, item, open, placeIn, status, surface, swipe } from "./support/operator";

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

test.describe("on a tablet", () => {
  test.use({ hasTouch: true });

  test("a plane follows a finger and the keys, and each drag is one step of undo", async ({ page, engine }) => {
    const plane = async () => (await engine.bindings())[0]!.plane;
    await open(page, "prepare");
    await item(page, "wash").getByRole("button").first().click();
    await expect(item(page, "wash")).toContainText("Detail needs a photo");
    await button(page, "Pin to a wall").click();
    await expect.poll(plane).toHaveLength(4);
    const start = (await plane())!;

    await swipe(page, await placeIn(button(page, "The whole plane")), await placeIn(surface(page), [0.4, 0.5]));
    await expect.poll(async () => (await plane())![2][0]).toBeCloseTo(0.5, 2);
    const shifted = (await plane())!;

    // The corner is dragged right across the plane, with a pause that would end any other control's step.
    await page.clock.install();
    await page.mouse.move(...(await placeIn(button(page, "Top left corner"))));
    await page.mouse.down();
    await page.mouse.move(...(await placeIn(surface(page), [0.2, 0.1])));
    await expect.poll(async () => (await plane())![0][0]).toBeCloseTo(0.2, 2);
    await page.clock.fastForward(2000);
    await page.mouse.move(...(await placeIn(surface(page), [0.9, 0.95])), { steps: 6 });
    await page.mouse.up();
    await expect(status(page, "Scene")).toHaveText("Saved");
    const dragged = (await plane())!;
    expect(dragged[0][0]).toBeGreaterThan(0.3);

    await page.keyboard.press("Shift+ArrowLeft");
    await expect.poll(async () => (await plane())![0][0]).toBeCloseTo(dragged[0][0] - 10 / 320, 4);
    for (const before of [dragged, shifted, start]) {
      await page.keyboard.press("Control+z");
      await expect.poll(plane).toEqual(before);
    }
    await button(page, "Unpin").click();
    await expect.poll(plane).toBeUndefined();
    await expect(button(page, "The whole plane")).toBeHidden();
  });
});
