// The sizes at which the app holds pictures of a pack, which may be far wider or taller than a screen.

import type { Pack } from "../engine/protocol";

/** The longest side of a pack, and of a canvas in every browser. */
export const MAX_SIDE = 16384;

/**
 * The width for a picture that is `usual` wide for a pack of a usual shape. A wider or a taller pack gets about as
 * many pixels, so the one is not coarse and the other is not more than a browser can hold.
 */
export function workingWidth({ width, height }: Pick<Pack, "width" | "height">, usual: number) {
  const aspect = width / height || 1;
  const usualAspect = Math.min(Math.max(aspect, 9 / 16), 16 / 9);
  const wanted = Math.round(usual * Math.sqrt(aspect / usualAspect));
  return Math.max(1, Math.min(wanted, MAX_SIDE, Math.floor(MAX_SIDE * aspect)));
}
