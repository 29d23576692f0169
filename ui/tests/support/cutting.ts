import type { Page } from "@playwright/test";
import { PNG } from "pngjs";
import type { Uv, UvBox } from "../../src/engine/protocol";
import type { Engine } from "./engine";
import { drag, placeIn, surface } from "./operator";

export async function press(page: Page, ...places: Uv[]) {
  for (const at of places) await page.mouse.click(...(await placeIn(surface(page), at)));
}

export const dragOn = async (page: Page, from: Uv, to: Uv) =>
  drag(page, await placeIn(surface(page), from), await placeIn(surface(page), to));

export async function holding(page: Page, key: string, act: () => Promise<void>) {
  await page.keyboard.down(key);
  await act();
  await page.keyboard.up(key);
}

/** A region's mask as the engine has it: its box in the pack's pixels, and its level at a place. */
export async function maskIn(engine: Engine, id: string) {
  const { width, height, data_b64 } = await engine.call("pack.select", { strokes: [{ region: id }], width: 8192 });
  const { data } = PNG.sync.read(Buffer.from(data_b64, "base64"));
  let box: UvBox = [width, height, 0, 0];
  for (let at = 0; at < width * height; at++) {
    const [x, y] = [at % width, Math.floor(at / width)];
    if (data[4 * at]! > 127)
      box = [Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x + 1), Math.max(box[3], y + 1)];
  }
  return { box, levelAt: ([u, v]: Uv) => data[4 * (Math.floor(v * height) * width + Math.floor(u * width))]! };
}

export const idsIn = async (engine: Engine) => (await engine.call("pack.info")).layers.map(({ id }) => id).sort();

export const isMarked = (page: Page, at: Uv) =>
  page
    .locator(".marks")
    .evaluate(
      (canvas: HTMLCanvasElement, [u, v]) =>
        canvas.getContext("2d")!.getImageData(u * canvas.width, v * canvas.height, 1, 1).data[3]! > 127,
      at,
    );
