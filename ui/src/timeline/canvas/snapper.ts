import { now, useClock } from "../clock";
import type { Row } from "../model/lanes";
import { snappedShift } from "../model/snap";
import { useSound } from "../sound";
import { BANDS, useOptions, useTimeline } from "../store";
import { gridOf } from "./paint";
import type { Point } from "./pointers";

const REACH_PX = 7;

/** Gives the shift, near the wanted one, that puts one of `times` on a target. It also marks that target. */
export type Snapper = (times: number[], by: number, point: Point) => number;

interface Targets {
  /** The rows whose keys attract. */
  rows?: Row[];
  /** Says which times are themselves being moved, and so must not attract. */
  isMoving?: (time: number) => boolean;
  hasPlayhead?: boolean;
}

/** The targets are gathered once, as a drag begins. */
export function newSnapper({ rows = [], isMoving, hasPlayhead = true }: Targets = {}): Snapper {
  const { piece } = useTimeline.getState();
  const options = useOptions.getState();
  const times = [...piece.markers, ...rows.flatMap(({ keys }) => keys)].map(({ at }) => at);
  const playhead = hasPlayhead && !useClock.getState().isPlaying ? [now()] : [];
  const placed = [0, piece.length, ...playhead, ...times.filter((time) => !isMoving?.(time))];
  const onsets = BANDS.flatMap((band) => (options[band] ? useSound.getState().onsets[band] : []));
  return (times, wanted, { isFree }) => {
    const { view } = useTimeline.getState();
    const grid = options.beats ? { tempo: piece.tempo, beats: gridOf(view, piece.tempo) } : undefined;
    const targets = { placed, onsets, grid, reach: REACH_PX / view.pxPerS };
    const { by, on } = options.snaps && !isFree ? snappedShift(times, wanted, targets) : { by: wanted, on: undefined };
    useTimeline.setState({ snappedTo: on });
    return by;
  };
}

export const snappedTime = (snap: Snapper, point: Point) => Math.max(0, snap([0], point.time, point));

export const clearSnapLine = () => useTimeline.setState({ snappedTo: undefined });
