import { ChevronDown, ChevronUp, Plus, Shuffle, X } from "lucide-react";
import { create } from "zustand";
import { IconButton, Toggle } from "../controls/buttons";
import { Empty } from "../controls/Empty";
import { Field, NumberInput, Select, TextInput } from "../controls/fields";
import { bulkSocket } from "../engine/connection";
import type { Playlist as PlaylistFile, PlaylistEntry } from "../engine/showFiles";
import { Offline } from "../engine/socket";
import { useChannel } from "../engine/telemetry";
import { useQuery } from "../engine/useQuery";
import { messageOf, inBackground, succeeds } from "../state/notices";
import { useLooks } from "./Looks";
import { PlaylistTransport } from "./PlaylistTransport";

/** `problem` says why the file cannot be shown. */
const usePlaylist = create<{ playlist?: PlaylistFile; problem?: string }>(() => ({}));

/** The engine gives whatever JSON the file holds. */
const hasEntryList = ({ entries }: PlaylistFile) =>
  Array.isArray(entries) && entries.every((entry) => entry instanceof Object);

async function readPlaylist() {
  try {
    const playlist = (await bulkSocket.call("playlist.get")).playlist ?? { version: 1, entries: [] };
    if (!hasEntryList(playlist))
      throw new Error('playlist.json needs "entries", such as [{"look": "storm", "bars": 16}]');
    usePlaylist.setState({ playlist }, true);
    return playlist;
  } catch (error) {
    if (!(error instanceof Offline)) usePlaylist.setState({ problem: messageOf(error) }, true);
    throw error;
  }
}

let lastChange: Promise<unknown> = Promise.resolve();

/** Each change is made to the file as it then is, so quick edits and other pages do not undo each other. */
function change(edit: (playlist: PlaylistFile) => Partial<PlaylistFile>) {
  const write = (playlist: PlaylistFile) =>
    bulkSocket.call("playlist.set", { playlist: { ...playlist, ...edit(playlist) } });
  lastChange = lastChange.then(() => succeeds(readPlaylist().then(write)));
}

const changeEntries = (edit: (entries: PlaylistEntry[]) => PlaylistEntry[]) =>
  change(({ entries }) => ({ entries: edit(entries) }));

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
  const problem = useChannel(
    "playlist",
    ({ skipped }) => skipped.find((each) => each.index === index && each.look === entry.look)?.message,
  );
  const unit = entry.bars === undefined ? "minutes" : "bars";
  const edit = (patch: (old: PlaylistEntry) => Partial<PlaylistEntry>) =>
    changeEntries((entries) => entries.map((old, at) => (at === index ? { ...old, ...patch(old) } : old)));
  const moveTo = (to: number) =>
    changeEntries((entries) => entries.toSpliced(index, 1).toSpliced(to, 0, ...entries.slice(index, index + 1)));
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
        <IconButton icon={ChevronUp} label="Earlier" disabled={index === 0} onClick={() => moveTo(index - 1)} />
        <IconButton icon={ChevronDown} label="Later" disabled={index === count - 1} onClick={() => moveTo(index + 1)} />
        <IconButton
          icon={X}
          label="Remove the entry"
          onClick={() => changeEntries((entries) => entries.toSpliced(index, 1))}
        />
      </div>
      <div className="fields">
        <Field label="Length">
          <NumberInput value={entry[unit]} min={0.01} onCommit={(length) => edit(() => ({ [unit]: length }))} />
        </Field>
        <Field label="Unit">
          <Select
            value={unit}
            options={["bars", "minutes"]}
            onChange={(to) => edit((old) => ({ bars: undefined, minutes: undefined, [to]: old.bars ?? old.minutes }))}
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
      {problem && <p className="caution">Skipped: {problem}</p>}
    </li>
  );
}

function Options({ playlist: { shuffle = false, hours } }: { playlist: PlaylistFile }) {
  return (
    <div className="row padded wrap">
      <Toggle isOn={shuffle} onChange={(shuffle) => change(() => ({ shuffle }))}>
        <Shuffle /> Shuffle
      </Toggle>
      <Toggle
        isOn={Boolean(hours)}
        onChange={(isOn) => change(() => ({ hours: isOn ? { on: "19:00", off: "01:00" } : undefined }))}
      >
        Hours
      </Toggle>
      {hours &&
        (["on", "off"] as const).map((end) => (
          <TextInput
            key={end}
            className="number"
            aria-label={`Goes ${end} at`}
            value={hours[end]}
            onCommit={(time) => change((old) => ({ hours: { ...hours, ...old.hours, [end]: time } }))}
          />
        ))}
    </div>
  );
}

function PlaylistError({ message }: { message: string }) {
  return (
    <div className="error-box" role="alert" aria-label="Playlist">
      <b>The playlist cannot be read. Fix or remove its file.</b>
      <pre>{message}</pre>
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
  const isRunning = useChannel("playlist", (status) => status.state !== "stopped");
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
          <button
            className="add"
            onClick={() => changeEntries((entries) => [...entries, { look: nextLook, bars: 32 }])}
          >
            <Plus /> Add an entry
          </button>
        )}
        {playlist && entries.length > 0 && <Options playlist={playlist} />}
        {isRunning && <p className="hint padded">Changes count from the next start.</p>}
      </div>
    </>
  );
}
