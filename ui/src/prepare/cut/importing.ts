import { create } from "zustand";
import { prepSocket } from "../../engine/connection";
import type { Corners, PackImport } from "../../engine/protocol";
import { reasonOf } from "../../engine/socket";
import { usePack } from "../../state/pack";
import { upload } from "../../state/upload";
import { afterEdits, askPrep } from "./askPrep";
import { cut, useCuts, type Guards } from "./cuts";
import { lacksModels, useModels } from "./learned/models";
import { inTurn } from "./learned/work";
import { showTags } from "./marking";

export interface Draft {
  kind: "photo" | "labels";
  file: File;
  /** An object URL that shows the file in the page. */
  url: string;
  day: File | null;
  /** Where the files are in the show, once they are copied. A second try must not leave a second copy. */
  filePath?: string;
  dayPath?: string;
  frame: "lit" | "corners" | "whole";
  corners: Corners;
  keepsRegions: boolean;
  /** How many regions to propose at most. With none, the engine decides. */
  proposals?: number;
  /** Things need the learned models. Without them the photo is cut by colour. */
  by: "things" | "colour";
  /** The pack that the operator last saw, since the picture hides the regions. */
  baseHash: string;
}

/** The import that is being set up. */
export const useImport = create<{ draft: Draft | null }>(() => ({ draft: null }));

export const changeDraft = (change: Partial<Draft>) =>
  useImport.setState(({ draft }) => ({ draft: draft && { ...draft, ...change } }));

export const chooseDay = (day: File | null) => changeDraft({ day, dayPath: undefined });

export function endImport() {
  URL.revokeObjectURL(useImport.getState().draft?.url ?? "");
  useImport.setState({ draft: null });
  useCuts.setState({ done: null, refusal: null });
}

export function openDraft(draft: Omit<Draft, "url">) {
  endImport();
  useImport.setState({ draft: { ...draft, url: URL.createObjectURL(draft.file) } });
}

export function beginImport(kind: Draft["kind"], file: File) {
  const corners: Corners = [
    [0.15, 0.15],
    [0.85, 0.15],
    [0.85, 0.85],
    [0.15, 0.85],
  ];
  const baseHash = usePack.getState().hash;
  openDraft({ kind, file, day: null, frame: "lit", corners, keepsRegions: false, by: "things", baseHash });
}

async function requestOf(draft: Draft): Promise<PackImport> {
  const { kind, file, day, frame, corners, keepsRegions, proposals } = draft;
  const filePath = draft.filePath ?? (await upload(file, "photos"));
  changeDraft({ filePath });
  if (kind === "labels") return { labels: filePath };
  const dayPath = day ? (draft.dayPath ?? (await upload(day, "photos"))) : undefined;
  changeDraft({ dayPath });
  return {
    photo: filePath,
    day: dayPath,
    corners: frame === "corners" ? corners : undefined,
    whole: frame === "whole",
    regions: keepsRegions ? 0 : proposals,
  };
}

async function send(guards: Guards) {
  // The draft is read at each try, so that a forced retry uses the choices that are on screen.
  const draft = useImport.getState().draft!;
  try {
    const params = { ...(await requestOf(draft)), ...guards };
    const proposes = draft.kind === "photo" && !draft.keepsRegions;
    const sendOn = afterEdits((socket) => {
      const isByColour = proposes && (draft.by === "colour" || lacksModels(useModels.getState()));
      return socket.call("pack.import", isByColour ? { ...params, by: "colour" } : params);
    });
    // In its turn, an import waits for a download that is under way, and then has the models.
    const done = await (proposes && draft.by !== "colour" ? inTurn(() => sendOn(prepSocket)) : askPrep(sendOn));
    endImport();
    if (proposes) showTags();
    return done;
  } catch (error) {
    if (reasonOf(error) === "no_lit_area") changeDraft({ frame: "corners" });
    throw error;
  }
}

function importAsPhoto() {
  changeDraft({ kind: "photo" });
  useCuts.setState({ refusal: null });
}

export const runImport = ({ kind, baseHash }: Draft) =>
  cut({ task: kind, send, importAsPhoto }, { base_hash: baseHash });
