import { Code, Trash2 } from "lucide-react";
import { Field, NumberInput, Select, TextInput } from "../../controls/fields";
import type { Uv } from "../../engine/protocol";
import { freeName, layerRefsTo, type Binding } from "../../scene/document";
import { effectName, inputsOf, OPACITY, withEffect } from "../../scene/inputs";
import { editScene, setParam, useDesign } from "../../state/design";
import { useEffects } from "../../state/effects";
import { openShader } from "../code/ShaderCode";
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
export function Inspector({ binding, index }: { binding: Binding; index: number }) {
  const effects = useEffects((catalogue) => catalogue.effects);
  const effect = effects.find(({ name }) => name === binding.effect);
  const path = ["bindings", index];

  function rename(wanted: string) {
    if (!wanted || wanted === binding.id) return;
    const { scene } = useDesign.getState();
    const id = freeName(wanted, [...scene.bindings, ...scene.post]);
    editScene([...path, "id"], id, layerRefsTo(binding.id, scene));
    useSelection.setState({ binding: id });
  }

  function changeEffect(name: string) {
    const next = effects.find((effect) => effect.name === name);
    if (next) editScene(path, withEffect(binding, next, effects));
  }

  return (
    <div className="inspector">
      <div className="fields">
        <Field label="Name">
          <TextInput value={binding.id} onCommit={rename} />
        </Field>
        <Field label="Effect">
          <Select value={effectName(binding)} options={effects.map(({ name }) => name)} onChange={changeEffect} />
        </Field>
      </div>
      <SelectorEditor id={binding.id} index={index} select={binding.select} />
      {effect?.origin && (
        <OriginEditor
          origin={binding.origin ?? effect.origin}
          onChange={(origin) => editScene([...path, "origin"], origin)}
        />
      )}
      {inputsOf(binding, effects).map((input) => (
        <InputEditor
          key={input.name}
          binding={binding}
          input={input}
          value={binding.params?.[input.name]}
          onChange={(value) => setParam(index, input.name, value)}
        />
      ))}
      <InputEditor
        binding={binding}
        input={OPACITY}
        value={binding.opacity}
        onChange={(value) => editScene([...path, "opacity"], value)}
      />
      <div className="row">
        {effect && (
          <button className="quiet" onClick={() => openShader(effect.name)}>
            <Code /> Edit the shader
          </button>
        )}
        <span className="grow" />
        <button className="quiet" onClick={() => editScene(path, undefined)}>
          <Trash2 /> Remove
        </button>
      </div>
    </div>
  );
}
