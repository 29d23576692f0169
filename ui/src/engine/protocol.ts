// Generated from schemas/protocol.json by scripts/generate_protocol.py. Do not edit.

import type { Control, Cue, Playlist } from "./showFiles";

/** What is behind the port. */
export type HostState = {
  show: { id: string; name: string } | null;
  setup: {
    step: SetupStep;
    /** The file in `photos/` that came during the step `photo`. */
    photo: string | null;
  } | null;
  has_start_page: boolean;
  is_shared: boolean;
};

/** A step of New show. */
export type SetupStep = "white" | "photo" | "frame" | "regions" | "look" | "promote";

/** A show that this user has opened. */
export type RecentShow = {
  id: string;
  name: string;
  folder: string;
  opened_ms: number;
  is_missing: boolean;
};

/** A display, as limn finds it again. */
export type DisplayName = {
  name: string;
  connector: string;
  /** Its place among the displays of this name, from 0. */
  rank: number;
  /** How many those are. */
  namesakes: number;
};

/** The keys of `devices.json`. Those of the sound outputs are absent at their defaults. */
export type DeviceChoices = {
  display: DisplayName | "window" | null;
  sound: string | null;
  sound_output?: string | null;
  design_output?: string | null;
  sound_offset_ms?: number;
  midi: Record<string, boolean>;
};

/** The sound output that a choice comes to, or why it comes to none. Both are null if none is chosen. */
export type ChosenOutput = { name: string | null; problem: string | null };

/** The names of the inputs of one kind, and why there are none or the chosen one does not open. */
export type DeviceInputs = { inputs: string[]; problem: string | null };

/** This machine's devices. */
export type Devices = {
  chosen: DeviceChoices;
  /** Why `devices.json` does not load. */
  problem: string | null;
  /** What this run's flags have decided. */
  flagged: {
    display: boolean;
    sound: boolean;
    sound_output: boolean;
    design_output: boolean;
    sound_offset_ms: boolean;
    midi: boolean;
  };
  displays: Array<{
    display: DisplayName;
    size: Size;
    is_primary: boolean;
    /** It is the only one, or the others mirror it. */
    is_whole_desktop: boolean;
    is_chosen: boolean;
  }> | null;
  sound: DeviceInputs & {
    /** The largest sample since the last call, from 0 to 1. */
    peak: number | null;
  } | null;
  /** The sound outputs. */
  outputs: { names: string[]; live: ChosenOutput; design: ChosenOutput } | null;
  midi: DeviceInputs | null;
};

/** The `error` of a reply. */
export type RpcError = {
  code: number;
  /** It is for people, and its wording may change. */
  message: string;
  data: {
    /** One of the reasons. */
    reason: string;
    breaks?: Selection[];
    details?: string[];
    /** Of an edit of design that did not load. */
    problems?: Problem[];
  };
};

/** One of the two legs. */
export type Leg = "design" | "live";

/** `output` is what the projector gets. A leg has its own masters, and no warp or dimmer. */
export type Source = "design" | "live" | "output";

/** Who made a change. */
export type Actor = "ui" | "agent" | "system";

/** One error or warning of a scene. */
export type Problem = {
  severity: "error" | "warning";
  kind: "syntax" | "unknown_name" | "wrong_value" | "shader" | "clip" | "other";
  /** Its place in the scene, such as `bindings[2].select.id`. */
  path: string | null;
  /** The ids of the bindings and post stages that it concerns. */
  bindings: string[];
  /** It is for people. A `syntax` problem's starts `line L:C:`. */
  cause: string;
};

/** Whether a fade starts on the next bar line or at once. */
export type Quantize = "bar" | "now";

/** The probe's verdict. */
export type Band = "green" | "yellow" | "red";

/** A point as `[u, v]`. */
export type Uv = [number, number];

/** A box as `[u0, v0, u1, v1]`. */
export type UvBox = [number, number, number, number];

/** A box as `[x0, y0, x1, y1]`, in pixels. */
export type PixelBox = [number, number, number, number];

/** A size as `[w, h]`, in pixels. */
export type Size = [number, number];

/** Four corners, clockwise from the top left. */
export type Corners = [Uv, Uv, Uv, Uv];

/** A version of design. See Revisions. */
export type Stamp = { epoch: number; rev: number };

/** An accepted edit. */
export type Applied = Stamp & {
  ok: true;
  leg: "design";
  /** Null for a green scene of built-in effects, and for an upsert of an effect that is not bound. */
  probe: Probe | null;
  warnings?: string[];
};

/** The figures are the whole scene's. A red scene is an error, and its `Probe` is on `hot_reload`. */
export type Probe = {
  compiled: boolean;
  predicted_p95_ms: number;
  band: Band;
  thumbnail_b64: string | null;
  verdicts: Verdict[];
};

/** The probe's figures for one shader. */
export type Verdict = {
  key: string;
  label: string;
  predicted_p95_ms: number;
  band: Band;
  /** A JPEG 160 px wide, for a shader that is new to design. */
  thumbnail_b64: string | null;
};

/** 0 < `a_ms` < `b_ms` ≤ 1000. */
export type Thresholds = { a_ms: number; b_ms: number };

/** The surface and its regions. */
export type Pack = {
  pack_dir: string;
  hash: string;
  width: number;
  height: number;
  /** Whether it names a photo that is there. `limn check` says if that cannot be used. */
  has_photo: boolean;
  /** Whether it has a depth map or any relief. */
  has_depth: boolean;
  groups: Array<{
    id: string;
    members: string[];
    /** Its file. `identity.setGroups` can replace a group of the pack, but not remove it. */
    source: "pack" | "identity";
  }>;
  layers: Layer[];
};

/** One region. Boxes and centroids are the manifest's, in pixels; those in uv are what effects see. */
export type Layer = {
  id: string;
  slice: number;
  mask_path: string;
  label: string | null;
  tags: string[];
  bbox: PixelBox | null;
  centroid: [number, number] | null;
  bbox_uv: UvBox;
  centroid_uv: Uv;
  z: number;
  relief: number;
  source_box: PixelBox | null;
};

/** It needs one of the two keys. A null or empty value removes the entry. */
export type Identity = {
  /** From a group's id to layer ids. */
  groups?: Record<string, string[] | null>;
  /** From a layer id to text. */
  labels?: Record<string, string | null>;
};

