import type { Input } from "../../scene/inputs";
import { RotateCcw } from "lucide-react";
import { IconButton } from "../../controls/buttons";
import { ColorInput, NumberInput } from "../../controls/fields";
import { intensityOf, withIntensity } from "../../scene/color";
import type { Binding } from "../../scene/document";
import { useDesign } from "../../state/design";
import { ImageEditor } from "./ImageEditor";
import { ScalarEditor } from "./ScalarEditor";

export interface InputProps {
  binding: Binding;
  input: Input;
  /** Undefined where the scene leaves the input to its default. */
  value: unknown;
  onChange: (value: unknown) => void;
}

function ColorEditor({ input, value, onChange }: InputProps) {
  const rules = useDesign((design) => design.scene.colorRules);
  const color = value ?? input.default;
  const intensity = intensityOf(color, rules.version);
  return (
    <div className="row">
      <span className="input-name grow">{input.name}</span>
      {intensity > 1 && (
        <label className="row hint">
          intensity
          <NumberInput
            value={Number(intensity.toFixed(3))}
            min={1}
            onCommit={(to) => onChange(withIntensity(color, to, rules.version))}
          />
        </label>
      )}
      <ColorInput label={input.name} color={color} rules={rules} onChange={onChange} />
    </div>
  );
}

const EDITORS = { float: ScalarEditor, color: ColorEditor, image: ImageEditor };

export function InputEditor(props: InputProps) {
  const { input, value, onChange } = props;
  const Editor = EDITORS[input.type];
  return (
    <div className="input" role="group" aria-label={input.name} title={input.description ?? undefined}>
      <div className="stack grow">
        <Editor {...props} />
      </div>
      <IconButton
        icon={RotateCcw}
        label={`Reset ${input.name} to its default`}
        disabled={value === undefined}
        onClick={() => onChange(undefined)}
      />
    </div>
  );
}
