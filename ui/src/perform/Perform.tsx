import { Piano } from "lucide-react";
import { useEffect, useState } from "react";
import { Segments, Toggle } from "../controls/buttons";
import { Preview } from "../controls/Preview";
import { Stage } from "../controls/Stage";
import { useMeterChannels } from "../engine/subscription";
import { useChannel } from "../engine/telemetry";
import { useQuery } from "../engine/useQuery";
import { useLeg } from "../state/deck";
import { CueList } from "./CueList";
import { listenForControls, readCues, toggleLearning, useLearning } from "./cues";
import { DeckBar } from "./DeckBar";
import { Desk } from "./Desk";
import { Looks } from "./Looks";
import "./perform.css";
import { Playlist } from "./Playlist";
import { Rack } from "./Rack";

const TABS = { rack: "Rack", looks: "Looks", playlist: "Playlist", cues: "MIDI" };
const PANELS = { rack: Rack, looks: Looks, playlist: Playlist, cues: CueList };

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
  const [tab, setTab] = useState<keyof typeof TABS>("rack");
  const Panel = PANELS[tab];
  useMeterChannels();
  return (
    <main className="view perform">
      <section className="workspace">
        <Stage>
          <Preview source={leg} masters />
          <span className="stage-tag">{leg.toUpperCase()}</span>
        </Stage>
        <DeckBar />
        <Desk />
      </section>
      <aside className="side panel">
        <Segments className="tabs" label="Panel" options={TABS} value={tab} onChange={setTab} />
        <Panel />
        <LearnBar />
      </aside>
    </main>
  );
}
