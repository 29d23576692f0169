// Perform, the bars and Debug say what is so, and lose nobody's work.

import type { Page } from "@playwright/test";
import { parse } from "jsonc-parser";
import type { Playlist } from "../src/engine/showFiles";
import { withItemsSwapped } from "../src/perform/swapItems";
import { expect, test } from "./support/fixtures";
import { delayRequests, dropEvents } from "./support/network";
import { button, goTo, item, open, slide, slider, status, submit } from "./support/operator";
import { AT, SHAPES } from "./support/show";

const inHours = (hours: number) => new Date(Date.now() + hours * 3_600_000).toTimeString().slice(0, 5);

const previewed = (page: Page, at: number[]) =>
  page.getByRole("img", { name: "Preview" }).evaluate((canvas: HTMLCanvasElement, [u = 0, v = 0]) => {
    const context = new OffscreenCanvas(1, 1).getContext("2d")!;
    context.drawImage(canvas, -Math.floor(u * canvas.width), -Math.floor(v * canvas.height));
    return [...context.getImageData(0, 0, 1, 1).data].slice(0, 3);
  }, at);

test("LIVE shows what the wall shows, each route says why it is dark, and new hours count at once", async ({
  page,
  engine,
}) => {
  const shows = (color: number[], at = AT.slab) =>
    expect.poll(() => previewed(page, at)).toEqual(color.map((byte) => expect.closeTo(byte, -1)));
  const warning = button(page, "Dark: outside the playlist's hours");
  await engine.call("look.save", { name: "sea" });
  await open(page, "perform");
  await button(page, "LIVE").click();
  await engine.call("master.set", { name: "dimmer", value: 0.5 });
  await shows([0, 0, 188]);
  await engine.call("master.set", { name: "dimmer", value: 1 });

  const hours = { on: inHours(2), off: inHours(4) };
  await engine.call("playlist.set", { playlist: { version: 1, hours, entries: [{ look: "sea", minutes: 60 }] } });
  await engine.call("playlist.start");
  await shows([0, 0, 0]);
  await expect(status(page, "Selected leg")).toContainText("The wall is dark");
  await engine.call("alignment.setTestPattern", { pattern: "white" });
  await shows([255, 255, 255], AT.gap);
  await expect(warning).toBeHidden();
  await expect(status(page, "Selected leg")).toContainText("A test pattern is on");
  await engine.call("alignment.setTestPattern", { pattern: "none" });
  for (const route of ["Prepare", "Align", "Debug"]) {
    await goTo(page, route);
    await expect(warning).toBeInViewport({ ratio: 1 });
  }
  await warning.click();
  await expect(page.getByText("Correct the hours under Playlist")).toBeVisible();

  await button(page, "Playlist").click();
  await submit(page, "Goes on at", "7pm");
  await expect(page.getByRole("alert")).toHaveText(
    '"7pm" is not a time. Write it on the 24-hour clock, such as 19:30.',
  );
  await submit(page, "Goes on at", inHours(-1));
  await shows([0, 0, 255]);
  await expect(warning).toBeHidden();
  await expect(status(page, "Selected leg")).toContainText("The audience sees this");
});

test.describe("with a binding at 40%", () => {
  test.use({ show: { ...SHAPES, bindings: [{ ...SHAPES.bindings[0]!, opacity: 0.4 }] } });

  test("the opacity knob never darkens as it rises, and a look is not replaced unasked", async ({ page, engine }) => {
    const blue = async () => (await engine.pixel("design", AT.slab))[2];
    await open(page, "perform");
    const knob = slider(page, "opacity");
    await expect(knob).toHaveText("opacity × 40%100%");
    await slide(knob, 0.03);
    await expect(button(page, "Reset opacity")).toBeVisible();
    // 40% and 20% of full light reach the screen as 170 and 124.
    expect(await blue()).toBeCloseTo(170, -0.5);

    await button(page, "Looks").click();
    await expect(page.getByText("without the masters")).toBeVisible();
    await submit(page, "Name this look", "sea");
    await expect(item(page, "sea")).toBeVisible();
    const first = engine.file("looks/sea.json");
    await button(page, "Mixer").click();
    await slide(knob, -0.5);
    await expect.poll(blue).toBeCloseTo(124, -1);
    await slide(slider(page, "Speed"), 0.2);

    await button(page, "Looks").click();
    await expect(page.getByText("Design's are not at 100%")).toBeVisible();
    await submit(page, "Name this look", "sea");
    await button(page.getByRole("dialog"), "Cancel").click();
    await expect(page.getByLabel("Name this look")).toHaveValue("sea");
    expect(engine.file("looks/sea.json")).toBe(first);
    await button(page, "Save design").click();
    await button(page.getByRole("dialog"), "Replace").click();
    await expect.poll(() => engine.file("looks/sea.json")).toContain("@opacity");
  });
});

