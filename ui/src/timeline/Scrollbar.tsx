import { useEffect, useRef, type PointerEvent } from "react";
import { clamp, percent } from "../controls/scale";
import { endOf, timeOf } from "./model/viewport";
import { scrollBy, useTimeline } from "./store";

/** Shows which part of the piece is in view. The keys scroll by moving the playhead, so it takes no focus. */
export function Scrollbar() {
  const thumb = useRef<HTMLDivElement>(null);
  const lastX = useRef(0);
  useEffect(() => {
    function place() {
      const { view, piece } = useTimeline.getState();
      const [from, to] = [clamp(view.from / piece.extent), clamp(endOf(view) / piece.extent)];
      Object.assign(thumb.current?.style ?? {}, {
        left: `${from * 100}%`,
        width: percent(to - from),
        opacity: to - from < 1 ? 1 : 0,
      });
    }
    place();
    return useTimeline.subscribe(({ view }, before) => view !== before.view && place());
  }, []);

  function press({ currentTarget, target, clientX, pointerId }: PointerEvent) {
    currentTarget.setPointerCapture(pointerId);
    lastX.current = clientX;
    if (target === thumb.current) return;
    const { view, piece } = useTimeline.getState();
    const { left, width } = currentTarget.getBoundingClientRect();
    scrollBy((((clientX - left) / width) * piece.extent - timeOf(view, view.width / 2)) * view.pxPerS);
  }

  function drag({ currentTarget, clientX, pointerId }: PointerEvent) {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { view, piece } = useTimeline.getState();
    scrollBy(((clientX - lastX.current) / currentTarget.clientWidth) * piece.extent * view.pxPerS);
    lastX.current = clientX;
  }

  return (
    <div className="time-scrollbar" aria-hidden onPointerDown={press} onPointerMove={drag}>
      <div ref={thumb} />
    </div>
  );
}
