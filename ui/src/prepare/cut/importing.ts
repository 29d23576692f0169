import { create } from "zustand";
import { editSocket } from "../../engine/connection";
import type { Corners, PackImport } from "../../engine/protocol";
import { reasonOf } from "../../engine/socket";
import { upload } from "../../state/upload";
import { cut, useCuts } from "./cuts";

export interface Draft {
  kind: "photo" | "labels";
  file: File;
  /** An object URL that shows the file in the page. */
  url: string;
  day: File | null;
  frame: "lit" | "corners" | "whole";
  corners: Corners;
  keepsRegions: boolean;
  proposals: number;
}

/** The import that is being set up. */
export const useImport = create<{ draft: Draft | null }>(() => ({ draft: null }));

export const changeDraft = (change: Partial<Draft>) =>
  useImport.setState(({ draft }) => ({ draft: draft && { ...draft, ...change } }));

export function endImport() {
  URL.revokeObjectURL(useImport.getState().draft?.url ?? "");
  useImport.setState({ draft: null });
  useCuts.setState({ done: null, refusal: null });
}

export function beginImport(kind: Draft["kind"], file: File) {
  endImport();
  const corners: Corners = [
    [0.15, 0.15],
    [0.85, 0.15],
    [0.85, 0.85],
    [0.15, 0.85],
  ];
  const url = URL.createObjectURL(file);
  useImport.setState({
    draft: { kind, file, url, day: null, frame: "lit", corners, keepsRegions: false, proposals: 40 },
  });
}

// A second try must not leave a second copy in the show.
const uploaded = new WeakMap<File, string>();

async function pathOf(file: File) {
  const path = uploaded.get(file) ?? (await upload(file, "photos"));
  uploaded.set(file, path);
  return path;
}

async function requestOf({ kind, file, day, frame, corners, keepsRegions, proposals }: Draft): Promise<PackImport> {
  if (kind === "labels") return { labels: await pathOf(file) };
  return {
    photo: await pathOf(file),
    day: day ? await pathOf(day) : undefined,
    corners: frame === "corners" ? corners : undefined,
    whole: frame === "whole",
    regions: keepsRegions ? 0 : proposals,
  };
}

export const runImport = () =>
  cut(async (force) => {
    // The draft is read at each try, so that a forced retry uses the choices that are on screen.
    const draft = useImport.getState().draft!;
    try {
      const done = await editSocket.call("pack.import", { ...(await requestOf(draft)), force });
      endImport();
      return done;
    } catch (error) {
      if (reasonOf(error) === "no_lit_area") changeDraft({ frame: "corners" });
      throw error;
    }
  });
