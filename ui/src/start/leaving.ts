// The start page's requests that end it: opening a show, and quitting.

import { create } from "zustand";
import { bulkSocket } from "../engine/connection";
import { Offline } from "../engine/socket";
import { messageOf } from "../state/refusals";
import { reloadFromHost } from "./reload";

interface Leaving {
  /** Set from such a request until the show is there, or the start page is back. */
  purpose: { opens: string } | "quit" | null;
  refusal: string | null;
  /** How many polls in a row have found nothing at the page's address. */
  misses: number;
}

export const useLeaving = create<Leaving>(() => ({ purpose: null, refusal: null, misses: 0 }));

let isAsking = false;

/** Says whether the request was taken. A second click while one is on its way does nothing. */
export async function leave(purpose: Leaving["purpose"], request: () => Promise<unknown>) {
  if (isAsking) return false;
  isAsking = true;
  try {
    await request();
    useLeaving.setState({ purpose, refusal: null });
    return true;
  } catch (error) {
    useLeaving.setState({ refusal: error instanceof Offline ? "limn did not answer. Try again." : messageOf(error) });
    return false;
  } finally {
    isAsking = false;
  }
}

/** Reads what the start page shows. Once a show is open, it goes to the app instead. */
export async function readStartPage() {
  try {
    if ((await bulkSocket.call("host.state")).show) {
      reloadFromHost();
      return await new Promise<never>(() => {});
    }
    const list = await bulkSocket.call("start.list");
    useLeaving.setState(({ purpose }) => ({
      purpose: list.is_leaving ? (purpose ?? { opens: "the show" }) : null,
      misses: 0,
    }));
    return list;
  } catch (error) {
    useLeaving.setState(({ misses }) => ({ misses: misses + 1 }));
    throw error;
  }
}
