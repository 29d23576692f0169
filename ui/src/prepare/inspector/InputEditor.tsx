import type { Input } from "../../scene/inputs";
import { RotateCcw } from "lucide-react";
import { IconButton } from "../../controls/buttons";
import type { Binding } from "../../scene/document";
import { runAction } from "../../state/notices";
import { ColorEditor } from "./ColorEditor";
import { replaceValue } from "./DriverSource";
import { ImageEditor } from "./ImageEditor";
import { ScalarEditor } from "./ScalarEditor";

export interface InputProps {
  binding: Binding;
  input: Input;
  /** Undefined where the scene leaves the input to its default. */
  value: unknown;
  onChange: (value: unknown) => void;
}

const EDITORS = { float: ScalarEditor, color: ColorEditor, image: ImageEditor };

export function InputEditor(props: InputProps) {
  const { input, value } = props;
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
        onClick={() => runAction(replaceValue(props, undefined))}
      />
    </div>
  );
}
