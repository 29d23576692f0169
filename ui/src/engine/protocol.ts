import type * as shape from "./shapes";

type None = Record<string, never>;
type Method<Params, Result = unknown> = { params: Params; result: Result };
type Jpeg = { data_b64: string | null };
type OnLeg = { leg?: shape.Leg };
type Named = { name: string };

export interface Identity {
  groups?: Record<string, string[] | null>;
  labels?: Record<string, string | null>;
}

type Methods = {
  hello: Method<{ actor: shape.Actor }, shape.Stamp>;
  "engine.url": Method<None, { urls: string[] }>;
  "telemetry.subscribe": Method<{ channels: Channel[] }>;
  "pack.info": Method<None, shape.Pack>;
  "pack.masks": Method<{ width: number }, shape.PackMasks>;
  "pack.surface": Method<{ width: number; bright?: boolean }, Jpeg>;
  "pack.select": Method<{ strokes: shape.Stroke[]; width: number }, { data_b64: string }>;
  "pack.edit": Method<shape.PackEdit & { force?: boolean }, shape.Cut>;
  "pack.import": Method<shape.PackImport & { force?: boolean }, shape.Cut>;
  "identity.setGroups": Method<Identity, { pack: shape.Pack }>;
  "scene.getState": Method<OnLeg, shape.Stamp & { text: string; unsaved: boolean; awaits_adoption: boolean }>;
  "scene.load": Method<{ json: string; base_rev?: number }, shape.Applied>;
  "scene.save": Method<{ base_rev: number }>;
  "changes.list": Method<None, { entries: shape.Change[] }>;
  "effect.describe": Method<Partial<Named>, shape.Effect & { effects: shape.Effect[] }>;
  "effect.thumbnail": Method<Named, Jpeg>;
  "effect.upsert": Method<Named & { wgsl: string; descriptor?: unknown }, shape.Applied>;
  "wgsl.validate": Method<{ source: string }, { diagnostics: { message: string; line: number; column: number }[] }>;
  "media.list": Method<None, { clips: { path: string }[] }>;
  "media.upload": Method<
    Named & { offset: number; data_b64: string; last: boolean; folder?: "photos" },
    { path: string | null }
  >;
  "probe.setThresholds": Method<{ a_ms: number; b_ms: number }>;
  promote: Method<{ quantize: "bar" | "now"; fade_ms?: number }>;
  pull: Method<None>;
  "preview.setSource": Method<{ source: shape.Leg }>;
  "preview.stream": Method<{ source: shape.Leg; width: number | null; masters?: boolean }>;
  "param.set": Method<(Named | { binding: string; param: string }) & OnLeg & { value: number | null }>;
  "param.list": Method<OnLeg, shape.Knobs>;
  "master.set": Method<OnLeg & { name: shape.MasterName; value: number }>;
  "master.list": Method<None, shape.Masters>;
  "transport.set": Method<OnLeg & { bpm?: number; resync?: boolean; sync?: boolean }>;
  "alignment.get": Method<None, shape.Alignment>;
  "alignment.getField": Method<None, { field: shape.ScanField | null }>;
  "alignment.set": Method<shape.AlignmentChange, shape.Alignment>;
  "alignment.setTestPattern": Method<{ pattern: shape.TestPattern }>;
  "output.snapshot": Method<{ source: shape.Leg | "output" }, { data_b64: string }>;
  "look.list": Method<None, { looks: (Named & { has_thumbnail: boolean })[] }>;
  "look.thumbnail": Method<Named, Jpeg>;
  "look.save": Method<Named & { bake_knobs: boolean }>;
  "look.remove": Method<Named>;
  "look.load": Method<Named>;
  "look.play": Method<Named & { quantize: "bar" | "now" }>;
  "playlist.get": Method<None, { playlist: shape.Playlist | null }>;
  "playlist.set": Method<{ playlist: shape.Playlist }>;
  "cues.get": Method<None, { cues: shape.Cue[] }>;
  "cues.set": Method<{ cues: shape.Cue[] }>;
} & Record<`playlist.${shape.PlaylistAction}`, Method<{ index?: number }>>;

export type MethodName = keyof Methods;
export type Params<M extends MethodName> = Methods[M]["params"];
export type Result<M extends MethodName> = Methods[M]["result"];

export interface Channels {
  alignment: shape.Alignment;
  audio: Record<`${"band" | "onset"}_${"low" | "mid" | "high"}`, number>;
  audio_freshness: { state: "fresh" | "stale" | "down" };
  changes: shape.Change;
  connectivity: Partial<Record<"osc" | "midi", shape.Health>>;
  cue: { on: shape.Control; value: number };
  deck: { promote: "idle" | "pending" | "ramping"; mix: number; preview_source: shape.Leg };
  drivers: { drivers: { binding_id: string; param_name: string; value: number }[] };
  fps: { fps: number; presenting: boolean };
  frame_stats: shape.FrameStats;
  hot_reload: { target: string; ok: boolean; elapsed_ms: number; message: string | null; probe: shape.Probe | null };
  library: Record<"looks" | "playlist" | "cues" | "knobs", number>;
  log: shape.LogLine;
  masters: shape.Masters;
  playlist: {
    state: "stopped" | "playing" | "paused" | "off";
    index: number | null;
    look: string | null;
    next: string | null;
    remaining_s: number | null;
    progress: number | null;
    skipped: { index: number; look: string; message: string }[];
  };
  transport: Record<shape.Leg, { bpm: number; beats: number }>;
}

export type Channel = keyof Channels;
