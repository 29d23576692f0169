import { CircleDot, MousePointer2, Redo2, Shapes, Spline, Undo2 } from "lucide-react";
import { useEffect, useMemo } from "react";
import { IconButton } from "../../controls/buttons";
import { Picture } from "../../controls/Picture";
import { Preview } from "../../controls/Preview";
import { useIsPhone } from "../../controls/useIsPhone";
import { useIsOnline } from "../../engine/connection";
import type { Channel } from "../../engine/protocol";
import { useMeterChannels } from "../../engine/subscription";
import { useChannel } from "../../engine/telemetry";
import { regionsOf } from "../../scene/selectors";
import { usePack } from "../../state/pack";
import { DrawingSurface } from "../cut/DrawingSurface";
import { ToolPicker, type ToolChoice } from "../cut/ToolPicker";
import { Hatching } from "../keepOut/Hatching";
import { Overlay } from "../Overlay";
import { useSelection } from "../selection";
import { useBrightPhoto } from "../useBrightPhoto";
import { fixturesOf, selectorOf } from "./fixtureFile";
import { PatchView } from "./PatchView";
import { chooseTool, findFixture, finishStrip, undo, usePlacing, type Tool } from "./placing";
import { lightsHistory, readLights, useLights } from "./store";
import { toolFor } from "./tools";

const COLORS: Channel[] = ["fixture_colors"];

const TOOLS: ToolChoice<Tool>[] = [
  { tool: "move", label: "Move", Icon: MousePointer2 },
  { tool: "point", label: "Point", Icon: CircleDot },
  { tool: "region", label: "Region", Icon: Shapes },
  { tool: "strip", label: "Strip", Icon: Spline },
];
const HINTS: Record<Tool, string> = {
  move: "Drag a fixture, or a strip's point. + adds a point.",
  point: "Press where a lamp takes its light, or drag out its radius.",
  region: "Press a region. Its fixture gets the region's mean light.",
  strip: "Press along the strip, from its first pixel to its last.",
};

function Toolbar() {
  const { tool, path } = usePlacing();
  const { past, future } = lightsHistory.useSteps();
  return (
    <div className="row lights-tools">
      <ToolPicker tools={TOOLS} value={tool} onChange={chooseTool} />
      <div className="row grow">
        {path.length < 2 ? (
          <p className="hint">{HINTS[tool]}</p>
        ) : (
          <button onClick={finishStrip}>Finish the strip</button>
        )}
      </div>
      <IconButton icon={Undo2} label="Undo" data-repeats disabled={past.length + path.length === 0} onClick={undo} />
      <IconButton icon={Redo2} label="Redo" data-repeats disabled={future.length === 0} onClick={lightsHistory.redo} />
    </div>
  );
}

/** Live's light over the photo, which stays dimly visible so that a fixture can be placed where nothing is lit. */
function Backdrop() {
  const photo = useBrightPhoto();
  const { tool, chosen } = usePlacing();
  const hovered = useSelection((selection) => selection.hovered);
  const fixture = useLights(({ file }) => findFixture(chosen, file));
  const pack = usePack();
  const regions = useMemo(() => (fixture?.region ? regionsOf(selectorOf(fixture), pack) : []), [fixture, pack]);
  return (
    <>
      {photo && <Picture className="under-light" jpeg={photo} />}
      <Preview source="live" masters />
      {(tool === "region" || !photo) && <Overlay tier={tool === "region" ? "outlined" : "rest"} />}
      <Overlay tier="outlined" regions={regions} />
      <Overlay tier="hovered" regions={hovered} />
      <Hatching />
    </>
  );
}

export function Placer() {
  const { file, fault, isRead } = useLights();
  const { tool, chosen, path } = usePlacing();
  const isPhone = useIsPhone();
  const isOnline = useIsOnline();
  const hash = useChannel("fixtures", (state) => state.hash);
  const fileError = useChannel("fixtures", (state) => state.file_error);
  useMeterChannels(COLORS);
  useEffect(readLights, [isOnline, hash, fileError]);
  return (
    <>
      <Toolbar />
      <DrawingSurface
        tool={toolFor(tool, fixturesOf(file), findFixture(chosen, file), path)}
        isLocked={!isRead || fault !== null}
      >
        {() => BACKDROP}
      </DrawingSurface>
      {!isPhone && (
        <section className="panel patch-panel scroll">
          <PatchView />
        </section>
      )}
    </>
  );
}

/** It is one element, so that a drag does not render the photo again at each move. */
const BACKDROP = <Backdrop />;
