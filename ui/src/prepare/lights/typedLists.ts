// Reads the lists that are typed into fields. Each reader throws, in words for the operator, at what it cannot read.

import { CHANNEL_NAMES } from "./fixtureFile";
import { CHANNELS, MAX_UNIVERSE } from "./patch";

const MAX_LEVEL = 255;
const MAX_UNIVERSES = 256;

const wordsOf = (text: string) => text.toLowerCase().match(/[^\s,;"'[\]]+/g) ?? [];

/** Such as "dimmer, red, green, blue, 0". A name's first letter is enough. */
export function readLayout(text: string) {
  const words = wordsOf(text.replace(/[\s-]+fine\b/gi, "_fine"));
  if (words.length === 0 || words.length > CHANNELS) throw new Error(`List 1 to ${CHANNELS} channels.`);
  return words.map((word) => {
    if (/^\d+$/.test(word) && Number(word) <= MAX_LEVEL) return Number(word);
    const name = CHANNEL_NAMES.find((name) => name === word || name[0] === word);
    if (name) return name;
    throw new Error(`“${word}” is not red, green, blue, white, dimmer, or a level from 0 to ${MAX_LEVEL}.`);
  });
}

/** Such as "1, 4-6". */
export function readUniverses(text: string) {
  const universes = wordsOf(text.replace(/\s*[-–]\s*/g, "-")).flatMap((word) => {
    const [, from, to = from] = /^(\d+)(?:-(\d+))?$/.exec(word) ?? [];
    const [first, last] = [Number(from), Number(to)];
    if (!(first <= last && last <= MAX_UNIVERSE))
      throw new Error(`“${word}” is not a universe. Type them as 1, 4-6, up to ${MAX_UNIVERSE}.`);
    if (last - first >= MAX_UNIVERSES) throw new Error(`“${word}” is more than ${MAX_UNIVERSES} universes.`);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });
  return [...new Set(universes)];
}

/** Writes runs as ranges. */
export const universesText = (universes: number[]) =>
  universes
    .map((universe, index) => {
      const continues = universes[index - 1] === universe - 1;
      if (!continues) return `${index > 0 ? ", " : ""}${universe}`;
      return universes[index + 1] === universe + 1 ? "" : `-${universe}`;
    })
    .join("");
