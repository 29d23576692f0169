// Moves of the playhead, the loop and the view. None of them changes the scene.

import { clamp } from "../controls/scale";
import { now, pause, seek, useClock } from "./clock";
import { inFocus } from "./model/edits";
import { keysWithin, NOTHING, rangeOf, spanSelection } from "./model/selection";
import { spanAt } from "./model/spans";
import { beatLength, BEATS_PER_BAR, beatsAt, FRAME_S, secondsAt } from "./model/time";
import { showing, xOf } from "./model/viewport";
import { picked, useOptions, useTimeline, zoomAt } from "./store";

export const MIN_LOOP_S = 0.1;
const USUAL_LOOP_BARS = 4;

const { getState, setState } = useTimeline;

export function goTo(time: number) {
  seek(time);
  setState(({ view, piece }) => ({ view: showing(view, now(), piece.extent) }));
}

/** The playhead's time at the last frame, and the clock's state then. */
let followed = { time: 0, clock: useClock.getState() };

/** Turns the page as the playhead leaves it. A view that was scrolled away stays, until the next seek or lap. */
export function followPlayhead() {
  const { view, piece, draft } = getState();
  const [before, clock] = [followed, useClock.getState()];
  followed = { time: now(), clock };
  const wasInView = showing(view, before.time, piece.extent) === view;
  if (!clock.isPlaying || !useOptions.getState().follows || draft || (!wasInView && clock === before.clock)) return;
  const turned = showing(view, followed.time, piece.extent);
  if (turned !== view) setState({ view: turned });
}

export function stepFrame(direction: number) {
  pause();
  goTo((Math.round(now() / FRAME_S) + direction) * FRAME_S);
}

/** Goes to the nearest of some times in a direction, and gives it. */
function stepAmong(times: number[], direction: number) {
  const from = now();
  const ahead = times.filter((time) => (time - from) * direction > 0.001);
  if (ahead.length === 0) return undefined;
  const nearest = ahead.reduce((a, b) => ((a - b) * direction < 0 ? a : b));
  goTo(nearest);
  return nearest;
}

/** Steps through the keys of the row or lane in focus, or else of all. It selects what it lands on in the first two. */
export function stepKey(direction: number) {
  const { piece, focus } = getState();
  const { lane, row } = inFocus(piece, focus);
  const rows = row ? [row] : (lane?.rows ?? [...piece.rows.values()]);
  const time = stepAmong(
    rows.flatMap(({ keys }) => keys.map(({ at }) => at)),
    direction,
  );
  if (time === undefined || !lane) return;
  const span = spanAt(lane.spans, time);
  const { carriesKeys } = useOptions.getState();
  setState({ selection: row ? keysWithin(row, time, time) : span ? spanSelection(lane, span, carriesKeys) : NOTHING });
}

export function stepMarker(direction: number) {
  const { markers, length } = getState().piece;
  const time = stepAmong([0, ...markers.map(({ at }) => at), length], direction);
  const marker = markers.findIndex(({ at }) => at === time);
  if (marker >= 0) setState({ selection: { ...NOTHING, marker } });
}

export function setLoop(from: number, to: number) {
  const { length } = getState().piece;
  const start = clamp(Math.min(from, to), 0, Math.max(0, length - MIN_LOOP_S));
  setState({ loop: { from: start, to: clamp(Math.max(from, to), start + MIN_LOOP_S, length) }, isLooping: true });
}

export function setLoopEnd(end: "from" | "to") {
  const { loop, piece } = getState();
  if (end === "from") setLoop(now(), loop && loop.to > now() ? loop.to : piece.length);
  else setLoop(loop && loop.from < now() ? loop.from : 0, now());
}

/** Loops what is selected, or else the last range if the playhead is in it, or else four bars. */
export function toggleLoop() {
  const { isLooping, loop, piece } = getState();
  if (isLooping) return setState({ isLooping: false });
  const [from = 0, to = 0] = rangeOf(picked()) ?? [];
  if (to - from >= MIN_LOOP_S) return setLoop(from, to);
  if (loop && loop.from <= now() && now() <= loop.to) return setLoop(loop.from, loop.to);
  const bar = secondsAt(Math.floor(beatsAt(now() + 0.001, piece.tempo) / BEATS_PER_BAR) * BEATS_PER_BAR, piece.tempo);
  setLoop(bar, bar + USUAL_LOOP_BARS * BEATS_PER_BAR * beatLength(piece.tempo));
}

/** Zooms about the playhead if that is in view. A factor of 0 shows the whole piece. */
export function zoom(factor: number) {
  const { view } = getState();
  const x = xOf(view, now());
  zoomAt(factor, x >= 0 && x <= view.width ? x : view.width / 2);
}

export const toggleSnapping = () => useOptions.setState(({ snaps }) => ({ snaps: !snaps }));
