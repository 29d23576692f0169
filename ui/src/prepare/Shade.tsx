import { useEffect, useRef } from "react";
import { useMasks } from "./masks";

/** How much of the shade is lifted from the other regions of the open binding. */
const BOUND_LIFT = 0.45;

/** Darkens all but the chosen regions, since an outline alone is lost on a brightly lit surface. */
export function Shade({ chosen, bound }: { chosen: string[]; bound: string[] }) {
  const ref = useRef<HTMLCanvasElement>(null);
  const { width, height, masks } = useMasks();
  useEffect(() => {
    const context = ref.current?.getContext("2d");
    if (!context) return;
    context.reset();
    if (chosen.length + bound.length === 0) return;
    context.fillRect(0, 0, width, height);
    context.globalCompositeOperation = "destination-out";
    const [isChosen, isBound] = [new Set(chosen), new Set(bound)];
    for (const { id, solid, box } of masks.filter(({ id }) => isChosen.has(id) || isBound.has(id))) {
      context.globalAlpha = isChosen.has(id) || chosen.length === 0 ? 1 : BOUND_LIFT;
      context.drawImage(solid, box[0], box[1]);
    }
  }, [width, height, masks, chosen, bound]);
  return <canvas ref={ref} className="shade" width={width} height={height} />;
}
