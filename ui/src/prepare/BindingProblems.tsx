import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { isInBinding, type WordedProblem } from "../scene/problems";
import { useDesign } from "../state/design";
import { editBinding } from "../state/sceneEdits";

/** Those of the edit that was refused, or else of design. */
export const useProblemsOf = (id: string) =>
  useDesign(({ refusal, isTyped, problems }) => (refusal && !isTyped ? refusal : problems)).filter(
    ({ bindings, path }) => bindings.includes(id) && path[0] !== "post",
  );

function ProblemLine({ problem: { severity, message }, children }: { problem: WordedProblem; children?: ReactNode }) {
  return (
    <p className="binding-problem" role="status" aria-label="Problem" data-severity={severity}>
      <TriangleAlert />
      <span className="grow">{message}</span>
      {children}
    </p>
  );
}

export function BindingProblems({ id }: { id: string }) {
  return useProblemsOf(id).map((problem) => {
    const [, , section, input] = problem.path;
    return (
      <ProblemLine key={problem.message} problem={problem}>
        {section === "params" && input && (
          <button onClick={() => editBinding(id, [section, input], undefined)}>Reset {input}</button>
        )}
      </ProblemLine>
    );
  });
}

/** The warnings that concern no one binding. */
export function SceneWarnings() {
  return useDesign((design) => design.problems)
    .filter((problem) => problem.severity === "warning" && !isInBinding(problem))
    .map((problem) => <ProblemLine key={problem.message} problem={problem} />);
}
