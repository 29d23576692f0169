// Says what the page reads again when the engine reports a change, whoever made it.

import { readScanField } from "../align/scanField";
import { desk, whenOnline } from "../engine/link";
import { subscribe } from "../engine/subscription";
import { onEvent } from "../engine/telemetry";
import { chooseLeg, currentLeg } from "./deck";
import { syncDesign, useDesign } from "./design";
import { readEffects } from "./effects";
import { noteLine, noteStats, readChanges, useJournal } from "./journal";
import { quietly } from "./notices";
import { readPack } from "./pack";

let knownEpoch: number | undefined;

async function resume() {
  const leg = currentLeg();
  const { epoch } = await desk.call("hello", { actor: "ui" });
  // A new engine starts on design, which would move the operator's hands without their knowing.
  if (knownEpoch !== undefined && epoch !== knownEpoch && leg === "live") chooseLeg(leg);
  knownEpoch = epoch;
  subscribe();
  await Promise.all([readPack(), syncDesign(), readEffects(), readChanges(), readScanField()]);
}

export function keepInStep() {
  whenOnline(() => quietly(resume()));
  onEvent("frame_stats", noteStats);
  onEvent("log", noteLine);
  onEvent("alignment", ({ field }, before) => {
    if (field && field.id !== before?.field?.id) quietly(readScanField());
  });
  onEvent("changes", ({ facet, actor, rev }) => {
    if (useJournal.getState().changes.at(-1)?.rev === rev) return;
    quietly(readChanges());
    quietly(readPack());
    void syncDesign();
    // A scene file that is saved along with an effect is reported as one change of the bindings.
    if (facet === "effects" || actor === "system") quietly(readEffects());
  });
  // No event tells of a save, and this page's own waits for a pause.
  setInterval(() => useDesign.getState().accepted?.unsaved && void syncDesign(), 1000);
}
