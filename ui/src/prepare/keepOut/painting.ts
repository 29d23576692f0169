// Changes of the keep-out, which act on live. One that only takes light away is sent at once. One that lets light in
// waits for a button or a question, and is sent only if the keep-out is still the one that the operator saw.

import { create } from "zustand";
import { bulkSocket } from "../../engine/connection";
import type { Stroke, Uv } from "../../engine/protocol";
import { reasonOf } from "../../engine/socket";
import { readKeepOut, useKeepOut, type KeepOut } from "../../state/keepOut";
import { notify } from "../../state/notices";
import { usePack } from "../../state/pack";
import { confirmed } from "../../state/questions";
import { explained, messageOf } from "../../state/refusals";
import type { Mark } from "../cut/marking";
import { painted, regionsMark } from "./picture";

const UNDO_DEPTH = 30;
const CHANGED = "Someone else has changed the keep-out meanwhile, so all of it stays.";

export type Tool = "pick" | "rectangle" | "brush" | "polygon";

interface Step {
  before: string | null;
  afterHash: string;
  /** Whether it made any place darker, so that to undo it lets light in. */
  hasDarkened: boolean;
}

interface Painting {
  tool: Tool;
  /** The brush's radius, and the margin round regions, in the pack's pixels. */
  radius: number;
  margin: number;
  /** The corners of the polygon that is being drawn. */
  corners: Uv[];
  /** Marks that are on their way to the engine. */
  sending: Mark[];
  /** Marks that wait for a button: places to erase, or a keep-out to replace one that cannot be read. */
  draft: { kind: "erase" | "replace"; marks: Mark[] } | null;
  steps: Step[];
}

export const usePainting = create<Painting>(() => ({
  tool: "rectangle",
  radius: 24,
  margin: 12,
  corners: [],
  sending: [],
  draft: null,
  steps: [],
}));
const { getState, setState } = usePainting;

/** The hash of this page's last change. */
let ownHash: string | undefined;
/** The draft that is on its way to replace an unreadable keep-out. A mark that comes meanwhile is painted after it. */
let sentReplacement: Painting["draft"] = null;

export const dropDraft = () => setState({ draft: null, corners: [] });

useKeepOut.subscribe(({ hash, fault }) => {
  const { draft } = getState();
  const isOwn = hash === ownHash && !fault;
  ownHash = undefined;
  if (!draft || (draft.kind === "replace" ? fault : isOwn)) return;
  dropDraft();
  if (!isOwn && draft.marks.length > 0) notify("Someone else has changed the keep-out. Look at it, and mark again.");
});

// Another show may open at the page's address.
usePack.subscribe((pack, before) => {
  if (pack.pack_dir !== before.pack_dir) setState({ corners: [], draft: null, steps: [] });
});

let lastChange: Promise<unknown> = Promise.resolve();

/** Changes run one at a time. A failure is always told, even a lost engine, since the operator relies on the result. */
function enqueue(change: () => Promise<unknown>, failure = "The keep-out was not changed.") {
  return (lastChange = lastChange.then(change).catch((error: unknown) => notify(`${failure} ${messageOf(error)}`)));
}

async function write(data_b64: string | null, base_hash: string) {
  const { hash } = await bulkSocket.call("keepOut.set", { data_b64, base_hash });
  ownHash = hash;
  useKeepOut.setState({ data_b64, hash, fault: null });
  return hash;
}

/** A stroke that changes nothing is a step too, or else to undo it would lift the stroke before. */
async function writeStep(png: string | null, base: KeepOut, isAdding: boolean) {
  const afterHash = await write(png, base.hash);
  if (base.fault) return;
  const hasDarkened = isAdding && afterHash !== base.hash;
  setState(({ steps }) => ({
    steps: [...steps.slice(1 - UNDO_DEPTH), { before: base.data_b64, afterHash, hasDarkened }],
  }));
}

