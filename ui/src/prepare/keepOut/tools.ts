export { Painter } from "./Painter";
export { dropPolygon, undo } from "./painting";
export { Panel } from "./Panel";
