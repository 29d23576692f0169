import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

const onPath = (name: string) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);

export const chromiumPath = process.env.LIMN_CHROMIUM || (onPath("chromium") ?? onPath("chromium-browser"));
export const firefoxPath = process.env.LIMN_FIREFOX || (onPath("firefox-esr") ?? onPath("firefox"));
export const limnPath = resolve(process.env.LIMN_PROGRAM || join(import.meta.dirname, "../../../build/bin/limn"));
