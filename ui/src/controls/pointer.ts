import type { MouseEvent } from "react";
import type { UvBox, Uv } from "../engine/protocol";

/** Where the pointer is in an element, as a share of its size. */
export function uvOf({ clientX, clientY, currentTarget }: MouseEvent, element: Element = currentTarget): Uv {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height];
}

export const boxOf = ([u0, v0]: Uv, [u1, v1]: Uv): UvBox => [
  Math.min(u0, u1),
  Math.min(v0, v1),
  Math.max(u0, u1),
  Math.max(v0, v1),
];

/** The style that puts an element at a place in its parent. */
export const placedAt = ([u, v]: Uv) => ({ left: `${u * 100}%`, top: `${v * 100}%` });
