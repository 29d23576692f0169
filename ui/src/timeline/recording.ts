// Records a knob's moves as keys. While it lasts, an override on design shows them.

import { fastSocket } from "../engine/connection";
import { latestOnly } from "../engine/latestOnly";
import type { Channels } from "../engine/protocol";
import { onEvent } from "../engine/telemetry";
import { setKnob } from "../perform/knobs";
import { shaped } from "../scene/keys";
import { sendNow } from "../state/design";
import { onBackgroundError } from "../state/notices";
import { now, useClock } from "./clock";
import { commit, mayHaveKeys } from "./commit";
import { hasOtherDriver, valueAt, type Row } from "./model/lanes";
import { keysWithin, NOTHING } from "./model/selection";
import { thinned, withMove, withTake, type Sample } from "./model/thinning";
import { useTimeline } from "./store";

/** The keys stay within this share of the row's range from the moves. */
const TOLERANCE = 0.015;

const { getState, setState } = useTimeline;

/** An override of the opacity is a share of the scene's, as in the mixer. */
export const isShare = (row: Row) => row.param === "@opacity";

/** The last position of whichever knob moved last. */
let knob: { value: number; isShare: boolean } | undefined;
/** What the engine last said of the row's override and slider. */
let polled: { override?: number; slider?: number } | undefined;
let isFaderHeld = false;
let lastMoveAt = 0;
/** Counts the page's own writes, so that a reading from before one is not taken for a move. */
let writes = 0;

const armedRow = () => getState().piece.rows.get(getState().armed ?? "");

function sampleOf(row: Row): Sample {
  const [at, own] = [now(), Number(valueAt(row, now(), getState().piece))];
  return { at, value: !knob ? own : knob.isShare ? knob.value * own : knob.value };
}

function recordMove(row: Row, value: number, isShare: boolean) {
  knob = { value, isShare };
  if (!useClock.getState().isPlaying) return;
  const sample = sampleOf(row);
  setState(({ take }) => ({ take: withMove(take, sample, lastMoveAt) }));
  lastMoveAt = sample.at;
}

async function setOverride(row: Row, value: number | null) {
  if (!row.param) return;
  writes++;
  polled = undefined;
  await setKnob({ binding: row.bindingId, param: row.param }, "design", value);
  writes++;
  polled = undefined;
}

/** Writes what has been recorded. The override goes once the keys are in, so that the picture does not flicker. */
async function finishTake(row: Row) {
  const take = getState().take.filter(({ at }) => at <= lastMoveAt);
  // The knob that drove the row drives it no longer, so there is nothing more to record from it.
  setState({ take: [], ...(take.length > 0 && hasOtherDriver(row) && { armed: undefined }) });
  knob = undefined;
  if (take.length > 0) {
    const valueBefore = hasOtherDriver(row) ? take[0]!.value : Number(row.fixed);
    const moves = thinned(take, TOLERANCE * (row.max - row.min)).map(({ at, value }) => ({
      at,
      value: Number(value.toPrecision(3)),
    }));
    commit({
      rows: new Map([[row.id, { keys: withTake(row.keys, moves, valueBefore) }]]),
      clips: [],
      selection: NOTHING,
    });
    const written = getState().piece.rows.get(row.id);
    if (written) setState({ selection: keysWithin(written, take[0]!.at, take.at(-1)!.at) });
    await sendNow();
  }
  if (!isFaderHeld || getState().armed !== row.id) await setOverride(row, null);
}

export function moveFader(row: Row, value: number) {
  isFaderHeld = true;
  recordMove(row, value, isShare(row));
  return setOverride(row, value);
}

export function releaseFader() {
  const row = armedRow();
  if (!isFaderHeld) return;
  isFaderHeld = false;
  if (row) void finishTake(row);
}

export function disarm() {
  const row = armedRow();
  isFaderHeld = false;
  setState({ armed: undefined });
  if (row) void finishTake(row);
}

export async function arm(row: Row) {
  if (!(await mayHaveKeys([row]))) return;
  disarm();
  knob = polled = undefined;
  setState({ armed: row.id, focus: { laneId: row.laneId, rowId: row.id }, selection: NOTHING });
}

/** Another page, or a MIDI knob that was learnt for it, may move the row's override or its slider. */
async function pollKnobs(row: Row) {
  const writesBefore = writes;
  const { overrides, sliders } = await fastSocket.call("param.list", { leg: "design" });
  if (writes !== writesBefore || isFaderHeld || getState().armed !== row.id) return;
  const before = polled;
  const override = overrides[row.bindingId]?.[row.param ?? ""];
  const slider = row.driver?.driver === "ui.slider" ? sliders[String(row.driver.name)] : undefined;
  polled = { override, slider };
  if (before && override !== undefined && override !== before.override) recordMove(row, override, isShare(row));
  else if (before && slider !== undefined && slider !== before.slider)
    recordMove(row, shaped(row.driver!, slider), false);
}

function onControl({ on, value }: Channels["cue"]) {
  const row = armedRow();
  const driver = row?.driver;
  if (!driver) return;
  const isItsKnob =
    "cc" in on && driver.driver === "midi.cc" && driver.cc === on.cc && (driver.channel ?? on.channel) === on.channel;
  const isItsAddress = "osc" in on && driver.driver === "osc.value" && driver.address === on.osc && !driver.index;
  const isItsChannel =
    "dmx" in on && driver.driver === "dmx" && driver.channel === on.dmx && driver.universe === on.universe;
  if (isItsKnob || isItsAddress || isItsChannel) recordMove(row, shaped(driver, value), false);
}

/** Listens to the knobs, until the function that it gives is called. */
export function followKnobs() {
  const stops = [
    onEvent("cue", onControl),
    onEvent("transport", () => {
      const row = armedRow();
      if (!row) return;
      // A knob that stands still is sampled too, or its rest would become a slope.
      const { take } = getState();
      if (take.length > 0 && now() > take.at(-1)!.at) setState({ take: [...take, sampleOf(row)] });
      void latestOnly("recording", () => pollKnobs(row).catch(onBackgroundError));
    }),
    // A pause, a seek and a lap of the loop each end the take.
    useClock.subscribe(() => {
      const row = armedRow();
      if (row && getState().take.length > 0) void finishTake(row);
    }),
  ];
  const dropOverride = () => void (armedRow() && setOverride(armedRow()!, null));
  addEventListener("pagehide", dropOverride);
  return () => {
    removeEventListener("pagehide", dropOverride);
    stops.forEach((stop) => stop());
    disarm();
  };
}
