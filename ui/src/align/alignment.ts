// Alignment is not scene content: the engine saves it by itself, so it has its own commit path and its own undo.

import { create } from "zustand";
import { latestOnly } from "../engine/latestOnly";
import { fastSocket } from "../engine/connection";
import type { Alignment, Corners, Handle, TestPattern, Uv } from "../engine/protocol";
import { latest, publish, useChannel } from "../engine/telemetry";
import { freeName } from "../scene/document";
import { createHistory, type Subject } from "../state/history";
import { changedParts, mergeParts, type Parts } from "../state/merge";
import { runAction, succeeds } from "../state/notices";
import { keysWith, partsOf } from "./parts";
import { scanFieldOf } from "./scanField";
import { fieldOf } from "./warp";

export const BLACK = "#000000";
export const SQUARE: Corners = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];
const DEFAULT_RADIUS = 0.35;

/** A corner's index, a handle's id, or null for the whole picture. */
export type Chosen = number | string | null;

/** `unconfirmed` has the parts that this page has changed, until the engine has them. */
export const useAlign = create<{ chosen: Chosen; isAdding: boolean; unconfirmed: Parts }>(() => ({
  chosen: null,
  isAdding: false,
  unconfirmed: {},
}));

export const alignHistory = createHistory();

// Changes are merged part by part, so a corner drag keeps its own corner and takes what others or the engine moved.
const withParts = (alignment: Alignment, parts: Parts) => ({ ...alignment, ...keysWith(alignment, parts) });
const current = () => withParts(latest("alignment")!, useAlign.getState().unconfirmed);

export function useAlignment() {
  const confirmed = useChannel("alignment");
  const unconfirmed = useAlign((align) => align.unconfirmed);
  return confirmed && withParts(confirmed, unconfirmed);
}

async function send(parts: Parts) {
  const { field, ...change } = keysWith(latest("alignment")!, parts);
  // An alignment only names its field, and the engine needs the whole of it.
  const scan = field === undefined ? {} : { field: field && scanFieldOf({ field }) };
  publish("alignment", await fastSocket.call("alignment.set", { ...change, ...scan }));
}

const alignmentParts: Subject<Parts> = {
  read: () => partsOf(current()),
  merge: mergeParts,
  write(parts, before) {
    const changed = Object.fromEntries(changedParts(before, parts).map((name) => [name, parts[name]]));
    const unconfirmed = { ...useAlign.getState().unconfirmed, ...changed };
    useAlign.setState({ unconfirmed });
    void latestOnly("alignment", async () => {
      await succeeds(send(unconfirmed));
      if (useAlign.getState().unconfirmed === unconfirmed) useAlign.setState({ unconfirmed: {} });
    });
  },
};

export function changeAlignment(change: Partial<Alignment>, gesture?: string, isHeld?: boolean) {
  const now = current();
  const [before, after] = [partsOf(now), partsOf({ ...now, ...change })];
  if (changedParts(before, after).length === 0) return;
  alignHistory.record([{ subject: alignmentParts, before, after }], gesture, isHeld);
  void alignmentParts.write(after, before);
}

const withHandle = (id: string, change: (handle: Handle) => Partial<Handle>) =>
  current().points.map((handle) => (handle.id === id ? { ...handle, ...change(handle) } : handle));

/** The change that moves something by an offset in uv from where it is now. */
function moverOf(chosen: Chosen) {
  const { corners, points } = current();
  const start = points.find(({ id }) => id === chosen)?.dest;
  return ([du, dv]: Uv): Partial<Alignment> => {
    const moved = ([u, v]: Uv): Uv => [u + du, v + dv];
    if (typeof chosen === "string" && start) return { points: withHandle(chosen, () => ({ dest: moved(start) })) };
    if (typeof chosen !== "number") return { corners: corners.map(moved) as Corners };
    return { corners: current().corners.with(chosen, moved(corners[chosen]!)) as Corners };
  };
}

let drags = 0;

/** A whole drag is one step of undo, however long it pauses. With `isNew`, the adding of its handle is part of it. */
export function beginDrag(chosen: Chosen, isNew: boolean) {
  const move = moverOf(chosen);
  const gesture = `drag ${isNew ? drags : ++drags}`;
  return (offset: Uv) => changeAlignment(move(offset), gesture, true);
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
  changeAlignment({ points: [...points, { id, anchor, dest, radius: DEFAULT_RADIUS }] }, `drag ${++drags}`);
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
