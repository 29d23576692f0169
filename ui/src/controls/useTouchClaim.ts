import { useEffect, useEffectEvent, type RefObject } from "react";

/** Keeps a drag from the browser. Chromium takes a quick one for a fling, and spends the next tap on ending it. */
export function useTouchClaim(element: RefObject<HTMLElement | null>, isDragging = () => true) {
  const claim = useEffectEvent((event: Event) => event.cancelable && isDragging() && event.preventDefault());
  useEffect(() => {
    const target = element.current;
    // React's own touch listeners are passive.
    target?.addEventListener("touchmove", claim, { passive: false });
    return () => target?.removeEventListener("touchmove", claim);
  }, [element]);
}
