import type { Cue } from "../src/engine/showFiles";
import { sendAsDesk } from "./support/dmx";
import { freeUdpPort } from "./support/engine";
import { expect, test } from "./support/fixtures";
import { dropEvents } from "./support/network";
import { button, goTo, item, open, placeIn, slide, slider, status, submit, swipe } from "./support/operator";
import { AT, SHAPES } from "./support/show";

test.beforeEach(({ page }) => open(page, "perform"));

test("the preview and a swatch show a colour as it is projected", async ({ page, engine }) => {
  await page.getByLabel("color").fill("#c86432");
  await expect
    .poll(() => engine.pixel("design", AT.slab))
    .toEqual([200, 100, 50].map((byte) => expect.closeTo(byte, -0.5)));
  await expect(page.getByLabel("color")).toHaveValue("#c86432");

  const previewed = () =>
    page.getByRole("img", { name: "Preview" }).evaluate((canvas: HTMLCanvasElement, [u, v]) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d")!;
      context.drawImage(canvas, -Math.floor(u * canvas.width), -Math.floor(v * canvas.height));
      return [...context.getImageData(0, 0, 1, 1).data].slice(0, 3);
    }, AT.slab);
  const likeJpeg = (color: number[]) => color.map((byte) => expect.closeTo(byte, -1));
  await expect.poll(previewed).toEqual(likeJpeg([200, 100, 50]));
  await expect(page.getByLabel("color")).toBeFocused();
  await page.keyboard.press("Control+Shift+L");
  await expect.poll(previewed).toEqual(likeJpeg([0, 0, 255]));
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Select the other leg");
});

test("a colour that is picked in version 2 is written as its hex", async ({ page, engine }) => {
  engine.write(
    "scene.json",
    JSON.stringify({ version: 2, pack: "pack", bindings: SHAPES.bindings }).replace("[0,0,1]", '"#ff8020"'),
  );
  await expect(page.getByLabel("color")).toHaveValue("#ff8020");
  await page.getByLabel("color").fill("#c86432");
  await expect.poll(() => engine.pixel("design", AT.slab)).toEqual([200, 100, 50]);
  expect((await engine.call("scene.getState")).text).toContain('"#c86432"');
});

test("the status bar says when the flash limit acts", async ({ page, engine }) => {
  await expect(status(page, "Frames")).toContainText("fps");
  await expect(status(page, "Flash limit")).toBeHidden();
  const wgsl = "fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> { return vec4(step(0.5, fract(state.time * 7.3))); }";
  const strobe = { id: "strobe", select: { id: "slab" }, effect: { inline: true, wgsl, bounds: "canvas" } };
  await engine.call("scene.load", { json: JSON.stringify({ version: 2, pack: "pack", bindings: [strobe] }) });
  await engine.call("promote", { fade_ms: 0, quantize: "now" });
  await expect(status(page, "Flash limit")).toHaveText("Flash limit acting");
});

test("a pull drops design's edit, and the meters follow the music", async ({ page, engine }) => {
  await page.getByLabel("color").fill("#ff0000");
  await expect.poll(() => engine.pixel("design", AT.slab)).toEqual([255, 0, 0]);
  await button(page, "Pull").click();
  await expect.poll(() => engine.pixel("design", AT.slab)).toEqual([0, 0, 255]);
  await expect(page.getByLabel("color")).toHaveValue("#0000ff");

  // The levels are sent repeatedly, because they decay when packets stop.
  await expect(async () => {
    await engine.sendLevels(0.25, 0.75, 0);
    await expect(page.getByRole("meter", { name: "mid" })).toHaveAttribute("aria-valuenow", "0.75", { timeout: 500 });
    await expect(status(page, "Audio")).toHaveText("Audio on", { timeout: 500 });
  }).toPass();
});

test("a blackout leaves the dimmer alone, outlasts a restart, and ends at the level before", async ({
  page,
  engine,
}) => {
  const slab = () => engine.pixel("output", AT.slab);
  // Half of full light reaches the screen as 188.
  const halfBlue = [0, 0, expect.closeTo(188, -1)];
  await engine.call("master.set", { name: "dimmer", value: 0.5 });
  await expect.poll(slab).toEqual(halfBlue);
  await expect(slider(page, "Dimmer")).toHaveAttribute("aria-valuetext", "50%");
  await expect(status(page, "Wall")).toBeHidden();

  await button(page, "Blackout").click();
  await expect.poll(slab).toEqual([0, 0, 0]);
  await expect(status(page, "Wall")).toHaveText("Wall is dark: blackout");
  expect(await engine.call("master.list")).toMatchObject({ blackout: true, dimmer: 0.5 });

  await engine.stop();
  await engine.start();
  await page.reload();
  await expect(status(page, "Wall")).toHaveText("Wall is dark: blackout");
  await button(page, "Blacked out").click();
  await expect.poll(slab).toEqual(halfBlue);
  await expect(status(page, "Wall")).toBeHidden();
  await expect(button(page, "Blackout")).toHaveAttribute("aria-pressed", "false");
});

