// What a slip of the hand must not do before a crowd.

import type { Locator, Page } from "@playwright/test";
import type { Engine } from "./support/engine";
import { expect, test } from "./support/fixtures";
import { button, drag, goTo, item, open, placeIn, slider, status, submit } from "./support/operator";
import { AT } from "./support/show";

const LOOKS = ["one", "two", "three"];

async function writeLibrary(engine: Engine) {
  for (const name of LOOKS) engine.write(`looks/${name}.json`, engine.file("scene.json").replace("wash", name));
  await engine.call("playlist.set", {
    playlist: { version: 1, entries: LOOKS.map((look) => ({ look, minutes: 60 })) },
  });
  await engine.call("cues.set", { cues: [1, 2, 3].map((cc) => ({ on: { cc }, master: "crossfade" })) });
}

/** Notes each request of a page that can change something. Call it before the page opens. */
function recordChanges(page: Page) {
  const methods: string[] = [];
  const changesNothing = /\.(get|list|info|masks|surface|describe|thumbnail|stream|url)|^hello$|^telemetry/;
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => {
      const method = typeof payload === "string" && (JSON.parse(payload) as { method: string }).method;
      if (method && !changesNothing.test(method)) methods.push(method);
    }),
  );
  return methods;
}

test("no typed text changes anything, wherever the focus is, and the deliberate keys work", async ({
  page,
  engine,
}) => {
  await writeLibrary(engine);
  const sent = recordChanges(page);
  const blackedOut = button(page, "Blacked out");
  /** The blackout at the end shows that all before it has been sent. */
  async function typeStrayText() {
    const [route, from] = [page.url(), sent.length];
    await page.keyboard.press("Space");
    await page.keyboard.type("Bay 2, lrm 134 LRM");
    for (const key of "Shift+B Enter Shift+Enter ArrowLeft Shift+ArrowDown PageDown Backspace Delete".split(" "))
      await page.keyboard.press(key);
    await page.keyboard.press("Control+Shift+B");
    await expect(blackedOut).toBeVisible();
    await page.keyboard.press("Control+Shift+B");
    await expect(blackedOut).toBeHidden();
    expect([page.url(), sent.slice(from)]).toEqual([route, ["master.set", "master.set"]]);
  }
  async function press(control: Locator, method: string) {
    const from = sent.length;
    await control.click();
    await expect.poll(() => sent.slice(from)).toEqual([method]);
  }

  await open(page, "perform");
  await typeStrayText();
  await press(button(page, "LIVE"), "preview.setSource");
  await press(button(page, "Resync"), "transport.set");
  await typeStrayText();
  await slider(page, "Dimmer").click();
  await typeStrayText();
  await button(page, "Playlist").click();
  await item(page, "Entry 1").getByLabel("Look").click();
  await page.keyboard.press("Escape");
  await page.keyboard.type("three");
  await typeStrayText();
  expect(sent).not.toContain("file.set");
  await expect(button(page, "MIDI learn")).toHaveAttribute("aria-pressed", "false");

  await test.step("a knob and a button that are reached by Tab take keys", async () => {
    await slider(page, "Dimmer").click();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Space");
    await expect(blackedOut).toBeVisible();
    await page.keyboard.press("Enter");
    await expect(blackedOut).toBeHidden();
    await page.keyboard.press("Shift+Tab");
    await page.keyboard.press("PageDown");
    await expect.poll(() => engine.call("master.list")).toMatchObject({ dimmer: expect.closeTo(0.9) });
    await engine.call("scene.load", { json: engine.file("scene.json").replace("wash", "promoted") });
    await page.keyboard.press("Control+Shift+Enter");
    await expect.poll(() => engine.bindings("live")).toMatchObject([{ id: "promoted" }]);
  });

  for (const route of ["Prepare", "Debug", "Align"]) {
    await goTo(page, route);
    await expect(page.locator(`main.${route.toLowerCase()}`)).toBeVisible();
    await typeStrayText();
  }
  // Space would reset again what is set meanwhile.
  await engine.call("alignment.set", { background: "#101010" });
  await expect(button(page, "Background is lit")).toBeVisible();
  await press(button(page, "Reset alignment"), "alignment.set");
  await engine.call("alignment.set", { background: "#101010" });
  await expect(button(page, "Background is lit")).toBeVisible();
  await typeStrayText();
  await button(page, "Top left corner").click();
  await page.keyboard.press("Shift+ArrowRight");
  await expect.poll(async () => (await engine.call("alignment.get")).corners[0]).toEqual([10 / 320, 0]);
  await typeStrayText();
  await button(page, "Top left corner").click();
  await press(button(page, "Grid"), "alignment.setTestPattern");
  await page.keyboard.press("ArrowRight");
  await typeStrayText();
  expect((await engine.call("alignment.get")).corners[0]).toEqual([10 / 320, 0]);
});

