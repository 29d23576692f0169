// The requests that put something on live. The operator's last press must win, however long an earlier one loads.

import { fastSocket, showSocket } from "../engine/connection";
import { latestOnly } from "../engine/latestOnly";
import type { Params, Reason } from "../engine/protocol";
import type { PlaylistAction } from "../engine/showFiles";
import { reasonOf } from "../engine/socket";
import { useDeckOptions } from "./deck";
import { hasUnsentText, sendNow, useDesign } from "./design";
import { notify, runAction, succeeds } from "./notices";
import { explained } from "./refusals";

/** A promote waits no longer than this for an edit that is on its way. */
const EDIT_WAIT_MS = 2000;

/** The latest press that may have to wait, unless a later press has cancelled it. */
let wanted: { method: "look.play" | "playlist.start" | "promote" } | undefined;

/**
 * Sends a request that loads looks. The engine orders takes as it reads them, and reads a connection's next request
 * only after its last reply. So a request waits here while another is loading, and is dropped if a later press comes.
 */
function sendLoad<M extends "look.play" | "playlist.start">(
  method: M,
  words: Partial<Record<Reason, string>>,
  params?: Params<M>,
) {
  const press = (wanted = { method });
  async function send() {
    try {
      if (press === wanted) await explained(showSocket.call(method, params), words);
    } catch (error) {
      if (reasonOf(error) !== "overtaken") throw error;
    }
  }
  void latestOnly("take", () => succeeds(send()));
}

const quantize = () => useDeckOptions.getState().quantize;

export const playLook = (name: string) =>
  sendLoad(
    "look.play",
    {
      not_found: `The look "${name}" is gone, or a file that it needs. Live is unchanged. Choose another.`,
      invalid: `The look "${name}" no longer loads, so live is unchanged. Press its Load to see what to mend.`,
    },
    { name, quantize: quantize() },
  );

const CANNOT_START =
  "The playlist cannot start, since none of its entries plays. Give one a length and a look that loads.";

/** Promotes design with the edit that is still on its way. One that is refused or in conflict is not waited for. */
export async function sendPromote(params: Params<"promote">) {
  const press = (wanted = { method: "promote" } as const);
  const design = useDesign.getState();
  if (hasUnsentText(design) && !design.refusal && design.conflicts.length === 0) {
    await Promise.race([sendNow(), new Promise((resolve) => setTimeout(resolve, EDIT_WAIT_MS))]);
    if (press !== wanted) return;
    if (useDesign.getState().base === design.base)
      notify("The engine has not accepted your last edit yet, so live may lack it. Promote again once it has.");
  }
  await fastSocket.call("promote", params);
}

export const promote = () => runAction(sendPromote({ quantize: quantize() }));

export function commandPlaylist(action: PlaylistAction) {
  if (action === "start") return sendLoad("playlist.start", { not_found: CANNOT_START, invalid: CANNOT_START });
  // A pause or a stop leaves live as it is, so it does not cancel a look.
  if (action === "next" || action === "resume" || wanted?.method === "playlist.start") wanted = undefined;
  runAction(fastSocket.call(`playlist.${action}`));
}
