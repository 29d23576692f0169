import { Field, NumberInput, Select, type Option } from "../../controls/fields";
import { bulkSocket } from "../../engine/connection";
import { useQuery } from "../../engine/useQuery";
import { TERRAIN_PRESETS } from "../../scene/inputs";
import { useDesign } from "../../state/design";
import { useUpload } from "../../state/upload";
import type { InputProps } from "./InputEditor";

interface Image {
  clip?: string;
  generator?: string;
  layerRef?: string;
  placement?: string;
  fit?: string;
  rate?: number;
  fps?: number;
  preset?: string;
}

/** The pictures of a longer folder would bury the other clips, so it is offered only as a whole. */
const MAX_LISTED_PICTURES = 50;

const keyOf = ({ clip, generator, layerRef }: Image) => JSON.stringify({ clip, generator, layerRef });

export function ImageEditor({ binding, input, value, onChange }: InputProps) {
  const image = (value ?? {}) as Image;
  const uploading = useUpload((upload) => upload.name);
  const clips = useQuery(() => bulkSocket.call("media.list"), uploading)?.clips ?? [];
  const { bindings } = useDesign((design) => design.scene);
  const earlier = bindings.slice(
    0,
    bindings.findIndex(({ id }) => id === binding.id),
  );
  const longFolders = clips.filter(({ pictures = 0 }) => pictures > MAX_LISTED_PICTURES);
  const offered = clips.filter(({ path }) => !longFolders.some((folder) => path.startsWith(`${folder.path}/`)));
  const isFolder = image.fps !== undefined || clips.some(({ path, pictures }) => pictures && path === image.clip);
  const paths = new Set([...offered.map(({ path }) => path), ...(image.clip ? [image.clip] : [])]);
  const sources: Option[] = [
    [keyOf({}), "None"],
    ...[...paths].map((clip): Option => [keyOf({ clip }), clip.replace(/^media\//, "")]),
    [keyOf({ generator: "terrain" }), "CRT terrain"],
    ...earlier.map(({ id }): Option => [keyOf({ layerRef: id }), `The light of ${id}`]),
  ];
  const choice = (key: "placement" | "fit" | "preset", options: string[]) => (
    <Field label={key}>
      <Select
        value={image[key] ?? options[0]!}
        options={options}
        onChange={(chosen) => onChange({ ...image, [key]: chosen })}
      />
    </Field>
  );
  return (
    <>
      <div className="row">
        <span className="input-name">{input.name}</span>
        <Select
          className="grow"
          aria-label={`Source of ${input.name}`}
          value={keyOf(image)}
          options={sources}
          onChange={(key) => onChange(key === keyOf({}) ? null : JSON.parse(key))}
        />
      </div>
      {(image.clip ?? image.generator) && (
        <div className="fields nested">
          {choice("placement", ["region", "canvas"])}
          {image.clip ? choice("fit", ["contain", "cover"]) : choice("preset", TERRAIN_PRESETS)}
          {image.clip && (
            <Field label="rate">
              <NumberInput value={image.rate ?? 1} onCommit={(rate) => onChange({ ...image, rate })} />
            </Field>
          )}
          {isFolder && (
            <Field label="fps">
              <NumberInput
                value={image.fps ?? 30}
                min={0.001}
                max={1000}
                onCommit={(fps) => onChange({ ...image, fps })}
              />
            </Field>
          )}
        </div>
      )}
    </>
  );
}
