// The lanes and their rows. Only what is in view is drawn.

import { shortNumber } from "../../controls/scale";
import { projectedHex } from "../../scene/color";
import { describeDriver } from "../../scene/drivers";
import { gridLines, gridOf } from "../model/grid";
import { hasOtherDriver, type Row } from "../model/lanes";
import { linesBetween, yOf, type Line } from "../model/lines";
import { hasSpan } from "../model/selection";
import { levelOf, shapeOf, spansOf, type Span } from "../model/spans";
import { endOf, xOf } from "../model/viewport";
import { useTimeline } from "../store";
import { drawCurve, drawGradient, drawHandles, drawValues, inView, traceKeys } from "./drawKeys";
import { shownMarkers } from "./drawRuler";
import { COLORS, contextOf, dimOutside, fill, write } from "./paint";

/** A span's distance from its line's top and bottom. */
const INSET_PX = 6;
/** A narrower span has no handles, and can only be moved. */
export const MIN_HANDLED_PX = 20;

const state = useTimeline.getState;
const shownKeys = (row: Row) => state().draft?.rows.get(row.id)?.keys ?? row.keys;
const shownSelection = () => state().draft?.selection ?? state().selection;
const textLeft = () => Math.max(0, xOf(state().view, 0)) + 8;

function drawSpans(context: CanvasRenderingContext2D, line: Line, spans: Span[], isSelected: boolean) {
  const { view } = state();
  const [top, height] = [line.at + INSET_PX, line.height - 2 * INSET_PX];
  const [boxes, light, handles] = [new Path2D(), new Path2D(), new Path2D()];
  for (const span of spans) {
    const { start, end, fadeIn, fadeOut } = shapeOf(span);
    const [left, right, level] = [xOf(view, start), xOf(view, end), Math.max(1, levelOf(span))];
    boxes.rect(Math.round(left) + 0.5, top + 0.5, Math.max(1, Math.round(right - left)), height - 1);
    light.moveTo(left, top + height);
    traceKeys(light, span, view, (value) => top + height * (1 - Number(value) / level));
    if (right - left < MIN_HANDLED_PX) continue;
    for (const time of [start + fadeIn, end - fadeOut]) handles.roundRect(xOf(view, time) - 3, top - 2, 6, 6, 3);
  }
  const color = isSelected ? COLORS.amber : COLORS.design;
  for (const [path, alpha] of [
    [boxes, "1c"],
    [light, "8c"],
  ] as const) {
    context.fillStyle = color + alpha;
    context.fill(path);
  }
  context.strokeStyle = isSelected ? color : `${color}90`;
  context.lineWidth = 1;
  context.stroke(boxes);
  context.fillStyle = COLORS.text;
  context.fill(handles);
}

/** A lane with no keys is lit as its opacity says, from start to end. */
function drawUntimed(context: CanvasRenderingContext2D, { at, height, lane }: Line) {
  const { view, piece, focus } = state();
  const opacity = lane.rows[0]!;
  const driver = hasOtherDriver(opacity) ? opacity.driver : undefined;
  const isDark = Number(lane.gate.fixed) <= 0;
  const [left, right] = [Math.max(0, xOf(view, 0)), Math.min(view.width, xOf(view, piece.length))];
  if (!isDark)
    fill(
      context,
      `${driver ? COLORS.driven : COLORS.design}1a`,
      left,
      at + INSET_PX,
      right - left,
      height - 2 * INSET_PX,
    );
  const text = isDark ? "Never lit" : driver ? `Lit by ${describeDriver(driver)}` : "Always lit";
  const hint = focus?.laneId === lane.id ? ". Drag here to give it an in and an out" : "";
  write(context, `${COLORS.dim}c0`, text + hint, textLeft(), at + height / 2);
}

/** A closed lane shows where its rows have keys. */
function drawKeyTicks(context: CanvasRenderingContext2D, { at, height, lane }: Line) {
  const { view } = state();
  const [plain, chosen] = [new Path2D(), new Path2D()];
  for (const row of lane.rows) {
    if (row === lane.gate) continue;
    const [keys, selected] = [shownKeys(row), shownSelection().keys.get(row.id)];
    const [first, end] = inView(keys, view);
    for (let index = first, lastX = -Infinity; index < end; index++) {
      const x = Math.round(xOf(view, keys[index]!.at));
      if (x - lastX < 3) continue;
      (selected?.has(index) ? chosen : plain).rect((lastX = x) - 1, at + height - 5, 2, 3);
    }
  }
  context.fillStyle = COLORS.dim;
  context.fill(plain);
  context.fillStyle = COLORS.amber;
  context.fill(chosen);
}

