import { useEffect } from "react";
import { inBackground } from "../state/notices";
import { fastSocket } from "./connection";
import type { Channel } from "./protocol";

const ALWAYS: Channel[] = [
  "alignment",
  "audio_freshness",
  "changes",
  "connectivity",
  "deck",
  "fps",
  "frame_stats",
  "hot_reload",
  "library",
  "log",
  "masters",
  "playlist",
  "progress",
];
const METERS: Channel[] = ["audio", "cue", "drivers", "learn", "transport"];

let wantsMeters = false;

export function subscribe() {
  inBackground(fastSocket.call("telemetry.subscribe", { channels: wantsMeters ? [...ALWAYS, ...METERS] : ALWAYS }));
}

/** The fast channels flow only while a view shows them. */
export function useMeterChannels() {
  useEffect(() => {
    wantsMeters = true;
    subscribe();
    return () => {
      wantsMeters = false;
      subscribe();
    };
  }, []);
}
