import { beatsAt, secondsAt, type Tempo } from "./time";

export interface SnapTargets {
  /** Markers, keys, the playhead and the piece's ends. They win over the others, since someone put them there. */
  placed: number[];
  onsets: number[];
  grid?: { tempo: Tempo; beats: number };
  /** How far a time may be pulled, in seconds. */
  reach: number;
}

function nearestOf(times: number[], time: number, reach: number) {
  let nearest: number | undefined;
  for (const each of times) {
    if (Math.abs(each - time) > reach) continue;
    [nearest, reach] = [each, Math.abs(each - time)];
  }
  return nearest;
}

function snapTarget(time: number, { placed, onsets, grid, reach }: SnapTargets) {
  const line = grid ? [secondsAt(Math.round(beatsAt(time, grid.tempo) / grid.beats) * grid.beats, grid.tempo)] : [];
  return nearestOf(placed, time, reach) ?? nearestOf([...onsets, ...line], time, reach);
}

/** Moves some times together by about `by`, so that whichever is nearest to a target lands `on` it. */
export function snappedShift(times: number[], by: number, targets: SnapTargets): { by: number; on?: number } {
  const pulls = times.flatMap((time) => {
    const on = snapTarget(time + by, targets);
    return on === undefined ? [] : [{ by: on - time, on }];
  });
  return pulls.sort((a, b) => Math.abs(a.by - by) - Math.abs(b.by - by))[0] ?? { by };
}
