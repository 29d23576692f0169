// Undo and redo of this page's own changes. Each is merged into the present, so that nobody else's is taken back.

import { create } from "zustand";
import type { Merge, Side } from "./merge";
import { runAction } from "./notices";
import { ask } from "./questions";

const DEPTH = 200;
const JOIN_MS = 1200;

/** Something that the page changes, and that others may change too. */
export interface Subject<T> {
  read(): T | Promise<T>;
  write(value: T, current: T): void | Promise<void>;
  merge(...sides: Parameters<Merge<T>>): ReturnType<Merge<T>>;
}

export interface Change<T = unknown> {
  subject: Subject<T>;
  before: T;
  after: T;
}

type Step = Change[];

/** The changes that take a step back from where things are now. */
async function reversed(step: Step, prefer: Side) {
  const changes = [];
  for (const { subject, before, after } of step) {
    const current = await subject.read();
    const { value, conflicts } = subject.merge(after, before, current, prefer);
    changes.push({ subject, before: current, after: value, conflicts });
  }
  return changes;
}

/** Asks where someone else has since changed the same thing. It gives nothing if the operator closes the question. */
async function agreedReversal(step: Step, verb: string) {
  let prefer: Side | null = "theirs";
  let asked: string[] = [];
  while (prefer) {
    const changes = await reversed(step, prefer);
    const conflicts = changes.flatMap((change) => change.conflicts);
    if (conflicts.every((place) => asked.includes(place))) return changes;
    asked = conflicts;
    prefer = await ask({
      title: "Someone else has changed this since",
      text: conflicts,
      answers: { theirs: "Keep theirs", mine: `${verb} anyway` },
    });
  }
}

/** One change that does the work of both, if they can be told from what others did in between. */
function joined([first, ...others]: Step, [second]: Step): Step | undefined {
  if (!first || others.length > 0 || first.subject !== second?.subject) return undefined;
  const { value, conflicts } = first.subject.merge(second.before, second.after, first.after, "mine");
  return conflicts.length === 0 ? [{ ...first, after: value }] : undefined;
}

export function createHistory() {
  const useSteps = create<Record<"past" | "future", Step[]>>(() => ({ past: [], future: [] }));
  let last: { gesture?: string; at: number } = { at: 0 };
  let lastMove: Promise<unknown> = Promise.resolve();

  async function move(from: "past" | "future", to: "past" | "future") {
    const step = useSteps.getState()[from].at(-1);
    const changes = step && (await agreedReversal(step, from === "past" ? "Undo" : "Redo"));
    if (!changes) return;
    useSteps.setState((steps) => ({
      [from]: steps[from].filter((other) => other !== step),
      [to]: [...steps[to], changes],
    }));
    last = { at: 0 };
    try {
      for (const { subject, before, after } of changes) await subject.write(after, before);
    } catch (error) {
      // A step that is refused is dropped, so that it does not block those before it.
      useSteps.setState((steps) => ({ [to]: steps[to].filter((other) => other !== changes) }));
      throw error;
    }
  }

  function enqueueMove(...ends: Parameters<typeof move>) {
    const moved = lastMove.then(() => move(...ends));
    lastMove = moved.catch(() => {});
    runAction(moved);
  }

  return {
    useSteps,
    undo: () => enqueueMove("past", "future"),
    redo: () => enqueueMove("future", "past"),
    /** A quick run of changes with the same `gesture` is one step. With `isHeld`, the run may pause for any time. */
    record(step: Step, gesture?: string, isHeld = false) {
      const { past } = useSteps.getState();
      const continues = gesture !== undefined && gesture === last.gesture && (isHeld || Date.now() - last.at < JOIN_MS);
      const whole = continues ? joined(past.at(-1) ?? [], step) : undefined;
      last = { gesture, at: Date.now() };
      // The list is changed in place, so that a drag does not render the buttons again at each move.
      if (whole) past[past.length - 1] = whole;
      else useSteps.setState({ past: [...past.slice(-DEPTH), step], future: [] });
    },
  };
}

export type History = ReturnType<typeof createHistory>;
