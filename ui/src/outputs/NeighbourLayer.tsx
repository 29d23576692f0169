import { PATH_UNITS, pathOf } from "../align/grid";
import type { OverlayProps } from "../align/WarpCanvas";
import { idOf, isEnabled } from "../state/outputs";
import { useOutputs } from "./list";
import { landingOf, traceNeighbour } from "./neighbours";
import { OutputName } from "./OutputName";

/** The other outputs' footprints and names, as they lie in the frame of the chosen one. */
export function NeighbourLayer({ alignment, scan, picture, view }: OverlayProps) {
  const { outputs, chosen } = useOutputs();
  const land = landingOf(alignment, scan);
  const neighbours = outputs
    .filter((output) => output !== chosen && isEnabled(output) && output.footprint.length > 0)
    .map((output) => ({ id: idOf(output), ...traceNeighbour(output.footprint, picture, land) }))
    .filter(({ isNear }) => isNear);
  const { left, top, width, height } = view.frame;
  return (
    <>
      <svg className="neighbours" style={{ scale: view.directions.join(" ") }}>
        {neighbours.map(({ id, shared, edge }) => (
          <g key={id} transform={`translate(${left} ${top}) scale(${width / PATH_UNITS} ${height / PATH_UNITS})`}>
            <polygon points={shared.map((place) => place.map((along) => Math.round(along * PATH_UNITS))).join(" ")} />
            <path d={pathOf(edge)} vectorEffect="non-scaling-stroke" />
          </g>
        ))}
      </svg>
      {neighbours.map(({ id, nameAt }) => (
        <span key={id} className="name-tag neighbour-name" style={view.reachable(nameAt).at}>
          <OutputName id={id} />
        </span>
      ))}
    </>
  );
}
