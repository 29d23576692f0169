// A page beside other authors: an assistant, a second page, and an editor on the files.

import type { Page } from "@playwright/test";
import { commentsIn } from "../src/scene/container";
import { withValue } from "../src/scene/text";
import type { Engine } from "./support/engine";
import { expect, test } from "./support/fixtures";
import { delayRequests } from "./support/network";
import {
  button,
  changeEffect,
  code,
  goTo,
  item,
  open,
  replaceCode,
  shaderOf,
  status,
  submit,
} from "./support/operator";
import { SHAPES } from "./support/show";

const paramsOf = async (engine: Engine) => (await engine.bindings())[0]?.params;
const withParam = (text: string, name: string, value: unknown) =>
  withValue(text, ["bindings", 0, "params", name], value);

async function editAsAgent(engine: Engine, name: string, value: unknown) {
  await engine.call("scene.load", { json: withParam((await engine.call("scene.getState")).text, name, value) });
}

const showsValue = (page: Page, name: string, value: string) =>
  expect(page.getByLabel(`Value of ${name}`)).toHaveValue(value);

test("undo takes back only this page's change, and never adopts an assistant's", async ({ page, context, engine }) => {
  const other = await context.newPage();
  for (const each of [page, other]) {
    await open(each, "prepare");
    await item(each, "wash").click();
  }
  await submit(page, "Value of base", "0.5");
  await expect.poll(() => engine.file("scene.json")).toContain("0.5");
  engine.write("scene.json", `${withParam(engine.file("scene.json"), "envelope", 0.25)}// By hand.\n`);
  await showsValue(page, "envelope", "0.25");
  await button(page, "Undo").click();
  await expect.poll(() => engine.file("scene.json")).toMatch(/"base": 1,.*"envelope": 0.25.*By hand/s);
  await expect(button(other, "Undo")).toBeDisabled();

  // The operator types over the assistant's value, which leaves design as the file is. Undo brings that value back.
  const saved = engine.file("scene.json");
  await editAsAgent(engine, "base", 0.777);
  await showsValue(other, "base", "0.777");
  await submit(other, "Value of base", "1");
  await expect(status(other, "Scene")).toHaveText("Saved");
  await submit(page, "Value of envelope", "0.125");
  await expect.poll(() => engine.file("scene.json")).toBe(saved.replace("0.25", "0.125"));
  await showsValue(other, "envelope", "0.125");
  await button(other, "Undo").click();
  await expect.poll(() => paramsOf(engine)).toMatchObject({ base: 0.777, envelope: 0.125 });
  await expect(button(page, "ADOPT AGENT SCENE")).toBeVisible();
  await expect(status(other, "Scene")).toHaveText("Not in scene.json");
  expect(engine.file("scene.json")).not.toContain("0.777");

  await editAsAgent(engine, "envelope", 0.9);
  await showsValue(page, "envelope", "0.9");
  await button(page, "Undo").click();
  await expect(page.getByRole("dialog")).toContainText("The envelope of “wash”");
  await button(page, "Keep theirs").click();
  await expect(button(page, "Redo")).toBeEnabled();
  expect(await paramsOf(engine)).toMatchObject({ envelope: 0.9 });

  // An edit that left the assistant's work alone is the operator's to undo, also after an adoption.
  await submit(page, "Value of opacity", "0.375");
  await button(page, "ADOPT AGENT SCENE").click();
  await expect.poll(() => engine.file("scene.json")).toMatch(/0\.777.*0\.375/s);
  await button(page, "Undo").click();
  await expect.poll(() => engine.file("scene.json")).not.toContain("0.375");
});

