// What the Timeline shows. The canvases draw from it directly, so that a drag renders no component.

import { create } from "zustand";
import { persist } from "zustand/middleware";
import { latest, onEvent } from "../engine/telemetry";
import { useDesign } from "../state/design";
import { useEffects } from "../state/effects";
import type { Change, Focus } from "./model/edits";
import { pieceOf, type Piece } from "./model/lanes";
import { linesOf, type Line } from "./model/lines";
import { NOTHING, pickedOf, type Selection } from "./model/selection";
import type { Sample } from "./model/thinning";
import { fitted, scrolledTo, zoomed, type Viewport } from "./model/viewport";

/** It stands in until the engine has said how long the sound is. */
const UNKNOWN_LENGTH_S = 60;

export const BANDS = ["low", "mid", "high"] as const;

export interface Range {
  from: number;
  to: number;
}

interface Timeline {
  piece: Piece;
  /** The ids of the lanes that show their rows. */
  open: ReadonlySet<string>;
  lines: Line[];
  view: Viewport;
  selection: Selection;
  focus?: Focus;
  /** A lane that is yet to be scrolled into view. */
  revealed?: string;
  loop?: Range;
  isLooping: boolean;
  /** What a drag has changed so far. It is drawn in place of the scene's keys. */
  draft?: Change;
  draggedMarker?: { index: number; at: number };
  marquee?: Range & { top: number; bottom: number };
  /** The time that a drag has snapped to. */
  snappedTo?: number;
  /** The id of the row that records, and what it has recorded so far. */
  armed?: string;
  take: Sample[];
}

function currentPiece() {
  const { scene, accepted } = useDesign.getState();
  const length = Number(scene.length) || (latest("transport")?.design.length ?? 0) || UNKNOWN_LENGTH_S;
  return pieceOf(scene, useEffects.getState().effects, length, accepted?.broken);
}

export const useTimeline = create<Timeline>(() => ({
  piece: currentPiece(),
  open: new Set(),
  lines: [],
  view: fitted(0, UNKNOWN_LENGTH_S),
  selection: NOTHING,
  isLooping: false,
  take: [],
}));
const { getState, setState } = useTimeline;

/** The browser remembers these. */
export const useOptions = create(
  persist(
    () => ({
      snaps: true,
      beats: true,
      low: true,
      mid: true,
      high: false,
      follows: true,
      carriesKeys: true,
      previewShare: 0.3,
    }),
    {
      name: "limn.timeline",
    },
  ),
);

export const picked = () => pickedOf(getState().piece, getState().selection);

/** A loop that a new length has cut off is not played. */
export function activeLoop() {
  const { isLooping, loop, piece } = getState();
  return isLooping && loop && loop.to <= piece.length ? loop : undefined;
}

/** A view of the whole piece stays so when the window or the piece changes its size. */
function refitted(width: number, extent: number) {
  const { view, piece } = getState();
  const isWhole = view.width === 0 || view.pxPerS <= fitted(view.width, piece.extent).pxPerS * 1.001;
  return isWhole ? fitted(width, extent) : zoomed({ ...view, width }, 1, 0, extent);
}

function readPiece() {
  const { piece: old, open, selection, view, draft } = getState();
  const piece = currentPiece();
  // After an undo or someone else's edit, an index names the same key only if none came or went.
  const keys = new Map(
    [...selection.keys].filter(([id]) => piece.rows.get(id)?.keys.length === old.rows.get(id)?.keys.length),
  );
  const marker = piece.markers.length === old.markers.length ? selection.marker : undefined;
  setState({
    piece,
    lines: linesOf(piece, open),
    selection: { ...selection, keys, marker },
    view: draft ? view : refitted(view.width, piece.extent),
  });
}

/** Keeps the store in step with design, until the function that it gives is called. */
export function followDesign() {
  readPiece();
  const stops = [
    useDesign.subscribe(
      ({ scene, problems }, before) => (scene !== before.scene || problems !== before.problems) && readPiece(),
    ),
    useEffects.subscribe(readPiece),
    onEvent("transport", ({ design }, before) => design.length !== before?.design.length && readPiece()),
  ];
  return () => stops.forEach((stop) => stop());
}

export const setWidth = (width: number) => setState(({ piece }) => ({ view: refitted(width, piece.extent) }));

export const scrollBy = (pixels: number) =>
  setState(({ view, piece }) => ({ view: scrolledTo(view, view.from + pixels / view.pxPerS, piece.extent) }));

export const zoomAt = (factor: number, x: number) =>
  setState(({ view, piece }) => ({ view: zoomed(view, factor, x, piece.extent) }));

export function setOpen(id: string, isOpen: boolean) {
  const open = new Set(getState().open);
  if (isOpen) open.add(id);
  else open.delete(id);
  setState({ open, lines: linesOf(getState().piece, open) });
}

export function revealLane(laneId: string) {
  setOpen(laneId, true);
  setState({ focus: { laneId }, selection: NOTHING, revealed: laneId });
}
