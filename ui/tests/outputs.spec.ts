import type { Page } from "@playwright/test";
import { PNG } from "pngjs";
import type { Corners, Devices, Outputs, OutputSettings, Uv } from "../src/engine/protocol";
import type { Engine } from "./support/engine";
import { expect, test } from "./support/fixtures";
import { changeAnswers, delayRequests } from "./support/network";
import { button, drag, goTo, open, placeIn, slide, slider, status, submit, swipe } from "./support/operator";

const near = (values: number[], digits = 2) => values.map((value) => expect.closeTo(value, digits));
const PAIR: OutputSettings[] = [
  { id: "left", view: [0, 0, 0.6, 1] },
  { id: "right", view: [0.4, 0, 1, 1] },
];
const SLANTED: Corners = [
  [0.1, 0.05],
  [0.95, 0.15],
  [0.9, 0.85],
  [0, 1],
];

const listOf = (engine: Engine) => async () => (await engine.call("outputs.get")).outputs.map((each) => each.settings);
const cornerOf = (engine: Engine, output: string) => async () =>
  (await engine.call("alignment.get", { output })).corners[0];
const onLayout = (page: Page, at: Uv) => placeIn(page.getByRole("application", { name: "Layout" }), at);

test("projectors are added side by side, laid out, renamed and removed, and all of it can be undone", async ({
  page,
  engine,
}) => {
  const list = listOf(engine);
  await open(page, "align");
  await button(page, "Add a projector").click();
  await expect.poll(list).toEqual([
    { id: "main", view: near([0, 0, 0.55, 1]) },
    { id: "output-2", view: near([0.45, 0, 1, 1]) },
  ]);
  await expect(page.getByRole("list", { name: "Overlaps" })).toHaveText("Overlaps main by 32 px, 18%");
  await expect(page.locator(".output-card img")).toHaveCount(2);
  await button(page, "Add a projector").click();
  await expect.poll(async () => (await list()).map(({ view }) => view![0])).toEqual(near([0, 0.31, 0.62]));
  await button(page, "Stacked in pairs").click();
  await expect.poll(list).toMatchObject([{}, { id: "output-2", stack: "main" }, { view: near([0.45, 0, 1, 1]) }]);
  await button(page, "Choose main").click();
  await expect(page.getByRole("list", { name: "Overlaps" })).toContainText("output-2 is stacked on it");
  await submit(page, "Name", "a/b");
  await expect(page.getByRole("alert")).toContainText("no slash");
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue("a/b");
  await submit(page, "Name", "left");
  await expect.poll(list).toMatchObject([{ id: "left" }, { stack: "left" }, {}]);
  await expect(button(page, "Choose left")).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByRole("alert")).toBeHidden();

  await drag(page, await placeIn(button(page, "Right edge of the view")), await onLayout(page, [0.25, 0.5]));
  await expect.poll(list).toMatchObject([{ view: near([0, 0, 0.25, 1]) }, {}, {}]);
  await expect(status(page, "Coverage")).toContainText("No output lights 20% of the canvas");
  await submit(page, "Right, px", "0.5");
  await expect(page.getByRole("alert")).toContainText("For 0.5 of the canvas, type 160.");
  await submit(page, "Right, px", "1");
  await expect(page.getByRole("alert")).toContainText("Right must be 3 or more");
  expect(await list()).toMatchObject([{ view: near([0, 0, 0.25, 1]) }, {}, {}]);
  await submit(page, "Right, px", "160");
  await expect(page.getByRole("alert")).toBeHidden();
  await expect(status(page, "Coverage")).toContainText("The whole canvas is lit");
  await button(page, "Right edge of the view").click();
  for (const key of ["Shift+ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  await expect.poll(list).toMatchObject([{ view: near([0, 0, 169 / 320, 1], 4) }, {}, {}]);

  // Its partner keeps the view that they shared.
  await button(page, "Remove left").click();
  await button(page, "Remove?").click();
  await expect.poll(list).toEqual([{ id: "output-2", view: near([0, 0, 169 / 320, 1], 4) }, expect.anything()]);
  await expect(async () => {
    await page.keyboard.press("Control+z");
    expect(await list()).toEqual([{ id: "main" }]);
  }).toPass({ intervals: [200] });
  await expect(page.getByRole("group", { name: "Task" })).toBeHidden();
});

test("an aligned output keeps its picture on the wall when a projector is added or its view changes", async ({
  page,
  engine,
}) => {
  const field = { id: "", columns: 2, rows: 2, offsets: [0, 0, 0.05, 0, 0, 0.02, 0.05, -0.02] };
  const points = [{ anchor: [0.8, 0.5] as Uv, dest: [0.72, 0.45] as Uv, radius: 0.3 }];
  await engine.call("alignment.set", { corners: SLANTED, points, field });
  const aligned = await engine.call("alignment.get");
  /** The middle of the blue slab in the output's frame. */
  async function slabAt() {
    const { data_b64 } = await engine.call("output.snapshot", { output: "main" });
    const { width, height, data } = PNG.sync.read(Buffer.from(data_b64, "base64"));
    const lit = [...Array(width * height).keys()].filter((at) => data[4 * at + 2]! > 128);
    const meanOf = (place: (at: number) => number) => lit.reduce((sum, at) => sum + place(at), 0) / lit.length;
    return [meanOf((at) => ((at % width) + 0.5) / width), meanOf((at) => (Math.floor(at / width) + 0.5) / height)];
  }
  await expect.poll(async () => (await slabAt())[0]).toBeGreaterThan(0.5);
  const before = await slabAt();

  await open(page, "align");
  await button(page, "Add a projector").click();
  await button(page, "Enabled").click();
  await expect.poll(listOf(engine)).toMatchObject([{ id: "main" }, { id: "output-2", enabled: false }]);
  expect((await listOf(engine)())[0]).toEqual({ id: "main" });
  expect(await engine.call("alignment.get")).toEqual(aligned);

  await button(page, "Choose main").click();
  await submit(page, "Left, px", "128");
  await expect.poll(async () => (await cornerOf(engine, "main")())[0]).toBeGreaterThan(0.4);
  await expect.poll(slabAt).toEqual(near(before));
  await button(page, "Undo").click();
  // The page has the corners in single precision, and the engine solves the weights again from those.
  await expect
    .poll(() => engine.call("alignment.get"))
    .toEqual({ ...aligned, weights: [near(aligned.weights[0]!, 6)] });

  await button(page, "Keep aligned pictures in place").click();
  await submit(page, "Left, px", "128");
  await expect.poll(async () => before[0]! - (await slabAt())[0]!).toBeGreaterThan(0.05);
  expect(await cornerOf(engine, "main")()).toEqual(aligned.corners[0]);
});

test("each output is aligned with its neighbour shown, and undo goes back to the right one", async ({
  page,
  engine,
}) => {
  await engine.call("outputs.set", { outputs: PAIR });
  await open(page, "align");
  await expect(page.locator(".neighbour-name")).toHaveText("right");
  const overlapStart = () => page.locator(".neighbours polygon").evaluate((area: SVGPathElement) => area.getBBox().x);
  await expect.poll(overlapStart).toBeCloseTo((0.4 / 0.6) * 10_000, -1);

  for (const [output, key] of [
    ["left", "Shift+ArrowRight"],
    ["right", "Shift+ArrowDown"],
  ] as const) {
    await button(page, `Choose ${output}`).click();
    await button(page, "Top left corner").click();
    await page.keyboard.press(key);
  }
  await expect.poll(cornerOf(engine, "left")).toEqual(near([10 / 192, 0], 5));
  await expect.poll(cornerOf(engine, "right")).toEqual(near([0, 10 / 180], 5));
  await button(page, "Choose left").click();
  await button(page, "Undo").click();
  await expect.poll(cornerOf(engine, "right")).toEqual([0, 0]);
  expect(await cornerOf(engine, "left")()).toEqual(near([10 / 192, 0], 5));
  await expect(button(page, "Choose right")).toHaveAttribute("aria-pressed", "true");

  // A removed output comes back with its alignment.
  await button(page, "Layout").click();
  await button(page, "Choose left").click();
  // The button asks where the bin was. A click on a place fails if another element lies there.
  const bin = (await button(page, "Remove left").boundingBox())!;
  await button(page, "Remove left").click();
  const asking = (await button(page, "Remove?").boundingBox())!;
  await button(page, "Remove?").click({ position: { x: bin.x - asking.x + 4, y: bin.y - asking.y + 4 } });
  await expect.poll(listOf(engine)).toEqual([PAIR[1]]);
  await button(page, "Undo").click();
  await expect.poll(listOf(engine)).toEqual(PAIR);
  await expect.poll(cornerOf(engine, "left")).toEqual(near([10 / 192, 0], 5));

  // Once someone else has taken a name away, another output could get it, so the steps are dropped.
  await expect(button(page, "Choose left")).toBeVisible();
  await expect(button(page, "Undo")).toBeEnabled();
  await engine.call("outputs.set", { outputs: PAIR.with(0, { ...PAIR[0], id: "west" }) });
  await expect(button(page, "Undo")).toBeDisabled();

  const patterns = async () => (await engine.call("outputs.get")).outputs.map((each) => each.alignment.test_pattern);
  await button(page, "Choose right").click();
  await button(page, "Grid").click();
  await expect.poll(patterns).toEqual(["grid", "grid"]);
  await button(page, "On all").click();
  await button(page, "Grey").click();
  await expect.poll(patterns).toEqual(["none", "grey"]);
  await goTo(page, "Perform");
  await expect(status(page, "Pattern")).toContainText("on right");
  await button(page, "Test pattern is on").click();
  await expect.poll(patterns).toEqual(["none", "none"]);
});

test("a colour match loses neither its last value nor another's edit, and a bad file is left alone", async ({
  page,
  engine,
}) => {
  let writes = 0;
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  await delayRequests(page, (method) => method === "outputs.set" && ++writes === 1 && held);
  await engine.call("outputs.set", { outputs: PAIR });
  await open(page, "align");
  await button(page, "Colour").click();
  await button(page, "Choose right").click();
  await slide(slider(page, "Green"), -0.25);
  await button(page, "Only this one").click();
  await slide(slider(page, "Gamma"), 0.1);
  await expect.poll(() => writes).toBe(1);
  await engine.call("outputs.set", { outputs: PAIR.with(0, { ...PAIR[0]!, black: 0.01 }) });
  release();
  await expect
    .poll(listOf(engine))
    .toMatchObject([{ black: 0.01 }, { gain: near([1, 0.75, 1]), gamma: expect.closeTo(2.5, 1) }]);
  // One was stale, one repeated it, and one carried all that came meanwhile.
  expect(writes).toBe(3);
  await button(page, "Reset the colour match").click();
  await expect.poll(async () => (await listOf(engine)())[1]).toEqual(PAIR[1]);

  const broken = JSON.stringify({ outputs: [{ id: "left", view: [0.5, 0, 0.5, 1] }] });
  engine.write("outputs.json", broken);
  await expect(status(page, "outputs.json")).toBeVisible();
  await expect(page.getByRole("alert")).toContainText("is empty");
  await button(page, "Undo").click();
  await expect(page.locator(".alerts")).toContainText("Nothing was changed");
  await page.locator(".alerts").getByRole("alert").click();
  await slider(page, "Red").press("ArrowLeft");
  await expect(page.locator(".alerts")).toContainText("Nothing was changed");
  expect(engine.file("outputs.json")).toBe(broken);
  await button(page, "Replace the file").click();
  await button(page, "Replace").click();
  await expect(status(page, "outputs.json")).toBeHidden();
  // The undo that was refused has kept its step.
  await button(page, "Undo").click();
  await expect.poll(listOf(engine)).toMatchObject([{ black: 0.01 }, { gain: near([1, 0.75, 1]) }]);

  await slide(slider(page, "Brightness"), -0.2);
  await expect.poll(listOf(engine)).toMatchObject([{}, { gain: near([0.8, 0.6, 0.8]) }]);
  expect((await listOf(engine)())[0]).toEqual({ ...PAIR[0], black: 0.01 });
  await button(page, "All outputs").click();
  await slide(slider(page, "Gamma"), 0.1);
  const gamma = expect.closeTo(2.8, 1);
  await expect.poll(listOf(engine)).toMatchObject([{ gamma, black: 0.01 }, { gamma }]);

  await engine.call("master.set", { name: "blackout", value: 1 });
  await expect(status(page, "Wall")).toContainText("blackout");
  await button(page, "Layout").click();
  await button(page, "Identify").click();
  await expect(page.locator(".alerts")).toContainText("Identify lights nothing: blackout.");

  engine.write("outputs.json", JSON.stringify({ outputs: [{ id: "left", gian: 0.5 }] }));
  await expect(page.getByRole("list", { name: "Warnings of outputs.json" })).toContainText("gian");
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 664 } });

  test("displays are chosen and exchanged, a view is dragged, and one that is away is marked", async ({
    page,
    engine,
  }) => {
    // An offscreen engine has no displays, so the page is told of two, and that the second output has lost its own.
    const displays = ["HDMI-1", "HDMI-2"].map((connector) => ({
      display: { name: "EPSON PJ", connector },
      size: [1920, 1080],
    }));
    const asked: string[] = [];
    await changeAnswers(page, (name, answer: Devices | Outputs) => {
      asked.push(name);
      if (name === "devices.get") Object.assign(answer, { displays });
      if (!/^outputs(\.get)?$/.test(name)) return;
      const [left, right] = (answer as Outputs).outputs;
      left!.alignment.output = [1920, 1080];
      right!.is_showing = false;
    });
    await engine.call("outputs.set", { outputs: PAIR });
    await page.goto("/#/align");
    await expect(status(page, "Not showing")).toContainText("right");
    await button(page, "Identify").tap();
    await expect.poll(() => asked).toContain("outputs.identify");
    await button(page, "Layout").tap();
    await expect(status(page, "Shape")).toContainText("1.7 times too wide");
    const display = page.getByRole("combobox", { name: "Display" });
    const chosenDisplays = async () => (await listOf(engine)()).map((each) => each.display);
    await display.selectOption("HDMI-1");
    await page.getByLabel("Chosen output").selectOption("right");
    await display.selectOption({ label: "EPSON PJ at HDMI-1 · taken by left" });
    await expect(page.getByText("left then has none of its own")).toBeVisible();
    await button(page, "Cancel").tap();
    await display.selectOption("HDMI-2");
    await expect.poll(chosenDisplays).toEqual(["HDMI-1", "HDMI-2"]);
    await display.selectOption({ label: "EPSON PJ at HDMI-1 · taken by left" });
    await expect.poll(chosenDisplays).toEqual(["HDMI-2", "HDMI-1"]);

    await swipe(page, await onLayout(page, [0.8, 0.7]), await onLayout(page, [0.7, 0.8]));
    await expect.poll(listOf(engine)).toMatchObject([{}, { view: near([0.3, 0, 0.9, 1]) }]);
    expect(asked).not.toContain("outputs.preview");
    await button(page, "Colour").tap();
    await expect(button(page, "Choose right")).toContainText("not showing");
    await expect(page.locator(".output-card img")).toHaveCount(2);
  });
});
