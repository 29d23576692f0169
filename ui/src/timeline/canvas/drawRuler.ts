// The markers, the ruler with the loop, and the waveform with its onsets.

import type { Marker } from "../../scene/document";
import { useDesign } from "../../state/design";
import { gridLines, gridOf } from "../model/grid";
import { barText, BEATS_PER_BAR, clockText, gridBeats, secondsAt } from "../model/time";
import { endOf, timeOf, xOf, type Viewport } from "../model/viewport";
import { PEAKS_PER_S, useSound } from "../sound";
import { BANDS, useOptions, useTimeline } from "../store";
import { COLORS, contextOf, dimOutside, fill, write } from "./paint";

/** The y at which each strip ends. The waveform has the rest. */
export const STRIPS = { markers: 22, ruler: 46 };
const MIN_LABEL_PX = 76;
const ONSET_PX = 5;

/** Each marker's flag as it was last drawn. */
export let flags: { index: number; left: number; right: number }[] = [];

export function shownMarkers(): Marker[] {
  const { piece, draggedMarker: dragged } = useTimeline.getState();
  return piece.markers.map((marker, index) => (index === dragged?.index ? { ...marker, at: dragged.at } : marker));
}

function drawMarkers(context: CanvasRenderingContext2D, view: Viewport, height: number) {
  const { selection } = useTimeline.getState();
  const markers = shownMarkers();
  flags = [];
  if (markers.length === 0)
    write(context, `${COLORS.dim}80`, "Double-click here for a marker", Math.max(0, xOf(view, 0)) + 5, 12);
  for (const [index, { at, name = "" }] of markers.entries()) {
    if (at > endOf(view)) continue;
    const left = Math.round(xOf(view, at));
    const width = context.measureText(name).width + 12;
    if (left + width < 0) continue;
    const isSelected = index === selection.marker;
    flags.push({ index, left, right: left + width });
    context.fillStyle = isSelected ? COLORS.amber : "#39414d";
    context.beginPath();
    context.roundRect(left, 3, width, STRIPS.markers - 5, [0, 4, 4, 0]);
    context.fill();
    fill(context, isSelected ? COLORS.amber : `${COLORS.text}70`, left, 3, 1, height);
    write(context, isSelected ? COLORS.ground : COLORS.text, name, left + 6, 12);
  }
}

function drawBars(context: CanvasRenderingContext2D, view: Viewport) {
  const { piece, loop, isLooping } = useTimeline.getState();
  const [top, bottom] = [STRIPS.markers, STRIPS.ruler];
  fill(context, COLORS.panel, 0, top, view.width, bottom - top);
  if (loop) {
    const [left, right] = [xOf(view, loop.from), xOf(view, loop.to)];
    fill(context, isLooping ? `${COLORS.design}38` : `${COLORS.dim}20`, left, top, right - left, bottom - top);
    for (const x of [left, right - 3])
      fill(context, isLooping ? COLORS.design : `${COLORS.dim}60`, x, top, 3, bottom - top);
  }
  for (const { x } of gridLines(view, piece.tempo, gridOf(view, piece.tempo)))
    fill(context, `${COLORS.dim}50`, x, bottom - 4, 1, 4);
  const step = Math.max(1, gridBeats(MIN_LABEL_PX / view.pxPerS, piece.tempo));
  for (const { x, beat } of gridLines(view, piece.tempo, step)) {
    const time = secondsAt(beat, piece.tempo);
    const isBar = beat % BEATS_PER_BAR === 0;
    const label = isBar ? String(beat / BEATS_PER_BAR + 1) : barText(time, piece.tempo);
    fill(context, `${COLORS.dim}90`, x, top + 5, 1, bottom - top - 5);
    write(context, isBar ? COLORS.text : COLORS.dim, label, x + 5, top + 11);
    write(
      context,
      `${COLORS.dim}b0`,
      clockText(time, view.pxPerS > 30 ? 1 : 0),
      x + 11 + context.measureText(label).width,
      top + 11,
    );
  }
}

function whyNoWaveform() {
  const { scene, refusal } = useDesign.getState();
  if (!scene.sound) return "No sound. Drop one here";
  return refusal || useSound.getState().problem ? "The sound is not loaded" : "Reading the sound…";
}

/** The mean of the peaks is drawn within their maximum, since mastered music peaks at full scale throughout. */
function drawWaveform(context: CanvasRenderingContext2D, view: Viewport, top: number, height: number) {
  const { peaks, loudest } = useSound.getState();
  if (peaks.length === 0)
    return write(context, `${COLORS.dim}80`, whyNoWaveform(), Math.max(0, xOf(view, 0)) + 8, top + height / 2);
  const [outer, inner] = [new Path2D(), new Path2D()];
  const [middle, gain] = [top + height / 2, height / 2 / loudest];
  for (let x = 0; x < view.width; x++) {
    const first = Math.floor(timeOf(view, x) * PEAKS_PER_S);
    if (first < 0 || first >= peaks.length) continue;
    const end = Math.min(peaks.length, Math.max(first + 1, Math.floor(timeOf(view, x + 1) * PEAKS_PER_S)));
    let [max, sum] = [0, 0];
    for (let index = first; index < end; index++) {
      max = Math.max(max, peaks[index]!);
      sum += peaks[index]!;
    }
    const mean = Math.max(0.5, (gain * sum) / (end - first));
    outer.rect(x, middle - max * gain, 1, 2 * max * gain);
    inner.rect(x, middle - mean, 1, 2 * mean);
  }
  context.fillStyle = "#3b4552";
  context.fill(outer);
  context.fillStyle = "#8493a6";
  context.fill(inner);
}

function drawOnsets(context: CanvasRenderingContext2D, view: Viewport, bottom: number) {
  const { onsets } = useSound.getState();
  for (const [level, band] of BANDS.entries()) {
    const color = useOptions.getState()[band] ? COLORS[band] : `${COLORS[band]}38`;
    let lastX = -Infinity;
    for (const time of onsets[band]) {
      const x = Math.round(xOf(view, time));
      if (x < 0 || x > view.width || x - lastX < 2) continue;
      fill(context, color, x, bottom - (level + 1) * ONSET_PX, x - lastX > 5 ? 2 : 1, ONSET_PX - 1);
      lastX = x;
    }
  }
}

export function drawRuler(canvas: HTMLCanvasElement, height: number) {
  const { view, piece, snappedTo } = useTimeline.getState();
  const context = contextOf(canvas, view.width, height);
  drawBars(context, view);
  drawWaveform(context, view, STRIPS.ruler + 3, height - STRIPS.ruler - BANDS.length * ONSET_PX - 7);
  drawOnsets(context, view, height - 1);
  dimOutside(context, view, piece.length, STRIPS.markers, height);
  drawMarkers(context, view, height);
  if (snappedTo !== undefined) fill(context, COLORS.amber, Math.round(xOf(view, snappedTo)), STRIPS.markers, 1, height);
}
