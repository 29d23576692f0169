// What a tab knows of design's draft and the engine does not. It outlasts a reload.

import type { Result } from "../engine/protocol";

const KEY = "limn.draft";

interface Draft {
  folder: string;
  text: string;
  /** The text of scene.json that the draft was made from. */
  savedText: string | null;
  hasOwnEdit: boolean;
}

export const rememberDraft = (draft: Draft | null) => sessionStorage.setItem(KEY, JSON.stringify(draft));

/** Gives nothing unless design still has that very draft. */
export function recallDraft({ scene_dir, text, unsaved }: Result<"scene.getState">) {
  const draft = JSON.parse(sessionStorage.getItem(KEY) ?? "null") as Draft | null;
  return unsaved && draft?.folder === scene_dir && draft.text === text ? draft : undefined;
}
