// How an output's `display` in outputs.json relates to the displays that this computer has.

import type { Devices, DisplayName, Output } from "../engine/protocol";

export type Displays = NonNullable<Devices["displays"]>;

/** What is written for a display. Two projectors of one model have one name, but never one connector. */
export const choiceFor = ({ connector, name }: DisplayName) => connector || name;

/**
 * The place in the list of the display that an output fills or names, or -1. A name is read as `--display` reads it: an
 * index, a whole name or connector, or a part of one name.
 */
export function displayOf({ settings, display: filled }: Pick<Output, "settings" | "display">, displays: Displays) {
  const onlyOne = (matches: (display: DisplayName, index: number) => boolean) => {
    const found = displays.filter(({ display }, index) => matches(display, index));
    return found.length === 1 ? displays.indexOf(found[0]!) : -1;
  };
  const typed = settings.display?.toLowerCase();
  const candidates = [
    typed
      ? onlyOne(({ name, connector }, index) =>
          [`${index}`, name.toLowerCase(), connector.toLowerCase()].includes(typed),
        )
      : -1,
    filled ? onlyOne(({ name, connector }) => name === filled.name && connector === filled.connector) : -1,
    typed && !/^\d+$/.test(typed) ? onlyOne(({ name }) => name.toLowerCase().includes(typed)) : -1,
  ];
  return candidates.find((index) => index >= 0) ?? -1;
}
