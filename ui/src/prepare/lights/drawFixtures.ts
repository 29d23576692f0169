// Draws fixtures in the colours that they get, and the chosen one's handles. Lengths are in the screen's pixels.

import type { Uv } from "../../engine/protocol";
import { scaled } from "../cut/geometry/shapes";
import { pixelsOf, radiusOf, type Fixture } from "./fixtureFile";
import { middlesOf, pixelPlaces, radiusHandleOf } from "./geometry";

const HEX_DIGITS = 6;
const RIM = "#000c";
const EDGE = "#ffffffb3";
/** Pixels that lie closer than this are drawn as one band, since they could not be told apart as dots. */
const MIN_DOT_SPACING = 5;

export interface Drawing {
  fixtures: Fixture[];
  markers: Map<string, Uv>;
  /** As the channel `fixture_colors` gives them. */
  colors: Record<string, string>;
  size: Uv;
  chosen: string | null;
  chosenPoint: number | null;
  /** The colour of what is chosen. */
  accent: string;
}

type Context = CanvasRenderingContext2D;

function colorOf({ colors }: Drawing, id: string, pixel = 0) {
  const hex = Object.hasOwn(colors, id) && colors[id]!.slice(pixel * HEX_DIGITS, (pixel + 1) * HEX_DIGITS);
  return `#${hex || "000"}`;
}

function disc(context: Context, [x, y]: Uv, radius: number) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

function stroke(context: Context, color: string, width: number) {
  context.strokeStyle = color;
  context.lineWidth = width;
  context.stroke();
}

function fill(context: Context, color: string) {
  context.fillStyle = color;
  context.fill();
}

/** The dark rim keeps it visible on a bright wall, and the light edge on a dark one. */
function fillWithEdge(context: Context, color: string, edge: string) {
  stroke(context, RIM, 6);
  stroke(context, edge, 3.5);
  fill(context, color);
}

function drawStrip(context: Context, drawing: Drawing, fixture: Fixture, edge: string) {
  const { size } = drawing;
  const { places, spacing } = pixelPlaces(fixture.strip!, pixelsOf(fixture), size);
  context.beginPath();
  for (const place of fixture.strip!) context.lineTo(...scaled(place, size));
  if (radiusOf(fixture) > 0) stroke(context, "#ffffff26", 2 * radiusOf(fixture) * size[1]);
  stroke(context, RIM, 12);
  stroke(context, edge, 10);
  stroke(context, "#000", 8);
  // Pixels that fall on one pixel of the screen would only paint over each other.
  const stride = Math.max(1, Math.floor(1 / spacing));
  const radius = spacing < MIN_DOT_SPACING ? 2.5 : Math.min(3, spacing * 0.42);
  for (let pixel = 0; pixel < places.length; pixel += stride) {
    disc(context, scaled(places[pixel]!, size), radius);
    fill(context, colorOf(drawing, fixture.id, pixel));
  }
}

function drawMarker(context: Context, drawing: Drawing, fixture: Fixture, edge: string) {
  const place = drawing.markers.get(fixture.id);
  if (!place) return;
  const [x, y] = scaled(place, drawing.size);
  if (fixture.point) {
    disc(context, [x, y], radiusOf(fixture) * drawing.size[1]);
    stroke(context, "#0008", 3);
    stroke(context, edge, 1);
    disc(context, [x, y], 7);
  } else {
    context.beginPath();
    context.roundRect(x - 7, y - 7, 14, 14, 3);
  }
  fillWithEdge(context, colorOf(drawing, fixture.id), edge);
}

function drawHandle(context: Context, at: Uv, radius: number, color: string, sign = "") {
  disc(context, at, radius);
  stroke(context, "#000", 3);
  fill(context, color);
  context.fillStyle = color === "#000" ? "#fff" : "#000";
  context.fillText(sign, at[0], at[1] + 0.5);
}

/** A strip's first point has a 1 on it, which shows its direction. */
function drawHandles(context: Context, { size, chosenPoint, accent }: Drawing, fixture: Fixture) {
  Object.assign(context, { font: "700 11px Inter, sans-serif", textAlign: "center", textBaseline: "middle" });
  if (fixture.point) drawHandle(context, scaled(radiusHandleOf(fixture, size), size), 4.5, "#fff");
  if (!fixture.strip) return;
  for (const middle of middlesOf(fixture.strip)) drawHandle(context, scaled(middle, size), 5.5, "#000", "+");
  fixture.strip.forEach((place, index) => {
    const color = index === chosenPoint ? accent : "#fff";
    drawHandle(context, scaled(place, size), index === 0 ? 8 : 6, color, index === 0 ? "1" : "");
  });
}

export function drawFixtures(context: Context, drawing: Drawing) {
  const { fixtures, chosen, accent } = drawing;
  const edgeOf = ({ id }: Fixture) => (id === chosen ? accent : EDGE);
  context.lineCap = context.lineJoin = "round";
  for (const fixture of fixtures) if (fixture.strip) drawStrip(context, drawing, fixture, edgeOf(fixture));
  for (const fixture of fixtures) drawMarker(context, drawing, fixture, edgeOf(fixture));
  const open = fixtures.find(({ id }) => id === chosen);
  if (open) drawHandles(context, drawing, open);
}
