import { Plus } from "lucide-react";
import { Toggle } from "../../controls/buttons";
import type { Playlist } from "../../engine/showFiles";
import { useLooks } from "../Looks";
import { addItem, useIsPlaylistRunning, usePlaylist } from "../playlistFile";
import { DayPicker } from "./DayPicker";
import { Line, USUAL_LINE, USUAL_LINE_LENGTH } from "./Line";
import { PlaceField, PlaceQuestion } from "./PlaceFields";
import "./schedule.css";
import { changeDays, daysOf, setHasHours, setHour } from "./scheduleEdits";
import { TimeField } from "./TimeField";

const ENDS = [
  { end: "on", label: "Goes on", usual: "19:00" },
  { end: "off", label: "Goes off", usual: "23:00" },
] as const;

function Hours({ playlist }: { playlist: Playlist }) {
  const { hours, place } = playlist;
  const isRunning = useIsPlaylistRunning();
  return (
    <section className="stack padded" aria-label="Hours and days">
      <div className="row">
        <h3 className="grow">When the wall is lit</h3>
        <Toggle isOn={Boolean(hours)} onChange={(isOn) => setHasHours(isOn, isRunning)}>
          Hours
        </Toggle>
      </div>
      {hours &&
        ENDS.map(({ end, ...field }) => (
          <TimeField key={end} {...field} time={hours[end]} onChange={(time) => setHour(end, time)} />
        ))}
      <DayPicker days={daysOf(playlist)} onChange={changeDays} />
      {place && <PlaceField place={place} />}
    </section>
  );
}

/** The part of the playlist that goes by the clock: the schedule's lines, the hours, the days and the place. */
export function ScheduleEditor() {
  const playlist = usePlaylist((state) => state.playlist);
  const looks = useLooks() ?? [];
  const first = looks.find((look) => look.is_piece) ?? looks[0];
  if (!playlist) return null;
  const { entries, schedule } = playlist;
  return (
    <>
      {(first ?? schedule.length > 0) && (
        <section className="schedule" aria-label="Schedule">
          <h3 className="padded">Schedule · cuts in by the clock</h3>
          <ol>
            {schedule.map((line, index) => (
              <Line key={index} line={line} index={index} looks={looks} />
            ))}
          </ol>
          {first && (
            <button
              className="add"
              onClick={() =>
                addItem("schedule", { look: first.name, ...USUAL_LINE, ...(first.is_piece ? {} : USUAL_LINE_LENGTH) })
              }
            >
              <Plus /> Schedule a look
            </button>
          )}
        </section>
      )}
      {entries.length + schedule.length > 0 && <Hours playlist={playlist} />}
      <PlaceQuestion />
    </>
  );
}
