import { Fader, type FaderProps } from "../controls/Fader";
import type { KnobTarget } from "../engine/showFiles";
import { useLeg } from "../state/deck";
import { setKnob } from "./knobs";
import { Learnable } from "./Learnable";

interface Props extends Omit<FaderProps, "onChange" | "onReset"> {
  target: KnobTarget;
  /** What a double click sets. Null clears an override. */
  resetValue: number | null;
}

/** A fader that acts on the selected leg. A button that is learnt for it recalls the value that it has then. */
export function Knob({ target, resetValue, ...fader }: Props) {
  const leg = useLeg();
  return (
    <Learnable
      action={{ ...target, leg, range: [fader.scale.min, fader.scale.max] }}
      byButton={{ value: Number(fader.value.toPrecision(3)) }}
    >
      <Fader
        {...fader}
        onChange={(value) => setKnob(target, leg, value)}
        onReset={() => void setKnob(target, leg, resetValue)}
      />
    </Learnable>
  );
}
