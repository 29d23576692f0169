import { useState } from "react";
import { Segments } from "../controls/buttons";
import { useIsPhone } from "../controls/useIsPhone";
import { useMeterChannels } from "../engine/subscription";
import { CueList } from "./CueList";
import { DeckBar, DeckOptions, LegSwitch, PromoteButton } from "./DeckBar";
import { Tonight } from "./lazy";
import { LearnBar } from "./LearnBar";
import { LegPreview } from "./LegPreview";
import { LivePiece } from "./LivePiece";
import { Blackout, MasterPanels } from "./MasterPanels";
import { Looks } from "./Looks";
import "./perform.css";
import "./phone.css";
import { Playlist } from "./Playlist";
import { Mixer } from "./Mixer";

const TABS = { mixer: "Mixer", looks: "Looks", playlist: "Playlist", tonight: "Tonight", cues: "MIDI" };
const PHONE_TABS = { masters: "Masters", ...TABS };
const PANELS = {
  masters: PhoneMasters,
  mixer: Mixer,
  looks: Looks,
  playlist: Playlist,
  tonight: Tonight,
  cues: CueList,
};

/** What a larger screen has under the preview. */
function PhoneMasters() {
  return (
    <div className="scroll grow">
      <div className="deck-options">
        <DeckOptions />
      </div>
      <MasterPanels />
    </div>
  );
}

export function Perform() {
  const isPhone = useIsPhone();
  const [chosenTab, setTab] = useState<keyof typeof PHONE_TABS>("masters");
  const tab = chosenTab === "masters" && !isPhone ? "mixer" : chosenTab;
  const Panel = PANELS[tab];
  useMeterChannels();
  return (
    <main className="view perform">
      <section className="workspace">
        <LegPreview />
        <LivePiece />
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
