import type { Page } from "@playwright/test";
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Uv } from "../src/engine/protocol";
import { Engine } from "./support/engine";
import { test as base, expect } from "./support/fixtures";
import { layoutFaults } from "./support/layoutFaults";
import { button, drag, placeIn, status } from "./support/operator";
import { framed, ON_WALL, picture, wall } from "./support/pictures";
import { limnPath } from "./support/programs";
import { SCREENS } from "./support/tour";

const PLASTER: [number, number, number] = [205, 200, 190];
const NAME = "Bay <2>";

const test = base.extend<{ home: string; limn: { process: ChildProcess; address: string } }>({
  home: ({ scratch }, use) => use(mkdtempSync(join(scratch, "home-"))),
  // A bare `limn`, which has none of the real user's folders, and no desktop.
  limn: async ({ home, scratch }, use, testInfo) => {
    const inherited = Object.entries(process.env).filter(([name]) => !/^XDG_\w+_HOME$|DISPLAY$/.test(name));
    const own = {
      HOME: home,
      XDG_CACHE_HOME: join(scratch, "cache"),
      LIMN_PORT: "0",
      SDL_AUDIO_DRIVER: "dummy",
      LIMN_MODELS: join(home, "models"),
    };
    const limn = spawn(limnPath, { env: { ...Object.fromEntries(inherited), ...own } });
    let log = "";
    limn.stderr.on("data", (text: Buffer) => (log += text.toString()));
    const [printed] = (await once(limn.stdout, "data")) as [Buffer];
    await use({ process: limn, address: /http:\/\/([\d.:]+)/.exec(printed.toString())![1]! });
    if (limn.kill()) await once(limn, "exit");
    if (testInfo.status !== "passed") console.log(log);
  },
  engine: ({ home, limn }, use) => use(new Engine(join(home, "limn-shows", NAME), "", limn.address)),
});

const heading = (page: Page, name: string | RegExp) => page.getByRole("heading", { name, level: 1 });

/** Checks the page at every size, and leaves it at its own. */
async function checkLayout(page: Page, ...pinned: string[]) {
  const own = page.viewportSize()!;
  for (const { isPhone, ...size } of SCREENS) {
    await page.setViewportSize(size);
    await expect
      .poll(() => page.evaluate(layoutFaults, { isPhone, pinned }), { message: `${size.width}x${size.height}` })
      .toEqual([]);
  }
  await page.setViewportSize(own);
}

async function beginShow(page: Page) {
  await page.goto("/");
  await page.getByRole("link", { name: "New show" }).click();
  await page.getByLabel("Name of the show").fill("a/b");
  await expect(button(page, "Next")).toBeDisabled();
  await page.getByLabel("Name of the show").fill(NAME);
  await button(page, "Next").click();
  await page.getByLabel("The projector's size").selectOption("800x600");
  await page.reload();
  await button(page, "Show white").click();
  // The page loads anew once the show has opened, unless its name was refused.
  await expect(button(page, "Take the photo").or(page.getByText("a show of this name already"))).toBeVisible();
}

