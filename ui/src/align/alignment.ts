// Alignment is not scene content: the engine saves it by itself, so it has its own commit path and its own undo.

import { create } from "zustand";
import { latestOnly } from "../engine/latestOnly";
import { fastSocket } from "../engine/connection";
import type { Alignment, AlignmentChange, Corners, Handle, TestPattern, Uv } from "../engine/protocol";
import { latest, publish, useChannel } from "../engine/telemetry";
import { freeName } from "../scene/document";
import { createHistory, type Checkpoint } from "../state/history";
import { runAction, succeeds } from "../state/notices";
import { scanFieldOf } from "./scanField";
import { fieldOf } from "./warp";

export const BLACK = "#000000";
export const CORNER_NAMES = ["Top left corner", "Top right corner", "Bottom right corner", "Bottom left corner"];
export const SQUARE: Corners = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];
const DEFAULT_RADIUS = 0.35;

/** A corner's index, a handle's id, or null for the whole picture. */
export type Chosen = number | string | null;

export const useAlign = create<{ chosen: Chosen; isAdding: boolean; unconfirmed: AlignmentChange }>(() => ({
  chosen: null,
  isAdding: false,
  unconfirmed: {},
}));

export const alignHistory = createHistory();

// Changes are merged key by key, so a corner drag keeps its own corners and takes the handles that the engine moved.
const current = () => ({ ...latest("alignment"), ...useAlign.getState().unconfirmed }) as Alignment;

export function useAlignment() {
  const confirmed = useChannel("alignment");
  const unconfirmed = useAlign((align) => align.unconfirmed);
  return confirmed && ({ ...confirmed, ...unconfirmed } as Alignment);
}

function write(change: AlignmentChange) {
  const unconfirmed = { ...useAlign.getState().unconfirmed, ...change };
  useAlign.setState({ unconfirmed });
  void latestOnly("alignment", async () => {
    await succeeds(fastSocket.call("alignment.set", unconfirmed).then((alignment) => publish("alignment", alignment)));
    if (useAlign.getState().unconfirmed === unconfirmed) useAlign.setState({ unconfirmed: {} });
  });
}

const checkpoint: Checkpoint = () => {
  const { corners, points, enabled, flip_h, flip_v, fit, background, field } = current();
  return () => {
    // A field is large, so it is sent only if it is not the one in force.
    const scan = field?.id === current().field?.id ? {} : { field: field && scanFieldOf({ field }) };
    write({ corners, points, enabled, flip_h, flip_v, fit, background, ...scan });
  };
};

export function changeAlignment(change: AlignmentChange, gesture?: string) {
  alignHistory.record(checkpoint, gesture);
  write(change);
}

const withHandle = (id: string, change: (handle: Handle) => Partial<Handle>) =>
  current().points.map((handle) => (handle.id === id ? { ...handle, ...change(handle) } : handle));

/** The change that moves something by an offset in uv from where it is now. */
function moverOf(chosen: Chosen) {
  const { corners, points } = current();
  const start = points.find(({ id }) => id === chosen)?.dest;
  return ([du, dv]: Uv): AlignmentChange => {
    const moved = ([u, v]: Uv): Uv => [u + du, v + dv];
    if (typeof chosen === "string" && start) return { points: withHandle(chosen, () => ({ dest: moved(start) })) };
    const movesAll = typeof chosen !== "number";
    return {
      corners: corners.map((corner, index) => (movesAll || index === chosen ? moved(corner) : corner)) as Corners,
    };
  };
}

/** A whole drag is one step of undo, however long it pauses. */
export function beginDrag(chosen: Chosen, isRecorded: boolean) {
  const move = moverOf(chosen);
  return (offset: Uv) => {
    if (!isRecorded) alignHistory.record(checkpoint);
    isRecorded = true;
    write(move(offset));
  };
}

export function nudge([right, down]: Uv) {
  const output = latest("alignment")?.output;
  const { chosen } = useAlign.getState();
  if (output && current().enabled)
    changeAlignment(moverOf(chosen)([right / output[0], down / output[1]]), `nudge ${chosen}`);
}

/** The new handle is anchored to the point that already lands there, so the picture does not move. */
export function addHandle(dest: Uv) {
  const { points } = current();
  const id = freeName(`p${points.length + 1}`, points);
  const solved = latest("alignment")!;
  const anchor = fieldOf(solved, scanFieldOf(solved))(...dest);
  changeAlignment({ points: [...points, { id, anchor, dest, radius: DEFAULT_RADIUS }] });
  useAlign.setState({ chosen: id, isAdding: false });
  return id;
}

export function removeChosenHandle() {
  const { chosen } = useAlign.getState();
  if (typeof chosen !== "string" || !current().enabled) return;
  changeAlignment({ points: current().points.filter(({ id }) => id !== chosen) });
  useAlign.setState({ chosen: null });
}

export const setRadius = (id: string, radius: number) =>
  changeAlignment({ points: withHandle(id, () => ({ radius })) }, `radius ${id}`);
export const resetCorner = (index: number) =>
  changeAlignment({ corners: current().corners.with(index, SQUARE[index]!) as Corners });
export const showPattern = (pattern: TestPattern) =>
  runAction(fastSocket.call("alignment.setTestPattern", { pattern }));
