import { useEffect, useRef, type ComponentProps } from "react";
import { watchPreview } from "../engine/previewStream";
import type { Source } from "../engine/protocol";
import { usePack } from "../state/pack";
import { useSize } from "./useSize";

const WIDEST = 1920;
/** Widths come in steps, so that resizing the window does not restart the stream at each pixel. */
const WIDTH_STEP = 32;

export function Preview({
  source,
  masters,
  ...canvas
}: ComponentProps<"canvas"> & { source: Source; masters: boolean }) {
  const ref = useRef<HTMLCanvasElement>(null);
  const packWidth = usePack((pack) => pack.width);
  const width = Math.min(
    Math.ceil((useSize(ref).width * devicePixelRatio) / WIDTH_STEP) * WIDTH_STEP,
    packWidth,
    WIDEST,
  );
  useEffect(() => {
    const target = ref.current;
    if (!target || width === 0) return;
    return watchPreview({ source, width, masters }, (frame) => {
      if (target.width !== frame.width || target.height !== frame.height) {
        target.width = frame.width;
        target.height = frame.height;
      }
      target.getContext("bitmaprenderer")?.transferFromImageBitmap(frame);
      target.dataset.shows = source;
    });
  }, [source, width, masters]);
  return <canvas ref={ref} className="preview" role="img" aria-label={`Preview of ${source}`} {...canvas} />;
}
