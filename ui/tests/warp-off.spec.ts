import type { Page } from "@playwright/test";
import { PNG } from "pngjs";
import type { Corners, Uv } from "../src/engine/protocol";
import { expect, test } from "./support/fixtures";
import { button, drag, open, placeIn, status } from "./support/operator";

const on = (page: Page, at: Uv) => placeIn(page.locator(".output-frame"), at);
const isBlue = ([red, , blue]: number[]) => blue! - red! > 80;

async function drawnAt(page: Page, at: Uv) {
  const [x, y] = await on(page, at);
  return [...PNG.sync.read(await page.screenshot({ clip: { x, y, width: 1, height: 1 } })).data];
}

test("Align draws what the projector does, and with Warp off saves no move", async ({ page, engine }) => {
  // The blue slab is at the first place when square, the second when warped, and the third when mirrored.
  const places: Uv[] = [
    [0.81, 0.56],
    [0.42, 0.56],
    [0.19, 0.56],
  ];
  async function bothShowSlabAt(index: number) {
    const expected = places.map((_, other) => other === index);
    for (const pixelAt of [(at: Uv) => engine.pixel("output", at), (at: Uv) => drawnAt(page, at)])
      await expect.poll(async () => (await Promise.all(places.map(pixelAt))).map(isBlue)).toEqual(expected);
  }
  const corners: Corners = [
    [0, 0],
    [0.5, 0],
    [0.5, 1],
    [0, 1],
  ];
  await engine.call("alignment.set", { corners, points: [{ dest: [0.1, 0.2] }] });
  await open(page, "align");
  await bothShowSlabAt(1);
  await button(page, "Handle p1").click();

  // It is turned off from elsewhere, so the keys are still on the handle.
  await engine.call("alignment.set", { enabled: false });
  await bothShowSlabAt(0);
  await expect(status(page, "Warp")).toContainText("Warp is off");
  await expect(button(page, "Top left corner")).toBeHidden();
  await expect(button(page, "Add a handle")).toBeDisabled();
  const outline = () => page.locator("path.outline").evaluate((path: SVGPathElement) => path.getBBox().width);
  expect(await outline()).toBeCloseTo(10_000, -1);
  const kept = await engine.call("alignment.get");
  for (const key of ["ArrowRight", "Delete"]) await page.keyboard.press(key);
  await drag(page, await on(page, [0.3, 0.5]), await on(page, [0.4, 0.6]));
  await drag(page, await on(page, [0.3, 0]), await on(page, [0.3, 0.2]));
  await page.mouse.click(...(await on(page, [0.3, 0.5])), { button: "right" });
  await expect(page.getByRole("menu")).toBeHidden();

  // Mirror acts with Warp off too. Changes are sent in order, so any move would have arrived before it.
  await button(page, "Mirror").click();
  await button(page, "As sent").click();
  await bothShowSlabAt(2);
  expect(await engine.call("alignment.get")).toEqual({ ...kept, flip_h: true });

  await button(page, "Turn Warp on").click();
  await drag(page, await placeIn(button(page, "Top right corner")), await on(page, [0.4, 0]));
  await expect.poll(async () => (await engine.call("alignment.get")).corners[1][0]).toBeCloseTo(0.6, 2);
});
