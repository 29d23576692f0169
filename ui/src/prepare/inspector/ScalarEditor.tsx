import { Fader } from "../../controls/Fader";
import { Field, NumberInput, Select, TextInput, valueOfOption, type Option } from "../../controls/fields";
import { linear } from "../../controls/scale";
import type { Driver } from "../../scene/document";
import { DRIVERS, newDriver, type DriverField } from "../../scene/drivers";
import { defaultOf, isDriver, literalOf, spanOf, type Input } from "../../scene/inputs";
import type { InputProps } from "./InputEditor";

const SOURCES: Option[] = [
  ["", "Fixed"],
  ...Object.entries(DRIVERS).map(([driver, { label }]): Option => [driver, label]),
];
const RATE: Input = { name: "rate", type: "float", default: 0.1, min: 0, max: 2, unit: "Hz" };

function DriverSetting({
  field,
  driver,
  onChange,
}: {
  field: DriverField;
  driver: Driver;
  onChange: (driver: Driver) => void;
}) {
  const value = driver[field.key];
  const set = (value: unknown, dropped: string[] = []) =>
    onChange({ ...driver, ...Object.fromEntries(dropped.map((key) => [key, undefined])), [field.key]: value });
  switch (field.kind) {
    case "choice":
      return (
        <Select
          value={(value as string | undefined) ?? valueOfOption(field.choices[0]!)}
          options={field.choices}
          onChange={set}
        />
      );
    case "text":
      return <TextInput value={value as string} onCommit={(text) => text && set(text)} />;
    case "number": {
      const { hint, min, max, isWhole, excludes } = field;
      const isRequired = field.key in (DRIVERS[driver.driver]?.required ?? {});
      return (
        <NumberInput
          {...{ min, max, isWhole }}
          value={value as number | undefined}
          placeholder={hint}
          onCommit={(number) => set(number, excludes)}
          onClear={() => isRequired || set(undefined)}
        />
      );
    }
  }
}

function DriverEditor({ binding, input, driver, onChange }: Omit<InputProps, "value"> & { driver: Driver }) {
  const fields = DRIVERS[driver.driver]?.fields ?? [];
  const range = driver.range ?? [0, 1];
  return (
    <>
      <div className="fields">
        {fields.map((field) => (
          <Field key={field.key} label={field.label}>
            <DriverSetting field={field} driver={driver} onChange={onChange} />
          </Field>
        ))}
        {["from", "to"].map((label, end) => (
          <Field key={label} label={label}>
            <NumberInput
              value={range[end]}
              onCommit={(value) => onChange({ ...driver, range: range.with(end, value) })}
            />
          </Field>
        ))}
      </div>
      {driver.driver === "clock.integrate" && (
        <ScalarEditor
          binding={{ ...binding, id: `${binding.id}_${input.name}` }}
          input={RATE}
          value={driver.rate}
          onChange={(rate) => onChange({ ...driver, rate })}
        />
      )}
    </>
  );
}

export function ScalarEditor(props: InputProps) {
  const { binding, input, value, onChange } = props;
  const literal = literalOf(value, input);
  const driver = literal === undefined && isDriver(value) ? value : undefined;
  const fixed = literal ?? defaultOf(input);
  const chooseSource = (source: string) =>
    onChange(source ? newDriver(source, input, `${binding.id}_${input.name}`, fixed) : fixed);
  return (
    <>
      <div className="row">
        {driver ? (
          <span className="input-name grow">{input.name}</span>
        ) : (
          <>
            <Fader
              label={input.name}
              note={input.unit ?? undefined}
              value={fixed}
              scale={linear(spanOf(input, fixed))}
              format={() => ""}
              onChange={onChange}
            />
            <NumberInput aria-label={`Value of ${input.name}`} value={fixed} onCommit={onChange} />
          </>
        )}
        <Select
          className="source"
          aria-label={`Source of ${input.name}`}
          value={driver?.driver ?? ""}
          options={SOURCES}
          onChange={chooseSource}
        />
      </div>
      {driver && (
        <div className="stack nested">
          <DriverEditor {...props} driver={driver} />
        </div>
      )}
    </>
  );
}
