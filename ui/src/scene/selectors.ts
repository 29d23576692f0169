import type { Pack } from "../engine/protocol";
import type { Selector } from "./document";

const tagsOf = (pack: Pack) => [...new Set(pack.layers.flatMap((layer) => layer.tags ?? []))];

/** A pick is ignored: it chooses which member draws, and does not narrow the set. */
export function regionsOf(select: Selector | undefined, pack: Pack): string[] {
  if (select?.id) return [select.id];
  if (select?.group) return pack.groups.find((group) => group.id === select.group)?.members ?? [];
  const tag = select?.tag;
  return pack.layers.filter((layer) => !tag || layer.tags?.includes(tag)).map((layer) => layer.id);
}

/** Every selector that names several regions. */
export const setsOf = (pack: Pack): Selector[] => [
  { all: true },
  ...pack.groups.map(({ id }) => ({ group: id })),
  ...tagsOf(pack).map((tag) => ({ tag })),
];

export function isExactly(select: Selector, regions: string[], pack: Pack) {
  const members = regionsOf(select, pack);
  return members.length === regions.length && members.every((id) => regions.includes(id));
}

/** A selector for just these regions, if there is one. An empty list selects all regions. */
export function selectorFor(regions: string[], pack: Pack): Selector | undefined {
  if (regions.length === 0) return { all: true };
  if (regions.length === 1) return { id: regions[0] };
  return setsOf(pack).find((select) => isExactly(select, regions, pack));
}

export const selectorKey = ({ id, group, tag }: Selector) =>
  JSON.stringify(id ? { id } : group ? { group } : tag ? { tag } : { all: true });

/** The key and the name of each selector that a list offers. `select` is among them, even if the pack lacks it. */
export function selectorOptions(select: Selector, pack: Pack) {
  const selectors = [...setsOf(pack), ...pack.layers.map(({ id }) => ({ id }))];
  const options = selectors.map((each): [string, string] => [selectorKey(each), describeSelector(each, pack)]);
  if (!options.some(([key]) => key === selectorKey(select)))
    options.unshift([selectorKey(select), `${describeSelector(select, pack)} (missing)`]);
  return options;
}

export function describeSelector(select: Selector | undefined, pack: Pack) {
  if (select?.id) return pack.layers.find((layer) => layer.id === select.id)?.label || select.id;
  return select?.group ?? (select?.tag ? `#${select.tag}` : "Everything");
}
