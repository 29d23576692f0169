import { useEffect, type ComponentType } from "react";
import { fastSocket, useConnection } from "../../engine/connection";
import type { SetupStep } from "../../engine/protocol";
import { Questions } from "../../shell/Questions";
import { inBackground, notify, useNotice } from "../../state/notices";
import { goToStep, readHost } from "../host";
import { Progress, type Stage } from "../Progress";
import { ShowButtons } from "../ShowButtons";
import "../start.css";
import { usePoll } from "../usePoll";
import { LookStep, PromoteStep } from "./LookSteps";
import { PhotoStep, WhiteStep } from "./PhotoSteps";
import { FrameStep, RegionsStep } from "./RegionSteps";

const STEPS: Record<SetupStep, [Stage, ComponentType]> = {
  white: ["White", WhiteStep],
  photo: ["Photo", PhotoStep],
  frame: ["Regions", FrameStep],
  regions: ["Regions", RegionsStep],
  look: ["Look", LookStep],
  promote: ["Promote", PromoteStep],
};

const showPattern = (pattern: "white" | "none") =>
  inBackground(fastSocket.call("alignment.setTestPattern", { pattern }));

/** The steps of New show, from white light to the first promote. The show keeps the step, so every page agrees. */
export function Setup({ step }: { step: SetupStep }) {
  const [stage, Step] = STEPS[step];
  const connection = useConnection((connection) => connection.state);
  const notice = useNotice((notice) => notice.text);
  const needsWhite = step === "white" || step === "photo";
  usePoll(readHost, 400);
  // A restarted engine has forgotten its pattern.
  useEffect(() => {
    if (connection !== "online") return;
    showPattern(needsWhite ? "white" : "none");
    return () => showPattern("none");
  }, [needsWhite, connection]);
  return (
    <div className="start" data-leg="design">
      <header className="start-bar">
        <span className="start-mark">limn</span>
        <Progress stage={stage} />
        <div className="start-tools">
          <ShowButtons />
          <button className="quiet" onClick={() => void goToStep()}>
            Skip
          </button>
        </div>
      </header>
      <Step />
      {(connection === "lost" || notice) && (
        <p className="start-failure floating" role="alert" onClick={() => notify(null)}>
          {connection === "lost" ? "The engine has gone away. Reconnecting… Your work is kept." : notice}
        </p>
      )}
      <Questions />
    </div>
  );
}
