import { AudioLines } from "lucide-react";
import { NameForm } from "../../controls/fields";
import { editScene } from "../../state/sceneEdits";
import { parseClock } from "../model/time";
import { SoundChoice } from "./SoundChoice";

function startInSilence(text: string) {
  const length = parseClock(text);
  if (!length) return Promise.reject(new Error(`“${text}” is no length. Write it as 90 or as 1:30.`));
  return Promise.resolve(editScene(["length"], length));
}

/** What the route shows until design is a timed piece. */
export function PieceStart() {
  return (
    <section className="piece-start panel scroll" aria-label="Start a piece">
      <div className="stack">
        <AudioLines />
        <h2>Cut this scene to music</h2>
        <p className="hint">
          Drop a sound here. You get its waveform and a lane for each binding, and the piece plays from the start
          whenever it goes live.
        </p>
        <SoundChoice isFirst />
        <p className="hint">Or begin in silence, and add the sound later.</p>
        <div className="row">
          <NameForm label="Length, such as 1:30" action="Start" onSubmit={startInSilence} />
        </div>
      </div>
    </section>
  );
}
