// What presses do on the lanes and their rows.

import { useDesign } from "../../state/design";
import { runAction } from "../../state/notices";
import { levelFor } from "../commands";
import { commit, commitOnceAgreed } from "../commit";
import { moved, quantized, withKey, withNewSpan, withSpansChanged, type Change } from "../model/edits";
import { valueAt } from "../model/lanes";
import { linesBetween, travelOf, valueOf, yOf, type Line } from "../model/lines";
import {
  hasSpan,
  keySelection,
  keysWithin,
  NOTHING,
  spanSelection,
  union,
  without,
  type Selection,
} from "../model/selection";
import { MIN_SPAN_S, newSpan, reshaped, shapeOf, type Span, type SpanShape } from "../model/spans";
import { picked, setOpen, useOptions, useTimeline } from "../store";
import { hitAt, type Hit } from "./hits";
import type { Gesture, Point, Target } from "./pointers";
import { clearSnapLine, newSnapper, snappedTime } from "./snapper";

/** A drag that rests for this long is sent, so that the preview shows it. */
const REST_MS = 150;
/** A longer scene takes too long to load for that, and gets the drag only when it is dropped. */
const MAX_FOLLOWING_CHARS = 150_000;
/** A key that is dragged along one axis moves along the other only beyond this. */
const AXIS_PX = 8;
/** The keys of lines this near attract. Those of all lanes would leave no place between them. */
const NEARBY_PX = 200;

const { getState, setState } = useTimeline;

let dragCount = 0;

const snapperNear = ({ y }: Point, moving: number[] = []) => {
  const own = new Set(moving);
  const lines = linesBetween(getState().lines, y - NEARBY_PX, y + NEARBY_PX);
  // The corners of fades lie a little off the beat, and would pull an in or an out off it.
  const keys = lines.flatMap(({ lane, row }) => row?.keys ?? lane.spans.flatMap((span) => [span[0]!, span.at(-1)!]));
  return newSnapper({ keys, isMoving: (time) => own.has(time) });
};

/** A drag that changes the scene. However often it is sent, it is one step of undo. */
function editing(changeAt: (to: Point) => Change | undefined): Gesture {
  const name = `drag ${++dragCount}`;
  let timer: number | undefined;
  const send = () => getState().draft && commit(getState().draft!, name, true);
  return {
    drag(to) {
      setState(({ draft }) => ({ draft: changeAt(to) ?? draft }));
      clearTimeout(timer);
      if (useDesign.getState().text.length <= MAX_FOLLOWING_CHARS) timer = window.setTimeout(send, REST_MS);
    },
    drop: send,
    end() {
      clearTimeout(timer);
      setState({ draft: undefined, snappedTo: undefined });
    },
  };
}

/** Selects what was pressed, and moves the selection. `edges` are the times that snap. */
function moveSelection(start: Point, pressed: Selection, isSelected: boolean, edges: number[], line?: Line): Gesture {
  const { piece, selection } = getState();
  if (!isSelected) setState({ selection: start.isAdding ? union(selection, pressed) : pressed });
  const chosen = picked();
  const moving = [...chosen.keys.flatMap(({ keys }) => keys), ...chosen.spans.flatMap(({ spans }) => spans.flat())];
  const snap = snapperNear(
    start,
    moving.map(({ at }) => at),
  );
  let [isAcross, isDown] = [!line, false];
  const gesture = editing((to) => {
    const [across, down] = [Math.abs(to.x - start.x), Math.abs(to.y - start.y)];
    if (!isAcross && !isDown) [isAcross, isDown] = [across >= down, across < down];
    isAcross ||= across > AXIS_PX;
    isDown ||= down > AXIS_PX;
    const share = line && isDown ? (start.y - to.y) / travelOf(line) : 0;
    return moved(piece, chosen, isAcross ? snap(edges, to.time - start.time, to) : 0, share);
  });
  const tap = () =>
    isSelected && setState({ selection: start.isAdding ? without(selection, pressed, piece) : pressed });
  return { ...gesture, tap, takesVertical: line !== undefined };
}

function dragHandle(start: Point, { lane }: Line, span: Span, handle: keyof SpanShape): Gesture {
  const { piece } = getState();
  const shape = shapeOf(span);
  const from = { ...shape, fadeIn: shape.start + shape.fadeIn, fadeOut: shape.end - shape.fadeOut }[handle];
  const snap = snapperNear(
    start,
    span.map(({ at }) => at),
  );
  setState({ selection: spanSelection(lane, span, false) });
  return editing((to) => {
    const time = from + snap([from], to.time - start.time, to);
    const value = handle === "fadeIn" ? time - shape.start : handle === "fadeOut" ? shape.end - time : time;
    return withSpansChanged(piece, { keys: [], spans: [{ lane, spans: [span] }] }, () =>
      reshaped(span, { [handle]: value }),
    );
  });
}

