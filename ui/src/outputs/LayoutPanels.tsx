import { useAlign, withParts } from "../align/alignment";
import { RemoveButton, Toggle } from "../controls/buttons";
import { Field, NumberInput, Select, TextInput } from "../controls/fields";
import { percent } from "../controls/scale";
import type { Output, Size, Uv, UvBox } from "../engine/protocol";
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
import { movedView, useDraftedOutputs, type Grip } from "./viewDraft";

export function OutputPanel() {
  const { outputs, chosen } = useOutputs();
  const { id, stack } = chosen.settings;
  // A stack is a pair.
  const others = outputs.filter((output) => output !== chosen);
  const paired = others.flatMap(({ settings }) => (settings.stack ? [settings.id, settings.stack] : []));
  const partners = paired.includes(id) ? [] : others.map(idOf).filter((other) => !paired.includes(other));
  return (
    <section key={id} className="stack output-panel" aria-label="This output">
      <div className="fields">
        <Field label="Name">
          <TextInput value={id} onCommit={(name) => renameOutput(id, name)} />
        </Field>
        <Toggle
          isOn={isEnabled(chosen)}
          title="While it is off it is black, and its neighbours take over"
          onChange={(isOn) => void changeOutput(id, { enabled: isOn ? undefined : false })}
        >
          Enabled
        </Toggle>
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
  function field(label: string, axis: 0 | 1, share: number, grip: Grip) {
    function commit(pixels: number) {
      const offset = [0, 0].with(axis, pixels / canvas[axis] - share) as Uv;
      setView(idOf(output), movedView(view, grip, offset));
    }
    return (
      <Field label={label}>
        <NumberInput value={Math.round(share * canvas[axis])} min={0} max={canvas[axis]} isWhole onCommit={commit} />
      </Field>
    );
  }
  return (
    <div key={idOf(output)} className="fields">
      {field("Left", 0, view[0], [-1, 0])}
      {field("Right", 0, view[2], [1, 0])}
      {field("Top", 1, view[1], [0, -1])}
      {field("Bottom", 1, view[3], [0, 1])}
    </div>
  );
}

/** An overlap is measured across its narrow way, which is the way that the blend runs. */
function describeOverlap(view: UvBox, other: Output, canvas: Size) {
  const box = overlapOf(view, other.view);
  if (!box) return [];
  if (isSame(box, view)) return `${isSame(view, other.view) ? "Has the view of" : "Lies within"} ${idOf(other)}`;
  const lengthOf = (of: UvBox, axis: 0 | 1) => of[axis + 2]! - of[axis];
  const shareAlong = (axis: 0 | 1) => lengthOf(box, axis) / lengthOf(view, axis);
  const axis = shareAlong(0) <= shareAlong(1) ? 0 : 1;
  return `Overlaps ${idOf(other)} by ${Math.round(lengthOf(box, axis) * canvas[axis])} px, ${percent(shareAlong(axis))}`;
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
  const hasAligned = outputs.some((output) => isAligned(withParts(output.alignment, unconfirmed.get(idOf(output)))));
  const overlaps = outputs
    .filter((other) => other !== chosen && isEnabled(other))
    .flatMap((other) => describeOverlap(chosen.view, other, canvas));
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
      {hasAligned && <KeepPicture />}
      <h3>Arrange all</h3>
      <Presets outputs={outputs} />
    </section>
  );
}
