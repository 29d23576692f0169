import { TriangleAlert } from "lucide-react";
import { useShallow } from "zustand/react/shallow";
import { useDesign } from "../state/design";
import { editBinding } from "../state/sceneEdits";

/** Those of the edit that was refused, or else of design. */
export const useProblemsOf = (id: string) =>
  useDesign(
    useShallow(({ refusal, isTyped, problems }) =>
      (refusal && !isTyped ? refusal : problems).filter(
        ({ bindings, path }) => bindings.includes(id) && path[0] !== "post",
      ),
    ),
  );

export function BindingProblems({ id }: { id: string }) {
  return useProblemsOf(id).map(({ severity, message, path: [, , section, input] }) => (
    <p key={message} className="binding-problem" role="status" aria-label="Problem" data-severity={severity}>
      <TriangleAlert />
      <span className="grow">{message}</span>
      {section === "params" && input && (
        <button onClick={() => editBinding(id, [section, input], undefined)}>Reset {input}</button>
      )}
    </p>
  ));
}
