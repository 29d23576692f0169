import type { ColorRules, Version } from "./document";

// A list is linear light. A hex colour is sRGB in version 2, and linear light in version 1. A swatch is always sRGB.

const encode = (linear: number) => (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);
const decode = (srgb: number) => (srgb <= 0.04045 ? srgb / 12.92 : ((srgb + 0.055) / 1.055) ** 2.4);

/** A colour as linear RGB, and its alpha if it has one. */
export function linearOf(color: unknown, version: Version): number[] {
  if (Array.isArray(color)) return color.map(Number);
  if (typeof color !== "string") return [1, 1, 1];
  const digits = color.replace("#", "");
  const pairs = digits.length <= 4 ? [...digits].map((digit) => digit + digit) : (digits.match(/../g) ?? []);
  const channels = pairs.map((pair) => parseInt(pair, 16) / 255);
  return version === 1 ? channels : channels.map((value, index) => (index < 3 ? decode(value) : value));
}

/** `rolled_off` in output_light.wgsl does the same. */
function rolledOff(light: number[]) {
  const peak = Math.max(1, ...light);
  return light.map((linear) => 1 - (1 - encode(linear / peak)) / Math.sqrt(peak));
}

const hexOf = (srgb: number[]) =>
  `#${srgb
    .map((value) =>
      Math.round(255 * value)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("")}`;

export function projectedHex(color: unknown, { version, rollsOff }: ColorRules) {
  const [red = 0, green = 0, blue = 0, alpha = 1] = linearOf(color, version);
  const light = [red, green, blue].map((linear) => Math.max(0, linear * alpha));
  return hexOf(rollsOff ? rolledOff(light) : light.map((linear) => encode(Math.min(1, linear))));
}

// A picker holds neither light above 1 nor alpha. So it gets the colour at an intensity of 1, and both are put back.

/** The brightest channel, or 1 if none is above that. */
export const intensityOf = (color: unknown, version: Version) => Math.max(1, ...linearOf(color, version).slice(0, 3));

export function pickerHex(color: unknown, version: Version) {
  const [red = 0, green = 0, blue = 0] = linearOf(color, version);
  return hexOf([red, green, blue].map((linear) => encode(Math.max(0, linear) / intensityOf(color, version))));
}

const rounded = (linear: number) => Number(linear.toFixed(4));

/** A channel that the picker left alone keeps its exact value. */
export function withPickedHex(color: unknown, hex: string, version: Version) {
  const old = linearOf(color, version);
  const intensity = intensityOf(color, version);
  const hasAlpha = (old[3] ?? 1) !== 1;
  // Version 1 gets a list of numbers, because its linear hex is too coarse for dark colours.
  if (version === 2 && intensity === 1 && !hasAlpha) return hex;
  const shown = linearOf(pickerHex(color, version), 2);
  const picked = linearOf(hex, 2).map((linear, index) => (linear === shown[index] ? old[index]! : linear * intensity));
  return [...picked, ...(hasAlpha ? [old[3]!] : [])].map(rounded);
}

export function withIntensity(color: unknown, intensity: number, version: Version) {
  const gain = intensity / intensityOf(color, version);
  return linearOf(color, version).map((linear, index) => rounded(index < 3 ? linear * gain : linear));
}
