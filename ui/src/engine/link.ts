import { create } from "zustand";
import { publish } from "./telemetry";
import { Socket } from "./socket";

/** The engine reports twice a second, so this much silence means a dead network or a hung engine. */
const SILENT_SECONDS = 8;

export const useLink = create<{ state: "connecting" | "online" | "lost" }>(() => ({ state: "connecting" }));
export const useIsOnline = () => useLink((link) => link.state === "online");

let silentSeconds = 0;

function onState() {
  const isOnline = sockets.every((socket) => socket.isOpen);
  silentSeconds = 0;
  if (isOnline) useLink.setState({ state: "online" });
  else if (useLink.getState().state === "online") useLink.setState({ state: "lost" });
}

// Requests on one connection run in order, so a knob must not share one with anything slow.

/** Knobs and telemetry. Only for what the engine answers at once: all that reads a file may wait for a shader's vet. */
export const desk = new Socket({
  onState,
  onEvent(channel, payload) {
    silentSeconds = 0;
    publish(channel, payload);
  },
});
/** Edits, which may wait for the probe. */
export const workshop = new Socket({ onState });
/** Masks, thumbnails, uploads, and the show's other files. */
export const freight = new Socket({ onState });

const sockets = [desk, workshop, freight];

export function connect() {
  for (const socket of sockets) socket.open();
  setInterval(() => {
    if (++silentSeconds >= SILENT_SECONDS) for (const socket of sockets) socket.reopen();
  }, 1000);
}

/** Runs at the first connection and after each reconnection. */
export function whenOnline(run: () => void) {
  useLink.subscribe((link, before) => {
    if (link.state === "online" && before.state !== "online") run();
  });
}
