// A double click or a double tap presses a button once. Its second half may land on the same button, or on whatever the
// first half put there, so the place is covered for a moment, whatever is under it.

/** The longest double click, as most systems are set. */
export const DOUBLE_PRESS_MS = 500;
const REACH_PX = { mouse: 10, finger: 26 };

const PRESSABLE = "button, a, .button, [role=alert]";
/** Marks a button that is meant to be pressed fast, or a group of them. */
const REPEATING = "[data-repeats]";

function cover(host: Element, x: number, y: number, reach: number) {
  const patch = document.createElement("div");
  const size = `width: ${2 * reach}px; height: ${2 * reach}px`;
  patch.style.cssText = `position: fixed; z-index: 1000; left: ${x - reach}px; top: ${y - reach}px; ${size}`;
  // A browser moves a tap to the nearest thing that looks pressable, so the patch must be such a thing.
  patch.style.cursor = "pointer";
  patch.style.touchAction = "manipulation";
  patch.style.setProperty("-webkit-tap-highlight-color", "transparent");
  for (const type of ["mousedown", "click"]) patch.addEventListener(type, (event) => event.preventDefault());
  host.append(patch);
  setTimeout(() => patch.remove(), DOUBLE_PRESS_MS);
}

export function guardAgainstDoublePresses() {
  let reach = REACH_PX.mouse;
  const notePointer = ({ pointerType }: PointerEvent) =>
    (reach = REACH_PX[pointerType === "mouse" ? "mouse" : "finger"]);
  function onClick(event: MouseEvent) {
    const { target, detail, clientX, clientY } = event;
    // A click that comes from the keyboard has no count and no place.
    if (detail === 0 || !(target instanceof Element) || !target.closest(PRESSABLE) || target.closest(REPEATING)) return;
    // A dialog lies above all else, and may or may not outlast the press.
    for (const host of [document.body, target.closest("dialog")]) if (host) cover(host, clientX, clientY, reach);
  }
  addEventListener("pointerdown", notePointer, true);
  addEventListener("click", onClick, true);
}
