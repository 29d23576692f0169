/** Maps a fader's travel, 0 to 1, to a value and back. */
export interface Scale {
  min: number;
  max: number;
  /** The travel of one press of an arrow key. */
  notch: number;
  /** Whether the middle of the travel is neutral, so that the bar grows from there. */
  isCentred?: boolean;
  valueAt: (travel: number) => number;
  travelOf: (value: number) => number;
}

export const clamp = (value: number, min = 0, max = 1) => Math.min(max, Math.max(min, value));

export function linear({ min, max, step }: { min: number; max: number; step?: number }): Scale {
  const span = max - min || 1;
  const grain = step || 10 ** (Math.floor(Math.log10(span)) - 3);
  return {
    min,
    max,
    notch: Math.max(0.01, grain / span),
    valueAt: (travel) => clamp(Number((Math.round((min + travel * span) / grain) * grain).toPrecision(6)), min, max),
    travelOf: (value) => clamp((value - min) / span),
  };
}

/** Equal travel multiplies the value, from `min` to `max`, and the bottom of the travel is 0. */
export function logarithmic(min: number, max: number): Scale {
  const zeroTravel = 0.04;
  const octaves = Math.log2(max / min) / (1 - zeroTravel);
  return {
    min: 0,
    max,
    notch: zeroTravel,
    valueAt: (travel) =>
      travel < zeroTravel / 2 ? 0 : Number((min * 2 ** (Math.max(0, travel - zeroTravel) * octaves)).toPrecision(2)),
    travelOf: (value) => (value <= 0 ? 0 : clamp(zeroTravel + Math.log2(value / min) / octaves, zeroTravel)),
  };
}

export const UNIT = linear({ min: 0, max: 1 });

export const percent = (value: number) => `${Math.round(value * 100)}%`;

export function shortNumber(value: number) {
  const size = Math.abs(value);
  return value.toFixed(size >= 100 ? 0 : size >= 10 ? 1 : size > 0 && size < 0.1 ? 3 : 2);
}
