export { AlignSeveral } from "./AlignSeveral";
export { OutputDisplays } from "./DisplaySelect";
export { addOutput } from "./edits";
export { nudgeView } from "./viewDraft";
