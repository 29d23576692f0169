import { Segments } from "../../controls/buttons";
import { useIsPhone } from "../../controls/useIsPhone";
import { useChannel } from "../../engine/telemetry";
import { asSentence } from "../../scene/problems";
import { runAction } from "../../state/notices";
import { confirmed } from "../../state/questions";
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

async function offerLastGood() {
  const text = "What has been typed into fixtures.json since it last loaded will be lost.";
  if (await confirmed("Replace the file with the lights that are in force?", text, "Replace")) await restoreLastGood();
}

function FileFault({ fault }: { fault: string }) {
  return (
    <section className="stack" role="alert">
      <p className="caution">{asSentence(fault.replace(/^\/[^:\n]*\//, ""))}</p>
      <p className="hint">The last good lights are in force. Mend the file in an editor to go on here.</p>
      <button onClick={() => runAction(offerLastGood())}>Replace the file</button>
    </section>
  );
}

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
        {fault ? <FileFault fault={fault} /> : <Sending section={section} />}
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
