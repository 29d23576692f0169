import { create } from "zustand";
import { bulkSocket } from "../engine/connection";
import type { Result } from "../engine/protocol";

export type KeepOut = Result<"keepOut.get">;

/** The keep-out that is in force. */
export const useKeepOut = create<KeepOut>(() => ({ data_b64: null, hash: "", fault: null }));

export async function readKeepOut() {
  const keepOut = await bulkSocket.call("keepOut.get");
  const known = useKeepOut.getState();
  if (keepOut.hash !== known.hash || keepOut.fault !== known.fault) useKeepOut.setState(keepOut);
  return keepOut;
}
