import { memo } from "react";
import { Preview } from "../controls/Preview";
import type { Alignment, Handle, UvBox } from "../engine/protocol";
import { PATH_UNITS, pathOf, type Segment, type traceGrid } from "./grid";
import { boxStyle, boxWithin, WHOLE } from "./picture";
import type { View } from "./view";
import { homographyOf } from "./warp";

/** Two parts of the canvas: the output's view, and what lies between the corners after the fit. */
export interface Crop {
  view: UvBox;
  picture: UvBox;
}

/** A CSS transform can follow the corners exactly, but it cannot follow the handles. */
function Underlay({ alignment, view: { frame }, crop }: { alignment: Alignment; view: View; crop: Crop }) {
  const [a, b, c, d, e, f, g, h] = homographyOf(alignment.corners);
  const { width: x, height: y } = frame;
  const matrix = [a, (d * y) / x, 0, g / x, (b * x) / y, e, 0, h / y, 0, 0, 1, 0, c * x, f * y, 0, 1];
  return (
    <div className="underlay" style={{ ...frame, transform: `matrix3d(${matrix.join()})` }}>
      <div style={boxStyle(boxWithin(crop.picture, crop.view))}>
        <Preview source="live" masters style={boxStyle(boxWithin(crop.view, WHOLE))} />
      </div>
    </div>
  );
}

const Lines = memo(function Lines({ className, segments }: { className: string; segments: Segment[] }) {
  return <path className={className} d={pathOf(segments)} vectorEffect="non-scaling-stroke" />;
});

interface Props {
  alignment: Alignment;
  view: View;
  crop: Crop;
  grid: ReturnType<typeof traceGrid>;
  /** The handle whose radius is drawn. */
  handle?: Handle;
}

export function WarpLayers({ alignment, view, crop, grid, handle }: Props) {
  const { left, top, width, height } = view.frame;
  const [cx, cy] = handle ? [left + handle.dest[0] * width, top + handle.dest[1] * height] : [];
  return (
    <div className="warp-layers" style={{ scale: view.directions.join(" ") }}>
      <div className="output-frame" style={{ ...view.frame, background: alignment.background }} />
      <Underlay alignment={alignment} view={view} crop={crop} />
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
