import { Field, NumberInput, Select, TextInput, type Option } from "../../controls/fields";
import { whenTimeIsUsable } from "./scheduleEdits";
import { parseTime, sunTimeText, type Sun } from "./times";

const KINDS: Option[] = [
  ["clock", "the clock"],
  ["sunset", "sunset"],
  ["sunrise", "sunrise"],
];
const MAX_OFFSET_MINUTES = 719;

interface Props {
  /** Such as "Goes on". */
  label: string;
  time: string | undefined;
  /** What it becomes when it is first set by the clock. */
  usual: string;
  onChange: (time: string) => void;
  /** With this, the time may be left out, and `label` then says what that means. */
  none?: { label: string; choose: () => void };
}

/** A time by the clock, or so many minutes from sunset or sunrise. */
export function TimeField({ label, time, usual, onChange, none }: Props) {
  const { sun, seconds = 0 } = parseTime(time ?? "") ?? {};
  const change = (to: string) => whenTimeIsUsable(to, () => onChange(to));
  function chooseKind(kind: string) {
    if (kind === "none") none?.choose();
    else change(kind === "clock" ? usual : sunTimeText(kind as Sun, sun ? Math.round(seconds / 60) : 0));
  }
  return (
    <div className="time-field">
      <Field label={`${label} by`}>
        <Select
          aria-label={`${label} by`}
          value={time ? (sun ?? "clock") : "none"}
          options={none ? [["none", none.label], ...KINDS] : KINDS}
          onChange={chooseKind}
        />
      </Field>
      {time && !sun && (
        <Field label="At">
          <TextInput className="number" aria-label={`${label} at`} value={time} onCommit={change} />
        </Field>
      )}
      {sun && (
        <Field label="Minutes after">
          <NumberInput
            aria-label={`${label}, minutes after ${sun}`}
            value={Math.round(seconds / 60)}
            min={-MAX_OFFSET_MINUTES}
            max={MAX_OFFSET_MINUTES}
            isWhole
            onCommit={(minutes) => change(sunTimeText(sun, minutes))}
            onClear={() => change(sun)}
          />
        </Field>
      )}
    </div>
  );
}
