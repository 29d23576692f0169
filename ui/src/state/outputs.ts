// The show's outputs, as the engine reports them. ../outputs has the tools that change the list.

import type { Output, Outputs } from "../engine/protocol";
import { latest, useChannel } from "../engine/telemetry";

export const idOf = (output: Output) => output.settings.id;
export const isEnabled = (output: Output) => output.settings.enabled !== false;
export const isAway = (output: Output) => isEnabled(output) && !output.is_showing;
export const hasPattern = (output: Output) => output.alignment.test_pattern !== "none";

export const knownOutputs = () => latest("outputs")?.outputs ?? [];
export const outputCalled = (id: string) => knownOutputs().find((output) => idOf(output) === id);

export const useHasSeveral = () => useChannel("outputs", ({ outputs }) => outputs.length > 1) ?? false;

/** A lone output needs the tools for several too, if outputs.json has a warning, or more than its name and display. */
export const needsOutputTools = ({ outputs, warnings }: Outputs) =>
  outputs.length > 1 ||
  warnings.length > 0 ||
  Object.keys(outputs[0]!.settings).some((key) => key !== "id" && key !== "display");
