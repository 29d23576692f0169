// Design's clock, as the page knows it. The engine reports it 30 times a second, and the page counts on in between.

import { create } from "zustand";
import { clamp } from "../controls/scale";
import { fastSocket } from "../engine/connection";
import { latestOnly } from "../engine/latestOnly";
import type { Clocks } from "../engine/protocol";
import { latest, onEvent } from "../engine/telemetry";
import { succeeds } from "../state/notices";
import { Reports } from "./model/reports";
import { activeLoop, useTimeline } from "./store";

/** A report can come late but never early, so one that is behind corrects a smaller share of the difference. */
const CORRECTION = { ahead: 0.2, behind: 0.02 };

/** `jumps` rises at each seek that is not the loop's own. */
export const useClock = create(() => ({ isPlaying: false, jumps: 0, laps: 0 }));

let anchor = { seconds: 0, atMs: 0 };
let unsent: { seek?: number; paused?: boolean } = {};
let unanswered = 0;
let lastChecked = 0;
let reports = new Reports();

export const now = () =>
  anchor.seconds + (useClock.getState().isPlaying ? (performance.now() - anchor.atMs) / 1000 : 0);

function setAnchor(seconds: number) {
  anchor = { seconds, atMs: performance.now() };
  reports = new Reports();
}

function correct(seconds: number) {
  anchor.seconds += seconds;
  reports.noteCorrection(seconds);
}

/** The page's clock changes at once. One request is in flight, and the next carries all that was asked meanwhile. */
function request(change: typeof unsent, count: "jumps" | "laps" = "jumps") {
  // Until the engine has accepted the piece, a pause would stop a look that nothing offers to play again.
  if (!latest("transport")?.design.length) return;
  setAnchor(change.seek ?? now());
  lastChecked = anchor.seconds;
  useClock.setState((clock) => ({
    isPlaying: change.paused === undefined ? clock.isPlaying : !change.paused,
    [count]: clock[count] + Number(change.seek !== undefined),
  }));
  unsent = { ...unsent, ...change };
  unanswered++;
  void latestOnly("transport", () => {
    const params = { ...unsent, leg: "design" } as const;
    unsent = {};
    return succeeds(fastSocket.call("transport.set", params));
  }).then(() => unanswered--);
}

const length = () => useTimeline.getState().piece.length;

export const seek = (seconds: number) => request({ seek: clamp(seconds, 0, length()) });
export const pause = () => request({ paused: true });

export function play() {
  const { from, to } = activeLoop() ?? { from: 0, to: length() };
  request({ paused: false, ...((now() < from || now() >= to - 0.001) && { seek: from }) });
}

export const togglePlay = () => (useClock.getState().isPlaying ? pause() : play());

/** Goes round the loop, and pauses at the end. Reports call it too, since a hidden page has no frames. */
export function checkEnds() {
  if (!useClock.getState().isPlaying) return;
  const [before, time, loop] = [lastChecked, now(), activeLoop()];
  lastChecked = time;
  // The overshoot is carried over, so that the loop keeps its beat.
  if (loop && before < loop.to && time >= loop.to)
    request({ seek: loop.from + ((time - loop.to) % (loop.to - loop.from)) }, "laps");
  else if (time >= length()) request({ paused: true, seek: length() });
}

function onReport({ design }: Clocks, before?: Clocks) {
  if (design.length === null || unanswered > 0) return;
  // A scene that has just become a piece waits at its start, and so does one that ran out long ago.
  if (before?.design.length === null || (!design.paused && design.seconds > design.length + 1))
    return request({ paused: true, seek: 0 });
  const ahead = design.seconds - now();
  const verdict = reports.judge(design.seconds, ahead, performance.now());
  const hasToggled = design.paused === useClock.getState().isPlaying;
  // Setting the clock back would record over the take's last moves.
  const mustRunOn = ahead < 0 && useTimeline.getState().take.length > 0;
  if (hasToggled || verdict === "seek" || (design.paused && verdict !== "near")) {
    setAnchor((lastChecked = design.seconds));
    useClock.setState(({ jumps }) => ({ isPlaying: !design.paused, jumps: jumps + 1 }));
  } else if (design.paused) setAnchor(design.seconds);
  else if (verdict === "near") correct(CORRECTION[ahead > 0 ? "ahead" : "behind"] * ahead);
  else if (verdict === "lag" && !mustRunOn) correct(ahead);
  checkEnds();
}

/** Follows the engine's reports, until the function that it gives is called. */
export function followClock() {
  let before: Clocks | undefined;
  const stop = onEvent("transport", (clocks) => {
    onReport(clocks, before);
    before = clocks;
  });
  return () => {
    stop();
    setAnchor(now());
    useClock.setState({ isPlaying: false });
  };
}
