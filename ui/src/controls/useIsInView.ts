import { useEffect, useState, type RefObject } from "react";

/** Says whether an element is on screen, so that rendering can be skipped while it is not. */
export function useIsInView(element: RefObject<Element | null>) {
  const [isInView, setIsInView] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setIsInView(entries.at(-1)?.isIntersecting ?? false));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return isInView;
}
