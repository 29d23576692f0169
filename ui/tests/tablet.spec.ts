import { networkInterfaces } from "node:os";
import { expect, test } from "./support/fixtures";
import { layoutFaults } from "./support/layoutFaults";
import { button, status } from "./support/operator";
import { SCREENS } from "./support/tour";

const ownAddress = Object.values(networkInterfaces())
  .flat()
  .find((each) => each?.family === "IPv4" && !each.internal)?.address;

test.skip(!ownAddress, "This machine has no network address.");
test.use({ host: ownAddress, hasTouch: true, viewport: { width: 1180, height: 820 } });

test("an engine on the network shows a QR code, and its address runs the show", async ({ page, engine }) => {
  const [url = ""] = (await engine.call("engine.url")).urls;
  await page.goto(`${url}#/align`);
  await expect(status(page, "Engine")).toContainText("connected");
  await button(page, "Nudge right").tap();
  await expect
    .poll(async () => (await engine.call("alignment.get")).corners[0])
    .toEqual([expect.closeTo(1 / 320, 5), 0]);

  await button(page, "Tablet").tap();
  await expect(page.getByRole("img", { name: "QR code" })).toBeVisible();
  await expect(page.getByRole("dialog")).toContainText(url);
  for (const { isPhone, ...size } of SCREENS) {
    await page.setViewportSize(size);
    await expect.poll(() => page.evaluate(layoutFaults, { isPhone, pinned: ["Close"] })).toEqual([]);
  }
});
