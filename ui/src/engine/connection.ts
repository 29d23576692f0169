import { create } from "zustand";
import { publish } from "./telemetry";
import { Socket } from "./socket";

/** The engine reports twice a second, so this much silence means a dead network or a hung engine. */
const SILENT_SECONDS = 8;

export const useConnection = create<{ state: "connecting" | "online" | "lost" }>(() => ({ state: "connecting" }));
export const useIsOnline = () => useConnection((connection) => connection.state === "online");

let silentSeconds = 0;

function onState() {
  const isOnline = sockets.every((socket) => socket.isOpen);
  silentSeconds = 0;
  if (isOnline) useConnection.setState({ state: "online" });
  else if (useConnection.getState().state === "online") useConnection.setState({ state: "lost" });
}

// Requests on one connection run in order, so a knob must not share one with anything slow.

/** Carries knobs and telemetry. Use it only for methods that answer at once, and none that reads a file. */
export const fastSocket = new Socket({
  onState,
  onEvent(channel, payload) {
    silentSeconds = 0;
    publish(channel, payload);
  },
});
/** Carries edits, which may wait for the probe. */
export const editSocket = new Socket({ onState });
/** Carries the requests that load a look onto live, which must not wait behind an edit. */
export const showSocket = new Socket({ onState });
/** Carries masks, thumbnails, uploads and the show's other files. */
export const bulkSocket = new Socket({ onState });
/** Carries all that limn-prep does for Cut. That has one queue for all clients, so any request may wait for minutes. */
export const prepSocket = new Socket({ onState });

const sockets = [fastSocket, editSocket, showSocket, bulkSocket, prepSocket];

export function connect() {
  for (const socket of sockets) socket.open();
  setInterval(() => {
    if (++silentSeconds >= SILENT_SECONDS) for (const socket of sockets) socket.reopen();
  }, 1000);
}

/** Runs at the first connection and after each reconnection. */
export function whenOnline(run: () => void) {
  useConnection.subscribe((connection, before) => {
    if (connection.state === "online" && before.state !== "online") run();
  });
}
