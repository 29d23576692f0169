import { PNG } from "pngjs";
import { workingWidth } from "../src/prepare/workingSize";
import { expect, test } from "./support/fixtures";
import { button, open, pickRegion } from "./support/operator";
import type { Show } from "./support/show";

const WIDE: Show = {
  size: [16384, 128],
  regions: [{ id: "far", covers: (x) => x >= 14001 && x < 16003 }],
  bindings: [],
};

test.use({ show: WIDE });

test("a wide or a tall pack is held with about as many pixels as a usual one", () => {
  expect(workingWidth({ width: 3840, height: 2160 }, 1600)).toBe(1600);
  for (const [width, height] of [
    [16384, 2160],
    [2160, 16384],
    [16384, 64],
    [64, 16384],
  ] as const) {
    const held = workingWidth({ width, height }, 1600);
    const heldHeight = (held * height) / width;
    expect(Math.max(held, heldHeight)).toBeLessThanOrEqual(16384);
    expect(held * heldHeight).toBeGreaterThan(1e6);
    expect(held * heldHeight).toBeLessThan(5e6);
  }
});

test("a region at the far end of the widest canvas is picked, and kept dark at the canvas's size", async ({
  page,
  engine,
}) => {
  await open(page, "prepare");
  await button(page, "Keep-out").click();
  await button(page, "Pick").click();
  await pickRegion(page, [0.92, 0.5], "far");
  await button(page, "Keep it dark").click();
  await expect.poll(async () => (await engine.call("keepOut.get")).data_b64).not.toBeNull();
  const { width, height, data } = PNG.sync.read(Buffer.from((await engine.call("keepOut.get")).data_b64!, "base64"));
  expect([width, height]).toEqual(WIDE.size);
  expect([13900, 14001, 16002, 16100].map((x) => data[4 * (64 * width + x)])).toEqual([0, 255, 255, 0]);
});
