import { useEffect, useRef } from "react";
import type { Stroke } from "../../engine/protocol";
import { usePack } from "../../state/pack";
import { useMasks } from "../masks";
import { MARKS_WIDTH, marksOf, useMarking } from "./marking";
import { paintMark, paintRegion } from "./paint";

/** The marked area, with the stroke that is still under the pointer. */
export function Marks({ activeStroke }: { activeStroke?: Stroke }) {
  const ref = useRef<HTMLCanvasElement>(null);
  const { width, height } = usePack();
  const { marks, corners, reshaping } = useMarking();
  const masks = useMasks();
  const zoom = MARKS_WIDTH / width;
  useEffect(() => {
    const context = ref.current?.getContext("2d");
    if (!context) return;
    context.reset();
    context.scale(zoom, zoom);
    paintRegion(context, masks, reshaping, width);
    for (const mark of marksOf({ marks, corners })) paintMark(context, mark, width, height);
    if (activeStroke) paintMark(context, { stroke: activeStroke }, width, height);
    context.globalCompositeOperation = "source-in";
    context.fillStyle = getComputedStyle(context.canvas).color;
    context.fillRect(0, 0, width, height);
  }, [width, height, zoom, marks, corners, reshaping, masks, activeStroke]);
  return <canvas ref={ref} className="marks" width={MARKS_WIDTH} height={Math.round(height * zoom)} />;
}
