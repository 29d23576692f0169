import { parse, printParseErrorCode, type ParseError } from "jsonc-parser";
import { create } from "zustand";
import { editSocket } from "../engine/connection";
import type { EffectSource } from "../engine/protocol";
import { reasonOf } from "../engine/socket";
import { readEffects } from "./effects";

export interface ShaderFiles {
  wgsl: string;
  descriptor: string;
}

interface Shaders {
  open: string | null;
  /** Each effect's files, as the engine last had them. */
  stored: Record<string, ShaderFiles>;
  /** The files that have been typed in and not yet applied. They outlive the editor, the route and the engine. */
  drafts: Record<string, Partial<ShaderFiles>>;
}

export const useShaders = create<Shaders>(() => ({ open: null, stored: {}, drafts: {} }));

const STARTER = {
  wgsl: `fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let wave = 0.5 + 0.5 * sin(6.2831853 * (uv.y + cycle(4.0) + layer_seed()));
    return c_param(0u) * f_param(0u) * wave * mask;
}
`,
  descriptor: {
    version: 2,
    bounds: "mask",
    inputs: [
      { name: "gain", type: "float", default: 1, min: 0, max: 2 },
      { name: "color", type: "color", default: "#40ff90" },
    ],
  },
};

export function typeShader(name: string, typed: Partial<ShaderFiles>) {
  useShaders.setState(({ drafts }) => ({ drafts: { ...drafts, [name]: { ...drafts[name], ...typed } } }));
}

export function dropDraft(name: string) {
  useShaders.setState(({ drafts }) => ({
    drafts: Object.fromEntries(Object.entries(drafts).filter(([key]) => key !== name)),
  }));
}

const filesOf = (effect: EffectSource): ShaderFiles => ({
  wgsl: effect.kind === "user" ? effect.wgsl : effect.bundled_wgsl,
  descriptor: JSON.stringify(effect.descriptor ?? { version: 2, inputs: [] }, null, 2),
});

const store = (name: string, files: ShaderFiles) =>
  useShaders.setState(({ stored }) => ({ stored: { ...stored, [name]: files } }));

const describeEffect = (name: string) => editSocket.call("effect.describe", { name }) as Promise<EffectSource>;

export const readShader = async (name: string) => store(name, filesOf(await describeEffect(name)));

/** Gives null if there is no such effect. The catalogue is no help, as it omits new and broken effects. */
async function findEffect(name: string) {
  try {
    return await describeEffect(name);
  } catch (error) {
    if (reasonOf(error) === "not_found") return null;
    throw error;
  }
}

function parseDescriptor(text: string) {
  const errors: ParseError[] = [];
  const descriptor = parse(text, errors) as object;
  const [first] = errors;
  if (!first) return descriptor;
  const line = text.slice(0, first.offset).split("\n").length;
  throw new Error(`descriptor.json: line ${line}: ${printParseErrorCode(first.error)}`);
}

/** A file that was not changed here stays as it is now. The engine writes the folder only if it accepts all of it. */
export async function writeShader(name: string, draft: Partial<ShaderFiles>) {
  const shown = useShaders.getState().stored[name]!;
  const changed = Object.entries(draft).filter(([part, text]) => text !== shown[part as keyof ShaderFiles]);
  const edits: Partial<ShaderFiles> = Object.fromEntries(changed);
  const current = await findEffect(name);
  const files = { ...(current ? filesOf(current) : shown), ...edits };
  // The engine writes a descriptor that it is sent afresh, without its comments.
  const keepsDescriptor = current?.kind === "user" && edits.descriptor === undefined;
  const descriptor = keepsDescriptor ? undefined : parseDescriptor(files.descriptor);
  await editSocket.call("effect.upsert", { name, wgsl: files.wgsl, descriptor });
  store(name, files);
  if (useShaders.getState().drafts[name] === draft) dropDraft(name);
  await readEffects();
}

/** Leaves an effect that has the name already as it is. */
export async function createShader(name: string) {
  if (!(await findEffect(name))) await editSocket.call("effect.upsert", { name, ...STARTER });
  await readEffects();
}
