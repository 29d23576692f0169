import { percent } from "../../../controls/scale";
import { useChannel } from "../../../engine/telemetry";
import { cancelWork } from "./work";

/** How far the engine's long work has come, with a way to stop it. `label` stands in until the engine reports. */
export function WorkProgress({ label }: { label: string }) {
  const { task, done = 0, total = 0 } = useChannel("progress") ?? {};
  const share = task && total > 1 ? done / total : undefined;
  return (
    <div className="row work" role="group" aria-label="Progress">
      <div className="grow">
        <p className="row">
          <b className="caption grow">{task ?? label}…</b>
          {share !== undefined && <small>{percent(share)}</small>}
        </p>
        <progress aria-label={task ?? label} value={share} />
      </div>
      <button onClick={cancelWork}>Cancel</button>
    </div>
  );
}
