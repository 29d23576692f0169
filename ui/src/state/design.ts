// The one path by which the page changes the scene: working text, then scene.load, and only then scene.save.

import { create } from "zustand";
import { editSocket } from "../engine/connection";
import { latestOnly } from "../engine/latestOnly";
import type { Result, Stamp } from "../engine/protocol";
import { Offline, reasonOf, Refused } from "../engine/socket";
import { parseScene, type Scene } from "../scene/document";
import { mergeTexts } from "../scene/mergeTexts";
import { sceneError, wordedProblems, type WordedProblem } from "../scene/problems";
import { syntaxProblemIn } from "../scene/syntax";
import { recallDraft, rememberDraft } from "./draftMemory";
import { isSame, type Side } from "./merge";
import { notify, onBackgroundError } from "./notices";
import { messageOf } from "./refusals";

const SAVE_MS = 800;

type Accepted = Result<"scene.getState">;

interface Design {
  /** Design's scene as the engine last had it. */
  accepted: Accepted | null;
  /** What is wrong with that scene. */
  problems: WordedProblem[];
  /** The engine's text that `text` was made from. It lags behind `accepted` only while the two cannot be merged. */
  base: string;
  /** The same, with what the operator has changed since. */
  text: string;
  /** The latest text that is known to have a scene's shape. */
  scene: Scene;
  /** The text did not come from the inspector, so it may be anything. */
  isTyped: boolean;
  /** The text brings back an agent's work that was never adopted. */
  isUnadopted: boolean;
  /** Why the text was not applied. */
  refusal: WordedProblem[] | null;
  /** The places that both the text and someone else have changed. */
  conflicts: string[];
  /** The design that the operator asked to have saved, with their own edits since. */
  approved: Stamp | null;
  /** The last text of scene.json that loaded, if the page has seen design with no draft. */
  savedText: string | null;
  /** The text of scene.json that did not load, while `text` is the operator's mending of it. */
  mendedFile: string | null;
  /** The same once a save may replace it. */
  replacedFile: string | null;
  needsSave: boolean;
}

export const useDesign = create<Design>(() => ({
  accepted: null,
  problems: [],
  base: "",
  text: "",
  scene: parseScene(""),
  isTyped: false,
  isUnadopted: false,
  refusal: null,
  conflicts: [],
  approved: null,
  savedText: null,
  mendedFile: null,
  replacedFile: null,
  needsSave: false,
}));
const { getState, setState } = useDesign;

export const hasUnsentText = ({ base, text }: Design) => text !== base;

const isApproved = ({ accepted, approved }: Design) =>
  approved !== null && approved.epoch === accepted?.epoch && approved.rev === accepted.rev;

/** Design holds an agent's work, which reaches scene.json only when the operator adopts it. */
export const awaitsAdoption = (design: Design) => Boolean(design.accepted?.awaits_adoption) && !isApproved(design);

/** scene.json holds an edit that does not load, which no save may replace unasked. */
export const isFileRefused = ({ accepted, replacedFile }: Design) =>
  Boolean(accepted?.refused_file) && accepted?.refused_file?.text !== replacedFile;

let sendTimer: number | undefined;
/** The timer has run out since the last send. A drag starts it again at once, which must not put that send off. */
let isSendDue = false;
let saveAt = 0;
/** A text whose answer has not come, so the engine may or may not have it. */
let unanswered: string | undefined;
/** Design's draft holds an edit of this page's, whoever has edited since. */
let hasOwnEditInDraft = false;

const showing = (text: string, scene = parseScene(text)) => ({
  base: text,
  text,
  scene,
  isTyped: false,
  isUnadopted: false,
  mendedFile: null,
  refusal: null,
  conflicts: [],
});

/** Merges what others have done into the text. Where both changed one thing, it waits for the operator's choice. */
export function rebase(prefer?: Side) {
  const { accepted, base, text, isTyped } = getState();
  if (!accepted || base === accepted.text) return;
  // Half-typed text is merged once it can be read.
  if (text !== base && isTyped && syntaxProblemIn(text)) return;
  const { value, conflicts } = mergeTexts(base, text, accepted.text, prefer ?? "mine");
  if (conflicts.length > 0 && !prefer) setState({ conflicts });
  else if (value === accepted.text) setState(showing(value));
  else {
    const scene = parseScene(isTyped ? accepted.text : value);
    setState({ base: accepted.text, text: value, scene, refusal: null, conflicts: [] });
  }
}

/** Whether scene.json has replaced design's draft, as it does when it is edited by hand. */
async function wasDraftDisplaced(known: Accepted, current: Accepted) {
  if (!known.unsaved || current.unsaved || current.text === known.text) return false;
  if (current.epoch !== known.epoch) return true;
  const { entries } = await editSocket.call("changes.list", { since_rev: known.rev });
  return entries.some(({ facet, actor }) => facet === "bindings" && actor === "system");
}

/** Makes the draft the operator's unsent text again, so that it is merged into the file's. */
function recoverDraft(known: Accepted) {
  const { savedText } = getState();
  if (hasOwnEditInDraft && savedText !== null) setState({ base: savedText, isUnadopted: known.awaits_adoption });
  else notify("scene.json was saved from outside. The edits that were not in it have gone to the show's history.");
}

/** Another show may open at the page's address, and none of this one's edits may reach it. */
function forgetShow() {
  hasOwnEditInDraft = false;
  unanswered = undefined;
  setState(useDesign.getInitialState());
}

