import { LogOut, Projector } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { createPortal } from "react-dom";
import { Dialog } from "../controls/Dialog";
import { confirmed } from "../state/questions";
import { closeShow, useIsAtStartedMachine } from "./host";

const Devices = lazy(async () => ({ default: (await import("./Devices")).Devices }));

const confirmMove = (place: string) =>
  confirmed(`Move the show to ${place}?`, "The light goes out for a moment, and comes back there as it was.", "Move");

export function ShowButtons() {
  const [showsDevices, setShowsDevices] = useState(false);
  return (
    <>
      <button className="quiet" onClick={() => setShowsDevices(true)}>
        <Projector /> Devices
      </button>
      {useIsAtStartedMachine() && (
        <button className="quiet" onClick={() => void closeShow()}>
          <LogOut /> Close show
        </button>
      )}
      {showsDevices &&
        createPortal(
          <Dialog title="Devices" onClose={() => setShowsDevices(false)}>
            <Suspense>
              <Devices confirmMove={confirmMove} />
            </Suspense>
          </Dialog>,
          document.body,
        )}
    </>
  );
}
