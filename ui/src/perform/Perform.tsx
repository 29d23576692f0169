import { Piano } from "lucide-react";
import { useEffect, useState } from "react";
import { Segments, Toggle } from "../controls/buttons";
import { Preview } from "../controls/Preview";
import { Viewport } from "../controls/Viewport";
import { useMeterChannels } from "../engine/subscription";
import { useChannel } from "../engine/telemetry";
import { useQuery } from "../engine/useQuery";
import { useLeg } from "../state/deck";
import { CueList } from "./CueList";
import { listenForControls, readCues, toggleLearning, useLearning } from "./cues";
import { DeckBar } from "./DeckBar";
import { MasterPanels } from "./MasterPanels";
import { Looks } from "./Looks";
import "./perform.css";
import { Playlist } from "./Playlist";
import { Mixer } from "./Mixer";

const TABS = { mixer: "Mixer", looks: "Looks", playlist: "Playlist", cues: "MIDI" };
const PANELS = { mixer: Mixer, looks: Looks, playlist: Playlist, cues: CueList };

function LearnBar() {
  const { isOn, armed } = useLearning();
  useQuery(
    readCues,
    useChannel("library", (library) => library.cues),
  );
  useEffect(() => listenForControls(), []);
  useEffect(() => () => useLearning.setState({ isOn: false, armed: null }), []);
  return (
    <footer className="row padded ruled">
      <Toggle className="learn-toggle" isOn={isOn} onChange={toggleLearning}>
        <Piano /> MIDI learn
      </Toggle>
      {isOn && (
        <span className="hint">
          {armed ? "Now move a control, or play a note." : "Press a knob, a look or a button."}
        </span>
      )}
    </footer>
  );
}

export function Perform() {
  const leg = useLeg();
  const [tab, setTab] = useState<keyof typeof TABS>("mixer");
  const Panel = PANELS[tab];
  useMeterChannels();
  return (
    <main className="view perform">
      <section className="workspace">
        <Viewport>
          <Preview source={leg} masters />
          <span className="viewport-tag">{leg.toUpperCase()}</span>
        </Viewport>
        <DeckBar />
        <MasterPanels />
      </section>
      <aside className="side panel">
        <Segments className="tabs" label="Panel" options={TABS} value={tab} onChange={setTab} />
        <Panel />
        <LearnBar />
      </aside>
    </main>
  );
}