test("the status bar names each thing that holds the wall dark", async ({ page, engine }) => {
  const wall = status(page, "Wall");
  await engine.call("param.set", { binding: "wash", param: "@mute", value: 1, leg: "live" });
  await expect(wall).toHaveText("Wall is dark: every binding is muted");
  await engine.call("param.set", { binding: "wash", param: "@mute", leg: "live" });
  await expect(wall).toBeHidden();

  await engine.call("master.set", { name: "dimmer", value: 0 });
  await engine.call("master.set", { name: "brightness", value: 0, leg: "live" });
  await expect(wall).toHaveText("Wall is dark: dimmer at 0, live's brightness at 0");
  await expect(button(page, "Blackout")).toHaveAttribute("aria-pressed", "false");
  await goTo(page, "Debug");
  await engine.call("master.set", { name: "dimmer", value: 1 });
  await expect(wall).toHaveText("Wall is dark: live's brightness at 0");
});

test("the blackout learns a MIDI control", async ({ page, engine }) => {
  const sendUntil = (value: number, check: () => Promise<void>) =>
    expect(() => engine.sendMidi(0xb0, 9, value).then(check)).toPass();
  await button(page, "MIDI learn").click();
  const learn = button(page, "Learn Master blackout");
  await learn.click();
  await expect(learn).toHaveText("Move a control");
  await sendUntil(0, () => expect(learn).toContainText("CC 9", { timeout: 500 }));
  await button(page, "MIDI learn").click();
  const blackout = button(page, "Blackout");
  await sendUntil(127, () => expect(blackout).toHaveAttribute("aria-pressed", "true", { timeout: 500 }));
  await sendUntil(0, () => expect(blackout).toHaveAttribute("aria-pressed", "false", { timeout: 500 }));
});

test("a promote on a stopped clock is taken at once, and keeps live's masters", async ({ page, engine }) => {
  await engine.call("master.set", { name: "speed", value: 0, leg: "live" });
  await engine.call("master.set", { name: "brightness", value: 0.5, leg: "live" });
  await page.getByLabel("color").fill("#ff0000");
  await expect.poll(() => engine.pixel("design", AT.slab)).toEqual([255, 0, 0]);
  await expect(button(page, "On the bar")).toHaveAttribute("aria-pressed", "true");
  await button(page, "Promote").click();
  await expect.poll(() => engine.pixel("output", AT.slab)).toEqual([expect.closeTo(188, -1), 0, 0]);
  await expect(button(page, "Promote")).toBeEnabled();
  expect(await engine.call("master.list")).toMatchObject({
    live: { speed: 0, brightness: 0.5 },
    design: { speed: 1, brightness: 1 },
  });
});

test.describe("on a tablet", () => {
  test.use({ hasTouch: true, viewport: { width: 1180, height: 820 } });

  test("a blackout right after a flick of a knob is not lost", async ({ page, engine }) => {
    const knob = slider(page, "Fade");
    await swipe(page, await placeIn(knob, [0.9, 0.5]), await placeIn(knob, [0.1, 0.5]));
    await button(page, "Blackout").tap();
    await expect.poll(() => engine.call("master.list")).toMatchObject({ crossfade: 0, blackout: true });
  });
});

test.describe("with a long mixer", () => {
  const idle = Array.from({ length: 20 }, (_, index) => ({
    id: `idle${index}`,
    select: { id: "core" },
    effect: "flash",
  }));
  const level = { driver: "ui.slider", name: "level", default: 1 };
  const halo = { id: "halo", select: { id: "ring" }, effect: "tint", opacity: level };
  test.use({ show: { ...SHAPES, bindings: [...SHAPES.bindings, ...idle, halo] } });

  test("a binding is found, soloed and faded by its slider, and the tempo is set", async ({ page, engine }) => {
    await page.getByLabel("Find a binding").fill("halo");
    await expect(page.getByRole("list", { name: "Mixer" }).getByRole("listitem")).toHaveCount(1);
    await button(page, "solo").click();
    await expect.poll(() => engine.pixel("design", AT.slab)).toEqual([0, 0, 0]);
    await slide(slider(page, "opacity"), -0.5);
    await expect.poll(async () => (await engine.pixel("design", AT.ring))[0]).toBeCloseTo(188, -1);
    expect((await engine.call("param.list")).sliders.level).toBeCloseTo(0.5, 1);

    await submit(page, "Beats a minute", "90");
    const clocks = () => engine.call("transport.set", { leg: "live", resync: true });
    await expect.poll(clocks).toMatchObject({ design: { bpm: 90 }, live: { bpm: 120 } });
  });
});

