import { ArrowRight, Camera, Crop } from "lucide-react";
import { useEffect, useState } from "react";
import { bulkSocket, useIsOnline } from "../../engine/connection";
import type { Pack } from "../../engine/protocol";
import { Offline } from "../../engine/socket";
import { useQuery } from "../../engine/useQuery";
import { CutPanel } from "../../prepare/cut/CutPanel";
import { useCuts } from "../../prepare/cut/cuts";
import { CutWorkspace } from "../../prepare/cut/CutWorkspace";
import { beginImport, changeDraft, endImport, runImport, useImport } from "../../prepare/cut/importing";
import { useProposals } from "../../prepare/cut/learned/proposals";
import { WorkProgress } from "../../prepare/cut/learned/WorkProgress";
import { loadMasks } from "../../prepare/masks";
import { useSelection } from "../../prepare/selection";
import { messageOf } from "../../state/refusals";
import { usePack } from "../../state/pack";
import { goToStep, useHost } from "../host";

/** What the frame step is to do with its photo. After a reload it waits for the operator. */
let intent: "cut" | "corners" | undefined;

/** A new show has one region, which is the whole picture. */
export const hasRegions = (pack: Pack) => pack.layers.length > 1;

export function cutAtOnce() {
  intent = "cut";
  void goToStep("frame");
}

function placeCorners() {
  intent = "corners";
  void goToStep("frame");
}

/** The engine decodes the photo, since a browser may not know a phone's format. */
async function importPhoto(path: string, isWanted: () => boolean) {
  const { data_b64 } = await bulkSocket.call("setup.photo");
  const jpeg = await (await fetch(`data:image/jpeg;base64,${data_b64}`)).blob();
  if (!isWanted() || useImport.getState().draft?.filePath === path) return;
  beginImport("photo", new File([jpeg], path.replace(/^.*\//, ""), { type: jpeg.type }));
  changeDraft({ filePath: path, frame: intent === "corners" ? "corners" : "lit" });
  if (intent === "cut") void runImport(useImport.getState().draft!);
  intent = undefined;
}

function Cutting() {
  const hash = usePack((pack) => pack.hash);
  useQuery(async () => hash && loadMasks(hash), hash);
  // The keys for undoing a mark follow the tab.
  useEffect(() => {
    useSelection.setState({ tab: "cut" });
    return () => useSelection.setState({ tab: "bindings" });
  }, []);
  return (
    <div className="view prepare">
      <CutWorkspace />
      <aside className="side panel">
        <div className="tab-body">
          <CutPanel />
        </div>
      </aside>
    </div>
  );
}

export function FrameStep() {
  const photo = useHost((host) => host.setup?.photo);
  const isReady = [useIsOnline(), usePack((pack) => pack.hash !== "")].every(Boolean);
  const hasDraft = useImport((importing) => importing.draft !== null);
  const isBusy = useCuts((cuts) => cuts.isBusy);
  const [failure, setFailure] = useState<{ photo: string; message: string }>();

  useEffect(() => {
    if (!photo || !isReady) return;
    let isWanted = true;
    importPhoto(photo, () => isWanted).catch(
      (error) => error instanceof Offline || setFailure({ photo, message: messageOf(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [photo, isReady]);

  useEffect(() => {
    const stop = useCuts.subscribe(({ done }, before) => done && !before.done && void goToStep("regions"));
    return () => {
      stop();
      if (useImport.getState().draft) endImport();
    };
  }, []);

  // The form's Cancel leaves no draft. Opening another one does too, but only until the same task ends.
  useEffect(
    () =>
      useImport.subscribe(({ draft }, before) => {
        if (draft || !before.draft || useCuts.getState().isBusy) return;
        queueMicrotask(() => {
          if (!useImport.getState().draft && useHost.getState().setup?.step === "frame")
            void goToStep(hasRegions(usePack.getState()) ? "regions" : "photo");
        });
      }),
    [],
  );

  const takeAnother = (
    <button onClick={() => void goToStep("photo")}>
      <Camera /> Take another photo
    </button>
  );
  if (!photo || failure?.photo === photo)
    return (
      <main className="start-message" role="alert">
        <h1>The photo cannot be read</h1>
        <p>{failure?.message}</p>
        {takeAnother}
      </main>
    );
  if (isBusy || !hasDraft)
    return (
      <main className="start-message" role="status">
        <i className="spinner" />
        <h1>Cutting the regions…</h1>
        {isBusy && <WorkProgress label="Starting" />}
      </main>
    );
  return (
    <main className="step-tool">
      <header>
        <div className="grow">
          <h1>Where is the projector's picture?</h1>
          <p className="hint">Put the four corners on those of the light, and import.</p>
        </div>
        {takeAnother}
      </header>
      <Cutting />
    </main>
  );
}

export function RegionsStep() {
  const count = usePack((pack) => pack.layers.length);
  const isUnfinished = [
    useCuts((cuts) => cuts.isBusy),
    useImport(({ draft }) => draft !== null),
    useProposals(({ review, isAsking }) => review !== null || isAsking),
  ].some(Boolean);
  // The first cut's list of changes names every region, and says nothing new. A warning must still be seen.
  useEffect(() => useCuts.setState(({ done }) => ({ done: done?.warnings.length ? done : null })), []);
  return (
    <main className="step-tool">
      <header>
        <div className="grow">
          <h1>{count === 1 ? "One region" : `${count} regions`}</h1>
          <p className="hint">Each can have light of its own. Mend them now, or later under Prepare.</p>
        </div>
        <button disabled={isUnfinished} onClick={() => void goToStep("photo")}>
          <Camera /> Retake
        </button>
        <button disabled={isUnfinished} onClick={placeCorners}>
          <Crop /> Corners
        </button>
        <button className="primary" disabled={isUnfinished} onClick={() => void goToStep("look")}>
          Choose a look <ArrowRight />
        </button>
      </header>
      <Cutting />
    </main>
  );
}
