// Where fixtures and their pixels lie on the canvas, and how a drag changes that.

import { clamp } from "../../controls/scale";
import type { Pack, Uv } from "../../engine/protocol";
import { regionsOf } from "../../scene/selectors";
import { distanceOn, mix, scaled } from "../cut/geometry/shapes";
import { nearestOnSegment } from "../cut/geometry/trace";
import type { Masks } from "../masks";
import { radiusOf, selectorOf, type Fixture } from "./fixtureFile";

/** Five places are finer than a pixel of the widest canvas, and keep the file readable. */
export const rounded = (share: number) => Number(clamp(share).toFixed(5));
export const roundedPlace = ([u, v]: Uv): Uv => [rounded(u), rounded(v)];

/** The middles of `count` equal stretches of a strip, on a picture of this size. */
export function pixelPlaces(strip: Uv[], count: number, size: Uv) {
  const lengths = strip.slice(1).map((to, side) => distanceOn(size, strip[side]!, to));
  const spacing = lengths.reduce((sum, length) => sum + length) / count;
  const places: Uv[] = [];
  for (let side = 0, along = spacing / 2; places.length < count; along += spacing) {
    while (side < lengths.length - 1 && along > lengths[side]!) along -= lengths[side++]!;
    places.push(mix(strip[side]!, strip[side + 1]!, along / (lengths[side] || 1)));
  }
  return { places, spacing };
}

/** The middle of each side. A point that is added there follows the side's first. */
export const middlesOf = (strip: Uv[]) => strip.slice(1).map((to, side) => mix(strip[side]!, to, 0.5));

export const distanceToStrip = (strip: Uv[], at: Uv, size: Uv) =>
  Math.min(
    ...strip
      .slice(1)
      .map((to, side) => nearestOnSegment(scaled(at, size), scaled(strip[side]!, size), scaled(to, size)).distance),
  );

/** Moves a point, a strip, or one of a strip's points. A strip keeps its shape at the canvas's edge. */
export function moved(fixture: Fixture, [du, dv]: Uv, index: number | null = null): Fixture {
  const { point, strip } = fixture;
  const places = point ? [point] : (strip ?? []);
  const moving = places.filter((_, at) => index === null || at === index);
  const within = (step: number, axis: 0 | 1) => {
    const alongs = moving.map((place) => place[axis]);
    return clamp(step, -Math.min(...alongs), 1 - Math.max(...alongs));
  };
  const [right, down] = [within(du, 0), within(dv, 1)];
  const after = places.map((at) => (moving.includes(at) ? roundedPlace([at[0] + right, at[1] + down]) : at));
  return point ? { ...fixture, point: after[0] } : strip ? { ...fixture, strip: after } : fixture;
}

/** The handle of a point's radius stands on its rim, but clear of the point itself, and on the side that has room. */
export function radiusHandleOf(fixture: Fixture, [width, height]: Uv): Uv {
  const CLEARANCE_PX = 22;
  const [u, v] = fixture.point!;
  return [u + ((u > 0.75 ? -1 : 1) * Math.max(radiusOf(fixture) * height, CLEARANCE_PX)) / width, v];
}

/** The middle of the longest run of a mask's middle row. Unlike its box's centre, that lies inside a ring too. */
function placeWithin({ box: [left, top, right, bottom], inside }: Masks["masks"][number]): Uv {
  const [width, row] = [right - left, Math.floor((bottom - top) / 2)];
  let longest = { length: 0, middle: width / 2 };
  for (let x = 0, length = 0; x < width; x++) {
    length = inside[row * width + x] ? length + 1 : 0;
    if (length > longest.length) longest = { length, middle: x + 1 - length / 2 };
  }
  return [left + longest.middle, top + row + 0.5];
}

/** Where the marker of each point and region stands, by id. Those of one region stand side by side. */
export function markerPlaces(fixtures: Fixture[], pack: Pack, { width, height, masks }: Masks, size: Uv) {
  const SPACING_PX = 24;
  const places = new Map<string, Uv>();
  const counts = new Map<string, number>();
  for (const fixture of fixtures) {
    if (fixture.point) places.set(fixture.id, fixture.point);
    if (!fixture.region) continue;
    const regions = new Set(regionsOf(selectorOf(fixture), pack));
    const largest = masks.findLast(({ id }) => regions.has(id));
    if (!largest) continue;
    const [x, y] = placeWithin(largest);
    const earlier = counts.get(largest.id) ?? 0;
    counts.set(largest.id, earlier + 1);
    places.set(fixture.id, [clamp(x / width + (earlier * SPACING_PX) / size[0]), y / height]);
  }
  return places;
}
