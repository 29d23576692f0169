import { Film } from "lucide-react";
import { useState } from "react";
import { Segments, Toggle, UndoButtons } from "../controls/buttons";
import { percent } from "../controls/scale";
import { freight } from "../engine/link";
import { useQuery } from "../engine/useQuery";
import { designHistory } from "../state/design";
import { attempt } from "../state/notices";
import { usePack } from "../state/pack";
import { addClip, useUpload } from "./authoring";
import { Bindings } from "./Bindings";
import { SceneCode } from "./code/SceneCode";
import { ShaderCode } from "./code/ShaderCode";
import { EffectBrowser } from "./EffectBrowser";
import { loadMasks } from "./masks";
import "./prepare.css";
import { Regions } from "./Regions";
import { useSelection } from "./selection";
import { Surface, type Layers } from "./Surface";
import { SceneTrouble, Verdict } from "./Verdict";

const TABS = { bindings: "Bindings", effects: "Effects", scene: "Scene", shader: "Shader" };
const PANELS = { bindings: Bindings, effects: EffectBrowser, scene: SceneCode, shader: ShaderCode };

function ClipButton() {
  const { name, progress } = useUpload();
  return (
    <label className="button quiet" title="Or drop a video on a region">
      <Film /> {name ? `Copying, ${percent(progress)}` : "Add a clip"}
      <input
        type="file"
        className="unseen"
        accept="video/*,.mov,.mkv,.gif"
        disabled={name !== null}
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) attempt(addClip(file, useSelection.getState().regions));
          target.value = "";
        }}
      />
    </label>
  );
}

function Workspace() {
  const hash = usePack((pack) => pack.hash);
  const [shown, setShown] = useState<Layers>({ photo: true, light: true, regions: true });
  useQuery(async () => hash && loadMasks(hash), hash);
  const photo = useQuery(() => freight.call("pack.surface", { width: 1600 }), hash)?.data_b64;
  const layerToggle = (layer: keyof Layers, label: string) => (
    <Toggle isOn={shown[layer]} onChange={(isOn) => setShown({ ...shown, [layer]: isOn })}>
      {label}
    </Toggle>
  );
  return (
    <section className="workspace">
      <div className="row">
        <div className="segments" role="group" aria-label="Shown on the surface">
          {photo && layerToggle("photo", "Photo")}
          {layerToggle("light", "Light")}
          {layerToggle("regions", "Outlines")}
        </div>
        <span className="grow" />
        <ClipButton />
        <UndoButtons history={designHistory} />
      </div>
      <Surface photo={photo} shown={shown} />
      <Regions />
    </section>
  );
}

function Side() {
  const tab = useSelection((selection) => selection.tab);
  const Panel = PANELS[tab];
  return (
    <aside className="side panel" data-wide={tab === "scene" || tab === "shader" || undefined}>
      <Segments
        className="tabs"
        label="Panel"
        options={TABS}
        value={tab}
        onChange={(tab) => useSelection.setState({ tab })}
      />
      <Panel />
      <SceneTrouble />
      <Verdict />
    </aside>
  );
}

export function Prepare() {
  return (
    <main className="view prepare">
      <Workspace />
      <Side />
    </main>
  );
}
