import { useEffect, useRef } from "react";
import type { Stroke, Uv } from "../../engine/protocol";
import { usePack } from "../../state/pack";
import { useMasks } from "../masks";
import { MARKS_WIDTH, marksOf, useMarking, type Mark } from "./marking";

/** The context's units are the pack's pixels. */
function paint(context: CanvasRenderingContext2D, { stroke, found }: Mark, width: number, height: number) {
  // A canvas does not draw a line of zero length, so each path is extended slightly.
  const pathOf = (points: Uv[]) =>
    new Path2D(`M${points.map(([u, v]) => `${u * width} ${v * height}`).join("L")}l0.01 0`);
  context.globalCompositeOperation = stroke.subtract ? "destination-out" : "source-over";
  if (found) context.drawImage(found, 0, 0, width, height);
  if ("polygon" in stroke) context.fill(pathOf(stroke.polygon), "evenodd");
  if ("brush" in stroke) {
    context.lineWidth = 2 * stroke.radius;
    context.lineCap = context.lineJoin = "round";
    context.stroke(pathOf(stroke.brush));
  }
}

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
    const base = masks.masks.find(({ id }) => id === reshaping);
    if (base) {
      const [left, top, right, bottom] = base.box.map((edge) => (edge * width) / masks.width) as typeof base.box;
      context.drawImage(base.solid, left, top, right - left, bottom - top);
    }
    for (const mark of marksOf({ marks, corners })) paint(context, mark, width, height);
    if (activeStroke) paint(context, { stroke: activeStroke }, width, height);
    context.globalCompositeOperation = "source-in";
    context.fillStyle = getComputedStyle(context.canvas).color;
    context.fillRect(0, 0, width, height);
  }, [width, height, zoom, marks, corners, reshaping, masks, activeStroke]);
  return <canvas ref={ref} className="marks" width={MARKS_WIDTH} height={Math.round(height * zoom)} />;
}