/** See Cutting. */
export type PackEdit = { action: "add"; strokes: Stroke[]; name?: string } | { action: "reshape"; id: string; strokes: Stroke[]; replace?: boolean } | { action: "split"; id: string; strokes: Stroke[]; name?: string } | { action: "merge" | "remove"; ids: string[] } | { action: "relief"; ids: string[]; relief: number } | {
  action: "grid";
  quad: [Uv, Uv, Uv, Uv];
  rows: number;
  columns: number;
  gap?: Uv;
  name?: string;
} | { action: "duplicate"; ids: string[]; offset: Uv } | { action: "grow" | "shrink" | "feather"; ids: string[]; pixels: number } | { action: "fill"; ids: string[] } | {
  action: "keep";
  set: string;
  ids?: string[];
  names?: Record<string, string>;
  replace?: boolean;
} | { action: "undo" | "redo" };

/** See Cutting. */
export type Stroke = {
  object: { include?: Uv[]; exclude?: Uv[]; box?: UvBox; alternative?: number };
  subtract?: boolean;
} | { wand: Uv; tolerance?: number; subtract?: boolean } | { grabcut: UvBox; subtract?: boolean } | { polygon: Uv[]; subtract?: boolean } | { rectangle: UvBox; subtract?: boolean } | { ellipse: UvBox; subtract?: boolean } | { curve: Uv[]; corners?: number[]; subtract?: boolean } | { brush: Uv[]; radius: number; subtract?: boolean } | { region: string; subtract?: boolean };

/** A label image or a photo. Paths are from the show's folder. */
export type PackImport = { labels: string; insist?: boolean } | {
  photo: string;
  day?: string;
  corners?: Corners;
  whole?: boolean;
  regions?: number;
  /** By default `things`, if the models are installed. */
  by?: "things" | "colour";
};

/**
 * Regions that are not in the pack yet, in reading order. Each mask is a PNG, cropped to its box on a
 * canvas of this width.
 */
export type Proposals = {
  /** For the edit `keep`. */
  set: string;
  width: number;
  height: number;
  proposals: Array<{ id: string; tag: string; box: PixelBox; data_b64: string }>;
};

/** The learned models. */
export type Models = {
  /** Where they are kept, on the engine's machine. */
  folder: string;
  models: Array<{
    name: string;
    purpose: string;
    licence: string;
    url: string;
    bytes: number;
    installed: boolean;
  }>;
};

/** What one binding or post stage selects. */
export type Selection = {
  in: "design" | "scene" | "look";
  /** Of the look, or of the scene's file without `.json`. */
  name: string;
  list: "bindings" | "post";
  /** Of the binding or post stage. */
  id: string;
  /** `id`, `tag` or `group`. */
  key: string;
  value: string;
};

/** A change of the pack that was made. */
export type Cut = {
  ok: true;
  /** The new ids. */
  added: string[];
  /** Lines of text. */
  changes: string[];
  /** Lines of text that name the scenes and looks that no longer load. */
  broken: string[];
  /** The same as `changes`, as data. In a split or a merge the first id stays. */
  changed: Array<{
    kind: "added" | "lost" | "split" | "merged" | "reshaped";
    ids: string[];
  }>;
  /** Those that select what is now gone. */
  breaks: Selection[];
  /** Those that selected a split region by id. If `done`, they now select the group of its parts. */
  regrouped: Array<{ selection: Selection; group: string; done: boolean }>;
  /** Sentences that say what a change of the photo means for the depth map and the keep-out. */
  warnings: string[];
  /** Of the pack that was saved. An undo with this `base_hash` takes back no other change. */
  hash: string;
  /** Design's pack. */
  pack: Pack;
  /** False if the change is saved but design's scene is refused with it, as after a red probe. */
  on_design: boolean;
};

/** An effect, as its descriptor declares it. */
export type Effect = {
  name: string;
  kind: "user" | "builtin";
  description: string | null;
  bounds: "mask" | "region" | "canvas";
  /** Null unless the effect uses paths. */
  origin: "centroid" | "base" | null | Uv;
  /** The `detail` to give a new binding of it. */
  suggested_detail: number;
  /** Whether it names a map of the surface. */
  reads_surface: boolean;
  inputs: EffectInput[];
};

/** An effect with its files. */
export type EffectSource = Effect & {
  kind: "user";
  wgsl: string;
  descriptor: object | null;
  descriptor_text: string | null;
} | Effect & {
  kind: "builtin";
  bundled_wgsl: string;
  descriptor: object;
  descriptor_text: string;
};

/** One input of an effect. A colour's default is RGBA. */
export type EffectInput = {
  name: string;
  description: string | null;
  type: "float";
  default: number;
  min: number | null;
  max: number | null;
  step: number | null;
  unit: string | null;
  widget: string | null;
} | {
  name: string;
  description: string | null;
  type: "color";
  default: [number, number, number, number];
  widget: string | null;
} | {
  name: string;
  description: string | null;
  type: "image";
  default: null;
};

/** Lines and columns count from 1 in the source as sent. */
export type Diagnostic = {
  severity: "error";
  message: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
};

/** An accepted edit of design. */
export type Change = Stamp & {
  ts_ms: number;
  actor: Actor;
  summary: string;
  facet: "bindings" | "effects" | "layers";
};

/** A leg's sliders and overrides. */
export type Knobs = {
  /** By name. */
  sliders: Record<string, number>;
  /** By binding, then by input. */
  overrides: Record<string, Record<string, number>>;
};

/** The masters that each leg has. */
export type LegMaster = "brightness" | "saturation" | "speed" | "audioListen";

/** The masters that belong to no leg. */
export type OutputMaster = "crossfade" | "dimmer" | "blackout";

/** One leg's masters. */
export type LegMasters = {
  brightness: number;
  saturation: number;
  speed: number;
  audioListen: number;
};

/** All masters. */
export type Masters = {
  live: LegMasters;
  design: LegMasters;
  /** In seconds. */
  crossfade: number;
  dimmer: number;
  /** It leaves `dimmer` alone, so ending it returns to the level before. It outlasts a restart. */
  blackout: boolean;
};

/**
 * Shows the light as it will look on the photo, if the pack has one. It is not for the source
 * `output`.
 */
export type OnSurface = boolean;

/** Other light on the surface, as a share of the projector's white. It implies `on_surface`. */
export type Ambient = number;

/** One thing that holds the wall dark. */
export type DarkCause = {
  /**
   * In order: a blackout, the dimmer at 0, live's brightness at 0, the playlist's hours, a playlist with
   * no entries between its scheduled looks, knobs that silence every binding, nothing on live, a hidden
   * window, a display that is off or no output enabled, and a keep-out that cannot be read.
   */
  reason: "blackout" | "dimmer" | "brightness" | "hours" | "schedule" | "muted" | "no_look" | "no_display" | "keep_out";
  message: string;
};

/** Each leg's tempo and position. */
export type Clocks = { live: LegClock; design: LegClock };

