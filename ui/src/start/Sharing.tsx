import { Smartphone } from "lucide-react";
import { fastSocket } from "../engine/connection";
import { useQuery } from "../engine/useQuery";
import { isLoopback, share, useHost, useIsAtStartedMachine } from "./host";

/** The engine's addresses that another machine can reach. */
export function useNetworkUrls() {
  const isShared = useHost((host) => host.is_shared);
  const urls = useQuery(() => fastSocket.call("engine.url"), isShared)?.urls ?? [];
  return urls.filter((url) => !isLoopback(new URL(url).hostname));
}

/** A show from the start page is closed to the network until the operator opens it here. */
export function Sharing({ hasUrl, label }: { hasUrl: boolean; label: string }) {
  const isShared = useHost((host) => host.is_shared);
  if (!useIsAtStartedMachine()) return null;
  if (!isShared)
    return (
      <div className="stack">
        <button className="primary" onClick={() => void share(true)}>
          <Smartphone /> {label}
        </button>
        <p className="hint">This opens the show to your network, for those who scan its code.</p>
      </div>
    );
  return (
    <div className="stack">
      {!hasUrl && <p className="caution">This computer is on no network. Join the phone's Wi-Fi, and try again.</p>}
      <button className="quiet" onClick={() => void share(false)}>
        Close the show to the network
      </button>
    </div>
  );
}
