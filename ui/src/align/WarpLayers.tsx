import { memo } from "react";
import { Preview } from "../controls/Preview";
import type { Alignment, Handle } from "../engine/protocol";
import { PATH_UNITS, pathOf, type Segment, type traceGrid } from "./grid";
import type { View } from "./view";
import { homographyOf } from "./warp";

const OBJECT_FITS = { stretch: "fill", fit: "contain", fill: "cover" } as const;

/** A CSS transform can follow the corners exactly, but it cannot follow the handles. */
function Underlay({ alignment, view: { frame } }: { alignment: Alignment; view: View }) {
  const [a, b, c, d, e, f, g, h] = homographyOf(alignment.corners);
  const { width: x, height: y } = frame;
  const matrix = [a, (d * y) / x, 0, g / x, (b * x) / y, e, 0, h / y, 0, 0, 1, 0, c * x, f * y, 0, 1];
  return (
    <Preview
      source="live"
      masters
      style={{ ...frame, objectFit: OBJECT_FITS[alignment.fit], transform: `matrix3d(${matrix.join()})` }}
    />
  );
}

const Lines = memo(function Lines({ className, segments }: { className: string; segments: Segment[] }) {
  return <path className={className} d={pathOf(segments)} vectorEffect="non-scaling-stroke" />;
});

interface Props {
  alignment: Alignment;
  view: View;
  grid: ReturnType<typeof traceGrid>;
  /** The handle whose radius is drawn. */
  handle?: Handle;
}

export function WarpLayers({ alignment, view, grid, handle }: Props) {
  const { left, top, width, height } = view.frame;
  const [cx, cy] = handle ? [left + handle.dest[0] * width, top + handle.dest[1] * height] : [];
  return (
    <div className="warp-layers" style={{ scale: view.directions.join(" ") }}>
      <div className="output-frame" style={{ ...view.frame, background: alignment.background }} />
      <Underlay alignment={alignment} view={view} />
      <svg className="field-lines">
        <rect className="output-edge" x={left} y={top} width={width} height={height} />
        <g transform={`translate(${left} ${top}) scale(${width / PATH_UNITS} ${height / PATH_UNITS})`}>
          <Lines className="inner" segments={grid.inner} />
          <Lines className="outline" segments={grid.outline} />
        </g>
        {handle && <ellipse className="reach" cx={cx} cy={cy} rx={handle.radius * width} ry={handle.radius * height} />}
      </svg>
    </div>
  );
}
