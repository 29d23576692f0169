import { Picture } from "../controls/Picture";
import { useIsOnline } from "../engine/connection";
import { useChannel } from "../engine/telemetry";
import { awaitsAdoption, discardText, hasUnsentText, resendText, useDesign } from "../state/design";

const BANDS = {
  green: { tone: "ok", text: "Light enough" },
  yellow: { tone: "warn", text: "Heavy: watch the frame rate" },
  red: { tone: "bad", text: "Too heavy: refused" },
};

export function SceneError() {
  const refusal = useDesign((design) => design.refusal);
  const hasConflict = useDesign((design) => design.hasConflict);
  if (!refusal && !hasConflict) return null;
  return (
    <div className="error-box" role="alert">
      <b>
        {hasConflict ? "Someone else changed the scene meanwhile" : "The engine refused this edit. Nothing was saved."}
      </b>
      {!hasConflict && <pre>{refusal?.replaceAll("the design scene: ", "")}</pre>}
      <div className="row">
        <button onClick={discardText}>{hasConflict ? "Take theirs" : "Discard the edit"}</button>
        <button onClick={resendText}>{hasConflict ? "Keep mine" : "Try again"}</button>
      </div>
    </div>
  );
}

function SaveState() {
  const isOnline = useIsOnline();
  const state = useDesign((design) => {
    if (design.refusal || design.hasConflict) return "Not applied";
    if (hasUnsentText(design)) return isOnline ? "Checking…" : "Waiting for the engine";
    if (design.needsSave && !awaitsAdoption(design)) return "Saving…";
    return design.accepted?.unsaved ? "Not in scene.json" : "Saved";
  });
  return (
    <span className="hint" role="status" aria-label="Scene">
      {state}
    </span>
  );
}

export function Verdict() {
  const reload = useChannel("hot_reload");
  const probe = reload?.probe;
  const band = probe ? BANDS[probe.band] : { tone: "off", text: reload?.ok ? "No new shader to weigh" : "No verdict" };
  const pictured = probe?.verdicts.filter((verdict) => verdict.thumbnail_b64).slice(0, 3);
  return (
    <footer className="verdict row">
      {pictured?.map(({ key, label, predicted_p95_ms, thumbnail_b64 }) => (
        <span key={key} title={`${label}: ${predicted_p95_ms.toFixed(1)} ms`}>
          <Picture jpeg={thumbnail_b64} />
        </span>
      ))}
      <span className="status grow" role="status" aria-label="Probe" data-tone={band.tone}>
        <span className="status-name">Probe</span>{" "}
        <span className="status-text">
          {band.text}
          {probe && ` · ${probe.predicted_p95_ms.toFixed(1)} ms`}
        </span>
      </span>
      <SaveState />
    </footer>
  );
}
