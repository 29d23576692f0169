import type { Page } from "@playwright/test";
import { parseScene, type Driver } from "../src/scene/document";
import { numberAt, type Key } from "../src/scene/keys";
import type { Engine } from "./support/engine";
import { expect, test } from "./support/fixtures";
import { button, drag, goTo, item, open, placeIn, slider, submit, swipe, touch } from "./support/operator";
import { AT, SHAPES } from "./support/show";
import { kicks, lanes, onKey, onLane, onRuler, playhead, selectionPanel, xAt } from "./support/timeline";

const KICKS = [1.3, 3.3, 5.8];
const BLUE = [0, 0, 255];
const BLACK = [0, 0, 0];

const RING = {
  id: "halo",
  select: { id: "ring" },
  effect: "flash",
  opacity: { driver: "clock.beats" },
  params: { base: { driver: "midi.cc", cc: 7 } },
};

test.use({ show: { ...SHAPES, bindings: [{ ...SHAPES.bindings[0]!, opacity: 1 }, RING] } });

const sceneOf = async (engine: Engine) => parseScene((await engine.call("scene.getState")).text);
const clocksOf = (engine: Engine) => engine.call("transport.set");
const keysOf = (value: unknown) => ((value as Driver | undefined)?.keys ?? []) as Key[];
const pairsOf = (value: unknown) => keysOf(value).map(({ at, value }) => [at, value]);
const near = (time: number) => expect.closeTo(time, 1);

async function answer(page: Page, label: string) {
  await button(page.getByRole("dialog"), label).click();
  await expect(page.getByRole("dialog")).toBeHidden();
}

async function editAsAssistant(engine: Engine, from: string, to: string) {
  const { text } = await engine.call("scene.getState");
  await engine.call("scene.load", { json: text.replace(from, to) });
}

