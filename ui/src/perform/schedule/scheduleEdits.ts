import { create } from "zustand";
import type { Playlist } from "../../engine/showFiles";
import { withValue } from "../../scene/text";
import { notify } from "../../state/notices";
import { twoDigits } from "../durations";
import { changePlaylist, usePlaylist } from "../playlistFile";
import { parsePlace, parseTime, withoutHours } from "./times";

/** The edit that waits while the operator is asked for the place. */
export const usePlaceQuestion = create<{ waiting?: () => void }>(() => ({}));

/** Makes an edit that writes `time`, if that is one. A time by the sun needs the place first. */
export function whenTimeIsUsable(time: string, edit: () => void) {
  const parsed = parseTime(time);
  if (!parsed) notify(`"${time}" is not a time. Write it on the 24-hour clock, such as 19:30.`);
  else if (parsed.sun && !usePlaylist.getState().playlist?.place) usePlaceQuestion.setState({ waiting: edit });
  else edit();
}

export const NOT_A_PLACE = "Write the latitude and the longitude in degrees, such as 51.51, -0.13.";

/** False if the text is no place. */
export function setPlace(typed: string) {
  const place = parsePlace(typed);
  if (place) changePlaylist((text) => withValue(text, ["place"], place));
  return place !== undefined;
}

export const setHour = (end: "on" | "off", time: string) =>
  changePlaylist((text, { hours }) => {
    if (!hours) throw new Error("The hours were turned off elsewhere just now. Turn them on again first.");
    const [own, other] = [time, hours[end === "on" ? "off" : "on"]].map(parseTime);
    if (own?.sun === other?.sun && own?.seconds === other?.seconds)
      throw new Error("The playlist cannot go on and off at the same time. To play all day, turn Hours off.");
    return withValue(text, ["hours", end], time);
  });

const onTheHour = (hour: number) => `${twoDigits((hour + 24) % 24)}:00`;

/** Hours apply at once, so those that a running playlist starts with are open now, by this device's clock. */
export function setHasHours(isOn: boolean, isRunning: boolean) {
  const now = new Date().getHours();
  const hours = isRunning ? { on: onTheHour(now - 1), off: onTheHour(now + 6) } : { on: "19:00", off: "01:00" };
  changePlaylist((text, playlist) =>
    !isOn ? withoutHours(text, playlist) : playlist.hours ? text : withValue(text, ["hours"], hours),
  );
}

/** The days may stand in the hours or at the top of the file. They are changed where they are. */
export const daysOf = (playlist: Playlist) => playlist.hours?.days ?? playlist.days;

export const changeDays = (change: (old?: string[]) => string[] | undefined) =>
  changePlaylist((text, playlist) =>
    withValue(text, playlist.hours?.days ? ["hours", "days"] : ["days"], change(daysOf(playlist))),
  );
