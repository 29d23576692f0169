// What can be done to the lane or the row that was last pressed.

import { Diamond, Plus, SlidersHorizontal } from "lucide-react";
import { Fader } from "../../controls/Fader";
import { ColorInput } from "../../controls/fields";
import { linear, percent, UNIT } from "../../controls/scale";
import { useChannel } from "../../engine/telemetry";
import { useQuery } from "../../engine/useQuery";
import { readKnobs, setKnob, useOverride } from "../../perform/knobs";
import { useSelection } from "../../prepare/selection";
import { describeDriver } from "../../scene/drivers";
import type { Key } from "../../scene/keys";
import { runAction } from "../../state/notices";
import { editScene } from "../../state/sceneEdits";
import { now, useClock } from "../clock";
import { addAtPlayhead, levelFor } from "../commands";
import { commit } from "../commit";
import { withKey } from "../model/edits";
import { editOf, hasOtherDriver, valueAt, type Lane, type Piece, type Row } from "../model/lanes";
import { NOTHING } from "../model/selection";
import { isShare, moveFader, releaseFader } from "../recording";
import { useTimeline } from "../store";
import { usePlayhead } from "../usePlayhead";

function openInPrepare({ id, isPost }: Lane) {
  useSelection.setState(isPost ? { tab: "scene" } : { tab: "bindings", binding: id });
  location.hash = "#/prepare";
}

const lightThroughout = (lane: Lane) =>
  commit({ rows: new Map([[lane.gate.id, { keys: [], rest: levelFor(lane) }]]), clips: [], selection: NOTHING });

export function LaneTools({ lane }: { lane: Lane }) {
  const isAlwaysLit = lane.gate.keys.length === 0 && Number(lane.gate.fixed) > 0;
  return (
    <div className="row wrap">
      <button title="Light it for a bar from the playhead" onClick={() => runAction(addAtPlayhead())}>
        <Plus /> Add a span
      </button>
      <button title="Remove its ins and outs" disabled={isAlwaysLit} onClick={() => lightThroughout(lane)}>
        Always lit
      </button>
      <button className="quiet" onClick={() => openInPrepare(lane)}>
        <SlidersHorizontal /> Open in Prepare
      </button>
    </div>
  );
}

/** A row with keys gets one at the playhead. A fader keeps the function that it had at the touch, so the row is read anew. */
function setValue(id: string, value: Key["value"]) {
  const { rows, tempo } = useTimeline.getState().piece;
  const row = rows.get(id);
  if (row?.keys.length) commit(withKey(row, now(), value), id);
  else if (row) editScene(...editOf(row, [], tempo, value));
}

function RowValue({ piece, row, override }: { piece: Piece; row: Row; override?: number }) {
  const isArmed = useTimeline(({ armed }) => armed === row.id);
  const recorded = useTimeline(({ take }) => take.at(-1)?.value);
  const isPlaying = useClock((clock) => clock.isPlaying);
  const value = valueAt(row, usePlayhead(), piece);
  const isLocked = isPlaying && row.keys.length > 0;
  if (isArmed)
    return (
      <div className="row grow" onLostPointerCapture={releaseFader} onBlur={releaseFader}>
        <Fader
          label={row.name}
          note={isShare(row) ? "× its own" : undefined}
          tone="override"
          value={override ?? (isShare(row) ? 1 : (recorded ?? Number(value)))}
          scale={isShare(row) ? UNIT : linear(row)}
          format={isShare(row) ? percent : undefined}
          onChange={(to) => moveFader(row, to)}
        />
      </div>
    );
  if (hasOtherDriver(row)) return <p className="hint grow">It follows {describeDriver(row.driver!)}.</p>;
  const onChange = (to: Key["value"]) => setValue(row.id, to);
  const note = row.keys.length > 0 ? "at the playhead" : "throughout";
  if (row.isColor)
    return (
      <div className="row grow">
        <ColorInput
          label={row.name}
          color={value}
          rules={piece.colorRules}
          onChange={isLocked ? undefined : onChange}
        />
        <p className="caption">
          {row.name} <small>{note}</small>
        </p>
      </div>
    );
  return (
    <Fader
      label={row.name}
      note={note}
      value={Number(value)}
      scale={linear(row)}
      inert={isLocked}
      onChange={onChange}
    />
  );
}

export function RowTools({ piece, row }: { piece: Piece; row: Row }) {
  const isArmed = useTimeline(({ armed }) => armed === row.id);
  const override = useOverride("design", row.bindingId, row.param ?? "");
  useQuery(
    () => readKnobs("design"),
    useChannel("library", (library) => library.knobs),
  );
  return (
    <>
      <div className="row">
        <RowValue key={row.id} piece={piece} row={row} override={override} />
        <button title="Add a key at the playhead" onClick={() => runAction(addAtPlayhead())}>
          <Diamond /> Add a key
        </button>
      </div>
      {isArmed && <p className="caution">Armed. Play, and move this fader or the knob that drives the row.</p>}
      {!isArmed && override !== undefined && (
        <div className="row">
          <p className="caution grow">An override from Perform acts on this row.</p>
          <button onClick={() => void setKnob({ binding: row.bindingId, param: row.param! }, "design", null)}>
            Let go
          </button>
        </div>
      )}
    </>
  );
}
