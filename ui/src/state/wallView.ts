import { create } from "zustand";
import { persist } from "zustand/middleware";
import { usePack } from "./pack";

/** The engine's own default, as a share of the projector's white. */
export const USUAL_AMBIENT = 0.02;

/** How this browser previews design's light. It changes nothing in the show. */
export const useWallView = create(persist(() => ({ isOnWall: true, ambient: USUAL_AMBIENT }), { name: "limn.view" }));

/** The ambient level at which the light is shown on the photo, or undefined where it is shown alone. */
export function useAmbient() {
  const hasPhoto = usePack((pack) => pack.has_photo);
  return useWallView(({ isOnWall, ambient }) => (hasPhoto && isOnWall ? ambient : undefined));
}
