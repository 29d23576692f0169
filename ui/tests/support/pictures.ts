import { PNG } from "pngjs";
import type { Uv } from "../../src/engine/protocol";

type Color = [number, number, number];

/** A PNG for a file input. */
export function picture(name: string, [width, height]: [number, number], colorAt: (at: Uv) => Color) {
  const png = new PNG({ width, height });
  for (let at = 0; at < width * height; at++)
    png.data.set([...colorAt([((at % width) + 0.5) / width, (Math.floor(at / width) + 0.5) / height]), 255], 4 * at);
  return { name, mimeType: "image/png", buffer: PNG.sync.write(png) };
}

export const ON_WALL = { door: [0.25, 0.6], moon: [0.7, 0.35], plaster: [0.5, 0.85] } satisfies Record<string, Uv>;

/** A red door and a blue moon, in the projector's frame. */
export const wall =
  (plaster: Color) =>
  ([u, v]: Uv): Color => {
    if (Math.abs(u - 0.25) < 0.08 && Math.abs(v - 0.6) < 0.25) return [200, 60, 50];
    return Math.hypot((u - 0.7) * 16, (v - 0.35) * 9) < 1.5 ? [60, 90, 210] : plaster;
  };

/** A photo in which the projector's frame takes up the middle, with `margin` left on every side. */
export const framed =
  (margin: number, outside: Color, inside: (at: Uv) => Color) =>
  (at: Uv): Color => {
    const inFrame = at.map((along) => (along - margin) / (1 - 2 * margin)) as Uv;
    return inFrame.every((along) => along > 0 && along < 1) ? inside(inFrame) : outside;
  };
