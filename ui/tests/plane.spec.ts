import { expect, test } from "./support/fixtures";
import { button, item, open, placeIn, status, surface, swipe } from "./support/operator";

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
