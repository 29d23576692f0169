import { useEffect, useEffectEvent, useState } from "react";
import { onBackgroundError } from "../state/notices";

/** Asks again `pauseMs` after each answer or failure. The last answer stays meanwhile. */
export function usePoll<T>(ask: () => Promise<T>, pauseMs: number) {
  const [answer, setAnswer] = useState<T>();
  const askNow = useEffectEvent(ask);
  useEffect(() => {
    let isWanted = true;
    let timer: number | undefined;
    async function poll() {
      await askNow().then((result) => isWanted && setAnswer(result), onBackgroundError);
      if (isWanted) timer = window.setTimeout(() => void poll(), pauseMs);
    }
    void poll();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [pauseMs]);
  return answer;
}
