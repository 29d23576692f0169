import { expect, test } from "./support/fixtures";
import { button, open, status } from "./support/operator";
import { kicks } from "./support/timeline";

// The engine has SDL's dummy driver, with one output that takes sound at a real card's pace.
test("the sound outputs are chosen under Devices, and the status bar follows them", async ({ page, engine }) => {
  await open(page, "perform");
  await expect(status(page, "Audio")).toBeVisible();
  await expect(status(page, "Sound")).toHaveCount(0);
  engine.write("media/kicks.wav", kicks([1], 2));
  const piece = { version: 2, pack: "pack", sound: "media/kicks.wav", bindings: [] };
  await engine.call("scene.load", { json: JSON.stringify(piece) });
  await engine.call("promote", { fade_ms: 0, quantize: "now" });
  await expect(status(page, "Sound")).toHaveText("Sound on");

  await button(page, "Devices").click();
  await page.getByLabel("Design plays on").selectOption("The system's default");
  await expect(page.getByRole("dialog")).toContainText("must not reach the audience");
  await expect(status(page, "Design's sound")).toHaveText("Design's sound not heard");

  await page.getByLabel("Live plays on").selectOption("None");
  await expect(status(page, "Sound")).toHaveText("Sound off");
  await expect(status(page, "Design's sound")).toHaveText("Design's sound on");

  await page.getByLabel("Offset in ms").fill("-40");
  await page.keyboard.press("Enter");
  await expect
    .poll(async () => (await engine.call("devices.get")).chosen)
    .toMatchObject({ sound_output: null, design_output: "", sound_offset_ms: -40 });
});
