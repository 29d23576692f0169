import { useEffect, useRef } from "react";
import { useMasks } from "./masks";

type Tier = "outlined" | "rest" | "bound" | "selected" | "hovered";

/** One tier of highlight, in its CSS colour. Each has its own canvas, so a hover never repaints the rest. */
export function Overlay({ tier, regions }: { tier: Tier; regions?: string[] }) {
  const ref = useRef<HTMLCanvasElement>(null);
  const { width, height, masks } = useMasks();
  useEffect(() => {
    const context = ref.current?.getContext("2d");
    if (!context) return;
    const wanted = regions && new Set(regions);
    context.clearRect(0, 0, width, height);
    context.globalCompositeOperation = "source-over";
    const drawn = masks.filter(({ id }) => !wanted || wanted.has(id));
    for (const { overlay, outline, box } of drawn)
      context.drawImage(tier === "outlined" ? outline : overlay, box[0], box[1]);
    if (tier === "rest" || tier === "hovered") return;
    context.globalCompositeOperation = "source-atop";
    context.fillStyle = getComputedStyle(context.canvas).color;
    context.fillRect(0, 0, width, height);
  }, [width, height, masks, regions, tier]);
  return <canvas ref={ref} className="overlay" data-tier={tier} width={width} height={height} />;
}
