// What an artist does in the Timeline. The lanes are a canvas, so places are found from times and from the lanes' names.

import { expect, type Page } from "@playwright/test";
import type { Uv } from "../../src/engine/protocol";
import { item } from "./operator";

const SAMPLE_RATE = 48000;
/** From the ruler's top to the middle of each strip. */
const STRIP_YS = { markers: 11, ruler: 34, waveform: 70 };

export const lanes = (page: Page) => page.getByRole("img", { name: "Spans and keys" });
export const playhead = (page: Page) => page.getByRole("timer", { name: "Playhead" });
export const selectionPanel = (page: Page) => page.getByRole("region", { name: "Selection" });

export async function xAt(page: Page, seconds: number) {
  await expect(lanes(page)).toHaveAttribute("data-px-per-s");
  return lanes(page).evaluate(async (canvas, seconds) => {
    // The canvas is drawn in the frame after a change.
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    const { from, pxPerS } = (canvas as HTMLElement).dataset;
    return canvas.getBoundingClientRect().left + (seconds - Number(from)) * Number(pxPerS);
  }, seconds);
}

/** Scrolls to a lane such as "wash", or to an open row such as "base of wash". `down` is a share of its height. */
export async function yOn(page: Page, name: string, down = 0.5) {
  const head = item(page, name);
  // Only the heads near the view are in the page.
  for (let top = 0; (await head.count()) === 0 && top < 20_000; top += 400)
    await page.locator(".lanes").evaluate(async (list, top) => {
      list.scrollTop = top;
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    }, top);
  await head.evaluate((element) => element.scrollIntoView({ block: "nearest" }));
  const { y, height } = (await head.boundingBox())!;
  return y + down * height;
}

export async function onLane(page: Page, name: string, seconds: number, down?: number): Promise<Uv> {
  const y = await yOn(page, name, down);
  return [await xAt(page, seconds), y];
}

/** The place of a key whose value is a share of its row's height. */
export const onKey = (page: Page, row: string, seconds: number, share: number) =>
  onLane(page, row, seconds, (8 + 44 * (1 - share)) / 60);

export async function onRuler(page: Page, strip: keyof typeof STRIP_YS, seconds: number): Promise<Uv> {
  const { y } = (await page.getByRole("img", { name: "Ruler and waveform" }).boundingBox())!;
  return [await xAt(page, seconds), y + STRIP_YS[strip]];
}

/** A WAV file that is silent but for a kick drum at each of these times. */
export function kicks(times: number[], seconds: number) {
  const samples = new Int16Array(seconds * SAMPLE_RATE);
  for (const time of times)
    for (let index = 0; index < 0.2 * SAMPLE_RATE; index++) {
      const age = index / SAMPLE_RATE;
      samples[Math.round(time * SAMPLE_RATE) + index] = 28000 * Math.exp(-25 * age) * Math.sin(2 * Math.PI * 70 * age);
    }
  const header = Buffer.from("RIFF....WAVEfmt ....................data....");
  const fields = {
    4: 36 + samples.byteLength,
    16: 16,
    20: 0x10001,
    24: SAMPLE_RATE,
    28: 2 * SAMPLE_RATE,
    32: 0x100002,
    40: samples.byteLength,
  };
  for (const [offset, value] of Object.entries(fields)) header.writeUInt32LE(value, Number(offset));
  return Buffer.concat([header, Buffer.from(samples.buffer)]);
}
