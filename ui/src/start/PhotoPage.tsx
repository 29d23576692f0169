import { Camera, CircleCheck, RotateCw } from "lucide-react";
import { useState } from "react";
import { FileButton } from "../controls/buttons";
import { bulkSocket } from "../engine/connection";
import { Offline } from "../engine/socket";
import { messageOf } from "../state/refusals";
import { upload, useUpload } from "../state/upload";
import { Framing, PhotoTips } from "./PhotoTips";
import "./start.css";

const RETRY_MS = 500;
const MAX_TRIES = 40;

/** A phone drops the page's connection while its camera is open, and takes a moment to find that out. */
async function send(photo: File) {
  for (let tries = 1; ; tries++) {
    try {
      const { setup } = await bulkSocket.call("host.state");
      if (!setup) throw new Error("This show is set up already. Import a photo on Prepare, under Cut.");
      // For a second photo, the computer goes back to wait for it.
      await bulkSocket.call("setup.set", { step: "photo" });
      return await upload(photo, "photos");
    } catch (error) {
      if (!(error instanceof Offline) || tries === MAX_TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** The page that New show's QR code opens on a phone. */
export function PhotoPage() {
  const [state, setState] = useState<"ready" | "sending" | "sent" | { photo: File; failure: string }>("ready");
  const progress = useUpload((upload) => upload.progress);

  async function take(photo: File) {
    setState("sending");
    try {
      await send(photo);
      setState("sent");
    } catch (error) {
      const isLost = error instanceof Offline;
      const failure = isLost ? "Check that this phone is on the same Wi-Fi as the computer." : messageOf(error);
      setState({ photo, failure });
    }
  }

  return (
    <main className="camera-page">
      <span className="start-mark">limn</span>
      {state === "sent" ? (
        <div className="start-message" role="status">
          <CircleCheck />
          <h1>The photo is sent</h1>
          <p>Carry on at the computer.</p>
        </div>
      ) : (
        <div className="camera-advice">
          <Framing />
          <div className="stack">
            <h1>Photograph the light</h1>
            <PhotoTips />
          </div>
        </div>
      )}
      {typeof state === "object" && (
        <div className="start-failure" role="alert">
          <b>The photo was not sent</b>
          <p>{state.failure}</p>
          <button onClick={() => void take(state.photo)}>
            <RotateCw /> Send it again
          </button>
        </div>
      )}
      {state === "sending" ? (
        <div className="stack" role="status">
          Sending… <progress value={progress} />
        </div>
      ) : (
        <div className="camera-actions">
          <FileButton
            className={state === "sent" ? "large" : "primary large"}
            accept="image/*"
            capture="environment"
            onChoose={(photo) => void take(photo)}
          >
            <Camera /> {state === "sent" ? "Take another" : "Take the photo"}
          </FileButton>
          <FileButton className="quiet" accept="image/*" onChoose={(photo) => void take(photo)}>
            Choose one that I have
          </FileButton>
        </div>
      )}
    </main>
  );
}
