// Where lanes and their open rows lie, from top to bottom.

import { clamp } from "../../controls/scale";
import { indexAfter } from "../../scene/keys";
import type { Lane, Piece, Row } from "./lanes";

const HEIGHTS = { lane: 36, curve: 60, plain: 34 };
/** Room above a row's highest value and below its lowest. */
const PADDING_PX = 8;

export interface Line {
  /** The y of its top. */
  at: number;
  height: number;
  lane: Lane;
  /** Unset on the lane's own line. */
  row?: Row;
}

/** Only a row with a curve needs height. */
export function linesOf(piece: Piece, open: ReadonlySet<string>) {
  const lines: Line[] = [];
  let at = 0;
  for (const lane of piece.lanes.values())
    for (const row of [undefined, ...(open.has(lane.id) ? lane.rows : [])]) {
      const height = HEIGHTS[!row ? "lane" : row.keys.length > 0 && !row.isColor ? "curve" : "plain"];
      lines.push({ at, height, lane, row });
      at += height;
    }
  return lines;
}

export const heightOf = (lines: Line[]) => (lines.at(-1)?.at ?? 0) + (lines.at(-1)?.height ?? 0);

export const linesBetween = (lines: Line[], top: number, bottom: number) =>
  lines
    .slice(Math.max(0, indexAfter(lines, top) - 1), indexAfter(lines, bottom))
    .filter(({ at, height }) => at + height > top);

/** The pixels from a row's `min` to its `top`. */
export const travelOf = ({ height }: Line) => height - 2 * PADDING_PX;

export function yOf(line: Line, value: unknown) {
  const { min, top, isColor } = line.row!;
  const share = isColor ? 0.5 : clamp((Number(value) - min) / (top - min || 1));
  return line.at + PADDING_PX + (1 - share) * travelOf(line);
}

export function valueOf(line: Line, y: number) {
  const { min, top } = line.row!;
  return top - ((y - line.at - PADDING_PX) / travelOf(line)) * (top - min);
}