for (const hasTouch of [false, true]) {
  test.describe(hasTouch ? "by finger" : "by mouse", () => {
    test.use({ hasTouch });

    test("a double press acts once, but on what is meant to be pressed fast", async ({ page, engine }) => {
      await writeLibrary(engine);
      const sent = recordChanges(page);
      // The page's timers stand still between the two halves, so that a slow machine does not make them two presses.
      await page.clock.install();
      async function double(control: Locator) {
        await control.hover();
        const at = await placeIn(control);
        await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
        if (hasTouch) for (const slip of [0, 3]) await page.touchscreen.tap(at[0] + slip, at[1] - slip);
        else await page.mouse.dblclick(...at);
        await page.clock.resume();
      }
      const count = (method: string) => sent.filter((each) => each === method).length;

      await open(page, "perform");
      await double(button(page, "Blackout"));
      await expect(button(page, "Blacked out")).toBeVisible();
      await double(button(page, "Faster"));
      await expect.poll(() => count("transport.set")).toBe(2);
      expect(count("master.set")).toBe(1);

      await button(page, "Playlist").click();
      await engine.call("playlist.start");
      await expect(status(page, "Playlist")).toContainText("Playing one");
      await double(button(page, "next"));
      await expect(status(page, "Playlist")).toContainText("Playing two");
      await double(button(page, "pause"));
      await expect(status(page, "Playlist")).toContainText("Paused two");
      await double(button(item(page, "Entry 1"), "Remove the entry"));
      await expect(item(page, "Entry 3")).toBeHidden();
      await button(page, "MIDI").click();
      await double(button(page, "Forget CC 1"));
      await expect(button(page, "Forget CC 1")).toBeHidden();

      await button(page, "Looks").click();
      await double(button(page, "Remove three"));
      await expect(button(page, "Remove?")).toBeVisible();
      await page.getByLabel("Name this look").fill("one");
      await double(button(page, "Save design"));
      await double(button(page.getByRole("dialog"), "Cancel"));
      await expect(page.getByRole("dialog")).toBeHidden();
      await double(button(page, "Keys"));
      await button(page.getByRole("dialog"), "Close").click();

      await goTo(page, "Prepare");
      await button(page, "Effects").click();
      await double(button(page, "Bind tint"));
      await expect(item(page, "tint")).toBeVisible();

      await goTo(page, "Align");
      await double(button(page, "Add a handle"));
      const frame = page.locator(".output-frame");
      await drag(page, await placeIn(frame), await placeIn(frame, [0.6, 0.5]));
      await expect
        .poll(() => engine.call("alignment.get"))
        .toMatchObject({ corners: [[0, 0], {}, {}, {}], points: [{}] });
      await button(page, "Top left corner").click();
      await double(button(page, "Nudge down"));
      await expect.poll(async () => (await engine.call("alignment.get")).corners[0][1]).toBeCloseTo(2 / 180, 5);

      const methods = ["playlist.next", "playlist.pause", "playlist.resume", "file.set", "look.remove", "look.save"];
      expect(methods.map(count)).toEqual([1, 1, 0, 2, 0, 1]);
      await expect.poll(() => engine.bindings()).toHaveLength(2);
    });
  });
}

test("a double click resets a knob", async ({ page, engine }) => {
  await engine.call("master.set", { name: "dimmer", value: 0.3 });
  await open(page, "perform");
  await slider(page, "Dimmer").dblclick();
  await expect.poll(() => engine.call("master.list")).toMatchObject({ dimmer: 1 });
});

test("learning leaves live alone, a pad latches, and a stray message does not win", async ({ page, engine }) => {
  engine.write("looks/fire.json", engine.file("scene.json").replace("wash", "fire"));
  engine.write(
    "cues.json",
    '{"cues": [\n  // For the usher.\n  {"on": {"osc": "/door"}, "playlist": "next"},\n  {"on": {"note": 36}, "master": "speed"}\n]}',
  );
  await expect.poll(async () => (await engine.call("cues.get")).cues).toHaveLength(2);
  const sent = recordChanges(page);
  await open(page, "perform");
  const onLive = () =>
    Promise.all([engine.call("master.list"), engine.call("param.list", { leg: "live" }), engine.bindings("live")]);
  const before = await onLive();
  async function tap(kind: number, number: number, velocity: number) {
    await engine.sendMidi(kind, number, velocity);
    await engine.sendMidi(kind, number, 0);
  }
  async function arm(name: string) {
    await button(page, `Learn ${name}`).click();
    await expect(button(page, `Learn ${name}`)).toHaveText("Move a control");
  }

  await button(page, "LIVE").click();
  await expect(status(page, "Selected leg")).toContainText("LIVE");
  await button(page, "MIDI learn").click();
  await arm("Master dimmer");
  await engine.sendToAddress("/ping");
  await expect(button(page, "/ping")).toBeVisible();
  await tap(0xb0, 20, 127);
  await expect(status(page, "MIDI learn")).toContainText("CC 20 · ch 1: Master dimmer to 1.");
  await arm("wash mute");
  await tap(0x90, 36, 50);
  await expect(page.getByRole("alert")).toHaveText("Learnt, in place of Master speed on Note 36.");
  await arm("Master blackout");
  await tap(0x90, 37, 1);
  await button(page, "Looks").click();
  await arm("Play fire");
  await engine.sendToAddress("/go", 1);
  await button(page, "/go").click();
  await expect(button(page, "Learn Play fire")).toHaveText("/go");
  expect(await onLive()).toEqual(before);
  expect(engine.file("cues.json")).toContain("// For the usher.");

  await button(page, "MIDI learn").click();
  await expect.poll(() => sent).toContain("learn.end");
  // The same connection carries this, so the engine has ended the learning by the time that it answers.
  await button(page, "DESIGN").click();
  await expect(status(page, "Selected leg")).toContainText("DESIGN");
  await engine.call("master.set", { name: "dimmer", value: 0.5 });
  await tap(0xb0, 20, 127);
  await tap(0x90, 36, 50);
  await tap(0x90, 37, 50);
  await expect(status(page, "Wall")).toHaveText("Wall is dark: blackout, every binding is muted");
  await tap(0x90, 36, 127);
  await tap(0x90, 37, 10);
  await expect.poll(() => engine.pixel("output", AT.slab)).toEqual([0, 0, 255]);
  await engine.sendToAddress("/go", 1);
  await expect.poll(() => engine.bindings("live")).toMatchObject([{ id: "fire" }]);

  await submit(page, "Name this look", "a/b");
  await expect(page.getByRole("alert")).toContainText("no slash");
});
