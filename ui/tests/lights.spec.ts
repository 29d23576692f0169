import type { Locator, Page } from "@playwright/test";
import { parse } from "jsonc-parser";
import type { Uv } from "../src/engine/protocol";
import type { FixtureFile } from "../src/prepare/lights/fixtureFile";
import { sendAsDesk, startNode } from "./support/dmx";
import { freeUdpPort, type Engine } from "./support/engine";
import { expect, test } from "./support/fixtures";
import { button, drag, item, open, placeIn, status, surface } from "./support/operator";
import { AT, SHAPES } from "./support/show";

const RED_CORE = { id: "glow", select: { id: "core" }, effect: "flash", params: { base: 1, color: [1, 0, 0] } };
test.use({ show: { ...SHAPES, bindings: [...SHAPES.bindings, RED_CORE] } });

const fileOf = (engine: Engine) => (parse(engine.file("fixtures.json")) ?? {}) as FixtureFile;
const fixtureOf = (engine: Engine, id: string) => fileOf(engine).fixtures?.find((fixture) => fixture.id === id);
const near = (place: Uv) => place.map((along) => expect.closeTo(along, 2));
const press = async (page: Page, at: Uv) => page.mouse.click(...(await placeIn(surface(page), at)));
const field = (scope: Page | Locator, name: string) => scope.getByRole("textbox", { name, exact: true });
const choose = (page: Page, name: string, value: string) =>
  page.getByRole("combobox", { name, exact: true }).selectOption(value);

async function dragOnSurface(page: Page, from: Uv, to: Uv) {
  await drag(page, await placeIn(surface(page), from), await placeIn(surface(page), to));
}

async function type(page: Page, name: string, text: string) {
  await field(page, name).fill(text);
  await page.keyboard.press("Enter");
}

async function openLights(page: Page) {
  await open(page, "prepare");
  await button(page, "Lights").click();
  await expect(page.getByRole("group", { name: "Lights" })).toBeVisible();
}

const drawnAt = (page: Page, at: Uv) =>
  page.locator("canvas.fixtures").evaluate((canvas: HTMLCanvasElement, [u, v]) => {
    return [...canvas.getContext("2d")!.getImageData(u * canvas.width, v * canvas.height, 1, 1).data];
  }, at);

