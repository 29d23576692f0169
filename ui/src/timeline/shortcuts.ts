// The Timeline's keys. None of them reaches live.

import { isPiece } from "../scene/document";
import type { Shortcut } from "../shell/shortcuts";
import { useDesign } from "../state/design";
import { runAction } from "../state/notices";
import { loadTimeline } from "./lazy";

type Command = (timeline: Awaited<ReturnType<typeof loadTimeline>>, event: KeyboardEvent) => unknown;

const hasPiece = () => isPiece(useDesign.getState().scene);

/** A control that was reached by Tab keeps the keys that work it. */
const isFreeOf = (controls: string) => () => hasPiece() && !document.activeElement?.matches(controls);

const shortcut = (shown: string, does: string, keys: RegExp, command: Command, more?: Partial<Shortcut>): Shortcut => ({
  shown,
  does,
  keys,
  isOn: hasPiece,
  run: (event) => runAction(loadTimeline().then((timeline) => command(timeline, event))),
  ...more,
});

const repeats = { repeats: true };
const isKey = ({ key }: KeyboardEvent, letter: string) => key.toLowerCase() === letter;

export const TIMELINE_SHORTCUTS: Shortcut[] = [
  shortcut("Space", "Play or pause design", /^ $/, (timeline) => timeline.togglePlay(), {
    isOn: isFreeOf("button, select, input"),
  }),
  shortcut("Home End", "Go to the start or the end", /^(home|end)$/, (timeline, event) =>
    timeline.goTo(isKey(event, "home") ? 0 : Infinity),
  ),
  shortcut(
    ", .",
    "Step by a frame",
    /^[,.]$/,
    (timeline, { key }) => timeline.stepFrame(key === "," ? -1 : 1),
    repeats,
  ),
  shortcut(
    "J L",
    "Step by a key; with Shift, by a marker",
    /^(shift\+)?[jl]$/,
    (timeline, event) => (event.shiftKey ? timeline.stepMarker : timeline.stepKey)(isKey(event, "j") ? -1 : 1),
    repeats,
  ),
  shortcut("K", "Add a key, or light a lane, at the playhead", /^k$/, (timeline) => timeline.addAtPlayhead()),
  shortcut("M", "Add a marker", /^m$/, (timeline) => timeline.addMarker()),
  shortcut("I O", "Loop from or to the playhead", /^[io]$/, (timeline, event) =>
    timeline.setLoopEnd(isKey(event, "i") ? "from" : "to"),
  ),
  shortcut(
    "Arrows",
    "Nudge the selection; with Shift, further",
    /^(shift\+)?arrow/,
    (timeline, { key, shiftKey }) => {
      const along = (less: string, more: string) => Number(key === more) - Number(key === less);
      return timeline.nudge(along("ArrowLeft", "ArrowRight"), along("ArrowDown", "ArrowUp"), shiftKey);
    },
    { ...repeats, isOn: isFreeOf("select, [role=slider], [role=separator]:focus-visible") },
  ),
  shortcut("Ctrl C X V", "Copy, cut, paste at the playhead", /^ctrl\+[cxv]$/, (timeline, event) =>
    isKey(event, "c") ? timeline.copy() : isKey(event, "x") ? timeline.cut() : timeline.paste(),
  ),
  shortcut("Ctrl D", "Duplicate", /^ctrl\+d$/, (timeline) => timeline.duplicate()),
  shortcut("Ctrl A", "Select all of the row or lane", /^ctrl\+a$/, (timeline) => timeline.selectAll()),
  shortcut("Delete", "Delete the selection", /^(delete|backspace)$/, (timeline) => timeline.remove()),
  shortcut("Esc", "Select nothing", /^escape$/, (timeline) => timeline.selectNothing()),
  shortcut("S", "Snap, or not; Alt suspends it in a drag", /^s$/, (timeline) => timeline.toggleSnapping()),
  shortcut(
    "+ − 0",
    "Zoom in, out, or to fit; also Ctrl wheel",
    /^(shift\+)?[+=0-]$/,
    (timeline, { key }) => timeline.zoom(key === "0" ? 0 : key === "-" ? 0.5 : 2),
    repeats,
  ),
];
