import { useEffect, useRef, type ComponentProps } from "react";
import { endPreview, watchPreview } from "../engine/previewStream";
import type { Source } from "../engine/protocol";
import { usePack } from "../state/pack";
import { useAmbient } from "../state/wallView";
import { useSize } from "./useSize";

const WIDEST = 1920;
/** Widths come in steps, so that resizing the window does not restart the stream at each pixel. */
const WIDTH_STEP = 32;

interface PreviewProps extends ComponentProps<"canvas"> {
  source: Source;
  masters: boolean;
  /** Whether it follows the view menu, and so can show the light on the photo. */
  isOnSurface?: boolean;
}

export function Preview({ source, masters, isOnSurface, ...canvas }: PreviewProps) {
  const chosenAmbient = useAmbient();
  const ambient = isOnSurface ? chosenAmbient : undefined;
  const ref = useRef<HTMLCanvasElement>(null);
  const packWidth = usePack((pack) => pack.width);
  const width = Math.min(
    Math.ceil((useSize(ref).width * devicePixelRatio) / WIDTH_STEP) * WIDTH_STEP,
    packWidth,
    WIDEST,
  );
  useEffect(() => {
    const target = ref.current;
    if (!target || width === 0) return endPreview();
    watchPreview({ source, width, masters, on_surface: ambient !== undefined, ambient }, (frame) => {
      if (target.width !== frame.width || target.height !== frame.height) {
        target.width = frame.width;
        target.height = frame.height;
      }
      target.getContext("bitmaprenderer")?.transferFromImageBitmap(frame);
      target.dataset.shows = source;
    });
  }, [source, width, masters, ambient]);
  useEffect(() => endPreview, []);
  return <canvas ref={ref} className="preview" role="img" aria-label={`Preview of ${source}`} {...canvas} />;
}
