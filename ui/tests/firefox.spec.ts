import { writeFileSync } from "node:fs";
import type { Uv } from "../src/engine/protocol";
import { test } from "./support/firefox";
import { expect } from "./support/fixtures";
import { framed, ON_WALL, picture, wall } from "./support/pictures";
import { firefoxPath } from "./support/programs";
import { AT } from "./support/show";
import { tour, TOUR_SHOW, TOUR_TIMEOUT_MS } from "./support/tour";

const BLACK = [0, 0, 0];
const WHITE = [255, 255, 255];
const SURFACE = "[aria-label=Surface]";
// Half of full light reaches the screen as 188.
const HALF = expect.closeTo(188, -1);

test.skip(!firefoxPath, "There is no firefox-esr or firefox on PATH, and LIMN_FIREFOX is not set.");

test("the main jobs are done in Firefox", async ({ firefox, engine }, testInfo) => {
  const { page } = firefox;
  const ring = (source: "design" | "output") => () => engine.pixel(source, AT.ring);
  const clickSurface = async (at: Uv) => page.mouse.click(...(await firefox.placeIn(SURFACE, at)));
  const status = (name: string) => () => firefox.textOf(`[role=status][aria-label="${name}"]`);

  function fileOf({ name, buffer }: { name: string; buffer: Buffer }) {
    writeFileSync(testInfo.outputPath(name), buffer);
    return testInfo.outputPath(name);
  }

  async function pick(at: Uv, name: string) {
    // The masks come after the page.
    await expect.poll(() => clickSurface(at).then(status("Region"))).toContain(name);
  }

  await test.step("pick a region, and bind an effect", async () => {
    await firefox.press("Prepare");
    await pick(AT.ring, "ring");
    await firefox.press("Bind an effect");
    await firefox.submit("Find an effect", "tint");
    await firefox.press("Bind tint");
    await expect.poll(ring("design")).toEqual(WHITE);
    await page.waitForSelector("canvas.preview[data-shows=design]");
  });

  await test.step("change an input, and undo", async () => {
    await firefox.submit("Value of opacity", "0.5");
    await expect.poll(ring("design")).toEqual([HALF, HALF, HALF]);
    await firefox.pressControl("z");
    await expect.poll(ring("design")).toEqual(WHITE);
  });

  await test.step("edit the scene in Monaco", async () => {
    await firefox.press("Scene");
    await firefox.replaceWord("wash", "tide");
    await expect.poll(() => engine.file("scene.json")).toContain('"tide"');
    expect(engine.file("scene.json")).toContain("// The author's note.");
  });

  await test.step("edit a shader in Monaco", async () => {
    await firefox.press("Shader");
    await page.locator("select[aria-label=Shader]").fill("tint");
    await page.locator(".view-line ::-p-text(effect)").click();
    await firefox.pressControl("a");
    await page.keyboard.type("fn effect(uv: vec2f, mask: f32) -> vec4f { return vec4f(1, 0, 0, 1) * mask; }");
    await firefox.pressControl("s");
    await expect.poll(ring("design")).toEqual([255, 0, 0]);
  });

  await test.step("add a clip", async () => {
    await pick(AT.core, "core");
    await firefox.upload("Add a clip", fileOf(picture("lawn.png", [16, 16], () => [0, 255, 0])));
    await expect.poll(() => engine.pixel("design", AT.core)).toEqual([0, 255, 0]);
  });

  await test.step("import a photo, and cut a region by wand and brush", async () => {
    await firefox.press("Cut");
    await firefox.upload(
      "Import a photo",
      fileOf(picture("lit.png", [800, 500], framed(0.2, [8, 8, 10], wall([225, 220, 210])))),
    );
    await firefox.press("Keep mine");
    await firefox.press("Import");
    await expect.poll(status("Outcome")).toContain("Done on design");
    await firefox.press("Wand");
    await clickSurface(ON_WALL.moon);
    await firefox.press("Brush");
    await firefox.drag(await firefox.placeIn(SURFACE, [0.7, 0.35]), await firefox.placeIn(SURFACE, [0.7, 0.8]));
    await page.locator('input[aria-label="Name of the new region"]').fill("balloon");
    await firefox.press("Add region");
    await expect.poll(status("Region")).toContain("balloon");
    const { width, height, layers } = await engine.call("pack.masks", { width: 320 });
    const [left, , , bottom] = layers.find(({ id }) => id === "balloon")!.box;
    expect(left / width).toBeCloseTo(0.7 - 1.5 / 16, 1);
    expect(bottom / height).toBeGreaterThan(0.8);
  });

  await test.step("drag a corner, nudge it, and reset it", async () => {
    const corner = async () => (await engine.call("alignment.get")).corners[1];
    await firefox.press("Align");
    await firefox.drag(
      await firefox.placeIn(".output-frame", [1, 0]),
      await firefox.placeIn(".output-frame", [0.75, 0.3]),
    );
    await expect.poll(corner).toEqual([expect.closeTo(0.75, 2), expect.closeTo(0.3, 2)]);
    await firefox.press("Reset corner");
    await expect.poll(corner).toEqual([1, 0]);
    await firefox.press("Nudge down");
    await firefox.press("Choose the top right corner");
    await page.keyboard.press("ArrowLeft");
    await expect.poll(corner).toEqual([expect.closeTo(1 - 1 / 320, 5), expect.closeTo(1 / 180, 5)]);
  });

  await test.step("save a look, turn a knob, and promote", async () => {
    await firefox.press("Perform");
    await firefox.press("Looks");
    await firefox.submit("Name this look", "ember");
    await page.waitForSelector("li[aria-label=ember] img");
    await firefox.press("Mixer");
    const knob = "li[aria-label=tint] [role=slider][aria-label=opacity]";
    await firefox.drag(await firefox.placeIn(knob, [0.75, 0.5]), await firefox.placeIn(knob, [0.25, 0.5]));
    await expect.poll(ring("design")).toEqual([HALF, 0, 0]);
    expect(await engine.pixel("output", AT.ring)).toEqual(BLACK);
    await firefox.press("Promote");
    await expect.poll(ring("output")).toEqual([HALF, 0, 0]);
  });

  await test.step("black out, and play the look", async () => {
    await firefox.press("Blackout");
    await expect.poll(ring("output")).toEqual(BLACK);
    await firefox.press("Blacked out");
    await firefox.press("Looks");
    await firefox.press("Live");
    await expect.poll(ring("output")).toEqual([255, 0, 0]);
  });

  await test.step("give a binding an in and an out, and play to the end", async () => {
    const clock = async () => (await engine.call("transport.set")).design;
    const lanes = ".lanes canvas[data-from]";
    await firefox.press("Timeline");
    await firefox.submit("Length, such as 1:30", "1");
    await expect.poll(clock).toMatchObject({ length: 1, paused: true });
    await page.waitForSelector(lanes);
    await firefox.drag(await firefox.placeIn(lanes, [0.25, 0.05]), await firefox.placeIn(lanes, [0.75, 0.05]));
    const keys = [{ at: expect.closeTo(0.25, 1) }, { value: 1 }, { value: 1 }, { at: expect.closeTo(0.75, 1) }];
    await expect.poll(async () => (await engine.bindings())[0]!.opacity).toMatchObject({ keys });
    await page.keyboard.press("Space");
    await expect.poll(clock).toMatchObject({ seconds: 1, paused: true });
  });
});

test.describe(() => {
  test.use({ show: TOUR_SHOW });

  test("at each size, nothing is cut off in Firefox", async ({ firefox: { page }, engine }) => {
    test.setTimeout(TOUR_TIMEOUT_MS);
    await tour(
      {
        browser: "firefox",
        evaluate: (script) => page.evaluate(script),
        resize: (size) => page.setViewport(size),
        screenshot: () => page.screenshot(),
      },
      engine,
    );
  });
});
