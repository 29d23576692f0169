import { create } from "zustand";
import type { Playlist, PlaylistEntry } from "../engine/showFiles";
import { Offline } from "../engine/socket";
import { withValue } from "../scene/text";
import { isSame } from "../state/merge";
import { inBackground, notify } from "../state/notices";
import { messageOf } from "../state/refusals";
import { editFile, readFile } from "./fileEdits";
import { withItemsSwapped } from "./swapItems";

/** `problem` says why the file cannot be shown. */
export const usePlaylist = create<{ playlist?: Playlist; problem?: string }>(() => ({}));

export async function readPlaylist() {
  try {
    usePlaylist.setState({ playlist: (await readFile<Playlist>("playlist")).content }, true);
  } catch (error) {
    if (!(error instanceof Offline)) usePlaylist.setState({ problem: messageOf(error) }, true);
  }
}

function change(edit: (text: string, playlist: Playlist) => string) {
  inBackground(editFile("playlist", edit).then(readPlaylist));
}

/** Where an entry that the page showed is now, since another page or an editor may have changed the list. */
function indexNow(shown: PlaylistEntry[], index: number, entries: PlaylistEntry[]) {
  if (entries.length === shown.length && entries[index]?.look === shown[index]?.look) return index;
  const [nearest] = entries
    .flatMap((entry, at) => (isSame(entry, shown[index]) ? [at] : []))
    .sort((a, b) => Math.abs(a - index) - Math.abs(b - index));
  if (nearest === undefined) throw new Error("That entry was changed elsewhere just now. Check it, and try again.");
  return nearest;
}

function changeEntry(index: number, edit: (text: string, at: number, entries: PlaylistEntry[]) => string) {
  const shown = usePlaylist.getState().playlist?.entries ?? [];
  change((text, { entries }) => edit(text, indexNow(shown, index, entries), entries));
}

/** An undefined value removes its key. */
export const patchEntry = (index: number, patch: (old: PlaylistEntry) => Partial<PlaylistEntry>) =>
  changeEntry(index, (text, at, entries) =>
    Object.entries(patch(entries[at]!)).reduce(
      (edited, [key, value]) => withValue(edited, ["entries", at, key], value),
      text,
    ),
  );

export const moveEntry = (index: number, by: -1 | 1) =>
  changeEntry(index, (text, at, entries) =>
    entries[at + by] ? withItemsSwapped(text, "entries", Math.min(at, at + by)) : text,
  );

export const removeEntry = (index: number) =>
  changeEntry(index, (text, at) => withValue(text, ["entries", at], undefined));

export const addEntry = (look: string) =>
  change((text, { entries }) => withValue(text, ["entries", entries.length], { look, bars: 32 }));

export const setShuffle = (isOn: boolean) => change((text) => withValue(text, ["shuffle"], isOn));

/** In seconds after midnight. Undefined if it is no time on the 24-hour clock. */
function secondsOf(time: string) {
  const [, hours, minutes, seconds = 0] = /^(\d\d?):([0-5]\d)(?::([0-5]\d))?$/.exec(time) ?? [];
  const total = Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
  return total <= 86400 ? total % 86400 : undefined;
}

export function setHour(end: "on" | "off", time: string) {
  if (secondsOf(time) === undefined)
    return notify(`"${time}" is not a time. Write it on the 24-hour clock, such as 19:30.`);
  change((text, { hours }) => {
    if (!hours) throw new Error("The hours were turned off elsewhere just now. Turn them on again first.");
    if (secondsOf(time) === secondsOf(hours[end === "on" ? "off" : "on"]))
      throw new Error("The playlist cannot go on and off at the same time. To play all day, turn Hours off.");
    return withValue(text, ["hours", end], time);
  });
}

const onTheHour = (hour: number) => `${String((hour + 24) % 24).padStart(2, "0")}:00`;

/** Hours apply at once, so those that a running playlist starts with are open now, by this device's clock. */
export function setHasHours(isOn: boolean, isRunning: boolean) {
  const now = new Date().getHours();
  const hours = isRunning ? { on: onTheHour(now - 1), off: onTheHour(now + 6) } : { on: "19:00", off: "01:00" };
  change((text, playlist) => (isOn && playlist.hours ? text : withValue(text, ["hours"], isOn ? hours : undefined)));
}