test("fixtures that are placed on the surface send its light to a node", async ({ page, engine }) => {
  const node = await startNode();
  const levels = (universe: number, count: number) =>
    node.frames.findLast((frame) => frame.universe === universe)?.levels.slice(0, count);
  await openLights(page);
  await expect(status(page, "Selected leg")).toContainText("LIVE");

  await test.step("a point, a region and a strip each get the next free address, and their light", async () => {
    await button(page, "Point").click();
    await press(page, AT.core);
    await expect.poll(() => drawnAt(page, AT.core)).toEqual([255, 0, 0, 255]);
    await button(page, "Region").click();
    await expect(async () => {
      await press(page, AT.slab);
      await expect(item(page, "slab")).toBeVisible({ timeout: 500 });
    }).toPass();
    await choose(page, "Order", "bgr");
    await button(page, "Strip").click();
    // Its first quarter lies on the slab, and its last on nothing. The third point is taken back.
    await press(page, [0.8, 0.8]);
    await press(page, [0.45, 0.8]);
    await press(page, [0.4, 0.2]);
    await button(page, "Undo").click();
    await button(page, "Finish the strip").click();
    await type(page, "Pixels", "4");
    await expect
      .poll(() => fileOf(engine).fixtures)
      .toEqual([
        { id: "lamp", universe: 1, channel: 1, point: near(AT.core), radius: 0.03 },
        { id: "slab", universe: 1, channel: 4, region: "slab", order: "bgr" },
        { id: "strip", universe: 1, channel: 7, strip: [near([0.8, 0.8]), near([0.45, 0.8])], pixels: 4 },
      ]);
    await expect(item(page, "Universe 1")).toContainText("494 free");
  });

  await test.step("nothing is sent until a destination with an address is added", async () => {
    await expect(status(page, "Sending")).toContainText("Nothing is sent");
    await button(page, "Network").click();
    await button(page, "Add a destination").click();
    await button(page, "Art-Net").click();
    await field(page, "Port").fill(String(node.port));
    await expect(page.locator("form:invalid")).toBeVisible();
    await field(page, "Address of the node").fill("127.0.0.1");
    expect(fileOf(engine).send).toBeUndefined();
    await button(page, "Start sending").click();
    await expect.poll(() => levels(1, 9)).toEqual([255, 0, 0, 255, 0, 0, 0, 0, 255]);
    expect(levels(1, 19)!.slice(15)).toEqual([0, 0, 0, 0]);
    await expect(status(page, "Sending")).toContainText("at once");
  });

  await test.step("the strip is reversed, bent, and straightened again", async () => {
    await button(page, "Fixtures").click();
    await button(page, "Reverse").click();
    await expect.poll(() => levels(1, 18)?.slice(6)).toEqual([0, 0, 0, 0, 0, 0, 0, 0, expect.any(Number), 0, 0, 255]);
    await dragOnSurface(page, [0.625, 0.8], [0.6, 0.6]);
    await expect.poll(() => fixtureOf(engine, "strip")?.strip?.[1]).toEqual(near([0.6, 0.6]));
    await page.keyboard.press("Delete");
    await expect.poll(() => fixtureOf(engine, "strip")?.strip).toHaveLength(2);
    await type(page, "Radius, px", "9");
    await expect.poll(() => fixtureOf(engine, "strip")?.radius).toBe(0.05);
  });

  await test.step("a lamp that is dragged takes the light there, and Identify makes it white", async () => {
    await dragOnSurface(page, AT.core, [0.8, 0.25]);
    await expect.poll(() => levels(1, 3)).toEqual([0, 0, 255]);
    const [u, v] = fixtureOf(engine, "lamp")!.point!;
    await page.keyboard.press("Shift+ArrowDown");
    await expect.poll(() => fixtureOf(engine, "lamp")?.point).toEqual([u, expect.closeTo(v + 10 / 180, 4)]);
    await button(page, "Identify").click();
    await expect.poll(() => node.frames.some(({ levels }) => levels.slice(0, 3).join() === "255,255,255")).toBe(true);
  });

  await test.step("DMX in says when a desk is heard", async () => {
    const port = await freeUdpPort();
    await button(page, "Network").click();
    await button(page, "Listen to a desk").click();
    await button(page, "Art-Net").click();
    await field(page, "This machine's address").fill("127.0.0.1");
    await field(page, "Port").fill(String(port));
    await type(page, "Universes", "10");
    await expect(status(page, "Desk")).toHaveText("No desk is heard");
    await expect(async () => {
      await sendAsDesk(port, 10, [255, 0]);
      await expect(status(page, "Desk")).toHaveText("Heard on 10", { timeout: 500 });
    }).toPass();
  });
});

const BY_HAND = `// The lights of the north wall.
{
  "version": 1,
  "rate": 30,
  "fixtures": [
    { "id": "wash", "type": "RGBW", "universe": 1, "channel": 1, "region": { "all": true }, "gamma": 2.2 }, // Hired.
    // It hangs from the gutter.
    { "id": "eaves", "universe": 1, "channel": 100, "strip": [[0.1, 0.1], [0.9, 0.1]], "pixels": 10, "gain": [1, 0.9, 1] },
    { "id": "lost", "type": "dimmer", "universe": 5, "channel": 1, "region": "porch" }
  ]
}
`;

