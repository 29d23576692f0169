// A control keeps the focus after it is clicked, and would then take Space, Enter, arrows or letters that were meant for
// something else. So a control takes keys only if the focus came to it by Tab.

const CONTROLS = "button, a, select, [role=slider], input:is([type=color], [type=file], [type=checkbox], [type=range])";
const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];

const clicked = new WeakSet<EventTarget>();
let isTabbing = false;

function noteClick({ target }: PointerEvent) {
  isTabbing = false;
  if (!(target instanceof Element)) return;
  const control = target.closest(CONTROLS) ?? target.closest("label")?.control;
  if (control?.matches(CONTROLS)) clicked.add(control);
}

/** Whether the key is one that text is written with, and so no shortcut, no modifier and not Tab. */
export const isPlainKey = ({ key, ctrlKey, metaKey }: KeyboardEvent) =>
  !ctrlKey && !metaKey && key !== "Tab" && !MODIFIERS.includes(key);

/** Keeps the key from a control that was clicked, and says whether it did. */
export function keepFromClickedControl(event: KeyboardEvent) {
  const { target, key, repeat, altKey } = event;
  isTabbing = key === "Tab";
  if (!(target instanceof HTMLElement)) return false;
  // A held Enter would press a button over and over.
  if (key === "Enter" && repeat && target.matches("button:not([data-repeats], [data-repeats] *)"))
    event.preventDefault();
  // Space and Enter press a button whatever is held with them.
  const isStray = key === " " || key === "Enter" || (isPlainKey(event) && !altKey && !/^(Escape|F\d+)$/.test(key));
  if (!isStray || !clicked.has(target)) return false;
  event.preventDefault();
  event.stopPropagation();
  target.blur();
  return true;
}

export function watchFocus() {
  addEventListener("pointerdown", noteClick, true);
  addEventListener("focusin", ({ target }) => isTabbing && target && clicked.delete(target));
}
