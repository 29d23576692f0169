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

export function attempt(request: Promise<unknown>) {
  void succeeds(request);
}

export function shrug(error: unknown) {
  if (!(error instanceof Offline)) console.warn(error);
}

/** For what the page asks by itself, and will ask again. */
export function quietly(request: Promise<unknown>) {
  request.catch(shrug);
}
