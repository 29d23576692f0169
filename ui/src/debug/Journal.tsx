import { useState } from "react";
import { Segments } from "../controls/buttons";
import { Empty } from "../controls/Empty";
import { useChannel } from "../engine/telemetry";
import { useJournal } from "../state/journal";

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });

export function Changes() {
  const changes = useJournal((journal) => journal.changes);
  return (
    <section className="journal changes panel">
      <header className="row">
        <h3>Changes</h3>
      </header>
      <ol className="scroll" aria-label="Changes">
        {changes.length === 0 && (
          <Empty title="No changes yet">Each edit of design shows here, with who made it.</Empty>
        )}
        {changes.toReversed().map(({ rev, ts_ms, actor, summary }) => (
          <li key={rev}>
            <time>{CLOCK.format(ts_ms)}</time>
            <span className="source" data-source={actor}>
              {actor}
            </span>
            <span className="grow">{summary}</span>
            <span className="hint">rev {rev}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}

export function Log() {
  const log = useJournal((journal) => journal.log);
  const reload = useChannel("hot_reload");
  const failure = reload?.ok === false ? reload : undefined;
  const [shown, setShown] = useState<"all" | "problems">("all");
  const lines = log.filter(({ level }) => shown === "all" || level !== "info");
  return (
    <section className="journal log panel">
      <header className="row">
        <h3 className="grow">Log</h3>
        <Segments
          label="Lines shown"
          options={{ all: "All", problems: "Problems" }}
          value={shown}
          onChange={setShown}
        />
      </header>
      <ol className="scroll" aria-label="Log">
        {failure && (
          <li className="error-box" aria-label="Failed reload">
            <b>The last reload failed: {failure.target}</b>
            <samp>{failure.message}</samp>
          </li>
        )}
        {lines.length === 0 && !failure && <Empty title="All quiet">What the engine says shows here.</Empty>}
        {lines.toReversed().map(({ serial, ts_ms, level, message }) => (
          <li key={serial}>
            <time>{CLOCK.format(ts_ms)}</time>
            <span className="source" data-source={level}>
              {level}
            </span>
            <samp className="grow">{message}</samp>
          </li>
        ))}
      </ol>
    </section>
  );
}
