import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./support/fixtures";
import {
  button,
  changeEffect,
  code,
  drag,
  hoverRegion,
  item,
  open,
  pickRegion,
  placeIn,
  replaceCode,
  shaderOf,
  status,
  submit,
  surface,
} from "./support/operator";
import { AT, SHAPES } from "./support/show";

test.beforeEach(({ page }) => open(page, "prepare"));

test("regions and bindings highlight each other, and regions are named and grouped", async ({ page, engine }) => {
  await hoverRegion(page, AT.slab, "lit by wash");
  await expect(item(page, "wash")).toHaveAttribute("data-on-hovered");
  await hoverRegion(page, AT.ring, "dark");
  await expect(item(page, "wash")).not.toHaveAttribute("data-on-hovered");

  await item(page, "wash").hover();
  const isLit = ([u, v]: number[]) =>
    page
      .locator("[data-tier=hovered]")
      .evaluate(
        (canvas: HTMLCanvasElement, [u = 0, v = 0]) =>
          canvas.getContext("2d")!.getImageData(u * canvas.width, v * canvas.height, 1, 1).data[3]! > 0,
        [u, v],
      );
  await expect.poll(() => Promise.all([AT.slab, AT.ring].map(isLit))).toEqual([true, false]);

  await drag(page, await placeIn(surface(page), [0.02, 0.02]), await placeIn(surface(page), [0.6, 0.98]));
  await submit(page, "Group name", "target");
  const groups = async () => (await engine.call("pack.info")).groups.map(({ id, members }) => [id, ...members.sort()]);
  await expect.poll(groups).toEqual([["target", "core", "ring"]]);
  await button(page, "Undo").click();
  await expect.poll(groups).toEqual([]);

  await pickRegion(page, AT.core, "core");
  await submit(page, "Region name", "Bullseye");
  await expect(button(page, "Bullseye")).toBeVisible();
  expect(engine.file("pack/identity.json")).toContain("Bullseye");
});

test("whatever the inspector offers, the engine accepts", async ({ page, engine }) => {
  const wash = async () => (await engine.bindings())[0];
  await pickRegion(page, AT.slab, "slab");
  const source = page.getByLabel("Source of envelope");
  const drivers = await source
    .locator("option")
    .evaluateAll((options: HTMLOptionElement[]) => options.map(({ value }) => value));
  expect(drivers).toContain("midi.note");
  for (const driver of drivers.filter(Boolean)) {
    await source.selectOption(driver);
    await expect.poll(wash).toMatchObject({ params: { envelope: { driver } } });
  }

  await submit(page, "Value of base", "");
  await page.getByRole("combobox", { name: "Lit" }).selectOption("random_each");
  await page.getByRole("combobox", { name: "Regions" }).selectOption("Everything");
  await expect.poll(wash).toMatchObject({ select: { all: true, pick: { mode: "random_each" } }, params: { base: 1 } });

  await changeEffect(page, "tint");
  await expect.poll(async () => (await wash())?.params).toEqual({ color: [0, 0, 1] });
  await button(page, "Undo").click();
  await expect.poll(wash).toMatchObject({ effect: "flash", params: { base: 1 } });
  await button(page, "Redo").click();
  await expect.poll(wash).toMatchObject({ effect: "tint" });
});

test("a bundled effect has a thumbnail and a source, and an edit makes it the show's own", async ({ page, engine }) => {
  await button(page, "Effects").click();
  await page.getByLabel("Find an effect").fill("flash");
  await expect(button(page, "Bind flash").locator("img")).toBeVisible();
  await button(page, "Open the shader of flash").click();
  await expect(code(page)).toContainText("fn effect");
  await replaceCode(page, shaderOf("vec4<f32>(0.0, 1.0, 0.0, 1.0)").replace("f_param(0u)", "1.0"));
  await button(page, "Apply").click();
  await expect.poll(() => engine.pixel("design", AT.slab)).toEqual([0, 255, 0]);
  expect(await engine.pixel("output", AT.slab)).toEqual([0, 0, 255]);
  expect(engine.file("effects/flash/descriptor.json")).toContain("envelope");
});

test("a new effect never replaces one on disk, and Apply writes only what was changed", async ({ page, engine }) => {
  const [red, green] = [shaderOf("vec4<f32>(1.0, 0.0, 0.0, 1.0)"), shaderOf("vec4<f32>(0.0, 1.0, 0.0, 1.0)")];
  const descriptorOf = (input: string) => `// Why.\n{"inputs": [{"name": "${input}", "type": "float"}]}`;
  await button(page, "Shader").click();
  await expect(page.getByRole("combobox", { name: "Shader" })).toContainText("flash");
  engine.write("effects/torn/descriptor.json", "{ oops");
  engine.write("effects/torn/shader.wgsl", red);
  engine.write("effects/mine/descriptor.json", descriptorOf("level"));
  engine.write("effects/mine/shader.wgsl", red);

  await submit(page, "New effect", "torn");
  await expect(page.getByRole("alert")).toContainText("descriptor.json");
  expect(engine.file("effects/torn/shader.wgsl")).toBe(red);
  await submit(page, "New effect", "mine");
  await expect(code(page)).toContainText("1.0, 0.0, 0.0");
  expect(engine.file("effects/mine/shader.wgsl")).toBe(red);

  await replaceCode(page, green);
  engine.write("effects/mine/descriptor.json", descriptorOf("from_elsewhere"));
  await button(page, "Apply").click();
  await expect.poll(() => engine.file("effects/mine/shader.wgsl")).toBe(green);
  expect(engine.file("effects/mine/descriptor.json")).toBe(descriptorOf("from_elsewhere"));

  await button(page, "Inputs").click();
  await expect(code(page)).toContainText("from_elsewhere");
  await replaceCode(page, `${descriptorOf("typed")} oops`);
  await button(page, "Apply").click();
  await expect(page.getByText("Inputs, line 2")).toBeVisible();
  await replaceCode(page, descriptorOf("typed"));
  engine.write("effects/mine/shader.wgsl", `// From elsewhere.\n${red}`);
  await button(page, "Apply").click();
  await expect.poll(() => engine.file("effects/mine/descriptor.json")).toContain("typed");
  expect(engine.file("effects/mine/shader.wgsl")).toContain("From elsewhere");
});

