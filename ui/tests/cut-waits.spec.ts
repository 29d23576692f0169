// What waits for limn-prep and what does not, and what Cut says when it fails.

import { Refused } from "../src/engine/socket";
import { adviceForError } from "../src/prepare/cut/wording";
import { dragOn, idsIn, press } from "./support/cutting";
import { expect, test } from "./support/fixtures";
import { delayRequests } from "./support/network";
import { button, open, pickRegion, status, submit } from "./support/operator";
import { ON_WALL, picture, wall } from "./support/pictures";
import { AT, SHAPES } from "./support/show";

test.use({ show: { ...SHAPES, photo: wall([225, 220, 210]) } });

test("a keep-out stroke and a new name do not wait for the wand or a cut", async ({ page, engine }) => {
  let goOn!: () => void;
  const mayGoOn = new Promise<void>((resolve) => (goOn = resolve));
  await delayRequests(page, (method) => ["pack.select", "pack.edit"].includes(method) && mayGoOn);
  await open(page, "prepare");
  await button(page, "Cut").click();
  await button(page, "Wand").click();
  await press(page, ON_WALL.door);
  await page.getByLabel("Name of the new region").fill("door");
  await button(page, "Add region").click();

  await button(page, "Keep-out").click();
  await button(page, "Rectangle").click();
  await dragOn(page, [0.1, 0.1], [0.2, 0.2]);
  await expect.poll(async () => (await engine.call("keepOut.get")).data_b64).not.toBeNull();

  await button(page, "Bindings").click();
  await pickRegion(page, AT.slab, "slab");
  await submit(page, "Region name", "tower");
  await expect.poll(async () => (await engine.call("pack.info")).layers.map(({ label }) => label)).toContain("tower");

  expect(await idsIn(engine)).not.toContain("door");
  goOn();
  await expect.poll(() => idsIn(engine)).toContain("door");
});

test("a refusal gives the engine's cause", async ({ page }) => {
  await open(page, "prepare");
  await button(page, "Cut").click();
  const dark = picture("dark.png", [320, 180], () => [2, 2, 2]);
  await page.getByLabel("Import a photo").setInputFiles(dark);
  await button(page, "Whole photo").click();
  await button(page, "Import").click();
  await expect(page.getByRole("alert")).toContainText(/changeddark\.png: the photo is dark all over/);
  await expect(status(page, "Outcome")).toBeHidden();

  const refused = (reason: string, message: string) => new Refused({ code: -32000, message, data: { reason } });
  const crash = refused("system", "limn-prep ended with the code 137, and no answer");
  for (const task of ["object", "propose", "wand", "box", "outline"] as const)
    expect(adviceForError(task, crash)).toMatch(/ended with the code 137, and no answer\.$/);
  expect(adviceForError("add", crash)).toMatch(/code 137.*memory.*disk/);
  expect(adviceForError("photo", refused("invalid", "std::bad_alloc"))).toContain("bad_alloc");
  expect(adviceForError("object", refused("no_model", "/a/b/sam.safetensors: is damaged"))).toMatch(
    /^sam\.safetensors: is damaged\..*Select/,
  );
});
