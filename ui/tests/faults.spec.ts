import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { Engine } from "./support/engine";
import { expect, test } from "./support/fixtures";
import {
  button,
  code,
  goTo,
  item,
  open,
  placeIn,
  replaceCode,
  shaderOf,
  slide,
  slider,
  status,
  submit,
} from "./support/operator";
import { SHAPES, writeShow } from "./support/show";

test("typed text outlives the engine, and is sent when it is back", async ({ page, engine }) => {
  const scene = engine.file("scene.json").replace('"wash"', '"typed_in_the_dark"');
  await open(page, "prepare");
  await button(page, "slab").click();
  await page.getByLabel("Region name").fill("Half a na");
  await button(page, "Shader").click();
  await submit(page, "New effect", "glow");
  await replaceCode(page, shaderOf("unfinished"));

  await engine.stop();
  await expect(page.getByText("The engine has gone away")).toBeVisible();
  await button(page, "Scene").click();
  await replaceCode(page, scene);
  await expect(status(page, "Scene")).toHaveText("Waiting for the engine");

  await engine.start();
  await expect.poll(() => engine.file("scene.json")).toBe(scene);
  await expect(page.getByText("The engine has gone away")).toBeHidden();
  await expect(page.getByLabel("Region name")).toHaveValue("Half a na");
  await button(page, "Shader").click();
  await expect(code(page)).toContainText("unfinished");
});

test("someone else's edit replaces no typed text, and is not undone unasked", async ({ page, engine }) => {
  const scene = engine.file("scene.json");
  await open(page, "prepare");
  await button(page, "Scene").click();
  await replaceCode(page, `${scene} oops`);
  await expect(status(page, "Scene")).toHaveText("Not applied");

  await engine.call("scene.load", { json: scene.replace('"wash"', '"theirs"') });
  await expect(button(page, "ADOPT AGENT SCENE")).toBeVisible();
  await expect(code(page)).toContainText("oops");
  await replaceCode(page, `${scene}// Mine.`);
  await expect.poll(async () => (await engine.call("scene.getState")).text).toMatch(/"theirs".*Mine/s);

  // The editor's own undo does not reach back past the merge.
  await expect(code(page)).toContainText("theirs");
  await page.keyboard.press("ControlOrMeta+z");
  await page.keyboard.type("\n");
  await expect.poll(async () => (await engine.call("scene.getState")).text).toMatch(/"theirs".*Mine.\n/s);
});

test("two pages stay in step", async ({ page, context }) => {
  const other = await context.newPage();
  await open(page, "prepare");
  await open(other, "perform");

  await button(page, "core").click();
  await button(page, "Bind an effect").click();
  await button(page, "Bind tint").click();
  await slide(slider(item(other, "tint"), "opacity"), -0.5);
  await slide(slider(other, "Brightness"), 0.25);

  await goTo(page, "Perform");
  await expect(slider(item(page, "tint"), "opacity")).toHaveAttribute("aria-valuetext", "50%");
  await expect(slider(page, "Brightness")).toHaveAttribute("aria-valuetext", "150%");
  await button(other, "Reset opacity").click();
  await expect(slider(item(page, "tint"), "opacity")).toHaveAttribute("aria-valuetext", "100%");
  await button(page, "LIVE").click();
  await expect(status(other, "Selected leg")).toContainText("LIVE");

  await Promise.all([goTo(page, "Align"), goTo(other, "Align")]);
  await button(page, "Top left corner").click();
  await button(other, "Top left corner").click();
  await page.keyboard.press("Shift+ArrowRight");
  await page.keyboard.press("ArrowDown");
  await expect(other.getByText("10, 1 px")).toBeVisible();
});

test("a knob never jumps under a finger", async ({ page, engine }) => {
  const dimmer = async () => (await engine.call("master.list")).dimmer;
  await open(page, "perform");
  const knob = slider(page, "Dimmer");
  await page.mouse.move(...(await placeIn(knob, [0.3, 0.5])));
  await page.mouse.down();
  await page.mouse.move(...(await placeIn(knob, [0.1, 0.5])), { steps: 2 });
  await expect.poll(dimmer).toBeCloseTo(0.8, 1);

  await engine.call("master.set", { name: "dimmer", value: 0 });
  await expect(status(page, "Wall")).toContainText("dimmer at 0");
  await expect(knob).toHaveAttribute("aria-valuetext", "80%");
  await page.mouse.up();
  await expect(knob).toHaveAttribute("aria-valuetext", "0%");
});

test.describe("with markup in its names", () => {
  const markup = "<img src=x onerror=alert(1)><u>x</u>";
  test.use({
    show: {
      ...SHAPES,
      regions: SHAPES.regions.map((region) => ({ ...region, label: markup })),
      bindings: [{ id: markup, select: { all: true }, effect: "tint" }],
    },
  });

  test("a show's names and log lines are shown as text", async ({ page, engine }) => {
    const injected = page.locator("u, img[src=x]");
    await open(page, "prepare");
    await button(page, markup).first().click();
    await expect(status(page, "Region")).toContainText(`${markup} lit by ${markup}`);
    await expect(injected).toHaveCount(0);

    await goTo(page, "Perform");
    await expect(item(page, markup)).toContainText(markup);
    await expect(injected).toHaveCount(0);

    await goTo(page, "Debug");
    const json = JSON.stringify({
      version: 1,
      pack: "pack",
      bindings: [{ id: "a", select: { id: markup }, effect: "tint" }],
    });
    await expect(engine.call("scene.load", { json })).rejects.toThrow();
    await expect(page.getByRole("list", { name: "Log" })).toContainText(markup);
    await expect(status(page, "Reload")).toContainText(markup);
    await expect(injected).toHaveCount(0);
  });
});

test("an edit that waits for the engine never reaches another show at that address", async ({
  page,
  engine,
  scratch,
}) => {
  const other = new Engine(mkdtempSync(join(scratch, "show-")), join(scratch, "cache"), engine.address);
  writeShow(other.folder, { ...SHAPES, bindings: [...SHAPES.bindings, { ...SHAPES.bindings[0]!, id: "theirs" }] });
  await open(page, "prepare");
  await item(page, "wash").click();
  await engine.stop();
  await expect(page.getByText("The engine has gone away")).toBeVisible();
  await submit(page, "Value of base", "0.25");
  await expect(button(page, "Undo")).toBeEnabled();

  await other.start();
  try {
    await expect(item(page, "theirs")).toBeVisible();
    await expect(status(page, "Scene")).toHaveText("Saved");
    await expect(button(page, "Undo")).toBeDisabled();
    expect((await other.call("scene.getState")).text).not.toContain("0.25");
  } finally {
    await other.stop();
  }
});
