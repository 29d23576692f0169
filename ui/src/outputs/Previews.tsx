import type { CSSProperties, ReactNode } from "react";
import { chooseOutput } from "../align/alignment";
import { Picture } from "../controls/Picture";
import { previewOutputs } from "../engine/previewStream";
import type { Output } from "../engine/protocol";
import { usePoll } from "../start/usePoll";
import { idOf, isAway, isEnabled } from "../state/outputs";
import { useOutputs } from "./list";
import { OutputName } from "./OutputName";

const POLL_MS = 300;
const WIDTH = { strip: 192, large: 640 };

/** Why an output gives no light, if it gives none. */
export const faultOf = (output: Output) => (!isEnabled(output) ? "disabled" : isAway(output) ? "not showing" : null);

/** What each output gets. A picture is also the button that chooses its output. */
export function Previews({ kind, children }: { kind: keyof typeof WIDTH; children?: ReactNode }) {
  const { outputs, chosen } = useOutputs();
  const answer = usePoll(async () => {
    // A hidden page gets no animation frames, so it asks for no pictures.
    await new Promise(requestAnimationFrame);
    return previewOutputs(WIDTH[kind]);
  }, POLL_MS);
  const columns = outputs.length <= 3 ? outputs.length : Math.ceil(outputs.length / 2);
  return (
    <div
      className="previews"
      role="group"
      aria-label="Outputs"
      data-kind={kind}
      style={{ "--columns": columns } as CSSProperties}
    >
      {outputs.map((output) => {
        const [id, fault] = [idOf(output), faultOf(output)];
        return (
          <button
            key={id}
            className="output-card"
            style={{ "--aspect": output.alignment.output.join(" / ") } as CSSProperties}
            aria-label={`Choose ${id}`}
            aria-pressed={output === chosen}
            title={output.problem ?? undefined}
            data-fault={fault ?? undefined}
            onClick={() => chooseOutput(id)}
          >
            <Picture className="output-picture" jpeg={answer?.pictures.find((each) => each.id === id)?.data_b64} />
            <span className="output-caption">
              <OutputName id={id} />{" "}
              <small>{fault ?? output.display?.connector ?? output.alignment.output.join(" × ")}</small>
            </span>
          </button>
        );
      })}
      {children}
    </div>
  );
}
