// The list in outputs.json, as this page changes it: one write at a time, each merged into what the engine then has.

import { create } from "zustand";
import { alignHistory, chosenAmong, leavingIds, useAlign } from "../align/alignment";
import { bulkSocket, fastSocket } from "../engine/connection";
import type { Output, OutputSettings, Outputs } from "../engine/protocol";
import { reasonOf } from "../engine/socket";
import { latest, publish, useChannel } from "../engine/telemetry";
import type { Change, Subject } from "../state/history";
import { changedParts, isSame, mergeParts, type Parts } from "../state/merge";
import { succeeds } from "../state/notices";
import { idOf } from "../state/outputs";
import { outlineOf, viewIn } from "./layouts";

/** Each write rewrites a file, so a drag makes only a few in a second. */
const PAUSE_MS = 200;
const MAX_TRIES = 5;

const IDS = "The list of outputs";
const KEY_NAMES: Record<string, string> = { black: "black lift", enabled: "switch" };

type Setting = { id: string; key: string; value: unknown };

function partsOf(list: OutputSettings[]) {
  const parts: Parts = { [IDS]: list.map(({ id }) => id) };
  for (const { id, ...settings } of list)
    for (const [key, value] of Object.entries(settings))
      if (value !== undefined) parts[`The ${KEY_NAMES[key] ?? key} of “${id}”`] = { id, key, value };
  return parts;
}

function listOf({ [IDS]: ids, ...parts }: Parts) {
  const settings = Object.values(parts).filter(Boolean) as Setting[];
  return (ids as string[]).map((id): OutputSettings => {
    const own = settings.filter((setting) => setting.id === id);
    return { id, ...Object.fromEntries(own.map(({ key, value }) => [key, value])) };
  });
}

interface Write {
  changed: Parts;
  /** The ids that it was made from, if it adds, removes or renames. */
  oldIds?: string[];
  /** It fails if the write is refused. */
  done: Promise<void>;
}

/** The writes that the engine has yet to confirm. The first is on its way. */
const useWrites = create<{ writes: Write[] }>(() => ({ writes: [] }));
let lastSentAt = 0;

const storedParts = ({ outputs }: Outputs) => partsOf(outputs.map(({ settings }) => settings));

const listWith = (state: Outputs, writes: Write[]) =>
  listOf(writes.reduce((parts, { changed }) => ({ ...parts, ...changed }), storedParts(state)));

/** The list with all of this page's changes. */
export const currentList = () => listWith(latest("outputs")!, useWrites.getState().writes);

/** It asks on the connection that has the events, so that an older event cannot follow the answer. */
const readOutputs = async () => publish("outputs", await fastSocket.call("outputs.get"));

/** The engine's list is then the last good one, and writing that would lose what someone is typing into the file. */
function refuseIfBroken({ file_error }: Outputs) {
  if (file_error) throw new Error("Nothing was changed, since outputs.json has an error. Mend it first.");
}

async function send(write: Write, triesLeft = MAX_TRIES): Promise<void> {
  const state = latest("outputs")!;
  refuseIfBroken(state);
  const ids = state.outputs.map(idOf);
  if (write.oldIds && !isSame(write.oldIds, ids))
    throw new Error("Someone else has just changed the outputs. Try again.");
  const outputs = listWith(state, [write]);
  for (const id of ids) if (!outputs.some((entry) => entry.id === id)) leavingIds.add(id);
  try {
    await bulkSocket.call("outputs.set", { outputs, base_hash: state.hash });
    await readOutputs();
  } catch (error) {
    if (reasonOf(error) !== "stale_rev") throw error;
    if (triesLeft === 0) throw new Error("Something else keeps changing the outputs. Try again.", { cause: error });
    await readOutputs();
    await send(write, triesLeft - 1);
  } finally {
    leavingIds.clear();
  }
}

/** Waits for the writes that there are now, whether they are taken or refused. */
const writesEnded = () => Promise.allSettled(useWrites.getState().writes.map(({ done }) => done));

function write(after: Parts, before: Parts) {
  const changed = Object.fromEntries(changedParts(before, after).map((name) => [name, after[name]]));
  const oldIds = IDS in changed ? (before[IDS] as string[]) : undefined;
  const { writes } = useWrites.getState();
  const last = writes.at(-1);
  // A change of the ids goes alone, since the engine would take a removal and an addition together for a new name.
  if (last && writes.length > 1 && !last.oldIds && !oldIds) {
    Object.assign(last.changed, changed);
    useWrites.setState({ writes: [...writes] });
    return last.done;
  }
  async function sendInTurn() {
    await writesEnded();
    await new Promise((resolve) => setTimeout(resolve, lastSentAt + PAUSE_MS - performance.now()));
    lastSentAt = performance.now();
    await send(next).finally(() => useWrites.setState(({ writes }) => ({ writes: writes.slice(1) })));
  }
  const next: Write = { changed, oldIds, done: sendInTurn() };
  useWrites.setState({ writes: [...writes, next] });
  return next.done;
}

const subject: Subject<Parts> = {
  async read() {
    // A step is whole only once its write is done, and what follows that has been added to it.
    await writesEnded();
    refuseIfBroken(latest("outputs")!);
    return partsOf(currentList());
  },
  merge: mergeParts,
  // A refusal ends the step, so an alignment is never moved to match a view that has stayed.
  write,
};

interface Options {
  gesture?: string;
  /** Makes the changes that go with this one, in the same step of undo, once the engine has taken it. */
  follow?: () => Change<Parts>[];
  /** Gets a refusal, which is otherwise shown as a notice. */
  onRefused?: (message: string) => void;
}

/** Makes the list this one, as a step of undo. Says whether the engine took it. */
export async function changeList(list: OutputSettings[], { gesture, follow, onRefused }: Options = {}) {
  const [before, after] = [partsOf(currentList()), partsOf(list)];
  if (changedParts(before, after).length === 0) return true;
  const step = [{ subject, before, after }];
  alignHistory.record(step, gesture);
  const isTaken = await succeeds(write(after, before), onRefused);
  if (isTaken) step.push(...(follow?.() ?? []));
  else alignHistory.useSteps.setState(({ past }) => ({ past: past.filter((other) => other !== step) }));
  return isTaken;
}

/** The outputs with other settings. A new view stands in for its footprint until the engine has worked that out. */
export function withViews(outputs: Output[], list: OutputSettings[]) {
  return outputs.map((output): Output => {
    const settings = list.find(({ id }) => id === idOf(output));
    if (!settings) return output;
    const view = viewIn(settings, list);
    return { ...output, settings, ...(!isSame(view, output.view) && { view, footprint: outlineOf(view) }) };
  });
}

/** The outputs with this page's changes, and the one that the tools act on. */
export function useOutputs() {
  const state = useChannel("outputs")!;
  const { writes } = useWrites();
  const chosenId = useAlign((align) => align.output);
  const outputs = withViews(state.outputs, listWith(state, writes));
  return { outputs, chosen: chosenAmong(outputs, chosenId)!, canvas: state.canvas };
}
