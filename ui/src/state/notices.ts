import { create } from "zustand";
import { Offline } from "../engine/socket";
import { messageOf } from "./refusals";

const SHOWN_MS = { plain: 7000, withUndo: 30_000 };

export const useNotice = create<{ text: string | null; undo?: () => void }>(() => ({ text: null }));

let timer: number | undefined;

/** With `undo`, the notice has a button that takes back what it tells of. */
export function notify(text: string | null, undo?: () => void) {
  useNotice.setState({ text, undo });
  clearTimeout(timer);
  timer = window.setTimeout(() => useNotice.setState({ text: null }), undo ? SHOWN_MS.withUndo : SHOWN_MS.plain);
}

/** Says whether the operator's request worked, and tells them if not. A lost engine has its own banner. */
export async function succeeds(request: Promise<unknown>, tell: (message: string) => void = notify) {
  try {
    await request;
    return true;
  } catch (error) {
    if (!(error instanceof Offline)) tell(messageOf(error));
    return false;
  }
}

export function runAction(request: Promise<unknown>) {
  void succeeds(request);
}

export function onBackgroundError(error: unknown) {
  if (!(error instanceof Offline)) console.warn(error);
}

/** Runs a request that the page makes by itself and will repeat. A failure goes only to the console. */
export function inBackground(request: Promise<unknown>) {
  request.catch(onBackgroundError);
}