test("edits that cross are merged, and Keep mine keeps only what is mine", async ({ page, engine }) => {
  let gate: Promise<void> | undefined;
  let isHeld = false;
  await delayRequests(page, (method) => method === "scene.load" && (isHeld = true) && gate);
  async function cross(mine: () => Promise<void>, theirs: () => Promise<void>) {
    let release = () => {};
    [isHeld, gate] = [false, new Promise((resolve) => (release = resolve))];
    await mine();
    await expect.poll(() => isHeld).toBe(true);
    await theirs();
    release();
  }
  await open(page, "prepare");
  await item(page, "wash").click();

  await cross(
    () => submit(page, "Value of base", "0.5"),
    () => editAsAgent(engine, "envelope", 0.25),
  );
  await expect.poll(() => paramsOf(engine)).toMatchObject({ base: 0.5, envelope: 0.25 });

  await cross(
    () => submit(page, "Value of base", "0.1"),
    () => editAsAgent(engine, "base", 0.9).then(() => editAsAgent(engine, "envelope", 0.75)),
  );
  await expect(page.getByRole("alert")).toContainText("The base of “wash”");
  await button(page, "Keep mine").click();
  await expect.poll(() => paramsOf(engine)).toMatchObject({ base: 0.1, envelope: 0.75 });

  // A save by hand replaces the draft, and the page puts its unsaved edits back on top.
  await editAsAgent(engine, "envelope", 0.625);
  await showsValue(page, "envelope", "0.625");
  await page.reload();
  await expect(item(page, "wash")).toBeVisible();
  engine.write("scene.json", `${engine.file("scene.json")}// By hand.\n`);
  await expect.poll(async () => (await engine.call("scene.getState")).text).toMatch(/"base": 0.1,.*By hand/s);
  await expect(button(page, "ADOPT AGENT SCENE")).toBeVisible();
});

test("no form deletes a comment, and a nudge keeps a colour above 1", async ({ page, engine }) => {
  const scene = `{ "version": 2, "pack": "pack", "bindings": [
  { "id": "first", "select": { "all": true }, "effect": "tint" }, // After the first.
  // Before the wash.
  { "id": "wash", /* Its regions. */ "select": { /* Only one. */ "id": "slab" }, "effect": "flash", "params": {
    // Before the base.
    "base": 1, // After the base.
    "envelope": { "driver": "clock.bars", /* Slowly. */ "n": 4 },
    "color": [2.2, 0.5, /* Warm. */ 0.12]
  } }
] }`;
  engine.write("scene.json", scene);
  await open(page, "prepare");
  await expect(item(page, "first")).toBeVisible();
  await item(page, "wash").click();
  const color = page.locator("input[type=color]");
  const hex = await color.inputValue();
  await color.fill(`${hex.slice(0, -2)}50`);
  await expect
    .poll(async () => (await engine.bindings())[1]?.params)
    .toMatchObject({ color: [2.2, 0.5, expect.closeTo(0.176, 2)] });

  await page.getByLabel("Source of envelope").selectOption("audio.band");
  await page.getByRole("combobox", { name: "Regions" }).selectOption("Everything");
  await button(page, "Reset base to its default").click();
  await changeEffect(page, "tint");
  await item(page, "first").click();
  await button(item(page, "first"), "Remove").click();
  await expect.poll(() => engine.file("scene.json")).not.toContain('"first"');
  expect(await engine.bindings()).toMatchObject([{ effect: "tint", select: { all: true } }]);
  expect(commentsIn(engine.file("scene.json"))).toEqual(commentsIn(scene));
});

test.describe("with a group in the pack", () => {
  test.use({ show: { ...SHAPES, groups: [{ id: "eye", members: ["ring", "core"] }] } });

  test("a group is not replaced unasked, and Ungroup is offered only where it works", async ({ page, engine }) => {
    const groups = async () => (await engine.call("pack.info")).groups.map(({ id, members }) => [id, ...members]);
    await open(page, "prepare");
    await button(page, "eye 2").click();
    await expect(page.getByLabel("Group name")).toBeVisible();
    await expect(button(page, "Ungroup")).toBeHidden();

    await button(page, "slab").click();
    await submit(page, "Group name", "eye");
    await expect(page.getByRole("dialog")).toContainText("It has 2 regions");
    await button(page, "Add to it").click();
    await expect.poll(groups).toEqual([["eye", "ring", "core", "slab"]]);
    await engine.call("identity.setGroups", { groups: { trio: ["slab"] } });
    await button(page, "Undo").click();
    await expect.poll(groups).toEqual([
      ["eye", "ring", "core"],
      ["trio", "slab"],
    ]);

    const json = withValue(engine.file("scene.json"), ["bindings", 0, "select"], { group: "trio" });
    await engine.call("scene.load", { json });
    await button(page, "Ungroup").click();
    await expect(page.getByRole("alert")).toHaveText(/The group “trio” is lit by wash. Choose other regions/);
    await expect(button(page, "Redo")).toBeEnabled();
  });
});

