import { memo, type ReactNode } from "react";
import type { Uv } from "../../engine/protocol";
import { usePack } from "../../state/pack";
import { scaled } from "./geometry/shapes";
import { areaOf, type Shape } from "./tracedMasks";

export function usePackSize(): Uv {
  return [usePack((pack) => pack.width), usePack((pack) => pack.height)];
}

/** A layer over the surface, whose units are the pack's pixels. Its lines keep their width at any zoom. */
export function Lines({ kind, children }: { kind: string; children: ReactNode }) {
  const [width, height] = usePackSize();
  return (
    <svg className="lines" data-kind={kind} viewBox={`0 0 ${width} ${height}`} preserveAspectRatio="none">
      {children}
    </svg>
  );
}

/** A line with a dark rim, which keeps it visible on a bright wall. */
export function Line({ path, color }: { path: string; color?: string }) {
  return (
    <g style={{ color }}>
      <path className="rim" d={path} />
      <path d={path} />
    </g>
  );
}

/** Each dot is a line of no length, with a round or a square end. */
export function Dots({ kind, places }: { kind: string; places: Uv[] }) {
  const size = usePackSize();
  const path = places.map((at) => `M${scaled(at, size).join()}h0.001`).join("");
  return (
    <g className="dots" data-kind={kind}>
      <path className="rim" d={path} />
      <path d={path} />
    </g>
  );
}

interface ShapesProps {
  kind: string;
  shapes: Shape[];
  /** With these, it draws no others. */
  ids?: string[];
  colors?: Map<string, string>;
}

/** The largest lies at the bottom. */
export const Shapes = memo(function Shapes({ kind, shapes, ids, colors }: ShapesProps) {
  return (
    <Lines kind={kind}>
      {shapes
        .toSorted((a, b) => areaOf(b.box) - areaOf(a.box))
        .map(({ id, path }) => (!ids || ids.includes(id)) && <Line key={id} path={path} color={colors?.get(id)} />)}
    </Lines>
  );
});
