// Puts the engine's refusals into the operator's words: what is wrong, and what to do.

import type { Reason } from "../engine/protocol";
import { reasonOf, Refused } from "../engine/socket";
import { asSentence, errorLines, wordedProblems } from "../scene/problems";

/** The engine's message, without the param or the folder that leads it. */
const causeIn = (message: string) =>
  asSentence(message.replace(/^params: (?:[\w.[\]@]+: )*/, "").replace(/^\/[^:\n]*\//, ""));

const ADVICE: Partial<Record<Reason, (cause: string) => string>> = {
  system: (cause) => `${cause} Check that the show's disk is there, has room, and can be written to.`,
  gpu: (cause) => `The graphics card could not do it. ${cause} Try smaller or fewer clips.`,
  stale_rev: () => "Someone else changed design at the same moment. Try again.",
  overtaken: () => "A later request came first, so this one was dropped.",
  fade_in_progress: () => "Live is fading. Try again when the fade ends.",
  no_scene: () => "There is no scene that loads yet. Mend it in Prepare.",
  no_playlist: () => "No playlist is running. Start it first.",
  probe_red: () => "This would be too slow to play smoothly. Use a lighter effect, or light a smaller area.",
  unaccepted_edit: () => "scene.json holds an edit that does not load, so it was left alone. See Prepare.",
  needs_adoption: () => "Design holds an assistant's edit. Press ADOPT AGENT SCENE to save it.",
  broken_scene: () => "Design has a broken binding. Mend or remove it in Prepare, under Bindings.",
  wrong_offset: () => "The copy was interrupted. Add the file again.",
};

export function messageOf(error: unknown) {
  if (!(error instanceof Refused)) return error instanceof Error ? error.message : String(error);
  const advice = ADVICE[error.reason];
  if (advice) return advice(causeIn(error.message));
  return (
    errorLines(wordedProblems(error.data.problems ?? []))
      .slice(0, 3)
      .join(" ") || causeIn(error.message)
  );
}

/** Gives a request's refusals the words that fit what the operator was doing. */
export async function explained<T>(request: Promise<T>, words: Partial<Record<Reason, string>>) {
  try {
    return await request;
  } catch (error) {
    const reason = reasonOf(error);
    const text = reason && words[reason];
    throw text ? new Error(text, { cause: error }) : error;
  }
}