async function read() {
  const current = await editSocket.call("scene.getState");
  if ((getState().accepted ?? current).scene_dir !== current.scene_dir) forgetShow();
  const known = getState().accepted;
  const isOurs = current.text === unanswered;
  unanswered = undefined;
  const recalled = known ? undefined : recallDraft(current);
  if (recalled) {
    hasOwnEditInDraft = recalled.hasOwnEdit;
    setState({ savedText: recalled.savedText });
  }
  if (isOurs) setState({ base: current.text });
  else if (known && (await wasDraftDisplaced(known, current))) recoverDraft(known);
  hasOwnEditInDraft = current.unsaved && (isOurs || hasOwnEditInDraft);
  if (!current.unsaved) setState({ savedText: current.text });

  const isUnchanged = current.text === known?.text;
  const worded = wordedProblems(current.problems, current.text);
  setState(({ needsSave, problems }) => ({
    accepted: current,
    problems: isSame(worded, problems) ? problems : worded,
    needsSave: (current.unsaved || current.refused_file !== null) && (isOurs || (isUnchanged && needsSave)),
  }));
  if (isOurs && !hasUnsentText(getState())) setState(showing(current.text));
  rebase();
}

function refusalOf(error: unknown, text: string): WordedProblem[] {
  const problems = error instanceof Refused && error.reason === "invalid" ? (error.data.problems ?? []) : [];
  const errors = problems.filter(({ severity }) => severity === "error");
  return errors.length > 0
    ? wordedProblems(errors, text)
    : [sceneError({ message: messageOf(error), line: 1, column: 1 })];
}

async function send() {
  if (sendTimer !== undefined && !isSendDue) return;
  isSendDue = false;
  const design = getState();
  const { accepted, text, isUnadopted, mendedFile } = design;
  if (!accepted || !hasUnsentText(design) || design.conflicts.length > 0 || design.refusal) return;
  const syntax = design.isTyped && syntaxProblemIn(text);
  if (syntax) return setState({ refusal: [sceneError(syntax)] });
  try {
    unanswered = text;
    const { rev } = await editSocket.call("scene.load", { json: text, base_rev: accepted.rev, unadopted: isUnadopted });
    unanswered = undefined;
    hasOwnEditInDraft = true;
    if (mendedFile !== null) setState({ replacedFile: mendedFile });
    if (isApproved(getState())) setState({ approved: { epoch: accepted.epoch, rev } });
    const awaits_adoption = accepted.awaits_adoption || isUnadopted;
    setState({ accepted: { ...accepted, text, rev, unsaved: true, awaits_adoption }, base: text, needsSave: true });
    if (getState().text === text) setState(showing(text, getState().isTyped ? undefined : getState().scene));
    saveAt = Date.now() + SAVE_MS;
  } catch (error) {
    if (error instanceof Offline) throw error;
    unanswered = undefined;
    if (reasonOf(error) === "stale_rev" || reasonOf(error) === "overtaken") return reconcile();
    if (getState().text === text) setState({ refusal: refusalOf(error, text) });
  }
}

async function save() {
  const design = getState();
  const { accepted } = design;
  if (!accepted || !design.needsSave || awaitsAdoption(design) || isFileRefused(design) || Date.now() < saveAt) return;
  try {
    const force = accepted.refused_file !== null;
    await editSocket.call("scene.save", { base_rev: accepted.rev, adopt: isApproved(design), force });
    hasOwnEditInDraft = false;
    const saved = { ...accepted, unsaved: false, awaits_adoption: false, refused_file: null };
    setState({ accepted: saved, savedText: accepted.text, needsSave: false, approved: null, replacedFile: null });
  } catch (error) {
    // The next read brings the cause of these, and the page then shows it.
    const isOutOfDate = ["stale_rev", "needs_adoption", "unaccepted_edit"].includes(reasonOf(error) ?? "");
    if (error instanceof Offline || isOutOfDate) throw error;
    setState({ needsSave: false, approved: null });
    notify(messageOf(error));
  }
}

async function reconcile(): Promise<void> {
  await read();
  await send();
  await save();
}

/** Synchronises the page, the engine and scene.json. Runs never overlap, and any of them may be repeated. */
export const syncDesign = () => latestOnly("design", () => reconcile().catch(onBackgroundError));

/** Shows a text, and sends it after a delay. One that comes without its parsed scene counts as typed. */
export function setText(text: string, delayMs: number, edited?: Scene) {
  const { base, scene } = getState();
  const isTyped = !edited;
  if (text === base && unanswered === undefined) setState(showing(text, edited));
  else setState({ text, isTyped, refusal: null, conflicts: [], scene: edited ?? scene });
  // Typing waits for a pause. A dragged control does not, so that the picture follows it.
  if (!isTyped && sendTimer !== undefined) return;
  if (isTyped) isSendDue = false;
  clearTimeout(sendTimer);
  sendTimer = window.setTimeout(() => {
    sendTimer = undefined;
    void sendNow();
  }, delayMs);
}

/** Sends the text with no more delay, also if it was refused: the cause of that may have been mended. */
export function sendNow() {
  isSendDue = true;
  setState({ refusal: null });
  return syncDesign();
}

/** Call it as the page closes. */
export function keepDraftOverReload() {
  const { accepted, savedText } = getState();
  if (!accepted) return;
  const { scene_dir: folder, text, unsaved } = accepted;
  rememberDraft(unsaved ? { folder, text, savedText, hasOwnEdit: hasOwnEditInDraft } : null);
}

/** Drops what the operator has changed and the engine has not accepted. */
export const dropUnsentText = () => setState(({ accepted }) => showing(accepted?.text ?? ""));

/** Approves saving design as the page shows it. An agent's edit that comes before the save waits for another call. */
export function saveDesign() {
  setState(({ accepted }) => ({ approved: accepted, needsSave: true }));
  void syncDesign();
}

/** Lets the next save replace a scene.json that does not load. It adopts nothing. */
export function replaceFile(text: string) {
  setState({ replacedFile: text, needsSave: true });
  void syncDesign();
}
