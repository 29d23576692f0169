import { useState, type ComponentProps, type CSSProperties, type ReactNode } from "react";
import { pickerHex, projectedHex, withPickedHex } from "../scene/color";
import type { ColorRules } from "../scene/document";
import { runAction } from "../state/notices";

export function Field({ label, children }: { label: string; children: ReactNode }) {
  return (
    <label className="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

type TextProps = Omit<ComponentProps<"input">, "value" | "onChange"> & {
  value: string;
  onCommit: (text: string) => void;
};

/** Commits on Enter or on leaving. While it is being typed in, nothing else changes it. */
export function TextInput({ value, onCommit, ...input }: TextProps) {
  const [draft, setDraft] = useState<string | null>(null);
  return (
    <input
      {...input}
      value={draft ?? value}
      spellCheck={false}
      autoCapitalize="off"
      onChange={(event) => setDraft(event.target.value)}
      onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
      onBlur={() => {
        if (draft !== null && draft !== value) onCommit(draft.trim());
        setDraft(null);
      }}
    />
  );
}

interface NumberProps {
  value: number | undefined;
  onCommit: (value: number) => void;
  /** With this, the field may be left empty. */
  onClear?: () => void;
  min?: number;
  max?: number;
  isWhole?: boolean;
  placeholder?: string;
  "aria-label"?: string;
  "aria-invalid"?: boolean;
}

/** Never commits anything but a finite number within its limits. */
export function NumberInput({
  value,
  onCommit,
  onClear,
  min = -Infinity,
  max = Infinity,
  isWhole,
  ...input
}: NumberProps) {
  function commit(text: string) {
    const number = Number(text.replace(",", "."));
    if (text === "") onClear?.();
    else if (Number.isFinite(number)) onCommit(Math.min(max, Math.max(min, isWhole ? Math.round(number) : number)));
  }
  return (
    <TextInput
      {...input}
      className="number"
      inputMode={min < 0 ? "text" : "decimal"}
      value={String(value ?? "")}
      onCommit={commit}
    />
  );
}

export type Option = string | [value: string, label: string];

export const valueOfOption = (option: Option) => (typeof option === "string" ? option : option[0]);

type SelectProps = Omit<ComponentProps<"select">, "onChange"> & {
  value: string;
  options: Option[];
  onChange: (value: string) => void;
};

/** A value that is not among the options is shown as it is. */
export function Select({ options, onChange, ...select }: SelectProps) {
  const pairs = options.map((option) => (typeof option === "string" ? [option, option] : option));
  return (
    <select {...select} onChange={(event) => onChange(event.target.value)}>
      {!pairs.some(([value]) => value === select.value) && <option disabled>{select.value}</option>}
      {pairs.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

interface NameFormProps {
  label: string;
  action: string;
  initial?: string;
  /** It gives false if the operator cancels, and the typed name then stays. */
  onSubmit: (name: string) => Promise<unknown>;
}

/** Keeps what was typed until the engine has taken it. */
export function NameForm({ label, action, initial = "", onSubmit }: NameFormProps) {
  const [draft, setDraft] = useState<string | null>(null);
  const name = (draft ?? initial).trim();
  return (
    <form
      className="name-form"
      onSubmit={(event) => {
        event.preventDefault();
        runAction(
          onSubmit(name).then((outcome) => outcome === false || setDraft((now) => (now === draft ? null : now))),
        );
      }}
    >
      <input
        aria-label={label}
        placeholder={label}
        value={draft ?? initial}
        autoCapitalize="off"
        onChange={(event) => setDraft(event.target.value)}
      />
      <button disabled={name === initial}>{action}</button>
    </form>
  );
}

/** Shows a scene's colour as it will be projected, and picks its hue. Without `onChange` it only shows. */
export function ColorInput({
  label,
  color,
  rules,
  onChange,
}: {
  label: string;
  color: unknown;
  rules: ColorRules;
  onChange?: (color: string | number[]) => void;
}) {
  return (
    <input
      type="color"
      aria-label={label}
      title={label}
      value={pickerHex(color, rules.version)}
      style={{ "--projected": projectedHex(color, rules) } as CSSProperties}
      disabled={!onChange}
      onChange={(event) => onChange?.(withPickedHex(color, event.target.value, rules.version))}
    />
  );
}

export function SearchInput({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange: (text: string) => void;
}) {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder="Find"
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
