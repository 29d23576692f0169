// Keeps unfinished work across a reload. Each tab has its own, and each pack's is apart, since another show may later
// be served at the same address.

import { shallow } from "zustand/shallow";
import { whenOnline } from "../../engine/connection";
import type { Pack } from "../../engine/protocol";
import { inBackground, notify, onBackgroundError } from "../../state/notices";
import { usePack } from "../../state/pack";
import { useSelection } from "../selection";
import { useCuts } from "./cuts";
import { findMarks } from "./finding";
import { endImport, openDraft, useImport, type Draft } from "./importing";
import { clearMarks, markOf, resetSteps, useMarking } from "./marking";
import { dropFiles, newFilesKey, readFiles, storeFiles } from "./storedFiles";

type Work = ReturnType<typeof currentWork>;

/** The pack that the work in the page belongs to. It is unset while that work is being replaced. */
let owner: string | undefined;
let filesKey = newFilesKey();

const keyOf = (packFolder: string) => `limn.cut.1 ${packFolder}`;

function currentWork() {
  const { marks, ...marking } = useMarking.getState();
  const { tab, regions } = useSelection.getState();
  const { draft } = useImport.getState();
  return {
    hash: usePack.getState().hash,
    selection: { tab, regions },
    marking: { ...marking, past: [], future: [] },
    strokes: marks.map(({ stroke }) => stroke),
    ownHashes: useCuts.getState().ownHashes,
    // JSON leaves the files out.
    draft: draft && ({ ...draft, file: undefined, day: undefined } as Omit<Draft, "file" | "day">),
    filesKey,
  };
}

function save() {
  try {
    if (owner) sessionStorage.setItem(keyOf(owner), JSON.stringify(currentWork()));
  } catch (error) {
    onBackgroundError(error);
  }
}

function saveImport({ draft }: { draft: Draft | null }, { draft: before }: { draft: Draft | null }) {
  if (!owner) return;
  if (draft?.file !== before?.file || draft?.day !== before?.day) {
    inBackground(dropFiles(filesKey));
    filesKey = newFilesKey();
    if (draft) inBackground(storeFiles(filesKey, [draft.file, draft.day]));
  }
  save();
}

async function restoreImport(work: Work, packFolder: string) {
  if (!work.draft) return;
  const [file, day = null] = (await readFiles(work.filesKey).catch(onBackgroundError)) ?? [];
  if (!file) notify("The picture that you were importing could not be kept. Choose it again.");
  else if (usePack.getState().pack_dir === packFolder) openDraft({ ...work.draft, file, day });
}

async function restore({ pack_dir, hash, layers }: Pack, isFirst: boolean) {
  owner = undefined;
  if (!isFirst) {
    clearMarks();
    endImport();
    useCuts.setState({ ownHashes: [], undone: 0 });
    useMarking.setState({ showsTags: false });
    filesKey = newFilesKey();
  }
  const work = JSON.parse(sessionStorage.getItem(keyOf(pack_dir)) ?? "null") as Work | null;
  if (work) {
    const { selection, marking, strokes, ownHashes } = work;
    const regions = selection.regions.filter((id) => layers.some((layer) => layer.id === id));
    useSelection.setState({ ...selection, regions });
    useMarking.setState({ ...marking, marks: strokes.map(markOf) });
    resetSteps();
    useCuts.setState({ ownHashes });
    filesKey = work.filesKey;
    if (work.hash !== hash && strokes.length + marking.corners.length > 0)
      notify("The regions have changed since you made these marks. Check them before you use them.");
    await restoreImport(work, pack_dir);
  }
  if (usePack.getState().pack_dir === pack_dir) owner = pack_dir;
  save();
}

function endLostReshape({ layers }: Pack) {
  const { reshaping } = useMarking.getState();
  if (!reshaping || layers.some(({ id }) => id === reshaping)) return;
  useMarking.setState({ reshaping: null, isReplacing: false });
  resetSteps();
  notify("The region that you were reshaping is gone. Your marks are kept.");
}

export function keepUnfinishedWork() {
  usePack.subscribe((pack, before) => {
    if (pack.pack_dir === before.pack_dir) save();
    else inBackground(restore(pack, before.pack_dir === ""));
    endLostReshape(pack);
  });
  useMarking.subscribe(save);
  useMarking.subscribe((now, before) => now.marks !== before.marks && findMarks());
  useCuts.subscribe(save);
  useImport.subscribe(saveImport);
  useSelection.subscribe((now, before) => {
    // The selection also changes at each hover. Another show's pack empties it, before that show's work is restored.
    const isSameShow = usePack.getState().pack_dir === owner;
    if (isSameShow && !shallow([now.tab, now.regions], [before.tab, before.regions])) save();
  });
  whenOnline(findMarks);
}
