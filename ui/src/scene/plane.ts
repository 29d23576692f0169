// A binding's plane: four corners of a rectangle on the wall.

import { clamp } from "../controls/scale";
import type { Corners, Pack, Uv, UvBox } from "../engine/protocol";
import type { Binding } from "./document";
import { placedOn } from "./images";
import type { Input } from "./inputs";
import { regionsOf } from "./selectors";

// The first two are stricter than the engine's limits, so that a plane never gets too thin to see.
const MIN_TURN_SINE = 0.02;
const MIN_SIDE = 0.005;
const MAX_UV = 8;

/** A new plane is inset by this share of its regions' box, and is at least `minSide` of the canvas each way. */
const START = { inset: 0.1, minSide: 0.2, canvasMargin: 0.08 };

const rounded = (along: number) => Number(along.toFixed(5));

/** Clockwise from the top left. */
export const cornersOf = ([left, top, right, bottom]: UvBox): Corners => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

export const isFourPoints = (value: unknown): value is Corners =>
  Array.isArray(value) &&
  value.length === 4 &&
  value.every((point) => Array.isArray(point) && point.length === 2 && point.every(Number.isFinite));

/** 1 if the corners go clockwise, -1 if anticlockwise, and 0 if they cross, make a dent or nearly lie on a line. */
export function windingOf(corners: Corners) {
  const turns = corners.map(([u, v], index) => {
    const [before, after] = [corners.at(index - 1)!, corners[(index + 1) % 4]!];
    const [inU, inV, outU, outV] = [u - before[0], v - before[1], after[0] - u, after[1] - v];
    const sine = (inU * outV - inV * outU) / (Math.hypot(inU, inV) * Math.hypot(outU, outV));
    const isSound = Math.hypot(inU, inV) >= MIN_SIDE && Math.max(Math.abs(u), Math.abs(v)) <= MAX_UV;
    return isSound && Math.abs(sine) >= MIN_TURN_SINE ? Math.sign(sine) : 0;
  });
  return turns.every((turn) => turn === turns[0]) ? turns[0]! : 0;
}

/** Moves one corner, or with null all four. The move stops short where they would no longer be a plane. */
export function movedPlane(corners: Corners, corner: number | null, [du, dv]: Uv): Corners {
  const movedBy = (share: number) =>
    corners.map(([u, v], index) =>
      corner === null || corner === index ? [rounded(u + share * du), rounded(v + share * dv)] : [u, v],
    ) as Corners;
  const winding = windingOf(corners);
  const isAllowed = (moved: Corners) => (winding === 0 ? windingOf(moved) !== 0 : windingOf(moved) === winding);
  if (isAllowed(movedBy(1))) return movedBy(1);
  let [furthest, share] = [corners, 0];
  for (let step = 1 / 2; step > 1 / 4096; step /= 2)
    if (isAllowed(movedBy(share + step))) furthest = movedBy((share += step));
  return furthest;
}

function startingPlane({ select }: Binding, pack: Pack): Corners {
  const regions = new Set(regionsOf(select, pack));
  const boxes = pack.layers.filter(({ id }) => regions.has(id)).map((layer) => layer.bbox_uv);
  function span(axis: 0 | 1): Uv {
    const edges = boxes.length > 0 ? boxes.flatMap((box) => [box[axis], box[axis + 2]!]) : [0, 1];
    const [from, to] = [Math.min(...edges), Math.max(...edges)];
    const half = Math.max((to - from) * (1 - 2 * START.inset), START.minSide) / 2;
    const reach = half + START.canvasMargin;
    const middle = clamp((from + to) / 2, reach, 1 - reach);
    return [rounded(middle - half), rounded(middle + half)];
  }
  const [[left, right], [top, bottom]] = [span(0), span(1)];
  return cornersOf([left, top, right, bottom]);
}

/** The binding with a new plane, on which its images lie. */
export function pinned(binding: Binding, inputs: Input[], pack: Pack): Binding {
  const isImage = (name: string) => inputs.some((input) => input.name === name && input.type === "image");
  const params = Object.entries(binding.params ?? {}).map(([name, value]): [string, unknown] => [
    name,
    value && isImage(name) ? placedOn(value, "plane") : value,
  ]);
  return { ...binding, params: binding.params && Object.fromEntries(params), plane: startingPlane(binding, pack) };
}