/** One leg's clock. */
export type LegClock = {
  bpm: number;
  beats: number;
  seconds: number;
  paused: boolean;
  /** In seconds, if the leg has a timed piece. */
  length: number | null;
};

/** The keys of `alignment.json`, and what the engine derives from them. */
export type Alignment = {
  version: 1;
  enabled: boolean;
  background: string;
  corners: Corners;
  flip_h: boolean;
  flip_v: boolean;
  fit: "stretch" | "fit" | "fill";
  points: Handle[];
  field: { id: string; columns: number; rows: number } | null;
  /** A solved pair for each point. */
  weights: Uv[];
  output: Size;
  points_max: 64;
  test_pattern: TestPattern;
  solve_ok: true;
};

/** Keys that are left out stay as they are. */
export type AlignmentChange = {
  enabled?: boolean;
  background?: string;
  corners?: Corners;
  flip_h?: boolean;
  flip_v?: boolean;
  fit?: "stretch" | "fit" | "fill";
  points?: HandleChange[];
  /** Null removes the field. */
  field?: ScanField | null;
  output?: OutputId;
};

/** A local correction of the warp. */
export type Handle = { id: string; anchor: Uv; dest: Uv; radius: number };

/** See Handles. */
export type HandleChange = {
  /** Where the anchor lands on the output. */
  dest: Uv;
  /** If left out, it is the first free one of `p1`, `p2`, ... */
  id?: string;
  /**
   * If left out, it is that of the old point with this id. For a new point it is the place that already
   * lands on `dest`, so the picture does not move.
   */
  anchor?: Uv;
  /** If left out, it is that of the old point with this id, or 0.35. */
  radius?: number;
};

/** A whole field. The engine works out its `id`, and ignores one that is sent. */
export type ScanField = {
  id: string;
  columns: number;
  rows: number;
  /** A uv pair for each node, row by row. */
  offsets: number[];
};

/** See Test patterns. */
export type TestPattern = "none" | "grid" | "border" | "corners" | "white" | "grey";

/** The id of an output. By default, the first. */
export type OutputId = string;

/** An entry of `outputs.json`. A key that has its default is left out. */
export type OutputSettings = {
  id: string;
  display?: string;
  view?: UvBox;
  gain?: [number, number, number];
  gamma?: number;
  black?: number;
  stack?: string;
  enabled?: boolean;
};

/** The outputs in force. With no `outputs.json` there is one, `main`. */
export type Outputs = {
  outputs: Output[];
  canvas: Size;
  has_file: boolean;
  hash: string;
  /** Why the file does not load. The last good list is then in force. */
  file_error: string | null;
  /** What is doubtful in a file that loads, such as an unknown key. */
  warnings: string[];
};

/** One output. */
export type Output = {
  settings: OutputSettings;
  /** The view in force, which for a stacked output may be its partner's. */
  view: UvBox;
  alignment: Alignment;
  /** The outline of the part of the canvas that it lights, after its alignment. */
  footprint: Uv[];
  /** False while it is unplugged, hidden or not enabled. Its neighbours then take its share. */
  is_showing: boolean;
  /** The display that it fills now. Null while it has none, and in a window or offscreen. */
  display: DisplayName | null;
  /** Why it is on no display, if it should be on one. */
  problem: string | null;
};

/** The content of `fixtures.json`. */
export type FixtureFile = object;

/** The content of `fixtures.json` that is in force, and what the engine derives from it. */
export type Fixtures = {
  content: FixtureFile;
  hash: string;
  /** Why the file does not load. The last good one is then in force. */
  file_error: string | null;
  /** The channels that each fixture takes. */
  patch: Array<{
    id: string;
    universe: number;
    channel: number;
    last_universe: number;
    last_channel: number;
  }>;
  /**
   * What keeps light from being sent or a desk from being heard, such as a region that the pack lacks,
   * and the file's warnings.
   */
  problems: string[];
  /** The universes that a desk is sending now. */
  heard: number[];
};

/** The list in `projectors.json`, and each projector's state. */
export type Projectors = {
  projectors: Projector[];
  warm_up_minutes: number;
  off_after_minutes: number;
  hash: string;
  /** What the playlist's hours ask for now. With none, limn only reports. */
  hours: "on" | "off" | null;
  /** Why the file does not load. The last good list is then in force. */
  file_error: string | null;
};

/** One projector. What it has not said is null. */
export type Projector = {
  id: string;
  host: string;
  port: number;
  has_password: boolean;
  power: "off" | "on" | "cooling" | "warming" | "unknown";
  /** The state that limn is still bringing it to. */
  switching: "on" | "off" | null;
  /** One for each lamp. */
  lamp_hours: number[] | null;
  errors: Array<ProjectorFault & {
    part: "fan" | "lamp" | "temperature" | "cover" | "filter" | "other";
    level: "warning" | "error";
  }>;
  /** Why it cannot be read or switched. */
  problem: ProjectorFault | null;
  /** As set in its menu. */
  name: string | null;
  /** Its maker and its model. */
  product: string | null;
};

/** The message reads on from the projector's id. */
export type ProjectorFault = { message: string; remedy: string };

/** The state is `off` outside the playlist's hours. */
export type PlaylistStatus = {
  state: "stopped" | "playing" | "paused" | "off";
  index: number | null;
  look: string | null;
  next: string | null;
  remaining_s: number | null;
  progress: number | null;
  /** A count. */
  entries: number;
  /** The next look that the schedule will cut in. It is null while the playlist is paused. */
  scheduled: {
    look: string;
    /** HH:MM:SS, by the clock on the wall. */
    time: string;
    in_s: number;
  } | null;
  /** The entries that cannot play. */
  skipped: Skipped[];
  /** The schedule's lines that cannot play. */
  skipped_schedule: Skipped[];
};

/** A playlist's entry or schedule line that cannot play, and why. */
export type Skipped = { index: number; look: string | null; message: string };

/** One event of a day's plan. */
export type PlanEvent = {
  /** HH:MM:SS, by the clock on the wall. */
  time: string;
  /** The seconds until it, below 0 once it has passed. */
  in_s: number;
  kind: "sunset" | "sunrise" | "open" | "close" | "look" | "skipped";
  look: string | null;
  length_s: number | null;
  /** Why it is skipped. */
  note: string | null;
};

/** A picture. */
export type Jpeg = { encoding: "jpeg"; width: number; height: number; data_b64: string };

/** A lossless picture. */
export type Png = { encoding: "png"; width: number; height: number; data_b64: string };

/** A small picture. */
export type Thumbnail = { encoding: "jpeg"; data_b64: string };

/** One line of the log. */
export type LogLine = {
  level: "info" | "warn" | "error";
  target: string;
  message: string;
  ts_ms: number;
};

