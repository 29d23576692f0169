import { useEffect, useMemo, useRef } from "react";
import { useSize } from "../../controls/useSize";
import type { Uv } from "../../engine/protocol";
import { latest, onEvent } from "../../engine/telemetry";
import { usePack } from "../../state/pack";
import { useMasks } from "../masks";
import { drawFixtures } from "./drawFixtures";
import type { Fixture } from "./fixtureFile";
import { markerPlaces } from "./geometry";
import { usePlacing } from "./placing";

/** A zoomed surface is far larger than the screen, and a canvas of that size would be slow to draw. */
const WIDEST = 3072;

interface Props {
  fixtures: Fixture[];
  /** What a press holds. It is shown as chosen before the release chooses it. */
  held?: { chosen: string; chosenPoint: number | null };
}

/** New colours are drawn straight onto the canvas, and render no component. */
export function FixtureCanvas({ fixtures, held }: Props) {
  const ref = useRef<HTMLCanvasElement>(null);
  const { width, height } = useSize(ref);
  const placing = usePlacing();
  const { chosen, chosenPoint } = held ?? placing;
  const [pack, masks] = [usePack(), useMasks()];
  const markers = useMemo(
    () => markerPlaces(fixtures, pack, masks, [width, height]),
    [fixtures, pack, masks, width, height],
  );
  const scale = Math.min(devicePixelRatio, WIDEST / width);
  useEffect(() => {
    const context = ref.current?.getContext("2d");
    if (!context || width === 0) return;
    const size: Uv = [width, height];
    const accent = getComputedStyle(context.canvas).color;
    const draw = () => {
      const colors = latest("fixture_colors")?.colors ?? {};
      context.reset();
      context.scale(scale, scale);
      drawFixtures(context, { fixtures, markers, colors, size, chosen, chosenPoint, accent });
    };
    let frame = 0;
    draw();
    const stop = onEvent("fixture_colors", () => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(draw);
    });
    return () => {
      stop();
      cancelAnimationFrame(frame);
    };
  }, [fixtures, markers, width, height, scale, chosen, chosenPoint]);
  return (
    <canvas ref={ref} className="fixtures" width={Math.round(width * scale)} height={Math.round(height * scale)} />
  );
}
