// Seconds, beats and bars.

export const BEATS_PER_BAR = 4;
/** One step of the playhead or of a nudge. */
export const FRAME_S = 1 / 60;

export interface Tempo {
  bpm: number;
  /** The seconds of the first bar line. */
  firstBeat: number;
}

export const beatLength = ({ bpm }: Tempo) => 60 / bpm;
export const beatsAt = (seconds: number, tempo: Tempo) => (seconds - tempo.firstBeat) / beatLength(tempo);
export const secondsAt = (beats: number, tempo: Tempo) => tempo.firstBeat + beats * beatLength(tempo);

export const toThousandths = (time: number) => Math.round(time * 1000) / 1000;

/** As in 1:02.500. */
export function clockText(seconds: number, decimals = 3) {
  const whole = Number(Math.max(0, seconds).toFixed(decimals));
  const rest = (whole % 60).toFixed(decimals);
  return `${Math.floor(whole / 60)}:${whole % 60 < 10 ? "0" : ""}${rest}`;
}

/** Reads "62.5" or "1:02.5". */
export function parseClock(text: string) {
  const [, minutes = "0", seconds] = /^\s*(?:(\d+)\s*:\s*)?(\d+[.,]?\d*|[.,]\d+)\s*s?\s*$/i.exec(text) ?? [];
  return seconds === undefined ? undefined : 60 * Number(minutes) + Number(seconds.replace(",", "."));
}

/** As in 17.3, the third beat of bar 17. What comes before the first bar line is in bar 0. */
export function barText(seconds: number, tempo: Tempo) {
  // A time that was rounded to the millisecond may be just short of its beat.
  const beat = Math.floor(beatsAt(seconds + 0.001, tempo));
  const bar = Math.floor(beat / BEATS_PER_BAR);
  return `${bar + 1}.${beat - bar * BEATS_PER_BAR + 1}`;
}

/** The beats between grid lines that are at least so many seconds apart: a power of two, from a quarter up. */
export const gridBeats = (minSeconds: number, tempo: Tempo) =>
  2 ** Math.max(-2, Math.ceil(Math.log2(minSeconds / beatLength(tempo))));
