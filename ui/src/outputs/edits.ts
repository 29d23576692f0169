// What the operator can do to the list of outputs.

import { create } from "zustand";
import { alignmentOf, chooseOutput, openTab, SQUARE, writeAlignment } from "../align/alignment";
import { pictureBox } from "../align/picture";
import { keepScanField, scanFieldOf } from "../align/scanField";
import { fastSocket } from "../engine/connection";
import type { Alignment, OutputSettings, UvBox } from "../engine/protocol";
import { latest } from "../engine/telemetry";
import { runIdentify } from "../state/identify";
import { isSame } from "../state/merge";
import { isEnabled, knownOutputs, outputCalled } from "../state/outputs";
import { HIDES_PATTERNS } from "../state/wall";
import { arranged, freeView, presetOf, rounded, viewIn, viewOwner, type Preset } from "./layouts";
import { changeList, currentList } from "./list";
import { rebased } from "./rebase";

export const MAX_OUTPUTS = 8;

/** Whether an aligned output's picture stays where it is on the wall when its view changes. */
export const useKeepsPicture = create<boolean>(() => true);

export const isAligned = ({ enabled, corners, points, field }: Alignment) =>
  enabled && (!isSame(corners, SQUARE) || points.length > 0 || field !== null);

let rebasedFields = 0;

function keepPicture(id: string, from: UvBox, to: UvBox) {
  const output = outputCalled(id);
  const alignment = output && alignmentOf(output);
  if (!output || !alignment || !isAligned(alignment) || isSame(from, to)) return [];
  const boxOf = (view: UvBox) => pictureBox(view, alignment, latest("outputs")!.canvas);
  const { scan, ...change } = rebased(alignment, scanFieldOf(alignment), boxOf(from), boxOf(to));
  if (!scan) return writeAlignment(output, change);
  const field = { id: `rebased ${++rebasedFields}`, columns: scan.columns, rows: scan.rows };
  keepScanField({ ...scan, ...field });
  return writeAlignment(output, { ...change, field });
}

/** Every change that may move a view goes through here. */
function changeViews(list: OutputSettings[]) {
  const before = currentList();
  const follow = () =>
    list.flatMap((entry) => {
      const old = before.find(({ id }) => id === entry.id);
      return old ? keepPicture(entry.id, viewIn(old, before), viewIn(entry, list)) : [];
    });
  return changeList(list, useKeepsPicture.getState() ? { follow } : {});
}

const listWith = (id: string, change: Partial<OutputSettings>) =>
  currentList().map((entry) => (entry.id === id ? { ...entry, ...change } : entry));

/** A key that is undefined goes back to its default. */
export async function changeOutput(id: string, change: Partial<OutputSettings>, gesture?: string) {
  await changeList(listWith(id, change), { gesture: gesture && `${gesture} ${id}` });
}

/** Outputs that are stacked share a view, so they move together. */
export function listWithView(list: OutputSettings[], id: string, view: UvBox) {
  const moved = list.find((entry) => entry.id === id);
  const owner = moved && viewOwner(moved, list);
  return list.map((entry) => (entry === owner ? { ...entry, view: rounded(view) } : entry));
}

export const setView = (id: string, view: UvBox) => void changeViews(listWithView(currentList(), id, view));

export const arrange = (preset: Preset) => void changeViews(arranged(currentList(), preset));

/** With no partner, the output keeps the view that it shared. */
export function stackOn(id: string, partner?: string) {
  void changeViews(listWith(id, { stack: partner, view: partner ? undefined : outputCalled(id)?.view }));
}

/** The preset that the list may be laid out by again. There is none once someone has moved a view or aligned. */
const untouchedPreset = () =>
  knownOutputs().some((output) => isAligned(alignmentOf(output))) ? undefined : presetOf(currentList());

export async function addOutput() {
  const list = currentList();
  let number = list.length + 1;
  while (list.some(({ id }) => id.toLowerCase() === `output-${number}`)) number++;
  const id = `output-${number}`;
  const preset = untouchedPreset();
  const footprints = knownOutputs()
    .filter(isEnabled)
    .map(({ footprint }) => footprint);
  const longer = preset ? arranged([...list, { id }], preset) : [...list, { id, view: freeView(footprints) }];
  if (!(await changeList(longer))) return;
  chooseOutput(id);
  openTab("layout");
}

export function removeOutput(id: string) {
  const list = currentList();
  const preset = untouchedPreset();
  const others = list
    .filter((entry) => entry.id !== id)
    .map((entry) => (entry.stack === id ? { ...entry, stack: undefined, view: viewIn(entry, list) } : entry));
  void changeList(preset ? arranged(others, preset) : others);
}

export function renameOutput(id: string, name: string, onRefused: (message: string) => void) {
  if (name === id) return;
  if (name === "") return onRefused("An output needs a name.");
  if (currentList().some((entry) => entry.id === name)) return onRefused("Another output has that name.");
  const list = listWith(id, { id: name }).map((entry) => (entry.stack === id ? { ...entry, stack: name } : entry));
  void changeList(list, { onRefused });
}

/** With no id, every output shows its name. */
export const identify = (output?: string) =>
  void runIdentify(fastSocket.call("outputs.identify", { output }), HIDES_PATTERNS);
