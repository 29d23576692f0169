// Alignment is not scene content: the engine saves it by itself, so it has its own commit path and its own undo.

import { create } from "zustand";
import { latestOnly } from "../engine/latestOnly";
import { fastSocket } from "../engine/connection";
import type { Alignment, Corners, Handle, Output, Outputs, TestPattern, Uv } from "../engine/protocol";
import { latest, publish } from "../engine/telemetry";
import { freeName } from "../scene/document";
import { createHistory, type Change, type Subject } from "../state/history";
import { changedParts, mergeParts, type Parts } from "../state/merge";
import { runAction, succeeds } from "../state/notices";
import { idOf, knownOutputs, outputCalled } from "../state/outputs";
import { keysWith, partsOf } from "./parts";
import { keepScanField, scanFieldOf } from "./scanField";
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

/** A phone has a tab for each. A larger screen shows `nudge`, `pattern` and `output` together. */
export type Tab = "layout" | "nudge" | "pattern" | "output" | "colour";

interface AlignState {
  /** The id of the output that the tools act on. With none, it is the first. */
  output: string | null;
  tab: Tab;
  chosen: Chosen;
  isAdding: boolean;
  /** Whether a test pattern goes to every output. */
  isPatternForAll: boolean;
  /** By output, the parts that this page has changed, until the engine has them. */
  unconfirmed: Map<string, Parts>;
}

export const useAlign = create<AlignState>(() => ({
  output: null,
  tab: "nudge",
  chosen: null,
  isAdding: false,
  isPatternForAll: true,
  unconfirmed: new Map(),
}));

export const alignHistory = createHistory();

export const chosenAmong = (outputs: Output[], id: string | null) =>
  outputs.find((output) => idOf(output) === id) ?? outputs[0];

export const chosenOutput = () => chosenAmong(knownOutputs(), useAlign.getState().output);

export function chooseOutput(output: string) {
  const before = useAlign.getState().output ?? knownOutputs().map(idOf)[0];
  useAlign.setState(output === before ? { output } : { output, chosen: null, isAdding: false });
}

export function openTab(tab: Tab) {
  // A handle that is out of sight must not take the keys.
  useAlign.setState(tab === "layout" || tab === "colour" ? { tab, chosen: null, isAdding: false } : { tab });
}

// Changes are merged part by part, so a corner drag keeps its own corner and takes what others or the engine moved.
export const withParts = (alignment: Alignment, parts: Parts = {}) => ({ ...alignment, ...keysWith(alignment, parts) });

export const alignmentOf = (output: Output) =>
  withParts(output.alignment, useAlign.getState().unconfirmed.get(idOf(output)));

const current = () => alignmentOf(chosenOutput()!);

function setUnconfirmed(id: string, parts?: Parts) {
  const unconfirmed = new Map(useAlign.getState().unconfirmed);
  if (parts) unconfirmed.set(id, parts);
  else unconfirmed.delete(id);
  useAlign.setState({ unconfirmed });
}

async function send(id: string, parts: Parts) {
  const before = outputCalled(id);
  if (!before) return;
  const { field, ...change } = keysWith(before.alignment, parts);
  // An alignment only names its field, and the engine needs the whole of it.
  const scan = field && scanFieldOf({ field });
  const alignment = await fastSocket.call("alignment.set", { ...change, field: scan, output: id });
  // The engine names a field by its content. The steps of undo share this object, so they get that name too.
  if (field && scan && alignment.field) keepScanField({ ...scan, ...Object.assign(field, alignment.field) });
  const outputs = knownOutputs().map((output) => (idOf(output) === id ? { ...output, alignment } : output));
  publish("outputs", { ...latest("outputs"), outputs });
}

function write(id: string, parts: Parts, before: Parts) {
  const changed = Object.fromEntries(changedParts(before, parts).map((name) => [name, parts[name]]));
  const unconfirmed = { ...useAlign.getState().unconfirmed.get(id), ...changed };
  setUnconfirmed(id, unconfirmed);
  void latestOnly(`alignment ${id}`, async () => {
    await succeeds(send(id, unconfirmed));
    if (useAlign.getState().unconfirmed.get(id) === unconfirmed) setUnconfirmed(id);
  });
}

const subjects = new Map<string, Subject<Parts>>();

/** Each output is a subject of its own, so that a step of undo goes back to the output that it was made on. */
function subjectOf(id: string) {
  const subject: Subject<Parts> = subjects.get(id) ?? {
    read() {
      const output = outputCalled(id);
      return output ? partsOf(alignmentOf(output)) : {};
    },
    merge: mergeParts,
    write(parts, before) {
      chooseOutput(id);
      write(id, parts, before);
    },
  };
  subjects.set(id, subject);
  return subject;
}

/** Changes an output's alignment, and gives the step that undoes it. That is empty if nothing has changed. */
export function writeAlignment(output: Output, change: Partial<Alignment>): Change<Parts>[] {
  const now = alignmentOf(output);
  const [before, after] = [partsOf(now), partsOf({ ...now, ...change })];
  if (changedParts(before, after).length === 0) return [];
  write(idOf(output), after, before);
  return [{ subject: subjectOf(idOf(output)), before, after }];
}

export function changeAlignment(change: Partial<Alignment>, gesture?: string, isHeld?: boolean) {
  const step = writeAlignment(chosenOutput()!, change);
  if (step.length > 0) alignHistory.record(step, gesture, isHeld);
}

/** The ids that this page is taking out of the list, in a step of undo of its own. */
export const leavingIds = new Set<string>();

/** Keeps the choice and the steps of undo true when outputs are removed or renamed. */
export function followOutputs({ outputs }: Outputs, before?: Outputs) {
  const [ids, oldIds] = [outputs.map(idOf), before?.outputs.map(idOf) ?? []];
  const gone = oldIds.filter((id) => !ids.includes(id));
  // Another output may take the name, and the steps would then be applied to it.
  if (gone.some((id) => !leavingIds.has(id))) alignHistory.useSteps.setState({ past: [], future: [] });
  const chosen = useAlign.getState().output ?? oldIds[0];
  if (chosen !== undefined && gone.includes(chosen)) chooseOutput(ids[oldIds.indexOf(chosen)] ?? ids.at(-1)!);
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
  const id = idOf(chosenOutput()!);
  // A second finger may choose another output in the middle of the drag.
  return (offset: Uv) => idOf(chosenOutput()!) === id && changeAlignment(move(offset), gesture, true);
}

export function nudge([right, down]: Uv) {
  const output = chosenOutput()?.alignment.output;
  const { chosen } = useAlign.getState();
  if (output && current().enabled)
    changeAlignment(moverOf(chosen)([right / output[0], down / output[1]]), `nudge ${chosen}`);
}

/** The new handle is anchored to the point that already lands there, so the picture does not move. */
export function addHandle(dest: Uv) {
  const { points } = current();
  const id = freeName(`p${points.length + 1}`, points);
  const solved = chosenOutput()!.alignment;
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

export function showPattern(pattern: TestPattern, outputs = knownOutputs()) {
  for (const output of outputs)
    runAction(fastSocket.call("alignment.setTestPattern", { pattern, output: idOf(output) }));
}

export function blackenBackgrounds() {
  const step = knownOutputs().flatMap((output) => writeAlignment(output, { background: BLACK }));
  if (step.length > 0) alignHistory.record(step);
}
