// The page while the engine is slow to answer.

import { expect, test } from "./support/fixtures";
import { delayRequests } from "./support/network";
import { button, goTo, item, open, placeIn, slider, status, submit } from "./support/operator";
import { AT, SHAPES } from "./support/show";

test.describe("with a binding that takes an image", () => {
  const screen = { id: "screen", select: { id: "ring" }, effect: "videoClip" };
  test.use({ show: { ...SHAPES, bindings: [...SHAPES.bindings, screen] } });

  test("a blackout and the playlist's buttons do not wait for the loader", async ({ page, engine }) => {
    await engine.call("look.save", { name: "sea", bake_knobs: false });
    await engine.call("playlist.set", { playlist: { version: 1, entries: [{ look: "sea", minutes: 60 }] } });
    await engine.call("playlist.start");
    const needsLoader = /^(cues\.|file\.|look\.|media\.|playlist\.[gs]et)/;
    await delayRequests(page, (method) => needsLoader.test(method) && new Promise(() => {}));

    await open(page, "prepare");
    await item(page, "screen").click();
    await expect(page.getByLabel("Source of image")).toBeVisible();
    await goTo(page, "Perform");
    await button(page, "Looks").click();
    await submit(page, "Name this look", "late");
    await button(page, "Playlist").click();

    await button(page, "Blackout").click();
    await expect.poll(() => engine.call("master.list")).toMatchObject({ blackout: true });
    await button(page, "pause").click();
    await expect(status(page, "Playlist")).toContainText("Paused");
    await button(page, "stop").click();
    await expect(status(page, "Playlist")).toContainText("Stopped");
  });
});

test("a look goes live while an edit waits", async ({ page, engine }) => {
  engine.write("looks/fire.json", engine.file("scene.json").replace(/"color": \[[^\]]*\]/, '"color": [1, 0, 0]'));
  let isEditHeld = false;
  await delayRequests(page, (method) => method === "scene.load" && new Promise(() => (isEditHeld = true)));
  await open(page, "perform");
  await page.getByLabel("color").fill("#00ff00");
  await expect.poll(() => isEditHeld).toBe(true);
  await button(page, "Looks").click();
  await button(item(page, "fire"), "Live").click();
  await expect.poll(() => engine.pixel("output", AT.slab)).toEqual([255, 0, 0]);
});

test("a look that waits behind another is dropped by a later promote", async ({ page, engine }) => {
  for (const name of ["first", "second", "third"])
    engine.write(`looks/${name}.json`, engine.file("scene.json").replace("wash", name));
  const played: string[] = [];
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await delayRequests(page, (method, params) => {
    if (method !== "look.play") return false;
    played.push((params as { name: string }).name);
    return released;
  });
  await open(page, "perform");
  await button(page, "Looks").click();
  await button(item(page, "first"), "Live").click();
  await button(item(page, "second"), "Live").click();
  await engine.call("scene.load", { json: engine.file("scene.json").replace("wash", "promoted") });
  await button(page, "Promote").click();
  await expect.poll(() => engine.bindings("live")).toMatchObject([{ id: "promoted" }]);
  release();
  // The first look had left the page already. Once it is on live, the page has had its chance to send the second.
  await expect.poll(() => engine.bindings("live")).toMatchObject([{ id: "first" }]);
  await button(item(page, "third"), "Live").click();
  await expect.poll(() => played).toEqual(["first", "third"]);
});

test("design follows a drag that moves on before each answer", async ({ page, engine }) => {
  let moveOn: (() => Promise<void>) | undefined;
  await delayRequests(page, (method) => method === "scene.getState" && moveOn?.());
  await open(page, "prepare");
  await item(page, "wash").click();
  await slider(page, "base").hover();
  const [x, y] = await placeIn(slider(page, "base"));
  let moves = 0;
  moveOn = () => page.mouse.move(x - 10 - (++moves % 20) * 3, y);
  await page.mouse.down();
  await moveOn();

  const seen = new Set();
  await expect.poll(async () => seen.add((await engine.bindings())[0]?.params?.base).size).toBeGreaterThan(2);
  moveOn = undefined;
  await page.mouse.up();
});

test("an agent's edit that comes just after an adoption needs another", async ({ page, engine }) => {
  const before = engine.file("scene.json");
  const held: (() => void)[] = [];
  let isHolding = false;
  await delayRequests(
    page,
    (method) => isHolding && method === "scene.getState" && new Promise<void>((pass) => held.push(pass)),
  );
  const nextRead = () => expect.poll(() => held.length).toBe(1);
  const adopt = button(page, "ADOPT AGENT SCENE");
  await open(page, "prepare");
  await engine.call("scene.load", { json: before.replace('"wash"', '"seen"') });
  await expect(adopt).toBeVisible();

  isHolding = true;
  await nextRead();
  await adopt.click();
  await engine.call("scene.load", { json: before.replace('"wash"', '"unseen"') });
  held.pop()!();
  await nextRead();
  await expect(item(page, "unseen")).toBeVisible();
  expect(engine.file("scene.json")).toBe(before);

  // The operator's own edit, still on its way at the press, goes with it.
  await item(page, "unseen").click();
  await submit(page, "Value of base", "0.25");
  await adopt.click();
  isHolding = false;
  held.pop()!();
  await expect.poll(() => engine.file("scene.json")).toMatch(/"unseen".*0\.25/s);
});
