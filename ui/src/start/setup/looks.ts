// The looks that a new show can begin with. Each suits any regions, and moves without music.

import type { Binding } from "../../scene/document";

const KICK = { driver: "audio.onset", band: "low", decay: 0.25 };

const on = (effect: string, params: Binding["params"] = {}): Binding => ({
  id: effect,
  select: { all: true },
  effect,
  params,
});

export interface FirstLook {
  name: string;
  text: string;
  /** The colours of its swatch. */
  colors: string[];
  bindings: Binding[];
}

export const FIRST_LOOKS: FirstLook[] = [
  {
    name: "Stained glass",
    text: "Each region drifts through four colours.",
    colors: ["#00cbb3", "#276fed", "#e130ad", "#f3ad30"],
    bindings: [on("paletteCycle", { offset: 1 })],
  },
  {
    name: "Neon",
    text: "Comets run round every edge.",
    colors: ["#041445", "#3ff3ff", "#ffffff", "#041445"],
    bindings: [on("outlineTrace")],
  },
  {
    name: "Fire",
    text: "Flames rise in each region.",
    colors: ["#3a0600", "#c42706", "#ff9519", "#ffe9a0"],
    bindings: [on("fire")],
  },
  {
    name: "Aurora",
    text: "Slow clouds of colour, with glints.",
    colors: ["#00c4bc", "#3061ed", "#c430cb", "#ffe0a8"],
    bindings: [on("noiseDrift", { gain: 0.7 }), on("sparkle")],
  },
  {
    name: "Chase",
    text: "The regions light up one after another.",
    colors: ["#1c0a27", "#ff2159", "#ffe761", "#1c0a27"],
    bindings: [on("chase", { period: 6 })],
  },
  {
    name: "Glow",
    text: "Outlines that jump with the music.",
    colors: ["#0d1655", "#59f3da", "#0d1655", "#59f3da"],
    bindings: [on("glow", { pulse: KICK })],
  },
];