test("Apply asks before it replaces a newer shader, and keeps the comments of Inputs", async ({ page, engine }) => {
  const [mine, theirs] = [shaderOf("vec4<f32>(1.0)"), shaderOf("vec4<f32>(0.5)")];
  const descriptor = '// Why.\n{"inputs": [{"name": "level", "type": "float"}]}';
  await open(page, "prepare");
  await button(page, "Shader").click();
  await submit(page, "New effect", "glow");
  await replaceCode(page, mine);
  await button(page, "Inputs").click();
  await expect(code(page)).toContainText("bounds");
  await replaceCode(page, descriptor.replace(", ", " "));
  await button(page, "Apply").click();
  await expect(page.getByText("line 2: A comma is missing")).toBeVisible();
  await replaceCode(page, descriptor);

  await engine.call("effect.upsert", { name: "glow", wgsl: theirs });
  await button(page, "Apply").click();
  await expect(page.getByRole("dialog")).toContainText("shader.wgsl changed after you began");
  expect(engine.file("effects/glow/shader.wgsl")).toBe(theirs);
  await button(page, "Replace theirs").click();
  await expect.poll(() => engine.file("effects/glow/shader.wgsl")).toBe(mine);
  expect(engine.file("effects/glow/descriptor.json")).toBe(descriptor);
});

test("a pull and a loaded look ask before they replace tuned knobs, and can be undone", async ({ page, engine }) => {
  const design = async () => ({
    ...(await engine.call("param.list")),
    ...(await engine.call("master.list")).design,
    params: await paramsOf(engine),
  });
  await engine.call("look.save", { name: "plain" });
  await engine.call("param.set", { binding: "wash", param: "base", value: 0.25 });
  await engine.call("master.set", { name: "brightness", value: 1.5 });
  await editAsAgent(engine, "envelope", 0.5);
  const tuned = await design();
  await open(page, "perform");
  await expect(button(page, "ADOPT AGENT SCENE")).toBeVisible();
  await button(page, "Looks").click();

  for (const [press, agree] of [
    ["Pull", "Pull"],
    ["Load", "Load the look"],
  ] as const) {
    await button(page, press).click();
    await expect(page.getByRole("dialog")).toContainText(/not in scene.json.*The base of “wash”/);
    expect(await design()).toEqual(tuned);
    await button(page.getByRole("dialog"), agree).click();
    await expect.poll(async () => (await design()).overrides).toEqual({});
    await button(page, "Undo that").click();
    await expect.poll(design).toEqual(tuned);
    await expect(button(page, "ADOPT AGENT SCENE")).toBeVisible();
  }
});

test("Align's undo leaves another page's corner, and an edit of the file", async ({ page, context, engine }) => {
  const corners = async () =>
    (await engine.call("alignment.get")).corners.map(([u, v]) => [Math.round(u * 320), Math.round(v * 180)]);
  const other = await context.newPage();
  for (const each of [page, other]) await open(each, "prepare").then(() => goTo(each, "Align"));
  await button(page, "Top left corner").click();
  await button(page, "Nudge right").click();
  await button(other, "Bottom right corner").click();
  await button(other, "Nudge down").click();
  await expect.poll(() => engine.file("alignment.json")).toMatch(/0\.003.*1\.005/s);
  engine.write("alignment.json", engine.file("alignment.json").replace('"flip_h": false', '"flip_h": true'));
  await expect(button(page, "Mirror")).toHaveAttribute("aria-pressed", "true");

  await button(page, "Undo").click();
  await expect.poll(corners).toEqual([
    [0, 0],
    [320, 0],
    [320, 181],
    [0, 180],
  ]);
  expect(await engine.call("alignment.get")).toMatchObject({ flip_h: true });

  await button(other, "Top left corner").click();
  await button(other, "Nudge down").click();
  await expect(page.getByText("0, 1 px")).toBeVisible();
  await button(page, "Redo").click();
  await expect(page.getByRole("dialog")).toContainText("Top left corner");
  await button(page, "Redo anyway").click();
  await expect.poll(async () => (await corners())[0]).toEqual([1, 0]);
});