test("looks are saved, recalled and played in a list", async ({ page, engine }) => {
  const slab = () => engine.pixel("output", AT.slab);
  await slide(slider(page, "Fade"), -0.5);
  await expect(slider(page, "Fade")).toHaveAttribute("aria-valuetext", "CUT");
  await button(page, "Now").click();
  await button(page, "Looks").click();
  await submit(page, "Name this look", "sea");
  await expect(item(page, "sea").locator("img")).toBeVisible();
  await button(page, "Mixer").click();
  await page.getByLabel("color").fill("#ff0000");
  await expect.poll(() => engine.pixel("design", AT.slab)).toEqual([255, 0, 0]);
  await button(page, "Looks").click();
  await submit(page, "Name this look", "fire");

  await button(item(page, "fire"), "Live").click();
  await expect.poll(slab).toEqual([255, 0, 0]);
  // Until the red is saved, the sea is what scene.json holds, and there would be nothing to save.
  await expect.poll(() => engine.call("scene.getState")).toMatchObject({ unsaved: false });
  await button(item(page, "sea"), "Load").click();
  await expect.poll(() => engine.pixel("design", AT.slab)).toEqual([0, 0, 255]);
  await expect(button(page, "Save to scene.json")).toBeVisible();

  await button(page, "Playlist").click();
  await button(page, "Add an entry").click();
  await item(page, "Entry 1").getByLabel("Unit").selectOption("minutes");
  await button(page, "Add an entry").click();
  await button(item(page, "Entry 2"), "Earlier").click();
  await expect
    .poll(() => JSON.parse(engine.file("playlist.json") || "{}") as unknown)
    .toMatchObject({
      entries: [
        { look: "sea", bars: 32 },
        { look: "fire", minutes: 32 },
      ],
    });
  await item(page, "Entry 1").getByLabel("Look").focus();
  for (const blackout of [true, false]) {
    await page.keyboard.press("Control+Shift+B");
    await expect.poll(() => engine.call("master.list")).toMatchObject({ blackout });
    await expect(button(page, "Blackout")).toHaveAttribute("aria-pressed", String(blackout));
  }
  await button(page, "start").click();
  await expect.poll(slab).toEqual([0, 0, 255]);
  await button(page, "next").click();
  await expect.poll(slab).toEqual([255, 0, 0]);
  await button(page, "pause").click();
  await expect(status(page, "Playlist")).toContainText("Paused fire");
});

test("a playlist that cannot be read says why, and is not written over", async ({ page, engine }) => {
  const problem = page.getByRole("alert", { name: "Playlist" });
  // The page must not hear that the file has changed, or it would read it again before the presses below.
  await dropEvents(page, "library");
  await engine.call("look.save", { name: "sea", bake_knobs: false });
  await page.reload();
  await button(page, "Playlist").click();
  await expect(page.getByText("The playlist is empty")).toBeVisible();

  const torn = '{"entries": [\n{"look": "sea" "bars": 8}]}';
  engine.write("playlist.json", torn);
  await button(page, "Add an entry").click();
  await expect(problem).toContainText(/playlist\.json.*2/);
  await expect(page.getByText("The playlist is empty")).toBeHidden();
  await expect(button(page, "Add an entry")).toBeHidden();
  expect(engine.file("playlist.json")).toBe(torn);

  engine.write("playlist.json", '{"entries": {"look": "sea"}}');
  await button(page, "Read it again").click();
  await expect(problem).toContainText('needs "entries"');
  engine.write("playlist.json", torn.replace('"sea"', '"sea",'));
  await button(page, "Read it again").click();
  await expect(item(page, "Entry 1").getByLabel("Length")).toHaveValue("8");
  await expect(problem).toBeHidden();
});

test("learning displaces only the cues on the same control, and names them", async ({ page, engine }) => {
  const kept: Cue[] = [
    { on: { osc: "/blackout" }, master: "dimmer", value: 0 },
    { on: { cc: 8 }, master: "dimmer" },
    { on: { cc: 7, channel: 2 }, master: "speed" },
    { on: { note: 7 }, playlist: "stop" },
  ];
  await engine.call("cues.set", { cues: [{ on: { cc: 7 }, master: "brightness" }, ...kept] });
  await button(page, "MIDI learn").click();
  const learn = button(page, "Learn Master dimmer");
  await expect(learn).toHaveText("CC 8 +1");
  await learn.click();
  await expect(learn).toHaveText("Move a control");
  await expect(async () => {
    await engine.sendMidi(0xb0, 7, 100);
    await expect(learn).toHaveText("CC 7 · ch 1 +2", { timeout: 500 });
  }).toPass();
  await expect(page.getByRole("alert")).toHaveText("Learnt, in place of Master brightness on CC 7.");
  expect(JSON.parse(engine.file("cues.json"))).toMatchObject({
    cues: [...kept, { on: { cc: 7, channel: 1 }, master: "dimmer" }],
  });

  await button(page, "MIDI").click();
  await button(page, "Forget CC 7 · ch 1").click();
  await expect.poll(() => engine.call("cues.get")).toEqual({ cues: kept });
});

