// Where the other outputs' footprints fall in the frame of the one that is being aligned.

import { placeIn, shareOf } from "../align/picture";
import { fieldOf, projectionOf } from "../align/warp";
import { clamp } from "../controls/scale";
import type { Alignment, ScanField, Uv, UvBox } from "../engine/protocol";
import { boundsOf } from "./layouts";

/** How far past the picture a neighbour is followed, as a share of the picture. Further out may lie the horizon. */
const REACH = 0.25;
/** An edge is cut into pieces of at most this share of the picture, so that it bends with the warp. */
const PIECE = 0.04;
const MAX_PIECES = 200;
const ITERATIONS = 8;

/** Gives the place of the output on which a place of the picture lands. The warp has no inverse, so it is iterated. */
export function landingOf(alignment: Alignment, scan?: ScanField) {
  const project = projectionOf(alignment.corners);
  const field = fieldOf(alignment, scan);
  const iterations = scan || alignment.points.length > 0 ? ITERATIONS : 0;
  return ([u, v]: Uv) => {
    let guess: Uv = [u, v];
    for (let step = 0; step < iterations; step++) {
      const [atU, atV] = field(...project(...guess));
      guess = [guess[0] + u - atU, guess[1] + v - atV];
    }
    return project(...guess);
  };
}

function subdivided(outline: Uv[]) {
  return outline.flatMap((to, index) => {
    const from = outline.at(index - 1)!;
    const pieces = clamp(Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / PIECE), 1, MAX_PIECES);
    return Array.from({ length: pieces }, (_, piece) => placeIn([...from, ...to], [piece / pieces, piece / pieces]));
  });
}

/** A footprint in output uv: the area that it shares with the picture, its edge, and a place for its name. */
export function traceNeighbour(footprint: Uv[], picture: UvBox, land: (place: Uv) => Uv) {
  const outline = subdivided(footprint.map((place) => shareOf(picture, place)));
  const within = (margin: number) => outline.map((place) => place.map((at) => clamp(at, -margin, 1 + margin)) as Uv);
  const isNear = (place: Uv) => place.every((along) => along >= -REACH && along <= 1 + REACH);
  const near = outline.map((place) => isNear(place) && land(place));
  const [x0, y0, x1, y1] = boundsOf(within(0));
  return {
    shared: within(0).map(land),
    edge: near.flatMap((to, index): [Uv, Uv][] => {
      const from = near.at(index - 1);
      return from && to ? [[from, to]] : [];
    }),
    nameAt: land([(x0 + x1) / 2, (y0 + y1) / 2]),
    isNear: near.some(Boolean) || (x0 < x1 && y0 < y1),
  };
}
