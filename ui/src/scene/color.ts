// A scene's colours are linear light, even in hex. The projector encodes them as sRGB, and so must a swatch.

const encode = (linear: number) => (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);
const decode = (srgb: number) => (srgb <= 0.04045 ? srgb / 12.92 : ((srgb + 0.055) / 1.055) ** 2.4);

function channelsOf(color: unknown): number[] {
  if (Array.isArray(color)) return color.map(Number);
  if (typeof color !== "string") return [1, 1, 1];
  const digits = color.replace("#", "");
  const pairs = digits.length <= 4 ? [...digits].map((digit) => digit + digit) : (digits.match(/../g) ?? []);
  return pairs.map((pair) => parseInt(pair, 16) / 255);
}

export function projectedHex(color: unknown) {
  const byte = (linear: number) => Math.round(255 * encode(Math.min(1, Math.max(0, linear))));
  const channels = channelsOf(color);
  const alpha = channels[3] ?? 1;
  return `#${channels
    .slice(0, 3)
    .map((linear) =>
      byte(linear * alpha)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("")}`;
}

/** Gives the colour as a list of numbers, because linear hex is too coarse for dark colours. */
export const colorProjectedAs = (hex: string) => channelsOf(hex).map((srgb) => Number(decode(srgb).toFixed(4)));
