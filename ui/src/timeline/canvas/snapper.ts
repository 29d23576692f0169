import type { Key } from "../../scene/keys";
import { now, useClock } from "../clock";
import { gridOf } from "../model/grid";
import { snappedShift } from "../model/snap";
import { beatLength, toThousandths } from "../model/time";
import { useSound } from "../sound";
import { BANDS, useOptions, useTimeline } from "../store";
import type { Point } from "./pointers";

const REACH_PX = 7;

/** Gives the shift, near the wanted one, that puts one of `times` on a target. It also marks that target. */
export type Snapper = (times: number[], by: number, point: Point) => number;

interface Targets {
  /** The keys that attract. */
  keys?: Key[];
  /** Says which times are themselves being moved, and so must not attract. */
  isMoving?: (time: number) => boolean;
  hasPlayhead?: boolean;
  hasBeats?: boolean;
}

/** The targets are gathered once, as a drag begins. */
export function newSnapper({ keys = [], isMoving, hasPlayhead = true, hasBeats = true }: Targets = {}): Snapper {
  const { piece } = useTimeline.getState();
  const options = useOptions.getState();
  const times = [...piece.markers, ...keys].map(({ at }) => at);
  const playhead = hasPlayhead && !useClock.getState().isPlaying ? [now()] : [];
  const placed = [0, piece.length, ...playhead, ...times.filter((time) => !isMoving?.(time))];
  const onsets = BANDS.flatMap((band) => (options[band] ? useSound.getState().onsets[band] : []));
  return (times, wanted, { isFree }) => {
    const { view } = useTimeline.getState();
    const drawn = gridOf(view, piece.tempo);
    // Single beats attract even while they are too close to be drawn.
    const beats = beatLength(piece.tempo) * view.pxPerS > REACH_PX ? Math.min(drawn, 1) : drawn;
    const grid = options.beats && hasBeats ? { tempo: piece.tempo, beats } : undefined;
    const targets = { placed, onsets, grid, reach: REACH_PX / view.pxPerS };
    const { by, on } = options.snaps && !isFree ? snappedShift(times, wanted, targets) : { by: wanted, on: undefined };
    useTimeline.setState({ snappedTo: on });
    return by;
  };
}

/** Rounded as keys are, so that a playhead that is put on a cut shows what comes after it. */
export const snappedTime = (snap: Snapper, point: Point) => toThousandths(Math.max(0, snap([0], point.time, point)));

export const clearSnapLine = () => useTimeline.setState({ snappedTo: undefined });
