// What keeps the operator's scene from design or from scene.json, and the ways out.

import { useMemo, type ReactNode } from "react";
import { errorLines, isInBinding, wordedProblems } from "../scene/problems";
import { isFileRefused, rebase, replaceFile, sendNow, useDesign } from "../state/design";
import type { Side } from "../state/merge";
import { confirmed } from "../state/questions";
import { discardText, mendFile } from "../state/sceneEdits";
import { useSelection } from "./selection";

function ErrorBox({ title, lines, children }: { title: string; lines: string[]; children: ReactNode }) {
  return (
    <div className="error-box" role="alert">
      <b>{title}</b>
      <ul className="causes scroll">
        {lines.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ul>
      <div className="row wrap">{children}</div>
    </div>
  );
}

/** The Timeline shows these boxes too. */
function openSceneText() {
  location.hash = "#/prepare";
  useSelection.setState({ tab: "scene" });
}

function settle(prefer: Side) {
  rebase(prefer);
  void sendNow();
}

async function mend(text: string) {
  const { accepted, savedText } = useDesign.getState();
  // With nothing to merge from, the file's text takes the place of the draft.
  const losesDraft = accepted?.unsaved && savedText === null;
  const warning = "The edits that are not in scene.json are dropped. Undo brings them back.";
  if (losesDraft && !(await confirmed("Go on from the file?", warning, "Open the file"))) return;
  openSceneText();
  mendFile(text);
}

async function replace(text: string) {
  if (await confirmed("Replace scene.json with design?", "The file goes to the show's history.", "Replace it"))
    replaceFile(text);
}

function RefusedFile() {
  const file = useDesign((design) => design.accepted?.refused_file);
  const lines = useMemo(() => errorLines(wordedProblems(file?.problems ?? [], file?.text)), [file]);
  if (!file) return null;
  return (
    <ErrorBox
      title="scene.json has an edit that does not load. Nothing is saved to it until that is mended."
      lines={lines}
    >
      <button onClick={() => void mend(file.text)}>Mend it here</button>
      <button onClick={() => void replace(file.text)}>Replace it with design</button>
    </ErrorBox>
  );
}

export function SceneError() {
  const refusal = useDesign((design) => design.refusal);
  const conflicts = useDesign((design) => design.conflicts);
  const problems = useDesign((design) => design.problems);
  const isRefused = useDesign(isFileRefused);
  if (conflicts.length > 0)
    return (
      <ErrorBox title="Someone else changed this too. All other changes are kept, yours and theirs." lines={conflicts}>
        <button onClick={() => settle("theirs")}>Take theirs</button>
        <button onClick={() => settle("mine")}>Keep mine</button>
      </ErrorBox>
    );
  if (refusal)
    return (
      <ErrorBox title="This edit was not applied. Nothing was saved." lines={errorLines(refusal)}>
        <button onClick={discardText}>Discard the edit</button>
        <button onClick={() => void sendNow()}>Try again</button>
      </ErrorBox>
    );
  if (isRefused) return <RefusedFile />;
  // The others are shown beside their bindings.
  const lines = errorLines(problems.filter((problem) => !isInBinding(problem)));
  return (
    lines.length > 0 && (
      <ErrorBox title="Part of design does not load." lines={lines}>
        <button onClick={openSceneText}>Open the scene's text</button>
      </ErrorBox>
    )
  );
}
