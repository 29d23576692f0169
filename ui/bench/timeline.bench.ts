import type { Page } from "@playwright/test";
import { expect, test } from "../tests/support/fixtures";
import { button, drag, open, status } from "../tests/support/operator";
import { SHAPES } from "../tests/support/show";
import { kicks, lanes, onKey, onLane, onRuler, selectionPanel } from "../tests/support/timeline";
import { measureSteps, printHeading, printTimes, wave } from "./measure";

const LENGTH = 300;
const LANES = 100;
const DROPS = 10;

const series = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));
const keyed = (keys: object[]) => ({ driver: "keys", keys });

/** It has 100 keys: 10 spans, 50 of a scalar, and 10 of a colour. */
const bindingOf = (lane: number) => ({
  id: `lane${lane}`,
  select: { id: "core" },
  effect: "flash",
  opacity: keyed(
    series(40, (key) => ({
      at: 30 * (key >> 2) + (lane % 10) + [0, 2, 14, 16][key % 4]!,
      value: [0, 1, 1, 0][key % 4],
    })),
  ),
  params: {
    base: keyed(series(50, (key) => ({ at: 6 * key, value: key % 2, ease: "smooth" }))),
    color: keyed(series(10, (key) => ({ at: 30 * key, value: ["#f80", "#08f"][key % 2] }))),
  },
});

test.use({ show: { ...SHAPES, bindings: series(LANES, bindingOf) } });

/** Notes the time from each release of the mouse to the reply to the next `scene.load`. */
function timeDrops() {
  const times: number[] = [];
  let droppedAt = 0;
  addEventListener("pointerup", () => (droppedAt = performance.now()), true);
  class Timed extends WebSocket {
    override send(data: string) {
      super.send(data);
      const isLoad = typeof data === "string" && data.slice(0, 80).includes("scene.load");
      if (isLoad) this.addEventListener("message", () => times.push(performance.now() - droppedAt), { once: true });
    }
  }
  Object.assign(window, { WebSocket: Timed, dropTimes: times });
}

async function measureDrops(page: Page) {
  await page.evaluate("dropTimes.length = 0");
  for (let drop = 0; drop < DROPS; drop++) {
    await drag(
      page,
      await onKey(page, "base of lane0", 6 + 12 * drop, 1),
      await onKey(page, "base of lane0", 6 + 12 * drop, 0.5),
    );
    await expect.poll(() => page.evaluate("dropTimes.length")).toBe(drop + 1);
    await expect(status(page, "Scene")).toContainText("Saved");
  }
  printTimes("From a key's drop to its acceptance, ms", await page.evaluate<number[]>("dropTimes"));
}

test("script time in the Timeline, with 100 lanes and 10,000 keys", async ({ page, engine }) => {
  engine.write(
    "media/kicks.wav",
    kicks(
      series(2 * LENGTH - 1, (beat) => beat / 2),
      LENGTH,
    ),
  );
  await page.addInitScript(timeDrops);
  await open(page, "timeline");
  await page.getByLabel("Sound", { exact: true }).selectOption("media/kicks.wav");
  await expect(page.getByLabel("Length")).toHaveAttribute("placeholder", "5:00.000");
  await expect(status(page, "Scene")).toContainText("Saved");
  // Live would only take processor time from the page.
  await engine.call("transport.set", { leg: "live", paused: true });
  await button(page, "Rows of lane1").click();
  await button(page, "Rows of lane0").click();

  const measure = (name: string, step: (share: number) => Promise<unknown>) => measureSteps(page, name, step, true);

  async function measureDrag(name: string, [x, y]: number[], reach: number) {
    await page.mouse.move(x!, y!);
    await page.mouse.down();
    await measure(name, (share) => page.mouse.move(x! + reach * (wave(share, 2) + share - 0.5), y!));
    await page.mouse.up();
    await expect(status(page, "Scene")).toContainText("Saved");
  }

  printHeading();
  await button(page, "Play").click();
  await measure("Timeline: playing", () => page.evaluate(() => new Promise(requestAnimationFrame)));
  await button(page, "Pause").click();
  await measureDrag("Timeline: scrubbing", await onRuler(page, "waveform", 150), 400);
  await measure("Timeline: zooming", (share) => page.mouse.wheel(0, share < 0.5 ? -6 : 6));
  await button(page, "Show the whole piece").click();
  await lanes(page).hover();
  await measure("Timeline: scrolling the lanes", (share) => page.mouse.wheel(0, share <= 0.5 ? 40 : -40));
  await measureDrag("Timeline: dragging a key", await onKey(page, "base of lane0", 246, 1), 100);
  await measure("Timeline: nudging a key, each an edit", (share) =>
    page.keyboard.press(share <= 0.5 ? "ArrowLeft" : "ArrowRight"),
  );
  await expect(status(page, "Scene")).toContainText("Saved");
  await measureDrops(page);

  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+a");
  await expect(selectionPanel(page)).toContainText("1000 spans, 6000 keys");
  await measureDrag("Timeline: dragging all 10,000 keys", await onLane(page, "lane0", 128), 100);
});
