import { useMemo } from "react";
import { problemsIn } from "../../scene/problems";
import { typeScene, useDesign } from "../../state/design";
import { CodeEditor } from "./CodeEditor";

export function SceneCode() {
  const { text, refusal, warnings, accepted } = useDesign();
  const isAccepted = text === accepted?.text;
  const problems = useMemo(
    () => (isAccepted ? problemsIn(warnings.join("\n"), "warning", text) : problemsIn(refusal ?? "", "error", text)),
    [isAccepted, warnings, refusal, text],
  );
  return accepted && <CodeEditor file="scene.json" text={text} problems={problems} onType={typeScene} />;
}
