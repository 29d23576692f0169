import { percent } from "../../controls/scale";
import { useUpload } from "../../state/upload";
import { useSelection } from "../selection";
import { useCuts, type Refusal } from "./cuts";
import { useModels } from "./learned/models";
import { useIsWorkSlow } from "./learned/work";
import { WorkProgress } from "./learned/WorkProgress";

function Lines({ label, lines }: { label: string; lines: string[] }) {
  return (
    <ul aria-label={label}>
      {lines.map((line, index) => (
        <li key={index}>{line}</li>
      ))}
    </ul>
  );
}

function RefusalBox({ refusal: { title, lines, advice, offers } }: { refusal: Refusal }) {
  return (
    <div className="error-box" role="alert">
      <b>{title}</b>
      <div className="refusal">
        {lines && <Lines label="Would break" lines={lines} />}
        <p>{advice}</p>
      </div>
      {offers && (
        <div className="row wrap">
          <button onClick={() => useCuts.setState({ refusal: null })}>Leave it</button>
          {offers.map(({ label, run, isRisky }) => (
            <button key={label} className={isRisky ? "danger" : "primary"} onClick={run}>
              {label}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}

/** How far work on the pack has come, what the last change did, or why it was not made. */
export function Outcome() {
  const { isBusy, done, refusal } = useCuts();
  const { name, progress } = useUpload();
  // A download shows its progress where it was offered.
  const isWorking = [useIsWorkSlow(), useModels((models) => !models.isFetching)].every(Boolean);
  if (refusal) return <RefusalBox refusal={refusal} />;
  if (!isBusy && !done && !isWorking) return null;
  return (
    <div className="outcome scroll" role="status" aria-label="Outcome">
      {isBusy && name ? (
        <b>Copying, {percent(progress)}</b>
      ) : isWorking ? (
        <WorkProgress label={isBusy ? "Cutting" : "Reading the photo"} />
      ) : (
        isBusy && <b>Cutting…</b>
      )}
      {done && (
        <>
          <b>
            {done.on_design
              ? "Done on design. Live gets it when you promote."
              : "Saved, but design would be too slow with it, and keeps the old regions. Lighten the scene, or undo."}
          </b>
          {done.warnings.length > 0 && (
            <div className="caution">
              <Lines label="To check" lines={done.warnings} />
            </div>
          )}
          {done.breaks.length > 0 && (
            <div className="caution">
              <b>These need something that is now gone</b>
              <Lines label="Broken" lines={done.breakLines} />
              {done.breaks.some((broken) => broken.in !== "design") && (
                <p>A look or scene does not play until it is mended. Undo the cut to bring it back.</p>
              )}
              {done.breaks.some((broken) => broken.in === "design") && (
                <button onClick={() => useSelection.setState({ tab: "bindings" })}>Mend under Bindings</button>
              )}
            </div>
          )}
          <Lines label="Changes" lines={done.changeLines} />
        </>
      )}
    </div>
  );
}
