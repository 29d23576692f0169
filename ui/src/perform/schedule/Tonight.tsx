import { Projector } from "lucide-react";
import { useChannel } from "../../engine/telemetry";
import { useCountdown } from "../Countdown";
import { openProjectors, summaryOf } from "../projectors/summary";
import { Plan } from "./Plan";
import "./schedule.css";
import { shortTime } from "./times";

const WHY_NONE = {
  stopped: "The playlist is stopped, so this plan does not run. Start it under Playlist.",
  paused: "The playlist is paused, so nothing cuts in. Resume it under Playlist.",
};

function NextPiece() {
  const next = useCountdown();
  const state = useChannel("playlist", (status) => status.state);
  if (state === "stopped" || (state === "paused" && !next)) return <p className="caution padded">{WHY_NONE[state]}</p>;
  if (!next) return null;
  return (
    <div className="next-piece padded" role="timer" aria-label="Next piece" data-soon={next.isSoon || undefined}>
      <div className="grow">
        <h3>Next, at {shortTime(next.time)}</h3>
        <b className="caption">{next.look}</b>
      </div>
      <strong>{next.left}</strong>
    </div>
  );
}

function ProjectorsButton() {
  const { tone, text } = summaryOf(useChannel("projectors"));
  return (
    <button className="projectors-button quiet" aria-label="Projectors" onClick={openProjectors}>
      <Projector /> Projectors
      <span className="status" data-tone={tone}>
        {text}
      </span>
    </button>
  );
}

/** The evening at a glance: the next piece, the projectors and the plan. */
export function Tonight() {
  return (
    <>
      <NextPiece />
      <ProjectorsButton />
      <div className="scroll grow">
        <Plan />
      </div>
    </>
  );
}
