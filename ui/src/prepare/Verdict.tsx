import { Picture } from "../controls/Picture";
import { useIsOnline } from "../engine/connection";
import { useChannel } from "../engine/telemetry";
import { awaitsAdoption, hasUnsentText, isFileRefused, useDesign } from "../state/design";

const BANDS = {
  green: { tone: "ok", text: "Light enough" },
  yellow: { tone: "warn", text: "Heavy: watch the frame rate" },
  red: { tone: "bad", text: "Too heavy: refused" },
};

export function SaveState() {
  const isOnline = useIsOnline();
  const state = useDesign((design) => {
    if (design.refusal || design.conflicts.length > 0) return "Not applied";
    if (hasUnsentText(design)) return isOnline ? "Checking…" : "Waiting for the engine";
    if (design.needsSave && !awaitsAdoption(design) && !isFileRefused(design)) return "Saving…";
    const { unsaved, refused_file, broken = [] } = design.accepted ?? {};
    const state = unsaved || refused_file ? "Not in scene.json" : "Saved";
    const warnings = design.problems.filter(({ severity }) => severity === "warning").length;
    if (broken.length > 0) return `${state}, ${broken.length} broken`;
    return warnings > 0 ? `${state}, ${warnings} ${warnings > 1 ? "warnings" : "warning"}` : state;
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
  // A warning needs the room, and is about the heaviest shader.
  const pictured = probe?.verdicts
    .filter((verdict) => verdict.thumbnail_b64)
    .sort((a, b) => b.predicted_p95_ms - a.predicted_p95_ms)
    .slice(0, probe.band === "green" ? 3 : 1);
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
