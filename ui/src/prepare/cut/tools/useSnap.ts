import { clamp } from "../../../controls/scale";
import { useQuery } from "../../../engine/useQuery";
import { pixelsOf } from "../../decode";
import { snapped } from "../geometry/snap";
import type { Snap } from "./drawing";

/** How far a point may jump, on the screen. In the photo that is held between these limits. */
const REACH = { screenPx: 12, minPx: 3, maxPx: 40 };

/** Snaps to the edges of this photo, which is a JPEG in base64. With no photo there is no snapping. */
export function useSnap(photo: string | null | undefined): Snap | undefined {
  const pixels = useQuery(async () => (photo ? pixelsOf(photo) : undefined), photo);
  if (!photo || !pixels) return undefined;
  return (at, [width]) => snapped(pixels, at, clamp((REACH.screenPx * pixels.width) / width, REACH.minPx, REACH.maxPx));
}
