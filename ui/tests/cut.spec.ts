import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Leg, Uv } from "../src/engine/protocol";
import { idsIn, isMarked } from "./support/cutting";
import type { Engine } from "./support/engine";
import { expect, test } from "./support/fixtures";
import {
  button,
  drag,
  goTo,
  item,
  open,
  pickRegion,
  placeIn,
  status,
  submit,
  surface,
  swipe,
  touch,
} from "./support/operator";
import { framed, ON_WALL, picture, wall } from "./support/pictures";
import { AT, SHAPES } from "./support/show";

const PLASTER: [number, number, number] = [225, 220, 210];
const GLOW = { id: "glow", select: { all: true }, effect: "tint" };

/** With light on every region, this says which places are in one. */
async function lit(engine: Engine, source: Leg | "output", ...places: Uv[]) {
  const pixels = await Promise.all(places.map((at) => engine.pixel(source, at)));
  return pixels.map((pixel) => Math.max(...pixel) > 100);
}

test.use({ show: { ...SHAPES, bindings: [GLOW] } });

test.beforeEach(async ({ page }) => {
  await open(page, "prepare");
  await button(page, "Cut").click();
});

test("a photo is imported and cut by wand and box, and reaches live only by promote", async ({ page, engine }) => {
  const { door, moon, plaster } = ON_WALL;
  await expect(button(page, "Wand")).toBeDisabled();
  await page
    .getByLabel("Import a photo")
    .setInputFiles(picture("lit.png", [800, 500], framed(0.2, [8, 8, 10], wall(PLASTER))));
  await button(page, "Keep mine").click();
  await button(page, "Import").click();
  await expect(status(page, "Outcome")).toContainText("Done on design");
  expect(await idsIn(engine)).toEqual(["core", "ring", "slab"]);

  await button(page, "Wand").click();
  await page.mouse.click(...(await placeIn(surface(page), door)));
  await expect.poll(() => isMarked(page, door)).toBe(true);
  expect(await isMarked(page, plaster)).toBe(false);
  await submit(page, "Name of the new region", "Front door");
  await expect(status(page, "Region")).toContainText("Front door");

  await button(page, "Box").click();
  await drag(page, await placeIn(surface(page), [0.55, 0.1]), await placeIn(surface(page), [0.85, 0.6]));
  await expect.poll(() => isMarked(page, moon)).toBe(true);
  await submit(page, "Name of the new region", "moon");
  await expect(status(page, "Region")).toContainText("moon");
  await submit(page, "Region name", "Full moon");
  await expect(button(page, "Full moon")).toBeVisible();
  expect((await engine.call("pack.info")).layers).toContainEqual(
    expect.objectContaining({ id: "moon", label: "Full moon" }),
  );

  // None of these is in an old region. The last is in the box, but not on the moon.
  const places: Uv[] = [
    [0.22, 0.5],
    [0.65, 0.35],
    [0.58, 0.14],
  ];
  await expect.poll(() => lit(engine, "design", ...places)).toEqual([true, true, false]);
  expect(await lit(engine, "output", ...places)).toEqual([false, false, false]);
  await goTo(page, "Perform");
  await button(page, "Promote").click();
  await expect.poll(() => lit(engine, "output", ...places)).toEqual([true, true, false]);
});

test("a new photo warns that the keep-out may not fit it", async ({ page, engine }) => {
  const keepOut = picture("keep-out.png", [16, 16], ([u]) => (u < 0.1 ? [255, 255, 255] : [0, 0, 0]));
  await engine.call("keepOut.set", { data_b64: keepOut.buffer.toString("base64") });
  const toCheck = page.getByRole("list", { name: "To check" });
  async function importPhoto(paint: Parameters<typeof picture>[2]) {
    await page
      .getByLabel("Import a photo")
      .setInputFiles(picture("lit.png", [800, 500], framed(0.2, [8, 8, 10], paint)));
    await button(page, "Import").click();
    await expect(status(page, "Outcome")).toContainText("Done on design");
  }

  await importPhoto(wall(PLASTER));
  await expect(toCheck).toBeHidden();
  await importPhoto(() => PLASTER);
  await expect(toCheck).toContainText("keep-out may not fit");
});

