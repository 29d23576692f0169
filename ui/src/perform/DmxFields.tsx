import { BitsSelect } from "../controls/BitsSelect";
import { Field, NumberInput } from "../controls/fields";
import type { Cue } from "../engine/showFiles";
import { changeControl } from "./cues";

/** What learning cannot tell of a DMX cue: the levels at which it applies, and whether its fader has 16 bits. */
export function DmxFields({ cue }: { cue: Cue }) {
  const { levels, fine } = cue.on;
  const isFader = !("look" in cue || "playlist" in cue || cue.toggle) && (cue.value ?? null) === null;
  const [low, high] = levels ?? [isFader ? 0 : 128, 255];
  const level = (label: string, value: number, levelsWith: (level: number) => [number, number]) => (
    <Field label={label}>
      <NumberInput
        min={0}
        max={255}
        isWhole
        value={levels ? value : undefined}
        placeholder={String(value)}
        onCommit={(typed) => changeControl(cue, "levels", levelsWith(typed))}
        onClear={() => changeControl(cue, "levels", undefined)}
      />
    </Field>
  );
  return (
    <div className="fields">
      {level("from level", low, (typed) => [typed, Math.max(typed, high)])}
      {level("to level", high, (typed) => [Math.min(typed, low), typed])}
      {isFader && (
        <Field label="resolution">
          <BitsSelect isFine={fine === true} onChange={(value) => changeControl(cue, "fine", value)} />
        </Field>
      )}
    </div>
  );
}
