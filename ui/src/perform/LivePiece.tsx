import { Pause, Play } from "lucide-react";
import { Toggle } from "../controls/buttons";
import { Fader } from "../controls/Fader";
import { linear } from "../controls/scale";
import { fastSocket } from "../engine/connection";
import { latest, useChannel } from "../engine/telemetry";
import { setLivePaused } from "../state/deck";
import { notify, succeeds } from "../state/notices";
import { confirmed } from "../state/questions";
import { durationText } from "./durations";

/** The audience sees and hears a jump, so a slip of the thumb must not make one. */
async function seekLive(seconds: number, length: number) {
  const time = durationText(Math.floor(seconds));
  if (!(await confirmed(`Jump live to ${time}?`, "The audience sees and hears the jump.", `Jump to ${time}`))) return;
  if (latest("transport")?.live.length !== length) return notify("That piece has left live, so nothing was changed.");
  await succeeds(fastSocket.call("transport.set", { leg: "live", seek: seconds }));
}

/** Where live is in its timed piece. It is absent while live has any other look. */
export function LivePiece() {
  const length = useChannel("transport", ({ live }) => live.length);
  const seconds = useChannel("transport", ({ live }) => Math.floor(live.seconds * 4) / 4) ?? 0;
  const isPaused = useChannel("transport", ({ live }) => live.paused) ?? false;
  if (!length) return null;
  return (
    <section className="live-piece row" aria-label="The piece on live">
      <Toggle aria-label="Pause the piece" isOn={isPaused} onChange={setLivePaused}>
        {isPaused ? <Play /> : <Pause />} {isPaused ? "Resume" : "Pause"}
      </Toggle>
      <Fader
        label="Live piece"
        note={isPaused ? "paused" : seconds >= length ? "ended" : undefined}
        value={Math.min(Math.max(seconds, 0), length)}
        scale={linear({ min: 0, max: length, step: 1 })}
        format={(at) =>
          `${durationText(at < length ? Math.floor(at) : Math.ceil(at))} / ${durationText(Math.ceil(length))}`
        }
        tone={isPaused ? "override" : undefined}
        writesOnRelease
        onChange={(to) => seekLive(to, length)}
      />
    </section>
  );
}
