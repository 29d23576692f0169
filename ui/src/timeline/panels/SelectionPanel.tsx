import { ClipboardPaste, Copy, CopyPlus, Trash2 } from "lucide-react";
import { useMemo } from "react";
import { IconButton } from "../../controls/buttons";
import { Field, TextInput } from "../../controls/fields";
import type { Marker } from "../../scene/document";
import { runAction } from "../../state/notices";
import { copy, duplicate, paste, remove, useClipboard } from "../commands";
import { changeMarker } from "../markers";
import { inFocus } from "../model/edits";
import { pickedOf, type Picked } from "../model/selection";
import { useTimeline } from "../store";
import { KeyFields, SpanFields } from "./PickedFields";
import { LaneTools, RowTools } from "./FocusTools";
import { TimeInput } from "./TimeInput";

const counted = (count: number, noun: string) => (count > 0 ? [`${count} ${noun}${count > 1 ? "s" : ""}`] : []);

const describe = ({ keys, spans }: Picked) =>
  [
    ...counted(
      spans.reduce((sum, each) => sum + each.spans.length, 0),
      "span",
    ),
    ...counted(
      keys.reduce((sum, each) => sum + each.keys.length, 0),
      "key",
    ),
  ].join(", ");

function MarkerFields({ index, marker }: { index: number; marker: Marker }) {
  return (
    <div className="fields">
      <Field label="Name">
        <TextInput name="marker" value={marker.name ?? ""} onCommit={(name) => name && changeMarker(index, { name })} />
      </Field>
      <Field label="Time">
        <TimeInput value={marker.at} onCommit={(at) => changeMarker(index, { at })} />
      </Field>
    </div>
  );
}

function Hints() {
  return (
    <ul className="hint hints">
      <li>
        <b>Drag along a lane</b> to light it from an in to an out.
      </li>
      <li>
        <b>Open a lane</b>, and double-click a row to add a key.
      </li>
      <li>
        <b>Drag on the waveform</b> to scrub, and with Shift to loop.
      </li>
      <li>
        <b>Pinch</b>, or turn the wheel over the waveform, to zoom.
      </li>
    </ul>
  );
}

export function SelectionPanel() {
  const piece = useTimeline((timeline) => timeline.piece);
  const selection = useTimeline((timeline) => timeline.selection);
  const focus = useTimeline((timeline) => timeline.focus);
  const canPaste = useClipboard((clipboard) => clipboard.copy !== undefined);
  const picked = useMemo(() => pickedOf(piece, selection), [piece, selection]);
  const marker = piece.markers[selection.marker ?? -1];
  const { lane, row } = inFocus(piece, marker ? undefined : focus);
  const count = describe(picked);
  return (
    <section className="selection-panel panel scroll" aria-label="Selection">
      <header className="row">
        <p className="caption grow" role="status" aria-label="Selected">
          <b>
            {marker
              ? "Marker"
              : row
                ? `${row.laneId} · ${row.name}`
                : (lane?.id ?? (count ? "" : "Nothing is selected"))}
          </b>{" "}
          <span>{count}</span>
        </p>
        <div className="selection-actions" data-repeats>
          <IconButton icon={Copy} label="Copy" disabled={!count} onClick={copy} />
          <IconButton
            icon={ClipboardPaste}
            label="Paste at the playhead"
            disabled={!canPaste}
            onClick={() => runAction(paste())}
          />
          <IconButton icon={CopyPlus} label="Duplicate" disabled={!count} onClick={duplicate} />
          <IconButton icon={Trash2} label="Delete" disabled={!count && !marker} onClick={remove} />
        </div>
      </header>
      {marker && <MarkerFields index={selection.marker!} marker={marker} />}
      {picked.spans.length > 0 ? (
        <SpanFields piece={piece} picked={picked} />
      ) : (
        count && <KeyFields piece={piece} picked={picked} />
      )}
      {row ? <RowTools piece={piece} row={row} /> : lane && <LaneTools lane={lane} />}
      {!marker && !lane && !count && <Hints />}
    </section>
  );
}
