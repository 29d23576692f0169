import type { Page } from "@playwright/test";
import type { Uv } from "../src/engine/protocol";
import { dragOn, holding, idsIn, isMarked, maskIn, press } from "./support/cutting";
import { expect, test } from "./support/fixtures";
import { button, open, pickRegion, placeIn, slide, slider, status, submit, surface, swipe } from "./support/operator";
import { wall } from "./support/pictures";
import { AT, SHAPES } from "./support/show";

const at = (x: number, y: number): Uv => [x / 320, y / 180];
/** Each edge is within a pixel. */
const near = (...edges: number[]) => edges.map((edge) => expect.closeTo(edge, -0.4));

async function addRegion(page: Page, name: string) {
  await submit(page, "Name of the new region", name);
  await expect(status(page, "Outcome")).toContainText(`Added “${name}”.`);
}

async function reshape(page: Page, action: string) {
  await button(page, action).click();
  await expect(status(page, "Outcome")).toContainText("Reshaped");
}

test.use({ show: { ...SHAPES, photo: wall([225, 220, 210]) } });

test.beforeEach(async ({ page }) => {
  await open(page, "prepare");
  await button(page, "Cut").click();
});

test("shapes are drawn, snap to the photo, and are undone and redone", async ({ page, engine }) => {
  await button(page, "Ellipse").click();
  await holding(page, "Shift", () => dragOn(page, at(140, 100), at(200, 130)));
  await button(page, "Rectangle").click();
  await holding(page, "Alt", () => dragOn(page, at(160, 120), at(180, 140)));
  const marked = () => Promise.all([at(170, 150), at(170, 130), at(143, 103)].map((place) => isMarked(page, place)));
  await expect.poll(marked).toEqual([true, false, false]);
  await page.keyboard.press("Control+z");
  await expect.poll(marked).toEqual([true, true, false]);
  await page.keyboard.press("Control+Shift+z");
  await expect.poll(marked).toEqual([true, false, false]);
  await button(page, "Clear").click();
  await button(page, "Undo the last stroke").click();
  await addRegion(page, "coin");
  const coin = await maskIn(engine, "coin");
  expect([coin.box, coin.levelAt(at(170, 130))]).toEqual([near(140, 100, 200, 160), 0]);

  // With no stroke left, the keys go on to the cuts.
  await button(page, "Snap").click();
  await page.keyboard.press("Control+z");
  await expect(status(page, "Outcome")).toContainText("Removed “coin”.");
  await page.keyboard.press("Control+Shift+z");
  await expect(status(page, "Outcome")).toContainText("Added “coin”.");
  await button(page, "Redo the cut").click();
  await expect(page.getByRole("alert")).toContainText("No cut has been undone");

  // The door's pixels run from (54, 63) to (106, 153). The drag misses each corner by over two.
  await page.keyboard.press("Escape");
  await page.mouse.move(...(await placeIn(surface(page), at(50, 50))));
  await expect(page.locator(".snap-tip")).toBeVisible();
  await dragOn(page, at(52.3, 61.3), at(107.7, 154.7));
  await addRegion(page, "door");
  expect((await maskIn(engine, "door")).box).toEqual([54, 63, 106, 153]);
});

test("a curve is cut as it was shown, and its points can be changed later", async ({ page, engine }) => {
  await button(page, "Curve").click();
  await holding(page, "Shift", () => press(page, at(130, 170), at(210, 170)));
  await press(page, at(200, 60), at(170, 20), at(140, 60));
  const shown = await page.locator(".marks").evaluate((canvas: HTMLCanvasElement) => {
    const { data } = canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height);
    const alphaAt = (x: number, y: number) =>
      data[4 * (Math.floor((y * canvas.height) / 180) * canvas.width + Math.floor((x * canvas.width) / 320)) + 3]!;
    return Array.from({ length: 320 * 180 }, (_, index) => alphaAt((index % 320) + 0.5, Math.floor(index / 320) + 0.5));
  });
  await addRegion(page, "arch");
  const arch = await maskIn(engine, "arch");
  const cutAt = (index: number) => arch.levelAt(at((index % 320) + 0.5, Math.floor(index / 320) + 0.5));
  expect(shown.filter((level) => level > 127).length).toBeGreaterThan(8000);
  expect(shown.filter((level, index) => Math.abs(level - cutAt(index)) > 200)).toEqual([]);

  await button(page, "Edit points").click();
  await expect(button(page, "Keep this shape")).toBeEnabled();
  await dragOn(page, at(210, 170), at(250, 170));
  await dragOn(page, at(170, 170), at(170, 140));
  await page.mouse.click(...(await placeIn(surface(page), at(170, 20))), { button: "right" });
  await press(page, at(140, 60));
  await button(page, "Make it sharp").click();
  await page.reload();
  await reshape(page, "Keep this shape");
  const points = [at(130, 170), at(170, 140), at(250, 170), at(200, 60), at(140, 60)];
  expect(await engine.call("pack.outline", { id: "arch" })).toMatchObject({
    traced: false,
    strokes: [{ curve: points.map((point) => point.map((along) => expect.closeTo(along, 2))), corners: [0, 1, 2, 4] }],
  });

  // A region that was never drawn is traced.
  await pickRegion(page, AT.slab, "slab");
  await expect(button(page, "Keep this shape")).toBeEnabled();
  await dragOn(page, at(300, 20), at(315, 5));
  await reshape(page, "Keep this shape");
  expect((await maskIn(engine, "slab")).box.slice(1, 3)).toEqual(near(5, 315));
});

