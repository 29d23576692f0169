// Cut with the real learned models.

import type { Params, Uv } from "../src/engine/protocol";
import { dragOn, idsIn, isMarked, maskIn, press } from "./support/cutting";
import { expect as expectSoon, test } from "./support/fixtures";
import { layoutFaults } from "./support/layoutFaults";
import { delayRequests } from "./support/network";
import { button, open, placeIn, slide, slider, status, submit, surface } from "./support/operator";
import { modelsPath } from "./support/programs";
import { SCREENS } from "./support/tour";

// The engine runs the models at a low priority, so on a busy machine they take minutes.
const expect = expectSoon.configure({ timeout: 300_000 });

const WINDOWS = [0.25, 0.62].flatMap((v) => [0.12, 0.3, 0.48].map((u): Uv => [u, v]));
const DOOR: Uv = [0.8, 0.68];
const WALL: Uv = [0.64, 0.12];

const isIn = ([u, v]: Uv, middle: Uv, [across, down]: Uv) =>
  Math.abs(u - middle[0]) < across && Math.abs(v - middle[1]) < down;

/** Six windows, each a little lighter at its top, and a red door, in a grainy wall. */
function facade(at: Uv): [number, number, number] {
  const grain = 8 * Math.sin(9999 * at[0] * at[1]);
  const window = WINDOWS.find((middle) => isIn(at, middle, [0.045, 0.11]));
  const glint = window ? 150 * (window[1] - at[1]) : 0;
  if (window) return [40 + glint, 60 + glint, 90 + glint];
  return isIn(at, DOOR, [0.07, 0.27]) ? [160 + grain, 50, 40] : [215 + grain, 200 + grain, 175 + grain];
}

test.skip(!modelsPath, "The learned models are not in LIMN_MODELS.");
test.slow();
test.use({
  environment: { LIMN_MODELS: modelsPath ?? "" },
  show: { size: [640, 360], regions: [{ id: "all", covers: () => true }], photo: facade, bindings: [] },
});

test("presses select a thing, and find the others that are like it", async ({ page, engine }) => {
  const asked: Params<"pack.select">[] = [];
  let prepare!: () => void;
  const mayPrepare = new Promise<void>((resolve) => (prepare = resolve));
  let holdSimilar: (() => Promise<void>) | undefined;
  await delayRequests(page, (method, params) => {
    if (method === "pack.similar") return holdSimilar?.();
    if (method === "pack.select") asked.push(params as Params<"pack.select">);
    return method === "pack.prepare" && mayPrepare;
  });
  await open(page, "prepare");
  await button(page, "Cut").click();
  await expect(button(page, "Select")).toHaveAttribute("aria-pressed", "true");

  // Of the presses that are made while the photo is being read, only the outcome is asked for.
  await expect(page.getByRole("group", { name: "Progress" })).toBeVisible();
  await press(page, DOOR, [DOOR[0], 0.5]);
  await page.mouse.click(...(await placeIn(surface(page), WALL)), { button: "right" });
  prepare();
  const marked = () => Promise.all([[0.76, 0.9] as Uv, WALL, WINDOWS[0]!].map((at) => isMarked(page, at)));
  await expect.poll(marked).toEqual([true, false, false]);
  const point = expect.any(Array);
  expect(asked).toMatchObject([{ width: 640, strokes: [{ object: { include: [point, point], exclude: [point] } }] }]);
  await button(page, "Other outline").click();
  await expect.poll(() => asked.at(-1)).toMatchObject({ strokes: [{ object: { alternative: 1 } }] });
  await button(page, "Undo the last stroke").click();

  await button(page, "Another thing").click();
  await press(page, WINDOWS[0]!);
  await expect.poll(marked).toEqual([true, false, true]);
  await button(page, "Undo the last stroke").click();
  await submit(page, "Name of the new region", "door");
  await expect(status(page, "Outcome")).toContainText("Added “door”.");
  expect((await maskIn(engine, "door")).box).toEqual([467, 148, 557, 342].map((edge) => expect.closeTo(edge, -0.8)));

  await dragOn(page, [0.06, 0.11], [0.18, 0.39]);
  await button(page, "Find similar").click();
  const keep = page.getByRole("button", { name: /^Keep \d/ });
  await expect(keep).toBeEnabled();
  await expectSoon(keep).toHaveText("Keep 6");

  // The name field keeps the keys after a press on the photo.
  const name = page.getByLabel("Name of these regions");
  await expectSoon(name).toBeFocused();
  await press(page, WINDOWS[5]!);
  await expectSoon(keep).toHaveText("Keep 5");
  await expectSoon(name).toBeFocused();
  await page.keyboard.type("window");

  // The name, and what was dropped, outlast a change of the reach.
  const asking = new Promise<() => void>((resolve) => (holdSimilar = () => new Promise((answer) => resolve(answer))));
  await slide(slider(page, "Reach"), 0.1);
  const answer = await asking;
  await expect(keep).toBeDisabled();
  answer();
  await expect(keep).toBeEnabled();
  await expectSoon(keep).toHaveText("Keep 5");
  await keep.click();
  await expect(status(page, "Outcome")).toContainText("window_05");
  const windows = (await engine.call("pack.info")).layers.filter(({ tags }) => tags.includes("window"));
  expect(windows.map(({ id, centroid_uv }) => [id, centroid_uv])).toEqual(
    WINDOWS.slice(0, 5).map((middle, index) => [
      `window_0${index + 1}`,
      middle.map((along) => expect.closeTo(along, 1.7)),
    ]),
  );
  await expect(button(page, "Add region")).toBeDisabled();
});

test("automatic proposals can be cancelled, and are named or dropped by tag", async ({ page, engine }) => {
  await open(page, "prepare");
  await button(page, "Cut").click();
  await expect(button(page, "Select")).toHaveAttribute("aria-pressed", "true");
  await button(page, "Propose regions").click();
  const progress = page.getByRole("group", { name: "Progress" });
  await button(progress, "Cancel").click();
  await expect(button(page, "Propose regions")).toBeEnabled();
  await expect(page.getByRole("alert")).toBeHidden();

  await button(page, "Propose regions").click();
  await expect(progress).toContainText(/\d%/);
  const tags = page.getByRole("list", { name: "Proposed tags" }).getByRole("listitem");
  await expect(tags.first()).toHaveText("6");
  expect(await idsIn(engine)).toEqual(["all"]);
  await expect(button(page, "Replace mine")).toHaveAttribute("aria-pressed", "true");
  await tags.first().getByRole("textbox").fill("window");
  for (const tag of (await tags.all()).slice(1)) await tag.getByRole("button").click();
  for (const { isPhone, ...size } of SCREENS) {
    await page.setViewportSize(size);
    await expect.poll(() => page.evaluate(layoutFaults, { isPhone, pinned: [] })).toEqual([]);
  }
  await button(page, "Keep 6").click();
  await expect(status(page, "Outcome")).toContainText("Done on design");
  expect(await idsIn(engine)).toEqual(WINDOWS.map((_, index) => `window_0${index + 1}`));
});
