import { useEffect, useState, type RefObject } from "react";

/** For leaving out work that nobody would see. */
export function useIsInView(element: RefObject<Element | null>) {
  const [isInView, setIsInView] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setIsInView(entries.at(-1)?.isIntersecting ?? false));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return isInView;
}
