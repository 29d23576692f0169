import type { Marker } from "../../scene/problems";
import { useDesign } from "../../state/design";
import { typeScene } from "../../state/sceneEdits";
import { CodeEditor } from "./CodeEditor";

const NONE: Marker[] = [];

export function SceneCode() {
  const { text, base, refusal, problems, accepted } = useDesign();
  const shown = text === accepted?.text ? problems : (refusal ?? NONE);
  return accepted && <CodeEditor file="scene.json" text={text} base={base} problems={shown} onType={typeScene} />;
}
