// The part of Cut that is fetched at its first use. See lazy.tsx.

export { CutPanel } from "./CutPanel";
export { CutWorkspace } from "./CutWorkspace";
export { escape, redo, removeChosenPoint, undo } from "./keys";
