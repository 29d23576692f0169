import { useEffect, useEffectEvent, useState } from "react";
import { bulkSocket, editSocket, showSocket, useIsOnline } from "../../engine/connection";
import type { Effect } from "../../engine/protocol";
import { Refused } from "../../engine/socket";
import { onBackgroundError } from "../../state/notices";

const SELECTIONS_KEPT = 8;

/** The regions that effects are shown on. The key differs for each pack and each selection. */
export interface Subject {
  ids: string[];
  key: string;
}

/** A changed effect is a new object, and so has no thumbnails. Null stands for one that cannot be drawn. */
const cache = new WeakMap<Effect, Map<string, string | null>>();
let queue = Promise.resolve();

async function draw(effect: Effect, { ids, key }: Subject) {
  const drawn = cache.get(effect) ?? new Map<string, string | null>();
  cache.set(effect, drawn);
  if (drawn.has(key)) return;
  try {
    drawn.set(key, (await bulkSocket.call("effect.thumbnail", { name: effect.name, ids })).data_b64);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    drawn.set(key, null);
  }
  if (drawn.size > SELECTIONS_KEPT) drawn.delete(drawn.keys().next().value!);
}

/**
 * The engine draws thumbnails on the queue that edits use. So one is asked for at a time, only while it is in view, and
 * only while no edit of this page waits. Until it comes, the last one is given as stale.
 */
export function useThumbnail(effect: Effect, subject: Subject, isInView: boolean) {
  const isOnline = useIsOnline();
  const [last, setLast] = useState<{ jpeg?: string | null }>({});
  const drawNow = useEffectEvent(() => draw(effect, subject));
  const { key } = subject;
  useEffect(() => {
    if (!isInView || !isOnline) return;
    let isWanted = true;
    async function takeTurn() {
      await Promise.all([editSocket.whenIdle(), showSocket.whenIdle()]);
      if (isWanted) await drawNow();
      if (isWanted) setLast({ jpeg: cache.get(effect)?.get(key) });
    }
    queue = queue.then(takeTurn).catch(onBackgroundError);
    return () => {
      isWanted = false;
    };
  }, [effect, key, isInView, isOnline]);
  const jpeg = cache.get(effect)?.get(key);
  return jpeg === undefined ? { jpeg: last.jpeg, isStale: true } : { jpeg, isStale: false };
}
