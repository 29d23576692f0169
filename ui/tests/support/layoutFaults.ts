// A check of a page's layout that knows nothing of the route, so that it also covers controls that are added later.

/**
 * Runs in the page, and so can use nothing from outside itself. Returns a line for each fault.
 * `pinned` names what must be on the screen with no scrolling.
 */
export function layoutFaults({ isPhone, pinned }: { isPhone: boolean; pinned: string[] }) {
  const CONTROLS = "button, a[href], input:not(.unseen), textarea, select, label.button, [role=slider]";
  // A name may end in an ellipsis. A warning may not.
  const WARNINGS =
    ".top-notes > *, .leg-badge, [data-tone=bad], .verdict [data-tone=warn], [role=alert], .caution, .binding-problem, .dark-notice, dialog h2";
  const MIN_TARGET_PX = isPhone ? 32 : 24;
  const MIN_LIST_PX = 44;
  const MIN_FIELD_FONT_PX = 16;

  const ancestorsOf = (element: Element): Element[] =>
    element.parentElement && !element.matches("dialog, [popover]")
      ? [element.parentElement, ...ancestorsOf(element.parentElement)]
      : [];
  const scrolls = (element: Element) =>
    /auto|scroll/.test(getComputedStyle(element).overflowY) && element.scrollHeight > element.clientHeight;
  const fitsAcross = (inner: DOMRect, outer: DOMRect) => inner.left > outer.left - 1 && inner.right < outer.right + 1;
  const fitsDown = (inner: DOMRect, outer: DOMRect) => inner.top > outer.top - 1 && inner.bottom < outer.bottom + 1;

  /** Scrolls only as a finger can. `scrollIntoView` would also move boxes whose overflow is hidden. */
  function scrollTo(element: Element) {
    const middleOf = ({ top, height }: DOMRect) => top + height / 2;
    for (const box of ancestorsOf(element).filter(scrolls))
      box.scrollTop += middleOf(element.getBoundingClientRect()) - middleOf(box.getBoundingClientRect());
  }

  function isClipped(element: Element) {
    const rect = element.getBoundingClientRect();
    // What is higher than its list is seen by scrolling, if the list has room for a finger.
    const list = ancestorsOf(element).find(scrolls)?.clientHeight ?? 0;
    const isLong = list >= MIN_LIST_PX && rect.height > list;
    const clips = ancestorsOf(element)
      .filter((box) => getComputedStyle(box).overflow !== "visible")
      .map((box) => box.getBoundingClientRect());
    return [...clips, new DOMRect(0, 0, innerWidth, innerHeight)].some(
      (clip) => !fitsAcross(rect, clip) || !(isLong || fitsDown(rect, clip)),
    );
  }

  function coverOf(element: Element) {
    const { left, top, width, height } = element.getClientRects()[0]!;
    // While MIDI learn is on, a button lies over each control on purpose. So do the outputs' views, which overlap.
    const own = element.closest(element.matches(".view-box") ? "[role=application]" : ".learnable") ?? element;
    return [0.3, 0.5, 0.7]
      .map((share) => document.elementFromPoint(left + share * width, top + height / 2))
      .find((hit) => !own.contains(hit) && !hit?.contains(own));
  }

  function hasCutText(element: Element) {
    const mayShorten = !element.matches(WARNINGS);
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const parent = texts.currentNode.parentElement!;
      const boxes = [parent, ...ancestorsOf(parent)].filter((box) => element.contains(box));
      if (!parent.checkVisibility() || element.matches("select, textarea")) continue;
      if (mayShorten && boxes.some((box) => getComputedStyle(box).textOverflow === "ellipsis")) continue;
      const range = document.createRange();
      range.selectNode(texts.currentNode);
      const limits = boxes.filter((box) => box === element || getComputedStyle(box).overflow !== "visible");
      const text = range.getBoundingClientRect();
      const mayRunOn = mayShorten || boxes.some(scrolls);
      const fits = (limit: DOMRect) => fitsAcross(text, limit) && (mayRunOn || fitsDown(text, limit));
      if (texts.currentNode.textContent?.trim() && !limits.every((box) => fits(box.getBoundingClientRect())))
        return true;
    }
    return false;
  }

  function faultOf(element: Element) {
    scrollTo(element);
    const { width, height } = element.getBoundingClientRect();
    const { display, fontSize } = getComputedStyle(element);
    // A handle on a picture goes wherever it is dragged.
    if (!element.closest("[role=application]") && isClipped(element)) return "is cut off";
    const cover = coverOf(element);
    if (cover !== undefined) return `is covered by ${cover?.outerHTML.slice(0, 80)}`;
    if (hasCutText(element)) return "has text that is cut off";
    if (element.matches(CONTROLS) && display !== "inline" && Math.min(width, height) < MIN_TARGET_PX - 0.5)
      return `is only ${Math.round(width)} by ${Math.round(height)} px`;
    if (
      isPhone &&
      element.matches("input:not([type=color]), textarea, select") &&
      parseFloat(fontSize) < MIN_FIELD_FONT_PX
    )
      return "has text so small that iOS zooms in";
  }

  const scope = document.querySelector("dialog[open], :popover-open") ?? document.body;
  const positions = [scope, ...scope.querySelectorAll("*")].filter(scrolls).map((box) => [box, box.scrollTop] as const);
  const elements = [...scope.querySelectorAll(`${CONTROLS}, ${WARNINGS}`)].filter(
    (element) => element.checkVisibility() && !element.closest(".monaco-editor, .monaco-aria-container"),
  );
  const nameOf = (element: Element) => element.ariaLabel ?? element.textContent.trim();
  const missing = pinned.filter((name) => !elements.some((element) => nameOf(element) === name && !isClipped(element)));
  const faults = elements.flatMap((element) => {
    const fault = faultOf(element);
    return fault ? `"${nameOf(element).slice(0, 60)}" ${fault}` : [];
  });
  for (const [box, top] of positions) box.scrollTop = top;
  if (elements.length === 0) faults.push("The page has no controls");
  if (document.documentElement.scrollWidth > innerWidth) faults.push("The page is wider than the screen");
  return [...missing.map((name) => `"${name}" is not in view`), ...faults];
}
