// What presses do on the markers, the ruler and the waveform.

import { play, pause, seek, useClock } from "../clock";
import { addMarker, changeMarker } from "../markers";
import { NOTHING } from "../model/selection";
import { xOf } from "../model/viewport";
import { setLoop } from "../navigation";
import { useTimeline } from "../store";
import { flags, STRIPS } from "./drawRuler";
import type { Gesture, Point, Target } from "./pointers";
import { clearSnapLine, newSnapper, snappedTime } from "./snapper";

const { getState, setState } = useTimeline;

const reachOf = ({ isFinger }: Point) => (isFinger ? 14 : 5);

const markerAt = (point: Point) =>
  point.y < STRIPS.markers
    ? flags.findLast(({ left, right }) => point.x >= left - reachOf(point) && point.x <= right)?.index
    : undefined;

/** If the point is on an end of the loop, the time of the other end. */
function fixedLoopEnd(point: Point) {
  const { loop, view, isLooping } = getState();
  if (!loop || !isLooping || point.y < STRIPS.markers || point.y >= STRIPS.ruler) return undefined;
  const isOn = (time: number) => Math.abs(xOf(view, time) - point.x) <= reachOf(point);
  return isOn(loop.to) ? loop.from : isOn(loop.from) ? loop.to : undefined;
}

function dragMarker(index: number, start: Point): Gesture {
  const { at } = getState().piece.markers[index]!;
  const snap = newSnapper({ isMoving: (time) => time === at });
  setState({ selection: { ...NOTHING, marker: index } });
  return {
    tap: () => seek(at),
    drag: (to) => setState({ draggedMarker: { index, at: Math.max(0, at + snap([at], to.time - start.time, to)) } }),
    drop: () => changeMarker(index, { at: getState().draggedMarker?.at }),
    end: () => setState({ draggedMarker: undefined, snappedTo: undefined }),
  };
}

function dragLoop(start: Point, fixedEnd?: number): Gesture {
  const snap = newSnapper();
  const anchor = fixedEnd ?? snappedTime(snap, start);
  return { drag: (to) => setLoop(anchor, snappedTime(snap, to)), end: clearSnapLine };
}

/** A press snaps, so that the playhead can be put on an onset. A drag is free, and holds the clock while it lasts. */
function scrub(start: Point): Gesture {
  // The waveform is where the first beat is looked for, and until it is found the beats are in the wrong places.
  const hasBeats = start.y < STRIPS.ruler;
  const jump = () => seek(snappedTime(newSnapper({ hasPlayhead: false, hasBeats }), start));
  let resumes = false;
  // A finger may be the first of two that pinch.
  if (!start.isFinger) jump();
  return {
    takesVertical: true,
    tap: () => start.isFinger && jump(),
    drag({ time }) {
      if (getState().snappedTo !== undefined) clearSnapLine();
      if (useClock.getState().isPlaying) {
        resumes = true;
        pause();
      }
      seek(time);
    },
    end() {
      clearSnapLine();
      if (resumes) play();
    },
  };
}

export const RULER: Target = {
  zoomsByWheel: true,
  press(point) {
    const [marker, fixedEnd] = [markerAt(point), fixedLoopEnd(point)];
    if (marker !== undefined) return dragMarker(marker, point);
    return fixedEnd !== undefined || point.isAdding ? dragLoop(point, fixedEnd) : scrub(point);
  },
  doublePress(point) {
    if (point.y >= STRIPS.markers) return;
    if (markerAt(point) === undefined) addMarker(snappedTime(newSnapper(), point));
    clearSnapLine();
    // The field is there once the panel has shown the marker.
    requestAnimationFrame(() => document.querySelector<HTMLInputElement>("input[name=marker]")?.select());
  },
  cursorAt: (point) =>
    markerAt(point) !== undefined ? "grab" : fixedLoopEnd(point) !== undefined ? "ew-resize" : "text",
};
