// The choice of what an input follows, which scalars and colours share.

import { Diamond } from "lucide-react";
import { Select, type Option } from "../../controls/fields";
import type { Driver } from "../../scene/document";
import { DRIVERS } from "../../scene/drivers";
import { isDriver } from "../../scene/inputs";
import { keysIn } from "../../scene/keys";
import { runAction } from "../../state/notices";
import { confirmed } from "../../state/questions";
import { showLane } from "../../timeline/lazy";
import { clockText } from "../../timeline/model/time";
import type { InputProps } from "./InputEditor";

const SOURCES: Option[] = [
  ["", "Fixed"],
  ...Object.entries(DRIVERS).map(([driver, { label }]): Option => [driver, label]),
];

/** Counts the keys and curve points that someone has drawn. A new driver comes with one key, or with two points. */
function drawnPointsIn(value: unknown): number {
  if (!isDriver(value)) return 0;
  const own = Math.max(0, keysIn(value.keys).length - 1) + Math.max(0, keysIn(value.curve).length - 2);
  return own + drawnPointsIn(value.scale) + drawnPointsIn(value.rate);
}

/** Asks first if keys or a curve would be lost. */
export async function replaceValue({ input, value, onChange }: InputProps, next: unknown) {
  const isLoss = drawnPointsIn(next) < drawnPointsIn(value);
  const text = "Its keys or its curve will go. Undo brings them back.";
  if (!isLoss || (await confirmed(`Replace what ${input.name} follows?`, text, "Replace"))) onChange(next);
}

interface SourceProps extends InputProps {
  driver?: Driver;
  /** The input's value for a driver's name, or for "" its fixed value. */
  valueFor: (source: string) => unknown;
}

export function SourceSelect({ driver, valueFor, ...props }: SourceProps) {
  return (
    <Select
      className="source"
      aria-label={`Source of ${props.input.name}`}
      value={driver?.driver ?? ""}
      options={SOURCES}
      onChange={(source) => runAction(replaceValue(props, valueFor(source)))}
    />
  );
}

export function KeysSummary({ id, driver }: { id: string; driver: Driver }) {
  const keys = keysIn(driver.keys);
  const ends = [...new Set([keys[0], keys.at(-1)])].map((key) =>
    driver.unit === "beats" ? `beat ${key?.at}` : clockText(key?.at ?? 0, 1),
  );
  return (
    <div className="row">
      <p className="hint grow">
        {keys.length} {keys.length === 1 ? "key, at" : "keys, from"} {ends.join(" to ")}
      </p>
      <button onClick={() => runAction(showLane(id))}>
        <Diamond /> Open in the Timeline
      </button>
    </div>
  );
}
