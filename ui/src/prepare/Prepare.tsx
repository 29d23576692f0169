import { Code, EyeOff, FileJson, Film, Lightbulb, Link, Scissors, Shapes, Sparkles } from "lucide-react";
import { useState, type ComponentType } from "react";
import { FileButton, PICTURE_FILES, Segments, Toggle, UndoButtons } from "../controls/buttons";
import { percent } from "../controls/scale";
import { useIsPhone } from "../controls/useIsPhone";
import { useQuery } from "../engine/useQuery";
import { runAction } from "../state/notices";
import { usePack } from "../state/pack";
import { designHistory } from "../state/sceneEdits";
import { useUpload } from "../state/upload";
import { addClip } from "./authoring";
import { Bindings } from "./Bindings";
import { SceneCode } from "./code/SceneCode";
import { ShaderCode } from "./code/ShaderCode";
import { LazyCutPanel, LazyCutWorkspace } from "./cut/lazy";
import { EffectBrowser } from "./effects/EffectBrowser";
import { KeepOutPanel, KeepOutWorkspace } from "./keepOut/lazy";
import { LightsPanel, LightsWorkspace } from "./lights/lazy";
import { loadMasks } from "./masks";
import "./prepare.css";
import "./phone.css";
import { ContactSheetButton } from "./proposal/ContactSheetButton";
import { Regions } from "./Regions";
import { SceneError } from "./SceneError";
import { useSelection, type Tab } from "./selection";
import { Surface } from "./Surface";
import { SurfaceViewMenu } from "./SurfaceView";
import { UnderSurface } from "./UnderSurface";
import { Verdict } from "./Verdict";

const TABS = {
  cut: "Cut",
  keepOut: "Keep-out",
  lights: "Lights",
  bindings: "Bindings",
  effects: "Effects",
  scene: "Scene",
  shader: "Shader",
};
const ICONS = {
  regions: Shapes,
  cut: Scissors,
  keepOut: EyeOff,
  lights: Lightbulb,
  bindings: Link,
  effects: Sparkles,
  scene: FileJson,
  shader: Code,
};
/** So many names fit across a phone only in small letters, so each has an icon above it. */
const PHONE_TABS = Object.fromEntries(
  Object.entries({ regions: "Regions", ...TABS }).map(([tab, name]) => {
    const Icon = ICONS[tab as Tab];
    return [tab, [<Icon key={tab} />, name]];
  }),
);
const PANELS = {
  regions: Regions,
  cut: LazyCutPanel,
  keepOut: KeepOutPanel,
  lights: LightsPanel,
  bindings: Bindings,
  effects: EffectBrowser,
  scene: SceneCode,
  shader: ShaderCode,
};
/** These tabs do not edit the scene, and each has a surface of its own. */
const WORKSPACES: Partial<Record<Tab, ComponentType>> = {
  cut: LazyCutWorkspace,
  keepOut: KeepOutWorkspace,
  lights: LightsWorkspace,
};

function ClipButton() {
  const { name, progress } = useUpload();
  return (
    <FileButton
      className="quiet shrinks"
      title="A video, a picture, or several numbered pictures. Or drop them on a region"
      accept={`video/*,.mov,.mkv,.mts,.mxf,${PICTURE_FILES}`}
      multiple
      disabled={name !== null}
      onChoose={(_, files) => runAction(addClip(files, useSelection.getState().regions))}
    >
      <Film /> <span>{name ? "Copying," : "Add a clip"}</span> {name && percent(progress)}
    </FileButton>
  );
}

function Workspace() {
  const [hasOutlines, setHasOutlines] = useState(true);
  return (
    <section className="workspace">
      <div className="row surface-tools">
        <SurfaceViewMenu />
        <div className="segments">
          <Toggle isOn={hasOutlines} onChange={setHasOutlines}>
            Outlines
          </Toggle>
        </div>
        <span className="grow" />
        <ClipButton />
        <ContactSheetButton />
        <UndoButtons history={designHistory} />
      </div>
      <Surface hasOutlines={hasOutlines} />
      <UnderSurface />
    </section>
  );
}

function Side() {
  const isPhone = useIsPhone();
  const tab = useSelection(({ tab }) => (tab === "regions" && !isPhone ? "bindings" : tab));
  const Panel = PANELS[tab];
  return (
    <aside className="side panel" data-wide={tab === "scene" || tab === "shader" || undefined}>
      <Segments<Tab>
        className="tabs"
        label="Panel"
        options={isPhone ? PHONE_TABS : TABS}
        value={tab}
        onChange={(tab) => useSelection.setState({ tab })}
      />
      <div key={tab} className="tab-body">
        <Panel />
      </div>
      <SceneError />
      {!WORKSPACES[tab] && <Verdict />}
    </aside>
  );
}

export function Prepare() {
  const hash = usePack((pack) => pack.hash);
  const tab = useSelection((selection) => selection.tab);
  useQuery(async () => hash && loadMasks(hash), hash);
  const Shown = WORKSPACES[tab] ?? Workspace;
  return (
    <main className="view prepare">
      <Shown />
      <Side />
    </main>
  );
}
