import { useShallow } from "zustand/shallow";
import type { Channels } from "../engine/protocol";
import { useChannel } from "../engine/telemetry";

type DriverValues = Map<string, Map<string, number>>;

const indexes = new WeakMap<Channels["drivers"], DriverValues>();

/** Each report is indexed once, however many rows read it. */
function indexOf(report: Channels["drivers"]) {
  const known = indexes.get(report);
  if (known) return known;
  const index: DriverValues = new Map();
  for (const { binding_id, param_name, value } of report.drivers) {
    index.set(binding_id, (index.get(binding_id) ?? new Map<string, number>()).set(param_name, value));
  }
  indexes.set(report, index);
  return index;
}

/** An input's value as the engine last drew it. */
export const useDriverValue = (binding: string, param: string) =>
  useChannel("drivers", (report) => indexOf(report).get(binding)?.get(param));

/** The scalar inputs that the leg really has, which on live may differ from the effect's files. */
export const useScalarNames = (binding: string) =>
  useChannel(
    "drivers",
    useShallow((report: Channels["drivers"]) =>
      [...(indexOf(report).get(binding)?.keys() ?? [])].filter((name) => !name.startsWith("@")),
    ),
  ) ?? [];
