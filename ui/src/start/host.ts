// What the app knows of the program around its engine.

import { create } from "zustand";
import { bulkSocket, whenOnline } from "../engine/connection";
import type { HostState, SetupStep } from "../engine/protocol";
import { syncDesign } from "../state/design";
import { inBackground, succeeds } from "../state/notices";
import { confirmed } from "../state/questions";
import { reloadFromHost } from "./reload";

export const useHost = create<HostState & { isClosing: boolean }>(() => ({
  show: null,
  setup: null,
  has_start_page: false,
  is_shared: false,
  isClosing: false,
}));

export const isLoopback = (hostname: string) => /^(127\.|localhost$|\[::1\]$)/.test(hostname);

/** Another machine could not reach the start page afterwards, nor the show once that was no longer shared. */
export const useIsAtStartedMachine = () => useHost((host) => host.has_start_page) && isLoopback(location.hostname);

export async function readHost() {
  const state = await bulkSocket.call("host.state");
  const known = useHost.getState();
  // Nothing that the page holds of one show may reach the next.
  const isAnother = state.has_start_page && known.show && known.show.id !== state.show?.id;
  if (!state.show || isAnother) reloadFromHost();
  else if (JSON.stringify({ ...known, ...state }) !== JSON.stringify(known)) useHost.setState(state);
}

export function watchHost() {
  whenOnline(() => {
    useHost.setState({ isClosing: false });
    inBackground(readHost());
  });
}

/** With no step, the setup ends. */
export const goToStep = (step?: SetupStep) => succeeds(bulkSocket.call("setup.set", { step }).then(readHost));

export const share = (is_shared: boolean) => succeeds(bulkSocket.call("network.set", { is_shared }).then(readHost));

export async function closeShow() {
  const text =
    "The light goes out, and the start page comes back. Your edits are kept. Knobs that you have tuned on design are kept only if you promote them or save a look.";
  if (!(await confirmed(`Close ${useHost.getState().show?.name}?`, text, "Close the show"))) return;
  await syncDesign();
  if (await succeeds(bulkSocket.call("show.close"))) useHost.setState({ isClosing: true });
}