test.describe("with a binding on one region", () => {
  test.use({ show: { ...SHAPES, bindings: [GLOW, { ...GLOW, id: "eye", select: { id: "core" } }] } });

  test("a cut that breaks design is refused, and names what it breaks when forced", async ({ page, engine }) => {
    await engine.call("look.save", { name: "stare", bake_knobs: false });
    await pickRegion(page, AT.core, "core");
    await button(page, "Remove").click();
    await expect(page.getByRole("alert")).toContainText("would break design");
    await expect(page.getByRole("alert")).toContainText("The binding “eye” needs the region “core”.");
    expect(await idsIn(engine)).toContain("core");

    await button(page, "Do it anyway").click();
    await expect(page.getByRole("list", { name: "Broken" })).toContainText("“eye” in the look “stare”");
    await expect(page.getByRole("list", { name: "Changes" })).toContainText("core");
    expect(await idsIn(engine)).toEqual(["ring", "slab"]);
    expect(engine.file("pack/pack.json")).not.toContain('"core"');

    await button(page, "Bindings").click();
    await expect(item(page, "eye")).toContainText("There is no region “core”");
    await item(page, "eye").getByRole("button").first().click();
    await button(item(page, "eye"), "Remove").click();
    await expect.poll(() => engine.bindings()).toHaveLength(1);
    await button(page, "Cut").click();
    await expect(button(page, "Remove")).toBeDisabled();

    await button(page, "Undo the last cut or import").click();
    await expect(button(page, "core")).toBeVisible();
    expect(await idsIn(engine)).toEqual(["core", "ring", "slab"]);
  });
});

test("a cut that the probe refuses is not said to be on design", async ({ page, engine }) => {
  await engine.call("probe.setThresholds", { a_ms: 1e-6, b_ms: 2e-6 });
  await pickRegion(page, AT.core, "core");
  await button(page, "Remove").click();
  await expect(status(page, "Outcome")).toContainText("design would be too slow");
  expect(await idsIn(engine)).toContain("core");
  expect(engine.file("pack/pack.json")).not.toContain('"core"');
});

test("Esc drops an open polygon, and keeps what is painted", async ({ page, engine }) => {
  const on = (at: Uv) => placeIn(surface(page), at);
  const [painted, enclosed]: [Uv, Uv] = [
    [0.62, 0.2],
    [0.62, 0.85],
  ];
  await button(page, "Brush").click();
  await page.mouse.click(...(await on(painted)));
  await button(page, "Polygon").click();
  await page.mouse.click(...(await on([0.62, 0.6])));
  await page.mouse.click(...(await on([0.68, 0.95])));
  await page.mouse.click(...(await on([0.55, 0.95])));
  await expect.poll(() => isMarked(page, enclosed)).toBe(true);
  await page.keyboard.press("Escape");
  await submit(page, "Name of the new region", "dot");
  await expect.poll(() => lit(engine, "design", painted, enclosed)).toEqual([true, false]);
});

test("a refused import says what to do in the page", async ({ page }) => {
  const specks = picture("specks.png", [1280, 720], ([u, v]) =>
    (u * 64) % 1 < 0.7 && (v * 36) % 1 < 0.7 ? [255, 0, 0] : [0, 0, 0],
  );
  await page.getByLabel("Import labels").setInputFiles(specks);
  await button(page, "Import").click();
  await expect(page.getByRole("alert")).toContainText(
    /more islands than a pack can have.*paint the small ones black\.$/,
  );
  await button(page, "Cancel").click();

  await page
    .getByLabel("Import a photo")
    .setInputFiles(picture("lit.png", [400, 250], framed(0.2, [8, 8, 10], wall(PLASTER))));
  await page.getByLabel("Add a daylight photo").setInputFiles(picture("fog.png", [400, 250], () => PLASTER));
  await button(page, "Import").click();
  await expect(page.getByRole("alert")).toContainText("import with no daylight photo");
});

test("a label image becomes the regions", async ({ page, engine }) => {
  await page.getByLabel("Import labels").setInputFiles(picture("labels.png", [640, 360], wall([0, 0, 0])));
  await button(page, "Import").click();
  await expect(status(page, "Outcome")).toContainText("Done on design");
  expect(await idsIn(engine)).toHaveLength(2);
  await expect.poll(() => lit(engine, "design", ON_WALL.door, ON_WALL.moon, AT.ring)).toEqual([true, true, false]);
});

