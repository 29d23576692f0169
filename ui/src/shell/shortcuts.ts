import { alignHistory, nudge, removeChosenHandle, useAlign } from "../align/alignment";
import { dropKeys, useArrowKeys } from "../controls/arrowKeys";
import type { Uv } from "../engine/protocol";
import { loadOutputTools } from "../outputs/lazy";
import { stopLearning, toggleLearning } from "../perform/learning";
import { loadCutTools } from "../prepare/cut/lazy";
import { useMarking } from "../prepare/cut/marking";
import { loadKeepOutTools } from "../prepare/keepOut/lazy";
import { loadLights } from "../prepare/lights/lazy";
import { nudgePlane } from "../prepare/plane/planeEdits";
import { selectRegions, useSelection } from "../prepare/selection";
import { chooseLeg, currentLeg, resync, toggleBlackout } from "../state/deck";
import { runAction } from "../state/notices";
import { designHistory } from "../state/sceneEdits";
import { promote } from "../state/takes";
import { TIMELINE_SHORTCUTS } from "../timeline/shortcuts";
import { ROUTES, useShell, type Route } from "./route";
import { isPlainKey, keepFromClickedControl, watchFocus } from "./strayKeys";

/**
 * A shortcut with no `keys` is a gesture, listed only for the help sheet. One that changes live needs Ctrl or `isOn`, so
 * that no typed text can set it off.
 */
export interface Shortcut {
  shown: string;
  does: string;
  keys?: RegExp;
  repeats?: boolean;
  isOn?: () => boolean;
  /** It works in a text field and over a dialog too. */
  isUrgent?: boolean;
  run?: (event: KeyboardEvent) => void;
}

const undoKeys = (history: Record<"undo" | "redo", Shortcut["run"]>): Shortcut[] => [
  { shown: "Ctrl Z", does: "Undo", keys: /^ctrl\+z$/, repeats: true, run: history.undo },
  { shown: "Ctrl Shift Z", does: "Redo", keys: /^ctrl\+(shift\+z|y)$/, repeats: true, run: history.redo },
];

const isCutting = () => useSelection.getState().tab === "cut";
const isKeepingOut = () => useSelection.getState().tab === "keepOut";
const isPlacingLights = () => useSelection.getState().tab === "lights";

/** Under Cut, Keep-out and Lights, the keys must not undo edits of the scene that are out of sight. */
const prepareHistory = {
  undo({ repeat }: KeyboardEvent) {
    if (isKeepingOut()) runAction(loadKeepOutTools().then((tools) => tools.undo()));
    else if (isCutting()) runAction(loadCutTools().then((tools) => tools.undo(repeat)));
    else if (isPlacingLights()) runAction(loadLights().then((lights) => lights.undo()));
    else designHistory.undo();
  },
  redo({ repeat }: KeyboardEvent) {
    if (isCutting()) runAction(loadCutTools().then((tools) => tools.redo(repeat)));
    else if (isPlacingLights()) runAction(loadLights().then((lights) => lights.lightsHistory.redo()));
    else if (!isKeepingOut()) designHistory.redo();
  },
};

function selectNothing() {
  if (isKeepingOut()) runAction(loadKeepOutTools().then((tools) => tools.dropPolygon() || selectRegions([])));
  else if (isCutting()) runAction(loadCutTools().then((tools) => tools.escape()));
  else if (isPlacingLights()) runAction(loadLights().then((lights) => lights.escape()));
  else selectRegions([]);
}

function nudgeInPrepare(pixels: Uv) {
  if (isPlacingLights()) runAction(loadLights().then((lights) => lights.nudge(pixels)));
  else nudgePlane(pixels);
}

function removeInPrepare() {
  if (isPlacingLights()) runAction(loadLights().then((lights) => lights.removeChosen()));
  else runAction(loadCutTools().then((tools) => tools.removeChosenPoint()));
}

const areArrowKeysOn = () => useArrowKeys.getState().areOn;

const arrowKeys = (what: string, move: (pixels: Uv) => void): Shortcut => ({
  shown: "Arrows",
  does: `Nudge ${what} by 1 px; with Shift, 10 px`,
  keys: /^(shift\+)?arrow/,
  repeats: true,
  isOn: areArrowKeysOn,
  run({ key, shiftKey }) {
    const along = (less: string, more: string) => (Number(key === more) - Number(key === less)) * (shiftKey ? 10 : 1);
    move([along("ArrowLeft", "ArrowRight"), along("ArrowUp", "ArrowDown")]);
  },
});

function nudgeInAlign(pixels: Uv) {
  if (useAlign.getState().tab === "layout") runAction(loadOutputTools().then((tools) => tools.nudgeView(pixels)));
  else nudge(pixels);
}

const NUMBERED_ROUTES: Route[] = ["prepare", "align", "perform", "debug", "timeline"];

