import { create } from "zustand";
import { Offline } from "../engine/socket";

const SHOWN_MS = 7000;

export const useNotice = create<{ text: string | null }>(() => ({ text: null }));

let timer: number | undefined;

export function notify(text: string | null) {
  useNotice.setState({ text });
  clearTimeout(timer);
  timer = window.setTimeout(() => useNotice.setState({ text: null }), SHOWN_MS);
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Says whether the operator's request worked, and tells them if not. A lost engine has its own banner. */
export async function succeeds(request: Promise<unknown>) {
  try {
    await request;
    return true;
  } catch (error) {
    if (!(error instanceof Offline)) notify(messageOf(error));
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
