// The one path by which the page changes the pack's regions or photo.

import { create } from "zustand";
import type { Cut, PackEdit } from "../../engine/protocol";
import { Offline, reasonOf, Refused } from "../../engine/socket";
import { usePack } from "../../state/pack";
import { selectRegions } from "../selection";
import { afterEdits, askPrep } from "./askPrep";
import { wasCancelled, withProgress } from "./learned/work";
import { clearMarks, marksOf, useMarking } from "./marking";
import { adviceForError, breakAdvice, describeBreak, describeCut, regionNamer, type Task } from "./wording";

/** As many as the pack keeps versions. */
const MAX_UNDOS = 20;

export interface Refusal {
  title: string;
  lines?: string[];
  advice: string;
  /** The ways to go on. One that is risky repeats the change without the guard that stopped it. */
  offers?: { label: string; run: () => void; isRisky?: boolean }[];
}

interface Cuts {
  isBusy: boolean;
  done: (Cut & { changeLines: string[]; breakLines: string[] }) | null;
  refusal: Refusal | null;
  /** The pack's hash after each change that this page made and has not undone, oldest first. */
  ownHashes: string[];
  /** How many changes this page has undone since it last made one. */
  undone: number;
}

export const useCuts = create<Cuts>(() => ({ isBusy: false, done: null, refusal: null, ownHashes: [], undone: 0 }));

/** The params that say what the engine may refuse a change for. */
export interface Guards {
  base_hash?: string;
  force?: boolean;
  insist?: boolean;
}

export interface CutRequest {
  task: Task;
  send: (guards: Guards) => Promise<Cut>;
  /** Runs once the change is made, and the page has the new pack. */
  onDone?: (done: Cut) => void;
  /** Offered if a label image looks like a photo. */
  importAsPhoto?: () => void;
}

function refusalOf(error: unknown, request: CutRequest, guards: Guards): Refusal {
  const { task, importAsPhoto } = request;
  const anyway = (label: string, change: Guards) => ({
    label,
    isRisky: true,
    run: () => void cut(request, { ...guards, ...change }),
  });
  if (error instanceof Offline)
    return { title: "No answer", advice: "When the engine is back, the surface shows whether the change was made." };
  const reason = reasonOf(error);
  if (error instanceof Refused && reason === "would_break_design")
    return {
      title: "This would break design",
      lines: error.data.breaks?.map((broken) => describeBreak(broken, regionNamer(usePack.getState()))),
      advice: breakAdvice(task),
      offers: [anyway("Do it anyway", { force: true })],
    };
  if (reason === "stale_pack" && task === "undo")
    return {
      title: "The last cut was not made on this page",
      advice: "Undo would take back the work of another page, a program or an earlier visit.",
      offers: [anyway("Undo it anyway", { base_hash: undefined })],
    };
  if (reason === "stale_pack" && guards.base_hash !== undefined)
    return {
      title: "The regions have changed meanwhile",
      advice: "Another page or a program may have cut them. Check that you still want this change.",
      offers: [anyway("Do it anyway", { base_hash: undefined })],
    };
  const advice = adviceForError(task, error);
  if (reason === "not_labels" && importAsPhoto)
    return {
      title: "This looks like a photo",
      advice,
      offers: [{ label: "Import as a photo", run: importAsPhoto }, anyway("Use as labels", { insist: true })],
    };
  return { title: "The pack was not changed", advice };
}

export async function cut(request: CutRequest, guards: Guards) {
  if (useCuts.getState().isBusy) return;
  useCuts.setState({ isBusy: true, done: null, refusal: null });
  const before = usePack.getState();
  try {
    const done = await withProgress(request.send(guards));
    usePack.setState(done.pack);
    if (done.added.length === 1 && done.on_design) selectRegions(done.added);
    request.onDone?.(done);
    const nameOf = regionNamer(done.pack, before);
    const breakLines = done.breaks.map((broken) => describeBreak(broken, nameOf));
    const { ownHashes, undone } = useCuts.getState();
    const ownLeft = guards.base_hash === undefined ? ownHashes : ownHashes.slice(0, -1);
    useCuts.setState({
      isBusy: false,
      done: { ...done, changeLines: describeCut(done, nameOf), breakLines },
      ownHashes: request.task === "undo" ? ownLeft : [...ownHashes, done.hash].slice(-MAX_UNDOS),
      undone: request.task === "undo" ? undone + 1 : request.task === "redo" ? Math.max(0, undone - 1) : 0,
    });
  } catch (error) {
    useCuts.setState({ isBusy: false, refusal: wasCancelled(error) ? null : refusalOf(error, request, guards) });
  }
}

/** Marks are cleared only by an edit that used them and was made. */
export function editPack(edit: PackEdit, onDone?: CutRequest["onDone"]) {
  async function send(guards: Guards) {
    const done = await askPrep(afterEdits((socket) => socket.call("pack.edit", { ...edit, ...guards })));
    if ("strokes" in edit) clearMarks();
    return done;
  }
  // No pack has an empty hash, so a page that has made no cut is always asked.
  const base_hash = edit.action === "undo" ? (useCuts.getState().ownHashes.at(-1) ?? "") : usePack.getState().hash;
  return cut({ task: edit.action, send, onDone }, { base_hash });
}

export const markedStrokes = () => marksOf(useMarking.getState()).map(({ stroke }) => stroke);