test.describe("on a tablet", () => {
  test.use({ hasTouch: true, viewport: { width: 1180, height: 820 } });

  test("regions are drawn, reshaped, split and merged by touch", async ({ page, engine }) => {
    const on = (at: Uv) => placeIn(surface(page), at);
    const tap = async (...places: Uv[]) => {
      for (const at of places) await page.touchscreen.tap(...(await on(at)));
    };
    const [top, middle, foot]: [Uv, Uv, Uv] = [
      [0.62, 0.2],
      [0.62, 0.5],
      [0.62, 0.8],
    ];

    await button(page, "Brush").tap();
    await swipe(page, await on(top), await on(foot));
    await swipe(page, await on(AT.gap), await on(AT.core));
    await button(page, "Undo the last stroke").tap();
    await submit(page, "Name of the new region", "post");
    await expect(status(page, "Region")).toContainText("post");
    await expect.poll(() => lit(engine, "design", top, middle, foot, AT.gap)).toEqual([true, true, true, false]);

    await button(page, "Reshape").tap();
    await expect.poll(() => isMarked(page, middle)).toBe(true);
    await button(page, "Erase").tap();
    await tap(middle);
    await expect.poll(() => isMarked(page, middle)).toBe(false);
    await button(page, "Keep this shape").tap();
    await expect.poll(() => lit(engine, "design", top, middle, foot)).toEqual([true, false, true]);

    await expect(button(page, "Keep this shape")).toBeHidden();
    await button(page, "Polygon").tap();
    await tap([0.5, 0.5], [0.75, 0.5], [0.75, 0.97], [0.5, 0.97]);
    await page.getByLabel("Name of the new region").fill("foot");
    await button(page, "Split off").tap();
    await expect(status(page, "Region")).toContainText("foot");
    expect(await idsIn(engine)).toEqual(["core", "foot", "post", "ring", "slab"]);

    await button(page, "Pick").tap();
    await button(page, "post").tap();
    await button(page, "Select several").tap();
    await tap(AT.slab);
    await button(page, "Merge").tap();
    await expect.poll(() => idsIn(engine)).toEqual(["core", "foot", "post", "ring"]);
    expect(await lit(engine, "output", top, foot, AT.slab)).toEqual([false, false, true]);
    // The surface takes no stroke until the page has had the engine's answer.
    await expect(status(page, "Outcome")).toContainText("Done on design");

    // A pinch zooms, and paints nothing.
    await button(page, "Brush").tap();
    const width = async () => (await surface(page).boundingBox())!.width;
    const whole = await width();
    await touch(page, [await on([0.4, 0.5]), await on([0.3, 0.5])], [await on([0.6, 0.5]), await on([0.7, 0.5])]);
    await expect.poll(async () => (await width()) / whole).toBeCloseTo(2, 1);
    await expect(button(page, "Undo the last stroke")).toBeDisabled();
    await tap([0.3, 0.3]);
    await expect.poll(() => isMarked(page, [0.3, 0.3])).toBe(true);
  });

  test("a photo with no lit area gets four corners", async ({ page, engine }) => {
    const { hash } = await engine.call("pack.info");
    await page
      .getByLabel("Import a photo")
      .setInputFiles(picture("day.png", [800, 500], framed(0.3, PLASTER, wall(PLASTER))));
    await button(page, "Import").tap();
    await expect(page.getByRole("alert")).toContainText("No lit area");
    expect((await engine.call("pack.info")).hash).toBe(hash);

    const photo = page.getByRole("application", { name: "Picture to import" });
    const corners: Record<string, Uv> = {
      "Top left": [0.3, 0.3],
      "Top right": [0.7, 0.3],
      "Bottom right": [0.7, 0.7],
      "Bottom left": [0.3, 0.7],
    };
    for (const [name, at] of Object.entries(corners))
      await swipe(page, await placeIn(button(page, `${name} corner`)), await placeIn(photo, at));
    await submit(page, "Regions to propose", "3");
    await button(page, "Import").tap();
    await expect(status(page, "Outcome")).toContainText("Done on design");
    expect(readdirSync(join(engine.folder, "photos")).filter((name) => name.endsWith(".png"))).toEqual(["day.png"]);

    // The door is where the frame has it, and among the proposals.
    const { width, height, layers } = await engine.call("pack.masks", { width: 320 });
    const boxes = layers.map(({ box }) => box.map((edge, index) => edge / (index % 2 ? height : width)));
    expect(boxes).toContainEqual([0.17, 0.35, 0.33, 0.85].map((edge) => expect.closeTo(edge, 1.4)));
  });
});
