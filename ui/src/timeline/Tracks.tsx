// The ruler, the lanes and the playhead. The canvases are drawn in the frame after a change, outside React.

import { useEffect, useRef, useState } from "react";
import { useSize } from "../controls/useSize";
import { useDesign } from "../state/design";
import { drawLanes } from "./canvas/drawLanes";
import { drawRuler } from "./canvas/drawRuler";
import { LANES } from "./canvas/laneGestures";
import { listenToPointers } from "./canvas/pointers";
import { RULER } from "./canvas/rulerGestures";
import { checkEnds, now } from "./clock";
import { LaneHeads } from "./LaneHeads";
import { xOf } from "./model/viewport";
import { followPlayhead } from "./navigation";
import { Scrollbar } from "./Scrollbar";
import { SnapOptions } from "./SnapOptions";
import { useSound } from "./sound";
import { setWidth, useOptions, useTimeline } from "./store";
import { useEachFrame } from "./usePlayhead";

/** The heads are rendered for this much more than is in view, so that a scroll seldom renders them. */
const HEADS_STEP_PX = 200;

export function Tracks() {
  const ruler = useRef<HTMLCanvasElement>(null);
  const lanes = useRef<HTMLCanvasElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const playhead = useRef<HTMLDivElement>(null);
  const isStale = useRef(true);
  const [headsTop, setHeadsTop] = useState(0);
  const { width, height } = useSize(lanes);
  const rulerHeight = useSize(ruler).height;
  const revealed = useTimeline((timeline) => timeline.revealed);

  useEffect(() => {
    if (width > 0) setWidth(width);
    isStale.current = true;
  }, [width, height, rulerHeight]);

  useEffect(() => {
    const markStale = () => (isStale.current = true);
    const stops = [
      listenToPointers(ruler.current!, RULER),
      listenToPointers(lanes.current!, { ...LANES, scrollTop: () => scroller.current!.scrollTop }),
      ...[useTimeline, useSound, useOptions, useDesign].map((store) => store.subscribe(markStale)),
    ];
    void document.fonts.ready.then(markStale);
    return () => stops.forEach((stop) => stop());
  }, []);

  useEffect(() => {
    const line = useTimeline.getState().lines.find(({ lane }) => lane.id === revealed);
    if (line) scroller.current!.scrollTop = line.at;
    useTimeline.setState({ revealed: undefined });
  }, [revealed]);

  useEachFrame(() => {
    if (!ruler.current || !lanes.current || !scroller.current || !playhead.current) return;
    checkEnds();
    followPlayhead();
    const { view } = useTimeline.getState();
    if (isStale.current && width > 0) {
      isStale.current = false;
      drawLanes(lanes.current, scroller.current.scrollTop, height);
      drawRuler(ruler.current, rulerHeight);
      // Tests find a time's place from these.
      Object.assign(lanes.current.dataset, { from: view.from, pxPerS: view.pxPerS });
    }
    const x = xOf(view, now());
    playhead.current.style.transform = `translateX(${x}px)`;
    playhead.current.style.visibility = x >= 0 && x <= view.width ? "" : "hidden";
  });

  return (
    <section className="tracks panel" aria-label="Tracks" tabIndex={-1}>
      <SnapOptions />
      <canvas ref={ruler} className="ruler" style={{ width }} role="img" aria-label="Ruler and waveform" />
      <div
        ref={scroller}
        className="lanes scroll"
        onScroll={({ currentTarget: { scrollTop } }) => {
          isStale.current = true;
          setHeadsTop(Math.floor(scrollTop / HEADS_STEP_PX) * HEADS_STEP_PX);
        }}
      >
        <LaneHeads top={headsTop - HEADS_STEP_PX} bottom={headsTop + height + 2 * HEADS_STEP_PX} />
        <canvas ref={lanes} role="img" aria-label="Spans and keys" />
      </div>
      <Scrollbar />
      <div ref={playhead} className="playhead" />
    </section>
  );
}