function drawSpan(start: Point, { lane }: Line): Gesture {
  const { piece } = getState();
  const snap = snapperNear(start);
  const timeOf = (point: Point) => Math.min(piece.length, snappedTime(snap, point));
  const anchor = timeOf(start);
  const model = picked().spans[0]?.spans[0];
  const gesture = editing((to) => {
    const [from, end] = [anchor, timeOf(to)].sort((a, b) => a - b) as [number, number];
    return end - from < MIN_SPAN_S ? undefined : withNewSpan(piece, lane, newSpan(from, end, levelFor(lane), model));
  });
  return { ...gesture, tap: () => setState({ selection: NOTHING }) };
}

function dragMarquee(start: Point): Gesture {
  const kept = start.isAdding ? getState().selection : NOTHING;
  return {
    tap: () => setState({ selection: kept }),
    drag(point) {
      const [from, to] = [Math.min(start.time, point.time), Math.max(start.time, point.time)];
      const [top, bottom] = [Math.min(start.y, point.y), Math.max(start.y, point.y)];
      const lines = linesBetween(getState().lines, top, bottom);
      const parts = lines.flatMap((line) => {
        const { lane, row } = line;
        // A box within one row takes all its keys in that time, since a finger can only set off sideways.
        const isInside = (y: number) => lines.length === 1 || row?.isColor || (y >= top && y <= bottom);
        if (row) return keysWithin(row, from, to, ({ value }) => isInside(yOf(line, value)));
        const spans = lane.spans.filter((span) => span.at(-1)!.at > from && span[0]!.at < to);
        return spans.map((span) => spanSelection(lane, span, useOptions.getState().carriesKeys));
      });
      setState({
        marquee: { from, to, top, bottom },
        draft: { rows: new Map(), clips: [], selection: union(kept, ...parts) },
      });
    },
    drop: () => setState(({ draft }) => ({ selection: draft?.selection ?? kept })),
    end: () => setState({ marquee: undefined, draft: undefined }),
  };
}

function gestureFor({ line, key, span, handle }: Hit, point: Point): Gesture {
  const { selection } = getState();
  if (line?.row && key !== undefined) {
    const { row } = line;
    const isSelected = (selection.keys.get(row.id)?.has(key) ?? false) && !selection.spans.has(row.laneId);
    return moveSelection(point, keySelection(row, [key]), isSelected, [row.keys[key]!.at], line);
  }
  if (line && span && handle && !point.isAdding) return dragHandle(point, line, span, handle);
  if (line && span) {
    const pressed = spanSelection(line.lane, span, useOptions.getState().carriesKeys);
    const isSelected = hasSpan(selection, line.lane, span);
    // A span that was just drawn or trimmed is selected without its keys.
    if (isSelected && !point.isAdding) setState({ selection: union(selection, pressed) });
    return moveSelection(point, pressed, isSelected, [span[0]!.at, span.at(-1)!.at]);
  }
  return line && !line.row && !point.isAdding ? drawSpan(point, line) : dragMarquee(point);
}

const hitOf = (point: Point) => hitAt(getState().lines, getState().view, point);

export const LANES: Target = {
  press(point) {
    const hit = hitOf(point);
    setState({ focus: hit.line && { laneId: hit.line.lane.id, rowId: hit.line.row?.id } });
    return gestureFor(hit, point);
  },
  doublePress(point) {
    const { line, key } = hitOf(point);
    if (!line || key !== undefined) return;
    const { lane, row } = line;
    if (!row) return setOpen(lane.id, !getState().open.has(lane.id));
    const time = snappedTime(snapperNear(point), point);
    clearSnapLine();
    const onCurve = valueAt(row, time, getState().piece);
    const isOffCurve = !row.isColor && row.keys.length > 0 && Math.abs(yOf(line, onCurve) - point.y) > 4;
    runAction(commitOnceAgreed(withKey(row, time, isOffCurve ? quantized(valueOf(line, point.y), row) : onCurve)));
  },
  cursorAt(point) {
    const { line, key, span, handle } = hitOf(point);
    if (handle) return handle === "start" || handle === "end" ? "ew-resize" : "pointer";
    return key !== undefined || span ? "grab" : line && !line.row ? "crosshair" : "default";
  },
};
