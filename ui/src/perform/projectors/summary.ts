import type { Projector, Projectors } from "../../engine/protocol";
import { useShell } from "../../shell/route";

const POWER = { on: "on", off: "off", warming: "warming up", cooling: "cooling down", unknown: "not read yet" };

export const openProjectors = () => useShell.setState({ sheet: "projectors" });

export const faultsOf = ({ problem, errors }: Projector) => (problem ? [problem, ...errors] : errors);

/** A projector's power, as a status light and its words. */
export function powerOf({ power, switching, problem }: Projector) {
  if (power === "unknown" && problem) return { tone: "bad", text: "no contact" } as const;
  if (power === "warming" || power === "cooling") return { tone: "warn", text: POWER[power] } as const;
  if (switching) return { tone: "warn", text: `switching ${switching}` } as const;
  return { tone: power === "on" ? "ok" : "off", text: POWER[power] } as const;
}

/** The same for all of them together. A fault comes before the power. */
export function summaryOf(state?: Projectors) {
  const projectors = state?.projectors ?? [];
  const faulty = projectors.filter((projector) => faultsOf(projector).length > 0).length;
  if (state?.file_error) return { tone: "bad", text: "the file has an error" } as const;
  if (faulty > 0) return { tone: "bad", text: faulty > 1 ? `${faulty} need attention` : "1 needs attention" } as const;
  const [first, ...others] = projectors.map(powerOf);
  if (!first) return { tone: "off", text: "none added" } as const;
  if (others.every(({ text }) => text === first.text)) return first;
  const lit = projectors.filter(({ power }) => power === "on").length;
  return { tone: "warn", text: `${lit} of ${projectors.length} on` } as const;
}

/** The words of the top bar's warning, if one is due. */
export function projectorWarning(state: Projectors) {
  if (summaryOf(state).tone === "bad") return "Projector fault";
  const isOff = ({ power, switching }: Projector) => (power === "off" || power === "cooling") && switching !== "on";
  return state.hours === "on" && state.projectors.some(isOff) ? "A projector is off" : undefined;
}
