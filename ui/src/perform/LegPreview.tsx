import { Preview } from "../controls/Preview";
import { ViewMenu } from "../controls/ViewMenu";
import { Viewport } from "../controls/Viewport";
import { useChannel } from "../engine/telemetry";
import { useLeg } from "../state/deck";
import { useHasSeveral } from "../state/outputs";
import { DARK_CAUSES, useDarkReasons } from "../state/wall";
import { CountdownTag } from "./Countdown";

function DarkNotice() {
  const reasons = useDarkReasons();
  if (reasons.length === 0) return null;
  return (
    <div className="dark-notice" data-unseen={reasons.includes("no_display") || undefined}>
      <b>The wall is dark</b>
      {reasons.map((reason) => (
        <p key={reason}>
          {DARK_CAUSES[reason].name}. <span>{DARK_CAUSES[reason].remedy}</span>
        </p>
      ))}
    </div>
  );
}

/**
 * LIVE is the projector's own picture, so it has the fade, the dimmer, the hours, a test pattern and the warp. With
 * several projectors it is the canvas that they share.
 */
export function LegPreview() {
  const leg = useLeg();
  const outputAspect = useChannel("outputs", ({ outputs }) =>
    outputs[0]!.alignment.output.reduce((width, height) => width / height),
  );
  const isLive = leg === "live";
  const source = useHasSeveral() || !isLive ? leg : "output";
  return (
    <Viewport aspect={source === "output" ? outputAspect : undefined}>
      <Preview source={source} masters isOnSurface={!isLive} />
      {isLive ? <DarkNotice /> : <ViewMenu />}
      <span className="viewport-tag">{leg.toUpperCase()}</span>
      <CountdownTag />
    </Viewport>
  );
}
