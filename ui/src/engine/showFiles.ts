// The types of playlist.json and cues.json, which the protocol carries as they are written.

import type { Leg, LegMaster, OutputMaster } from "./protocol";

export interface PlaylistEntry {
  look: string;
  bars?: number;
  minutes?: number;
  seconds?: number;
  fade?: number;
  rewind?: boolean;
}

export interface ScheduleLine extends PlaylistEntry {
  at?: string;
  every_minutes?: number;
  from?: string;
  until?: string;
  days?: string[];
}

export interface Place {
  lat: number;
  lon: number;
}

export interface Playlist {
  version: 1;
  shuffle?: boolean;
  hours?: { on: string; off: string; days?: string[] };
  days?: string[];
  place?: Place;
  entries?: PlaylistEntry[];
  schedule?: ScheduleLine[];
}

export type PlaylistAction = "start" | "next" | "pause" | "resume" | "stop";

export interface Control {
  note?: number;
  cc?: number;
  program?: number;
  channel?: number;
  osc?: string;
  dmx?: number;
  universe?: number;
  fine?: boolean;
  levels?: [number, number];
}

export type KnobTarget = { master: LegMaster | OutputMaster } | { slider: string } | { binding: string; param: string };

export type CueAction =
  | (KnobTarget & { leg?: Leg; range?: [number, number]; value?: number | boolean; toggle?: boolean })
  | { look: string }
  | { playlist: PlaylistAction };
export type Cue = CueAction & { on: Control };
