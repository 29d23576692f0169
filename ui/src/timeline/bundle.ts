export * from "./commands";
export * from "./navigation";
export { togglePlay } from "./clock";
export { addMarker } from "./markers";
export { revealLane } from "./store";
export { Timeline } from "./Timeline";
