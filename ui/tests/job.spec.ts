// A short paid job, done in the app alone.

import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CORNER_NAMES } from "../src/align/parts";
import type { Corners, Leg, Uv, UvBox } from "../src/engine/protocol";
import type { Engine } from "./support/engine";
import { expect, test } from "./support/fixtures";
import { button, drag, goTo, item, open, placeIn, status, submit, surface } from "./support/operator";
import { picture } from "./support/pictures";

const WINDOW: UvBox = [0.78, 0.2, 0.9, 0.5];
const DOOR: UvBox = [0.58, 0.15, 0.68, 0.6];
const around = ([left, top, right, bottom]: UvBox, by: number): UvBox => [left - by, top - by, right + by, bottom + by];
const isIn = ([left, top, right, bottom]: UvBox, [u, v]: Uv) => u >= left && u < right && v >= top && v < bottom;

test.use({
  show: {
    size: [320, 180],
    regions: [
      { id: "wall", covers: (x, y) => !isIn(WINDOW, [x / 320, y / 180]) },
      { id: "window", covers: (x, y) => isIn(WINDOW, [x / 320, y / 180]) },
    ],
    photo: (at) => (isIn(WINDOW, at) || isIn(DOOR, at) ? [50, 50, 60] : [220, 215, 205]),
    bindings: [],
  },
});

const [RED, GREEN, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 0],
] as const;
const LOGO = picture("logo.png", [64, 64], ([u]) => [...(u < 0.5 ? RED : GREEN)]);
const SLANTED_WALL: Corners = [
  [0.1, 0.1],
  [0.5, 0.25],
  [0.5, 0.5],
  [0.1, 0.65],
];
const FASCIA: Corners = [
  [0.1, 0.75],
  [0.9, 0.75],
  [0.9, 0.95],
  [0.1, 0.95],
];
const FONT = join(import.meta.dirname, "../../src/text/font/DejaVuSansCondensed-Bold.ttf");

/** The mean level of the channels in a box. */
async function lightIn(engine: Engine, source: Leg | "output", box: UvBox) {
  const { width, height, data } = await engine.snapshot(source);
  const levels = data.filter((_, at) => {
    const pixel = Math.floor(at / 4);
    return at % 4 < 3 && isIn(box, [((pixel % width) + 0.5) / width, (Math.floor(pixel / width) + 0.5) / height]);
  });
  return levels.reduce((sum, level) => sum + level, 0) / levels.length;
}

async function pinTo(page: Page, corners: Corners) {
  await button(page, "Pin to a wall").click();
  for (const [index, name] of CORNER_NAMES.entries())
    await drag(page, await placeIn(button(page, name)), await placeIn(surface(page), corners[index]));
}

async function bind(page: Page, effect: string) {
  await button(page, "Effects").click();
  await page.getByLabel("Find an effect").fill(effect);
  await button(page, `Bind ${effect}`).click();
}

