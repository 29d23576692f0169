// The part of the keep-out that is fetched at its first use. See lazy.tsx.

export { Painter } from "./Painter";
export { dropPolygon, undo } from "./painting";
export { Panel } from "./Panel";