/** The state of one input. */
export type Health = { status: "ok" | "warn" | "down"; detail: string | null };

/** See Frame statistics. */
export type FrameStats = {
  /** As on the `fps` channel. */
  fps: number;
  /** As on the `fps` channel. */
  presenting: boolean;
  /** The 50th percentile of the interval between frames. */
  frame_time_ms_p50: number;
  /** The 95th percentile of the interval between frames. */
  frame_time_ms_p95: number;
  /** The 99th percentile of the interval between frames. */
  frame_time_ms_p99: number;
  /** The frames since the engine started. */
  frames: number;
  /** The missed frames since the engine started. */
  missed_frames: number;
  /**
   * For each output, by its id, the frames that were drawn without it: its display was off, hidden or
   * slower than the others.
   */
  skipped_frames: Record<string, number>;
  /** The times that design was shown. It stands still while nobody watches design. */
  design_frames: number;
  /** The times that live's light was added up. It stands still while that cannot have changed. */
  live_composites: number;
  /** GPU time of a whole frame, or null if the GPU has no timer. */
  gpu_ms: number | null;
  /**
   * GPU time of each effect and post effect on live, by name, when they were last drawn. A generator
   * counts towards the first effect that shows it.
   */
  gpu_ms_by_effect: Record<string, number>;
  /** The regions of all the previewed leg's bindings. */
  mask_slice_count: number;
  /** That count plus the final pass. */
  pass_count: number;
  /** The previewed leg's distinct shaders. */
  pipeline_count: number;
  /** The pipelines that the engine holds, for all its plans. */
  pipelines_alive: number;
};

/** Why a request was refused. */
export type Reason =
  | "parse_error"
  | "unknown_method"
  | "invalid_params"
  | "invalid"
  | "not_found"
  | "too_large"
  | "system"
  | "gpu"
  | "stale_rev"
  | "overtaken"
  | "fade_in_progress"
  | "no_scene"
  | "no_playlist"
  | "probe_red"
  | "unaccepted_edit"
  | "wrong_offset"
  | "would_break_design"
  | "no_lit_area"
  | "photos_differ"
  | "too_many_regions"
  | "needs_adoption"
  | "broken_scene"
  | "name_taken"
  | "stale_pack"
  | "nothing_marked"
  | "misses_region"
  | "covers_region"
  | "not_labels"
  | "no_model"
  | "download_failed"
  | "cancelled"
  | "poor_photo"
  | "not_chosen";

