// Scenes that do not load, or that load with warnings.

import { expect, test } from "./support/fixtures";
import { button, code, goTo, item, open, replaceCode, status, submit } from "./support/operator";
import { AT } from "./support/show";

test("a binding whose region is gone is marked, and costs no other, also after a restart", async ({ page, engine }) => {
  const ids = async () => (await engine.bindings()).map(({ id }) => id);
  async function bind(region: string, effect: string) {
    await button(page, region).click();
    await button(page, "Bind an effect").click();
    await button(page, `Bind ${effect}`).click();
    await expect.poll(() => engine.file("scene.json")).toContain(`"id": "${effect}"`);
  }
  await open(page, "prepare");
  await bind("ring", "tint");
  await bind("core", "hueCycle");
  await engine.call("pack.edit", { action: "remove", ids: ["core"], force: true });

  for (const isRestarted of [false, true]) {
    if (isRestarted)
      await engine
        .stop()
        .then(() => engine.start())
        .then(() => page.reload());
    await expect(item(page, "hueCycle")).toContainText("There is no region “core”. Choose other regions");
    await expect(status(page, "Scene")).toHaveText("Saved, 1 broken");
    await expect(button(page, "ring")).toBeVisible();
    await expect(button(page, "core")).toBeHidden();
    expect(Math.max(...(await engine.pixel("design", AT.ring)))).toBeGreaterThan(200);
  }
  await bind("slab", "wobble");
  expect(await ids()).toEqual(["wash", "tint", "hueCycle", "wobble"]);
  expect(engine.file("scene.json")).toBe((await engine.call("scene.getState")).text);
  await expect(engine.call("promote")).rejects.toThrow(/hueCycle/);

  await item(page, "hueCycle").getByRole("button").first().click();
  await page.getByRole("combobox", { name: "Regions" }).selectOption("ring");
  await expect(status(page, "Scene")).toHaveText("Saved");
  await expect(status(page, "Problem")).toBeHidden();
  await engine.call("promote", { quantize: "now", fade_ms: 0 });
  await expect.poll(() => engine.bindings("live")).toHaveLength(4);
});

test("a scene.json that does not load is said to, is left alone, and can be mended", async ({ page, engine }) => {
  const good = engine.file("scene.json").replace('"wash"', '"by_hand"');
  const torn = good.replace('"by_hand",', '"by_hand"');
  await engine.stop();
  engine.write("scene.json", torn);
  await engine.start();
  await open(page, "prepare");
  await expect(page.getByRole("alert")).toContainText(/scene.json has an edit that does not load.*A comma is missing/);
  await item(page, "wash").click();
  await submit(page, "Value of base", "0.5");
  await expect.poll(() => engine.bindings()).toMatchObject([{ params: { base: 0.5 } }]);
  await expect(status(page, "Scene")).toHaveText("Not in scene.json");
  expect(engine.file("scene.json")).toBe(torn);

  await button(page, "Mend it here").click();
  await expect(code(page)).toContainText("by_hand");
  await expect(page.getByRole("list", { name: "Problems" })).toContainText("A comma is missing");
  await expect(status(page, "Scene")).toHaveText("Not applied");
  // Longer than the page waits before it saves an edit of its own.
  await page.waitForTimeout(2500);
  expect(engine.file("scene.json")).toBe(torn);

  const mended = `${good}// Mended.\n`;
  await replaceCode(page, mended);
  await expect.poll(() => engine.file("scene.json")).toBe(mended.replace('"base": 1', '"base": 0.5'));
  await expect(status(page, "Scene")).toHaveText("Saved");

  // Replacing the file is no adoption.
  engine.write("scene.json", torn);
  await expect(button(page, "Mend it here")).toBeVisible();
  await engine.call("scene.load", { json: good.replace("by_hand", "dream") });
  await expect(button(page, "ADOPT AGENT SCENE")).toBeVisible();
  await button(page, "Replace it with design").click();
  await button(page, "Replace it").click();
  await expect(button(page, "Mend it here")).toBeHidden();
  await button(page, "ADOPT AGENT SCENE").click();
  await expect.poll(() => engine.file("scene.json")).toContain("dream");
});

test("a clip that does not play says so beside its binding, also after a reload", async ({ page, engine }) => {
  // An MP4 that ends before its index.
  const truncated = Buffer.concat([Buffer.from("\0\0\0\x14ftypisom\0\0\0\0isom\0\x10\0\0mdat"), Buffer.alloc(4096, 7)]);
  const files = { "torn.mp4": truncated, "notes.txt": Buffer.from("The running order.\n") };
  await open(page, "prepare");
  for (const [name, buffer] of Object.entries(files)) {
    await page.getByLabel("Add a clip").setInputFiles({ name, mimeType: "video/mp4", buffer });
    await expect(item(page, name.split(".")[0]!)).toContainText("its regions stay dark");
  }
  await expect(status(page, "Scene")).toHaveText("Saved, 2 warnings");
  await page.reload();
  await expect(status(page, "Problem")).toHaveText([/^media\/torn.mp4: /, /^media\/notes.txt: /]);

  await engine.call("promote", { quantize: "now", fade_ms: 0 });
  await goTo(page, "Perform");
  await button(page, "LIVE").click();
  await expect(status(page, "Selected leg")).toContainText("LIVE");
  await expect(item(page, "torn")).toContainText("its regions stay dark");
});
