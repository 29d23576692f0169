// The times, days and place of playlist.json, as people type them.

import type { Place, Playlist } from "../../engine/showFiles";
import { withValue } from "../../scene/text";
import { twoDigits } from "../durations";

export type Sun = "sunset" | "sunrise";

/** With `sun`, the seconds are after it, or before it if they are below 0. Otherwise they are after midnight. */
export interface Time {
  sun?: Sun;
  seconds: number;
}

const DAY_S = 86400;

/** Undefined if it is neither a time on the 24-hour clock nor one by the sun. */
export function parseTime(text: string): Time | undefined {
  const [isMatch, sun, sign, hours = 0, minutes = 0, seconds = 0] =
    /^(?:(sunset|sunrise)(?:$|\s*([+-])\s*(?=\d))|(?=\d))(?:(\d\d?):([0-5]\d)(?::([0-5]\d))?)?$/.exec(
      text.trim().toLowerCase(),
    ) ?? [];
  const total = Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
  if (!isMatch || (sun ? total >= DAY_S / 2 : total > DAY_S)) return undefined;
  return sun ? { sun: sun as Sun, seconds: sign === "-" ? -total : total } : { seconds: total % DAY_S };
}

export function sunTimeText(sun: Sun, minutes: number) {
  const size = Math.abs(minutes);
  return minutes === 0 ? sun : `${sun}${minutes < 0 ? "-" : "+"}${Math.floor(size / 60)}:${twoDigits(size % 60)}`;
}

/** The engine's HH:MM:SS, without seconds that are 0. */
export const shortTime = (time: string) => time.replace(/^(\d\d:\d\d):00$/, "$1");

export const DAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

/** No list means every day. */
export const daysIn = (typed?: string[]) =>
  DAYS.filter((day) => typed?.some((each) => each.trim().toLowerCase().startsWith(day)) ?? true);

/** Reads what a map gives: "51.5072, -0.1276", or "51.5072° N, 0.1276° W". */
export function parsePlace(text: string): Place | undefined {
  const degrees = String.raw`([+-]?\d+(?:\.\d+)?)\s*°?\s*`;
  const [, lat, north, lon, east] =
    new RegExp(`^${degrees}([NS])?[\\s,;]+${degrees}([EW])?$`).exec(text.trim().toUpperCase().replaceAll("−", "-")) ??
    [];
  const place = { lat: Number(lat) * (north === "S" ? -1 : 1), lon: Number(lon) * (east === "W" ? -1 : 1) };
  return Math.abs(place.lat) <= 90 && Math.abs(place.lon) <= 180 ? place : undefined;
}

/** Takes the hours out of a playlist's text, and keeps their days. Where it has two lists, a day must be in both. */
export function withoutHours(text: string, { hours, days }: Pick<Playlist, "hours" | "days">) {
  const rest = withValue(text, ["hours"], undefined);
  if (!hours?.days) return rest;
  return withValue(
    rest,
    ["days"],
    daysIn(hours.days).filter((day) => daysIn(days).includes(day)),
  );
}
