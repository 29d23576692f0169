import { useEffect, useRef } from "react";
import type { Stroke } from "../../engine/protocol";
import { usePack } from "../../state/pack";
import { useMasks } from "../masks";
import { workingWidth } from "../workingSize";
import type { Mark } from "./marking";
import { paintMark, paintRegion } from "./paint";

const MARKS_WIDTH = 1600;

interface Props {
  marks: Mark[];
  /** The region that the marks are made on top of. */
  region?: string | null;
  activeStroke?: Stroke;
  className?: string;
}

/** The marked area, with the stroke that is still under the pointer. */
export function Marks({ marks, region = null, activeStroke, className = "" }: Props) {
  const ref = useRef<HTMLCanvasElement>(null);
  const { width, height } = usePack();
  const masks = useMasks();
  const marksWidth = workingWidth({ width, height }, MARKS_WIDTH);
  const zoom = marksWidth / width;
  useEffect(() => {
    const context = ref.current?.getContext("2d");
    if (!context) return;
    context.reset();
    context.scale(zoom, zoom);
    paintRegion(context, masks, region, width);
    for (const mark of marks) paintMark(context, mark, width, height);
    if (activeStroke) paintMark(context, { stroke: activeStroke }, width, height);
    context.globalCompositeOperation = "source-in";
    context.fillStyle = getComputedStyle(context.canvas).color;
    context.fillRect(0, 0, width, height);
  }, [width, height, zoom, marks, region, masks, activeStroke, className]);
  return <canvas ref={ref} className={`marks ${className}`} width={marksWidth} height={Math.round(height * zoom)} />;
}
