// Requests that may take long: cuts, those that use the learned models, and their download.

import { create } from "zustand";
import { fastSocket } from "../../../engine/connection";
import { reasonOf } from "../../../engine/socket";
import { runAction } from "../../../state/notices";

/** Work that ends sooner, as a click does, shows no progress. */
const SLOW_MS = 700;

export const useIsWorkSlow = create(() => false);

class Dropped extends Error {}

export const wasCancelled = (error: unknown) => error instanceof Dropped || reasonOf(error) === "cancelled";

let last: Promise<unknown> = Promise.resolve();
let waiting = 0;
let cancels = 0;
let timer: number | undefined;

/** Shows progress if the answer is slow to come. */
export async function withProgress<T>(answer: Promise<T>) {
  if (waiting++ === 0) timer = window.setTimeout(() => useIsWorkSlow.setState(true), SLOW_MS);
  try {
    return await answer;
  } finally {
    if (--waiting === 0) {
      clearTimeout(timer);
      useIsWorkSlow.setState(false);
    }
  }
}

/** Runs `send` when earlier work has ended. It waits here and not on the socket, so that Cancel drops it too. */
export function inTurn<T>(send: () => Promise<T>) {
  const cancelsBefore = cancels;
  const answer = last.then(() => (cancels === cancelsBefore ? send() : Promise.reject(new Dropped())));
  last = Promise.allSettled([answer]);
  return withProgress(answer);
}

export function cancelWork() {
  cancels++;
  runAction(fastSocket.call("pack.cancel"));
}
