// One row's keys, with its curve or its gradient.

import { shortNumber } from "../../controls/scale";
import { projectedHex } from "../../scene/color";
import type { ColorRules } from "../../scene/document";
import { colorAt, indexAfter, type Key } from "../../scene/keys";
import { yOf, type Line } from "../model/lines";
import { endOf, xOf, type Viewport } from "../model/viewport";
import { COLORS, fill, write } from "./paint";

/** Keys that are closer than this are drawn as one. */
const MIN_KEY_GAP_PX = 4;
const VALUE_PX = 48;
const GRADIENT_STOP_PX = 12;
const MAX_STOPS_BETWEEN_KEYS = 8;

/** The indexes of the keys in view, with one more at each side. */
export const inView = (keys: Key[], view: Viewport): [first: number, end: number] => [
  Math.max(0, indexAfter(keys, view.from) - 1),
  Math.min(keys.length, indexAfter(keys, endOf(view)) + 1),
];

/** Adds the lines from each key to the next. Each ease is a polynomial, and so exactly a Bézier curve. */
export function traceKeys(path: Path2D, keys: Key[], view: Viewport, yOfValue: (value: unknown) => number) {
  let [x0, y0, ease] = [0, 0, "linear"];
  for (const key of keys) {
    const [x, y] = [xOf(view, key.at), yOfValue(key.value)];
    if (ease === "smooth") path.bezierCurveTo((2 * x0 + x) / 3, y0, (x0 + 2 * x) / 3, y, x, y);
    else if (ease === "in" || ease === "out") path.quadraticCurveTo((x0 + x) / 2, ease === "in" ? y0 : y, x, y);
    else if (ease === "hold") path.lineTo(x, y0);
    path.lineTo(x, y);
    [x0, y0, ease] = [x, y, key.ease ?? "linear"];
  }
}

export function drawCurve(context: CanvasRenderingContext2D, view: Viewport, line: Line, keys: Key[]) {
  const shown = keys.slice(...inView(keys, view));
  const [first, last] = [shown[0]!, shown.at(-1)!];
  const [left, right] = [Math.min(-2, xOf(view, first.at)), Math.max(view.width + 2, xOf(view, last.at))];
  const path = new Path2D();
  path.moveTo(left, yOf(line, first.value));
  traceKeys(path, shown, view, (value) => yOf(line, value));
  path.lineTo(right, yOf(line, last.value));
  context.strokeStyle = COLORS.design;
  context.lineWidth = 1.5;
  context.stroke(path);
  for (const x of [right, left]) path.lineTo(x, yOf(line, line.row!.min));
  context.fillStyle = `${COLORS.design}14`;
  context.fill(path);
}

export function drawGradient(
  context: CanvasRenderingContext2D,
  view: Viewport,
  line: Line,
  keys: Key[],
  rules: ColorRules,
) {
  const gradient = context.createLinearGradient(0, 0, view.width, 0);
  const addStop = (time: number) =>
    gradient.addColorStop(
      Math.min(1, Math.max(0, xOf(view, time) / view.width)),
      projectedHex(colorAt(keys, time, rules.version), rules),
    );
  let from = view.from;
  addStop(from);
  for (const at of [...keys.slice(...inView(keys, view)).map((key) => key.at), Infinity]) {
    const to = Math.min(at, endOf(view));
    const width = (to - from) * view.pxPerS;
    if (width < MIN_KEY_GAP_PX) continue;
    // The browser mixes in sRGB and knows no ease, so a wide stretch gets stops in between.
    const stops = Math.min(MAX_STOPS_BETWEEN_KEYS, Math.ceil(width / GRADIENT_STOP_PX));
    for (let stop = 1; stop <= stops; stop++) addStop(from + ((to - from) * stop) / stops - 1e-6);
    addStop((from = to));
  }
  fill(context, gradient, 0, line.at + 7, view.width, line.height - 14);
}

/** Writes each key's value beside it, where there is room. */
export function drawValues(context: CanvasRenderingContext2D, view: Viewport, line: Line, keys: Key[]) {
  const [first, end] = inView(keys, view);
  for (let index = first; index < end; index++) {
    const { at, value } = keys[index]!;
    if (((keys[index + 1]?.at ?? Infinity) - at) * view.pxPerS < VALUE_PX) continue;
    const y = yOf(line, value);
    write(
      context,
      COLORS.dim,
      shortNumber(Number(value)),
      xOf(view, at) + 8,
      y + (y < line.at + line.height / 2 ? 10 : -9),
    );
  }
}

export function drawHandles(
  context: CanvasRenderingContext2D,
  view: Viewport,
  line: Line,
  keys: Key[],
  selected?: Set<number>,
) {
  const [plain, chosen] = [new Path2D(), new Path2D()];
  const [first, end] = inView(keys, view);
  const isCrowded = (end - first) * 14 > view.width;
  let [lastX, wasSelected] = [-Infinity, false];
  for (let index = first; index < end; index++) {
    const [key, isSelected] = [keys[index]!, selected?.has(index) ?? false];
    const [x, y] = [xOf(view, key.at), yOf(line, key.value)];
    if (isCrowded && x - lastX < MIN_KEY_GAP_PX && isSelected === wasSelected) continue;
    [lastX, wasSelected] = [x, isSelected];
    const [path, size] = [isSelected ? chosen : plain, (isCrowded ? 3 : 5.5) + Number(isSelected)];
    path.moveTo(x - size, y);
    path.lineTo(x, y - size);
    path.lineTo(x + size, y);
    path.lineTo(x, y + size);
    path.lineTo(x - size, y);
  }
  context.strokeStyle = COLORS.ground;
  context.lineWidth = 1;
  for (const [path, color] of [
    [plain, COLORS.text],
    [chosen, COLORS.amber],
  ] as const) {
    context.fillStyle = color;
    context.fill(path);
    if (!isCrowded) context.stroke(path);
  }
}
