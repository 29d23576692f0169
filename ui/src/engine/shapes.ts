// The payloads of docs/protocol.md, as far as the app reads them.

export type Leg = "design" | "live";
export type Actor = "ui" | "agent" | "system";
export type Uv = [number, number];
export type Box = [number, number, number, number];

export interface Stamp {
  epoch: number;
  rev: number;
}

export interface Layer {
  id: string;
  label: string | null;
  tags: string[] | null;
}

export interface Pack {
  width: number;
  height: number;
  hash: string;
  layers: Layer[];
  groups: { id: string; members: string[] }[];
}

export interface PackMasks {
  width: number;
  height: number;
  layers: { id: string; box: Box; data_b64: string }[];
}

export type Stroke = { subtract?: true } & (
  { wand: Uv; tolerance: number } | { grabcut: Box } | { polygon: Uv[] } | { brush: Uv[]; radius: number }
);

export type PackEdit =
  | { action: "add"; strokes: Stroke[]; name?: string }
  | { action: "reshape" | "split"; id: string; strokes: Stroke[]; name?: string }
  | { action: "merge" | "remove"; ids: string[] }
  | { action: "undo" };

export type PackImport =
  { labels: string } | { photo: string; day?: string; corners?: Corners; whole?: boolean; regions?: number };

export interface Cut {
  added: string[];
  changes: string[];
  broken: string[];
  pack: Pack;
  /** False while design's scene is refused with the new pack, and goes on with the old. */
  on_design: boolean;
}

export interface Input {
  name: string;
  type: "float" | "color" | "image";
  default?: number | string | number[] | null;
  description?: string | null;
  min?: number | null;
  max?: number | null;
  step?: number | null;
  unit?: string | null;
}

export interface Effect {
  name: string;
  kind: "user" | "builtin";
  description: string | null;
  origin: string | Uv | null;
  inputs: Input[];
  wgsl?: string;
  bundled_wgsl?: string;
  descriptor?: object | null;
}

export interface Verdict {
  predicted_p95_ms: number;
  band: "green" | "yellow" | "red";
}

export interface Probe extends Verdict {
  verdicts: (Verdict & { key: string; label: string; thumbnail_b64: string | null })[];
}

export interface Applied extends Stamp {
  warnings?: string[];
}

export interface Change extends Stamp {
  ts_ms: number;
  actor: Actor;
  summary: string;
  facet: "bindings" | "effects" | "layers";
}

type LegMaster = "brightness" | "saturation" | "speed" | "audioListen";
export type MasterName = LegMaster | "crossfade" | "dimmer";
export type Masters = Record<Leg, Record<LegMaster, number>> & { crossfade: number; dimmer: number };

export interface Knobs {
  sliders: Record<string, number>;
  overrides: Record<string, Record<string, number>>;
}

export type KnobTarget = { master: MasterName } | { slider: string } | { binding: string; param: string };

export interface Handle {
  id: string;
  anchor: Uv;
  dest: Uv;
  radius: number;
}

export type Corners = [Uv, Uv, Uv, Uv];

interface AlignmentFile {
  corners: Corners;
  points: Handle[];
  enabled: boolean;
  flip_h: boolean;
  flip_v: boolean;
  fit: "stretch" | "fit" | "fill";
  background: string;
}

export type TestPattern = "none" | "grid" | "border" | "corners" | "white";

export interface ScanField {
  id: string;
  columns: number;
  rows: number;
  /** A uv pair for each node, row by row. */
  offsets: number[];
}

export type AlignmentChange = Partial<AlignmentFile> & { field?: ScanField | null };

export interface Alignment extends AlignmentFile {
  field: Omit<ScanField, "offsets"> | null;
  weights: Uv[];
  output: [number, number];
  points_max: number;
  test_pattern: TestPattern;
}

export interface PlaylistEntry {
  look: string;
  bars?: number;
  minutes?: number;
  fade?: number;
  rewind?: boolean;
}

export interface Playlist {
  version: 1;
  shuffle?: boolean;
  hours?: { on: string; off: string };
  entries: PlaylistEntry[];
}

export type PlaylistAction = "start" | "next" | "pause" | "resume" | "stop";

export interface Control {
  note?: number;
  cc?: number;
  channel?: number;
  osc?: string;
}

export type CueAction =
  (KnobTarget & { leg?: Leg; range?: Uv; value?: number | boolean }) | { look: string } | { playlist: PlaylistAction };
export type Cue = CueAction & { on: Control };

export interface FrameStats {
  frame_time_ms_p50: number;
  frame_time_ms_p95: number;
  frame_time_ms_p99: number;
  frames: number;
  missed_frames: number;
  gpu_ms: number | null;
  gpu_ms_by_effect: Record<string, number> | null;
  pass_count: number;
  pipeline_count: number;
}

export interface LogLine {
  level: "info" | "warn" | "error";
  message: string;
  ts_ms: number;
}

export interface Health {
  status: "ok" | "warn" | "down";
  detail: string | null;
}
