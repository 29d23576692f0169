import { ChevronDown, ChevronUp, Plus, Shuffle, X } from "lucide-react";
import { IconButton, Toggle } from "../controls/buttons";
import { Empty } from "../controls/Empty";
import { Field, NumberInput, Select, TextInput } from "../controls/fields";
import type { Playlist as PlaylistFile, PlaylistEntry } from "../engine/showFiles";
import { useChannel } from "../engine/telemetry";
import { useQuery } from "../engine/useQuery";
import { inBackground } from "../state/notices";
import { useLooks } from "./Looks";
import {
  addEntry,
  moveEntry,
  patchEntry,
  readPlaylist,
  removeEntry,
  setHasHours,
  setHour,
  setShuffle,
  usePlaylist,
} from "./playlistFile";
import { PlaylistTransport } from "./PlaylistTransport";

function whySkipped({ look, bars, minutes }: PlaylistEntry, looks: string[]) {
  if (!looks.includes(look)) return "there is no look of this name. Choose another.";
  if ((bars ?? minutes) === undefined) return "it has no length. Give it one.";
  return "the entry or its look could not be played. Debug's log has the cause. Mend it, and press Start.";
}

function Entry({
  entry,
  index,
  count,
  looks,
}: {
  entry: PlaylistEntry;
  index: number;
  count: number;
  looks: string[];
}) {
  const isPlaying = useChannel("playlist", (status) => status.index === index && status.look === entry.look);
  const isSkipped = useChannel("playlist", ({ skipped }) =>
    skipped.some((each) => each.index === index && (each.look ?? entry.look) === entry.look),
  );
  const unit = entry.bars === undefined ? "minutes" : "bars";
  const edit = (patch: (old: PlaylistEntry) => Partial<PlaylistEntry>) => patchEntry(index, patch);
  return (
    <li className="entry stack" aria-label={`Entry ${index + 1}`} aria-current={isPlaying}>
      <div className="row">
        <span className="entry-number">{index + 1}</span>
        <Select
          className="grow"
          aria-label="Look"
          value={entry.look}
          options={looks}
          onChange={(look) => edit(() => ({ look }))}
        />
        <IconButton icon={ChevronUp} label="Earlier" disabled={index === 0} onClick={() => moveEntry(index, -1)} />
        <IconButton
          icon={ChevronDown}
          label="Later"
          disabled={index === count - 1}
          onClick={() => moveEntry(index, 1)}
        />
        <IconButton icon={X} label="Remove the entry" onClick={() => removeEntry(index)} />
      </div>
      <div className="fields">
        <Field label="Length">
          <NumberInput value={entry[unit]} min={0.01} onCommit={(length) => edit(() => ({ [unit]: length }))} />
        </Field>
        <Field label="Unit">
          <Select
            value={unit}
            options={["bars", "minutes"]}
            onChange={(to) => edit((old) => ({ [to]: old.bars ?? old.minutes, [unit]: undefined }))}
          />
        </Field>
        <Field label="Fade, s">
          <NumberInput
            value={entry.fade}
            placeholder="usual"
            min={0}
            max={30}
            onCommit={(fade) => edit(() => ({ fade }))}
            onClear={() => edit(() => ({ fade: undefined }))}
          />
        </Field>
        <Toggle
          title="Start its clock from 0"
          isOn={entry.rewind ?? false}
          onChange={(rewind) => edit(() => ({ rewind }))}
        >
          Rewind
        </Toggle>
      </div>
      {isSkipped && <p className="caution">Skipped: {whySkipped(entry, looks)}</p>}
    </li>
  );
}

function Options({ playlist: { shuffle = false, hours }, isRunning }: { playlist: PlaylistFile; isRunning: boolean }) {
  return (
    <div className="row padded wrap">
      <Toggle isOn={shuffle} onChange={setShuffle}>
        <Shuffle /> Shuffle
      </Toggle>
      <Toggle isOn={Boolean(hours)} onChange={(isOn) => setHasHours(isOn, isRunning)}>
        Hours
      </Toggle>
      {hours &&
        (["on", "off"] as const).map((end) => (
          <TextInput
            key={end}
            className="number"
            aria-label={`Goes ${end} at`}
            value={hours[end]}
            onCommit={(time) => setHour(end, time)}
          />
        ))}
    </div>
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
  const isRunning = useChannel("playlist", (status) => status.state !== "stopped") ?? false;
  const looks = useLooks()?.map(({ name }) => name) ?? [];
  const entries = playlist?.entries ?? [];
  const nextLook = looks.find((name) => !entries.some(({ look }) => look === name)) ?? looks[0];
  return (
    <>
      <PlaylistTransport hasEntries={entries.length > 0} />
      <div className="scroll grow">
        {problem && <PlaylistError message={problem} />}
        {playlist && entries.length === 0 && (
          <Empty title="The playlist is empty">
            {nextLook ? "Add an entry for each look that should play." : "Save a look or two first, under Looks."}
          </Empty>
        )}
        <ol>
          {entries.map((entry, index) => (
            <Entry key={index} entry={entry} index={index} count={entries.length} looks={looks} />
          ))}
        </ol>
        {playlist && nextLook && (
          <button className="add" onClick={() => addEntry(nextLook)}>
            <Plus /> Add an entry
          </button>
        )}
        {playlist && entries.length > 0 && <Options playlist={playlist} isRunning={isRunning} />}
        {isRunning && <p className="hint padded">Hours count at once, and other changes from the next start.</p>}
      </div>
    </>
  );
}
