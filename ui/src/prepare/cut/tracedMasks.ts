// The pack's regions and the engine's proposals, as paths that stay sharp when the surface is zoomed.

import { bulkSocket } from "../../engine/connection";
import type { Pack, Result, Uv, UvBox } from "../../engine/protocol";
import { useQuery } from "../../engine/useQuery";
import { usePack } from "../../state/pack";
import { pixelsOf } from "../decode";
import { INSIDE } from "../masks";
import { workingWidth } from "../workingSize";
import { pathOfMask, type Pixels } from "./geometry/trace";

export interface Shape {
  id: string;
  box: UvBox;
  /** An SVG path in the pack's pixels. */
  path: string;
}

/** A mask that is mostly solid ends where it is half covered. One that carries shading ends where all light does. */
function edgeLevelOf({ data }: Pixels) {
  let [covered, solid] = [0, 0];
  for (let at = 0; at < data.length; at += 4) {
    covered += Number(data[at]! >= INSIDE);
    solid += Number(data[at] === 255);
  }
  return solid > covered / 2 ? 127.5 : INSIDE - 0.5;
}

export async function shapeOf(
  { id, box: [left, top, right, bottom], data_b64 }: Result<"pack.masks">["layers"][number],
  { width, height }: { width: number; height: number },
  pack: Pack,
): Promise<Shape> {
  const mask = await pixelsOf(data_b64);
  return {
    id,
    box: [left / width, top / height, right / width, bottom / height],
    path: pathOfMask(mask, pack.width / width, [left, top], edgeLevelOf(mask)),
  };
}

/** A larger pack is traced at this width. */
export const tracedWidth = (pack: Pack) => Math.min(pack.width, workingWidth(pack, 4096));

async function readShapes(pack: Pack) {
  if (!pack.hash) return [];
  const masks = await bulkSocket.call("pack.masks", { width: tracedWidth(pack) });
  return Promise.all(masks.layers.filter((layer) => layer.data_b64).map((layer) => shapeOf(layer, masks, pack)));
}

const NONE: Shape[] = [];

export function useRegionShapes() {
  const pack = usePack();
  return useQuery(() => readShapes(pack), pack.hash) ?? NONE;
}

export const areaOf = ([left, top, right, bottom]: UvBox) => (right - left) * (bottom - top);

/** The area that two boxes share, over that which they cover. */
export function overlapOf(a: UvBox, b: UvBox) {
  const along = (axis: 0 | 1) => Math.max(0, Math.min(a[axis + 2]!, b[axis + 2]!) - Math.max(a[axis], b[axis]));
  const shared = along(0) * along(1);
  return shared / (areaOf(a) + areaOf(b) - shared);
}

let hitContext: OffscreenCanvasRenderingContext2D | undefined;

/** Where several overlap, the smallest wins. */
export function shapeAt<T extends Shape>(shapes: T[], [u, v]: Uv) {
  const { width, height } = usePack.getState();
  const context = (hitContext ??= new OffscreenCanvas(1, 1).getContext("2d")!);
  return shapes
    .filter(({ box }) => u >= box[0] && v >= box[1] && u <= box[2] && v <= box[3])
    .sort((a, b) => areaOf(a.box) - areaOf(b.box))
    .find(({ path }) => context.isPointInPath(new Path2D(path), u * width, v * height, "evenodd"));
}
