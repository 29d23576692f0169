import { X } from "lucide-react";
import { useState } from "react";
import { IconButton, Toggle } from "../../controls/buttons";
import { Field, NumberInput, Select, type Option } from "../../controls/fields";
import type { ScheduleLine } from "../../engine/showFiles";
import { LengthFields, LookSelect, type LookKind } from "../LengthFields";
import { patchItem, removeItem } from "../playlistFile";
import { useSkipCause } from "../skipCause";
import { DayPicker } from "./DayPicker";
import { TimeField } from "./TimeField";

export const USUAL_LINE = { every_minutes: 15 };
export const USUAL_LINE_LENGTH = { minutes: 1 };
const ONCE = { at: "21:00", every_minutes: undefined, from: undefined, until: undefined };
const REPEATS: Option[] = [
  ["again", "again and again"],
  ["once", "once an evening"],
];
const LIMITS = [
  { key: "from", label: "Starts", unset: "the opening", usual: "20:00" },
  { key: "until", label: "Ends", unset: "the closing", usual: "22:00" },
] as const;

/** One line of the schedule: a look, and when it cuts in. */
export function Line({ line, index, looks }: { line: ScheduleLine; index: number; looks: LookKind[] }) {
  const edit = (patch: (old: ScheduleLine) => Partial<ScheduleLine>) => patchItem("schedule", index, patch);
  const problem = useSkipCause("skipped_schedule", line, index, looks);
  const isLimited = Boolean(line.from ?? line.until ?? line.days);
  const [showsLimits, setShowsLimits] = useState(isLimited);
  return (
    <li className="entry stack" aria-label={`Schedule line ${index + 1}`}>
      <div className="row">
        <LookSelect look={line.look} looks={looks} usual={USUAL_LINE_LENGTH} edit={edit} />
        <IconButton icon={X} label="Remove the line" onClick={() => removeItem("schedule", index)} />
      </div>
      <div className="fields">
        <Field label="Plays">
          <Select
            value={line.at ? "once" : "again"}
            options={REPEATS}
            onChange={(to) => edit(() => (to === "once" ? ONCE : { ...USUAL_LINE, at: undefined }))}
          />
        </Field>
        {!line.at && (
          <Field label="Every, minutes">
            <NumberInput
              value={line.every_minutes}
              min={0.05}
              max={1440}
              onCommit={(every_minutes) => edit(() => ({ every_minutes }))}
            />
          </Field>
        )}
      </div>
      {line.at && <TimeField label="Starts" time={line.at} usual={ONCE.at} onChange={(at) => edit(() => ({ at }))} />}
      <div className="fields">
        <LengthFields entry={line} looks={looks} edit={edit} />
        {!isLimited && (
          <Toggle title="Only on some days, or for a part of the evening" isOn={showsLimits} onChange={setShowsLimits}>
            Only…
          </Toggle>
        )}
      </div>
      {(showsLimits || isLimited) && (
        <>
          {!line.at &&
            LIMITS.map(({ key, label, unset, usual }) => (
              <TimeField
                key={key}
                label={label}
                time={line[key]}
                usual={usual}
                onChange={(time) => edit(() => ({ [key]: time }))}
                none={{ label: unset, choose: () => edit(() => ({ [key]: undefined })) }}
              />
            ))}
          <DayPicker days={line.days} onChange={(change) => edit((old) => ({ days: change(old.days) }))} />
        </>
      )}
      {problem && <p className="caution">Skipped: {problem}</p>}
    </li>
  );
}
