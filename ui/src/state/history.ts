import { create } from "zustand";

const DEPTH = 200;
const MERGE_MS = 1200;

/** Notes how something is now, and gives the function that puts it back. */
export type Checkpoint = () => () => void;

interface Step {
  checkpoint: Checkpoint;
  restore: () => void;
}

export function createHistory() {
  const useSteps = create<Record<"past" | "future", Step[]>>(() => ({ past: [], future: [] }));
  const stepOf = (checkpoint: Checkpoint) => ({ checkpoint, restore: checkpoint() });
  let last: { gesture?: string; at: number } = { at: 0 };

  function move(from: "past" | "future", to: "past" | "future") {
    const steps = useSteps.getState();
    const step = steps[from].at(-1);
    if (!step) return;
    useSteps.setState({ [from]: steps[from].slice(0, -1), [to]: [...steps[to], stepOf(step.checkpoint)] });
    last = { at: 0 };
    step.restore();
  }

  return {
    useSteps,
    undo: () => move("past", "future"),
    redo: () => move("future", "past"),
    /** Call before a change. A quick run of changes with the same `gesture` is one step. */
    record(checkpoint: Checkpoint, gesture?: string) {
      const continues = gesture !== undefined && gesture === last.gesture && Date.now() - last.at < MERGE_MS;
      last = { gesture, at: Date.now() };
      if (!continues)
        useSteps.setState(({ past }) => ({ past: [...past.slice(-DEPTH), stepOf(checkpoint)], future: [] }));
    },
  };
}

export type History = ReturnType<typeof createHistory>;
