// Script time in each frame, from Chromium's trace.

import type { Locator, Page } from "@playwright/test";
import type { Uv } from "../src/engine/protocol";
import { placeIn } from "../tests/support/operator";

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
  const main = events.find(({ name }) => name === "EventDispatch" || name === "FireAnimationFrame");
  const frames = [0];
  let countedTo = 0;
  const onMain = events.filter(({ pid, tid }) => pid === main?.pid && tid === main.tid);
  for (const { name, ts, dur = 0, tdur = dur } of onMain.sort((a, b) => a.ts - b.ts || (b.dur ?? 0) - (a.dur ?? 0))) {
    if (name === "PrePaint" && ts >= countedTo) frames.push(0);
    if (!SCRIPT_EVENTS.has(name) || ts < countedTo) continue;
    frames.push(frames.pop()! + tdur / 1000);
    countedTo = ts + dur;
  }
  return frames.filter((ms) => ms > 0);
}

export const printHeading = () => console.log(`${"Script, ms a frame".padEnd(44)} median    p95  worst  frames`);

/** Prints the median, the 95th percentile and the worst of some times. */
export function printTimes(name: string, times: number[]) {
  const sorted = times.toSorted((a, b) => a - b);
  const figures = [0.5, 0.95, 1].map((share) => sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(1).padStart(7));
  console.log(`${name.padEnd(44)}${figures.join("")}${String(sorted.length).padStart(8)}`);
}

/** Takes many steps, and prints what they cost. A view that `isAnimated` has cheap frames between them, which are left out. */
export async function measureSteps(
  page: Page,
  name: string,
  step: (share: number) => Promise<unknown>,
  isAnimated = false,
) {
  const browser = page.context().browser()!;
  await browser.startTracing(page, { categories: ["devtools.timeline", "v8.execute"] });
  for (let move = 1; move <= MOVES; move++) await step(move / MOVES);
  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString()) as { traceEvents: TraceEvent[] };
  const frames = scriptMsByFrame(traceEvents);
  printTimes(name, isAnimated ? frames.sort((a, b) => b - a).slice(0, MOVES) : frames);
}

/** Moves the mouse along a path through an element, one move a frame, and prints what that cost. */
export async function measure(
  page: Page,
  name: string,
  over: Locator,
  path: (share: number) => Uv,
  isPressed: boolean,
) {
  const [[left, top], [right, bottom]] = [await placeIn(over, [0, 0]), await placeIn(over, [1, 1])];
  const moveTo = ([u, v]: Uv) => page.mouse.move(left + u * (right - left), top + v * (bottom - top));
  await moveTo(path(0));
  if (isPressed) await page.mouse.down();
  await measureSteps(page, name, (share) => moveTo(path(share)));
  if (isPressed) await page.mouse.up();
}

export const wave = (share: number, turns: number) => 0.5 + 0.45 * Math.sin(2 * Math.PI * turns * share);
