import { useEffect, useLayoutEffect, useState, type CSSProperties, type DragEvent } from "react";
import { Boundary } from "../controls/Boundary";
import { Segments } from "../controls/buttons";
import { Preview } from "../controls/Preview";
import { useIsPhone } from "../controls/useIsPhone";
import { ViewMenu } from "../controls/ViewMenu";
import { Viewport } from "../controls/Viewport";
import type { Channel } from "../engine/protocol";
import { useMeterChannels } from "../engine/subscription";
import { SceneError } from "../prepare/SceneError";
import { isPiece } from "../scene/document";
import { isSoundFile } from "../scene/images";
import { useDesign } from "../state/design";
import { notify, runAction } from "../state/notices";
import { followClock } from "./clock";
import { stopListening } from "./listening";
import { PiecePanel } from "./panels/PiecePanel";
import { PieceStart } from "./panels/PieceStart";
import { SelectionPanel } from "./panels/SelectionPanel";
import { followKnobs } from "./recording";
import { addSound, useSoundOfDesign } from "./sound";
import { followDesign, useOptions } from "./store";
import "./timeline.css";
import { Tracks } from "./Tracks";
import { TransportBar } from "./TransportBar";

const CHANNELS: Channel[] = ["cue", "transport"];
const PHONE_TABS = { lanes: "Lanes", selection: "Selection", piece: "Piece" };

function dropSound({ dataTransfer }: DragEvent) {
  const [file] = dataTransfer.files;
  if (!file) return;
  if (file.type.startsWith("audio/") || isSoundFile(file.name)) runAction(addSound(file));
  else notify(`${file.name} is no sound file. To play a clip, drop it on a region in Prepare.`);
}

function Editor() {
  const isPhone = useIsPhone();
  const [tab, setTab] = useState<keyof typeof PHONE_TABS>("lanes");
  const shows = (part: typeof tab) => !isPhone || tab === part;
  useSoundOfDesign();
  useEffect(() => followKnobs(), []);
  useEffect(() => stopListening, []);
  return (
    <>
      {shows("piece") && <PiecePanel />}
      {shows("selection") && <SelectionPanel />}
      <TransportBar />
      {isPhone && <Segments className="tabs" label="Panel" options={PHONE_TABS} value={tab} onChange={setTab} />}
      {shows("lanes") && (
        <Boundary
          fallback={<p className="hint padded">The scene has a value that no lane can show. Mend it in Prepare.</p>}
        >
          <Tracks />
        </Boundary>
      )}
    </>
  );
}

export function Timeline() {
  const hasScene = useDesign((design) => design.accepted !== null);
  const hasPiece = useDesign((design) => isPiece(design.scene));
  const previewShare = useOptions((options) => options.previewShare);
  useMeterChannels(CHANNELS);
  useLayoutEffect(() => {
    const stops = [followDesign(), followClock()];
    return () => stops.forEach((stop) => stop());
  }, []);
  return (
    <main
      className="view timeline"
      style={{ "--share": previewShare } as CSSProperties}
      data-piece={hasPiece || undefined}
      onDrop={dropSound}
    >
      <Viewport>
        <Preview source="design" masters isOnSurface />
        <ViewMenu />
      </Viewport>
      {hasPiece ? <Editor /> : hasScene && <PieceStart />}
      <SceneError />
    </main>
  );
}
