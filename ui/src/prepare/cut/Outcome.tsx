import { percent } from "../../controls/scale";
import { useUpload } from "../../state/upload";
import { useCuts } from "./cuts";

function Lines({ label, lines }: { label: string; lines: string[] }) {
  return (
    <ul aria-label={label}>
      {lines.map((line, index) => (
        <li key={index}>{line}</li>
      ))}
    </ul>
  );
}

/** What the last change of the pack did, or why it was not made. */
export function Outcome() {
  const { isBusy, done, refusal } = useCuts();
  const { name, progress } = useUpload();
  if (refusal)
    return (
      <div className="error-box" role="alert">
        <b>{refusal.title}</b>
        <p className="refusal">{refusal.message}</p>
        {refusal.force && (
          <div className="row">
            <button onClick={() => useCuts.setState({ refusal: null })}>Leave it</button>
            <button className="danger" onClick={refusal.force}>
              Do it anyway
            </button>
          </div>
        )}
      </div>
    );
  if (!isBusy && !done) return null;
  return (
    <div className="outcome scroll" role="status" aria-label="Outcome">
      {!done ? (
        <b>{name ? `Copying, ${percent(progress)}` : "Cutting…"}</b>
      ) : (
        <>
          <b>
            {done.on_design
              ? "Done on design. Live gets it when you promote."
              : "Saved, but design's scene is refused with it. Design gets it when you fix its bindings."}
          </b>
          {done.broken.length > 0 && (
            <div className="caution">
              <b>These no longer load</b>
              <Lines label="Broken" lines={done.broken} />
            </div>
          )}
          <Lines label="Changes" lines={done.changes} />
        </>
      )}
    </div>
  );
}