test.describe("with a binding that others read", () => {
  const echo = (id: string) => ({ id, select: { id }, effect: "videoClip", params: { image: { layerRef: "wash" } } });
  test.use({ show: { ...SHAPES, bindings: [...SHAPES.bindings, echo("ring"), echo("core")] } });

  test("its new name goes to each layerRef, in one step", async ({ page, engine }) => {
    const before = engine.file("scene.json");
    await item(page, "wash").click();
    await engine.call("param.set", { binding: "wash", param: "@mute", value: 1 });
    await submit(page, "Name", "tide");
    await expect.poll(() => engine.call("param.list")).toMatchObject({ overrides: { tide: { "@mute": 1 } } });
    await expect.poll(() => engine.file("scene.json")).toBe(before.replaceAll('"wash"', '"tide"'));
    await button(page, "Undo").click();
    await expect.poll(() => engine.file("scene.json")).toBe(before);
  });
});

test("a refused scene is marked on its line, and never reaches the disk", async ({ page, engine }) => {
  const good = engine.file("scene.json");
  const line = good.split("\n").findIndex((text) => text.includes('"base"')) + 1;
  await button(page, "Scene").click();
  await replaceCode(page, good.replace('"base"', '"bass"'));
  await expect(page.getByRole("list", { name: "Problems" })).toContainText(new RegExp(`Line ${line} .*bass`));
  await expect(status(page, "Scene")).toHaveText("Not applied");
  expect(engine.file("scene.json")).toBe(good);

  const mended = good.replace('"base": 1', '"base": 0.5');
  await replaceCode(page, mended);
  await expect.poll(() => engine.file("scene.json")).toBe(mended);
});

test("an agent's scene reaches the disk only when it is adopted", async ({ page, engine }) => {
  const before = engine.file("scene.json");
  await engine.call("scene.load", { json: before.replace('"wash"', '"dream"') });
  await engine.stop();
  await engine.start();
  await page.reload();
  await item(page, "dream").click();
  await submit(page, "Value of base", "0.25");
  await expect.poll(() => engine.bindings()).toMatchObject([{ params: { base: 0.25 } }]);
  await expect(status(page, "Scene")).toHaveText("Not in scene.json");
  // Longer than the page waits before it saves an edit of its own.
  await page.waitForTimeout(2500);
  expect(engine.file("scene.json")).toBe(before);

  await button(page, "ADOPT AGENT SCENE").click();
  await expect.poll(() => engine.file("scene.json")).toContain("dream");
  await expect(button(page, "ADOPT AGENT SCENE")).toBeHidden();
});

test("a clip that is dropped on a region plays there", async ({ page, engine }) => {
  // One white frame of raw video, larger than one piece of an upload.
  const [width, height] = [1024, 768];
  const header = `YUV4MPEG2 W${width} H${height} F25:1 Ip A1:1 C420jpeg\nFRAME\n`;
  const clip = Buffer.concat([
    Buffer.from(header),
    Buffer.alloc(width * height, 235),
    Buffer.alloc((width * height) / 2, 128),
  ]);
  const dataTransfer = await page.evaluateHandle((base64) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], "snow.y4m"));
    return transfer;
  }, clip.toString("base64"));

  await hoverRegion(page, AT.core, "core");
  const [clientX, clientY] = await placeIn(surface(page), AT.core);
  await surface(page).dispatchEvent("drop", { dataTransfer, clientX, clientY });
  await expect
    .poll(async () => (await engine.bindings())[1])
    .toMatchObject({ select: { id: "core" }, params: { image: { clip: "media/snow.y4m" } } });
  expect(readFileSync(join(engine.folder, "media/snow.y4m")).equals(clip)).toBe(true);
  await expect.poll(async () => Math.min(...(await engine.pixel("design", AT.core)))).toBeGreaterThan(240);

  await submit(page, "rate", "-0.5");
  await expect.poll(async () => (await engine.bindings())[1]).toMatchObject({ params: { image: { rate: -0.5 } } });
});

test("numbered pictures become one clip, with a frame rate", async ({ page, engine }) => {
  // One white pixel, as a TGA file.
  const buffer = Buffer.from([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 255, 255, 255]);
  const files = ["snow_1.tga", "snow_2.tga"].map((name) => ({ name, mimeType: "image/x-tga", buffer }));
  await page.getByLabel("Add a clip").setInputFiles(files);
  await expect
    .poll(async () => (await engine.bindings())[1])
    .toMatchObject({ id: "snow", params: { image: { clip: "media/snow" } } });
  await expect.poll(async () => Math.min(...(await engine.pixel("design", AT.core)))).toBeGreaterThan(240);

  await submit(page, "fps", "12");
  await expect.poll(async () => (await engine.bindings())[1]).toMatchObject({ params: { image: { fps: 12 } } });
});
