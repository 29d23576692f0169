import { Upload } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { FileButton } from "../../controls/buttons";
import { Field, Select, type Option } from "../../controls/fields";
import { clamp } from "../../controls/scale";
import { isFontFile, NEW_TEXT, type Image } from "../../scene/images";
import { useDesign } from "../../state/design";
import { runAction } from "../../state/notices";
import { editBinding } from "../../state/sceneEdits";
import { upload, useUpload } from "../../state/upload";

const PAUSE_MS = 400;
/** The engine refuses a longer text. */
const MAX_LENGTH = 2000;

interface Props {
  id: string;
  input: string;
  image: Image;
}

/** For a change that comes after a wait, by when someone may have made the input another kind of image. */
function changeText({ id, input }: Props, key: "text" | "font", value: string | undefined, held?: string) {
  const now = useDesign.getState().scene.bindings.find((binding) => binding.id === id)?.params?.[input];
  if ((now as Image | undefined)?.text !== undefined) editBinding(id, ["params", input, key], value, { held });
}

let visits = 0;

/** The text is sent at each pause, and all that is typed in one visit to the field is one step of undo. */
export function TextField(props: Props) {
  const text = props.image.text ?? "";
  const [draft, setDraft] = useState<string | null>(null);
  const gesture = useRef("");

  function commit() {
    if (draft !== null) changeText(props, "text", draft, gesture.current);
    setDraft(null);
  }

  const commitLatest = useEffectEvent(commit);
  useEffect(() => {
    if (draft === null) return;
    const timer = setTimeout(commitLatest, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft]);
  useEffect(() => () => commitLatest(), []);

  const shown = draft ?? text;
  return (
    <textarea
      aria-label={`Text of ${props.input}`}
      placeholder="Type the text"
      dir="auto"
      maxLength={MAX_LENGTH}
      rows={clamp(shown.split("\n").length, 2, 6)}
      value={shown}
      onFocus={({ target }) => {
        gesture.current = `text ${++visits}`;
        if (shown === NEW_TEXT) target.select();
      }}
      onChange={(event) => setDraft(event.target.value)}
      onBlur={commit}
    />
  );
}

export function FontField({ fonts, ...props }: Props & { fonts: string[] }) {
  const { font } = props.image;
  const isUploading = useUpload(({ name }) => name !== null);
  const paths = new Set([...fonts, ...(font ? [font] : [])]);
  const options: Option[] = [
    ["", "Built in"],
    ...[...paths].map((path): Option => [path, path.replace(/^media\//, "")]),
  ];

  async function addFont(file: File) {
    if (!isFontFile(file.name)) throw new Error(`“${file.name}” is no font. Choose a .ttf, .otf or .ttc file.`);
    changeText(props, "font", await upload(file));
  }

  return (
    <div className="fields">
      <Field label="font">
        <Select
          value={font ?? ""}
          options={options}
          onChange={(path) => changeText(props, "font", path || undefined)}
        />
      </Field>
      <FileButton accept=".ttf,.otf,.ttc,.otc" disabled={isUploading} onChoose={(file) => runAction(addFont(file))}>
        <Upload /> Add a font
      </FileButton>
    </div>
  );
}
