import { Code, Trash2 } from "lucide-react";
import { Field, NumberInput, Select, TextInput } from "../../controls/fields";
import type { Uv } from "../../engine/protocol";
import { freeName, layerRefsTo, type Binding } from "../../scene/document";
import { DETAIL, inputsOf, OPACITY } from "../../scene/inputs";
import { useDesign } from "../../state/design";
import { useEffects } from "../../state/effects";
import { runAction } from "../../state/notices";
import { usePack } from "../../state/pack";
import { editBinding, setParam } from "../../state/sceneEdits";
import { copyOverrides } from "../authoring";
import { useProblemsOf } from "../BindingProblems";
import { openShader } from "../code/ShaderCode";
import { EffectField } from "../effects/EffectField";
import { PlaneControl } from "../plane/PlaneControl";
import { useSelection } from "../selection";
import { InputEditor } from "./InputEditor";
import { SelectorEditor } from "./SelectorEditor";

function OriginEditor({ origin, onChange }: { origin: string | Uv; onChange: (origin: string | Uv) => void }) {
  const isPoint = typeof origin !== "string";
  return (
    <div className="fields">
      <Field label="Spreads from">
        <Select
          value={isPoint ? "point" : origin}
          options={[
            ["centroid", "The middle"],
            ["base", "The base"],
            ["point", "A point"],
          ]}
          onChange={(kind) => onChange(kind === "point" ? [0.5, 0.5] : kind)}
        />
      </Field>
      {isPoint &&
        ["across", "down"].map((label, axis) => (
          <Field key={label} label={label}>
            <NumberInput
              value={origin[axis]}
              min={0}
              max={1}
              onCommit={(value) => onChange(origin.with(axis, value) as Uv)}
            />
          </Field>
        ))}
    </div>
  );
}

/** It offers only what the effect declares, so it cannot write a scene that names something unknown. */
export function Inspector({ binding }: { binding: Binding }) {
  const effects = useEffects((catalogue) => catalogue.effects);
  const effect = effects.find(({ name }) => name === binding.effect);
  const inputs = inputsOf(binding, effects);
  const hasPhoto = usePack((pack) => pack.has_photo);
  const hasImage = inputs.some(({ type }) => type === "image");
  const planeControl = <PlaneControl binding={binding} inputs={inputs} />;
  const problems = useProblemsOf(binding.id);
  // A value of the wrong shape cannot be shown. Its problem offers to reset it.
  const soundValueOf = (input: string) =>
    problems.some(({ severity, path }) => severity === "error" && path[2] === "params" && path[3] === input)
      ? undefined
      : binding.params?.[input];

  function rename(wanted: string) {
    if (!wanted || wanted === binding.id) return;
    const { scene } = useDesign.getState();
    const id = freeName(wanted, [...scene.bindings, ...scene.post]);
    editBinding(binding.id, ["id"], id, { copies: layerRefsTo(binding.id, scene) });
    useSelection.setState({ binding: id });
    runAction(copyOverrides(binding.id, id));
  }

  return (
    <div className="inspector">
      <div className="fields">
        <Field label="Name">
          <TextInput value={binding.id} onCommit={rename} />
        </Field>
        <EffectField binding={binding} />
      </div>
      <SelectorEditor id={binding.id} select={binding.select} />
      {effect?.origin && (
        <OriginEditor
          origin={binding.origin ?? effect.origin}
          onChange={(origin) => editBinding(binding.id, ["origin"], origin)}
        />
      )}
      {hasImage && planeControl}
      {inputs.map((input) => (
        <InputEditor
          key={input.name}
          binding={binding}
          input={input}
          value={soundValueOf(input.name)}
          onChange={(value) => setParam(binding.id, input.name, value)}
        />
      ))}
      <InputEditor
        binding={binding}
        input={OPACITY}
        value={binding.opacity}
        onChange={(value) => editBinding(binding.id, ["opacity"], value)}
      />
      <InputEditor
        binding={binding}
        input={DETAIL}
        value={binding.detail}
        onChange={(value) => editBinding(binding.id, ["detail"], value)}
      />
      {!hasPhoto && (
        <p className="hint input-note">Detail needs a photo, and this pack has none. Import one under Cut.</p>
      )}
      {!hasImage && planeControl}
      <div className="row">
        {effect && (
          <button className="quiet" onClick={() => openShader(effect.name)}>
            <Code /> Edit the shader
          </button>
        )}
        <span className="grow" />
        <button className="quiet" onClick={() => editBinding(binding.id, [], undefined)}>
          <Trash2 /> Remove
        </button>
      </div>
    </div>
  );
}
