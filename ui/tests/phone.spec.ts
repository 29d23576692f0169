import type { Uv } from "../src/engine/protocol";
import { expect, test } from "./support/fixtures";
import { button, goTo, placeIn, slider, status, submit, surface, swipe, trace } from "./support/operator";
import { AT } from "./support/show";

test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 664 } });

test("on a phone, a region is lit, a corner is aligned, and design is promoted", async ({ page, engine }) => {
  await page.goto("/#/prepare");
  await expect(async () => {
    await page.touchscreen.tap(...(await placeIn(surface(page), AT.ring)));
    await expect(status(page, "Region")).toContainText("ring", { timeout: 500 });
  }).toPass();
  await button(page, "Effects").tap();
  await button(page, "Bind tint").tap();
  await expect.poll(() => engine.pixel("design", AT.ring)).toEqual([255, 255, 255]);

  await goTo(page, "Align");
  const corners = async () => (await engine.call("alignment.get")).corners;
  const frame = page.locator(".output-frame");
  await expect.poll(async () => (await frame.boundingBox())?.width).toBeGreaterThan(300);
  await button(page, "Choose the bottom left corner").tap();
  await button(page, "Nudge right").tap();
  await expect.poll(corners).toMatchObject([[0, 0], {}, {}, [expect.closeTo(1 / 320, 5), 1]]);
  await swipe(page, await placeIn(frame, [1, 0]), await placeIn(frame, [0.9, 0]));
  await expect.poll(corners).toMatchObject([[0, 0], [expect.closeTo(0.9, 2), expect.closeTo(0, 2)], {}, {}]);

  // The warning that a pattern brings must not move the pad from under the thumb.
  const padAt = await placeIn(button(page, "Nudge up"));
  await engine.call("alignment.setTestPattern", { pattern: "grid" });
  await expect(button(page, "Test pattern is on")).toBeVisible();
  expect(await placeIn(button(page, "Nudge up"))).toEqual(padAt);
  await button(page, "Test pattern is on").tap();

  await goTo(page, "Perform");
  await button(page, "Promote").tap();
  await expect.poll(() => engine.pixel("output", AT.ring)).toEqual([255, 255, 255]);
  const blackoutAt = await placeIn(button(page, "Blackout"));
  await button(page, "Blackout").tap();
  await expect(button(page, "Blacked out")).toBeVisible();
  await expect.poll(() => engine.pixel("output", AT.ring)).toEqual([0, 0, 0]);
  expect(await placeIn(button(page, "Blackout"))).toEqual(blackoutAt);

  await button(page, "Looks").tap();
  await submit(page, "Name this look", "a/b");
  const [, noticeTop] = await placeIn(page.getByRole("alert"), [0, 0]);
  expect(noticeTop).toBeGreaterThan((await placeIn(button(page, "Blacked out"), [0, 1]))[1]);
});

test("a finger that scrolls past a fader does not move it", async ({ page, engine }) => {
  await page.goto("/#/perform");
  await button(page, "LIVE").tap();
  await expect(status(page, "Selected leg")).toContainText("LIVE");
  const [saturation, listen] = [slider(page, "Saturation"), slider(page, "Listen")];
  const list = page.locator(".tab-body");

  // prettier-ignore
  const scrolls: Record<string, Uv[]> = {
    straight: [[0, -20], [0, -40], [0, -60]],
    "after a slip to the side": [[-7, -1], [-13, -3], [-15, -30], [-15, -60]],
    "in a thumb's arc": [[-14, -10], [-24, -22], [-32, -40], [-36, -70]],
    "and then along": [[0, -12], [-30, -14], [-70, -14]],
  };
  for (const offsets of Object.values(scrolls)) {
    const [x, y] = await placeIn(saturation);
    await trace(page, [[x, y], ...offsets.map(([dx, dy]): Uv => [x + dx, y + dy])]);
    if (offsets === scrolls.straight) await expect.poll(() => list.evaluate((box) => box.scrollTop)).toBeGreaterThan(0);
    await saturation.hover();
  }

  // This write follows any that the scrolls made, on the same connection.
  await listen.hover();
  await swipe(page, await placeIn(listen), await placeIn(listen, [0.1, 0.5]));
  await expect
    .poll(async () => (await engine.call("master.list")).live)
    .toMatchObject({ audioListen: expect.closeTo(0.6, 1), saturation: 1 });
});

test("nothing lies under a phone's notch or its home bar", async ({ page }) => {
  const insets = { left: 47, right: 47, bottom: 21 };
  await page.setViewportSize({ width: 844, height: 390 });
  await page.goto("/#/perform");
  await (await page.context().newCDPSession(page)).send("Emulation.setSafeAreaInsetsOverride", { insets });
  const edgeOf = (name: string, at: Uv) => placeIn(page.getByText(name, { exact: true }), at);
  await expect.poll(async () => (await edgeOf("Prepare", [0, 0]))[0]).toBeGreaterThanOrEqual(insets.left);
  expect((await placeIn(button(page, "MIDI"), [1, 0]))[0]).toBeLessThanOrEqual(844 - insets.right);
  expect((await edgeOf("Blackout", [0, 1]))[1]).toBeLessThanOrEqual(390 - insets.bottom);
});