test.describe("with a cheap effect and a dear one", () => {
  const wgsl = `fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    var x = uv.x + state.time; for (var i = 0; i < 60; i++) { x = sin(x + uv.y); } return vec4(x * 0.01) * mask; }`;
  const dear = { id: "zenith", select: { all: true }, effect: { inline: true, wgsl, bounds: "canvas" } };
  test.use({ show: { ...SHAPES, bindings: [...SHAPES.bindings, dear] as typeof SHAPES.bindings } });

  test("a page that opens after a failed reload has its whole cause, and costs are in order", async ({
    page,
    engine,
  }) => {
    engine.write("scene.json", engine.file("scene.json").replace('"slab"', '"no_region_has_this_rather_long_name"'));
    await expect.poll(() => engine.log).toContain("no_region_has_this");
    await open(page, "debug");
    await expect(item(page, "Failed reload")).toContainText("no_region_has_this");
    await expect(page.getByRole("list", { name: "Log" })).toContainText("listening on");
    await expect(page.getByText("All quiet")).toBeHidden();
    const cause = status(page, "Reload").getByText("no_region_has_this");
    await expect(cause).toBeInViewport({ ratio: 1 });
    expect(await cause.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);

    const rows = page.getByRole("region", { name: "GPU time by effect" }).getByRole("listitem");
    await expect(rows).toHaveCount(2);
    await expect(rows.last()).toContainText("flash");
    const costs = (await rows.allTextContents()).map((text) => Number(/([\d.]+) ms/.exec(text)![1]));
    expect(costs).toEqual(costs.toSorted((a, b) => b - a));
  });
});

test("edits of the playlist keep its comments, and what was changed by hand meanwhile", async ({ page, engine }) => {
  for (const name of ["dusk", "storm", "dawn"]) engine.write(`looks/${name}.json`, engine.file("scene.json"));
  const dusk = '    // Gentle.\n    { "look": "dusk", "minutes": 5 }, // Doors open.\n';
  const typed = `// Friday.\n{\n  "entries": [\n${dusk}    { "look": "storm", /* Loud. */ "bars": 8 },\n    { "look": "gone", "bars": 1 }\n  ]\n}\n`;
  engine.write("playlist.json", typed);
  const saved = () => parse(engine.file("playlist.json")) as Playlist;
  let meanwhile: (() => void) | undefined;
  await delayRequests(page, (method) => {
    if (method !== "file.set") return false;
    meanwhile?.();
    return (meanwhile = undefined);
  });
  await open(page, "perform");
  await button(page, "Playlist").click();
  await button(page, "start").click();
  await button(page, "next").click();
  await expect(item(page, "Entry 3")).toContainText("Skipped: there is no look of this name. Choose another.");

  // The file changes between the page's reading and its writing, and the entry moves down.
  meanwhile = () => engine.write("playlist.json", typed.replace(dusk, `    { "look": "dawn", "bars": 2 },\n${dusk}`));
  await button(item(page, "Entry 3"), "Remove the entry").click();
  await expect.poll(() => saved().entries!.map(({ look }) => look)).toEqual(["dawn", "dusk", "storm"]);
  await expect(item(page, "Entry 1").getByLabel("Look")).toHaveValue("dawn");
  await button(item(page, "Entry 2"), "Later").click();
  await expect(item(page, "Entry 2").getByLabel("Look")).toHaveValue("storm");
  await item(page, "Entry 2").getByLabel("Unit").selectOption("minutes");
  await button(page, "Shuffle").click();
  await expect.poll(saved).toMatchObject({ shuffle: true, entries: [{}, { minutes: 8 }, { look: "dusk" }] });
  expect(engine.file("playlist.json")).toMatch(/Friday.*Loud.*Gentle.*dusk.*Doors open/s);
});

test("a page that shows old cues removes only the one that was pressed", async ({ page, engine, context }) => {
  const cues = [1, 2, 3].map((cc) => `  // Fader ${cc}.\n  {"on": {"cc": ${cc}}, "master": "crossfade"}`);
  engine.write("cues.json", `{"cues": [\n${cues.join(",\n")}\n]}`);
  await expect.poll(async () => (await engine.call("cues.get")).cues).toHaveLength(3);
  const other = await context.newPage();
  await dropEvents(other, "library");
  for (const each of [page, other]) {
    await open(each, "perform");
    await button(each, "MIDI").click();
    await expect(button(each, "Forget CC 1")).toBeVisible();
  }
  await Promise.all([button(page, "Forget CC 1").click(), button(other, "Forget CC 3").click()]);
  await expect.poll(() => engine.call("cues.get")).toMatchObject({ cues: [{ on: { cc: 2 } }] });
  expect(engine.file("cues.json")).toContain("// Fader 2.");

  const torn = engine.file("cues.json").replace('"master":', '"master"');
  engine.write("cues.json", torn);
  await button(page, "Forget CC 2").click();
  await expect(page.getByRole("alert")).toContainText(/cues.json, line \d+: /);
  expect(engine.file("cues.json")).toBe(torn);
});

test("items that change places take their comments along, however the list is laid out", () => {
  const swapped = (list: string) => withItemsSwapped(`{"a": ${list}}`, "a", 0).slice('{"a": '.length, -1);
  expect(swapped("[1, 2]")).toBe("[2, 1]");
  expect(swapped("[1, // one\n2]")).toBe("[2,\n1 // one\n]");
  expect(swapped("[ // all\n// one\n1 /* , */,\n2 // two\n]")).toBe("[ // all\n2 /* , */, // two\n// one\n1\n]");
});
