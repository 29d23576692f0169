import { Play } from "lucide-react";
import { fastSocket } from "../engine/connection";
import type { Channel } from "../engine/protocol";
import { useMeterChannels } from "../engine/subscription";
import { useChannel } from "../engine/telemetry";
import { runAction } from "../state/notices";
import { clockText } from "../timeline/model/time";

const CHANNELS: Channel[] = ["transport"];

/** Says why design stands still, on the routes that have no playhead. */
export function StoppedPiece() {
  useMeterChannels(CHANNELS);
  const hasEnded = useChannel("transport", ({ design }) => design.length !== null && design.seconds >= design.length);
  const pausedAt = useChannel("transport", ({ design }) => design.paused && clockText(design.seconds, 0));
  if (!hasEnded && !pausedAt) return null;
  const play = () => fastSocket.call("transport.set", { leg: "design", paused: false, seek: hasEnded ? 0 : undefined });
  return (
    <button title={hasEnded ? "Play it from the start" : "Play on"} onClick={() => runAction(play())}>
      <Play /> {hasEnded ? "Design's piece has ended" : `Design is paused at ${pausedAt}`}
    </button>
  );
}
