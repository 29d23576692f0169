// Moves, adds and removes the points of strokes. Each function gives a new stroke.

import { boxOf } from "../../../controls/pointer";
import type { Stroke, Uv } from "../../../engine/protocol";
import { cornersOf } from "../../../scene/plane";
import { curveSpans, distanceOn, mix, scaled } from "./shapes";
import { nearestOnSegment } from "./trace";

/** Indices into a list of strokes, and into that stroke's points. */
export interface PointIndex {
  stroke: number;
  point: number;
}

export interface Point {
  at: Uv;
  isSharp: boolean;
}

/** An ellipse has one at its left, top, right and bottom. A stroke that is found in the photo has none. */
export function pointsOf(stroke: Stroke): Point[] {
  const sharp = (at: Uv) => ({ at, isSharp: true });
  if ("polygon" in stroke) return stroke.polygon.map(sharp);
  if ("rectangle" in stroke) return cornersOf(stroke.rectangle).map(sharp);
  if ("curve" in stroke)
    return stroke.curve.map((at, index) => ({ at, isSharp: Boolean(stroke.corners?.includes(index)) }));
  if (!("ellipse" in stroke)) return [];
  const corners = cornersOf(stroke.ellipse);
  return corners.map((corner, index) => ({ at: mix(corners.at(index - 1)!, corner, 0.5), isSharp: false }));
}

function through(points: Point[], { subtract }: Stroke): Stroke {
  const places = points.map(({ at }) => at);
  const corners = points.flatMap(({ isSharp }, index) => (isSharp ? index : []));
  return corners.length === points.length ? { polygon: places, subtract } : { curve: places, corners, subtract };
}

/** Whether points can be added, and made sharp or smooth. */
export const isFreeForm = (stroke: Stroke) => "polygon" in stroke || "rectangle" in stroke || "curve" in stroke;
export const canLosePoint = (stroke: Stroke) => isFreeForm(stroke) && pointsOf(stroke).length > 3;

export function withPointMoved(stroke: Stroke, index: number, at: Uv): Stroke {
  if ("ellipse" in stroke) {
    const [left, top, right, bottom] = stroke.ellipse.with(index, at[index % 2]!);
    return { ...stroke, ellipse: boxOf([left!, top!], [right!, bottom!]) };
  }
  const points = pointsOf(stroke);
  return through(points.with(index, { ...points[index]!, at }), stroke);
}

/** The new point gets this index. It is sharp if it lies on a straight side. */
export function withPointAdded(stroke: Stroke, index: number, at: Uv) {
  const points = pointsOf(stroke);
  const isSharp = points[index - 1]!.isSharp && points[index % points.length]!.isSharp;
  return through(points.toSpliced(index, 0, { at, isSharp }), stroke);
}

export const withoutPoint = (stroke: Stroke, index: number) => through(pointsOf(stroke).toSpliced(index, 1), stroke);

export function withPointSharp(stroke: Stroke, index: number, isSharp: boolean) {
  const points = pointsOf(stroke);
  return through(points.with(index, { ...points[index]!, isSharp }), stroke);
}

function nearest<T extends { distance: number }>(candidates: T[], reach: number) {
  return candidates.filter(({ distance }) => distance < reach).sort((a, b) => a.distance - b.distance)[0];
}

/** The nearest point within `reach` pixels, on a picture of this size. */
export function pointNear(strokes: Stroke[], place: Uv, size: Uv, reach: number) {
  const points = strokes.flatMap((each, stroke) =>
    pointsOf(each).map(({ at }, point) => ({ stroke, point, at, distance: distanceOn(size, at, place) })),
  );
  return nearest(points, reach);
}

/** The same for a place on a line between points. `point` is the index that a point there would get. */
export function sideNear(strokes: Stroke[], place: Uv, size: Uv, reach: number) {
  const sides = strokes.flatMap((each, stroke) => {
    const points = isFreeForm(each) ? pointsOf(each).map(({ at }) => at) : [];
    const spans =
      "curve" in each
        ? curveSpans(points, each.corners ?? [], size)
        : points.map((from, index) => [from, points[(index + 1) % points.length]!]);
    return spans.flatMap((span, index) =>
      span.slice(1).map((to, step) => {
        const from = span[step]!;
        const { share, distance } = nearestOnSegment(scaled(place, size), scaled(from, size), scaled(to, size));
        return { stroke, point: index + 1, at: mix(from, to, share), distance };
      }),
    );
  });
  return nearest(sides, reach);
}
