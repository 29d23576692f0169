// What Cut says to the operator about a change of the pack: what happened, and what to do.

import type { Cut, Pack, PackEdit, Reason, Selection } from "../../engine/protocol";
import { Offline, reasonOf } from "../../engine/socket";
import { asSentence } from "../../scene/problems";
import { describeSelector } from "../../scene/selectors";

/** The tasks that write nothing. */
const QUERIES = ["wand", "box", "object", "outline", "propose"] as const;

/** What the operator asked for. The same reason needs other advice for each. */
export type Task = PackEdit["action"] | "labels" | "photo" | (typeof QUERIES)[number];

const isQuery = (task: Task) => QUERIES.some((query) => query === task);

/** A change of more regions than this is told by their number. */
const MAX_NAMED = 12;

const quoted = (name: string) => `“${name}”`;
const listed = (names: string[]) => new Intl.ListFormat("en-GB").format(names);

/** Gives a region's name in quotes. Several packs may be needed, since a cut adds some regions and removes others. */
export function regionNamer(...packs: Pack[]) {
  const all = { ...packs[0]!, layers: packs.flatMap(({ layers }) => layers) };
  return (id: string) => quoted(describeSelector({ id }, all));
}
type Namer = ReturnType<typeof regionNamer>;

const PICTURE_ADVICE = {
  not_found: "The copy of the picture is gone from the show. Cancel, and choose it again.",
  too_large: "The picture is too large. Save a copy of under 64 megapixels, and import that.",
};

const ADVICE: Partial<Record<Task | "change", Partial<Record<Reason, string>>>> = {
  change: {
    nothing_marked: "Nothing is marked. Paint an area first, with Erase off.",
    too_many_regions: "The pack has as many regions as it can hold. Merge or remove some first.",
    invalid_params: "The marks or the picked regions no longer fit the pack. Clear the marks, and pick again.",
    not_found: "The pack is gone from the show's folder. Put it back, and try again.",
  },
  reshape: { nothing_marked: "This erases the whole region. Leave some of it, or press Cancel and then Remove." },
  split: {
    misses_region: "The marks miss the picked region. Mark the part of it to split off, or press Add region.",
    covers_region: "The marks cover the whole region, so nothing would be left. Erase the part that is to stay.",
  },
  remove: { invalid_params: "A pack needs at least one region. Add another before you remove these." },
  undo: { not_found: "There is no earlier cut or import to go back to." },
  redo: { not_found: "No cut has been undone since the last one was made." },
  shrink: { nothing_marked: "Nothing would be left of a region. Shrink by fewer pixels." },
  duplicate: { nothing_marked: "A copy would lie outside the picture. Drag it back onto the surface." },
  grid: { nothing_marked: "The cells are too small. Use fewer rows or columns, a smaller gap or a larger grid." },
  keep: {
    not_found: "The engine no longer has these proposals. Discard them, and ask again.",
    stale_pack: "The photo has changed since these were proposed. Discard them, and ask again.",
  },
  propose: { invalid_params: "The marks or the picked region no longer fit the pack. Select one thing again." },
  outline: { invalid_params: "That region is no longer in the pack. Pick another." },
  object: { invalid_params: "Press on the photo, or drag a larger box." },
  wand: { invalid_params: "The wand needs a photo. Import one first." },
  box: { invalid_params: "Drag the box round one thing in the photo, with some of its surroundings outside." },
  labels: {
    ...PICTURE_ADVICE,
    not_labels: "A label image has one flat colour for each region. This has shading, which would be cut into many.",
    nothing_marked: "The picture is all black or transparent. Paint each region in a flat colour.",
    too_many_regions:
      "The picture has more islands than a pack can have regions. Paint some together, or paint the small ones black.",
  },
  photo: {
    ...PICTURE_ADVICE,
    invalid_params: "The corners cross, or lie on one line. Drag them to the corners of the projector's picture.",
    no_lit_area: "No lit area was found. Drag the four corners to where the projector's picture ends.",
    photos_differ:
      "The daylight photo does not match the lit one. Take both from the same spot, or import with no daylight photo.",
  },
};

/** The engine's message, without the folders of the file that leads it. */
const causeOf = (error: unknown) => asSentence((error as Error).message.replace(/^\/[^:\n]*\//, ""));

export function adviceForError(task: Task, error: unknown) {
  if (error instanceof Offline) return "The engine went away. Try again when it is back.";
  const reason = reasonOf(error);
  const advice = reason && (ADVICE[task]?.[reason] ?? (isQuery(task) ? undefined : ADVICE.change?.[reason]));
  if (advice) return advice;
  // The other reasons have several causes, and only the engine knows which it was.
  const cause = causeOf(error);
  if (reason === "no_model") return `${cause} Or take Select, which offers the download.`;
  if (reason === "system" && !isQuery(task))
    return `${cause} Check that there is free memory, and that the disk has room and is not read-only.`;
  return cause;
}

function userOf({ in: place, name, list, id }: Selection) {
  const entry = list === "post" ? "post stage" : "binding";
  const where = place === "design" ? "" : ` in the ${place} ${quoted(name)}`;
  return `${id ? `The ${entry} ${quoted(id)}` : `A ${entry}`}${where}`;
}

export function describeBreak(selection: Selection, nameOf: Namer) {
  const { key, value } = selection;
  return `${userOf(selection)} needs the ${key === "id" ? `region ${nameOf(value)}` : `${key} ${quoted(value)}`}.`;
}

export const breakAdvice = (task: Task) =>
  task === "merge"
    ? "A merge keeps only the region that was picked first. Pick in another order, or go on and mend the scene afterwards."
    : "That would be gone. Choose other regions under Bindings first, or go on and mend the scene afterwards.";

function describeChange({ kind, ids }: Cut["changed"][number], nameOf: Namer) {
  const [first, ...others] = ids.map(nameOf);
  const all =
    ids.length > MAX_NAMED ? `${ids.length} regions, from ${first} to ${others.at(-1)}` : listed(ids.map(nameOf));
  return {
    added: `Added ${all}.`,
    lost: `Removed ${all}.`,
    reshaped: `Reshaped ${all}.`,
    split: `Split ${listed(others)} off ${first}.`,
    merged: `Merged ${listed(others)} into ${first}.`,
  }[kind];
}

function describeRegrouped({ selection, group, done }: Cut["regrouped"][number], nameOf: Namer) {
  const [user, region] = [userOf(selection), nameOf(selection.value)];
  return done
    ? `${user} keeps every part of ${region}, as the new group ${quoted(group)}.`
    : `${user} could not be changed, and has only one part of ${region}. Give it the group ${quoted(group)}.`;
}

/** An undo or an import reports each region apart, which would take a line for each. */
function gathered(changed: Cut["changed"]) {
  const all: Cut["changed"] = [];
  for (const { kind, ids } of changed) {
    const like = kind === "split" || kind === "merged" ? undefined : all.find((change) => change.kind === kind);
    if (like) like.ids.push(...ids);
    else all.push({ kind, ids: [...ids] });
  }
  return all;
}

export const describeCut = ({ changed, regrouped }: Cut, nameOf: Namer) => [
  ...regrouped.map((entry) => describeRegrouped(entry, nameOf)),
  ...gathered(changed).map((change) => describeChange(change, nameOf)),
];
