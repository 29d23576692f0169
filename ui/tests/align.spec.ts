import { pathOf, traceGrid } from "../src/align/grid";
import type { Uv } from "../src/engine/protocol";
import { expect, test } from "./support/fixtures";
import { button, open, placeIn, slide, slider, status, swipe } from "./support/operator";
import { AT } from "./support/show";

const near = (place: number[], digits = 2) => place.map((along) => expect.closeTo(along, digits));

test.beforeEach(({ page }) => open(page, "align"));

test.describe("on a tablet", () => {
  test.use({ hasTouch: true, viewport: { width: 820, height: 1180 } });

  test("every gesture works by touch", async ({ page, engine }) => {
    const alignment = () => engine.call("alignment.get");
    const on = (at: Uv) => placeIn(page.locator(".output-frame"), at);
    const corner = button(page, "Top left corner");
    // Edges are grabbed, and handles anchored, by the field that the page has had from the engine.
    const untilDrawn = async () =>
      expect(page.locator("path.outline")).toHaveAttribute("d", pathOf(traceGrid(await alignment()).outline));

    await swipe(page, await on([0.5, 0.5]), await on([0.55, 0.6]));
    await expect.poll(alignment).toMatchObject({ corners: [near([0.05, 0.1]), near([1.05, 0.1]), {}, {}] });
    await untilDrawn();
    await button(page, "Undo").tap();
    await expect.poll(alignment).toMatchObject({ corners: [[0, 0], {}, {}, {}] });
    await untilDrawn();

    await corner.tap();
    await button(page, "Nudge right").tap();
    await button(page, "1 px").tap();
    await button(page, "Nudge down").tap();
    await expect.poll(alignment).toMatchObject({ corners: [near([1 / 320, 10 / 180], 5), [1, 0], {}, {}] });
    await untilDrawn();
    await button(page, "Reset corner").tap();
    await expect.poll(alignment).toMatchObject({ corners: [[0, 0], {}, {}, {}] });
    await untilDrawn();

    // A little off the edge: the handle snaps to it.
    await swipe(page, await on([0.5, 0.02]), await on([0.5, 0.17]));
    await expect.poll(alignment).toMatchObject({ points: [{ anchor: near([0.5, 0]), dest: near([0.5, 0.15]) }] });
    const radius = slider(page, "Radius");
    await swipe(page, await placeIn(radius), await placeIn(radius, [0.75, 0.5]));
    await expect.poll(async () => (await alignment()).points[0]?.radius).toBeCloseTo(0.6, 1);
    await untilDrawn();

    await button(page, "Add a handle").tap();
    await page.touchscreen.tap(...(await on([0.45, 0.35])));
    await expect.poll(async () => (await alignment()).weights[1]).toEqual(near([0, 0], 5));
    await button(page, "Remove handle").tap();
    await expect.poll(async () => (await alignment()).points).toHaveLength(1);

    await engine.call("alignment.set", {
      corners: [
        [-2, -2],
        [1, 0],
        [1, 1],
        [0, 1],
      ],
    });
    await expect(corner).toHaveAttribute("data-beyond");
    const [x, y] = await placeIn(corner);
    await swipe(page, [x, y], [x + (await page.locator(".output-frame").boundingBox())!.width / 2, y]);
    await expect.poll(async () => (await alignment()).corners[0]).toEqual(near([-1.5, -2]));
  });
});

test("a scan's field bends the grid, is removed, and comes back on undo", async ({ page, engine }) => {
  // Nothing at the left edge, growing to a fifth at the right: the picture ends at 1 / 1.2 of the width.
  const field = { id: "bump", columns: 2, rows: 2, offsets: [0, 0, 0.2, 0, 0, 0, 0.2, 0] };
  const rightEdge = () =>
    page.locator("path.outline").evaluate((path: SVGPathElement) => (path.getBBox().x + path.getBBox().width) / 10_000);
  const slabEdge = () => engine.pixel("output", [0.9, 0.5]);
  await engine.call("alignment.set", { field });
  await expect(status(page, "Camera scan")).toBeVisible();
  await expect.poll(rightEdge).toBeCloseTo(1 / 1.2, 2);
  await expect.poll(slabEdge).toEqual([0, 0, 0]);

  for (const remover of ["Remove the scan", "Reset alignment"]) {
    await button(page, remover).click();
    await expect.poll(() => engine.call("alignment.getField")).toEqual({ field: null });
    await expect.poll(slabEdge).toEqual([0, 0, 255]);
    await expect.poll(rightEdge).toBeCloseTo(1, 2);
    await expect(status(page, "Camera scan")).toBeHidden();

    await button(page, "Undo").click();
    await expect
      .poll(async () => (await engine.call("alignment.getField")).field?.offsets)
      .toEqual(near(field.offsets, 5));
    await expect.poll(slabEdge).toEqual([0, 0, 0]);
    await expect.poll(rightEdge).toBeCloseTo(1 / 1.2, 2);
  }
});

test("the right button adds and changes handles, and aids are warned of", async ({ page, engine }) => {
  const points = async () => (await engine.call("alignment.get")).points;
  const menu = page.getByRole("menu");
  await page.mouse.click(...(await placeIn(page.locator(".output-frame"), [0.25, 0.5])), { button: "right" });
  await button(menu, "Add a handle here").click();
  await button(page, "Handle p1").click({ button: "right" });
  await slide(slider(menu, "Radius"), -0.2);
  await expect.poll(points).toMatchObject([{ dest: near([0.25, 0.5]), radius: expect.closeTo(0.15, 1) }]);
  await button(menu, "Remove handle").click();
  await expect.poll(points).toEqual([]);

  await button(page, "White").click();
  await expect.poll(() => engine.pixel("output", AT.gap)).toEqual([255, 255, 255]);
  await button(page, "Test pattern is on").click();
  await expect.poll(() => engine.pixel("output", AT.gap)).toEqual([0, 0, 0]);

  await page.getByLabel("Background").fill("#203040");
  await expect.poll(() => engine.call("alignment.get")).toMatchObject({ background: "#203040" });
  await button(page, "Background is lit").click();
  await expect.poll(() => engine.call("alignment.get")).toMatchObject({ background: "#000000" });
});
