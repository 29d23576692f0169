import { CORNER_NAMES } from "../../align/parts";
import { projectionOf } from "../../align/warp";
import { useArrowKeys } from "../../controls/arrowKeys";
import { DragHandle } from "../../controls/DragHandle";
import { useDesign } from "../../state/design";
import { hoverRegion, useSelection } from "../selection";
import "./plane.css";
import { beginDrag, chooseHandle, planeOf, usePlaneHandle } from "./planeEdits";

const GRID_LINES = [0.25, 0.5, 0.75];

/** A handle that is off the canvas waits at its edge. */
const withinReach = (along: number) => `clamp(var(--reach), ${along * 100}%, 100% - var(--reach))`;

/** The open binding's plane, with its perspective grid. */
export function PlaneHandles() {
  const id = useSelection(({ binding, tab }) => (tab === "effects" ? null : binding));
  const plane = useDesign((design) => planeOf(id, design));
  const chosen = usePlaneHandle();
  const areKeysOn = useArrowKeys((keys) => keys.areOn);
  if (!id || !plane) return null;
  const project = projectionOf(plane);
  const grid = GRID_LINES.map(
    (at) => `M${[project(at, 0), project(at, 1)].join()}M${[project(0, at), project(1, at)].join()}`,
  );
  // The corners come last, so that they stay on top in a small plane.
  const handles = [
    { corner: null, at: project(0.5, 0.5), name: "The whole plane" },
    ...plane.map((at, corner) => ({ corner, at, name: CORNER_NAMES[corner] })),
  ];
  return (
    <>
      <svg className="plane-grid" viewBox="0 0 1 1" preserveAspectRatio="none">
        <path d={grid.join("")} />
        <polygon points={plane.join(" ")} />
      </svg>
      {handles.map(({ corner, at, name }) => (
        <DragHandle
          key={name}
          className={corner === null ? "handle on-plane" : "handle on-plane corner"}
          style={{ left: withinReach(at[0]), top: withinReach(at[1]) }}
          aria-label={name}
          aria-pressed={areKeysOn && corner === chosen}
          data-beyond={at.some((along) => along < 0 || along > 1) || undefined}
          onPointerEnter={() => hoverRegion(null)}
          onFocus={() => chooseHandle(corner)}
          onBegin={() => beginDrag(id, corner)}
        />
      ))}
    </>
  );
}
