// Says what the page reads again when the engine reports a change, whoever made it.

import { followOutputs } from "../align/alignment";
import { readScanFields } from "../align/scanField";
import { fastSocket, whenOnline } from "../engine/connection";
import { subscribe } from "../engine/subscription";
import { onEvent } from "../engine/telemetry";
import { chooseLeg, currentLeg } from "./deck";
import { syncDesign, useDesign } from "./design";
import { readEffects } from "./effects";
import { recordLogLine, recordStats, readChanges, readLog, useJournal } from "./journal";
import { readKeepOut } from "./keepOut";
import { inBackground } from "./notices";
import { readPack } from "./pack";

let knownEpoch: number | undefined;

async function resume() {
  const leg = currentLeg();
  const { epoch } = await fastSocket.call("hello", { actor: "ui" });
  // A restarted engine selects design, so the page selects live again if the operator was working on it.
  if (knownEpoch !== undefined && epoch !== knownEpoch && leg === "live") chooseLeg(leg);
  knownEpoch = epoch;
  subscribe();
  await Promise.all([readPack(), syncDesign(), readEffects(), readChanges(), readLog(), readKeepOut()]);
}

export function startSync() {
  whenOnline(() => inBackground(resume()));
  onEvent("frame_stats", recordStats);
  onEvent("log", recordLogLine);
  onEvent("outputs", followOutputs);
  onEvent("outputs", readScanFields);
  onEvent("library", ({ keep_out }, before) => {
    if (keep_out !== before?.keep_out) inBackground(readKeepOut());
  });
  onEvent("changes", ({ facet, actor, rev }) => {
    if (useJournal.getState().changes.at(-1)?.rev === rev) return;
    inBackground(readChanges());
    inBackground(readPack());
    void syncDesign();
    // A scene file that is saved along with an effect is reported as one change of the bindings.
    if (facet === "effects" || actor === "system") inBackground(readEffects());
  });
  // A load that fails makes no change, but design's problems are new.
  onEvent("hot_reload", ({ actor }) => actor === "system" && void syncDesign());
  // Unsaved work is polled, because no event reports a save and this page's own save waits for a pause.
  setInterval(() => useDesign.getState().accepted?.unsaved && void syncDesign(), 1000);
}
