// Reads and writes fixtures.json. An edit is a function of the file as it then is, so it keeps what others have changed.

import { create } from "zustand";
import { bulkSocket } from "../../engine/connection";
import type { Fixtures } from "../../engine/protocol";
import { reasonOf } from "../../engine/socket";
import { createHistory, type Subject } from "../../state/history";
import { isSame } from "../../state/merge";
import { inBackground } from "../../state/notices";
import { mergeFiles, type FixtureFile } from "./fixtureFile";

const MAX_TRIES = 10;
/** The engine refuses a write as soon as the file has changed, but takes a moment to load it. */
const RETRY_MS = 200;

export type Edit = (file: FixtureFile) => FixtureFile;

/** `file` is the engine's, with the edits that it has not answered yet on top. */
export const useLights = create<{ file: FixtureFile; fault: string | null; isRead: boolean }>(() => ({
  file: {},
  fault: null,
  isRead: false,
}));

interface Job {
  edits: Edit[];
  gesture?: string;
  done: Promise<void>;
}

let stored: Fixtures | undefined;
/** The first is being written, and the others wait. */
let jobs: Job[] = [];
let lastRequest: Promise<unknown> = Promise.resolve();

/** Keeps one request in flight at a time, so a request also comes after the edits before it. */
export function inTurn<T>(request: () => Promise<T>) {
  const answer = lastRequest.then(request);
  lastRequest = answer.catch(() => {});
  return answer;
}

const edited = (file: FixtureFile, edits: Edit[]) => edits.reduce((file, edit) => edit(file), file);

function show() {
  if (!stored) return;
  const edits = jobs.flatMap((job) => job.edits);
  useLights.setState({ file: edited(stored.content, edits), fault: stored.file_error, isRead: true });
}

async function read() {
  stored = await bulkSocket.call("fixtures.get");
  show();
  return stored;
}

export const readLights = () => inBackground(inTurn(read));

/** With an error the engine's content is the last good one, and writing that would lose what someone is typing. */
async function readForEdit() {
  const fixtures = await read();
  if (fixtures.file_error) throw new Error("Nothing was changed, since fixtures.json has an error. Mend it first.");
  return fixtures;
}

async function write(edits: Edit[], triesLeft = MAX_TRIES): Promise<Record<"before" | "after", FixtureFile>> {
  const { content: before, hash } = await readForEdit();
  const content = edited(before, edits);
  if (isSame(before, content)) return { before, after: before };
  try {
    stored = await bulkSocket.call("fixtures.set", { content: { version: 1, ...content }, base_hash: hash });
    return { before, after: content };
  } catch (error) {
    if (reasonOf(error) !== "stale_rev") throw error;
    if (triesLeft === 0) throw new Error("Something else keeps changing fixtures.json. Try again.", { cause: error });
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    return write(edits, triesLeft - 1);
  }
}

function enqueue(edit: Edit, onWritten?: (change: Awaited<ReturnType<typeof write>>) => void, gesture?: string) {
  const job: Job = {
    edits: [edit],
    gesture,
    done: inTurn(async () => {
      try {
        const change = await write(job.edits);
        if (change.after !== change.before) onWritten?.(change);
      } finally {
        jobs = jobs.filter((other) => other !== job);
        show();
      }
    }),
  };
  jobs.push(job);
  show();
  return job.done;
}

const subject: Subject<FixtureFile> = {
  read: async () => (await inTurn(readForEdit)).content,
  write: (value, current) => enqueue((file) => mergeFiles(current, value, file, "mine").value),
  merge: mergeFiles,
};

const history = createHistory();

/** A step is recorded once it is written, so undo and redo wait for the edits that are on their way. */
export const lightsHistory = {
  ...history,
  undo: () => void lastRequest.then(history.undo),
  redo: () => void lastRequest.then(history.redo),
};

/** Shows the edit at once, and fails if it is refused. A quick run with the same `gesture` shares its writes. */
export function editLights(edit: Edit, gesture?: string) {
  const waiting = jobs.slice(1).at(-1);
  if (!gesture || waiting?.gesture !== gesture)
    return enqueue(edit, (change) => history.record([{ subject, ...change }], gesture), gesture);
  waiting.edits.push(edit);
  show();
  return waiting.done;
}

/** Writes the last good content over a file that does not load. */
export const restoreLastGood = () =>
  inTurn(async () => {
    if (stored) stored = await bulkSocket.call("fixtures.set", { content: stored.content });
    show();
  });
