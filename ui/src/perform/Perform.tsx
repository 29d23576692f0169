import { Piano } from "lucide-react";
import { useEffect, useState } from "react";
import { Segments, Toggle } from "../controls/buttons";
import { Preview } from "../controls/Preview";
import { useIsPhone } from "../controls/useIsPhone";
import { Viewport } from "../controls/Viewport";
import { useMeterChannels } from "../engine/subscription";
import { useChannel } from "../engine/telemetry";
import { useQuery } from "../engine/useQuery";
import { useLeg } from "../state/deck";
import { CueList } from "./CueList";
import { listenForControls, readCues, toggleLearning, useLearning } from "./cues";
import { DeckBar, DeckOptions, LegSwitch, PromoteButton } from "./DeckBar";
import { Blackout, MasterPanels } from "./MasterPanels";
import { Looks } from "./Looks";
import "./perform.css";
import "./phone.css";
import { Playlist } from "./Playlist";
import { Mixer } from "./Mixer";

const TABS = { mixer: "Mixer", looks: "Looks", playlist: "Playlist", cues: "MIDI" };
const PHONE_TABS = { masters: "Masters", ...TABS };
const PANELS = { masters: PhoneMasters, mixer: Mixer, looks: Looks, playlist: Playlist, cues: CueList };

/** What a larger screen has under the preview. */
function PhoneMasters() {
  return (
    <div className="scroll grow">
      <MasterPanels />
      <section className="deck-options" aria-label="Deck">
        <h3>Deck</h3>
        <DeckOptions />
      </section>
    </div>
  );
}

function LearnBar() {
  const { isOn, armed } = useLearning();
  useQuery(
    readCues,
    useChannel("library", (library) => library.cues),
  );
  useEffect(() => listenForControls(), []);
  useEffect(() => () => useLearning.setState({ isOn: false, armed: null }), []);
  return (
    <footer className="row padded ruled learn-bar">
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
  const isPhone = useIsPhone();
  const [chosenTab, setTab] = useState<keyof typeof PHONE_TABS>("masters");
  const tab = chosenTab === "masters" && !isPhone ? "mixer" : chosenTab;
  const Panel = PANELS[tab];
  useMeterChannels();
  return (
    <main className="view perform">
      <section className="workspace">
        <Viewport>
          <Preview source={leg} masters />
          <span className="viewport-tag">{leg.toUpperCase()}</span>
        </Viewport>
        {!isPhone && (
          <>
            <DeckBar />
            <MasterPanels>
              <Blackout />
            </MasterPanels>
          </>
        )}
      </section>
      <aside className="side panel" data-tab={tab}>
        <Segments className="tabs" label="Panel" options={isPhone ? PHONE_TABS : TABS} value={tab} onChange={setTab} />
        <div key={tab} className="tab-body">
          <Panel />
        </div>
        <LearnBar />
      </aside>
      {isPhone && (
        <div className="dock">
          <Blackout />
          <LegSwitch />
          <PromoteButton />
        </div>
      )}
    </main>
  );
}