function drawLane(context: CanvasRenderingContext2D, line: Line) {
  const { view, piece, draft } = state();
  const { lane } = line;
  const keys = shownKeys(lane.gate);
  if (keys.length === 0) drawUntimed(context, line);
  const spans = (keys === lane.gate.keys ? lane.spans : spansOf(keys, piece.length)).filter(
    (span) => span.at(-1)!.at >= view.from && span[0]!.at <= endOf(view),
  );
  for (const isSelected of [false, true])
    drawSpans(
      context,
      line,
      spans.filter((span) => hasSpan(shownSelection(), lane, span) === isSelected),
      isSelected,
    );
  drawKeyTicks(context, line);
  for (const clip of lane.clips) {
    const start =
      draft?.clips.find(({ laneId, input }) => laneId === lane.id && input === clip.input)?.start ?? clip.start;
    if (start !== undefined) write(context, COLORS.text, "▸", xOf(view, start) + 2, line.at + line.height / 2);
  }
}

function drawTake(context: CanvasRenderingContext2D, line: Line) {
  const { view, take } = state();
  fill(context, `${COLORS.amber}18`, 0, line.at, view.width, line.height - 1);
  const path = new Path2D();
  traceKeys(path, take, view, (value) => yOf(line, value));
  context.strokeStyle = COLORS.amber;
  context.lineWidth = 2;
  context.stroke(path);
}

function drawRow(context: CanvasRenderingContext2D, line: Line, row: Row) {
  const { view, piece, focus, armed } = state();
  const keys = shownKeys(row);
  const middle = line.at + line.height / 2;
  if (keys.length > 0) {
    if (row.isColor) drawGradient(context, view, line, keys, piece.colorRules);
    else drawCurve(context, view, line, keys);
    if (!row.isColor) drawValues(context, view, line, keys);
    drawHandles(context, view, line, keys, shownSelection().keys.get(row.id));
  } else if (hasOtherDriver(row)) {
    write(context, `${COLORS.driven}c0`, `Follows ${describeDriver(row.driver!)}`, textLeft(), middle);
  } else {
    const hint = focus?.rowId === row.id ? "   Double-click to add a key" : "";
    if (row.isColor) fill(context, projectedHex(row.fixed, piece.colorRules), textLeft(), middle - 6, 24, 12);
    const text = row.isColor ? hint : shortNumber(Number(row.fixed)) + hint;
    write(context, `${COLORS.dim}c0`, text, textLeft() + (row.isColor ? 24 : 0), middle);
  }
  if (armed === row.id) drawTake(context, line);
}

export function drawLanes(canvas: HTMLCanvasElement, top: number, height: number) {
  const { view, piece, lines, focus, marquee, snappedTo, loop, isLooping } = state();
  const context = contextOf(canvas, view.width, height);
  const shown = linesBetween(lines, top, top + height);
  context.translate(0, -top);
  context.lineJoin = "bevel";
  for (const { at, height, lane, row } of shown) {
    const hasFocus = focus?.laneId === lane.id && focus.rowId === row?.id;
    if (hasFocus || !row) fill(context, hasFocus ? "#1a1f26" : "#111317", 0, at, view.width, height);
    fill(context, row ? `${COLORS.line}70` : COLORS.line, 0, at, view.width, 1);
  }
  for (const { x, isBar } of gridLines(view, piece.tempo, gridOf(view, piece.tempo)))
    fill(context, isBar ? "#ffffff12" : "#ffffff06", x, top, 1, height);
  if (loop && isLooping)
    fill(context, `${COLORS.design}0a`, xOf(view, loop.from), top, (loop.to - loop.from) * view.pxPerS, height);
  for (const { at } of shownMarkers()) fill(context, `${COLORS.text}38`, Math.round(xOf(view, at)), top, 1, height);
  for (const line of shown) {
    if (line.row) drawRow(context, line, line.row);
    else drawLane(context, line);
  }
  dimOutside(context, view, piece.length, top, height);
  if (snappedTo !== undefined) fill(context, COLORS.amber, Math.round(xOf(view, snappedTo)), top, 1, height);
  if (!marquee) return;
  const box = [
    xOf(view, marquee.from),
    marquee.top,
    (marquee.to - marquee.from) * view.pxPerS,
    marquee.bottom - marquee.top,
  ] as const;
  fill(context, `${COLORS.amber}18`, ...box);
  context.strokeStyle = COLORS.amber;
  context.lineWidth = 1;
  context.strokeRect(...box);
}
