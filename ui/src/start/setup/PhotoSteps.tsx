import { ArrowRight, Upload } from "lucide-react";
import { useEffect, useState } from "react";
import { FileButton, PICTURE_FILES } from "../../controls/buttons";
import { QrCode } from "../../controls/QrCode";
import { percent } from "../../controls/scale";
import { useChannel } from "../../engine/telemetry";
import { useQuery } from "../../engine/useQuery";
import { ModelOffer } from "../../prepare/cut/learned/ModelOffer";
import { readModels } from "../../prepare/cut/learned/models";
import { toggleBlackout } from "../../state/deck";
import { runAction } from "../../state/notices";
import { usePack } from "../../state/pack";
import { upload, useUpload } from "../../state/upload";
import { useDevices } from "../Devices";
import { goToStep, useHost } from "../host";
import { Framing, PhotoTips } from "../PhotoTips";
import { Sharing, useNetworkUrls } from "../Sharing";
import { cutAtOnce, hasRegions } from "./RegionSteps";

/** Says so if the white is not simply on the wall. */
function WhereTheWhiteIs() {
  const { devices } = useDevices({}, 1000);
  const reasons = useChannel("deck", (deck) => deck.dark)?.map(({ reason }) => reason);
  if (!devices?.displays) return null;
  if (devices.displays.length === 0 || reasons?.includes("no_display"))
    return <p className="caution">No projector is showing it. Switch yours on, or choose another under Devices.</p>;
  if (reasons?.includes("blackout"))
    return (
      <button className="warning" onClick={toggleBlackout}>
        Blacked out. Bring the light back
      </button>
    );
  if (devices.flagged.display || devices.displays.some((each) => each.is_chosen && !each.is_whole_desktop)) return null;
  return (
    <p className="caution">
      The white is in a window. Click it and press <kbd>F11</kbd> to fill the screen. <kbd>Esc</kbd> brings you back.
    </p>
  );
}

export function WhiteStep() {
  return (
    <main className="step">
      <h1>Aim the white light</h1>
      <Framing />
      <ul className="tips">
        <li>Cover everything that you want to light, and focus.</li>
        <li>Fix the projector where it will stay. The photo fits only that place.</li>
        <li>Make it as dark as you can.</li>
      </ul>
      <WhereTheWhiteIs />
      <div className="step-actions">
        <button className="primary large" onClick={() => void goToStep("photo")}>
          Take the photo <ArrowRight />
        </button>
      </div>
    </main>
  );
}

function FromPhone() {
  const urls = useNetworkUrls().map((url) => url.replace("/?", "/photo.html?"));
  const [chosen, setChosen] = useState(0);
  const url = urls[chosen] ?? urls[0];
  const canShare = useHost((host) => host.has_start_page);
  return (
    <section className="source-card">
      <h2>With your phone</h2>
      {url && (
        <figure>
          <QrCode text={url} />
          <figcaption>{url}</figcaption>
        </figure>
      )}
      {url && <p className="hint">Scan this on the same Wi-Fi. This page goes on when the photo arrives.</p>}
      {urls.length > 1 && (
        <select aria-label="Network" value={chosen} onChange={({ target }) => setChosen(Number(target.value))}>
          {urls.map((each, index) => (
            <option key={each} value={index}>
              Network {index + 1}: {new URL(each).hostname}
            </option>
          ))}
        </select>
      )}
      {!url && !canShare && <p className="hint">Open this show from the start page to use a phone.</p>}
      <Sharing hasUrl={Boolean(url)} label="Show the QR code" />
    </section>
  );
}

export function PhotoStep() {
  const photo = useHost((host) => host.setup?.photo);
  const { name, progress } = useUpload();
  const isRetake = usePack(hasRegions);
  useQuery(readModels);
  useEffect(() => {
    if (photo) cutAtOnce();
  }, [photo]);
  return (
    <main className="step wide">
      <h1>Photograph the light</h1>
      <PhotoTips />
      <WhereTheWhiteIs />
      <ModelOffer
        className="source-card"
        why="With these models, limn finds things in the photo, such as windows. Without them it cuts by colour."
      />
      <div className="sources">
        <FromPhone />
        <section className="source-card">
          <h2>From a file</h2>
          <FileButton
            accept={PICTURE_FILES}
            disabled={name !== null}
            onChoose={(file) => runAction(upload(file, "photos"))}
          >
            <Upload /> {name ? `Copying, ${percent(progress)}` : "Choose a photo"}
          </FileButton>
          <p className="hint">From any camera: JPEG, PNG, HEIC and more.</p>
        </section>
      </div>
      <div className="step-actions">
        <button className="quiet large" onClick={() => void goToStep("white")}>
          Back
        </button>
        {isRetake && (
          <button className="large" onClick={() => void goToStep("regions")}>
            Keep my regions <ArrowRight />
          </button>
        )}
      </div>
    </main>
  );
}
