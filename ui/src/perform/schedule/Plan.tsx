import { ChevronLeft, ChevronRight, Lightbulb, LightbulbOff, Play, Sunrise, Sunset, X } from "lucide-react";
import { useEffect, useState } from "react";
import { IconButton } from "../../controls/buttons";
import { Empty } from "../../controls/Empty";
import { bulkSocket } from "../../engine/connection";
import type { PlanEvent } from "../../engine/protocol";
import { reasonOf, Refused } from "../../engine/socket";
import { useChannel } from "../../engine/telemetry";
import { useQuery } from "../../engine/useQuery";
import { asSentence } from "../../scene/problems";
import { messageOf } from "../../state/refusals";
import { durationText } from "../durations";
import { shortTime } from "./times";

const EVENTS = {
  sunset: { icon: Sunset, text: "Sunset" },
  sunrise: { icon: Sunrise, text: "Sunrise" },
  open: { icon: Lightbulb, text: "The wall goes on" },
  close: { icon: LightbulbOff, text: "The wall goes off" },
  look: { icon: Play, text: "" },
  skipped: { icon: X, text: "" },
};
const REFRESH_MS = 15_000;
/** A line that repeats every few seconds has thousands of events. */
const PAGE = 100;

const noonOf = (date: string) => new Date(`${date}T12:00:00Z`);
const dayAfter = (date: string, days: number) =>
  new Date(noonOf(date).getTime() + days * 86_400_000).toISOString().slice(0, 10);

async function askForPlan(date?: string) {
  try {
    return { plan: await bulkSocket.call("playlist.plan", { date }) };
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return { problem: ["not_found", "no_playlist"].includes(reasonOf(error) ?? "") ? undefined : messageOf(error) };
  }
}

/** It is read again when the playlist changes, and now and then, since its events pass. */
function usePlan(date?: string) {
  const [refreshes, setRefreshes] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setRefreshes((count) => count + 1), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  const saved = useChannel("library", (library) => `${library.playlist} ${library.looks}`);
  const status = useChannel("playlist", ({ state, scheduled }) => `${state} ${scheduled?.time} ${scheduled?.look}`);
  return useQuery(() => askForPlan(date), [date, saved, status, refreshes].join());
}

function Event({ event, isNext }: { event: PlanEvent; isNext: boolean }) {
  const { time, in_s, kind, look, length_s, note } = event;
  const { icon: Icon, text } = EVENTS[kind];
  // A time by the sun has seconds, which nobody plans by.
  const shown = kind === "look" || kind === "skipped" ? shortTime(time) : time.slice(0, 5);
  return (
    <li data-kind={kind} data-past={in_s < 0 || undefined} aria-current={isNext}>
      <time>{shown}</time>
      <Icon />
      <span className="caption">{look ?? text}</span>
      {kind === "look" && length_s !== null && <small>{durationText(Math.ceil(length_s))}</small>}
      {kind === "skipped" && <p className="caution">Not begun: {note}</p>}
    </li>
  );
}

/** Of an evening that is under way, only the last event that has passed is shown at first. */
function Events({ events }: { events: PlanEvent[] }) {
  const [showsPast, setShowsPast] = useState(false);
  const [count, setCount] = useState(PAGE);
  const next = events.findIndex((event) => event.in_s >= 0);
  const from = showsPast || next < 4 ? 0 : next - 1;
  return (
    <>
      {from > 0 && (
        <button className="quiet" onClick={() => setShowsPast(true)}>
          Show {from} earlier
        </button>
      )}
      <ol aria-label="Events">
        {events.slice(from, from + count).map((event, index) => (
          <Event key={from + index} event={event} isNext={from + index === next && next > 0} />
        ))}
      </ol>
      {from + count < events.length && (
        <button className="quiet" onClick={() => setCount(count + PAGE)}>
          Show later
        </button>
      )}
    </>
  );
}

/** One day's events, as `limn schedule` gives them. */
export function Plan() {
  const [chosen, setChosen] = useState<string>();
  const answer = usePlan(chosen);
  if (!answer) return null;
  const { plan, problem } = answer;
  const backToTonight = chosen && <button onClick={() => setChosen(undefined)}>Tonight</button>;
  if (!plan) {
    return (
      <Empty title="There is no plan">
        {problem ?? "Add looks, hours and a schedule under Playlist."} {backToTonight}
      </Empty>
    );
  }
  const date = chosen ?? plan.date;
  return (
    <section className="plan" aria-label="Plan">
      <header className="row padded">
        <IconButton
          icon={ChevronLeft}
          label="The day before"
          data-repeats
          onClick={() => setChosen(dayAfter(date, -1))}
        />
        <b>{noonOf(date).toLocaleDateString("en", { weekday: "short", timeZone: "UTC" })}</b>
        <input
          className="grow"
          type="date"
          aria-label="Date"
          value={date}
          onChange={({ target }) => /^[2-9]\d{3}-/.test(target.value) && setChosen(target.value)}
        />
        {backToTonight}
        <IconButton
          icon={ChevronRight}
          label="The day after"
          data-repeats
          onClick={() => setChosen(dayAfter(date, 1))}
        />
      </header>
      {plan.notes.map((note) => (
        <p key={note} className="caution padded">
          {asSentence(note)}
        </p>
      ))}
      {plan.events.length + plan.notes.length === 0 && (
        <p className="hint padded">Nothing goes by the clock on this day. Set hours or a schedule under Playlist.</p>
      )}
      <Events key={plan.date} events={plan.events} />
    </section>
  );
}
