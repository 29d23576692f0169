import { useEffect, useEffectEvent, useState } from "react";
import { now } from "./clock";

const COARSE_MS = 100;

/** Calls back at each frame of the display. */
export function useEachFrame(onFrame: () => void) {
  const run = useEffectEvent(onFrame);
  useEffect(() => {
    let request = requestAnimationFrame(function frame() {
      request = requestAnimationFrame(frame);
      run();
    });
    return () => cancelAnimationFrame(request);
  }, []);
}

/** The playhead's time, seldom enough to render a small component with. */
export function usePlayhead() {
  const [time, setTime] = useState(now);
  useEffect(() => {
    const timer = setInterval(() => setTime(now()), COARSE_MS);
    return () => clearInterval(timer);
  }, []);
  return time;
}