/** Paints on the engine's latest picture, and again if that changes meanwhile. */
async function addToLatest(mark: Mark): Promise<void> {
  const base = await readKeepOut();
  if (base.fault) throw new Error("The keep-out cannot be read.");
  try {
    await writeStep(await painted(base.data_b64, [mark], "white", usePack.getState()), base, true);
  } catch (error) {
    if (reasonOf(error) === "stale_rev") return addToLatest(mark);
    throw error;
  }
}

const NOT_ADDED = "That place is not kept dark.";

async function addMark(mark: Mark) {
  const { draft, sending } = getState();
  if (draft && draft !== sentReplacement) return setState({ draft: { ...draft, marks: [...draft.marks, mark] } });
  setState({ sending: [...sending, mark] });
  await enqueue(() => addToLatest(mark), NOT_ADDED);
  setState(({ sending }) => ({ sending: sending.filter((other) => other !== mark) }));
}

export const addStroke = (stroke: Stroke) => void addMark({ stroke });
export const addCorner = (at: Uv) => setState(({ corners }) => ({ corners: [...corners, at] }));

export function closePolygon() {
  const { corners } = getState();
  setState({ corners: [] });
  if (corners.length >= 3) addStroke({ polygon: corners });
}

/** Says whether there was one. */
export function dropPolygon() {
  const isOpen = getState().corners.length > 0;
  setState({ corners: [] });
  return isOpen;
}

export function chooseTool(tool: Tool) {
  closePolygon();
  setState({ tool });
}

export function beginDraft(kind: "erase" | "replace") {
  closePolygon();
  setState(({ tool }) => ({ draft: { kind, marks: [] }, tool: tool === "pick" ? "brush" : tool }));
}

export function stopErasing() {
  if (getState().draft?.kind === "erase") dropDraft();
}

/** An erasure that was not applied is dropped. An open polygon is closed, since the operator may think that it counts. */
export function leave() {
  stopErasing();
  closePolygon();
}

export async function keepRegionsDark(ids: string[]) {
  try {
    const mark = await regionsMark(ids, getState().margin, usePack.getState());
    stopErasing();
    await addMark(mark);
  } catch (error) {
    notify(`${NOT_ADDED} ${messageOf(error)}`);
  }
}

export function applyDraft() {
  closePolygon();
  const { draft } = getState();
  const base = useKeepOut.getState();
  if (!draft) return;
  if (draft.kind === "replace") sentReplacement = draft;
  void enqueue(async () => {
    if (getState().draft !== draft) return;
    const color = draft.kind === "erase" ? "black" : "white";
    const png = await painted(base.data_b64, draft.marks, color, usePack.getState());
    await explained(writeStep(png, base, false), { stale_rev: CHANGED });
    dropDraft();
  }).then(() => (sentReplacement = null));
}

export async function removeAll() {
  const base = useKeepOut.getState();
  const text = "The projector may then light every place, on live at once. Make sure that nobody looks into it.";
  if (await confirmed("Remove the whole keep-out?", text, "Let light in"))
    await enqueue(() => explained(writeStep(null, base, false), { stale_rev: CHANGED }).then(dropDraft));
}

/** A change is taken back only while it is the newest, since someone else may have painted over the same place. */
async function undoStep() {
  const step = getState().steps.at(-1);
  if (!step) return;
  if (step.afterHash !== (await readKeepOut()).hash) {
    setState({ steps: [] });
    throw new Error("Someone else has changed it since. Use Erase, or paint the place again.");
  }
  const text = "The place that you last kept dark may then be lit, on live at once.";
  if (step.hasDarkened && !(await confirmed("Undo, and let light in?", text, "Let light in"))) return;
  await explained(write(step.before, step.afterHash), { stale_rev: CHANGED });
  setState(({ steps }) => ({ steps: steps.slice(0, -1) }));
}

export function undo() {
  const { corners, draft } = getState();
  if (corners.length > 0) setState({ corners: corners.slice(0, -1) });
  else if (draft?.marks.length) setState({ draft: { ...draft, marks: draft.marks.slice(0, -1) } });
  else if (!useKeepOut.getState().fault) void enqueue(undoStep);
}
