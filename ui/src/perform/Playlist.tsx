import { ChevronDown, ChevronUp, Plus, Shuffle, X } from "lucide-react";
import { IconButton, Toggle } from "../controls/buttons";
import { Empty } from "../controls/Empty";
import type { PlaylistEntry } from "../engine/showFiles";
import { useChannel } from "../engine/telemetry";
import { useQuery } from "../engine/useQuery";
import { inBackground } from "../state/notices";
import { ScheduleEditor } from "./lazy";
import { isPieceLook, LengthFields, LookSelect, type EditEntry, type LookKind } from "./LengthFields";
import { useLooks } from "./Looks";
import {
  addItem,
  moveEntry,
  patchItem,
  readPlaylist,
  removeItem,
  setShuffle,
  useIsPlaylistRunning,
  usePlaylist,
} from "./playlistFile";
import { PlaylistTransport } from "./PlaylistTransport";
import { useSkipCause } from "./skipCause";

const USUAL_LENGTH = { bars: 32 };

function Entry({
  entry,
  index,
  count,
  looks,
}: {
  entry: PlaylistEntry;
  index: number;
  count: number;
  looks: LookKind[];
}) {
  const isPlaying = useChannel("playlist", (status) => status.index === index && status.look === entry.look);
  const problem = useSkipCause("skipped", entry, index, looks);
  const edit: EditEntry = (patch) => patchItem("entries", index, patch);
  return (
    <li className="entry stack" aria-label={`Entry ${index + 1}`} aria-current={isPlaying}>
      <div className="row">
        <span className="entry-number">{index + 1}</span>
        <LookSelect look={entry.look} looks={looks} usual={USUAL_LENGTH} edit={edit} />
        <IconButton icon={ChevronUp} label="Earlier" disabled={index === 0} onClick={() => moveEntry(index, -1)} />
        <IconButton
          icon={ChevronDown}
          label="Later"
          disabled={index === count - 1}
          onClick={() => moveEntry(index, 1)}
        />
        <IconButton icon={X} label="Remove the entry" onClick={() => removeItem("entries", index)} />
      </div>
      <div className="fields">
        <LengthFields entry={entry} looks={looks} edit={edit} />
        {!isPieceLook(entry.look, looks) && (
          <Toggle
            title="Start its clock from 0"
            isOn={entry.rewind ?? false}
            onChange={(rewind) => edit(() => ({ rewind }))}
          >
            Rewind
          </Toggle>
        )}
      </div>
      {problem && <p className="caution">Skipped: {problem}</p>}
    </li>
  );
}

function PlaylistError({ message }: { message: string }) {
  return (
    <div className="error-box" role="alert" aria-label="Playlist">
      <b>The playlist cannot be read.</b>
      <p>{message}</p>
      <button onClick={() => inBackground(readPlaylist())}>Read it again</button>
    </div>
  );
}

export function Playlist() {
  const { playlist, problem } = usePlaylist();
  useQuery(
    readPlaylist,
    useChannel("library", (library) => library.playlist),
  );
  const isRunning = useIsPlaylistRunning();
  const looks = useLooks() ?? [];
  const { entries = [], schedule = [], shuffle = false } = playlist ?? {};
  const isEmpty = entries.length + schedule.length === 0;
  const nextLook = looks.find(({ name }) => !entries.some(({ look }) => look === name)) ?? looks[0];
  return (
    <>
      <PlaylistTransport hasEntries={!isEmpty} />
      <div className="scroll grow">
        {problem && <PlaylistError message={problem} />}
        {playlist && isEmpty && (
          <Empty title="The playlist is empty">
            {nextLook ? "Add an entry for each look that should play." : "Save a look or two first, under Looks."}
          </Empty>
        )}
        <ol>
          {entries.map((entry, index) => (
            <Entry key={index} entry={entry} index={index} count={entries.length} looks={looks} />
          ))}
        </ol>
        <div className="row after-entries">
          {playlist && nextLook && (
            <button
              className="add"
              onClick={() => addItem("entries", { look: nextLook.name, ...(nextLook.is_piece ? {} : USUAL_LENGTH) })}
            >
              <Plus /> Add an entry
            </button>
          )}
          {entries.length > 0 && (
            <Toggle isOn={shuffle} onChange={setShuffle}>
              <Shuffle /> Shuffle
            </Toggle>
          )}
        </div>
        <ScheduleEditor />
        {isRunning && (
          <p className="hint padded">The schedule and the hours count at once, and the entries from the next start.</p>
        )}
      </div>
    </>
  );
}
