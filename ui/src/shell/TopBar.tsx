import { TriangleAlert } from "lucide-react";
import { BLACK, changeAlignment, showPattern } from "../align/alignment";
import type { Leg } from "../engine/shapes";
import { useChannel } from "../engine/telemetry";
import { toggleBlackout } from "../state/deck";
import { awaitsAdoption, saveDesign, useDesign } from "../state/design";
import { ROUTES, useShell } from "./route";

function Warning({ text, remedy, onClick }: { text: string; remedy: string; onClick: () => void }) {
  return (
    <button className="warning" title={remedy} onClick={onClick}>
      <TriangleAlert /> {text}
    </button>
  );
}

function SaveButton() {
  const isAgents = useDesign(awaitsAdoption);
  const isAdrift = useDesign((design) => design.accepted?.unsaved && !design.owesSave);
  if (!isAgents && !isAdrift) return null;
  return (
    <button className={isAgents ? "adopt" : ""} title="Write design to scene.json" onClick={saveDesign}>
      {isAgents ? "ADOPT AGENT SCENE" : "Save to scene.json"}
    </button>
  );
}

export function TopBar({ leg }: { leg: Leg }) {
  const route = useShell((shell) => shell.route);
  const isBlackedOut = useChannel("masters", (masters) => masters.dimmer === 0);
  const hasPattern = useChannel("alignment", (alignment) => alignment.test_pattern !== "none");
  const hasBackground = useChannel("alignment", (alignment) => alignment.background !== BLACK);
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
        {isBlackedOut && <Warning text="Blacked out" remedy="Bring the light back" onClick={toggleBlackout} />}
        {hasPattern && (
          <Warning text="Test pattern is on" remedy="Show the scene" onClick={() => showPattern("none")} />
        )}
        {hasBackground && (
          <Warning
            text="Background is lit"
            remedy="Make it black"
            onClick={() => changeAlignment({ background: BLACK })}
          />
        )}
        <SaveButton />
      </div>
      <div className="leg-badge" role="status" aria-label="Hands on">
        <b>{leg.toUpperCase()}</b>
        <span>{leg === "live" ? "The crowd sees this" : "Only you see this"}</span>
      </div>
    </header>
  );
}
