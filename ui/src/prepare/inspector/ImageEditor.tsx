import { Toggle } from "../../controls/buttons";
import { Field, NumberInput, Select, type Option } from "../../controls/fields";
import { bulkSocket } from "../../engine/connection";
import { useQuery } from "../../engine/useQuery";
import {
  fitOf,
  hasFit,
  hasPlacement,
  isFontFile,
  isPictureFile,
  isSoundFile,
  newText,
  placedOn,
  placementOf,
  type Image,
} from "../../scene/images";
import { TERRAIN_PRESETS } from "../../scene/inputs";
import { useDesign } from "../../state/design";
import { usePack } from "../../state/pack";
import { useUpload } from "../../state/upload";
import type { InputProps } from "./InputEditor";
import { FontField, TextField } from "./TextEditor";

/** The pictures of a longer folder would bury the other clips, so it is offered only as a whole. */
const MAX_LISTED_PICTURES = 50;

/** Names an image's source in the list. All texts are one source. */
const keyOf = ({ clip, generator, layerRef, surface, text }: Image) =>
  JSON.stringify({ clip, generator, layerRef, surface, text: text === undefined ? undefined : "" });

function ClipTiming({
  image,
  hasSound,
  onChange,
}: {
  image: Image;
  hasSound: boolean;
  onChange: (image: Image) => void;
}) {
  const set = (parts: Image) => onChange({ ...image, ...parts });
  const volume = Number(image.sound ?? 0);
  return (
    <>
      <div className="fields">
        <Field label="start, s">
          <NumberInput
            value={image.start}
            placeholder="0"
            onCommit={(start) => set({ start })}
            onClear={() => set({ start: undefined })}
          />
        </Field>
        <div className="segments">
          <Toggle isOn={image.loop ?? true} onChange={(loops) => set({ loop: loops ? undefined : false })}>
            Loop
          </Toggle>
          {hasSound && (
            <Toggle isOn={volume > 0} onChange={(isOn) => set({ sound: isOn || undefined })}>
              Sound
            </Toggle>
          )}
        </div>
        {volume > 0 && (
          <Field label="volume">
            <NumberInput value={volume} min={0} max={4} onCommit={(sound) => set({ sound })} />
          </Field>
        )}
      </div>
      {volume > 0 && (image.rate ?? 1) !== 1 && <p className="caution">Its sound plays only at rate 1.</p>}
    </>
  );
}

export function ImageEditor({ binding, input, value, onChange }: InputProps) {
  const image = (value ?? {}) as Image;
  const uploading = useUpload((upload) => upload.name);
  const hasPhoto = usePack((pack) => pack.has_photo);
  const media = useQuery(() => bulkSocket.call("media.list"), uploading)?.clips ?? [];
  const clips = media.filter(({ path }) => !isFontFile(path) && !isSoundFile(path));
  const { bindings } = useDesign((design) => design.scene);
  const earlier = bindings.slice(
    0,
    bindings.findIndex(({ id }) => id === binding.id),
  );
  const longFolders = clips.filter(({ pictures = 0 }) => pictures > MAX_LISTED_PICTURES);
  const offered = clips.filter(({ path }) => !longFolders.some((folder) => path.startsWith(`${folder.path}/`)));
  const isFolder = image.fps !== undefined || clips.some(({ path, pictures }) => pictures && path === image.clip);
  const isText = image.text !== undefined;
  const paths = new Set([...offered.map(({ path }) => path), ...(image.clip ? [image.clip] : [])]);
  const sources: Option[] = [
    [keyOf({}), "None"],
    [keyOf({ text: "" }), "Text"],
    [keyOf({ surface: "photo" }), "The photo"],
    ...[...paths].map((clip): Option => [keyOf({ clip }), clip.replace(/^media\//, "")]),
    [keyOf({ generator: "terrain" }), "CRT terrain"],
    ...earlier.map(({ id }): Option => [keyOf({ layerRef: id }), `The light of ${id}`]),
  ];

  function chooseSource(key: string) {
    if (key === keyOf({})) return onChange(null);
    const chosen = key === keyOf({ text: "" }) ? newText(Boolean(binding.select?.id)) : (JSON.parse(key) as Image);
    // Another clip takes the old one's place in time.
    if (chosen.clip) Object.assign(chosen, { start: image.start, loop: image.loop, sound: image.sound });
    onChange(binding.plane ? placedOn(chosen, "plane") : chosen);
  }

  const choice = (key: "fit" | "preset" | "align", options: string[], shown = image[key] ?? options[0]!) => (
    <Field label={key}>
      <Select value={shown} options={options} onChange={(chosen) => onChange({ ...image, [key]: chosen })} />
    </Field>
  );
  const textProps = { id: binding.id, input: input.name, image };
  return (
    <>
      <div className="row">
        <span className="input-name">{input.name}</span>
        <Select
          className="grow"
          aria-label={`Source of ${input.name}`}
          value={keyOf(image)}
          options={sources}
          onChange={chooseSource}
        />
      </div>
      {hasPlacement(image) && (
        <div className="stack nested">
          {isText && <TextField {...textProps} />}
          {isText && <FontField {...textProps} fonts={media.map(({ path }) => path).filter(isFontFile)} />}
          <div className="fields">
            {isText && choice("align", ["left", "center", "right"], image.align ?? "center")}
            <Field label="placement">
              <Select
                value={placementOf(image)}
                options={["region", "canvas", "plane"]}
                onChange={(placement) => onChange(placedOn(image, placement))}
              />
            </Field>
            {hasFit(image) && choice("fit", ["contain", "cover", "fill"], fitOf(image))}
            {image.generator && choice("preset", TERRAIN_PRESETS)}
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
          {image.clip && !isPictureFile(image.clip) && (
            <ClipTiming image={image} hasSound={!isFolder} onChange={onChange} />
          )}
          {image.surface && !hasPhoto && <p className="caution">This pack has no photo. Import one under Cut.</p>}
        </div>
      )}
    </>
  );
}
