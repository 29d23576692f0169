// Plays design's sound in the browser, in step with design's clock.

import { create } from "zustand";
import { bulkSocket } from "../engine/connection";
import { isLoopback } from "../start/host";
import { useDesign } from "../state/design";
import { onBackgroundError } from "../state/notices";
import { confirmed } from "../state/questions";
import { now, useClock } from "./clock";
import { bytesOf } from "./sound";
import { activeLoop, useTimeline } from "./store";

const SAMPLE_RATE = 48000;
const TICK_MS = 40;
/** How much is scheduled ahead. A hidden page's timers fire only once a second. */
const AHEAD_S = 1.5;
/** Beyond this the sound starts again in step. The browser's audio clock itself moves in steps of 10 ms or so. */
const MAX_DRIFT_S = 0.035;
/** The browser needs this long to start a sound on time. */
const LEAD_S = 0.02;

/** A stretch of the piece, and the time on the audio clock at which it starts. */
interface Scheduled {
  from: number;
  to: number;
  startsAt: number;
  source: AudioBufferSourceNode;
}

export const useListening = create(() => ({ isOn: false }));

let context: AudioContext | undefined;
let stops: (() => void)[] = [];
let scheduled: Scheduled[] = [];
/** Each second of the piece that is near the playhead. Null stands for one that has been asked for. */
let seconds = new Map<number, AudioBuffer | null>();
let hasAgreed = false;

function bufferOf(base64: string) {
  const samples = new Int16Array(bytesOf(base64).buffer);
  const buffer = new AudioBuffer({ numberOfChannels: 2, length: samples.length / 2, sampleRate: SAMPLE_RATE });
  for (const channel of [0, 1]) {
    const data = buffer.getChannelData(channel);
    for (let frame = 0; frame < data.length; frame++) data[frame] = samples[2 * frame + channel]! / 32768;
  }
  return buffer;
}

/** Asks for one second at a time, so that a scrub builds no backlog. */
function fetchAround(time: number) {
  const { from = 0 } = activeLoop() ?? {};
  const wanted = [time, time + 1, time + 2, from, from + 1].map(Math.floor);
  for (const [second, buffer] of seconds) if (buffer && !wanted.includes(second)) seconds.delete(second);
  const missing = wanted.find((second) => !seconds.has(second));
  if (missing === undefined || [...seconds.values()].includes(null)) return;
  const store = seconds.set(missing, null);
  bulkSocket.call("scene.samples", { from: missing, seconds: 1 }).then(
    ({ pcm_b64 }) => {
      store.set(missing, bufferOf(pcm_b64));
      tick();
    },
    (error: unknown) => {
      store.delete(missing);
      onBackgroundError(error);
    },
  );
}

function silence() {
  for (const { source } of scheduled) source.stop();
  scheduled = [];
}

const endOf = ({ from, to, startsAt }: Scheduled) => startsAt + to - from;

/** How far what is heard is from the playhead. At the loop's ends one may have gone round before the other. */
function driftAt(heardAt: number, { from, startsAt }: Scheduled) {
  const drift = Math.abs(from + heardAt - startsAt - now());
  const loop = activeLoop();
  return loop ? Math.min(drift, Math.abs(drift - (loop.to - loop.from))) : drift;
}

/** Schedules on from a time of the piece, round the loop, for as far as there is sound. */
function schedule(audio: AudioContext, from: number, startsAt: number) {
  const loop = activeLoop();
  const isInLoop = loop !== undefined && now() < loop.to;
  const end = isInLoop ? loop.to : useTimeline.getState().piece.length;
  while (startsAt < audio.currentTime + AHEAD_S) {
    if (isInLoop && from >= end) from = loop.from + from - end;
    const buffer = seconds.get(Math.floor(from));
    if (!buffer || from >= end) return;
    const to = Math.min(Math.floor(from) + 1, end);
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    source.start(startsAt, from - Math.floor(from), to - from);
    scheduled.push({ from, to, startsAt, source });
    [from, startsAt] = [to, startsAt + to - from];
  }
}

/** A start between two samples is interpolated, which would click at each join. */
const onSample = (time: number) => Math.round(time * SAMPLE_RATE) / SAMPLE_RATE;

function tick() {
  if (!context) return;
  fetchAround(now());
  if (!useClock.getState().isPlaying || context.state !== "running") return silence();
  const latency = context.baseLatency + (context.outputLatency || 0);
  const heardAt = context.currentTime - latency;
  scheduled = scheduled.filter((each) => endOf(each) > heardAt);
  if (scheduled[0] && driftAt(heardAt, scheduled[0]) > MAX_DRIFT_S) silence();
  const last = scheduled.at(-1);
  if (last && endOf(last) > context.currentTime) return schedule(context, last.to, endOf(last));
  schedule(context, onSample(now() + latency + LEAD_S), onSample(context.currentTime + LEAD_S));
}

function restart() {
  silence();
  tick();
}

/** A page cannot tell which computer it runs on unless the address says so. A tablet or a phone runs no show. */
async function mayPlayHere() {
  const isShowMachine = isLoopback(location.hostname);
  if (hasAgreed || (!isShowMachine && matchMedia("(pointer: coarse)").matches)) return true;
  const place = isShowMachine ? "This page is on the show's own machine, so" : "If this is the show's own machine,";
  const text = `${place} the browser may play through the PA. Make sure that the system's default output is your headphones.`;
  return (hasAgreed = await confirmed("Play design's sound on this computer?", text, "Listen here"));
}

export function stopListening() {
  for (const stop of stops) stop();
  silence();
  void context?.close();
  [context, stops, seconds] = [undefined, [], new Map<number, AudioBuffer | null>()];
  useListening.setState({ isOn: false });
}

export async function startListening() {
  if (!(await mayPlayHere()) || context) return;
  context = new AudioContext({ sampleRate: SAMPLE_RATE });
  const timer = setInterval(tick, TICK_MS);
  stops = [
    () => clearInterval(timer),
    useClock.subscribe((clock, before) => (clock.laps === before.laps ? restart() : tick())),
    useTimeline.subscribe(
      ({ loop, isLooping }, before) => (loop !== before.loop || isLooping !== before.isLooping) && restart(),
    ),
    // An edit may have changed the mix. What is scheduled plays out meanwhile.
    useDesign.subscribe(({ accepted }, before) => accepted?.rev !== before.accepted?.rev && (seconds = new Map())),
  ];
  useListening.setState({ isOn: true });
  await context.resume();
}
