import type { Input } from "../../scene/inputs";
import { RotateCcw } from "lucide-react";
import { IconButton } from "../../controls/buttons";
import { ColorInput } from "../../controls/fields";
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
  return (
    <div className="row">
      <span className="input-name grow">{input.name}</span>
      <ColorInput label={input.name} color={value ?? input.default} rules={rules} onChange={onChange} />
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
