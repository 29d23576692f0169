import { onBackgroundError } from "../state/notices";
import { useConnection } from "./connection";
import { latestOnly } from "./latestOnly";
import type { Params } from "./protocol";
import { Socket } from "./socket";

let watcher: { stream: Params<"preview.stream">; draw: (frame: ImageBitmap) => void } | undefined;
let shown = Promise.resolve();

// The stream has a connection of its own, so that no knob waits behind a frame.
const socket = new Socket({
  onState: request,
  onFrame(jpeg) {
    shown = shown.then(() => show(jpeg)).catch(onBackgroundError);
  },
});

function request() {
  void latestOnly("preview.stream", () =>
    socket.call("preview.stream", watcher?.stream ?? {}).catch(onBackgroundError),
  );
}

/** The engine sends more only once frames are answered, so a slow or hidden page drops them at the source. */
async function show(jpeg: Blob) {
  try {
    const frame = await createImageBitmap(jpeg);
    await new Promise(requestAnimationFrame);
    watcher?.draw(frame);
    frame.close();
  } finally {
    socket.acknowledgeFrame();
  }
}

/** A page shows one preview at a time. This starts it, or changes it without a gap. */
export function watchPreview(stream: Params<"preview.stream">, draw: (frame: ImageBitmap) => void) {
  watcher = { stream, draw };
  request();
}

/** It waits for a frame, so it goes on this connection, where it holds up no edit. */
export const previewOutputs = (width: number) => socket.call("outputs.preview", { width });

export function endPreview() {
  watcher = undefined;
  request();
}

socket.open();
useConnection.subscribe(
  (connection, before) => connection.state === "lost" && before.state === "online" && socket.reopen(),
);
