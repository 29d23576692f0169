// The operator's changes of the scene. Each is a step of undo.

import { parseScene, withParsedValue, type Path } from "../scene/document";
import { mergeTexts } from "../scene/mergeTexts";
import { withValue } from "../scene/text";
import { dropUnsentText, hasUnsentText, sendNow, setText, useDesign } from "./design";
import { createHistory, type Change, type Subject } from "./history";
import { notify } from "./notices";

const SEND_MS = { control: 80, typing: 500 };

interface SceneText {
  text: string;
  isTyped: boolean;
  /** It may hold an agent's work, which an undo must not carry into scene.json. */
  isUnadopted: boolean;
}

export function currentSceneText(): SceneText {
  const { text, isTyped, isUnadopted, accepted } = useDesign.getState();
  return { text, isTyped, isUnadopted: isUnadopted || Boolean(accepted?.awaits_adoption) };
}

const sceneText: Subject<SceneText> = {
  read: currentSceneText,
  write({ text, isTyped, isUnadopted }, current) {
    if (text === current.text) return;
    useDesign.setState((design) => ({ isUnadopted: design.isUnadopted || isUnadopted }));
    setText(text, 0, isTyped ? undefined : parseScene(text));
    // The next step may be a group that this text no longer names.
    return sendNow();
  },
  merge(base, mine, theirs, prefer) {
    const { value: text, conflicts } = mergeTexts(base.text, mine.text, theirs.text, prefer);
    return { value: { ...mine, text, isTyped: mine.isTyped || (text !== mine.text && theirs.isTyped) }, conflicts };
  },
};

/** It covers the scene, names and groups, and what a pull or a loaded look replaced. */
export const designHistory = createHistory();

export const sceneChange = (before: SceneText, text: string): Change => ({
  subject: sceneText,
  before,
  after: { ...before, text },
});

export function typeScene(text: string) {
  designHistory.record([sceneChange(currentSceneText(), text)], "typing", hasUnsentText(useDesign.getState()));
  setText(text, SEND_MS.typing);
}

/**
 * Sets one value of the scene, or removes it if undefined. Comments and the rest of the text stay. The `copies` get the
 * value in the same step.
 */
export function editScene(path: Path, value: unknown, copies: Path[] = []) {
  const design = useDesign.getState();
  if (design.isTyped && hasUnsentText(design)) {
    return notify("The scene's text has an edit that the engine has not accepted. Fix or discard it first.");
  }
  let { text, scene } = design;
  for (const each of [path, ...copies]) {
    text = withValue(text, each, value);
    scene = withParsedValue(scene, each, value);
  }
  if (text === design.text) return;
  // Adding to a list or removing from it is never part of a drag.
  const gesture = value === undefined || path.length <= 2 ? undefined : path.join();
  designHistory.record([sceneChange(currentSceneText(), text)], gesture);
  setText(text, SEND_MS.control, scene);
}

/** Finds the binding by its id, since someone else's edit may have moved it since a gesture began. */
export function editBinding(id: string, path: Path, value: unknown, copies?: Path[]) {
  const index = useDesign.getState().scene.bindings.findIndex((binding) => binding.id === id);
  if (index >= 0) editScene(["bindings", index, ...path], value, copies);
}

export const setParam = (id: string, name: string, value: unknown) => editBinding(id, ["params", name], value);

export function discardText() {
  designHistory.record([sceneChange(currentSceneText(), useDesign.getState().base)]);
  dropUnsentText();
}
