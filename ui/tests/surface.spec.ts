import type { Locator, Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import type { Uv } from "../src/engine/protocol";
import { expect, test } from "./support/fixtures";
import { button, drag, goTo, open, pickRegion, placeIn, slide, slider, surface } from "./support/operator";
import { AT, SHAPES } from "./support/show";

type Color = [number, number, number];

const WHITE: Color = [255, 255, 255];
const BRICK: Color = [200, 90, 60];
const MOSS: Color = [70, 190, 90];

/** The core is moss and the slab is brick. The rest is white, so that the engine does not brighten the photo. */
const photo = ([u, v]: Uv) => (u > 0.62 ? BRICK : Math.hypot(320 * u - 100, 180 * v - 90) < 32 ? MOSS : WHITE);

test.use({
  show: {
    ...SHAPES,
    photo,
    bindings: [{ id: "wash", select: { id: "slab" }, effect: "flash", params: { base: 1, color: [1, 1, 1] } }],
  },
});

const toLinear = (byte: number) => ((byte / 255 + 0.055) / 1.055) ** 2.4;
const toByte = (light: number) => 255 * (light < 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);
const lit = (color: Color, light: number) => color.map((byte) => toByte(toLinear(byte) * light));

function pixelOf(picture: Locator, at: Uv) {
  return picture.evaluate(async (source: HTMLCanvasElement | HTMLImageElement, [u, v]) => {
    if (source instanceof HTMLImageElement) await source.decode();
    const bitmap = await createImageBitmap(source);
    const context = new OffscreenCanvas(1, 1).getContext("2d")!;
    context.drawImage(bitmap, -Math.floor(u * bitmap.width), -Math.floor(v * bitmap.height));
    return [...context.getImageData(0, 0, 1, 1).data].slice(0, 3);
  }, at);
}

/** A JPEG is allowed five levels. It also tries again where a picture is replaced while it is read, which throws. */
const shows = (picture: Locator, at: Uv, color: number[]) =>
  expect(async () =>
    expect(await pixelOf(picture, at)).toEqual(color.map((byte) => expect.closeTo(byte, -1))),
  ).toPass();

/** Notes the params of each such request, and how many were ever unanswered at once. Call it before the page opens. */
function record<Params>(page: Page, method: string) {
  const log = { sent: [] as Params[], mostAtOnce: 0 };
  page.on("websocket", (socket) => {
    const unanswered = new Set<number>();
    const parse = (payload: string | Buffer) =>
      (typeof payload === "string" ? JSON.parse(payload) : {}) as { id: number; method?: string; params: Params };
    socket.on("framesent", ({ payload }) => {
      const request = parse(payload);
      if (request.method !== method) return;
      log.sent.push(request.params);
      log.mostAtOnce = Math.max(log.mostAtOnce, unanswered.add(request.id).size);
    });
    socket.on("framereceived", ({ payload }) => unanswered.delete(parse(payload).id));
  });
  return log;
}

test("previews and the contact sheet show the light on the photo, and LIVE shows the output", async ({ page }) => {
  const sheets = record<object>(page, "scene.contactSheet");
  const preview = page.getByRole("img", { name: "Preview" });
  await open(page, "prepare");
  await shows(preview, AT.slab, lit(BRICK, 1.02));
  await shows(preview, AT.core, lit(MOSS, 0.02));
  await expect(surface(page).locator("img")).toHaveCount(0);

  await button(page, "View: On the wall").click();
  await slide(slider(page, "Ambient light"), 0.7);
  await shows(preview, AT.core, lit(MOSS, 0.25));
  await button(page, "Photo").click();
  await shows(surface(page).locator("img"), AT.core, MOSS);
  await button(page, "Light only").click();
  await shows(preview, AT.slab, WHITE);
  await shows(preview, AT.core, [0, 0, 0]);

  await test.step("the choice outlasts a reload, and holds in Perform", async () => {
    await page.reload();
    await goTo(page, "Perform");
    await shows(preview, AT.slab, WHITE);
    await button(page, "View: Light only").click();
    await button(page, "On the wall").click();
    await shows(preview, AT.core, lit(MOSS, 0.25));
    await page.keyboard.press("Escape");
    await expect(slider(page, "Ambient light")).toBeHidden();
    await button(page, "LIVE").click();
    await shows(preview, AT.slab, WHITE);
    await expect(button(page, "View: On the wall")).toBeHidden();
  });

  await test.step("the download is the sheet of what was typed last", async () => {
    await goTo(page, "Prepare");
    await button(page, "Contact sheet").click();
    await expect(page.getByLabel("Title")).toHaveValue(/^show-/);
    await page.getByRole("dialog").getByLabel("Frames").selectOption("2");
    await page.getByLabel("Title").fill("Rathaus: Süd/West");
    await button(page, "In silence").click();
    await page.getByLabel("Length, s").fill("4");
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download JPEG").click()]);
    expect(download.suggestedFilename()).toBe("Rathaus-Süd-West-contact-sheet.jpg");
    expect(sheets.sent.at(-1)).toMatchObject({ times: [1, 5], title: "Rathaus: Süd/West", beat: false });
    const jpeg = readFileSync(await download.path());
    expect([...jpeg.subarray(0, 3), ...jpeg.subarray(-2)]).toEqual([0xff, 0xd8, 0xff, 0xff, 0xd9]);
    const sheet = page.getByRole("img", { name: "The contact sheet" });
    const shownBytes = ({ src }: HTMLImageElement) => fetch(src).then(async (file) => (await file.blob()).size);
    await expect.poll(() => sheet.evaluate(shownBytes)).toBe(jpeg.length);
    await shows(sheet, [AT.slab[0] / 2, 0.6], lit(BRICK, 1.25));
  });
});

test("thumbnails follow the selection, a new binding gets detail, and relief reaches the pack", async ({
  page,
  engine,
}) => {
  const thumbnails = record<{ name: string; ids: string[] }>(page, "effect.thumbnail");
  const edits = record<object>(page, "pack.edit");
  // With no relief the depth is 0.5, so this is white.
  const white =
    "fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> { return vec4<f32>(mask * 2.0 * surface_depth(uv)); }";
  engine.write("effects/whitewash/descriptor.json", JSON.stringify({ inputs: [], suggested_detail: 0.01 }));
  engine.write("effects/whitewash/shader.wgsl", white);
  await open(page, "prepare");
  await button(page, "Effects").click();
  await expect(page.locator(".effect-group").first()).toContainText(/^Follow the surface.*whitewash/);
  await page.getByLabel("Find an effect").fill("whitewash");

  // The canvas is no larger than a thumbnail, so each thumbnail shows all of it.
  async function isLitOn(card: string, region: string) {
    const thumbnail = button(page, card).locator("img");
    await shows(thumbnail, AT.core, lit(MOSS, region === "core" ? 1.02 : 0.02));
    await shows(thumbnail, AT.slab, lit(BRICK, region === "slab" ? 1.02 : 0.02));
  }
  for (const region of ["core", "slab", "core"] as const) {
    await pickRegion(page, AT[region], region);
    await isLitOn("Bind whitewash", region);
  }

  await button(page, "Bind whitewash").click();
  const added = async () => (await engine.bindings())[1];
  await expect.poll(added).toMatchObject({ select: { id: "core" }, effect: "whitewash", detail: 0.01 });
  await button(page, "Effect: whitewash").click();
  await isLitOn("Use whitewash", "core");
  await page.getByLabel("Find an effect").fill("sign");
  await button(page, "Use sign").click();
  const params = { image: { text: "Your text" } };
  await expect.poll(added).toEqual({ id: "whitewash", select: { id: "core" }, effect: "sign", params });
  expect(thumbnails.sent.filter(({ name, ids }) => name === "whitewash" && ids.join() === "core")).toHaveLength(1);
  expect(thumbnails.mostAtOnce).toBe(1);

  await test.step("one drag of the relief is one cut, which can be undone", async () => {
    const fader = slider(page, "Relief");
    const saved = () =>
      (JSON.parse(engine.file("pack/pack.json")) as { layers: { relief?: number }[] }).layers.map((it) => it.relief);
    await expect(fader).toContainText("Flat");
    await drag(page, await placeIn(fader), await placeIn(fader, [0.25, 0.5]));
    await expect.poll(saved).toEqual([undefined, -0.25, undefined]);
    await expect(fader).toContainText("Lies back 0.25");
    await button(page, "View: On the wall").click();
    await button(page, "Depth").click();
    await shows(surface(page).locator("img"), AT.core, [64, 64, 64]);
    expect(edits.sent).toMatchObject([{ action: "relief", ids: ["core"], relief: -0.25 }]);
    await button(page, "Undo that").click();
    await expect.poll(saved).toEqual([undefined, undefined, undefined]);
    await expect(fader).toContainText("Flat");
    await expect(button(page, "View: On the wall")).toBeVisible();
  });
});
