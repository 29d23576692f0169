import type { Locator, Page } from "@playwright/test";
import type { Uv } from "../src/engine/protocol";
import { test } from "../tests/support/fixtures";
import { button, goTo, hoverRegion, item, open, placeIn, slider, surface } from "../tests/support/operator";
import { MOSAIC } from "./mosaic";

const MOVES = 150;
const SCRIPT_EVENTS = new Set([
  "FunctionCall",
  "EventDispatch",
  "TimerFire",
  "FireAnimationFrame",
  "RunMicrotasks",
  "EvaluateScript",
]);

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  dur?: number;
  tdur?: number;
}

/** The main thread's CPU time in script between one frame and the next, with the layout and GC that script caused. */
function scriptMsByFrame(events: TraceEvent[]) {
  const main = events.find(({ name }) => name === "EventDispatch");
  const frames = [0];
  let countedTo = 0;
  const onMain = events.filter(({ pid, tid }) => pid === main?.pid && tid === main.tid);
  for (const { name, ts, dur = 0, tdur = dur } of onMain.sort((a, b) => a.ts - b.ts || (b.dur ?? 0) - (a.dur ?? 0))) {
    if (name === "PrePaint" && ts >= countedTo) frames.push(0);
    if (!SCRIPT_EVENTS.has(name) || ts < countedTo) continue;
    frames.push(frames.pop()! + tdur / 1000);
    countedTo = ts + dur;
  }
  return frames.filter((ms) => ms > 0).sort((a, b) => a - b);
}

/** Moves the mouse along a path through an element, one move a frame, and prints what that cost. */
async function measure(page: Page, name: string, over: Locator, path: (share: number) => Uv, isPressed: boolean) {
  const [[left, top], [right, bottom]] = [await placeIn(over, [0, 0]), await placeIn(over, [1, 1])];
  const moveTo = ([u, v]: Uv) => page.mouse.move(left + u * (right - left), top + v * (bottom - top));
  const browser = page.context().browser()!;
  await moveTo(path(0));
  if (isPressed) await page.mouse.down();
  await browser.startTracing(page, { categories: ["devtools.timeline", "v8.execute"] });
  for (let move = 1; move <= MOVES; move++) await moveTo(path(move / MOVES));
  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString()) as { traceEvents: TraceEvent[] };
  if (isPressed) await page.mouse.up();
  const frames = scriptMsByFrame(traceEvents);
  const figures = [0.5, 0.95, 1].map((share) => frames[Math.ceil(share * frames.length) - 1]?.toFixed(1).padStart(7));
  console.log(`${name.padEnd(44)}${figures.join("")}${String(frames.length).padStart(8)}`);
}

const wave = (share: number, turns: number) => 0.5 + 0.45 * Math.sin(2 * Math.PI * turns * share);

test.use({ show: MOSAIC });

test("the first load, and script time with 256 regions", async ({ page, engine }) => {
  const fetchedKb = () =>
    page.evaluate(() => {
      const fetches = ["navigation", "resource"].flatMap((type) =>
        performance.getEntriesByType(type),
      ) as PerformanceResourceTiming[];
      return Math.round(fetches.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0) / 1000);
    });
  await open(page, "prepare");
  await hoverRegion(page, [0.03, 0.03], "stone_1");
  const firstLoad = await fetchedKb();

  console.log(`${"Script, ms a frame".padEnd(44)} median    p95  worst  frames`);
  await measure(
    page,
    "Prepare: hovering over the surface",
    surface(page),
    (share) => [wave(share, 2), wave(share, 3)],
    false,
  );
  await measure(
    page,
    "Prepare: hovering over the bindings",
    page.locator(".side"),
    (share) => [0.5, 0.07 + 0.8 * wave(share, 4)],
    false,
  );
  await measure(
    page,
    "Prepare: dragging a box",
    surface(page),
    (share) => [share * 0.98 + 0.01, share * 0.98 + 0.01],
    true,
  );
  await item(page, "stone_1").click();
  await measure(page, "Prepare: dragging an input", slider(page, "base"), (share) => [wave(share, 2), 0.5], true);
  await button(page, "Pin to a wall").click();
  await measure(
    page,
    "Prepare: dragging a plane",
    button(page, "The whole plane"),
    (share) => [0.5 + 8 * share, wave(share, 2)],
    true,
  );
  await button(page, "Cut").click();
  await button(page, "Brush").click();
  await measure(page, "Prepare: brushing", surface(page), (share) => [wave(share, 2), wave(share, 3)], true);

  const points = Array.from({ length: 64 }, (_, index) => {
    const dest: Uv = [((index % 8) + 0.5) / 8, (Math.floor(index / 8) + 0.5) / 8];
    return { id: `p${index}`, dest, anchor: [dest[0] + 0.01 * Math.sin(index), dest[1]] as Uv, radius: 0.35 };
  });
  await engine.call("alignment.set", { points });
  await goTo(page, "Align");
  await button(page, "Handle p63").hover();
  await measure(
    page,
    "Align: dragging a corner, with 64 handles",
    page.locator(".output-frame"),
    (share) => [wave(share, 2) / 5 - 0.1, share / 10],
    true,
  );

  await goTo(page, "Perform");
  await measure(
    page,
    "Perform: dragging a knob",
    slider(item(page, "stone_1"), "base"),
    (share) => [wave(share, 2), 0.5],
    true,
  );

  await goTo(page, "Prepare");
  await button(page, "Scene").click();
  await page.locator(".view-line").first().waitFor();
  console.log(
    `First load: ${firstLoad} KB compressed. Opening the editor: ${(await fetchedKb()) - firstLoad} KB more.`,
  );
});
