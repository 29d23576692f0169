import { create } from "zustand";
import { bulkSocket } from "../engine/connection";
import type { PixelBox, Result, Uv } from "../engine/protocol";
import { usePack } from "../state/pack";
import { pixelsOf } from "./decode";
import { workingWidth } from "./workingSize";

const CANVAS_WIDTH = 1024;
/** Masks carry shading, so all but the faintest coverage counts as the region. */
export const INSIDE = 6;
const FILL_ALPHA = 70;

interface Mask {
  id: string;
  box: PixelBox;
  area: number;
  /** 1 for each pixel of the box that is in the region. */
  inside: Uint8Array;
  /** A white wash with a solid outline. */
  overlay: ImageBitmap;
  outline: ImageBitmap;
  solid: ImageBitmap;
}

export interface Masks {
  width: number;
  height: number;
  masks: Mask[];
}

/** The masks are sorted smallest first, so that a region that lies on a larger one can be picked. */
export const useMasks = create<Masks>(() => ({ width: 1, height: 1, masks: [] }));

function overlayOf(inside: Uint8Array, width: number, height: number, fillAlpha: number) {
  const image = new ImageData(width, height);
  image.data.fill(255);
  for (let at = 0; at < inside.length; at++) {
    const x = at % width;
    const isCore =
      x > 0 && x < width - 1 && inside[at - 1] && inside[at + 1] && inside[at - width] && inside[at + width];
    image.data[4 * at + 3] = !inside[at] ? 0 : isCore ? fillAlpha : 255;
  }
  return createImageBitmap(image);
}

async function decode({ id, box, data_b64 }: Result<"pack.masks">["layers"][number]): Promise<Mask> {
  const { width, height, data } = await pixelsOf(data_b64);
  const inside = new Uint8Array(width * height).map((_, at) => Number(data[4 * at]! >= INSIDE));
  const area = inside.reduce((sum, pixel) => sum + pixel, 0);
  const filled = (alpha: number) => overlayOf(inside, width, height, alpha);
  const [overlay, outline, solid] = await Promise.all([filled(FILL_ALPHA), filled(0), filled(255)]);
  return { id, box, area, inside, overlay, outline, solid };
}

let loadedHash: string | undefined;
let wantedHash: string | undefined;

export async function loadMasks(hash: string) {
  wantedHash = hash;
  if (hash === loadedHash) return;
  const { width, height, layers } = await bulkSocket.call("pack.masks", {
    width: workingWidth(usePack.getState(), CANVAS_WIDTH),
  });
  const masks = await Promise.all(layers.filter((layer) => layer.data_b64).map(decode));
  if (hash !== wantedHash) return;
  useMasks.setState({ width, height, masks: masks.sort((a, b) => a.area - b.area) });
  loadedHash = hash;
}

export function regionAt([u, v]: Uv) {
  const { width, height, masks } = useMasks.getState();
  const [x, y] = [Math.floor(u * width), Math.floor(v * height)];
  const covers = ({ box: [left, top, right, bottom], inside }: Mask) =>
    x >= left && x < right && y >= top && y < bottom && inside[(y - top) * (right - left) + x - left];
  return masks.find(covers)?.id ?? null;
}

export function regionsWithin([u0, v0, u1, v1]: PixelBox) {
  const { width, height, masks } = useMasks.getState();
  return masks
    .filter(({ box }) => box[0] >= u0 * width && box[1] >= v0 * height && box[2] <= u1 * width && box[3] <= v1 * height)
    .map(({ id }) => id);
}
