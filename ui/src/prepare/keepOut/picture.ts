// Paints on the keep-out's picture, and keeps every pixel that the paint does not touch.

import { bulkSocket } from "../../engine/connection";
import type { Pack } from "../../engine/protocol";
import { base64Of } from "../../state/upload";
import type { Mark } from "../cut/marking";
import { paintMark } from "../cut/paint";
import { bitmapOf, pixelsOf } from "../decode";
import { INSIDE } from "../masks";
import { MAX_SIDE } from "../workingSize";

/** A phone's browser has no canvas with more pixels. */
const MAX_AREA = 4096 * 4096;
/** A request may have 16 MB. */
const MAX_BASE64_LENGTH = 15_900_000;

function newContext(width: number, height: number) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true })!;
  context.imageSmoothingEnabled = false;
  return context;
}

/** A picture that is coarser than the pack is enlarged a whole number of times, which moves none of its edges. */
function sideFor(pack: Pack, axis: "width" | "height", side?: number) {
  const maxSide = Math.min(Math.floor(pack[axis] * Math.sqrt(MAX_AREA / (pack.width * pack.height))), MAX_SIDE);
  if (side === undefined) return Math.min(pack[axis], maxSide);
  return side * Math.max(1, Math.min(Math.ceil(pack[axis] / side), Math.floor(maxSide / side)));
}

/** A canvas that the browser could not allocate reads as transparent, which must not pass for "all erased". */
function isOpaqueBlack(context: CanvasRenderingContext2D) {
  const { data } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  return data.every((level, at) => level === (at % 4 === 3 ? 255 : 0));
}

/** Gives the PNG, in base64, with the marks painted white or black. It is null if all of it is then black. */
export async function painted(png: string | null, marks: Mark[], color: "white" | "black", pack: Pack) {
  const old = png ? await bitmapOf(png) : undefined;
  const [width, height] = [sideFor(pack, "width", old?.width), sideFor(pack, "height", old?.height)];
  const context = newContext(width, height);
  context.fillRect(0, 0, width, height);
  if (old) context.drawImage(old, 0, 0, width, height);
  old?.close();
  context.scale(width / pack.width, height / pack.height);
  context.fillStyle = context.strokeStyle = color;
  context.imageSmoothingEnabled = true;
  for (const mark of marks) paintMark(context, mark, pack.width, pack.height);
  if (color === "black" && isOpaqueBlack(context)) return null;

  const blob = await new Promise<Blob | null>((resolve) => context.canvas.toBlob(resolve));
  const encoded = blob && (await base64Of(blob));
  if (!encoded || encoded.length > MAX_BASE64_LENGTH)
    throw new Error("keep-out.png is too large to change here. Change it in a paint program.");
  return encoded;
}

/** Widens what is drawn by `margin` pixels to each side, by copying it onto itself in steps that double. */
function dilate(context: CanvasRenderingContext2D, margin: number) {
  for (const [across, down] of [
    [1, 0],
    [0, 1],
  ] as const)
    for (let done = 0, step; done < margin; done += step) {
      // A longer step would leave gaps where the canvas has cut off the copy before.
      step = Math.min(done + 1, margin - done);
      for (const shift of [step, -step]) context.drawImage(context.canvas, across * shift, down * shift);
    }
}

/** The regions at their full resolution, however faint, with a margin in the pack's pixels. */
export async function regionsMark(ids: string[], margin: number, pack: Pack): Promise<Mark> {
  const { width, height, layers } = await bulkSocket.call("pack.masks", { width: sideFor(pack, "width") });
  const context = newContext(width, height);
  for (const { box, data_b64 } of layers.filter(({ id, data_b64 }) => data_b64 && ids.includes(id))) {
    const image = await pixelsOf(data_b64);
    const { data } = image;
    for (let at = 0; at < data.length; at += 4) data.fill(data[at]! >= INSIDE ? 255 : 0, at, at + 4);
    context.drawImage(await createImageBitmap(image), box[0], box[1]);
  }
  dilate(context, Math.ceil((margin * width) / pack.width));
  return { stroke: { region: ids.join() }, picture: await createImageBitmap(context.canvas) };
}
