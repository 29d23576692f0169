import { useChannel } from "../engine/telemetry";
import { useJournal } from "../state/journal";
import "./debug.css";
import { Changes, Log } from "./Journal";
import { Plot } from "./Plot";

function Plots() {
  const stats = useJournal((journal) => journal.stats);
  const percentiles = (["p50", "p95", "p99"] as const).map((name) => ({
    name,
    values: stats.map((sample) => sample[`frame_time_ms_${name}`]),
  }));
  return (
    <>
      <Plot title="Frame time" series={percentiles} />
      <Plot title="GPU time" series={[{ name: "frame", values: stats.flatMap((sample) => sample.gpu_ms ?? []) }]} />
    </>
  );
}

function Costs() {
  const stats = useChannel("frame_stats");
  const costs = Object.entries(stats?.gpu_ms_by_effect ?? {}).sort(([, a], [, b]) => b - a);
  const maxMs = Math.max(0.01, ...costs.map(([, ms]) => ms));
  return (
    <section className="costs panel" aria-label="GPU time by effect">
      <h3>GPU time by effect · live</h3>
      <ul className="scroll grow">
        {costs.length === 0 && <p className="hint">Nothing is lit on live, or this GPU has no timer.</p>}
        {costs.map(([name, ms]) => (
          <li key={name}>
            <span className="caption">{name}</span>
            <progress value={ms / maxMs} />
            <span>{ms.toFixed(2)} ms</span>
          </li>
        ))}
      </ul>
      {stats && (
        <p className="hint">
          {stats.frames} frames · {stats.pass_count} passes · {stats.pipeline_count} shaders
        </p>
      )}
    </section>
  );
}

export function Debug() {
  return (
    <main className="view debug">
      <Plots />
      <Costs />
      <Changes />
      <Log />
    </main>
  );
}
