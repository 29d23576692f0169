import { Plus } from "lucide-react";
import { useEffect } from "react";
import { Segments, UndoButtons } from "../controls/buttons";
import { Empty } from "../controls/Empty";
import { useIsPhone } from "../controls/useIsPhone";
import type { Outputs } from "../engine/protocol";
import { useChannel } from "../engine/telemetry";
import { AlignSeveral, loadOutputTools } from "../outputs/lazy";
import { runAction } from "../state/notices";
import { idOf, needsOutputTools } from "../state/outputs";
import "./align.css";
import "./phone.css";
import { alignHistory, openTab, showPattern, useAlign, withParts } from "./alignment";
import { AddHandle, Chosen, FileError, PATTERNS, PHONE_TABS, Settings, WarpHint } from "./panels";
import { PhoneSide } from "./PhoneSide";
import { WarpCanvas } from "./WarpCanvas";

function AlignOne({ outputs, canvas }: Outputs) {
  const output = outputs[0]!;
  const unconfirmed = useAlign((align) => align.unconfirmed.get(idOf(output)));
  const alignment = withParts(output.alignment, unconfirmed);
  const tab = useAlign((align) => align.tab);
  const isPhone = useIsPhone();
  // The tab that was open may be one that only several outputs have.
  useEffect(() => openTab("nudge"), []);
  const patterns = (
    <Segments label="Test pattern" options={PATTERNS} value={alignment.test_pattern} onChange={showPattern} />
  );
  const settings = (
    <Settings alignment={alignment}>
      <button onClick={() => runAction(loadOutputTools().then((tools) => tools.addOutput()))}>
        <Plus /> Add a projector
      </button>
    </Settings>
  );
  return (
    <main className="view align">
      <section className="workspace">
        {!isPhone && (
          <div className="row wrap">
            {patterns}
            <span className="grow" />
            <AddHandle alignment={alignment} />
            <UndoButtons history={alignHistory} />
          </div>
        )}
        <FileError />
        <WarpCanvas output={output} alignment={alignment} canvas={canvas} />
        <WarpHint alignment={alignment} />
      </section>
      {isPhone ? (
        <PhoneSide tabs={PHONE_TABS} tab={tab}>
          {tab === "nudge" && (
            <Chosen alignment={alignment}>
              <AddHandle alignment={alignment} />
            </Chosen>
          )}
          {tab === "pattern" && patterns}
          {tab === "output" && settings}
        </PhoneSide>
      ) : (
        <aside className="side panel scroll">
          <Chosen alignment={alignment} />
          {settings}
        </aside>
      )}
    </main>
  );
}

export function Align() {
  const state = useChannel("outputs");
  if (!state) return <Empty title="Waiting for the engine">Start limn with --ws-addr, and this page finds it.</Empty>;
  return needsOutputTools(state) ? <AlignSeveral /> : <AlignOne {...state} />;
}
