import type { ReactNode } from "react";
import { BitsSelect } from "../../controls/BitsSelect";
import { Toggle } from "../../controls/buttons";
import { Fader } from "../../controls/Fader";
import { Field, NumberInput, Select, TextInput, valueOfOption } from "../../controls/fields";
import { linear } from "../../controls/scale";
import type { Driver } from "../../scene/document";
import { CONSTANT, DRIVERS, newDriver, type DriverField } from "../../scene/drivers";
import { defaultOf, isDriver, literalOf, OPACITY, spanOf, type Input } from "../../scene/inputs";
import { isKeysDriver, keysIn } from "../../scene/keys";
import { runAction } from "../../state/notices";
import { CurveEditor } from "./CurveEditor";
import { KeysSummary, replaceValue, SourceSelect } from "./DriverSource";
import type { InputProps } from "./InputEditor";

const SCALE: Input = { name: "scale", type: "float", default: 1, min: 0, max: 1 };
const STRAIGHT = [
  { at: 0, value: 0 },
  { at: 1, value: 1 },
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
    case "bits":
      return <BitsSelect isFine={value === true} onChange={set} />;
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

type DriverProps = InputProps & { driver: Driver };

/** A driver's own settings. `children` go among its fields. */
export function DriverSettings({ binding, input, driver, onChange, children }: DriverProps & { children?: ReactNode }) {
  const fields = driver.driver === "const" ? [CONSTANT] : (DRIVERS[driver.driver]?.fields ?? []);
  return (
    <>
      {isKeysDriver(driver) && <KeysSummary id={binding.id} driver={driver} />}
      <div className="fields">
        {fields.map((field) => (
          <Field key={field.key} label={field.label}>
            <DriverSetting field={field} driver={driver} onChange={onChange} />
          </Field>
        ))}
        {children}
      </div>
      {driver.driver === "clock.integrate" && (
        <ScalarEditor
          binding={binding}
          within={input.name}
          input={RATE}
          value={driver.rate}
          onChange={(rate) => onChange({ ...driver, rate })}
        />
      )}
    </>
  );
}

function EndFields({
  labels,
  ends,
  onChange,
}: {
  labels: string[];
  ends: number[];
  onChange: (ends: number[]) => void;
}) {
  return labels.map((label, end) => (
    <Field key={label} label={label}>
      <NumberInput value={ends[end]} onCommit={(value) => onChange(ends.with(end, value))} />
    </Field>
  ));
}

/** The driver's value goes through its curve, its range, its scale and its clamp, in that order. */
function DriverEditor(props: DriverProps) {
  const { binding, input, driver, onChange } = props;
  const set = (parts: object) => onChange({ ...driver, ...parts });
  const range = driver.range ?? [0, 1];
  const ascending = (ends: number[]) => ends.toSorted((a, b) => a - b);
  const toggle = (key: string, label: string, initial: unknown) => (
    <Toggle
      isOn={driver[key] !== undefined && driver[key] !== false}
      onChange={(isOn) => runAction(replaceValue(props, { ...driver, [key]: isOn ? initial : undefined }))}
    >
      {label}
    </Toggle>
  );
  return (
    <>
      <DriverSettings {...props}>
        {(driver.range || !isKeysDriver(driver)) && (
          <EndFields labels={["from", "to"]} ends={range} onChange={(range) => set({ range })} />
        )}
      </DriverSettings>
      <div className="segments shaping">
        {toggle("curve", "Curve", STRAIGHT)}
        {toggle("scale", "Scale", 1)}
        {toggle("clamp", "Clamp", true)}
      </div>
      {Boolean(driver.curve) && <CurveEditor points={keysIn(driver.curve)} onChange={(curve) => set({ curve })} />}
      {driver.scale !== undefined && (
        <ScalarEditor
          binding={binding}
          within={input.name}
          input={SCALE}
          value={driver.scale}
          onChange={(scale) => set({ scale })}
        />
      )}
      {Boolean(driver.clamp) && (
        <div className="fields">
          <EndFields
            labels={["at least", "at most"]}
            ends={Array.isArray(driver.clamp) ? (driver.clamp as number[]) : ascending(range)}
            onChange={(ends) => set({ clamp: ascending(ends) })}
          />
        </div>
      )}
    </>
  );
}

/** `within` names the input whose driver this scalar is a part of. */
export function ScalarEditor({ within, ...props }: InputProps & { within?: string }) {
  const { binding, input, value, onChange } = props;
  const literal = literalOf(value, input);
  const driver = literal === undefined && isDriver(value) ? value : undefined;
  const fixed = literal ?? defaultOf(input);

  function valueFor(source: string) {
    if (!source) return fixed;
    const next = newDriver(source, input, [binding.id, within, input.name].filter(Boolean).join("_"), fixed);
    // An opacity's keys are its ins and outs, which stay as the scale of any other driver.
    if (input === OPACITY && isKeysDriver(driver) && keysIn(driver.keys).length > 1) return { ...next, scale: driver };
    if (source === "keys") return isKeysDriver(driver?.scale) ? driver.scale : next;
    return { ...next, curve: driver?.curve, scale: driver?.scale, clamp: driver?.clamp };
  }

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
        <SourceSelect {...props} driver={driver} valueFor={valueFor} />
      </div>
      {driver && (
        <div className="stack nested">
          <DriverEditor {...props} driver={driver} />
        </div>
      )}
    </>
  );
}
