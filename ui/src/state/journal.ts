import { create } from "zustand";
import { fastSocket } from "../engine/connection";
import type { Change, FrameStats, LogLine } from "../engine/protocol";

export const STATS_KEPT = 240;
const LINES_KEPT = 500;

/** What the engine has reported, oldest first. */
export const useJournal = create<{ stats: FrameStats[]; log: (LogLine & { serial: number })[]; changes: Change[] }>(
  () => ({ stats: [], log: [], changes: [] }),
);

let serial = 0;

export function recordStats(sample: FrameStats) {
  useJournal.setState(({ stats }) => ({ stats: [...stats, sample].slice(-STATS_KEPT) }));
}

export function recordLogLine(line: LogLine) {
  useJournal.setState(({ log }) => ({ log: [...log, { ...line, serial: ++serial }].slice(-LINES_KEPT) }));
}

/** Takes in what the engine said while the page was not listening. Lines of an earlier engine stay. */
export async function readLog() {
  const { lines } = await fastSocket.call("log.list");
  const since = lines[0]?.ts_ms ?? Infinity;
  const listed = lines.map((line) => ({ ...line, serial: ++serial }));
  useJournal.setState(({ log }) => ({
    log: [...log.filter(({ ts_ms }) => ts_ms < since), ...listed].slice(-LINES_KEPT),
  }));
}

export async function readChanges() {
  useJournal.setState({ changes: (await fastSocket.call("changes.list")).entries });
}
