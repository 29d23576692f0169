// Moves a point onto a corner or an edge of the photo that is near it.

import type { Uv } from "../../../engine/protocol";
import type { Pixels } from "./trace";

/** A weaker gradient, in levels a pixel, is noise or shading. */
const MIN_GRADIENT = 6;
/** Gradients under this share of the strongest are the texture beside the edge. */
const MIN_SHARE = 0.35;
/** For a corner, the structure tensor's determinant over its squared trace. One edge has 0, and a right angle 0.25. */
const MIN_CORNERNESS = 0.08;
/** How far a corner's edges may pass it, in pixels and as a share of the radius. */
const MAX_MISS = { pixels: 1.2, share: 0.12 };

/** The gradient at a pixel's centre, which is at (x, y) from the point that is snapped. */
interface Sample {
  x: number;
  y: number;
  dx: number;
  dy: number;
  strength: number;
}

/** Sobel's gradient, of whichever colour channel changes most. */
function samplesAround({ width, height, data }: Pixels, [atX, atY]: Uv, radius: number) {
  const samples: Sample[] = [];
  for (let row = Math.max(1, Math.floor(atY - radius)); row < Math.min(height - 1, atY + radius); row++)
    for (let column = Math.max(1, Math.floor(atX - radius)); column < Math.min(width - 1, atX + radius); column++) {
      const sample = { x: column + 0.5 - atX, y: row + 0.5 - atY, dx: 0, dy: 0, strength: 0 };
      if (Math.hypot(sample.x, sample.y) > radius) continue;
      for (let channel = 0; channel < 3; channel++) {
        const at = (right: number, down: number) => data[4 * ((row + down) * width + column + right) + channel]!;
        const dx = (at(1, -1) + 2 * at(1, 0) + at(1, 1) - at(-1, -1) - 2 * at(-1, 0) - at(-1, 1)) / 8;
        const dy = (at(-1, 1) + 2 * at(0, 1) + at(1, 1) - at(-1, -1) - 2 * at(0, -1) - at(1, -1)) / 8;
        if (Math.hypot(dx, dy) > sample.strength) Object.assign(sample, { dx, dy, strength: Math.hypot(dx, dy) });
      }
      if (sample.strength >= MIN_GRADIENT) samples.push(sample);
    }
  const strongest = samples.reduce((max, { strength }) => Math.max(max, strength), 0);
  return samples.filter(({ strength }) => strength >= MIN_SHARE * strongest);
}

const sumOf = (samples: Sample[], term: (sample: Sample) => number) =>
  samples.reduce((sum, sample) => sum + term(sample), 0);

/** Förstner's operator: the point that all the edges pass through, if there is one. */
function cornerOf(samples: Sample[], radius: number): Uv | undefined {
  const xx = sumOf(samples, ({ dx }) => dx * dx);
  const xy = sumOf(samples, ({ dx, dy }) => dx * dy);
  const yy = sumOf(samples, ({ dy }) => dy * dy);
  const determinant = xx * yy - xy * xy;
  if (determinant < MIN_CORNERNESS * (xx + yy) ** 2) return undefined;
  const alongX = sumOf(samples, ({ x, y, dx, dy }) => dx * (dx * x + dy * y));
  const alongY = sumOf(samples, ({ x, y, dx, dy }) => dy * (dx * x + dy * y));
  const corner: Uv = [(yy * alongX - xy * alongY) / determinant, (xx * alongY - xy * alongX) / determinant];
  const misses = sumOf(samples, ({ x, y, dx, dy }) => (dx * (x - corner[0]) + dy * (y - corner[1])) ** 2);
  const isSharp = Math.sqrt(misses / (xx + yy)) <= Math.max(MAX_MISS.pixels, MAX_MISS.share * radius);
  return isSharp && Math.hypot(...corner) <= radius ? corner : undefined;
}

/** The middle of the edge that is strongest for its distance. */
function edgeOf(samples: Sample[], radius: number): Uv {
  const score = ({ x, y, strength }: Sample) => strength * (1 - (0.7 * Math.hypot(x, y)) / radius);
  const best = samples.reduce((best, sample) => (score(sample) > score(best) ? sample : best));
  const near = samples.filter(
    ({ x, y, dx, dy }) => Math.hypot(x - best.x, y - best.y) <= 2 && dx * best.dx + dy * best.dy > 0,
  );
  const weight = sumOf(near, ({ strength }) => strength);
  return [
    sumOf(near, ({ x, strength }) => x * strength) / weight,
    sumOf(near, ({ y, strength }) => y * strength) / weight,
  ];
}

/** The point is in uv, and the radius in the photo's pixels. With no edge in reach, the point stays. */
export function snapped(photo: Pixels, [u, v]: Uv, radius: number): Uv {
  const samples = samplesAround(photo, [u * photo.width, v * photo.height], radius);
  if (samples.length === 0) return [u, v];
  const [x, y] = cornerOf(samples, radius) ?? edgeOf(samples, radius);
  return [u + x / photo.width, v + y / photo.height];
}
