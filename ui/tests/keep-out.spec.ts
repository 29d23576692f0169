import type { Page } from "@playwright/test";
import { PNG } from "pngjs";
import type { Uv } from "../src/engine/protocol";
import type { Engine } from "./support/engine";
import { expect, test } from "./support/fixtures";
import { button, drag, open, pickRegion, placeIn, status, surface } from "./support/operator";
import { picture } from "./support/pictures";
import { AT } from "./support/show";

const BLUE = [0, 0, 255];
const BLACK = [0, 0, 0];

async function dragOnSurface(page: Page, from: Uv, to: Uv) {
  await drag(page, await placeIn(surface(page), from), await placeIn(surface(page), to));
}

const greyPicture = (size: [number, number], levelAt: (at: Uv) => number) =>
  picture("", size, (at) => [levelAt(at), levelAt(at), levelAt(at)]).buffer;

async function keepOutOf(engine: Engine) {
  const { data_b64 } = await engine.call("keepOut.get");
  return data_b64 === null ? null : PNG.sync.read(Buffer.from(data_b64, "base64"));
}

async function levelsAt(engine: Engine, ...places: Uv[]) {
  const png = await keepOutOf(engine);
  return (
    png && places.map(([u, v]) => png.data[4 * (Math.floor(v * png.height) * png.width + Math.floor(u * png.width))])
  );
}

test("painting keeps a user's file and others' areas, and light is let in only on purpose", async ({
  page,
  engine,
}) => {
  // The file is finer than the pack and of another shape, and its top has every grey.
  const file = greyPicture([701, 503], ([u, v]) => (v < 0.1 ? Math.floor(u * 256) : 0));
  engine.write("keep-out.png", file);
  let beforeSet: (() => Promise<unknown>) | undefined;
  await page.routeWebSocket(/./, (socket) => {
    const server = socket.connectToServer();
    let sent: Promise<unknown> = Promise.resolve();
    socket.onMessage((message) => {
      const interruption = String(message).includes('"keepOut.set"') ? beforeSet : undefined;
      if (interruption) beforeSet = undefined;
      sent = sent.then(interruption).then(() => server.send(message));
    });
  });
  await open(page, "prepare");
  await expect(page.locator(".hatching")).toBeVisible();
  await button(page, "Keep-out").click();
  await expect(status(page, "Selected leg")).toContainText("LIVE");

  await test.step("a rectangle acts on live at once, and changes no other pixel", async () => {
    await dragOnSurface(page, [0.75, 0.4], [0.9, 0.6]);
    const inAndOut = () => Promise.all([engine.pixel("output", AT.slab), engine.pixel("output", [0.8, 0.8])]);
    await expect.poll(inAndOut).toEqual([BLACK, BLUE]);
    const { width, height, data } = (await keepOutOf(engine))!;
    expect([width, height]).toEqual([701, 503]);
    const top = 4 * 701 * 190;
    expect(data.subarray(0, top).equals(PNG.sync.read(file).data.subarray(0, top))).toBe(true);
  });

  await test.step("a stroke that changed nothing is undone alone, and the next undo asks", async () => {
    await dragOnSurface(page, [0.8, 0.45], [0.85, 0.55]);
    await expect(status(page, "Keep-out")).toContainText("dark");
    let isUndoSent = false;
    beforeSet = () => Promise.resolve((isUndoSent = true));
    await page.keyboard.press("Control+z");
    await expect.poll(() => isUndoSent).toBe(true);
    await page.keyboard.press("Control+z");
    await button(page, "Cancel").click();
    expect(await levelsAt(engine, AT.slab)).toEqual([255]);
    await page.keyboard.press("Control+z");
    await button(page, "Let light in").click();
    await expect.poll(async () => (await keepOutOf(engine))!.data.equals(PNG.sync.read(file).data)).toBe(true);
  });

  const theirs: Uv = [0.05, 0.9];
  const addTheirs = (right: number) => {
    const data_b64 = greyPicture([16, 9], ([u, v]) => (u < right && v > 0.8 ? 255 : 0)).toString("base64");
    return engine.call("keepOut.set", { data_b64 });
  };
  await test.step("a stroke that crosses another's change keeps both, and a coarse file gets finer", async () => {
    beforeSet = () => addTheirs(0.125);
    await button(page, "Brush").click();
    await dragOnSurface(page, [0.75, 0.5], [0.9, 0.5]);
    await expect.poll(() => levelsAt(engine, theirs, AT.slab, [0.124, 0.9], [0.126, 0.9])).toEqual([255, 255, 255, 0]);
    expect((await keepOutOf(engine))!.width).toBe(320);
  });

  await test.step("regions are kept dark with a margin", async () => {
    await button(page, "Pick").click();
    await pickRegion(page, AT.core, "core");
    await button(page, "Keep it dark").click();
    // The core ends at x = 120, and the margin is 12 px.
    await expect.poll(() => levelsAt(engine, AT.core, [130.5 / 320, 0.5], [133.5 / 320, 0.5])).toEqual([255, 255, 0]);
    await expect(status(page, "Keep-out")).toContainText("dark");
  });

  await test.step("the eraser waits for its button, and is refused if the keep-out has changed", async () => {
    await button(page, "Erase").click();
    await dragOnSurface(page, [0.75, 0.5], [0.9, 0.5]);
    await expect(button(page, "Let light in there")).toBeEnabled();
    expect(await levelsAt(engine, AT.slab)).toEqual([255]);
    await button(page, "Let light in there").click();
    await expect.poll(() => levelsAt(engine, AT.slab, AT.core)).toEqual([0, 255]);
    await expect(button(page, "Let light in there")).toBeHidden();

    await button(page, "Erase").click();
    await dragOnSurface(page, theirs, [0.3, 0.9]);
    beforeSet = () => addTheirs(0.25);
    await button(page, "Let light in there").click();
    await expect(page.getByRole("alert")).toContainText("Someone else");
    await expect(button(page, "Let light in there")).toBeHidden();
    await button(page, "Undo the last stroke").click();
    await expect(page.getByRole("alert")).toContainText("has changed it since");
    expect(await levelsAt(engine, theirs, [0.2, 0.9])).toEqual([255, 255]);
  });

  await test.step("removing all of it asks", async () => {
    await button(page, "Remove the whole keep-out").click();
    await button(page, "Let light in").click();
    await expect.poll(() => keepOutOf(engine)).toBeNull();
    await expect(page.locator(".hatching")).toBeHidden();
  });

  await test.step("a file that cannot be read is painted again, in the dark", async () => {
    await button(page, "Bindings").click();
    engine.write("keep-out.png", "No picture.");
    await button(page, "Dark: the keep-out cannot be read").click();
    await expect(page.locator(".keep-out-panel")).toContainText("keep-out.png");
    await button(page, "Paint it again").click();
    await button(page, "Polygon").click();
    const corners: Uv[] = [
      [0.7, 0.3],
      [0.95, 0.3],
      [0.82, 0.7],
      [0.7, 0.3],
    ];
    for (const corner of corners) await page.mouse.click(...(await placeIn(surface(page), corner)));
    await expect(page.locator(".vertex")).toHaveCount(0);
    expect(await engine.pixel("output", [0.8, 0.8])).toEqual(BLACK);
    await button(page, "Light all the rest").click();
    await expect.poll(() => engine.pixel("output", [0.8, 0.8])).toEqual(BLUE);
    expect(await engine.pixel("output", AT.slab)).toEqual(BLACK);
  });
});
