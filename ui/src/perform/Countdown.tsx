import { useChannel } from "../engine/telemetry";
import { durationText } from "./durations";

const DAY_S = 86400;

/** The next look that the schedule cuts in, and how long it is until then. */
export function useCountdown() {
  const scheduled = useChannel("playlist", (status) => status.scheduled);
  if (!scheduled) return undefined;
  const days = Math.round(scheduled.in_s / DAY_S);
  const left = days >= 2 ? `${days} days` : durationText(Math.max(0, Math.ceil(scheduled.in_s)));
  return { ...scheduled, left, isSoon: scheduled.in_s <= 30 };
}

/** It lies on the preview, so that no piece surprises an operator who is on another tab. */
export function CountdownTag() {
  const next = useCountdown();
  if (!next) return null;
  return (
    <p className="countdown-tag" data-soon={next.isSoon || undefined}>
      <span className="caption">{next.look}</span> in <b>{next.left}</b>
    </p>
  );
}
