import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

const onPath = (name: string) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);

/** The headless shell draws no browser around the page, which saves the tests nearly a third of their CPU time. */
export const chromiumPath =
  process.env.LIMN_CHROMIUM || ["chromium-headless-shell", "chromium", "chromium-browser"].map(onPath).find(Boolean);
export const firefoxPath = process.env.LIMN_FIREFOX || (onPath("firefox-esr") ?? onPath("firefox"));
/** The folder with the real learned models, if they are installed. */
export const modelsPath = [process.env.LIMN_MODELS || join(import.meta.dirname, "../../../.env/models")].find(
  (folder) => ["sam2.1-hiera-tiny", "dinov2-small"].every((name) => existsSync(join(folder, `${name}.safetensors`))),
);
export const limnPath = resolve(process.env.LIMN_PROGRAM || join(import.meta.dirname, "../../../build/bin/limn"));
