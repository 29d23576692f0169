import { create } from "zustand";
import { workshop } from "../engine/link";
import { readEffects } from "./effects";

export interface ShaderFiles {
  wgsl: string;
  descriptor: string;
}

interface Shaders {
  open: string | null;
  /** By effect, as the engine last had them. */
  stored: Record<string, ShaderFiles>;
  /** What has been typed and not yet applied. It outlives the editor, the route and the engine. */
  drafts: Record<string, ShaderFiles>;
}

export const useShaders = create<Shaders>(() => ({ open: null, stored: {}, drafts: {} }));

const STARTER: ShaderFiles = {
  wgsl: `fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let wave = 0.5 + 0.5 * sin(6.2831853 * (uv.y + cycle(4.0) + layer_seed()));
    return c_param(0u) * f_param(0u) * wave * mask;
}
`,
  descriptor: JSON.stringify({
    bounds: "mask",
    inputs: [
      { name: "gain", type: "float", default: 1, min: 0, max: 2 },
      { name: "color", type: "color", default: "#40ff90" },
    ],
  }),
};

export function typeShader(name: string, files: ShaderFiles) {
  useShaders.setState(({ drafts }) => ({ drafts: { ...drafts, [name]: files } }));
}

export function dropDraft(name: string) {
  useShaders.setState(({ drafts }) => ({
    drafts: Object.fromEntries(Object.entries(drafts).filter(([key]) => key !== name)),
  }));
}

export async function readShader(name: string) {
  const { bundled_wgsl = "", wgsl = bundled_wgsl, descriptor } = await workshop.call("effect.describe", { name });
  const files = { wgsl, descriptor: JSON.stringify(descriptor ?? { inputs: [] }, null, 2) };
  useShaders.setState(({ stored }) => ({ stored: { ...stored, [name]: files } }));
}

/** The engine writes the effect's folder only if it accepts all of it. */
export async function writeShader(name: string, files: ShaderFiles) {
  await workshop.call("effect.upsert", { name, wgsl: files.wgsl, descriptor: JSON.parse(files.descriptor) });
  useShaders.setState(({ stored }) => ({ stored: { ...stored, [name]: files } }));
  if (useShaders.getState().drafts[name] === files) dropDraft(name);
  await readEffects();
}

export const createShader = (name: string) => writeShader(name, STARTER);
