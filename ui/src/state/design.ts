// The one path by which the page changes the scene: working text, then scene.load, and only then scene.save.

import { create } from "zustand";
import { editSocket } from "../engine/connection";
import { latestOnly } from "../engine/latestOnly";
import type { Result, Stamp } from "../engine/protocol";
import { Offline, reasonOf } from "../engine/socket";
import { parseScene, withParsedValue, type Path, type Scene } from "../scene/document";
import { withValue } from "../scene/text";
import { createHistory, type Checkpoint } from "./history";
import { messageOf, notify, onBackgroundError } from "./notices";

const SEND_MS = { control: 80, typing: 500 };
const SAVE_MS = 800;

interface Design {
  /** Design's scene as the engine last had it. */
  accepted: Result<"scene.getState"> | null;
  /** The same, with what the operator has changed since. */
  text: string;
  /** The latest text that is known to have a scene's shape. */
  scene: Scene;
  /** The text did not come from the inspector, so it may be anything. */
  isTyped: boolean;
  refusal: string | null;
  warnings: string[];
  /** Someone else changed design while the text had changes of its own. */
  hasConflict: boolean;
  /** The design that the operator asked to have saved, with their own edits since. */
  approved: Stamp | null;
  needsSave: boolean;
}

export const useDesign = create<Design>(() => ({
  accepted: null,
  text: "",
  scene: parseScene(""),
  isTyped: false,
  refusal: null,
  warnings: [],
  hasConflict: false,
  approved: null,
  needsSave: false,
}));
const { getState, setState } = useDesign;

export const designHistory = createHistory();
export const hasUnsentText = ({ accepted, text }: Design) => accepted !== null && text !== accepted.text;

const isApproved = ({ accepted, approved }: Design) =>
  approved !== null && approved.epoch === accepted?.epoch && approved.rev === accepted.rev;

/** Design holds an agent's work, which reaches scene.json only when the operator adopts it. */
export const awaitsAdoption = (design: Design) => Boolean(design.accepted?.awaits_adoption) && !isApproved(design);

let sendTimer: number | undefined;
/** The timer has run out since the last send. A drag starts it again at once, which must not put that send off. */
let isSendDue = false;
let saveAt = 0;

const checkpoint: Checkpoint = () => {
  const { text } = getState();
  return () => commit(text, 0);
};

const showing = (text: string, scene = parseScene(text)) => ({
  text,
  scene,
  isTyped: false,
  refusal: null,
  hasConflict: false,
});

async function read() {
  const current = await editSocket.call("scene.getState");
  const known = getState().accepted;
  const isForeign = current.text !== known?.text;
  const design = getState();
  const isOurs = current.text === design.text;
  if (isOurs || !hasUnsentText(design)) {
    if (known && !isOurs) designHistory.record(checkpoint);
    if (isForeign) setState({ ...showing(current.text), warnings: [] });
  } else if (isForeign) {
    setState({ hasConflict: true });
  }
  setState({
    accepted: current,
    needsSave: current.unsaved && (isForeign ? isOurs : design.needsSave),
  });
}

async function send() {
  if (sendTimer !== undefined && !isSendDue) return;
  isSendDue = false;
  const design = getState();
  const { accepted, text } = design;
  if (!accepted || !hasUnsentText(design) || design.hasConflict || design.refusal) return;
  try {
    const { rev, warnings = [] } = await editSocket.call("scene.load", { json: text, base_rev: accepted.rev });
    if (isApproved(getState())) setState({ approved: { epoch: accepted.epoch, rev } });
    setState({ accepted: { ...accepted, text, rev, unsaved: true }, warnings, needsSave: true });
    if (getState().text === text) setState(showing(text, getState().isTyped ? undefined : getState().scene));
    saveAt = Date.now() + SAVE_MS;
  } catch (error) {
    if (error instanceof Offline) throw error;
    if (reasonOf(error) === "stale_rev") return reconcile();
    if (getState().text === text) setState({ refusal: messageOf(error) });
  }
}

async function save() {
  const { accepted, needsSave } = getState();
  if (!accepted || !needsSave || awaitsAdoption(getState()) || Date.now() < saveAt) return;
  try {
    await editSocket.call("scene.save", { base_rev: accepted.rev });
    setState({ accepted: { ...accepted, unsaved: false, awaits_adoption: false }, needsSave: false, approved: null });
  } catch (error) {
    if (error instanceof Offline || reasonOf(error) === "stale_rev") throw error;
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

/** Text that comes without its parsed scene counts as typed. */
function commit(text: string, delayMs: number, edited?: Scene) {
  const { accepted, scene } = getState();
  const isTyped = !edited;
  if (text === accepted?.text) setState(showing(text, edited));
  else setState({ text, isTyped, refusal: null, scene: edited ?? scene });
  // Typing waits for a pause. A dragged control does not, so that the picture follows it.
  if (!isTyped && sendTimer !== undefined) return;
  if (isTyped) isSendDue = false;
  clearTimeout(sendTimer);
  sendTimer = window.setTimeout(() => {
    sendTimer = undefined;
    isSendDue = true;
    void syncDesign();
  }, delayMs);
}

export function typeScene(text: string) {
  if (!hasUnsentText(getState())) designHistory.record(checkpoint, "typing");
  commit(text, SEND_MS.typing);
}

/**
 * Sets one value of the scene, or removes it if undefined. Comments and the rest of the text stay. The `copies` get the
 * value in the same step.
 */
export function editScene(path: Path, value: unknown, copies: Path[] = []) {
  const design = getState();
  if (design.isTyped && hasUnsentText(design)) {
    return notify("The scene's text has an edit that the engine has not accepted. Fix or discard it first.");
  }
  designHistory.record(checkpoint, value === undefined ? undefined : path.join());
  let { text, scene } = design;
  for (const each of [path, ...copies]) {
    text = withValue(text, each, value);
    scene = withParsedValue(scene, each, value);
  }
  commit(text, SEND_MS.control, scene);
}

export function setParam(binding: number, name: string, value: unknown) {
  const path = ["bindings", binding, "params"];
  if (getState().scene.bindings[binding]?.params) editScene([...path, name], value);
  else editScene(path, { [name]: value });
}

export function discardText() {
  designHistory.record(checkpoint);
  setState(showing(getState().accepted?.text ?? ""));
}

/** Sends the text again: over someone else's change, or because the cause of its refusal may have been fixed. */
export function resendText() {
  setState({ hasConflict: false, refusal: null });
  void syncDesign();
}

/** Approves saving design as the page shows it. An agent's edit that comes before the save waits for another call. */
export function saveDesign() {
  setState(({ accepted }) => ({ approved: accepted, needsSave: true }));
  void syncDesign();
}
