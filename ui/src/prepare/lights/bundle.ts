// The part of Lights that is fetched at its first use. See lazy.tsx.

import "./lights.css";

export { Panel } from "./Panel";
export { Placer } from "./Placer";
export { escape, nudge, removeChosen, undo } from "./placing";
export { lightsHistory } from "./store";
