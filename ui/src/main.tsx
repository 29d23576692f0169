import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import "./styles/base.css";
import "./styles/controls.css";
import { guardAgainstDoublePresses } from "./controls/doublePress";
import { connect } from "./engine/connection";
import { keepUnfinishedWork } from "./prepare/cut/unfinished";
import { listenForShortcuts } from "./shell/shortcuts";
import { watchHost } from "./start/host";
import { Root } from "./start/Root";
import { hasUnsentText, keepDraftOverReload, useDesign } from "./state/design";
import { useShaders } from "./state/shaders";
import { startSync } from "./state/sync";

startSync();
watchHost();
keepUnfinishedWork();
connect();
listenForShortcuts();
guardAgainstDoublePresses();

addEventListener("beforeunload", (event) => {
  const hasDrafts = Object.keys(useShaders.getState().drafts).length > 0;
  if (hasDrafts || hasUnsentText(useDesign.getState())) event.preventDefault();
});
addEventListener("pagehide", keepDraftOverReload);
// A file dropped beside its target would replace the page.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <Root />
  </StrictMode>,
);
