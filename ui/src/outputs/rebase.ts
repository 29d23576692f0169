// Changing a view would move the picture under its alignment. This gives the alignment that undoes that move.

import { boxWithin, placeIn, shareOf } from "../align/picture";
import { projectionOf } from "../align/warp";
import type { Alignment, Corners, ScanField, UvBox } from "../engine/protocol";
import { outlineOf } from "./layouts";

/**
 * The corners, handles and field with which every place of the canvas lands where it did, when the picture becomes
 * another box of the canvas. It is exact, because each term of the warp is linear in the picture's coordinates.
 */
export function rebased({ corners, points }: Alignment, scan: ScanField | undefined, from: UvBox, to: UvBox) {
  const project = projectionOf(corners);
  const box = boxWithin(from, to);
  const size = [box[2] - box[0], box[3] - box[1]];
  return {
    corners: outlineOf(box).map((place) => project(...place)) as Corners,
    points: points.map((handle) => ({ ...handle, anchor: shareOf(to, placeIn(from, handle.anchor)) })),
    scan: scan && { ...scan, offsets: scan.offsets.map((offset, index) => offset / size[index % 2]!) },
  };
}
