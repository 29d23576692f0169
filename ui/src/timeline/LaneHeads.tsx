import { ChevronRight, Circle, Plus } from "lucide-react";
import { IconButton } from "../controls/buttons";
import { useSelection } from "../prepare/selection";
import { effectName } from "../scene/inputs";
import { useDesign } from "../state/design";
import { runAction } from "../state/notices";
import type { Row } from "./model/lanes";
import { heightOf, linesBetween, type Line } from "./model/lines";
import { NOTHING } from "./model/selection";
import { arm, disarm } from "./recording";
import { setOpen, useTimeline } from "./store";

function RecordButton({ row }: { row: Row }) {
  const isArmed = useTimeline(({ armed }) => armed === row.id);
  return (
    <IconButton
      className="icon quiet record"
      icon={Circle}
      label={`Record ${row.name}`}
      aria-pressed={isArmed}
      onClick={() => (isArmed ? disarm() : runAction(arm(row)))}
    />
  );
}

function Head({ line: { at, height, lane, row } }: { line: Line }) {
  const isOpen = useTimeline(({ open }) => open.has(lane.id));
  const hasFocus = useTimeline(({ focus }) => focus?.laneId === lane.id && focus.rowId === row?.id);
  const problem = useDesign(
    ({ problems }) => !row && problems.find(({ bindings }) => bindings.includes(lane.binding.id))?.message,
  );
  return (
    <li
      aria-label={row ? `${row.name} of ${lane.id}` : lane.id}
      aria-current={hasFocus || undefined}
      data-kind={row ? "row" : "lane"}
      data-keyed={Boolean(row?.keys.length) || undefined}
      data-problem={Boolean(problem) || undefined}
      style={{ top: at, height }}
    >
      {!row && (
        <IconButton
          icon={ChevronRight}
          label={`Rows of ${lane.id}`}
          aria-expanded={isOpen}
          data-repeats
          onClick={() => setOpen(lane.id, !isOpen)}
        />
      )}
      <button
        className="head-name"
        title={problem || undefined}
        data-repeats
        onClick={() => useTimeline.setState({ focus: { laneId: lane.id, rowId: row?.id }, selection: NOTHING })}
        onDoubleClick={() => row || setOpen(lane.id, !isOpen)}
      >
        <span>
          {row?.name ?? lane.id} <small>{row ? row.isInBeats && "beats" : effectName(lane.binding)}</small>
        </span>
      </button>
      {row && !row.isColor && <RecordButton row={row} />}
    </li>
  );
}

function addBinding() {
  useSelection.setState({ tab: "effects" });
  location.hash = "#/prepare";
}

/** The names of the lanes and rows that lie between two heights. */
export function LaneHeads({ top, bottom }: { top: number; bottom: number }) {
  const lines = useTimeline((timeline) => timeline.lines);
  return (
    <div className="lane-heads">
      <ul aria-label="Lanes" style={{ height: heightOf(lines) }}>
        {linesBetween(lines, top, bottom).map((line) => (
          <Head key={line.row?.id ?? line.lane.id} line={line} />
        ))}
      </ul>
      <button className="add" onClick={addBinding}>
        <Plus /> Add a binding
      </button>
    </div>
  );
}
