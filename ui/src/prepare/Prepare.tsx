import { Film } from "lucide-react";
import { useState } from "react";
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
import { loadMasks } from "./masks";
import "./prepare.css";
import "./phone.css";
import { ContactSheetButton } from "./proposal/ContactSheetButton";
import { Regions } from "./Regions";
import { SceneError } from "./SceneError";
import { useSelection } from "./selection";
import { Surface } from "./Surface";
import { SurfaceViewMenu } from "./SurfaceView";
import { UnderSurface } from "./UnderSurface";
import { Verdict } from "./Verdict";

const TABS = {
  cut: "Cut",
  keepOut: "Keep-out",
  bindings: "Bindings",
  effects: "Effects",
  scene: "Scene",
  shader: "Shader",
};
const PHONE_TABS = { regions: "Regions", ...TABS };
const PANELS = {
  regions: Regions,
  cut: LazyCutPanel,
  keepOut: KeepOutPanel,
  bindings: Bindings,
  effects: EffectBrowser,
  scene: SceneCode,
  shader: ShaderCode,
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
      <Segments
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
      {tab !== "cut" && tab !== "keepOut" && <Verdict />}
    </aside>
  );
}

export function Prepare() {
  const hash = usePack((pack) => pack.hash);
  const tab = useSelection((selection) => selection.tab);
  useQuery(async () => hash && loadMasks(hash), hash);
  return (
    <main className="view prepare">
      {tab === "cut" ? <LazyCutWorkspace /> : tab === "keepOut" ? <KeepOutWorkspace /> : <Workspace />}
      <Side />
    </main>
  );
}
