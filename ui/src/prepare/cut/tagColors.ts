/** The engine's tag for what lies between the things. It comes last and is grey, so that the things stand out. */
const REST = "rest";

export interface Tag {
  tag: string;
  ids: string[];
  color: string;
}

/** The hues are a golden angle apart. After eight they nearly repeat, so the next eight are darker. */
const colorAt = (index: number) => `oklch(${index % 16 < 8 ? 0.8 : 0.6} 0.17 ${(205 + 137.5 * index) % 360})`;

/** The tags, with the commonest first. */
export function tagsOf(regions: { id: string; tags: string[] }[]): Tag[] {
  const members = new Map<string, string[]>();
  for (const { id, tags } of regions) for (const tag of tags) members.set(tag, [...(members.get(tag) ?? []), id]);
  return [...members]
    .sort(([a, idsOfA], [b, idsOfB]) => Number(a === REST) - Number(b === REST) || idsOfB.length - idsOfA.length)
    .map(([tag, ids], index) => ({
      tag,
      ids,
      color: tag === REST ? "#69727e" : colorAt(index),
    }));
}

/** From a region's id to its colour. One with several tags gets that of the rarest. */
export const colorsOf = (tags: Tag[]) => new Map(tags.flatMap(({ ids, color }) => ids.map((id) => [id, color])));
