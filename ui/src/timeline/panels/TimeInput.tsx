import { TextInput } from "../../controls/fields";
import { notify } from "../../state/notices";
import { clockText, parseClock } from "../model/time";

interface Props {
  value: number | undefined;
  onCommit: (seconds: number) => void;
  /** With this, the field may be left empty. */
  onClear?: () => void;
  placeholder?: string;
}

/** A time, typed as seconds or as minutes and seconds. */
export function TimeInput({ value, onCommit, onClear, placeholder }: Props) {
  function commit(text: string) {
    const seconds = parseClock(text);
    if (seconds !== undefined) onCommit(seconds);
    else if (text === "") onClear?.();
    else notify(`“${text}” is no time. Write it as 62.5 or as 1:02.5.`);
  }
  return (
    <TextInput
      className="time"
      value={value === undefined ? "" : clockText(value)}
      placeholder={placeholder}
      onCommit={commit}
    />
  );
}
