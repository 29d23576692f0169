// What lies under a point of the lanes.

import { indexAfter } from "../../scene/keys";
import { linesBetween, yOf, type Line } from "../model/lines";
import { shapeOf, type Span, type SpanShape } from "../model/spans";
import { xOf, type Viewport } from "../model/viewport";
import { MIN_HANDLED_PX } from "./drawLanes";
import type { Point } from "./pointers";

const REACH_PX = { mouse: 7, finger: 16 };
/** The fades' handles have this share of a lane's height, from its top. The ends have the rest. */
const FADE_SHARE = 0.4;

export interface Hit {
  line?: Line;
  /** The index of a key. */
  key?: number;
  span?: Span;
  /** Unset on a span's middle. */
  handle?: keyof SpanShape;
}

function keyAt(line: Line, view: Viewport, { x, y, time }: Point, reach: number) {
  const { keys, isColor } = line.row!;
  let [nearest, distance] = [undefined as number | undefined, reach];
  const end = indexAfter(keys, time + reach / view.pxPerS);
  for (let index = indexAfter(keys, time - reach / view.pxPerS); index < end; index++) {
    const { at, value } = keys[index]!;
    const own = Math.hypot(xOf(view, at) - x, isColor ? 0 : yOf(line, value) - y);
    if (own <= distance) [nearest, distance] = [index, own];
  }
  return nearest;
}

function spanHitAt(line: Line, view: Viewport, { x, y, time }: Point, reach: number): Hit {
  const gapTo = (span: Span) => Math.max(span[0]!.at - time, time - span.at(-1)!.at) * view.pxPerS;
  const [span] = line.lane.spans.filter((each) => gapTo(each) <= reach).sort((a, b) => gapTo(a) - gapTo(b));
  if (!span) return {};
  const { start, end, fadeIn, fadeOut } = shapeOf(span);
  const width = (end - start) * view.pxPerS;
  if (width < MIN_HANDLED_PX) return { span };
  const ends = [
    ["start", start],
    ["end", end],
  ] as const;
  const fades = [
    ["fadeIn", start + fadeIn],
    ["fadeOut", end - fadeOut],
  ] as const;
  const nearestOf = (handles: typeof ends | typeof fades) =>
    handles
      .map(([handle, at]) => ({ handle, distance: Math.abs(xOf(view, at) - x) }))
      .filter(({ distance }) => distance <= Math.min(reach, width / 3))
      .sort((a, b) => a.distance - b.distance)[0]?.handle;
  return { span, handle: (y < line.at + FADE_SHARE * line.height ? nearestOf(fades) : undefined) ?? nearestOf(ends) };
}

export function hitAt(lines: Line[], view: Viewport, point: Point): Hit {
  const [line] = linesBetween(lines, point.y, point.y);
  if (!line) return {};
  const reach = REACH_PX[point.isFinger ? "finger" : "mouse"];
  return { line, ...(line.row ? { key: keyAt(line, view, point, reach + 2) } : spanHitAt(line, view, point, reach)) };
}