test("from a bare limn, a phone's photo becomes promoted light", async ({ page, context, engine, limn }) => {
  const isLit = async (at: Uv) => Math.max(...(await engine.pixel("output", at))) > 40;
  await beginShow(page);
  await checkLayout(page, "Take the photo");
  await button(page, "Take the photo").click();
  await expect.poll(() => engine.pixel("output", ON_WALL.door)).toEqual([255, 255, 255]);

  expect((await engine.call("host.state")).is_shared).toBe(false);
  await button(page, "Show the QR code").click();
  await expect(button(page, "Close the show to the network")).toBeVisible();
  const urls = (await engine.call("engine.url")).urls.map((url) => new URL(url));
  const onNetwork = urls.find(({ hostname }) => !hostname.startsWith("127."));
  const path = `/photo.html${urls[0]!.search}`;
  if (onNetwork) await expect(page.getByRole("figure")).toHaveText(onNetwork.origin + path);
  else test.info().annotations.push({ type: "skipped", description: "With no network address there is no QR code." });
  await page.reload();
  await expect(heading(page, "Photograph the light")).toBeVisible();
  await expect(page.getByRole("button", { name: /^Download \d+ MB$/ })).toBeVisible();
  await checkLayout(page);

  // The phone's page is reached over loopback, like all else in the tests.
  const phone = await context.newPage();
  await phone.setViewportSize({ width: 390, height: 664 });
  await phone.goto(path);
  await checkLayout(phone, "Take the photo");
  await phone
    .getByLabel("Take the photo")
    .setInputFiles(picture("image.png", [800, 600], framed(0.15, [8, 8, 10], wall(PLASTER))));
  await expect(heading(phone, "The photo is sent")).toBeVisible();
  await phone.close();

  await expect(heading(page, /^\d+ regions$/)).toBeVisible();
  const { width, height, layers } = await engine.call("pack.info");
  expect([width, height]).toEqual([800, 600]);
  const door = [0.17, 0.35, 0.33, 0.85].map((edge) => expect.closeTo(edge, 1.4));
  expect(layers.map(({ bbox_uv }) => bbox_uv)).toContainEqual(door);

  expect((await engine.call("pack.info")).layers.flatMap(({ tags }) => tags)).not.toEqual([]);
  await expect(page.getByRole("region", { name: "Regions by tag" }).getByRole("listitem").first()).toBeVisible();
  await checkLayout(page, "Choose a look");
  await button(page, "Choose a look").click();
  const rhythm = page.getByRole("button", { name: /^Rhythm/ });
  await expect(page.getByRole("button", { name: /^Lamplight/, pressed: true })).toBeEnabled();
  await rhythm.click();
  await button(page, "Keep all three, with a playlist").click();
  await expect(button(page, "Kept under Looks, on Perform")).toBeVisible();
  await expect(rhythm).toHaveAttribute("aria-pressed", "true");
  expect(engine.file("looks/illusion.json")).toContain("crumble");
  expect((await engine.call("playlist.get")).playlist?.entries).toHaveLength(3);
  await page.getByRole("button", { name: /^Lamplight/ }).click();
  await checkLayout(page, "Next");
  await button(page, "Next").click();
  await page.reload();
  await expect(button(page, "Promote")).toBeEnabled();
  expect(await isLit(ON_WALL.door)).toBe(false);
  await button(page, "Promote").click();
  await expect(heading(page, "First light")).toBeVisible();
  await expect.poll(() => isLit(ON_WALL.door)).toBe(true);
  await button(page, "Make it yours").click();
  await expect(status(page, "Engine")).toContainText("connected");
  expect(engine.file("scene.json")).toContain('"lamp"');

  // The show outlives its page, and comes back as it was from the start page.
  await page.goto("about:blank");
  expect(await isLit(ON_WALL.door)).toBe(true);
  await page.goto("/");
  await button(page, "Close show").click();
  await button(page, "Close the show").click();
  await button(page, `Open ${NAME}`).click();
  await button(page, "Tablet").click();
  await button(page, "Let a phone or tablet connect").click();
  if (onNetwork) await expect(page.getByRole("img", { name: "QR code" }).first()).toBeVisible();
  await button(page, "Close").click();
  await expect.poll(() => isLit(ON_WALL.door)).toBe(true);

  await button(page, "Close show").click();
  await button(page, "Close the show").click();
  const exit = once(limn.process, "exit");
  await button(page, "Quit").click();
  await expect(heading(page, "limn has quit")).toBeVisible();
  expect(await exit).toEqual([0, null]);
});

test("New show gets past a wrong file, a photo with no lit area and a taken name", async ({ page, engine }) => {
  await beginShow(page);
  await button(page, "Take the photo").click();
  const choose = page.getByLabel("Choose a photo");
  await choose.setInputFiles({ name: "notes.jpg", mimeType: "image/jpeg", buffer: Buffer.from("no picture") });
  await expect(heading(page, "The photo cannot be read")).toBeVisible();
  await button(page, "Take another photo").click();
  await choose.setInputFiles(picture("day.png", [800, 600], framed(0.3, PLASTER, wall(PLASTER))));
  await expect(page.getByRole("alert")).toContainText("No lit area");

  const photo = page.getByRole("application", { name: "Picture to import" });
  const corners: Record<string, Uv> = {
    "Top left": [0.3, 0.3],
    "Top right": [0.7, 0.3],
    "Bottom right": [0.7, 0.7],
    "Bottom left": [0.3, 0.7],
  };
  for (const [name, at] of Object.entries(corners)) {
    await button(page, `${name} corner`).hover();
    await drag(page, await placeIn(button(page, `${name} corner`)), await placeIn(photo, at));
  }
  await page.reload();
  await button(page, "Top left corner").hover();
  await button(page, "Import").click();
  await expect(heading(page, /^\d+ regions$/)).toBeVisible();
  const door = [0.17, 0.35, 0.33, 0.85].map((edge) => expect.closeTo(edge, 1.4));
  expect((await engine.call("pack.info")).layers.map(({ bbox_uv }) => bbox_uv)).toContainEqual(door);
  expect(readdirSync(join(engine.folder, "photos")).filter((name) => name.endsWith(".png"))).toEqual(["day.png"]);

  // A remembered input that is gone is named, in the show and on the start page.
  await engine.call("devices.set", { midi: { "Old pads": true } });
  await button(page, "Devices").click();
  await expect(page.getByRole("dialog")).toContainText("Old pads is not plugged in");
  await checkLayout(page);
  await button(page, "Close").click();
  await button(page, "Close show").click();
  await button(page, "Close the show").click();
  await expect(page.getByText("Off or unplugged: Old pads")).toBeVisible();
  await checkLayout(page, "New show", "Quit");

  await beginShow(page);
  await expect(page.getByRole("alert")).toContainText("a show of this name already");
  await page.getByRole("link", { name: "Cancel" }).click();
  // With no restart point, nothing stands in for a broken pack.
  rmSync(join(engine.folder, ".wzrd"), { recursive: true });
  engine.write("pack/pack.json", "{");
  await button(page, `Open ${NAME}`).click();
  await expect(page.getByRole("alert")).toContainText(`${NAME} did not open`);
  await expect(page.getByRole("alert")).toContainText("pack.json");
});