interface Methods {
  /** Names this connection in changes. Until then it is `agent`. */
  "hello": { params: { actor: Actor }; result: Stamp & { ok: true; actor: Actor } };
  /** Lists the names of all methods in this table. */
  "rpc.methods": { params: Record<string, never>; result: { methods: string[] } };
  /** Lists the engine's addresses, each with the token. */
  "engine.url": { params: Record<string, never>; result: { urls: string[] } };
  /** Describes design's pack, with the groups and labels of `identity.json` merged in. */
  "pack.info": { params: Record<string, never>; result: Pack };
  /** Gives each mask as a PNG, cropped to its box on a canvas of this width. */
  "pack.masks": {
    params: { width?: number };
    result: {
      width: number;
      height: number;
      layers: Array<{ id: string; box: PixelBox; data_b64: string }>;
    };
  };
  /**
   * Gives the pack's photo; with `bright`, undarkened if the pack has that. All keys are null if it has
   * no photo. With another `map`, it gives that map of the surface in grey.
   */
  "pack.surface": {
    params: {
      width?: number;
      bright?: boolean;
      map?: "photo" | "detail" | "edges" | "depth";
    };
    result: Jpeg | { encoding: null; width: null; height: null; data_b64: null };
  };
  /** Draws the regions with their names. With `ids`, it draws those close up. */
  "pack.map": { params: { ids?: string[] }; result: Jpeg };
  /** Gives the mask that strokes select. It changes nothing. */
  "pack.select": {
    params: {
      strokes: Stroke[];
      width?: number;
      /** Also draws the result on the photo, as `pack.map` draws regions. */
      picture?: boolean;
    };
    result: Png & { picture?: Jpeg };
  };
  /** Has the model read the pack's photo, so that `object` strokes answer at once. It changes nothing. */
  "pack.prepare": { params: Record<string, never>; result: { ok: true } };
  /**
   * Gives strokes that draw this region, with points that can be moved. They are those that it was drawn
   * with, or else are traced from its mask.
   */
  "pack.outline": {
    params: { id: string };
    result: { strokes: Stroke[]; traced: boolean };
  };
  /** Proposes a region for each thing in the pack's photo. It changes nothing: the edit `keep` adds them. */
  "pack.propose": {
    params: {
      regions?: number;
      width?: number;
      /** Also draws the result on the photo, as `pack.map` draws regions. */
      picture?: boolean;
    };
    result: Proposals & { picture?: Jpeg };
  };
  /**
   * Proposes the thing that the strokes select, and each thing in the photo that is like it. A higher
   * `reach` takes things that are less alike. It changes nothing: the edit `keep` adds them.
   */
  "pack.similar": {
    params: {
      strokes: Stroke[];
      reach?: number;
      width?: number;
      /** Also draws the result on the photo, as `pack.map` draws regions. */
      picture?: boolean;
    };
    result: Proposals & { picture?: Jpeg };
  };
  /**
   * Stops the work on the pack, and any download, that is under way or waiting, unless it is already
   * saving. Those requests are refused as `cancelled`. Send this on another connection.
   */
  "pack.cancel": { params: Record<string, never>; result: { ok: true } };
  /** Lists the learned models that limn can use. */
  "models.list": { params: Record<string, never>; result: Models };
  /** Downloads the models that are missing, and answers when they are whole. `pack.cancel` stops it. */
  "models.fetch": { params: Record<string, never>; result: Models };
  /**
   * Changes design's pack, on disk. Without `force`, it is refused if design's scene would no longer
   * load. With it, design has broken bindings.
   */
  "pack.edit": {
    params: PackEdit & { force?: boolean; base_hash?: string };
    result: Cut;
  };
  /** Does what `limn pack --update` does. `force` and `base_hash` are as for `pack.edit`. */
  "pack.import": {
    params: PackImport & { force?: boolean; base_hash?: string };
    result: Cut;
  };
  /** Changes `identity.json`. It adds two revs, and gives the first. */
  "identity.setGroups": { params: Identity; result: Stamp & { ok: true; pack: Pack } };
  /** Reads a leg's scene. */
  "scene.getState": {
    params: { leg?: Leg };
    result: Stamp & {
      /** The scene as typed. */
      text: string;
      /** The same as strict JSON, also in a string. */
      json: string;
      scene_dir: string;
      /** True while design has a draft. */
      unsaved: boolean;
      /** True while that draft holds an agent's edit. */
      awaits_adoption: boolean;
      /** The errors and warnings of design's scene, or those of live's clips. */
      problems: Problem[];
      /** The ids of design's broken bindings. */
      broken: string[];
      /** The scene file, while it holds an edit that does not load. */
      refused_file: { text: string; problems: Problem[] } | null;
      leg: Leg;
    };
  };
  /**
   * Loads a scene onto design. A `pack` that is outside the show's folder and not in use is ignored,
   * with a warning.
   */
  "scene.load": {
    params: {
      /** A scene, as a string. */
      json: string;
      /** The request is refused if this is not the current rev. */
      base_rev?: number;
      /**
       * The scene brings back an agent's work, as an undo may, and so awaits adoption. The engine knows that
       * by itself of the very texts that an agent sent.
       */
      unadopted?: boolean;
    };
    result: Applied;
  };
  /** Loads the scene file. */
  "scene.reload": { params: Record<string, never>; result: Applied };
  /** Writes design to the scene file, unless that holds an edit that was not accepted. */
  "scene.save": {
    params: {
      /**
       * Turns design's overrides of inputs into literals and its sliders into defaults, and adds a rev if
       * that changes the scene.
       */
      bake_knobs?: boolean;
      base_rev?: number;
      /** A `ui` connection must send it while design awaits adoption. */
      adopt?: boolean;
      /** Also replaces that edit, which goes to the history. */
      force?: boolean;
    };
    result: Stamp & { ok: true; path: string };
  };
  /** Draws design now, with no masters. */
  "scene.frame": {
    params: { width?: number; on_surface?: OnSurface; ambient?: Ambient };
    result: Jpeg;
  };
  /** Draws design at up to 12 times in its first hour, in silence but for one kick. No clock moves. */
  "scene.contactSheet": {
    params: {
      times: number[];
      kick_at?: number;
      /** It is pressed with the kick. */
      cue?: Control;
      /** The synthetic beat plays, in place of the silence and the kick. */
      beat?: boolean;
      title?: string;
      /** About the sheet's longer side. Without it, the sheet is small enough for any client. */
      size?: number;
      on_surface?: OnSurface;
      ambient?: Ambient;
    };
    result: Jpeg;
  };
  /** Describes the sound of design's timed piece. With no sound, the lists are empty. */
  "scene.sound": {
    params: {
      /** Also gives the peaks. */
      waveform?: boolean;
      /** The seconds that each value of `loudness_db` covers. */
      step?: number;
    };
    result: {
      /** It changes whenever the sound does. */
      id: string | null;
      file: string | null;
      /** Why the sound is missing or damaged. */
      problem: string | null;
      /** The piece's seconds, or null if design is no timed piece. */
      length: number | null;
      sound_length: number | null;
      /** In seconds. */
      onsets: { low: number[]; mid: number[]; high: number[] };
      /** The root mean square of each step, in dB below full scale, and at least -90. */
      loudness_db: number[];
      /** 200 bytes a second: the largest sample of each 5 ms, from 0 to 255. */
      peaks_b64?: string;
    };
  };
  /** Mixes a stretch of design's sound, its clips' too, for a client to play. No clock moves. */
  "scene.samples": {
    params: { from: number; seconds: number };
    result: {
      sample_rate: 48000;
      /** Stereo, left first, as little-endian 16-bit integers. */
      pcm_b64: string;
    };
  };
  /**
   * Lists the changes after `since_rev`, oldest first, out of the last 32. If some are lost, or the
   * epoch is another, it gives all that it has and `note` says why.
   */
  "changes.list": {
    params: { since_rev?: number; epoch?: number };
    result: Stamp & { entries: Change[]; note: string | null };
  };
  /** Describes one effect with its files or, with no name, all effects. */
  "effect.describe": {
    params: { name?: string };
    result: EffectSource | { effects: Effect[] };
  };
  /**
   * Draws an effect's defaults on these regions of design's surface or, with no `ids`, on a made-up
   * region.
   */
  "effect.thumbnail": { params: { name: string; ids?: string[] }; result: Thumbnail };
  /**
   * Writes the effect's folder, but only if all of it is accepted. With no `descriptor`, the old one
   * stays.
   */
  "effect.upsert": {
    params: {
      name: string;
      wgsl: string;
      /** The old file's comments stay. */
      descriptor?: object;
      /** The whole file, in place of `descriptor`. */
      descriptor_text?: string;
      base_rev?: number;
    };
    result: Applied;
  };
  /** Succeeds for an absent effect too. A bound one plays on. */
  "effect.remove": { params: { name: string }; result: Stamp & { ok: true; name: string } };
  /** Compiles a shader, and gives the first problem only. */
  "wgsl.validate": {
    params: { source: string };
    result: { ok: true; diagnostics: Diagnostic[] } | { ok: false; diagnostics: [Diagnostic] };
  };
  /**
   * Lists the files in `media/`, and by absolute path those in the folders of `--media`. A folder of
   * numbered pictures is listed too, with the count of its `pictures`.
   */
  "media.list": {
    params: Record<string, never>;
    result: { clips: Array<{ path: string; bytes: number; pictures?: number }> };
  };
  /**
   * Sends a file in parts, in order. After the `last` it is in the folder, beside any of the same name,
   * and `path` is set.
   */
  "media.upload": {
    params: {
      name: string;
      data_b64: string;
      offset?: number;
      last?: boolean;
      folder?: "media" | "photos";
      /** A folder in that folder, for one of a clip's numbered pictures. */
      sequence?: string;
    };
    result: { ok: true; path: string | null };
  };
  /** Reads the limits of the probe's bands. */
  "probe.getThresholds": { params: Record<string, never>; result: Thresholds };
  /** Sets the limits of the probe's bands. */
  "probe.setThresholds": { params: Thresholds; result: Thresholds };
  /**
   * Copies design to live, and answers at once. A master that was not set on design since the last
   * promote or pull keeps live's value. While live's speed is 0, it does not wait for the bar. It is
   * refused during a fade, and while design has broken bindings.
   */
  "promote": {
    params: {
      /** The default is the `crossfade` master. */
      fade_ms?: number;
      quantize?: Quantize;
    };
    result: { ok: true; state: "pending" | "ramping"; fade_ms: number };
  };
  /**
   * Copies live to design. It cancels a pending promote and an edit in progress, and is refused during a
   * fade.
   */
  "pull": { params: Record<string, never>; result: Stamp & { ok: true } };
  /** Chooses the leg that the preview window, `drivers` and the counts in `frame_stats` follow. */
  "preview.setSource": { params: { source: Leg }; result: { ok: true; source: Leg } };
  /**
   * Sets a slider, or overrides a binding's scalar input, `@opacity`, `@mute` or `@solo`. A null or
   * absent value clears an override. Names are not checked.
   */
  "param.set": {
    params: { name: string; value: number | boolean; leg?: Leg } | {
      binding: string;
      param: string;
      value?: number | boolean | null;
      leg?: Leg;
    };
    result: { ok: true; name: string; value: number; leg: Leg } | {
      ok: true;
      binding: string;
      param: string;
      value: number | null;
      leg: Leg;
    };
  };
  /** Reads a leg's knobs. */
  "param.list": { params: { leg?: Leg }; result: Knobs & { leg: Leg } };
  /** Sets a master, clamped to its range in `Masters`. `audio_listen` is another name for `audioListen`. */
  "master.set": {
    params: {
      name: LegMaster | OutputMaster | "audio_listen";
      /** `blackout` takes true, false or a number, which is on from 0.5. Its result is 1 or 0. */
      value: number | boolean;
      leg?: Leg;
    };
    result: { ok: true; name: LegMaster | "audio_listen"; value: number; leg: Leg } | { ok: true; name: OutputMaster; value: number };
  };
  /** Reads all masters. */
  "master.list": { params: Record<string, never>; result: Masters };
  /** Sets a leg's clock or, with no `leg`, both. A timed piece keeps its own tempo and bars. */
  "transport.set": {
    params: {
      /** It is clamped to 20..400, and keeps the phase. */
      bpm?: number;
      /** Starts a bar now. */
      resync?: boolean;
      /** Gives design live's clock. */
      sync?: boolean;
      /** Seconds. Clips and sound follow. */
      seek?: number;
      /** Stops the clock, until this is false or a look is taken. */
      paused?: boolean;
      leg?: Leg;
    };
    result: Clocks & { ok: true };
  };
  /** Writes `session.json` now. */
  "session.save": { params: Record<string, never>; result: { ok: true; path: string } };
  /** Lists the looks. */
  "look.list": {
    params: Record<string, never>;
    result: {
      looks: Array<{
        name: string;
        has_thumbnail: boolean;
        /** Whether it is a timed piece, which needs no length in a playlist. */
        is_piece: boolean;
      }>;
    };
  };
  /** Gives the picture that was saved with a look. */
  "look.thumbnail": { params: { name: string }; result: Thumbnail };
  /** Designs three starter looks for design's pack, and a playlist of them. It changes nothing. */
  "look.suggest": {
    params: Record<string, never>;
    result: {
      looks: Array<{
        name: string;
        description: string;
        /** Its main colours, in hex. */
        swatch: string[];
        /** Its scene. */
        text: string;
      }>;
      playlist: Playlist;
    };
  };
  /** Saves design as a look, without its masters. */
  "look.save": {
    params: {
      /** 1 to 64 bytes, with no slash and no dot in front. */
      name: string;
      /** As for `scene.save`, but mutes, solos and opacities go to the look's `overrides`. */
      bake_knobs?: boolean;
      /** If false, a name that is in use is refused with `name_taken`. */
      replace?: boolean;
    };
    result: { ok: true; name: string; path: string };
  };
  /** Moves a look to the history. */
  "look.remove": { params: { name: string }; result: { ok: true; name: string } };
  /**
   * Loads a look onto design, with no sliders and only its own overrides. A draft that it displaces goes
   * to the history.
   */
  "look.load": { params: { name: string }; result: Applied };
  /**
   * Plays a look on live. A playing playlist goes on after `seconds` or a timed piece, and otherwise
   * pauses.
   */
  "look.play": {
    params: {
      name: string;
      fade_ms?: number;
      quantize?: Quantize;
      rewind?: boolean;
      seconds?: number;
    };
    result: { ok: true; name: string };
  };
  /** Gives the playlist's file unchecked, or null if there is none. */
  "playlist.get": {
    params: Record<string, never>;
    result: { playlist: Playlist | null; path: string };
  };
  /** Writes the playlist's file. */
  "playlist.set": { params: { playlist: Playlist }; result: { ok: true; path: string } };
  /** Says what the playlist is doing. */
  "playlist.status": { params: Record<string, never>; result: PlaylistStatus };
  /** Gives one day's events, as `limn schedule` does: from the running playlist, or else from the file. */
  "playlist.plan": {
    params: {
      /** YYYY-MM-DD. By default, the day on which the present or the next evening opens. */
      date?: string;
    };
    result: {
      date: string;
      /** Whether this is the running playlist's plan. */
      is_running: boolean;
      events: PlanEvent[];
      /** What is unusual about the day, such as that the sun does not set. */
      notes: string[];
    };
  };
  /** Reads the file and its looks afresh, and plays them. */
  "playlist.start": { params: { index?: number }; result: PlaylistStatus };
  /** Goes to the next entry. */
  "playlist.next": { params: Record<string, never>; result: PlaylistStatus };
  /** Pauses the playlist. The look stays on live. */
  "playlist.pause": { params: Record<string, never>; result: PlaylistStatus };
  /** Resumes a paused playlist. */
  "playlist.resume": { params: Record<string, never>; result: PlaylistStatus };
  /** Ends the playlist, and its hours with it. The look stays on live. */
  "playlist.stop": { params: Record<string, never>; result: PlaylistStatus };
  /** Gives the list of `cues.json` that is in force. */
  "cues.get": { params: Record<string, never>; result: { cues: Cue[] } };
  /** Replaces the list of cues, and writes the file. */
  "cues.set": { params: { cues: Cue[] }; result: { ok: true; path: string } };
  /**
   * Waits up to a minute for a control to learn, in place of any other wait. The `learn` channel gives
   * the outcome under this `serial`. It writes no cue.
   */
  "learn.arm": { params: Record<string, never>; result: { ok: true; serial: number } };
  /** Ends this connection's wait with one of the offered controls or, with no `on`, with none. */
  "learn.choose": { params: { on?: Control }; result: { ok: true } };
  /**
   * Lets the controls that this connection has learnt reach the show again. Closing the connection does
   * the same.
   */
  "learn.end": { params: Record<string, never>; result: { ok: true } };
  /** Gives the playlist's file or `cues.json` as it is typed. The text is empty if there is no file. */
  "file.get": {
    params: { name: "playlist" | "cues" };
    result: { text: string; hash: string; path: string };
  };
  /** Writes that file as it is given, comments and all. A bad entry of a playlist is let through. */
  "file.set": {
    params: {
      name: "playlist" | "cues";
      text: string;
      /** The `hash` from `file.get`. If the file has changed since, the reason is `stale_rev`. */
      base_hash: string;
    };
    result: { ok: true; path: string };
  };
  /** Starts or changes this connection's stream. With no `width`, it ends the stream. */
  "preview.stream": {
    params: {
      source: Source;
      width: number;
      fps?: number;
      masters?: boolean;
      on_surface?: OnSurface;
      ambient?: Ambient;
      output?: OutputId;
    } | Record<string, never>;
    result: { ok: true };
  };
  /** Takes a picture of an output or a leg. With `output`, the source may be left out. */
  "output.snapshot": {
    params: {
      output?: OutputId;
      source?: Source;
      width?: number;
      on_surface?: OnSurface;
      ambient?: Ambient;
    };
    result: Png & {
      /** When that frame is on the wall, in seconds of the engine's monotonic clock. */
      shown_at: number;
    };
  };
  /** Lists the show's outputs, each with its alignment and where its light lands. */
  "outputs.get": { params: Record<string, never>; result: Outputs };
  /**
   * Writes `outputs.json`, with its comments kept. An output that is renamed in its place keeps its
   * alignment, unless the new name has one.
   */
  "outputs.set": {
    params: {
      outputs: OutputSettings[];
      /**
       * The list's `hash`. If that has changed since, the reason is `stale_rev`. With it, a file that does
       * not load is not replaced.
       */
      base_hash?: string;
    };
    result: Outputs;
  };
  /**
   * Has each output, or only the one that is named, show its id and its place in the list on the wall
   * for four seconds. The blackout, the dimmer and the keep-out apply.
   */
  "outputs.identify": { params: { output?: OutputId }; result: { ok: true } };
  /** Takes a small picture of what each output gets, in the order of the list. */
  "outputs.preview": {
    params: { width?: number };
    result: { pictures: Array<Jpeg & { id: string }> };
  };
  /** Reads an output's alignment. */
  "alignment.get": { params: { output?: OutputId }; result: Alignment };
  /**
   * Changes any keys of `alignment.json`. See Handles. An Alignment may be sent back as it came, but
   * with several outputs its `output` must be changed to an id.
   */
  "alignment.set": { params: AlignmentChange; result: Alignment };
  /** Gives the whole field, or null. */
  "alignment.getField": { params: { output?: OutputId }; result: { field: ScanField | null } };
  /** Resets `corners`, `points`, `field` and `background`. */
  "alignment.reset": { params: { output?: OutputId }; result: Alignment };
  /** Shows a test pattern, or none. */
  "alignment.setTestPattern": {
    params: { pattern: TestPattern; output?: OutputId };
    result: Alignment;
  };
  /**
   * Fills one output pixel for pixel, and darkens the others, until this connection closes. Only a
   * blackout dims it. Column `x` is lit if `bit` is set in the Gray code of `x + (2^n - width) / 2`,
   * where `2^n` is the first power that holds the width.
   */
  "alignment.setScanPattern": {
    params: {
      pattern: "none" | "black" | "white";
      inverted?: boolean;
      /** What a lit pixel is sent. */
      level?: number;
      output?: OutputId;
    } | {
      pattern: "columns" | "rows";
      bit: number;
      inverted?: boolean;
      level?: number;
      output?: OutputId;
    };
    result: { ok: true; output: Size };
  };
  /** Gives the keep-out that is in force, as a grey PNG, or null. */
  "keepOut.get": {
    params: Record<string, never>;
    result: {
      data_b64: string | null;
      /** Empty if there is none. */
      hash: string;
      /** Why the file cannot be used. The outputs are then dark. */
      fault: string | null;
    };
  };
  /**
   * Saves a picture as `keep-out.png`, or with null removes that. It is in force on live at once. With
   * `base_hash`, it is refused if the keep-out has changed since.
   */
  "keepOut.set": {
    params: { data_b64: string | null; base_hash?: string };
    result: { ok: true; hash: string };
  };
  /** Lists the show's projectors, with what each last said. No password is ever given out. */
  "projectors.get": { params: Record<string, never>; result: Projectors };
  /** Writes `projectors.json`, with its comments kept. The minutes that are left out stay as they are. */
  "projectors.set": {
    params: {
      projectors: Array<{
        id: string;
        host: string;
        port?: number;
        /** Empty for none. If it is left out, the one that is stored for this host and port is kept. */
        password?: string;
      }>;
      warm_up_minutes?: number;
      off_after_minutes?: number;
      /** The list's `hash`. If that has changed since, the request is refused. */
      base_hash?: string;
    };
    result: Projectors;
  };
  /**
   * Switches a projector on or off, until the hours next open or close. It answers at once, and keeps
   * trying for ten minutes.
   */
  "projectors.switch": { params: { id: string; on: boolean }; result: Projectors };
  /** Gives the show's lights, and how their streams are doing. */
  "fixtures.get": { params: Record<string, never>; result: Fixtures };
  /** Writes `fixtures.json`, with its comments kept. Content that does not load is refused. */
  "fixtures.set": {
    params: {
      content: FixtureFile;
      /**
       * The `hash` from `fixtures.get`. If that has changed since, the reason is `stale_rev`. With it, a
       * file that does not load is not replaced.
       */
      base_hash?: string;
    };
    result: Fixtures;
  };
  /**
   * Lights one fixture white for a few seconds, so that it can be found. A strip's first pixel is green
   * and its last red.
   */
  "fixtures.identify": { params: { id: string }; result: { ok: true } };
  /** Gives the log's last 200 lines, oldest first. */
  "log.list": { params: Record<string, never>; result: { lines: LogLine[] } };
  /** Lists the names of all channels. */
  "telemetry.channels": { params: Record<string, never>; result: { channels: string[] } };
  /** Replaces this connection's set of channels. An unknown name is accepted and stays silent. */
  "telemetry.subscribe": {
    params: { channels?: string[] };
    result: { ok: true; subscription_id: number; channels: string[] };
  };
  /** Empties this connection's set of channels. */
  "telemetry.unsubscribe": { params: Record<string, never>; result: { ok: true } };
  /** Says which show is open. `show` is null on the start page. */
  "host.state": { params: Record<string, never>; result: HostState };
  /**
   * Gives this machine's devices, and the user's choices. A list is null until it has been read, so ask
   * again. What `names` and `meter` turn on lasts while they are sent at least once a second.
   */
  "devices.get": {
    params: {
      /** Shows each display's number and name on it. */
      names?: boolean;
      /** Measures the chosen sound input. */
      meter?: boolean;
    };
    result: Devices;
  };
  /** Changes keys of `devices.json`. Running shows follow it. */
  "devices.set": {
    params: {
      display?: DisplayName | "window" | null;
      sound?: string | null;
      sound_output?: string | null;
      design_output?: string | null;
      sound_offset_ms?: number;
      /** Changes only the inputs that it names. Null forgets one. */
      midi?: Record<string, boolean | null>;
    };
    result: DeviceChoices;
  };
  /** Gives what the start page shows. */
  "start.list": {
    params: Record<string, never>;
    result: {
      recent: RecentShow[];
      examples: string[];
      shows_folder: string;
      is_browsing: boolean;
      /** A show is about to open, or limn to quit. */
      is_leaving: boolean;
      /** Why the last show did not open. */
      failure: { name: string; message: string } | null;
    };
  };
  /** Gives the photo of a recent show's pack. */
  "start.picture": { params: { id: string }; result: { picture: Jpeg | null } };
  /** Opens a recent show. */
  "start.open": { params: { id: string }; result: { ok: true } };
  /** Opens the user's copy of an example, as `limn demo` does. */
  "start.openExample": { params: { name: string }; result: { ok: true } };
  /** Opens the system's folder dialog, and then the show that is chosen there. */
  "start.browse": { params: Record<string, never>; result: { ok: true } };
  /** Makes a dark show of this size in `shows_folder`, and opens it at the first step of its setup. */
  "start.create": {
    params: { name: string; width: number; height: number };
    result: { ok: true };
  };
  /** Takes a show off the list. Its files stay. */
  "start.forget": { params: { id: string }; result: { ok: true } };
  /** Ends limn. */
  "start.quit": { params: Record<string, never>; result: { ok: true } };
  /** Goes to a step of the show's setup or, with none, ends the setup. */
  "setup.set": { params: { step?: SetupStep }; result: { ok: true } };
  /** Gives the setup's photo, upright and up to 2048 px wide. */
  "setup.photo": { params: Record<string, never>; result: Jpeg };
  /**
   * Opens the port to other machines, which need the token, or closes it and their connections. Only for
   * a show from the start page.
   */
  "network.set": { params: { is_shared: boolean }; result: { ok: true } };
  /** Saves and stops a show from the start page, which then comes back. */
  "show.close": { params: Record<string, never>; result: { ok: true } };
}

