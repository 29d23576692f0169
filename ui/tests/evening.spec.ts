import { expect, test } from "./support/fixtures";
import {
  button,
  changeEffect,
  drag,
  goTo,
  hoverRegion,
  item,
  open,
  pickRegion,
  placeIn,
  replaceCode,
  shaderOf,
  slide,
  slider,
  status,
  submit,
  surface,
} from "./support/operator";
import { AT } from "./support/show";

const BLACK = [0, 0, 0];
const BLUE = [0, 0, 255];
const RED = [255, 0, 0];

test("a whole evening", async ({ page, engine }) => {
  await open(page, "prepare");

  await test.step("pick a region, by its mask", async () => {
    await hoverRegion(page, AT.core, "core");
    await page.mouse.click(...(await placeIn(surface(page), AT.gap)));
    await expect(status(page, "Region")).toContainText("3 regions");
    await pickRegion(page, AT.ring, "ring");
    await expect(button(page, "ring")).toHaveAttribute("aria-pressed", "true");
  });

  await test.step("bind an effect: design has it, and the output does not", async () => {
    await button(page, "Bind an effect").click();
    await button(page, "Bind tint").click();
    await expect.poll(() => engine.pixel("design", AT.ring)).toEqual([255, 255, 255]);
    expect(await engine.pixel("design", AT.core)).toEqual(BLACK);
    expect(await engine.pixel("output", AT.ring)).toEqual(BLACK);
    await expect.poll(() => engine.file("scene.json")).toContain('"tint"');
    expect(engine.file("scene.json")).toContain("// The author's note.");
  });

  await test.step("write a shader, and bind it", async () => {
    await button(page, "Shader").click();
    await submit(page, "New effect", "glow");
    await replaceCode(page, shaderOf("vec4<f32>(0.0, 1.0, 0.0, 1.0)"));
    await page.keyboard.press("ControlOrMeta+s");
    await expect.poll(() => engine.file("effects/glow/shader.wgsl")).toContain("0.0, 1.0, 0.0");
    await button(page, "Bindings").click();
    await changeEffect(page, "glow");
    await expect.poll(() => engine.pixel("design", AT.ring)).toEqual([0, 255, 0]);
    await expect(status(page, "Probe")).toContainText(" ms");
  });

  await test.step("break the shader: the line is named, and the last good one plays on", async () => {
    await button(page, "Edit the shader").click();
    await replaceCode(page, shaderOf("crimson"));
    await expect(page.getByRole("list", { name: "Problems" })).toContainText(/Line 3 .*crimson/);
    await button(page, "Apply").click();
    await expect(status(page, "Reload")).toContainText("failed");
    expect(engine.file("effects/glow/shader.wgsl")).not.toContain("crimson");
    expect(await engine.pixel("design", AT.ring)).toEqual([0, 255, 0]);
  });

  await test.step("fix it", async () => {
    await replaceCode(page, shaderOf("vec4<f32>(1.0, 0.0, 0.0, 1.0)"));
    await button(page, "Apply").click();
    await expect.poll(() => engine.pixel("design", AT.ring)).toEqual(RED);
    await expect(page.getByRole("list", { name: "Problems" })).toBeEmpty();
  });

  await test.step("drag a corner, and undo", async () => {
    await goTo(page, "Align");
    const slabTop: [number, number] = [0.88, 0.16];
    expect(await engine.pixel("output", slabTop)).toEqual(BLUE);
    await drag(
      page,
      await placeIn(button(page, "Top right corner")),
      await placeIn(page.locator(".output-frame"), [0.75, 0.3]),
    );
    await expect
      .poll(async () => (await engine.call("alignment.get")).corners[1])
      .toEqual([expect.closeTo(0.75, 2), expect.closeTo(0.3, 2)]);
    await expect.poll(() => engine.pixel("output", slabTop)).toEqual(BLACK);
    await page.keyboard.press("ControlOrMeta+z");
    await expect.poll(async () => (await engine.call("alignment.get")).corners[1]).toEqual([1, 0]);
    await expect.poll(() => engine.pixel("output", slabTop)).toEqual(BLUE);
  });

  // Half of full light reaches the screen as 188.
  const halfRed = [expect.closeTo(188, -1), 0, 0];

  await test.step("tune design", async () => {
    await goTo(page, "Perform");
    await expect(status(page, "Selected leg")).toContainText("DESIGN");
    await slide(slider(item(page, "tint"), "gain"), -0.25);
    await expect.poll(() => engine.pixel("design", AT.ring)).toEqual(halfRed);
    expect((await engine.call("param.list", { leg: "live" })).overrides).toEqual({});
    expect(await engine.pixel("output", AT.ring)).toEqual(BLACK);
  });

  await test.step("promote", async () => {
    await button(page, "Promote").click();
    await expect.poll(() => engine.pixel("output", AT.ring)).toEqual(halfRed);
    await button(page, "LIVE").click();
    await expect(status(page, "Selected leg")).toContainText("LIVE");
    await expect(slider(item(page, "tint"), "gain")).toHaveAttribute("aria-valuetext", "0.50");
    await expect.poll(() => engine.restartScene()).toContain("glow");
  });

  await test.step("kill the engine: the look and the page come back", async () => {
    const { epoch } = await engine.call("scene.getState");
    await engine.crash(() => expect(page.getByText("The engine has gone away")).toBeVisible());
    await expect(status(page, "Engine")).toContainText("connected");
    expect((await engine.call("scene.getState")).epoch).not.toBe(epoch);
    await expect.poll(() => engine.pixel("output", AT.ring)).toEqual(halfRed);
  });

  await test.step("carry on, with live still selected", async () => {
    await button(item(page, "wash"), "mute").click();
    await expect.poll(() => engine.pixel("output", AT.slab)).toEqual(BLACK);
    await button(page, "Reset gain").click();
    await expect.poll(() => engine.pixel("output", AT.ring)).toEqual(RED);
    await button(page, "Blackout").click();
    await expect.poll(() => engine.pixel("output", AT.ring)).toEqual(BLACK);
    await goTo(page, "Prepare");
    await button(page, "Bindings").click();
    await button(item(page, "tint"), "Remove").click();
    await expect.poll(() => engine.file("scene.json")).not.toContain("glow");
    await button(page, "Blacked out").click();
    await expect.poll(() => engine.pixel("output", AT.ring)).toEqual(RED);
  });
});
