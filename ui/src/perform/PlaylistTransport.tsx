import { Pause, Play, SkipForward, Square, type LucideIcon } from "lucide-react";
import type { PlaylistAction } from "../engine/showFiles";
import { useChannel } from "../engine/telemetry";
import { commandPlaylist } from "../state/takes";
import { durationText } from "./durations";
import { Learnable } from "./Learnable";

const STATES = { stopped: "Stopped", playing: "Playing", paused: "Paused", off: "Outside its hours" };

function Command({
  action,
  icon: Icon,
  isPossible,
}: {
  action: PlaylistAction;
  icon: LucideIcon;
  isPossible: boolean;
}) {
  return (
    <Learnable action={{ playlist: action }}>
      <button disabled={!isPossible} onClick={() => commandPlaylist(action)}>
        <Icon /> {action}
      </button>
    </Learnable>
  );
}

export function PlaylistTransport({ hasEntries }: { hasEntries: boolean }) {
  const { state = "stopped", look, next, remaining_s, progress } = useChannel("playlist") ?? {};
  const isRunning = state !== "stopped";
  return (
    <div className="transport stack padded">
      <p className="caption" role="status" aria-label="Playlist">
        <b>
          {STATES[state]} {isRunning && look}
        </b>{" "}
        <span>
          {isRunning && next && `then ${next}`}{" "}
          {typeof remaining_s === "number" && `in ${durationText(Math.ceil(remaining_s))}`}
        </span>
      </p>
      <progress value={progress ?? 0} />
      <div className="row">
        <Command action="start" icon={Play} isPossible={hasEntries} />
        {state === "paused" ? (
          <Command action="resume" icon={Play} isPossible />
        ) : (
          <Command action="pause" icon={Pause} isPossible={isRunning} />
        )}
        <Command action="next" icon={SkipForward} isPossible={isRunning} />
        <Command action="stop" icon={Square} isPossible={isRunning} />
      </div>
    </div>
  );
}
