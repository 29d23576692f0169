import { useSyncExternalStore } from "react";

/** A phone is narrow when it is upright, and low when it is on its side. The style sheets use the same two limits. */
const PHONE = matchMedia("(width < 640px), (height < 520px)");

function subscribe(onChange: () => void) {
  PHONE.addEventListener("change", onChange);
  return () => PHONE.removeEventListener("change", onChange);
}

export const useIsPhone = () => useSyncExternalStore(subscribe, () => PHONE.matches);
