import { createStore, useStore, type StoreApi } from "zustand";
import type { Channel, Channels } from "./protocol";

// Each channel has its own store, so that a 30 Hz meter renders only the components that read it.
const stores = new Map<Channel, StoreApi<unknown>>();

function storeOf<C extends Channel>(channel: C) {
  if (!stores.has(channel))
    stores.set(
      channel,
      createStore<unknown>(() => undefined),
    );
  return stores.get(channel) as StoreApi<Channels[C] | undefined>;
}

export function publish(channel: Channel, payload: unknown) {
  storeOf(channel).setState(payload as Channels[Channel], true);
}

export function latest<C extends Channel>(channel: C) {
  return storeOf(channel).getState();
}

export function onEvent<C extends Channel>(channel: C, listener: (payload: Channels[C], before?: Channels[C]) => void) {
  return storeOf(channel).subscribe((payload, before) => payload && listener(payload, before));
}

/** The last payload, or a part of it. Undefined until there is one. */
export function useChannel<C extends Channel, Part = Channels[C]>(channel: C, select?: (payload: Channels[C]) => Part) {
  return useStore(storeOf(channel), (payload) => (payload && select ? select(payload) : payload)) as Part | undefined;
}