test("a logo, a line of text, neon on the kick, a dark window and a contact sheet", async ({ page, engine }) => {
  const loads: string[] = [];
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => payload.includes('"scene.load"') && loads.push(String(payload))),
  );
  await page.clock.install();
  await open(page, "prepare");

  // Perspective puts the logo's middle at 0.375, and not at 0.3. A square logo leaves both ends of this wall dark.
  async function showsLogo(source: Leg | "output") {
    const along = () => Promise.all([0.2, 0.34, 0.41, 0.48].map((u) => engine.pixel(source, [u, 0.375])));
    await expect.poll(along).toEqual([BLACK, RED, GREEN, BLACK]);
  }
  await test.step("the logo is pinned to a slanted wall", async () => {
    await page.getByLabel("Add a clip").setInputFiles(LOGO);
    await pinTo(page, SLANTED_WALL);
    await showsLogo("design");
  });

  const text = async () => (await engine.bindings())[1]!.params!.image;
  const leftEnd: UvBox = [0.1, 0.75, 0.3, 0.95];
  await test.step("the text is sent once it is typed, and is one step of undo", async () => {
    await bind(page, "sign");
    await pinTo(page, FASCIA);
    await expect(status(page, "Scene")).toHaveText("Saved");
    const field = page.getByLabel("Text of image");
    await field.focus();
    await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
    loads.length = 0;
    for (const key of "OPE") {
      await page.keyboard.type(key);
      await page.clock.runFor(200);
    }
    await page.clock.resume();
    await expect.poll(text).toMatchObject({ text: "OPE" });
    await expect.poll(() => loads).toEqual([expect.stringContaining("OPE")]);
    await page.clock.fastForward(2000);
    await page.keyboard.type("N");
    await expect.poll(text).toMatchObject({ text: "OPEN" });
    await button(page, "Undo").click();
    await expect(field).toHaveValue("Your text");
    await button(page, "Redo").click();
    await expect(field).toHaveValue("OPEN");
    await expect(async () => {
      expect(await lightIn(engine, "design", [0.4, 0.75, 0.6, 0.95])).toBeGreaterThan(60);
      expect(await lightIn(engine, "design", leftEnd)).toBe(0);
    }).toPass();
    await page.getByLabel("align").selectOption("left");
    await expect.poll(() => lightIn(engine, "design", leftEnd)).toBeGreaterThan(60);
  });

  await test.step("a font that does not work is warned of, and one that does is used", async () => {
    await page
      .getByLabel("Add a font")
      .setInputFiles({ name: "torn.ttf", mimeType: "", buffer: Buffer.from("No font.") });
    await expect(item(page, "sign").getByLabel("Problem")).toContainText("torn.ttf");
    await page.getByLabel("Add a font").setInputFiles({ name: "house.ttf", mimeType: "", buffer: readFileSync(FONT) });
    await expect.poll(text).toMatchObject({ font: "media/house.ttf" });
    await expect(item(page, "sign").getByLabel("Problem")).toBeHidden();
    await expect(page.getByLabel("Source of image")).not.toContainText("house.ttf");
  });

  const door = around(DOOR, 0.02);
  await test.step("neon traces the door, which only the photo has, and flares on the kick", async () => {
    await bind(page, "neon");
    await page.getByLabel("Source of envelope").selectOption("Audio hit");
    // It stands still and its hit lasts, so that a slow machine sees the same.
    await submit(page, "Value of period", "0");
    await submit(page, "decay, s", "600");
    await expect(status(page, "Scene")).toHaveText("Saved");
    await expect.poll(() => lightIn(engine, "design", door)).toBeGreaterThan(2);
    const atRest = await lightIn(engine, "design", door);
    await engine.sendToAddress("/audio/onset/low");
    await expect.poll(() => lightIn(engine, "design", door)).toBeGreaterThan(1.3 * atRest);
  });

  const window = around(WINDOW, 0.02);
  await test.step("the window is kept dark", async () => {
    expect(await lightIn(engine, "design", window)).toBeGreaterThan(2);
    await button(page, "Keep-out").click();
    await expect(button(page, "Rectangle")).toBeVisible();
    const [left, top, right, bottom] = around(WINDOW, 0.03);
    await drag(page, await placeIn(surface(page), [left, top]), await placeIn(surface(page), [right, bottom]));
    await expect.poll(() => lightIn(engine, "design", window)).toBe(0);
    await button(page, "Bindings").click();
    await expect(surface(page).locator(".hatching")).toBeVisible();
  });

  await test.step("the contact sheet has the logo", async () => {
    await button(page, "Contact sheet").click();
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download JPEG").click()]);
    const greenShare = await page.evaluate(
      async (base64) => {
        const sheet = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
        const context = new OffscreenCanvas(sheet.width, sheet.height).getContext("2d")!;
        context.drawImage(sheet, 0, 0);
        const { data } = context.getImageData(0, 0, sheet.width, sheet.height);
        const greens = data.filter((green, at) => at % 4 === 1 && green > 160 && data[at - 1]! + data[at + 1]! < 140);
        return greens.length / (sheet.width * sheet.height);
      },
      readFileSync(await download.path(), "base64"),
    );
    // The logo's green half covers 2.5% of each frame, and the sheet has margins.
    expect(greenShare).toBeGreaterThan(0.01);
    await button(page, "Close").click();
  });

  await test.step("the audience sees it only after the promote", async () => {
    expect(await lightIn(engine, "output", [0, 0, 1, 1])).toBe(0);
    await goTo(page, "Perform");
    await button(page, "Promote").click();
    await showsLogo("output");
    await expect.poll(() => lightIn(engine, "output", leftEnd)).toBeGreaterThan(60);
    expect(await lightIn(engine, "output", door)).toBeGreaterThan(2);
    expect(await lightIn(engine, "output", window)).toBe(0);
  });
});
