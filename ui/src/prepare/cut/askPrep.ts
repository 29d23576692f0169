// Sends the pack's requests that need no learned model to limn-prep.

import { editSocket, prepSocket } from "../../engine/connection";
import type { Socket } from "../../engine/socket";
import { useModels } from "./learned/models";
import { inTurn } from "./learned/work";

type Send<T> = (socket: Socket) => Promise<T>;

/**
 * A download holds limn-prep's connection for minutes, and the hand tools must work meanwhile. They then go with the
 * edits, which they cannot delay for long, since there are no models yet to keep limn-prep busy.
 */
export const askPrep = <T>(send: Send<T>) =>
  useModels.getState().isFetching ? send(editSocket) : inTurn(() => send(prepSocket));

/** A cut is checked against design's scene and the groups, so the edits that were sent before it must arrive first. */
export const afterEdits =
  <T>(send: Send<T>): Send<T> =>
  (socket) =>
    editSocket.whenIdle().then(() => send(socket));
