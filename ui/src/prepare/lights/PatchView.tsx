import { useMemo, type MouseEvent } from "react";
import { uvOf } from "../../controls/pointer";
import { fixturesOf } from "./fixtureFile";
import { CHANNELS, isSent, patchOf, rangeText, type Span } from "./patch";
import { choose, usePlacing } from "./placing";
import { useLights } from "./store";

const countOf = ({ first, last }: Span) => last - first + 1;
const shareOf = (channels: number) => `${(100 * channels) / CHANNELS}%`;
/** A name is written only on a span that has room for a few letters. */
const MIN_NAMED_CHANNELS = 24;

function Universe({ universe, spans }: { universe: number; spans: Span[] }) {
  const chosen = usePlacing((placing) => placing.chosen);
  const isLeftOut = useLights(({ file }) => Boolean(file.send?.length) && !isSent(universe, file));
  const free = CHANNELS - spans.reduce((sum, span) => sum + countOf(span), 0);

  /** A lamp's span is too narrow to hit, so a press takes the nearest. The list does the same by keyboard. */
  function chooseNearest(event: MouseEvent) {
    const channel = uvOf(event)[0] * CHANNELS + 0.5;
    const distanceTo = ({ first, last }: Span) => Math.max(first - channel, channel - last);
    choose(spans.toSorted((a, b) => distanceTo(a) - distanceTo(b))[0]!.id);
  }

  return (
    <li className="universe" aria-label={`Universe ${universe}`}>
      <b>{universe}</b>
      <div className="channels" onClick={chooseNearest}>
        {spans.map((span) => (
          <span
            key={span.id}
            title={`${span.id}: ${rangeText(span)}`}
            data-chosen={span.id === chosen || undefined}
            style={{ left: shareOf(span.first - 1), width: shareOf(countOf(span)) }}
          >
            {countOf(span) >= MIN_NAMED_CHANNELS && span.id}
          </span>
        ))}
      </div>
      {isLeftOut ? <small className="caution">not sent</small> : <small>{free} free</small>}
    </li>
  );
}

/** Shows which channels of each universe are taken. */
export function PatchView() {
  const fixtures = useLights(({ file }) => fixturesOf(file));
  const patch = useMemo(() => [...patchOf(fixtures)], [fixtures]);
  return (
    <div className="patch">
      <div className="universe">
        <h3>Universe</h3>
        <div className="channel-ruler">
          {[1, 128, 256, 384, CHANNELS].map((channel) => (
            <small key={channel}>{channel}</small>
          ))}
        </div>
      </div>
      {patch.length === 0 && <p className="hint">No channel is taken yet.</p>}
      <ul aria-label="Patch">
        {patch.map(([universe, spans]) => (
          <Universe key={universe} universe={universe} spans={spans} />
        ))}
      </ul>
    </div>
  );
}
