// Cut loses no work, takes back no other author's, and says what is wrong in an operator's words.

import type { Page } from "@playwright/test";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Uv } from "../src/engine/protocol";
import { idsIn, isMarked, press } from "./support/cutting";
import { Engine } from "./support/engine";
import { expect, test } from "./support/fixtures";
import { button, open, pickRegion, status, submit } from "./support/operator";
import { picture, wall } from "./support/pictures";
import { AT, SHAPES, writeShow } from "./support/show";

const BLUE = [0, 0, 255];
const FOOT: Uv = [AT.slab[0], 0.8];
const OPEN_WALL: Uv = [0.62, 0.2];

async function markBox(page: Page, [left, top]: Uv, [right, bottom]: Uv) {
  await button(page, "Polygon").click();
  await press(page, [left, top], [right, top], [right, bottom], [left, bottom]);
}

/** The wall under uneven light. */
const photo = picture("wall.png", [320, 180], (at) => {
  const shade = 0.4 + 0.4 * at[0] + 0.2 * at[1] + 0.01 * Math.sin(9999 * at[0] * at[1]);
  return wall([225, 220, 210])(at).map((channel) => channel * shade) as [number, number, number];
});

test.beforeEach(async ({ page }) => {
  await open(page, "prepare");
  await button(page, "Cut").click();
});

test("unfinished marks outlast a reload and a restart, in their own show only", async ({ page, engine, scratch }) => {
  await pickRegion(page, AT.core, "core");
  await button(page, "Reshape").click();
  await press(page, OPEN_WALL);
  await markBox(page, [0.55, 0.6], [0.66, 0.9]);
  const marked = () => Promise.all([OPEN_WALL, [0.6, 0.75] as Uv, AT.core].map((at) => isMarked(page, at)));
  await expect.poll(marked).toEqual([true, true, true]);
  await page.reload();
  await expect(button(page, "Keep this shape")).toBeEnabled();
  await expect.poll(marked).toEqual([true, true, true]);
  await expect(page.locator(".vertex")).toHaveCount(4);

  await engine.stop();
  const other = new Engine(`${engine.folder}-other`, join(scratch, "cache"), engine.address);
  writeShow(other.folder, SHAPES);
  await other.start();
  try {
    await expect(button(page, "Add region")).toBeDisabled();
    await page.reload();
    await expect(button(page, "Add region")).toBeDisabled();
  } finally {
    await page.goto("about:blank");
    await other.stop();
  }

  await engine.start();
  await engine.call("pack.edit", { action: "remove", ids: ["core"] });
  await open(page, "prepare");
  await expect(page.getByRole("alert")).toContainText("Your marks are kept");
  await expect.poll(marked).toEqual([true, true, false]);

  // A cut that does not use the marks leaves them.
  await button(page, "ring").click();
  await button(page, "Remove").click();
  await expect(status(page, "Outcome")).toContainText("Removed “ring”.");
  expect(await marked()).toEqual([true, true, false]);
});

test("a photo is not taken as labels unasked, and its import outlasts a reload", async ({ page, engine }) => {
  await page.getByLabel("Import labels").setInputFiles(photo);
  await button(page, "Import").click();
  await expect(page.getByRole("alert")).toContainText("This looks like a photo");
  await button(page, "Import as a photo").click();
  await button(page, "Whole photo").click();
  await button(page, "Keep mine").click();
  await page.reload();
  await expect(button(page, "Whole photo")).toHaveAttribute("aria-pressed", "true");
  await button(page, "Import").click();
  await expect(status(page, "Outcome")).toContainText("Done on design");
  expect(await idsIn(engine)).toEqual(["core", "ring", "slab"]);
  expect(readdirSync(join(engine.folder, "photos")).filter((name) => name.endsWith(".png"))).toEqual(["wall.png"]);

  await button(page, "Wand").click();
  await press(page, [0.25, 0.6]);
  await page.reload();
  await expect.poll(() => isMarked(page, [0.25, 0.7])).toBe(true);

  await page.getByLabel("Import labels").setInputFiles(photo);
  await engine.call("pack.edit", { action: "remove", ids: ["core"] });
  await engine.call("scene.load", { json: '{"version": 1, "pack": "pack", "bindings": []}' });
  await button(page, "Import").click();
  await expect(page.getByRole("alert")).toContainText("The regions have changed meanwhile");
  await button(page, "Do it anyway").click();
  await button(page, "Use as labels").click();
  await expect(status(page, "Outcome")).toContainText("Added");
});

test("Enter splits the picked region, whose light stays, and undo takes back only this page's cuts", async ({
  page,
  engine,
}) => {
  const alert = page.getByRole("alert");
  await pickRegion(page, AT.slab, "slab");
  await markBox(page, [0.55, 0.1], [0.62, 0.3]);
  await button(page, "Split off").click();
  await expect(alert).toContainText(/^The pack was not changedThe marks miss the picked region\./);
  await page.keyboard.press("Escape");
  await markBox(page, [0.64, 0.03], [0.98, 0.97]);
  await button(page, "Split off").click();
  await expect(alert).toContainText("so nothing would be left");
  await button(page, "Clear").click();

  await markBox(page, [0.64, 0.6], [0.98, 0.97]);
  await submit(page, "Name of the new region", "Foot");
  await expect(page.getByRole("list", { name: "Changes" }).getByRole("listitem")).toHaveText([
    "The binding “wash” keeps every part of “slab”, as the new group “slab_parts”.",
    "Split “Foot” off “slab”.",
  ]);
  await expect.poll(() => Promise.all([AT.slab, FOOT].map((at) => engine.pixel("design", at)))).toEqual([BLUE, BLUE]);
  expect(engine.file("scene.json")).toMatch(/^\/\/ The author's note\..*"group": "slab_parts"/s);

  // The page picked the new part by itself, so Enter asks.
  await markBox(page, [0.8, 0.7], [0.98, 0.97]);
  await submit(page, "Name of the new region", "Toe");
  await button(page.getByRole("dialog"), "Split off").click();
  await expect(status(page, "Outcome")).toContainText("Split “Toe” off “Foot”.");

  await engine.call("pack.edit", { action: "remove", ids: ["core"] });
  await page.reload();
  const undo = button(page, "Undo the last cut or import");
  await undo.click();
  await expect(alert).toContainText("The last cut was not made on this page");
  expect(await idsIn(engine)).not.toContain("core");
  await button(page, "Undo it anyway").click();
  await expect(status(page, "Outcome")).toContainText("Added “core”.");
  for (const name of ["Toe", "Foot"]) {
    await undo.click();
    await expect(status(page, "Outcome")).toContainText(`Removed “${name}”.`);
  }
  expect(await idsIn(engine)).toEqual(["core", "ring", "slab"]);
  await expect.poll(() => engine.pixel("design", FOOT)).toEqual(BLUE);
});
