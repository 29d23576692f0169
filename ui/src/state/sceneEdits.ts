// The operator's changes of the scene. Each is a step of undo.

import { parseScene, withParsedValue, type Path } from "../scene/document";
import { isIndependentOf, mergeTexts } from "../scene/mergeTexts";
import { withValue } from "../scene/text";
import { dropUnsentText, hasUnsentText, sendNow, setText, useDesign } from "./design";
import { createHistory, type Change, type Subject } from "./history";
import { notify } from "./notices";

const SEND_MS = { control: 80, typing: 500 };

interface SceneText {
  text: string;
  isTyped: boolean;
  savedText: string | null;
  /** Whether it brings back an agent's work, which must not reach scene.json unasked. Only an undo needs to ask. */
  isUnadopted: () => boolean;
}

export function currentSceneText(): SceneText {
  const { text, isTyped, savedText, isUnadopted, accepted } = useDesign.getState();
  const holdsAgentsWork = isUnadopted || Boolean(accepted?.awaits_adoption);
  return { text, isTyped, savedText, isUnadopted: () => holdsAgentsWork };
}

const sceneText: Subject<SceneText> = {
  read: currentSceneText,
  write({ text, isTyped, isUnadopted }, current) {
    if (text === current.text) return;
    useDesign.setState((design) => ({ isUnadopted: design.isUnadopted || isUnadopted() }));
    setText(text, 0, isTyped ? undefined : parseScene(text));
    // The next step may be a group that this text no longer names.
    return sendNow();
  },
  merge(base, mine, theirs, prefer) {
    const { value: text, conflicts } = mergeTexts(base.text, mine.text, theirs.text, prefer);
    const isTyped = mine.isTyped || (text !== mine.text && theirs.isTyped);
    const isUnadopted = () =>
      mine.isUnadopted() && (mine.savedText === null || !isIndependentOf(mine.savedText, mine.text, base.text));
    return { value: { ...mine, text, isTyped, isUnadopted }, conflicts };
  },
};

/** It covers the scene, names and groups, and what a pull or a loaded look replaced. */
export const designHistory = createHistory();

// The steps of one show mean nothing in the next.
useDesign.subscribe(({ accepted }) => accepted || designHistory.useSteps.setState({ past: [], future: [] }));

export const sceneChange = (before: SceneText, text: string): Change => ({
  subject: sceneText,
  before,
  after: { ...before, text },
});

export function typeScene(text: string) {
  designHistory.record([sceneChange(currentSceneText(), text)], "typing", hasUnsentText(useDesign.getState()));
  setText(text, SEND_MS.typing);
}

interface EditOptions {
  /** Other places that get the value in the same step. */
  copies?: Path[];
  /** Names a drag or a run of typing, which is one step of undo however long it pauses. */
  held?: string;
}

/** A value for a place in the scene. Undefined removes what is there. */
export type SceneEdit = [Path, unknown];

/** Makes several edits as one step of undo, which `gesture` and `isHeld` may join to the last, as in `History`. */
export function applyEdits(edits: SceneEdit[], gesture?: string, isHeld = false, delayMs = SEND_MS.control) {
  const design = useDesign.getState();
  if (design.isTyped && hasUnsentText(design)) {
    return notify("The scene's text has an edit that the engine has not accepted. Fix or discard it first.");
  }
  let { text, scene } = design;
  for (const [path, value] of edits) {
    text = withValue(text, path, value);
    scene = withParsedValue(scene, path, value);
  }
  if (text === design.text) return;
  designHistory.record([sceneChange(currentSceneText(), text)], gesture, isHeld);
  setText(text, delayMs, scene);
}

/** Sets one value of the scene, or removes it if undefined. Comments and the rest of the text stay. */
export function editScene(path: Path, value: unknown, { copies = [], held }: EditOptions = {}) {
  // Adding to a list or removing from it is never part of a drag.
  const gesture = value === undefined || path.length <= 2 ? undefined : path.join();
  const edits = [path, ...copies].map((each): SceneEdit => [each, value]);
  applyEdits(edits, held ?? gesture, held !== undefined);
}

/** Finds the binding by its id, since someone else's edit may have moved it since a gesture began. */
export function editBinding(id: string, path: Path, value: unknown, options?: EditOptions) {
  const index = useDesign.getState().scene.bindings.findIndex((binding) => binding.id === id);
  if (index >= 0) editScene(["bindings", index, ...path], value, options);
}

export const setParam = (id: string, name: string, value: unknown) => editBinding(id, ["params", name], value);

export function discardText() {
  designHistory.record([sceneChange(currentSceneText(), useDesign.getState().base)]);
  dropUnsentText();
}

/** Opens the text of a scene.json that does not load. Once it does, design's unsaved edits are merged into it. */
export function mendFile(text: string) {
  const { savedText, base } = useDesign.getState();
  designHistory.record([sceneChange(currentSceneText(), text)]);
  useDesign.setState({ base: savedText ?? base });
  setText(text, 0);
  useDesign.setState({ mendedFile: text });
}