test("a piece is cut to its sound", async ({ page, engine }) => {
  const wash = async () => (await engine.bindings())[0]!;
  const opacity = async () => pairsOf((await wash()).opacity);
  const base = async () => pairsOf((await wash()).params?.base);
  const press = (keys: string) => page.keyboard.press(keys);
  const seek = async (time: number) => {
    await page.mouse.click(...(await onRuler(page, "ruler", time)));
    await expect.poll(async () => (await clocksOf(engine)).design).toMatchObject({ seconds: near(time), paused: true });
  };
  await open(page, "timeline");

  await test.step("a sound makes a piece, which waits at its start", async () => {
    await page
      .getByLabel("Add a sound")
      .setInputFiles({ name: "kicks.wav", mimeType: "audio/wav", buffer: kicks(KICKS, 10) });
    await expect
      .poll(async () => (await clocksOf(engine)).design)
      .toMatchObject({ seconds: 0, paused: true, length: 10 });
    await expect(page.getByLabel("Length")).toHaveAttribute("placeholder", "0:10.000");
  });

  await test.step("one drag gives an in and an out, on the onsets, and the picture follows a scrub", async () => {
    const [start, end] = (await engine.call("scene.sound")).onsets.low.map((time) => expect.closeTo(time, 2));
    await drag(page, await onLane(page, "wash", 1.33), await onLane(page, "wash", 3.27));
    await expect.poll(opacity).toEqual([
      [start, 0],
      [near(1.8), 1],
      [near(2.8), 1],
      [end, 0],
    ]);
    await seek(2.5);
    await expect.poll(() => engine.pixel("design", AT.slab)).toEqual(BLUE);
    await seek(4);
    await expect.poll(() => engine.pixel("design", AT.slab)).toEqual(BLACK);
    await expect
      .poll(() => engine.file("scene.json"))
      .toMatch(/^\/\/ The author's note[^]*\n +\{ "at": [\d.]+, "value": 1 \},\n/);
  });

  await test.step("the span is trimmed, faded and moved, and each is one step of undo", async () => {
    await drag(page, await onLane(page, "wash", 1.3, 0.7), await onLane(page, "wash", 1.02, 0.7));
    await drag(page, await onLane(page, "wash", 3.3, 0.7), await onLane(page, "wash", 3.98, 0.7));
    await drag(page, await onLane(page, "wash", 1.5, 0.2), await onLane(page, "wash", 2.02, 0.2));
    const faded = [
      [1, 0],
      [2, 1],
      [near(3.5), 1],
      [4, 0],
    ];
    await expect.poll(opacity).toEqual(faded);
    await page.mouse.move(...(await onLane(page, "wash", 2.5)));
    await page.mouse.down();
    await page.mouse.move(...(await onLane(page, "wash", 3.5)), { steps: 2 });
    await expect.poll(async () => (await opacity())[0]).toEqual([2, 0]);
    await page.mouse.move(...(await onLane(page, "wash", 4.5)));
    await page.mouse.up();
    await expect.poll(async () => (await opacity())[0]).toEqual([3, 0]);
    await press("Control+z");
    await expect.poll(opacity).toEqual(faded);
  });

  await test.step("a driven opacity keeps its driver, and another is replaced only when that is agreed", async () => {
    await drag(page, await onLane(page, "halo", 7), await onLane(page, "halo", 9));
    await expect
      .poll(async () => (await engine.bindings())[1]!.opacity)
      .toMatchObject({ driver: "clock.beats", scale: { driver: "keys" } });
    await button(page, "Rows of halo").click();
    await page.mouse.dblclick(...(await onLane(page, "base of halo", 5)));
    await expect(page.getByRole("dialog")).toContainText("will no longer follow cc 7");
    await answer(page, "Cancel");
    await button(page, "Rows of halo").click();
  });

  await test.step("keys are added, dragged, typed, eased and duplicated", async () => {
    await button(page, "Rows of wash").click();
    await page.mouse.dblclick(...(await onLane(page, "base of wash", 2)));
    await expect.poll(base).toEqual([[2, 1]]);
    await seek(3);
    await press("k");
    await submit(page, "Value", "0");
    await button(page, "Hold").click();
    await page.keyboard.down("Alt");
    await drag(page, await onKey(page, "base of wash", 2, 1), await onKey(page, "base of wash", 2.52, 0.5));
    await page.keyboard.up("Alt");
    await expect.poll(base).toEqual([
      [expect.closeTo(2.52, 1.8), near(0.5)],
      [3, 0],
    ]);
    await submit(page, "Time", "2");
    await drag(page, await onLane(page, "base of wash", 0.5), await onLane(page, "base of wash", 4));
    await expect(selectionPanel(page)).toContainText("2 keys");
    await press("Control+d");
    await press("Shift+ArrowRight");
    await expect.poll(async () => (await base()).map(([at]) => at)).toEqual([2, 3, 3.5, 4.5]);
    expect(keysOf((await wash()).params?.base).map(({ ease }) => ease)).toEqual([undefined, "hold", undefined, "hold"]);
  });

  await test.step("keys are moved to another row, while the assistant edits", async () => {
    await press("Control+x");
    await expect.poll(base).toHaveLength(2);
    await seek(8);
    await button(item(page, "detail of wash"), "detail").click();
    await editAsAssistant(engine, '"cc": 7', '"cc": 8');
    await press("Control+v");
    await expect
      .poll(async () => pairsOf((await wash()).detail))
      .toEqual([
        [8, near(0.5)],
        [9, 0],
      ]);
    expect((await engine.bindings())[1]!.params).toEqual({ base: { driver: "midi.cc", cc: 8 } });
  });

  await test.step("a marker is added, named, dragged and deleted", async () => {
    const markers = async () => (await sceneOf(engine)).markers;
    await page.mouse.dblclick(...(await onRuler(page, "markers", 5)));
    await expect(page.getByLabel("Name", { exact: true })).toBeFocused();
    await submit(page, "Name", "the drop");
    await drag(page, await onRuler(page, "markers", 5.1), await onRuler(page, "markers", 6.6));
    await expect.poll(markers).toEqual([{ at: 6.5, name: "the drop" }]);
    await press("Home");
    await press("Shift+L");
    await expect(playhead(page)).toHaveText("0:06.500");
    await press("Delete");
    await expect.poll(markers).toBeUndefined();
  });

  await test.step("it is heard only once that is agreed, goes round a loop, and pauses at the end", async () => {
    await page.evaluate(() => {
      const offsets: number[] = [];
      class Watched extends AudioBufferSourceNode {
        override start(when: number, offset: number, duration: number) {
          if (this.buffer!.getChannelData(0).some((sample) => sample > 0.3)) offsets.push(offset);
          super.start(when, offset, duration);
        }
      }
      Object.assign(window, { offsets, AudioBufferSourceNode: Watched });
    });
    await button(page, "Listen here").click();
    await expect(page.getByRole("dialog")).toContainText("through the PA");
    await answer(page, "Listen here");
    await page.keyboard.down("Shift");
    await drag(page, await onRuler(page, "ruler", 5.5), await onRuler(page, "ruler", 6));
    await page.keyboard.up("Shift");
    await press(" ");
    // Only a lap that is scheduled ahead starts at the loop's very start.
    await expect
      .poll(() => page.evaluate("offsets.filter((at) => Math.abs(at - 0.5) < 1e-6).length"))
      .toBeGreaterThan(5);
    // Any reading below the highest so far shows a lap, however many laps pass between two readings.
    let highest = 0;
    const fall = async () => {
      const { seconds } = (await clocksOf(engine)).design;
      highest = Math.max(highest, seconds);
      return highest - seconds;
    };
    await expect.poll(fall, { intervals: [70] }).toBeGreaterThan(0);
    await button(page, "Loop").click();
    await page.mouse.click(...(await onRuler(page, "ruler", 9.5)));
    await expect.poll(async () => (await clocksOf(engine)).design).toMatchObject({ seconds: 10, paused: true });
  });

  await test.step("Prepare says why design stands still, and keeps the keys", async () => {
    await seek(2);
    await goTo(page, "Prepare");
    await expect(page.locator(".prepare canvas.preview")).toHaveAttribute("data-shows", "design");
    await button(page, "Design is paused at 0:02").click();
    await expect.poll(async () => (await clocksOf(engine)).design.paused).toBe(false);
    await item(page, "wash").getByRole("button", { name: /^wash/ }).click();
    await page.getByLabel("Source of opacity").selectOption("audio.band");
    await expect.poll(async () => keysOf(((await wash()).opacity as Driver).scale)).toHaveLength(4);
    await page.getByLabel("Source of base").selectOption("");
    await answer(page, "Cancel");
    await page.getByLabel("Source of color").selectOption("clock.bars");
    await expect
      .poll(async () => (await wash()).params?.color)
      .toMatchObject({ curve: [{ at: 0 }, { at: 1, value: [0, 0, 1] }] });
    await button(page.getByRole("group", { name: "base" }), "Open in the Timeline").click();
    await expect(item(page, "opacity scale of wash")).toBeVisible();
    expect(await base()).toHaveLength(2);
  });

  expect((await clocksOf(engine)).live).toMatchObject({ paused: false, length: null });

  await test.step("a promote takes along the edit that was made just before it", async () => {
    await page.getByLabel("Beats a minute").fill("90");
    // The page's timers stand still, so nothing but the promote can send the edit.
    await page.evaluate("window.setTimeout = () => 0");
    await button(page, "Promote").click();
    const live = async () => parseScene((await engine.call("scene.getState", { leg: "live" })).text);
    await expect.poll(async () => (await live()).transport?.bpm).toBe(90);
  });
});

test.describe("on a tablet", () => {
  test.use({ hasTouch: true, viewport: { width: 1180, height: 820 } });

  test("fingers draw and zoom, and knobs are recorded", async ({ page, engine }) => {
    const base = async (binding: number) => keysOf((await engine.bindings())[binding]!.params?.base);
    await open(page, "timeline");
    await submit(page, "Length, such as 1:30", "10:00");
    await expect.poll(async () => (await clocksOf(engine)).design).toMatchObject({ paused: true, length: 600 });

    await swipe(page, await onLane(page, "wash", 96), await onLane(page, "wash", 192));
    await expect
      .poll(async () => pairsOf((await engine.bindings())[0]!.opacity))
      .toEqual([
        [96, 0],
        [96.5, 1],
        [191.5, 1],
        [192, 0],
      ]);
    const before = (await xAt(page, 100)) - (await xAt(page, 0));
    const [x, y] = await placeIn(lanes(page), [0.5, 0.8]);
    await touch(
      page,
      [
        [x - 50, y],
        [x - 100, y],
      ],
      [
        [x + 50, y],
        [x + 100, y],
      ],
    );
    expect(((await xAt(page, 100)) - (await xAt(page, 0))) / before).toBeCloseTo(2, 1);

    await test.step("a fader's moves become keys in one step, and leave no override", async () => {
      const override = async () => (await engine.call("param.list")).overrides.wash?.base;
      await button(page, "Rows of wash").click();
      await button(item(page, "base of wash"), "Record base").click();
      await button(page, "Play").click();
      await page.mouse.move(...(await placeIn(slider(page, "base"), [0.9, 0.5])));
      await page.mouse.down();
      await page.mouse.move(...(await placeIn(slider(page, "base"), [0.15, 0.5])), { steps: 20 });
      await expect.poll(override).toEqual(near(0.25));
      await page.mouse.up();
      await expect.poll(override).toBeUndefined();
      const keys = await base(0);
      expect([numberAt(keys, 0), numberAt(keys, 600)]).toEqual([near(1), near(0.25)]);
      await button(page, "Undo").click();
      await expect.poll(async () => (await engine.bindings())[0]!.params?.base).toBe(1);
      await button(page, "Rows of wash").click();
    });

    await test.step("so do those of the MIDI knob that drives a row", async () => {
      await button(page, "Rows of halo").click();
      await button(item(page, "base of halo"), "Record base").click();
      await answer(page, "Use keys");
      for (const value of [127, 0]) {
        await engine.sendMidi(0xb0, 7, value);
        await expect(slider(page, "base")).toHaveAttribute("aria-valuenow", String(value / 127));
      }
      await button(page, "Pause").click();
      await expect.poll(async () => (await base(1)).map(({ value }) => value)).toEqual(expect.arrayContaining([0, 1]));
    });
  });
});
