/** Random choices that repeat for a seed, by a linear congruential generator. */
export function seeded(seed: number) {
  let state = seed;
  const below = (count: number) =>
    Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * count);
  return { below, pick: <T>(choices: readonly T[]) => choices[below(choices.length)]! };
}
