import { GripHorizontal } from "lucide-react";
import { useRef } from "react";
import { clamp } from "../controls/scale";
import { useOptions } from "./store";

const SHARES = { min: 0.15, max: 0.6 };
const KEY_STEPS: Record<string, number> = { ArrowUp: -0.05, ArrowDown: 0.05 };

const growPreview = (by: number) =>
  useOptions.setState(({ previewShare }) => ({ previewShare: clamp(previewShare + by, SHARES.min, SHARES.max) }));

/** Shares the page's height between the preview and the lanes. */
export function Divider() {
  const share = useOptions((options) => options.previewShare);
  const lastY = useRef(0);
  return (
    <div
      className="divider"
      role="separator"
      tabIndex={0}
      aria-label="Height of the preview"
      aria-valuenow={Math.round(100 * share)}
      title="Drag for a larger picture, or for more lanes"
      onPointerDown={({ currentTarget, pointerId, clientY }) => {
        currentTarget.setPointerCapture(pointerId);
        lastY.current = clientY;
      }}
      onPointerMove={({ currentTarget, pointerId, clientY }) => {
        if (currentTarget.hasPointerCapture(pointerId)) growPreview((clientY - lastY.current) / innerHeight);
        lastY.current = clientY;
      }}
      onKeyDown={({ key }) => growPreview(KEY_STEPS[key] ?? 0)}
    >
      <GripHorizontal />
    </div>
  );
}