test("regions are duplicated, grown, shrunk, feathered, filled and named by tag", async ({ page, engine }) => {
  await button(page, "ring").click();
  await reshape(page, "Fill holes");
  expect((await maskIn(engine, "ring")).levelAt(AT.gap)).toBe(255);

  await button(page, "slab").click();
  await submit(page, "Pixels to grow, shrink or feather", "10");
  await button(page, "Shrink").click();
  await expect.poll(async () => (await maskIn(engine, "slab")).box).toEqual([230, 30, 290, 150]);
  await submit(page, "Pixels to grow, shrink or feather", "4");
  await reshape(page, "Grow");
  expect((await maskIn(engine, "slab")).box).toEqual([226, 26, 294, 154]);
  await reshape(page, "Feather");
  expect((await maskIn(engine, "slab")).levelAt(at(226.5, 90))).toBeCloseTo(160, -2.1);

  await button(page, "core").click();
  const { box } = await maskIn(engine, "core");
  await button(page, "Duplicate").click();
  await submit(page, "Right, px", "0");
  await submit(page, "Down, px", "-30");
  await dragOn(page, at(100, 90), at(190, 90));
  await button(page, "Place the copy").click();
  await expect(status(page, "Outcome")).toContainText("Added");
  const copy = (await idsIn(engine)).find((id) => /^core./.test(id))!;
  expect((await maskIn(engine, copy)).box).toEqual(near(...box.map((edge, side) => edge + (side % 2 ? -30 : 90))));

  for (const name of ["pane", "speck"])
    await engine.call("pack.edit", {
      action: "grid",
      name,
      rows: 1,
      columns: 2,
      quad: [at(0, 0), at(20, 0), at(20, 9), at(0, 9)],
    });
  await button(page, "Regions by tag").click();
  await submit(page, "Name for pane", "Skylight");
  // The group's chip, with its count, reads the same as the second region's, so the first is awaited.
  await expect(button(page, "Skylight 1")).toBeVisible();
  await button(page, "Remove all of speck").click();
  await expect(status(page, "Outcome")).toContainText("Removed “speck_01” and “speck_02”.");
  expect((await engine.call("pack.info")).groups).toMatchObject([{ id: "Skylight", members: ["pane_01", "pane_02"] }]);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 720 } });

  test("a grid in perspective becomes the regions that its preview shows", async ({ page, engine }) => {
    const on = (place: Uv) => placeIn(surface(page), place);
    await button(page, "Grid").tap();
    for (const corner of [at(280, 120), at(30, 20), at(30, 160), at(250, 30)])
      await page.touchscreen.tap(...(await on(corner)));
    await swipe(page, await on(at(250, 30)), await on(at(280, 60)));
    await submit(page, "Columns", "4");
    await slide(slider(page, "Gap across"), 0.3);
    const preview = await page.locator("[data-kind=grid] path").first().getAttribute("d");
    const cells = preview!
      .split("Z")
      .slice(0, -1)
      .map((cell) => cell.slice(1).split(/[ ,]/).map(Number));
    await page.getByLabel("Name of the new regions").fill("window");
    await button(page, "Add 8 regions").tap();
    await expect(status(page, "Outcome")).toContainText("Added");

    const widths = [];
    for (const [index, cell] of cells.entries()) {
      const [xs, ys] = [0, 1].map((axis) => cell.filter((_, place) => place % 2 === axis)) as [number[], number[]];
      const { box } = await maskIn(engine, `window_0${index + 1}`);
      expect(box).toEqual(near(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)));
      widths.push(box[2] - box[0]);
    }
    expect(cells[3]!.slice(2, 4)).toEqual(near(280, 60));
    expect(widths[0]).toBeGreaterThan(2 * widths[3]!);
  });
});
