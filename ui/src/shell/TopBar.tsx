import { TriangleAlert } from "lucide-react";
import { BLACK, blackenBackgrounds, showPattern } from "../align/alignment";
import type { Leg } from "../engine/protocol";
import { useChannel } from "../engine/telemetry";
import { openProjectors, projectorWarning } from "../perform/projectors/summary";
import { useSelection } from "../prepare/selection";
import { isPiece } from "../scene/document";
import { chooseLeg, setLivePaused, toggleBlackout } from "../state/deck";
import { awaitsAdoption, saveDesign, useDesign } from "../state/design";
import { describeDark, useDarkReasons, useHasPattern } from "../state/wall";
import { ROUTES, useShell } from "./route";
import { StoppedPiece } from "./StoppedPiece";

function Warning({ text, actionHint, onClick }: { text: string; actionHint: string; onClick: () => void }) {
  return (
    <button className="warning" title={actionHint} onClick={onClick}>
      <TriangleAlert /> {text}
    </button>
  );
}

function showLive() {
  location.hash = "#/perform";
  chooseLeg("live");
}

function showKeepOut() {
  location.hash = "#/prepare";
  useSelection.setState({ tab: "keepOut" });
}

function SaveButton() {
  const needsAdoption = useDesign(awaitsAdoption);
  const canSave = useDesign((design) => design.accepted?.unsaved && !design.needsSave);
  if (!needsAdoption && !canSave) return null;
  return (
    <button className={needsAdoption ? "adopt" : ""} title="Write design to scene.json" onClick={saveDesign}>
      {needsAdoption ? "ADOPT AGENT SCENE" : "Save to scene.json"}
    </button>
  );
}

export function TopBar({ leg }: { leg: Leg }) {
  const route = useShell((shell) => shell.route);
  const isBlackedOut = useChannel("masters", (masters) => masters.blackout);
  const hasPiece = useDesign((design) => isPiece(design.scene));
  const isPaused = useChannel("deck", (deck) => deck.live_paused);
  const projectors = useChannel("projectors", projectorWarning);
  const hasPattern = useHasPattern();
  const dark = useDarkReasons();
  const otherDark = dark.filter((reason) => reason !== "blackout");
  const onWall = dark.length > 0 ? "The wall is dark" : hasPattern ? "A test pattern is on" : "The audience sees this";
  const hasBackground = useChannel("outputs", ({ outputs }) =>
    outputs.some(({ alignment }) => alignment.background !== BLACK),
  );
  return (
    <header className="top-bar">
      <span className="wordmark">limn</span>
      <nav>
        {Object.entries(ROUTES).map(([name, label]) => (
          <a key={name} href={`#/${name}`} aria-current={name === route ? "page" : undefined}>
            {label}
          </a>
        ))}
      </nav>
      <div className="top-notes">
        {isBlackedOut && <Warning text="Blacked out" actionHint="Bring the light back" onClick={toggleBlackout} />}
        {otherDark.length > 0 && (
          <Warning
            text={`Dark: ${describeDark(otherDark)}`}
            actionHint="See what to do"
            onClick={dark.includes("keep_out") ? showKeepOut : showLive}
          />
        )}
        {isPaused && <Warning text="Live is paused" actionHint="Let it play on" onClick={() => setLivePaused(false)} />}
        {projectors && <Warning text={projectors} actionHint="See the projectors" onClick={openProjectors} />}
        {hasPattern && (
          <Warning text="Test pattern is on" actionHint="Show the scene" onClick={() => showPattern("none")} />
        )}
        {hasBackground && <Warning text="Background is lit" actionHint="Make it black" onClick={blackenBackgrounds} />}
        {hasPiece && route !== "timeline" && leg === "design" && <StoppedPiece />}
        <SaveButton />
      </div>
      <div className="leg-badge" role="status" aria-label="Selected leg">
        <b>{leg.toUpperCase()}</b>
        <span>{leg === "live" ? onWall : "Only you see this"}</span>
      </div>
    </header>
  );
}
