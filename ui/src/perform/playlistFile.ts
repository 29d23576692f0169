import { create } from "zustand";
import type { Playlist, PlaylistEntry, ScheduleLine } from "../engine/showFiles";
import { Offline } from "../engine/socket";
import { useChannel } from "../engine/telemetry";
import { withValue } from "../scene/text";
import { isSame } from "../state/merge";
import { inBackground } from "../state/notices";
import { messageOf } from "../state/refusals";
import { editFile, readFile } from "./fileEdits";
import { withItemsSwapped } from "./swapItems";

type List = "entries" | "schedule";

/** A list that the file leaves out is empty here. */
type WholePlaylist = Playlist & Required<Pick<Playlist, List>>;
const withLists = (playlist: Playlist): WholePlaylist => ({
  ...playlist,
  entries: playlist.entries ?? [],
  schedule: playlist.schedule ?? [],
});

/** `problem` says why the file cannot be shown. */
export const usePlaylist = create<{ playlist?: WholePlaylist; problem?: string }>(() => ({}));

export const useIsPlaylistRunning = () => useChannel("playlist", (status) => status.state !== "stopped") ?? false;

export async function readPlaylist() {
  try {
    usePlaylist.setState({ playlist: withLists((await readFile<Playlist>("playlist")).content) }, true);
  } catch (error) {
    if (!(error instanceof Offline)) usePlaylist.setState({ problem: messageOf(error) }, true);
  }
}

export function changePlaylist(edit: (text: string, playlist: WholePlaylist) => string) {
  inBackground(editFile<Playlist>("playlist", (text, playlist) => edit(text, withLists(playlist))).then(readPlaylist));
}

/** Where an item that the page showed is now, since another page or an editor may have changed the list. */
function indexNow(shown: PlaylistEntry[], index: number, items: PlaylistEntry[]) {
  if (items.length === shown.length && items[index]?.look === shown[index]?.look) return index;
  const [nearest] = items
    .flatMap((item, at) => (isSame(item, shown[index]) ? [at] : []))
    .sort((a, b) => Math.abs(a - index) - Math.abs(b - index));
  if (nearest === undefined) throw new Error("That entry was changed elsewhere just now. Check it, and try again.");
  return nearest;
}

function changeItem(list: List, index: number, edit: (text: string, at: number, items: ScheduleLine[]) => string) {
  const shown = usePlaylist.getState().playlist?.[list] ?? [];
  changePlaylist((text, playlist) => edit(text, indexNow(shown, index, playlist[list]), playlist[list]));
}

/** An undefined value removes its key. */
export const patchItem = (list: List, index: number, patch: (old: ScheduleLine) => Partial<ScheduleLine>) =>
  changeItem(list, index, (text, at, items) =>
    Object.entries(patch(items[at]!)).reduce((edited, [key, value]) => withValue(edited, [list, at, key], value), text),
  );

export const removeItem = (list: List, index: number) =>
  changeItem(list, index, (text, at) => withValue(text, [list, at], undefined));

export const addItem = (list: List, item: ScheduleLine) =>
  changePlaylist((text, playlist) => withValue(text, [list, playlist[list].length], item));

export const moveEntry = (index: number, by: -1 | 1) =>
  changeItem("entries", index, (text, at, entries) =>
    entries[at + by] ? withItemsSwapped(text, "entries", Math.min(at, at + by)) : text,
  );

export const setShuffle = (isOn: boolean) => changePlaylist((text) => withValue(text, ["shuffle"], isOn));
