import { Toggle } from "../../controls/buttons";
import { DAYS, daysIn } from "./times";

interface Props {
  days: string[] | undefined;
  /** It is given the change to make to the list as it then is. No list means every day. */
  onChange: (change: (old?: string[]) => string[] | undefined) => void;
}

function withDay(old: string[] | undefined, day: string, isOn: boolean) {
  const days = DAYS.filter((each) => (each === day ? isOn : daysIn(old).includes(each)));
  if (days.length === 0) throw new Error("Leave at least one day on.");
  return days.length < DAYS.length ? days : undefined;
}

export function DayPicker({ days, onChange }: Props) {
  return (
    <div role="group" aria-label="Days" className="segments days">
      {DAYS.map((day) => (
        <Toggle
          key={day}
          isOn={daysIn(days).includes(day)}
          onChange={(isOn) => onChange((old) => withDay(old, day, isOn))}
        >
          {day}
        </Toggle>
      ))}
    </div>
  );
}
