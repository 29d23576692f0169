import { useState } from "react";
import { useAlign, withParts } from "../align/alignment";
import { RemoveButton, Toggle } from "../controls/buttons";
import { Field, Select, TextInput } from "../controls/fields";
import { PixelField } from "../controls/PixelField";
import { percent } from "../controls/scale";
import type { Alignment, Output, Size, UvBox } from "../engine/protocol";
import { useChannel } from "../engine/telemetry";
import { asSentence } from "../scene/problems";
import { isSame } from "../state/merge";
import { idOf, isEnabled } from "../state/outputs";
import { PolledDisplaySelect } from "./DisplaySelect";
import {
  arrange,
  changeOutput,
  isAligned,
  removeOutput,
  renameOutput,
  setView,
  stackOn,
  useKeepsPicture,
} from "./edits";
import { overlapOf, presetOf, PRESETS, presetViews, type Preset } from "./layouts";
import { useOutputs } from "./list";
import { MIN_SIDE, useDraftedOutputs } from "./viewDraft";

const EDGES = ["Left", "Top", "Right", "Bottom"];
/** A view's shape is worth a word once it differs from its projector's by this factor. */
const NOTABLE_STRETCH = 1.2;

/** What is doubtful in outputs.json, such as a misspelt key. */
function FileWarnings() {
  const { warnings } = useChannel("outputs")!;
  if (warnings.length === 0) return null;
  return (
    <ul className="stack" aria-label="Warnings of outputs.json">
      {warnings.map((warning, index) => (
        <li key={index} className="caution">
          {asSentence(`In outputs.json, ${warning}`)}
        </li>
      ))}
    </ul>
  );
}

/** A name that is refused stays in the field, with its cause under it. */
function NameField({ id }: { id: string }) {
  const [typed, setTyped] = useState<{ name: string; fault?: string }>();
  function rename(name: string) {
    setTyped({ name });
    renameOutput(id, name, (fault) => setTyped((now) => (now?.name === name ? { name, fault } : now)));
  }
  return (
    <>
      <Field label="Name">
        <TextInput value={typed?.name ?? id} title={id} aria-invalid={Boolean(typed?.fault)} onCommit={rename} />
      </Field>
      {typed?.fault && (
        <p className="caution" role="alert">
          Not applied. {typed.fault}
        </p>
      )}
    </>
  );
}

export function OutputPanel() {
  const { outputs, chosen } = useOutputs();
  const { id, stack } = chosen.settings;
  // A stack is a pair.
  const others = outputs.filter((output) => output !== chosen);
  const paired = others.flatMap(({ settings }) => (settings.stack ? [settings.id, settings.stack] : []));
  const partners = paired.includes(id) ? [] : others.map(idOf).filter((other) => !paired.includes(other));
  return (
    <section key={id} className="stack output-panel" aria-label="This output">
      <FileWarnings />
      <NameField id={id} />
      <div className="row">
        <Toggle
          isOn={isEnabled(chosen)}
          title="While it is off it is black, and its neighbours take over"
          onChange={(isOn) => void changeOutput(id, { enabled: isOn ? undefined : false })}
        >
          Enabled
        </Toggle>
        <span className="grow" />
        {outputs.length > 1 && <RemoveButton label={`Remove ${id}`} onRemove={() => removeOutput(id)} />}
      </div>
      <PolledDisplaySelect output={chosen} />
      {partners.length > 0 && (
        <Field label="Stacked on, to double the light">
          <Select
            value={stack ?? ""}
            options={[["", "No other output"], ...partners]}
            onChange={(partner) => stackOn(id, partner || undefined)}
          />
        </Field>
      )}
    </section>
  );
}

function ViewFields({ output, canvas }: { output: Output; canvas: Size }) {
  const { view } = output;
  /** `edge` is an index into the view. */
  function field(edge: number) {
    const side = canvas[edge % 2]!;
    const [opposite, direction] = edge < 2 ? [edge + 2, -1] : [edge - 2, 1];
    const limit = Math.round((view[opposite]! + direction * MIN_SIDE) * side);
    const fault = `${EDGES[edge]} must be ${limit} or ${direction > 0 ? "more" : "less"}, or too little of the view is left.`;
    return (
      <PixelField
        label={EDGES[edge]!}
        share={view[edge]!}
        side={side}
        faultOf={(pixels) => (direction * (pixels - limit) < 0 ? fault : undefined)}
        onCommit={(share) => setView(idOf(output), view.with(edge, share) as UvBox)}
      />
    );
  }
  return (
    <div key={idOf(output)} className="fields">
      {field(0)}
      {field(2)}
      {field(1)}
      {field(3)}
    </div>
  );
}