test("a program change is learnt, and is not taken for the controller of that number", async ({ page, engine }) => {
  const kept: Cue = { on: { cc: 0 }, master: "speed" };
  await engine.call("cues.set", { cues: [kept] });
  await button(page, "MIDI learn").click();
  const learn = button(page, "Learn Master dimmer");
  await learn.click();
  await expect(learn).toHaveText("Move a control");
  await expect(async () => {
    await engine.sendMidi(0xc1, 0, 0);
    await expect(learn).toHaveText("Program 0 · ch 2", { timeout: 500 });
  }).toPass();
  expect(await engine.call("cues.get")).toMatchObject({
    cues: [kept, { on: { program: 0, channel: 2 }, master: "dimmer" }],
  });
});

test("the status bar says why there is no sound input, until sound comes", async ({ page, engine }) => {
  const audio = status(page, "Audio");
  const saysAfter = (send: () => Promise<void>, text: string) =>
    expect(() => send().then(() => expect(audio).toHaveText(text, { timeout: 500 }))).toPass();
  await saysAfter(() => engine.sendListenerFault("Scarlett has gone"), "Audio no input");
  await expect(audio).toHaveAttribute("title", "Scarlett has gone");
  await saysAfter(() => engine.sendLevels(0.5, 0, 0), "Audio on");
});

test("a knob learns a MIDI control, and keeps it across a restart", async ({ page, engine }) => {
  const brightness = async () => (await engine.call("master.list")).live.brightness;
  /** A datagram may be lost, and a real knob sends many. */
  const turnUntil = (value: number, check: () => Promise<void>) =>
    expect(() => engine.sendMidi(0xb0, 7, value).then(check)).toPass();
  await button(page, "LIVE").click();
  await expect(status(page, "Selected leg")).toContainText("LIVE");
  await button(page, "MIDI learn").click();
  const learn = button(page, "Learn Master brightness");
  await learn.click();
  await expect(learn).toHaveText("Move a control");
  await turnUntil(1, () => expect(learn).toContainText("CC 7", { timeout: 500 }));
  await button(page, "MIDI learn").click();
  await turnUntil(127, async () => expect(await brightness()).toBe(2));
  await expect(slider(page, "Brightness")).toHaveAttribute("aria-valuetext", "200%");

  await engine.stop();
  await engine.start();
  await turnUntil(0, async () => expect(await brightness()).toBe(0));
  await expect(slider(page, "Brightness")).toHaveAttribute("aria-valuetext", "0%");
  await button(page, "MIDI").click();
  await button(page, "Forget CC 7 · ch 1").click();
  await expect.poll(() => engine.call("cues.get")).toEqual({ cues: [] });
});

test("a look learns a desk's channel, and is given its levels", async ({ page, engine }) => {
  const port = await freeUdpPort();
  const receive = { protocol: "artnet", universes: [3], address: "127.0.0.1", port };
  await engine.call("fixtures.set", { content: { receive } });
  await expect
    .poll(() => sendAsDesk(port, 3, [0, 0]).then(() => engine.call("fixtures.get")))
    .toMatchObject({ heard: [3] });
  await engine.call("look.save", { name: "fire" });
  await button(page, "Looks").click();
  await button(page, "MIDI learn").click();
  await button(page, "Learn Play fire").click();
  await expect(button(page, "Learn Play fire")).toHaveText("Move a control");
  const heard = button(page.getByRole("group", { name: "Controls heard" }), "DMX 3.1");
  // A datagram may be lost, and a desk that has been silent is forgotten, so the fader moves until it is heard.
  await expect(async () => {
    for (const level of [0, 15]) await sendAsDesk(port, 3, [level, 0]);
    await expect(heard).toBeVisible({ timeout: 500 });
  }).toPass();
  await heard.click();
  await button(page, "MIDI").click();
  await submit(page, "from level", "10");
  await expect(page.getByRole("list", { name: "Cues" })).toContainText("DMX 3.1 · 10–255");
  await submit(page, "to level", "19");
  await expect
    .poll(() => engine.call("cues.get"))
    .toMatchObject({ cues: [{ on: { dmx: 1, universe: 3, levels: [10, 19] }, look: "fire" }] });
});
