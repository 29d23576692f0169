import {
  ChevronFirst,
  ChevronLast,
  ChevronLeft,
  ChevronRight,
  Flag,
  Headphones,
  LocateFixed,
  Maximize2,
  Pause,
  Play,
  Repeat,
  SkipBack,
  StepBack,
  StepForward,
  ZoomIn,
  ZoomOut,
} from "lucide-react";
import { useRef } from "react";
import { IconButton, Toggle, UndoButtons } from "../controls/buttons";
import { runAction } from "../state/notices";
import { designHistory } from "../state/sceneEdits";
import { now, togglePlay, useClock } from "./clock";
import { Divider } from "./Divider";
import { startListening, stopListening, useListening } from "./listening";
import { addMarker } from "./markers";
import { barText, clockText } from "./model/time";
import { goTo, stepFrame, stepKey, stepMarker, toggleLoop, zoom } from "./navigation";
import { useOptions, useTimeline } from "./store";
import { useEachFrame } from "./usePlayhead";

function Readout() {
  const time = useRef<HTMLElement>(null);
  const bar = useRef<HTMLElement>(null);
  useEachFrame(() => {
    const texts = [
      [time.current, clockText(now())],
      [bar.current, barText(now(), useTimeline.getState().piece.tempo)],
    ] as const;
    for (const [element, text] of texts) if (element && element.textContent !== text) element.textContent = text;
  });
  return (
    <p className="readout">
      <b ref={time} role="timer" aria-label="Playhead" />
      <span ref={bar} role="timer" aria-label="Bar and beat" title="Bar and beat" />
    </p>
  );
}

function Steps() {
  return (
    <div className="steps">
      <IconButton icon={ChevronFirst} label="Previous marker" onClick={() => stepMarker(-1)} />
      <IconButton icon={StepBack} label="Previous key" onClick={() => stepKey(-1)} />
      <IconButton icon={ChevronLeft} label="Previous frame" onClick={() => stepFrame(-1)} />
      <IconButton icon={ChevronRight} label="Next frame" onClick={() => stepFrame(1)} />
      <IconButton icon={StepForward} label="Next key" onClick={() => stepKey(1)} />
      <IconButton icon={ChevronLast} label="Next marker" onClick={() => stepMarker(1)} />
    </div>
  );
}

export function TransportBar() {
  const isPlaying = useClock((clock) => clock.isPlaying);
  const isLooping = useTimeline((timeline) => timeline.isLooping);
  const isListening = useListening((listening) => listening.isOn);
  const follows = useOptions((options) => options.follows);
  return (
    <div className="transport-bar" role="toolbar" aria-label="Transport" data-repeats>
      <div>
        <IconButton icon={SkipBack} label="Go to the start" onClick={() => goTo(0)} />
        <IconButton
          className="icon primary"
          icon={isPlaying ? Pause : Play}
          label={isPlaying ? "Pause" : "Play"}
          onClick={togglePlay}
        />
        <Readout />
      </div>
      <Steps />
      <div>
        <IconButton icon={Repeat} label="Loop" aria-pressed={isLooping} onClick={toggleLoop} />
        <IconButton icon={Flag} label="Add a marker" onClick={() => addMarker()} />
        <Toggle
          className="quiet listen"
          aria-label="Listen here"
          title="Hear design's sound in this browser"
          isOn={isListening}
          onChange={(isOn) => (isOn ? runAction(startListening()) : stopListening())}
        >
          <Headphones /> <span>Listen here</span>
        </Toggle>
      </div>
      <Divider />
      <div className="zoom-tools">
        <IconButton
          icon={LocateFixed}
          label="Follow the playhead"
          aria-pressed={follows}
          onClick={() => useOptions.setState({ follows: !follows })}
        />
        <IconButton icon={ZoomOut} label="Zoom out" onClick={() => zoom(0.5)} />
        <IconButton icon={ZoomIn} label="Zoom in" onClick={() => zoom(2)} />
        <IconButton icon={Maximize2} label="Show the whole piece" onClick={() => zoom(0)} />
      </div>
      <div>
        <UndoButtons history={designHistory} />
      </div>
    </div>
  );
}
