import { Fader, type FaderProps } from "../controls/Fader";
import type { KnobTarget } from "../engine/shapes";
import { useLeg } from "../state/deck";
import { setKnob } from "./knobs";
import { Learnable } from "./Learnable";

interface Props extends Omit<FaderProps, "onChange" | "onReset"> {
  target: KnobTarget;
  /** What a double click sets. Null clears an override. */
  home: number | null;
}

/** A fader on the leg that the hands are on. */
export function Knob({ target, home, ...fader }: Props) {
  const leg = useLeg();
  return (
    <Learnable action={{ ...target, leg, range: [fader.scale.min, fader.scale.max] }}>
      <Fader
        {...fader}
        onChange={(value) => setKnob(target, leg, value)}
        onReset={() => void setKnob(target, leg, home)}
      />
    </Learnable>
  );
}
