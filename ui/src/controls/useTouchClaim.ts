import { useEffect, useEffectEvent, type RefObject } from "react";

/** Stops the browser from handling a drag. Chromium treats a quick one as a fling, which swallows the next tap. */
export function useTouchClaim(element: RefObject<HTMLElement | null>, isDragging = () => true) {
  const claim = useEffectEvent((event: Event) => event.cancelable && isDragging() && event.preventDefault());
  useEffect(() => {
    const target = element.current;
    // React's own touch listeners are passive.
    target?.addEventListener("touchmove", claim, { passive: false });
    return () => target?.removeEventListener("touchmove", claim);
  }, [element]);
}
