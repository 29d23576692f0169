import { clamp } from "../../../controls/scale";
import type { Uv } from "../../../engine/protocol";
import type { Press, SurfaceTool } from "../DrawingSurface";
import { useDuplicating } from "../duplicating";
import { scaled } from "../geometry/shapes";
import { Line, Lines } from "../Lines";
import type { Shape } from "../tracedMasks";

/** A drag anywhere moves the copies. With Shift they stay in line with the regions that they are copies of. */
export function duplicateTool(copied: Shape[], offset: Uv, packSize: Uv): SurfaceTool {
  function offsetAfter({ from, at, shiftKey }: Press): Uv {
    const [u, v] = ([0, 1] as const).map((axis) => clamp(offset[axis] + at[axis] - from[axis], -1, 1)) as Uv;
    if (!shiftKey) return [u, v];
    return Math.abs(u) * packSize[0] > Math.abs(v) * packSize[1] ? [u, 0] : [0, v];
  }
  return {
    onRelease: (press) => useDuplicating.setState({ offset: offsetAfter(press) }),
    overlay: (press) => (
      <Lines kind="copies">
        <g transform={`translate(${scaled(press ? offsetAfter(press) : offset, packSize).join()})`}>
          {copied.map(({ id, path }) => (
            <Line key={id} path={path} />
          ))}
        </g>
      </Lines>
    ),
  };
}
