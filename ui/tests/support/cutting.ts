import type { Page } from "@playwright/test";
import type { Uv } from "../../src/engine/protocol";
import type { Engine } from "./engine";

export const idsIn = async (engine: Engine) => (await engine.call("pack.info")).layers.map(({ id }) => id).sort();

export const isMarked = (page: Page, at: Uv) =>
  page
    .locator(".marks")
    .evaluate(
      (canvas: HTMLCanvasElement, [u, v]) =>
        canvas.getContext("2d")!.getImageData(u * canvas.width, v * canvas.height, 1, 1).data[3]! > 127,
      at,
    );