test("a clash is explained, and neither what was typed nor the file's own edits are lost", async ({ page, engine }) => {
  engine.write("fixtures.json", BY_HAND);
  let beforeSet: (() => Promise<unknown>) | undefined;
  await page.routeWebSocket(/./, (socket) => {
    const server = socket.connectToServer();
    let sent: Promise<unknown> = Promise.resolve();
    socket.onMessage((message) => {
      const interruption = String(message).includes('"fixtures.set"') ? beforeSet : undefined;
      if (interruption) beforeSet = undefined;
      sent = sent.then(interruption).then(() => server.send(message));
    });
  });
  await openLights(page);
  await expect(status(page, "Lights")).toContainText("a problem");
  await expect(page.locator(".lights-panel .caution")).toContainText("porch");
  const openFixture = (id: string) => item(page, id).getByRole("button", { expanded: false }).click();
  const alert = item(page, "eaves").getByRole("alert");

  await test.step("a channel that clashes stays in its field, and goes with the next universe typed", async () => {
    await openFixture("eaves");
    await type(page, "Channel", "3");
    await expect(alert).toContainText("“wash” has channels 1–4 of universe 1.");
    await openFixture("wash");
    await openFixture("eaves");
    await expect(field(page, "Channel")).toHaveValue("3");
    expect(engine.file("fixtures.json")).toBe(BY_HAND);
    await type(page, "Universe", "2");
    await expect.poll(() => fixtureOf(engine, "eaves")).toMatchObject({ universe: 2, channel: 3 });
  });

  await test.step("a strip that is too long offers to wrap, and its copy follows it", async () => {
    await type(page, "Pixels", "200");
    await expect(alert).toContainText("It would end at channel 602");
    await button(page, "Wrap it").click();
    await expect(item(page, "eaves")).toContainText("2/3 to 3/90");
    await button(page, "Duplicate").click();
    await expect.poll(() => fixtureOf(engine, "eaves_2")).toMatchObject({ universe: 3, channel: 91, wrap: true });
    await expect(item(page, "eaves_2")).toContainText("3/91 to 4/180");
    await expect
      .poll(async () => (await engine.call("fixtures.get")).patch)
      .toContainEqual({ id: "eaves_2", universe: 3, channel: 91, last_universe: 4, last_channel: 180 });
  });

  await test.step("an edit of the file that comes first is kept, also through an undo", async () => {
    await openFixture("wash");
    beforeSet = async () => {
      engine.write("fixtures.json", engine.file("fixtures.json").replace('"rate": 30', '"rate": 25'));
      await expect.poll(async () => (await engine.call("fixtures.get")).content).toMatchObject({ rate: 25 });
    };
    await choose(page, "Type", "custom");
    await type(page, "Channels", "dimmer, r, g, amber");
    await expect(item(page, "wash").getByRole("alert")).toContainText("“amber” is not");
    await type(page, "Channels", "dimmer, r, g, b, 255");
    const channels = ["dimmer", "red", "green", "blue", 255];
    const wash = { id: "wash", channels, universe: 1, channel: 1, region: { all: true }, gamma: 2.2 };
    await expect.poll(() => fixtureOf(engine, "wash")).toEqual(wash);
    for (const comment of ["north wall", "Hired", "gutter"]) expect(engine.file("fixtures.json")).toContain(comment);
    expect(fixtureOf(engine, "eaves")?.gain).toEqual([1, 0.9, 1]);

    await button(page, "Remove wash").click();
    await expect.poll(() => fixtureOf(engine, "wash")).toBeUndefined();
    await button(page, "Undo").click();
    await expect.poll(() => fileOf(engine).fixtures?.[0]).toEqual(wash);
    expect(fileOf(engine).rate).toBe(25);
  });

  await test.step("a file that does not load is named, and is left alone until the operator replaces it", async () => {
    const good = engine.file("fixtures.json");
    const broken = good.replace('"rate": 25', '"rate": ');
    engine.write("fixtures.json", broken);
    await expect(status(page, "Lights")).toContainText("file error");
    await expect(button(page, "Add a strip")).toBeDisabled();
    await button(page, "Undo").click();
    await expect(page.locator(".alerts")).toContainText("Nothing was changed");
    expect(engine.file("fixtures.json")).toBe(broken);
    await button(page, "Replace the file").click();
    await button(page, "Replace").click();
    await expect(button(page, "Add a strip")).toBeEnabled();
    expect(fileOf(engine)).toEqual(parse(good));
  });
});

test("a new fixture with a removed one's name gets none of its edits, and stays when that is put back", async ({
  page,
  engine,
}) => {
  const lamp = { id: "lamp", universe: 1, channel: 1, point: [0.2, 0.2], gain: 6 };
  await engine.call("fixtures.set", { content: { fixtures: [lamp] } });
  await openLights(page);
  await item(page, "lamp").getByRole("button").click();
  await page.getByRole("slider", { name: "Gain" }).press("ArrowRight");
  await expect.poll(() => fixtureOf(engine, "lamp")?.gain).toBeGreaterThan(6);
  await button(page, "Gain by colour").click();
  await expect.poll(() => fixtureOf(engine, "lamp")?.gain).toHaveLength(3);
  await type(page, "Gamma", "2.2");
  await expect.poll(() => fixtureOf(engine, "lamp")?.gamma).toBe(2.2);
  await engine.call("master.set", { name: "dimmer", value: 0 });
  await expect(status(page, "Wall")).toContainText("dimmer at 0");
  await button(page, "Identify").click();
  await expect(page.locator(".alerts")).toContainText("Identify lights nothing: dimmer at 0.");
  await type(page, "Channel", "512");
  await expect(item(page, "lamp").getByRole("alert")).toContainText("Not applied");
  await button(page, "Remove lamp").click();
  await button(page, "Add a lamp at a point").click();
  await expect(field(page, "Channel")).toHaveValue("1");
  await button(page, "Undo that").click();
  await expect
    .poll(() => fileOf(engine).fixtures)
    .toMatchObject([
      { id: "lamp_2", channel: 4, point: lamp.point },
      { id: "lamp", channel: 1, point: [0.5, 0.5] },
    ]);
});
