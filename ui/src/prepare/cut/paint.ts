import type { Pack } from "../../engine/protocol";
import { useMasks } from "../masks";
import { outlineOf, pathThrough } from "./geometry/shapes";
import type { Mark } from "./marking";

type Context = CanvasRenderingContext2D;
type Masks = ReturnType<typeof useMasks.getState>;

/** The context's units are the pack's pixels. */
export function paintMark(context: Context, { stroke, found, before, picture }: Mark, width: number, height: number) {
  const outline = outlineOf(stroke, [width, height]);
  const path = outline ? pathThrough(outline, [width, height]) : (found ?? before);
  context.globalCompositeOperation = stroke.subtract ? "destination-out" : "source-over";
  if (picture) context.drawImage(picture, 0, 0, width, height);
  if (path) context.fill(new Path2D(path), "evenodd");
  if ("brush" in stroke) {
    context.lineWidth = 2 * stroke.radius;
    context.lineCap = context.lineJoin = "round";
    // A canvas does not draw a line of zero length, so the path is extended slightly.
    context.stroke(new Path2D(`${pathThrough(stroke.brush, [width, height])}l0.01 0`));
  }
}

/** Says whether the region's mask has been loaded. */
export function paintRegion(context: Context, masks: Masks, id: string | null, packWidth: number) {
  const mask = masks.masks.find((mask) => mask.id === id);
  if (!mask) return false;
  const [left, top, right, bottom] = mask.box.map((edge) => (edge * packWidth) / masks.width) as typeof mask.box;
  context.drawImage(mask.solid, left, top, right - left, bottom - top);
  return true;
}

/** Whether the marks lie on some of a region. It is undefined while the page still waits for either. */
export function marksTouch(marks: Mark[], id: string, { width, height }: Pack) {
  if (marks.some(({ found }) => found === null)) return undefined;
  const masks = useMasks.getState();
  const canvas = Object.assign(document.createElement("canvas"), { width: masks.width, height: masks.height });
  const context = canvas.getContext("2d")!;
  context.scale(masks.width / width, masks.width / width);
  for (const mark of marks) paintMark(context, mark, width, height);
  context.globalCompositeOperation = "destination-in";
  if (!paintRegion(context, masks, id, width)) return undefined;
  return context.getImageData(0, 0, masks.width, masks.height).data.some((value, at) => at % 4 === 3 && value > 127);
}
