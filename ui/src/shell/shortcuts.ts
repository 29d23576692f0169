import { alignHistory, nudge, removeChosenHandle, useAlign } from "../align/alignment";
import { toggleLearning, useLearning } from "../perform/cues";
import { dropPolygon, undoMark } from "../prepare/cut/marking";
import { selectRegions, useSelection } from "../prepare/selection";
import { chooseLeg, currentLeg, resync, toggleBlackout } from "../state/deck";
import { designHistory } from "../state/design";
import type { History } from "../state/history";
import { promote } from "../state/takes";
import { ROUTES, useShell, type Route } from "./route";

/** A shortcut with no `keys` is a gesture, listed only for the help sheet. */
interface Shortcut {
  shown: string;
  does: string;
  keys?: RegExp;
  repeats?: boolean;
  run?: (event: KeyboardEvent) => void;
}

const undoKeys = (history: Pick<History, "undo" | "redo">): Shortcut[] => [
  { shown: "Ctrl Z", does: "Undo", keys: /^ctrl\+z$/, repeats: true, run: history.undo },
  { shown: "Ctrl Shift Z", does: "Redo", keys: /^ctrl\+(shift\+z|y)$/, repeats: true, run: history.redo },
];

const isCutting = () => useSelection.getState().tab === "cut";

/** While cutting, the keys must not undo edits of the scene that are out of sight. */
const prepareHistory = {
  undo: () => (isCutting() ? undoMark() : designHistory.undo()),
  redo: () => isCutting() || designHistory.redo(),
};

function selectNothing() {
  if (isCutting()) dropPolygon();
  selectRegions([]);
}

function nudgeByKey({ key, shiftKey }: KeyboardEvent) {
  const along = (less: string, more: string) => (Number(key === more) - Number(key === less)) * (shiftKey ? 10 : 1);
  nudge([along("ArrowLeft", "ArrowRight"), along("ArrowUp", "ArrowDown")]);
}

export const SHORTCUTS: Partial<Record<Route | "everywhere", Shortcut[]>> = {
  everywhere: [
    {
      shown: "1 2 3 4",
      does: Object.values(ROUTES).join(", "),
      keys: /^(ctrl\+)?(shift\+)?[1-4]$/,
      run: ({ key }) => (location.hash = `#/${Object.keys(ROUTES)[Number(key) - 1]}`),
    },
    { shown: "Shift B", does: "Start or end a blackout", keys: /^shift\+b$/, run: toggleBlackout },
    { shown: "?", does: "This sheet", keys: /\?$/, run: () => useShell.setState({ sheet: "help" }) },
  ],
  prepare: [
    { shown: "Shift click", does: "Add a region to the selection" },
    { shown: "Drag", does: "Select the regions in a box" },
    { shown: "Esc", does: "Select nothing, and drop an open polygon", keys: /^escape$/, run: selectNothing },
    { shown: "Wheel, right drag", does: "Zoom and pan, while cutting" },
    { shown: "Ctrl S", does: "Apply the shader being typed" },
    ...undoKeys(prepareHistory),
  ],
  align: [
    {
      shown: "Arrows",
      does: "Nudge by 1 px; with Shift, 10 px",
      keys: /^(shift\+)?arrow/,
      repeats: true,
      run: nudgeByKey,
    },
    { shown: "Tab", does: "Next handle" },
    { shown: "Right click", does: "Add a handle, or change one" },
    { shown: "Delete", does: "Remove the handle", keys: /^(delete|backspace)$/, run: removeChosenHandle },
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
      shown: "L",
      does: "Select the other leg",
      keys: /^l$/,
      run: () => chooseLeg(currentLeg() === "live" ? "design" : "live"),
    },
    { shown: "Shift Enter", does: "Promote", keys: /^shift\+enter$/, run: promote },
    { shown: "R", does: "Start a bar now", keys: /^r$/, run: resync },
    { shown: "M", does: "MIDI learn", keys: /^m$/, run: toggleLearning },
    {
      shown: "Esc",
      does: "Stop learning",
      keys: /^escape$/,
      run: () => useLearning.setState({ isOn: false, armed: null }),
    },
    { shown: "Shift drag", does: "Move a knob finely" },
    { shown: "Double click", does: "Reset a knob" },
  ],
};

/** A list, a swatch or a file button keeps the focus after it is used, and must not keep the keys. */
const TEXT_FIELDS = "input:not([type=color], [type=file]), textarea, .monaco-editor";

export function listenForShortcuts() {
  addEventListener("keydown", (event) => {
    const { route } = useShell.getState();
    const isTyping = event.target instanceof Element && event.target.closest(TEXT_FIELDS);
    if (document.querySelector("dialog[open]") || isTyping || event.defaultPrevented || event.altKey) return;
    const keys = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${event.shiftKey ? "shift+" : ""}${event.key.toLowerCase()}`;
    const shortcut = [SHORTCUTS.everywhere, SHORTCUTS[route]].flat().find((each) => each?.keys?.test(keys));
    if (!shortcut) return;
    event.preventDefault();
    if (!event.repeat || shortcut.repeats) shortcut.run?.(event);
  });
}
