import { Eye, Plus } from "lucide-react";
import { alignHistory, chooseOutput, openTab, showPattern, useAlign, withParts } from "../align/alignment";
import { AddHandle, Chosen, FileError, PATTERNS, PHONE_TABS, Settings, WarpHint } from "../align/panels";
import { PhoneSide } from "../align/PhoneSide";
import { WarpCanvas } from "../align/WarpCanvas";
import { Segments, Toggle, UndoButtons } from "../controls/buttons";
import { Select } from "../controls/fields";
import { useIsPhone } from "../controls/useIsPhone";
import type { Output, TestPattern } from "../engine/protocol";
import { idOf } from "../state/outputs";
import { ColourPanel } from "./ColourPanel";
import { addOutput, identify, MAX_OUTPUTS } from "./edits";
import { Layout } from "./Layout";
import { OutputPanel, ViewPanel } from "./LayoutPanels";
import { useOutputs } from "./list";
import { shortName } from "./names";
import { NeighbourLayer } from "./NeighbourLayer";
import "./outputs.css";
import { faultOf, Previews } from "./Previews";

const TASKS = { layout: "Layout", nudge: "Align", colour: "Colour" };
const TABS = { layout: "Layout", ...PHONE_TABS, colour: "Colour" };
const ALL_PATTERNS = { ...PATTERNS, grey: "Grey" };
const COLOUR_PATTERNS = { none: PATTERNS.none, white: PATTERNS.white, grey: ALL_PATTERNS.grey };
/** About as many characters as the list of outputs shows on a phone. */
const PICKER_LENGTH = 18;

function Patterns({ options }: { options: Partial<Record<TestPattern, string>> }) {
  const { outputs, chosen } = useOutputs();
  const isForAll = useAlign((align) => align.isPatternForAll);
  const shown = chosen.alignment.test_pattern;
  function setForAll(isPatternForAll: boolean) {
    useAlign.setState({ isPatternForAll });
    const others = outputs.filter((output) => output !== chosen);
    showPattern(isPatternForAll ? shown : "none", others);
  }
  return (
    <div className="row patterns">
      <Segments
        label="Test pattern"
        options={options}
        value={shown}
        onChange={(pattern) => showPattern(pattern, isForAll ? outputs : [chosen])}
      />
      <Toggle isOn={isForAll} title="Show the pattern on every output, or only on this one" onChange={setForAll}>
        On all
      </Toggle>
    </div>
  );
}

function ListActions() {
  const { outputs } = useOutputs();
  return (
    <div className="list-actions">
      <button title="Flash each output's name on the wall" onClick={() => identify()}>
        <Eye /> Identify
      </button>
      <button aria-label="Add a projector" disabled={outputs.length >= MAX_OUTPUTS} onClick={() => void addOutput()}>
        <Plus /> <span>Add a projector</span>
      </button>
    </div>
  );
}

function OutputPicker() {
  const { outputs, chosen } = useOutputs();
  const nameOf = (output: Output) => shortName(idOf(output), outputs.map(idOf), PICKER_LENGTH);
  return (
    <div className="row">
      <Select
        className="grow"
        aria-label="Chosen output"
        value={idOf(chosen)}
        options={outputs.map((output) => [idOf(output), [nameOf(output), faultOf(output) ?? []].flat().join(" · ")])}
        onChange={chooseOutput}
      />
      <ListActions />
    </div>
  );
}

/** Align, for a show with several outputs: lay out their views, align each, and match their colours. */
export function AlignSeveral() {
  const { chosen, canvas } = useOutputs();
  const unconfirmed = useAlign((align) => align.unconfirmed.get(idOf(chosen)));
  const alignment = withParts(chosen.alignment, unconfirmed);
  const tab = useAlign((align) => align.tab);
  const isPhone = useIsPhone();
  const task = tab === "layout" || tab === "colour" ? tab : "nudge";
  const showsAll = task === "colour" || (isPhone && tab === "pattern");
  const picture = showsAll ? (
    <Previews kind="large" />
  ) : task === "layout" ? (
    <Layout />
  ) : (
    <>
      <WarpCanvas key={idOf(chosen)} output={chosen} alignment={alignment} canvas={canvas} Overlay={NeighbourLayer} />
      <WarpHint alignment={alignment} />
    </>
  );
  const layoutPanels = (
    <>
      <OutputPanel />
      <ViewPanel />
    </>
  );

  if (isPhone)
    return (
      <main className="view align several" data-task={task}>
        <section className="workspace">
          <OutputPicker />
          <FileError />
          {picture}
        </section>
        <PhoneSide tabs={TABS} tab={tab}>
          {tab === "layout" && layoutPanels}
          {tab === "nudge" && (
            <Chosen alignment={alignment}>
              <AddHandle alignment={alignment} />
            </Chosen>
          )}
          {tab === "pattern" && <Patterns options={ALL_PATTERNS} />}
          {tab === "output" && <Settings alignment={alignment} />}
          {tab === "colour" && <Patterns options={COLOUR_PATTERNS} />}
          {tab === "colour" && <ColourPanel />}
        </PhoneSide>
      </main>
    );
  return (
    <main className="view align several" data-task={task}>
      <section className="workspace">
        <div className="row wrap">
          <Patterns options={ALL_PATTERNS} />
          <span className="grow" />
          {task === "nudge" && <AddHandle alignment={alignment} />}
          <UndoButtons history={alignHistory} />
        </div>
        <FileError />
        {picture}
        {!showsAll && (
          <Previews kind="strip">
            <ListActions />
          </Previews>
        )}
      </section>
      <aside className="side panel">
        <Segments className="tabs" label="Task" options={TASKS} value={task} onChange={openTab} />
        <div key={task} className="scroll grow task-body">
          {task === "layout" && layoutPanels}
          {task === "nudge" && <Chosen alignment={alignment} />}
          {task === "nudge" && <Settings alignment={alignment} />}
          {task === "colour" && <ColourPanel />}
        </div>
      </aside>
    </main>
  );
}