export interface Channels {
  /** Design, up to 320 px wide, with no masters or warp. It is made only while someone subscribes. */
  preview: Jpeg;
  /** The outcome of a load. */
  hot_reload: Stamp & {
    /**
     * One of `scene`, `effects` (a file changed), `effect:NAME`, `identity`, `design-autosave` and
     * `probation` (live was rolled back).
     */
    target: string;
    ok: boolean;
    elapsed_ms: number;
    message: string | null;
    problems: Problem[];
    probe: Probe | null;
    actor: Actor;
  };
  /** Audio is `stale` after 2 s of silence, and `down` before any packet. */
  audio_freshness: {
    state: "fresh" | "stale" | "down";
    /** It counts from the engine's start. */
    last_packet_ms: number;
  };
  /** The frame rate and the median interval over 2.5 s. */
  fps: {
    fps: number;
    frame_time_ms: number;
    /** False while the window is hidden. */
    presenting: boolean;
  };
  /** The engine's log. */
  log: LogLine;
  /** See Frame statistics. */
  frame_stats: FrameStats;
  /**
   * A row for each scalar input of a binding or post stage, and for `@opacity` where the scene drives
   * that.
   */
  drivers: {
    drivers: Array<{
      binding_id: string;
      param_name: string;
      source: string;
      value: number;
      /** A count of regions. */
      affects: number;
      overridden: boolean;
    }>;
  };
  /** The levels before `audioListen`. */
  audio: {
    band_low: number;
    band_mid: number;
    band_high: number;
    onset_low: number;
    onset_mid: number;
    onset_high: number;
  };
  /**
   * The state of each input. `listener` is down, with the cause, while `limn listen` has no sound input.
   * `sound_output` and `design_output` name the device that plays, or say why none does, and are absent
   * while there is no sound to play.
   */
  connectivity: {
    osc: Health;
    midi: Health;
    listener: Health;
    sound_output?: Health;
    design_output?: Health;
    file_watcher: Health;
    ws: Health;
  };
  /** All masters. */
  masters: Masters;
  /** The state of the promote, and of the wall. */
  deck: {
    promote: "idle" | "pending" | "ramping";
    mix: number;
    /** Null when idle. */
    fade_ms: number | null;
    /** Null unless pending. */
    quantize: "bar" | null;
    preview_source: Leg;
    two_leg: true;
    /** Whether `transport.set` has stopped live's clock. */
    live_paused: boolean;
    /** It is acting until 2 s after it last flattened a frame of the output. */
    flash_limit: "idle" | "acting" | "off";
    /** What holds the wall dark. It is empty if nothing does. */
    dark: DarkCause[];
  };
  /** An accepted edit of design. */
  changes: Change;
  /** The whole alignment of the first output. */
  alignment: Alignment;
  /** Each leg's clock. */
  transport: Clocks;
  /** What the playlist is doing. */
  playlist: PlaylistStatus;
  /** A control that was moved, with `on` as in `cues.json`. */
  cue: {
    on: { osc: string } | { note: number; channel: number } | { cc: number; channel: number } | { dmx: number; universe: number } | { program: number; channel: number };
    value: number;
  };
  /** Counts that rise when that thing is worth reading again. */
  library: {
    looks: number;
    playlist: number;
    cues: number;
    knobs: number;
    keep_out: number;
  };
  /** The latest wait of MIDI learn. */
  learn: {
    serial: number;
    waiting: boolean;
    /** Up to 16 OSC addresses, DMX channels and streams that were heard, for `learn.choose`. */
    offered: Control[];
    learnt: Control | null;
    /** Whether the learnt control has behaved as a button. It may change as more is heard. */
    button: boolean;
  };
  /** How far long work on the pack, or a download, has come. `task` is null when it has ended. */
  progress: {
    /** Words for a person, such as `finding things`. */
    task: string | null;
    done: number;
    total: number;
  };
  /** The show's projectors, with their power, lamp hours and errors. */
  projectors: Projectors;
  /** The show's outputs, with their alignments. */
  outputs: Outputs;
  /** The show's lights, and how their streams are doing. */
  fixtures: Fixtures;
  /** The light that each fixture gets. It is made only while someone subscribes. */
  fixture_colors: {
    /** By id: six hex digits of sRGB for each of its pixels, one after another. */
    colors: Record<string, string>;
  };
}

export type MethodName = keyof Methods;
export type Params<M extends MethodName> = Methods[M]["params"];
export type Result<M extends MethodName> = Methods[M]["result"];
export type Channel = keyof Channels;
