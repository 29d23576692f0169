import { Segments } from "../../controls/buttons";
import { FileFault } from "../../controls/FileFault";
import { useIsPhone } from "../../controls/useIsPhone";
import { useChannel } from "../../engine/telemetry";
import { asSentence } from "../../scene/problems";
import { Destinations, destinationText } from "./Destinations";
import { DmxIn } from "./DmxIn";
import { FixtureList } from "./FixtureList";
import { PatchView } from "./PatchView";
import { usePlacing, type Section } from "./placing";
import { restoreLastGood, useLights } from "./store";

const SECTIONS = { fixtures: "Fixtures", network: "Network" };
/** A larger screen has the patch under the surface. */
const PHONE_SECTIONS = { fixtures: "Fixtures", patch: "Patch", network: "Network" };

const openSection = (section: Section) => usePlacing.setState({ section });

/** Says whether an edit here reaches real lights. */
function Sending({ section }: { section: Section }) {
  const [first, ...others] = useLights(({ file }) => file.send) ?? [];
  return (
    <div className="row sending">
      <p className="grow" role="status" aria-label="Sending">
        <b className={first && "on-live"}>{first ? "Edits act on the lights at once." : "Nothing is sent yet."}</b>
        <small>
          {first
            ? `They follow live. Sending to ${destinationText(first)}${others.length > 0 ? ` and ${others.length} more` : ""}.`
            : "Once it is, edits here act on live."}
        </small>
      </p>
      {!first && section !== "network" && <button onClick={() => openSection("network")}>Send…</button>}
    </div>
  );
}

export function Panel() {
  const { fault, isRead } = useLights();
  const isPhone = useIsPhone();
  const section = usePlacing(({ section }) => (section === "patch" && !isPhone ? "fixtures" : section));
  const problems = useChannel("fixtures", (state) => state.problems) ?? [];
  if (!isRead) return null;
  return (
    <div className="scroll grow lights-panel">
      <header className="stack padded">
        {fault ? (
          <FileFault file="fixtures.json" things="lights" fault={fault} onReplace={restoreLastGood} />
        ) : (
          <Sending section={section} />
        )}
        {problems.map((problem) => (
          <p key={problem} className="caution">
            {asSentence(problem)}
          </p>
        ))}
        <Segments<Section>
          label="Lights"
          options={isPhone ? PHONE_SECTIONS : SECTIONS}
          value={section}
          onChange={openSection}
        />
      </header>
      <fieldset disabled={fault !== null}>
        {section === "fixtures" && <FixtureList />}
        {section === "patch" && <PatchView />}
        {section === "network" && (
          <div className="cut-panel">
            <Destinations />
            <DmxIn />
          </div>
        )}
      </fieldset>
    </div>
  );
}
