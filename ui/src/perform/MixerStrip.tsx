import { RotateCcw } from "lucide-react";
import { memo, useRef } from "react";
import { IconButton, Toggle } from "../controls/buttons";
import { ColorInput } from "../controls/fields";
import { linear, percent, UNIT } from "../controls/scale";
import { useIsInView } from "../controls/useIsInView";
import type { Binding, ColorRules, Driver } from "../scene/document";
import { describeDriver } from "../scene/drivers";
import { DETAIL, effectName, inputsOf, isDriver, literalOf, OPACITY, spanOf, type Input } from "../scene/inputs";
import { restingColor } from "../scene/keys";
import { useLeg } from "../state/deck";
import { useEffects } from "../state/effects";
import { setParam } from "../state/sceneEdits";
import { Knob } from "./Knob";
import { setKnob, useKnobs, useOverride } from "./knobs";
import { Learnable } from "./Learnable";
import { useDriverValue, useScalarNames } from "./driverValues";

/** More would leave no room for the binding's name. */
const MAX_HEADER_COLORS = 4;

function SliderKnob({ driver, input }: { driver: Driver; input: Input }) {
  const leg = useLeg();
  const name = String(driver.name);
  const resetValue = Number(driver.default ?? 0);
  const value = useKnobs((knobs) => knobs[leg].sliders[name]) ?? resetValue;
  const scale = driver.range || driver.curve ? UNIT : linear(spanOf(input, resetValue));
  return (
    <Knob
      target={{ slider: name }}
      label={input.name}
      note={name}
      value={value}
      resetValue={resetValue}
      scale={scale}
    />
  );
}

/** A row for each slider within a driver, as its rate or its scale, and for the driver itself if `hasOwn`. */
function SliderRows({ value, input, hasOwn }: { value: unknown; input: Input; hasOwn?: boolean }) {
  if (!isDriver(value)) return null;
  return (
    <>
      {hasOwn && value.driver === "ui.slider" && (
        <div className="mixer-row">
          <SliderKnob driver={value} input={input} />
        </div>
      )}
      {(["rate", "scale"] as const).map((part) => (
        <SliderRows key={part} value={value[part]} input={{ name: `${input.name} ${part}`, type: "float" }} hasOwn />
      ))}
    </>
  );
}

/** An input that has a driver shows as a meter. Dragging it sets an override, as for any other input. */
function ScalarRow({ binding, param, input, value }: { binding: string; param: string; input: Input; value: unknown }) {
  const leg = useLeg();
  const override = useOverride(leg, binding, param);
  const reading = useDriverValue(binding, param);
  const literal = literalOf(value, input);
  const driver = literal === undefined && isDriver(value) ? value : undefined;
  // An override of the opacity does not replace the scene's value, but is a share of it.
  const isShare = input === OPACITY;
  const shown = override ?? (isShare ? 1 : (reading ?? literal ?? 0));
  const source = driver && describeDriver(driver);
  const whole = source ?? (literal === undefined || literal === 1 ? undefined : percent(literal));
  const scale = linear(spanOf(input, literal ?? (driver?.range ? Math.max(...driver.range) : (input.max ?? 0))));
  return (
    <>
      <div className="mixer-row">
        {driver?.driver === "ui.slider" && override === undefined ? (
          <SliderKnob driver={driver} input={input} />
        ) : (
          <Knob
            target={{ binding, param }}
            label={input.name}
            note={isShare ? whole && `× ${whole}` : (source ?? input.unit ?? undefined)}
            value={shown}
            resetValue={null}
            scale={scale}
            format={isShare ? percent : undefined}
            tone={override !== undefined ? "override" : driver && !isShare ? "meter" : undefined}
          />
        )}
        {override !== undefined && (
          <IconButton
            icon={RotateCcw}
            label={`Reset ${input.name}`}
            onClick={() => void setKnob({ binding, param }, leg, null)}
          />
        )}
      </div>
      <SliderRows value={driver} input={input} />
    </>
  );
}

function Switch({ binding, name }: { binding: string; name: "mute" | "solo" }) {
  const leg = useLeg();
  const target = { binding, param: `@${name}` };
  const isOn = (useOverride(leg, binding, target.param) ?? 0) > 0.5;
  return (
    <Learnable action={{ ...target, leg }} byButton={{ toggle: true }}>
      <Toggle
        className={`icon ${name}`}
        aria-label={name}
        title={name}
        isOn={isOn}
        onChange={(isOn) => void setKnob(target, leg, isOn ? 1 : null)}
      >
        {name[0]?.toUpperCase()}
      </Toggle>
    </Learnable>
  );
}

interface Props {
  binding: Binding;
  list: "bindings" | "post";
  colorRules: ColorRules;
  problem?: string;
}

export const MixerStrip = memo(function MixerStrip({ binding, list, colorRules, problem }: Props) {
  const { id, params, detail } = binding;
  const leg = useLeg();
  const inputs = inputsOf(
    binding,
    useEffects((catalogue) => catalogue.effects),
  ).filter(() => list === "bindings");
  const rows = ["@opacity", ...useScalarNames(id)];
  const strip = useRef<HTMLLIElement>(null);
  const isInView = useIsInView(strip);
  const inputOf = (name: string): Input => inputs.find((input) => input.name === name) ?? { name, type: "float" };
  const colorInputs = inputs.filter(({ type }) => type === "color");
  const colors = colorInputs.map(({ name, default: fallback }) => (
    // A colour is part of the scene, and only design's scene can be edited. Picking one would replace its driver.
    <ColorInput
      key={name}
      label={name}
      color={restingColor(params?.[name] ?? fallback)}
      rules={colorRules}
      onChange={leg === "design" && !isDriver(params?.[name]) ? (color) => setParam(id, name, color) : undefined}
    />
  ));
  const areColorsInHeader = colors.length <= MAX_HEADER_COLORS;
  return (
    <li ref={strip} className="strip" aria-label={id} data-list={list}>
      <header className="row">
        <p className="caption grow">
          <b>{id}</b> <span>{effectName(binding)}</span>
        </p>
        {areColorsInHeader && colors}
        <Switch binding={id} name="mute" />
        {list === "bindings" && <Switch binding={id} name="solo" />}
      </header>
      {!areColorsInHeader && <div className="row wrap strip-colors">{colors}</div>}
      {problem && <p className="caution">{problem}</p>}
      <div className="mixer-rows">
        {rows.map((name) => {
          if (!isInView) return <div key={name} className="mixer-row" />;
          const [input, value] = name === "@opacity" ? [OPACITY, binding.opacity] : [inputOf(name), params?.[name]];
          return <ScalarRow key={name} binding={id} param={name} input={input} value={value} />;
        })}
        {colorInputs.map((input) => (
          <SliderRows key={input.name} value={params?.[input.name]} input={input} hasOwn />
        ))}
        <SliderRows value={detail} input={DETAIL} hasOwn />
      </div>
    </li>
  );
});
