import { useEffect, useEffectEvent, useState } from "react";
import { onBackgroundError } from "../state/notices";
import { useIsOnline } from "./connection";

/** Asks the engine, again after a reconnection or when `version` changes. The last answer stays meanwhile. */
export function useQuery<T>(ask: () => Promise<T>, version?: unknown) {
  const [answer, setAnswer] = useState<T>();
  const isOnline = useIsOnline();
  const askNow = useEffectEvent(ask);
  useEffect(() => {
    if (!isOnline) return;
    let isWanted = true;
    askNow().then((result) => isWanted && setAnswer(result), onBackgroundError);
    return () => {
      isWanted = false;
    };
  }, [isOnline, version]);
  return answer;
}
