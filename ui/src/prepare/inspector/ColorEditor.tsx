import { ColorInput, NumberInput } from "../../controls/fields";
import { intensityOf, withIntensity } from "../../scene/color";
import { newDriver } from "../../scene/drivers";
import { isDriver } from "../../scene/inputs";
import { keysIn, restingColor } from "../../scene/keys";
import { useDesign } from "../../state/design";
import { CurveEditor } from "./CurveEditor";
import { SourceSelect } from "./DriverSource";
import type { InputProps } from "./InputEditor";
import { DriverSettings } from "./ScalarEditor";

/** A colour is fixed, has keys, or is picked from a gradient by any other driver. */
export function ColorEditor(props: InputProps) {
  const { binding, input, value, onChange } = props;
  const rules = useDesign((design) => design.scene.colorRules);
  const driver = isDriver(value) ? value : undefined;
  const color = restingColor(value ?? input.default) ?? "#fff";
  const intensity = intensityOf(color, rules.version);

  function valueFor(source: string) {
    if (!source) return color;
    if (source === "keys") return { driver: source, keys: [{ at: 0, value: color }] };
    const fromBlack = [
      { at: 0, value: "#000" },
      { at: 1, value: color },
    ];
    const share = { name: input.name, type: "float" } as const;
    return { ...newDriver(source, share, `${binding.id}_${input.name}`, 1), curve: driver?.curve ?? fromBlack };
  }

  return (
    <>
      <div className="row">
        <span className="input-name grow">{input.name}</span>
        {!driver && intensity > 1 && (
          <label className="row hint">
            intensity
            <NumberInput
              value={Number(intensity.toFixed(3))}
              min={1}
              onCommit={(to) => onChange(withIntensity(color, to, rules.version))}
            />
          </label>
        )}
        {!driver && <ColorInput label={input.name} color={color} rules={rules} onChange={onChange} />}
        <SourceSelect {...props} driver={driver} valueFor={valueFor} />
      </div>
      {driver && (
        <div className="stack nested">
          <DriverSettings {...props} driver={driver} />
          {Boolean(driver.curve) && (
            <CurveEditor isColor points={keysIn(driver.curve)} onChange={(curve) => onChange({ ...driver, curve })} />
          )}
        </div>
      )}
    </>
  );
}
