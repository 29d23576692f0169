import { useEffect } from "react";
import { inBackground } from "../state/notices";
import { fastSocket } from "./connection";
import type { Channel } from "./protocol";

const ALWAYS: Channel[] = [
  "audio_freshness",
  "changes",
  "connectivity",
  "deck",
  "fixtures",
  "fps",
  "frame_stats",
  "hot_reload",
  "library",
  "log",
  "masters",
  "outputs",
  "playlist",
  "progress",
  "projectors",
];
const METERS: Channel[] = ["audio", "cue", "drivers", "learn", "transport"];

/** What each mounted view has asked for. */
const wanted = new Set<{ channels: Channel[] }>();

export function subscribe() {
  const channels = new Set([...ALWAYS, ...[...wanted].flatMap((view) => view.channels)]);
  inBackground(fastSocket.call("telemetry.subscribe", { channels: [...channels] }));
}

/** The fast channels flow only while a view shows them. The list must be the same object at each render. */
export function useMeterChannels(channels = METERS) {
  useEffect(() => {
    const view = { channels };
    wanted.add(view);
    subscribe();
    return () => {
      wanted.delete(view);
      subscribe();
    };
  }, [channels]);
}
