import { create } from "zustand";
import { editSocket } from "../engine/connection";
import type { EffectSource } from "../engine/protocol";
import { reasonOf } from "../engine/socket";
import { syntaxProblemIn } from "../scene/syntax";
import { readEffects } from "./effects";
import { confirmed } from "./questions";

export interface ShaderFiles {
  wgsl: string;
  descriptor: string;
}

export const FILE_NAMES = { wgsl: "shader.wgsl", descriptor: "descriptor.json" };
type Part = keyof ShaderFiles;

interface Draft extends Partial<ShaderFiles> {
  /** What each typed file held when the typing began. */
  base: Partial<ShaderFiles>;
}

interface Shaders {
  open: string | null;
  /** Each effect's files, as the engine last had them. */
  stored: Record<string, ShaderFiles>;
  /** The files that have been typed in and not yet applied. They outlive the editor, the route and the engine. */
  drafts: Record<string, Draft>;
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

export function typeShader(name: string, part: Part, text: string) {
  useShaders.setState(({ drafts, stored }) => {
    const base = { [part]: stored[name]?.[part], ...drafts[name]?.base };
    return { drafts: { ...drafts, [name]: { ...drafts[name], [part]: text, base } } };
  });
}

export function dropDraft(name: string) {
  useShaders.setState(({ drafts }) => ({
    drafts: Object.fromEntries(Object.entries(drafts).filter(([key]) => key !== name)),
  }));
}

const filesOf = (effect: EffectSource): ShaderFiles => ({
  wgsl: effect.kind === "user" ? effect.wgsl : effect.bundled_wgsl,
  descriptor: effect.descriptor_text ?? JSON.stringify({ version: 2, inputs: [] }, null, 2),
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

/** Gives the files that were written, or null if the operator would not replace someone else's change. */
async function upsert(name: string, draft: Draft): Promise<ShaderFiles | null> {
  const { rev } = await editSocket.call("changes.list");
  const effect = await findEffect(name);
  const current = effect ? filesOf(effect) : useShaders.getState().stored[name]!;
  const typed = (Object.keys(draft.base) as Part[]).filter((part) => draft[part] !== draft.base[part]);
  const files = { ...current, ...Object.fromEntries(typed.map((part) => [part, draft[part]])) };
  const newer = typed.filter((part) => current[part] !== draft.base[part] && current[part] !== files[part]);
  if (newer.length > 0) {
    const text = `${newer.map((part) => FILE_NAMES[part]).join(" and ")} changed after you began to type. Revert shows that version.`;
    if (!(await confirmed(`Someone else has changed ${name}`, text, "Replace theirs"))) return null;
    const seen = Object.fromEntries(typed.map((part) => [part, current[part]]));
    return upsert(name, { ...draft, base: seen });
  }
  const descriptor_text = effect?.kind !== "user" || typed.includes("descriptor") ? files.descriptor : undefined;
  try {
    await editSocket.call("effect.upsert", { name, wgsl: files.wgsl, descriptor_text, base_rev: rev });
    return files;
  } catch (error) {
    if (reasonOf(error) === "stale_rev") return upsert(name, draft);
    throw error;
  }
}

/** A file that was not changed here stays as it is now. The engine writes the folder only if it accepts all of it. */
export async function writeShader(name: string, draft: Draft) {
  const syntax = draft.descriptor !== undefined && syntaxProblemIn(draft.descriptor);
  if (syntax) throw new Error(`Inputs, line ${syntax.line}: ${syntax.message}`);
  const files = await upsert(name, draft);
  if (!files) return;
  store(name, files);
  const latest = useShaders.getState().drafts[name];
  if (latest === draft) dropDraft(name);
  // What was typed meanwhile builds on what has just been written.
  else if (latest) {
    const base = Object.fromEntries(Object.keys(latest.base).map((part) => [part, files[part as Part]]));
    useShaders.setState(({ drafts }) => ({ drafts: { ...drafts, [name]: { ...latest, base } } }));
  }
  await readEffects();
}

/** Leaves an effect that has the name already as it is. */
export async function createShader(name: string) {
  if (!(await findEffect(name))) await editSocket.call("effect.upsert", { name, ...STARTER });
  await readEffects();
}