/** An overlap is measured across its narrow way, which is the way that the blend runs. */
function describeOverlap({ view, settings }: Output, other: Output, canvas: Size) {
  const box = overlapOf(view, other.view);
  if (!box) return [];
  if (other.settings.stack === settings.id) return `${idOf(other)} is stacked on it`;
  if (settings.stack === idOf(other)) return `Is stacked on ${idOf(other)}`;
  if (isSame(box, view)) return `${isSame(view, other.view) ? "Has the same view as" : "Lies within"} ${idOf(other)}`;
  const lengthOf = (of: UvBox, axis: 0 | 1) => of[axis + 2]! - of[axis];
  const shareAlong = (axis: 0 | 1) => lengthOf(box, axis) / lengthOf(view, axis);
  const axis = shareAlong(0) <= shareAlong(1) ? 0 : 1;
  return `Overlaps ${idOf(other)} by ${Math.round(lengthOf(box, axis) * canvas[axis])} px, ${percent(shareAlong(axis))}`;
}

/** An alignment sets the picture's shape on the wall, so nothing is said of an output that has one. */
function describeShape(view: UvBox, alignment: Alignment, canvas: Size) {
  const size = canvas.map((side, axis) => Math.round((view[axis + 2]! - view[axis]!) * side)) as Size;
  const widening = alignment.output[0] / alignment.output[1] / (size[0] / size[1]);
  const factor = Math.max(widening, 1 / widening);
  if (isAligned(alignment) || factor < NOTABLE_STRETCH) return undefined;
  const result = {
    stretch: `the picture is ${factor.toFixed(1)} times too ${widening > 1 ? "wide" : "tall"} until it is aligned`,
    fit: `the picture uses only ${percent(1 / factor)} of its pixels`,
    fill: `only ${percent(1 / factor)} of the view is shown`,
  }[alignment.fit];
  return `The view is ${size.join(" × ")} and the projector ${alignment.output.join(" × ")}, so ${result}.`;
}

function Presets({ outputs }: { outputs: Output[] }) {
  const current = presetOf(outputs.map(({ settings }) => settings));
  // A grid of two is the same as a row.
  const presets = (Object.keys(PRESETS) as Preset[]).filter((preset) => preset !== "grid" || outputs.length > 2);
  return (
    <div className="presets" role="group" aria-label="Arrange all">
      {presets.map((preset) => (
        <Toggle key={preset} isOn={preset === current} onChange={() => arrange(preset)}>
          <svg viewBox="-1 -1 42 26">
            {presetViews(preset, outputs.length).map(([x0, y0, x1, y1], index) => (
              <rect key={index} x={x0 * 40} y={y0 * 24} width={(x1 - x0) * 40} height={(y1 - y0) * 24} />
            ))}
          </svg>
          {PRESETS[preset]}
        </Toggle>
      ))}
    </div>
  );
}

function KeepPicture() {
  const isOn = useKeepsPicture();
  return (
    <>
      <Toggle isOn={isOn} onChange={(isOn) => useKeepsPicture.setState(isOn)}>
        Keep aligned pictures in place
      </Toggle>
      <p className="hint">
        {isOn
          ? "A new view shows more or less of the picture, and moves nothing on the wall."
          : "A new view is stretched between the same corners, so the picture moves."}
      </p>
    </>
  );
}

export function ViewPanel() {
  const { outputs, chosen, canvas } = useDraftedOutputs();
  const unconfirmed = useAlign((align) => align.unconfirmed);
  const alignmentOf = (output: Output) => withParts(output.alignment, unconfirmed.get(idOf(output)));
  const hasAligned = outputs.map(alignmentOf).some(isAligned);
  const shape = describeShape(chosen.view, alignmentOf(chosen), canvas);
  const overlaps = outputs
    .filter((other) => other !== chosen && isEnabled(other))
    .flatMap((other) => describeOverlap(chosen, other, canvas));
  return (
    <section className="stack view-panel" aria-label="View">
      <h3>View · canvas {canvas.join(" × ")}</h3>
      <ViewFields output={chosen} canvas={canvas} />
      <ul className="hint" aria-label="Overlaps">
        {overlaps.map((text) => (
          <li key={text}>{text}</li>
        ))}
        {overlaps.length === 0 && <li>Overlaps no other output</li>}
      </ul>
      {shape && (
        <p className="caution" role="status" aria-label="Shape">
          {shape}
        </p>
      )}
      {hasAligned && <KeepPicture />}
      <h3>Arrange all</h3>
      <Presets outputs={outputs} />
    </section>
  );
}
