// What the keys and the buttons do to the selection.

import { create } from "zustand";
import type { Ease } from "../scene/keys";
import { notify } from "../state/notices";
import { now } from "./clock";
import { commit, commitOnceAgreed } from "./commit";
import { changeMarker, removeMarker } from "./markers";
import {
  inFocus,
  moved,
  pasted,
  removed,
  retargeted,
  withKey,
  withKeysChanged,
  withNewSpan,
  withSpansChanged,
} from "./model/edits";
import { valueAt, type Lane } from "./model/lanes";
import { keysWithin, NOTHING, rangeOf, spanSelection, union, type Picked } from "./model/selection";
import { levelOf, MIN_SPAN_S, newSpan } from "./model/spans";
import { beatLength, BEATS_PER_BAR, FRAME_S } from "./model/time";
import { showing } from "./model/viewport";
import { stepFrame } from "./navigation";
import { picked, useTimeline } from "./store";

const { getState, setState } = useTimeline;

export const useClipboard = create<{ copy?: Picked }>(() => ({}));

export const selectNothing = () => setState({ selection: NOTHING, focus: undefined });

export function selectAll() {
  const { piece, focus } = getState();
  const { lane, row } = inFocus(piece, focus);
  const lanes = row ? [] : lane ? [lane] : [...piece.lanes.values()];
  const rows = row ? [row] : lanes.flatMap(({ rows, gate }) => rows.filter((each) => each !== gate));
  const spans = lanes.flatMap((each) => each.spans.map((span) => spanSelection(each, span, false)));
  setState({ selection: union(...spans, ...rows.map((each) => keysWithin(each, -Infinity, Infinity))) });
}

/** A new span is as bright as the lane's last, or else as its fixed opacity. */
export const levelFor = ({ spans, gate }: Lane) =>
  spans.length > 0 ? levelOf(spans.at(-1)!) : (gate.keys.length === 0 && Number(gate.fixed)) || 1;

/** Adds a key to the row in focus, or a span of one bar to the lane in focus. */
export async function addAtPlayhead() {
  const { piece, focus } = getState();
  const { lane, row } = inFocus(piece, focus);
  if (!lane) return notify("Press a lane or one of its rows first.");
  if (row) return commitOnceAgreed(withKey(row, now(), valueAt(row, now(), piece)));
  const end = Math.min(piece.length, now() + BEATS_PER_BAR * beatLength(piece.tempo));
  if (end - now() >= MIN_SPAN_S) commit(withNewSpan(piece, lane, newSpan(now(), end, levelFor(lane))));
}

/** With nothing selected, it steps the playhead. */
export function nudge(across: number, up: number, isFar: boolean) {
  const { piece, selection } = getState();
  const seconds = across * (isFar ? beatLength(piece.tempo) : FRAME_S);
  const marker = piece.markers[selection.marker ?? -1];
  if (marker) changeMarker(selection.marker!, { at: marker.at + seconds });
  else if (rangeOf(picked())) commit(moved(piece, picked(), seconds, up * (isFar ? 0.1 : 0.01)), "nudge");
  else if (across) stepFrame(Math.round(seconds / FRAME_S));
}

export function remove() {
  const { piece, selection } = getState();
  if (selection.marker !== undefined) removeMarker(selection.marker);
  else commit(removed(piece, picked()));
}

export function copy() {
  if (rangeOf(picked())) useClipboard.setState({ copy: picked() });
}

export function cut() {
  copy();
  commit(removed(getState().piece, picked()));
}

export async function paste() {
  const { piece, focus } = getState();
  const { copy } = useClipboard.getState();
  if (!copy) return;
  const placed = retargeted(piece, copy, focus);
  if (rangeOf(placed)) await commitOnceAgreed(pasted(piece, placed, now() - rangeOf(copy)![0]));
  else notify("The copied keys do not fit here. Press a row of their kind: a number or a colour.");
}

/** The copy follows after a whole number of beats, so that it keeps the rhythm. */
export function duplicate() {
  const { piece } = getState();
  const range = rangeOf(picked());
  if (!range) return;
  const beat = beatLength(piece.tempo);
  const by = beat * Math.max(1, Math.ceil((range[1] - range[0] - 0.002) / beat));
  commit(pasted(piece, picked(), by));
  setState(({ view, piece }) => ({ view: showing(view, range[0] + by, piece.extent) }));
}

/** Of spans it eases the fades, and of keys the way to the next. */
export function setEase(ease: Ease) {
  const { piece, selection } = getState();
  const chosen = picked();
  const change =
    chosen.spans.length > 0
      ? withSpansChanged(piece, chosen, (span) =>
          span.map((key, index) => (index === 0 || index === span.length - 2 ? { ...key, ease } : key)),
        )
      : withKeysChanged(chosen, (key) => ({ ...key, ease }));
  commit({ ...change, selection });
}
