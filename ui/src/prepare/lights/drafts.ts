// What was typed into a fixture's form and could not be written. It stays, with its cause, until it can be.

import { create } from "zustand";
import { isSame } from "../../state/merge";
import { messageOf } from "../../state/refusals";
import type { Fixture } from "./fixtureFile";
import { faultOf, type PatchFault } from "./patch";
import { choose, findFixture, setKeys, usePlacing } from "./placing";
import { useLights } from "./store";
import { readLayout } from "./typedLists";

export interface Draft {
  name?: { text: string; fault: string };
  /** A layout that cannot be read. */
  layout?: { text: string; fault: string };
  /** The keys that decide the channels are written together, since one may only fit with another. */
  patch?: { keys: Partial<Fixture>; fault: PatchFault };
}

export const useDrafts = create<Map<string, Draft>>(() => new Map());

export function setDraft(id: string, parts: Draft) {
  useDrafts.setState((drafts) => new Map(drafts).set(id, { ...drafts.get(id), ...parts }), true);
}

// A new fixture may get the name of one that has gone, and must not get its draft.
useLights.subscribe(({ file }) =>
  useDrafts.setState((drafts) => new Map([...drafts].filter(([id]) => findFixture(id, file))), true),
);

export async function rename(from: string, to: string) {
  const refuse = (fault: string) => setDraft(from, { name: { text: to, fault } });
  if (to === "") return refuse("A fixture needs a name.");
  if (to !== from && findFixture(to)) return refuse("Another fixture has that name.");
  setDraft(from, { name: undefined });
  if (to === from) return;
  const { layout, patch } = useDrafts.getState().get(from) ?? {};
  const follow = (before: string, after: string) => {
    setDraft(after, { layout, patch });
    const { chosen, chosenPoint } = usePlacing.getState();
    if (chosen === before) choose(after, chosenPoint);
  };
  follow(from, to);
  try {
    await setKeys(from, { id: to });
  } catch (error) {
    follow(to, from);
    refuse(messageOf(error));
  }
}

export async function repatch(id: string, typed: Partial<Fixture>) {
  const { file } = useLights.getState();
  const stored = findFixture(id, file);
  if (!stored) return;
  const keys = { ...useDrafts.getState().get(id)?.patch?.keys, ...typed };
  const fault = isSame(stored, { ...stored, ...keys }) ? undefined : faultOf({ ...stored, ...keys }, file);
  setDraft(id, { patch: fault && { keys, fault } });
  try {
    if (!fault) await setKeys(id, keys);
  } catch (error) {
    setDraft(id, { patch: { keys, fault: { message: messageOf(error) } } });
  }
}

export function setLayout(id: string, text: string) {
  try {
    void repatch(id, { channels: readLayout(text) });
    setDraft(id, { layout: undefined });
  } catch (error) {
    setDraft(id, { layout: { text, fault: messageOf(error) } });
  }
}
