// What the operator has chosen under Lights, and the edits of fixtures.

import { create } from "zustand";
import type { Uv } from "../../engine/protocol";
import { freeName } from "../../scene/document";
import { isSame } from "../../state/merge";
import { notify, runAction, succeeds } from "../../state/notices";
import { nameOf, usePack } from "../../state/pack";
import { fixturesOf, type Fixture, type FixtureFile } from "./fixtureFile";
import { middlesOf, moved, roundedPlace } from "./geometry";
import { addressAfter, faultOf, freeAddress } from "./patch";
import { editLights, lightsHistory, useLights } from "./store";

export type Tool = "move" | "point" | "region" | "strip";
export type Section = "fixtures" | "patch" | "network";

const NEW_RADIUS = 0.03;
const NEW_PIXELS = 60;
const COPY_OFFSET: Uv = [0.02, 0.04];
/** An id has at most 64 characters, and a number may be added to this much. */
const STEM_LENGTH = 56;

interface Placing {
  tool: Tool;
  section: Section;
  chosen: string | null;
  /** The index of the chosen strip's chosen point. */
  chosenPoint: number | null;
  /** The points of the strip that is being drawn. */
  path: Uv[];
}

export const usePlacing = create<Placing>(() => ({
  tool: "move",
  section: "fixtures",
  chosen: null,
  chosenPoint: null,
  path: [],
}));

export const findFixture = (id: string | null, file = useLights.getState().file) =>
  fixturesOf(file).find((fixture) => fixture.id === id);

export function choose(chosen: string | null, chosenPoint: number | null = null) {
  usePlacing.setState({ chosen, chosenPoint, ...(chosen !== null && { section: "fixtures" }) });
}

const withFixtures = (file: FixtureFile, change: (fixtures: Fixture[]) => Fixture[]) => ({
  ...file,
  fixtures: change(fixturesOf(file)),
});

export const withFixture = (file: FixtureFile, id: string, change: (fixture: Fixture) => Fixture) =>
  withFixtures(file, (fixtures) => fixtures.map((fixture) => (fixture.id === id ? change(fixture) : fixture)));

export const editFixture = (id: string, change: (fixture: Fixture) => Fixture, gesture?: string) =>
  editLights((file) => withFixture(file, id, change), gesture);

export const setKeys = (id: string, keys: Partial<Fixture>) => editFixture(id, (fixture) => ({ ...fixture, ...keys }));

/** It goes at the end of the list, with the first free address after that of `after`, or else of the last fixture. */
function add(name: string, keys: Partial<Fixture>, after?: Fixture) {
  const id = freeName(name.trim().slice(0, STEM_LENGTH), fixturesOf(useLights.getState().file));
  const append = (file: FixtureFile) => {
    const from = addressAfter(after ?? fixturesOf(file).at(-1));
    const fixture = { ...{ id, ...from }, ...keys, id };
    return withFixtures(file, (fixtures) => [...fixtures, { ...fixture, ...freeAddress(fixture, file, from) }]);
  };
  runAction(editLights(append));
  choose(id);
}

export const addPoint = (at: Uv, radius = NEW_RADIUS) => add("lamp", { point: roundedPlace(at), radius });
export const addStrip = (path: Uv[]) => add("strip", { strip: path.map(roundedPlace), pixels: NEW_PIXELS });

export function addRegion(region: string) {
  const layer = usePack.getState().layers.find(({ id }) => id === region);
  add(layer ? nameOf(layer) : region, { region });
}

export function duplicate(fixture: Fixture) {
  add(fixture.id.replace(/(.)_\d+$/, "$1"), moved(fixture, COPY_OFFSET), fixture);
}

export async function remove(id: string) {
  const index = fixturesOf(useLights.getState().file).findIndex((fixture) => fixture.id === id);
  const removed = findFixture(id);
  const without = (fixtures: Fixture[]) => fixtures.filter((fixture) => fixture.id !== id);
  if (!removed || !(await succeeds(editLights((file) => withFixtures(file, without))))) return;
  // Other edits may come before the notice's button is pressed, so that puts back this fixture and undoes no step.
  const putBack = (file: FixtureFile) => {
    if (isSame(findFixture(id, file), removed)) return file;
    // A fixture that has been added since may have taken its name or its channels.
    const named = { ...removed, id: freeName(id, fixturesOf(file)) };
    const fixture = { ...named, ...(faultOf(named, file) && freeAddress(named, file, named)) };
    return withFixtures(file, (fixtures) => fixtures.toSpliced(index, 0, fixture));
  };
  notify(`“${id}” is removed.`, () => runAction(editLights(putBack)));
}

export function chooseTool(tool: Tool) {
  finishStrip();
  usePlacing.setState({ tool });
}

export function finishStrip() {
  const { path } = usePlacing.getState();
  usePlacing.setState({ path: [] });
  if (path.length < 2) return;
  addStrip(path);
  usePlacing.setState({ tool: "move" });
}

export const withPointAfter = (fixture: Fixture, side: number): Fixture => {
  const middle = middlesOf(fixture.strip ?? [])[side];
  return middle ? { ...fixture, strip: fixture.strip!.toSpliced(side + 1, 0, roundedPlace(middle)) } : fixture;
};

export const canLosePoint = ({ strip }: Fixture) => (strip?.length ?? 0) > 2;

export function removePoint(id: string, index: number) {
  if (findFixture(id)?.strip?.length === 2) return notify("A strip needs two points.");
  const without = (fixture: Fixture) =>
    canLosePoint(fixture) ? { ...fixture, strip: fixture.strip!.toSpliced(index, 1) } : fixture;
  runAction(editFixture(id, without));
  choose(id, Math.max(0, index - 1));
}

/** Removes the chosen point of a strip, or with none the chosen fixture. */
export function removeChosen() {
  const { chosen, chosenPoint } = usePlacing.getState();
  if (chosen === null) return;
  if (chosenPoint === null) runAction(remove(chosen));
  else removePoint(chosen, chosenPoint);
}

/** Moves what is chosen, by pixels of the canvas. */
export function nudge([right, down]: Uv) {
  const { chosen, chosenPoint } = usePlacing.getState();
  const { width, height } = usePack.getState();
  const move = (fixture: Fixture) => moved(fixture, [right / width, down / height], chosenPoint);
  if (chosen !== null) runAction(editFixture(chosen, move, `nudge ${chosen}`));
}

/** While a strip is being drawn, it takes back the last point. */
export function undo() {
  const { path } = usePlacing.getState();
  if (path.length > 0) usePlacing.setState({ path: path.slice(0, -1) });
  else lightsHistory.undo();
}

export function escape() {
  if (usePlacing.getState().path.length > 0) usePlacing.setState({ path: [] });
  else choose(null);
}