export const SHORTCUTS: Partial<Record<Route | "everywhere", Shortcut[]>> = {
  everywhere: [
    {
      shown: "Ctrl 1 2 3 4 5",
      does: NUMBERED_ROUTES.map((route) => ROUTES[route]).join(", "),
      keys: /^ctrl\+(shift\+)?[1-5]$/,
      run: ({ key }) => (location.hash = `#/${NUMBERED_ROUTES[Number(key) - 1]}`),
    },
    {
      shown: "Ctrl Shift B",
      does: "Start or end a blackout",
      keys: /^ctrl\+shift\+b$/,
      isUrgent: true,
      run: toggleBlackout,
    },
    { shown: "?", does: "This sheet", keys: /\?$/, run: () => useShell.setState({ sheet: "help" }) },
  ],
  prepare: [
    { shown: "Shift click", does: "Add a region to the selection" },
    { shown: "Drag", does: "Select the regions in a box" },
    {
      shown: "Esc",
      does: "Drop an open polygon or strip, begin another thing, or else select nothing",
      keys: /^escape$/,
      run: selectNothing,
    },
    { shown: "Wheel, right drag", does: "Zoom and pan, under Cut, Keep-out and Lights" },
    { shown: "Alt click, right click", does: "Take away, under Cut" },
    {
      shown: "Delete",
      does: "Remove the chosen point or fixture, under Cut and Lights",
      keys: /^(delete|backspace)$/,
      isOn: () => (isPlacingLights() ? areArrowKeysOn() : isCutting() && useMarking.getState().chosenPoint !== null),
      run: removeInPrepare,
    },
    arrowKeys("a plane's handle or a fixture", nudgeInPrepare),
    { shown: "Ctrl S", does: "Apply the shader being typed" },
    ...undoKeys(prepareHistory),
  ],
  timeline: [...TIMELINE_SHORTCUTS, ...undoKeys(designHistory)],
  align: [
    arrowKeys("what you just pressed", nudgeInAlign),
    { shown: "Tab", does: "Next handle" },
    { shown: "Right click", does: "Add a handle, or change one" },
    { shown: "Delete", does: "Remove the handle", keys: /^delete$/, isOn: areArrowKeysOn, run: removeChosenHandle },
    {
      shown: "Esc",
      does: "Choose the whole picture",
      keys: /^escape$/,
      run: () => useAlign.setState({ chosen: null, isAdding: false }),
    },
    ...undoKeys(alignHistory),
  ],
  perform: [
    {
      shown: "Ctrl Shift L",
      does: "Select the other leg",
      keys: /^ctrl\+shift\+l$/,
      run: () => chooseLeg(currentLeg() === "live" ? "design" : "live"),
    },
    { shown: "Ctrl Shift Enter", does: "Promote", keys: /^ctrl\+shift\+enter$/, run: promote },
    { shown: "Ctrl Shift Space", does: "Start a bar now", keys: /^ctrl\+shift\+ $/, run: resync },
    { shown: "Ctrl M", does: "MIDI learn", keys: /^ctrl\+m$/, run: toggleLearning },
    { shown: "Esc", does: "Stop learning", keys: /^escape$/, run: stopLearning },
    { shown: "Shift drag", does: "Move a knob finely" },
    { shown: "Double click", does: "Reset a knob" },
  ],
};

/** A list, a swatch or a file button keeps the focus after it is used, and must not keep the keys. */
const TEXT_FIELDS = "input:not([type=color], [type=file]), textarea, .monaco-editor";

function shortcutFor({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent) {
  if (altKey) return undefined;
  const keys = `${ctrlKey || metaKey ? "ctrl+" : ""}${shiftKey ? "shift+" : ""}${key.toLowerCase()}`;
  return [SHORTCUTS.everywhere, SHORTCUTS[useShell.getState().route]]
    .flat()
    .find((each) => each?.keys?.test(keys) && (each.isOn?.() ?? true));
}

function runShortcut(event: KeyboardEvent) {
  const shortcut = shortcutFor(event);
  if (event.key === "Escape" && document.querySelector(":popover-open")) return;
  const isTyping = event.target instanceof Element && event.target.closest(TEXT_FIELDS);
  if (!shortcut || (!shortcut.isUrgent && (isTyping || document.querySelector("dialog[open]")))) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat || shortcut.repeats) shortcut.run?.(event);
}

/** Runs before any element has the key. */
function screenKey(event: KeyboardEvent) {
  const shortcut = shortcutFor(event);
  // Someone who types, or tabs on, is no longer aligning.
  if (event.key === "Tab" || (isPlainKey(event) && !shortcut?.isOn)) dropKeys();
  if (keepFromClickedControl(event) || shortcut?.isUrgent) runShortcut(event);
}

export function listenForShortcuts() {
  watchFocus();
  addEventListener("keydown", screenKey, true);
  addEventListener("keydown", (event) => event.defaultPrevented || runShortcut(event));
  addEventListener("pointerdown", dropKeys, true);
  addEventListener("hashchange", dropKeys);
}
