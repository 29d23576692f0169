import { ChevronDown } from "lucide-react";
import { useState } from "react";
import { Dialog } from "../../controls/Dialog";
import { Field } from "../../controls/fields";
import type { Effect } from "../../engine/protocol";
import type { Binding } from "../../scene/document";
import { startingParams } from "../../scene/images";
import { effectName, withEffect } from "../../scene/inputs";
import { describeSelector, regionsOf } from "../../scene/selectors";
import { suggestedDetail, useEffects } from "../../state/effects";
import { usePack } from "../../state/pack";
import { editBinding } from "../../state/sceneEdits";
import { EffectPicker } from "./EffectPicker";

/** A `detail` that the author chose stays. One that came with the old effect gives way to the new one's. */
function changeEffect(binding: Binding, next: Effect) {
  if (next.name === binding.effect) return;
  const isChosen = binding.detail !== undefined && binding.detail !== suggestedDetail(binding.effect);
  const detail = isChosen ? binding.detail : suggestedDetail(next.name);
  const changed = withEffect(binding, next, useEffects.getState().effects);
  const params = { ...startingParams(next.name, Boolean(binding.select?.id) && !binding.plane), ...changed.params };
  editBinding(binding.id, [], { ...changed, params, detail });
}

/** Names a binding's effect, and opens the picker to change it. */
export function EffectField({ binding }: { binding: Binding }) {
  const pack = usePack();
  const [isOpen, setIsOpen] = useState(false);
  const name = effectName(binding);
  return (
    <>
      <Field label="Effect">
        <button className="effect-field" aria-label={`Effect: ${name}`} onClick={() => setIsOpen(true)}>
          <span>{name}</span> <ChevronDown />
        </button>
      </Field>
      {isOpen && (
        <Dialog title="Change the effect" onClose={() => setIsOpen(false)}>
          <div className="effect-dialog">
            <EffectPicker
              regions={regionsOf(binding.select, pack)}
              target={describeSelector(binding.select, pack)}
              verb="Use"
              current={name}
              onChoose={(effect) => {
                changeEffect(binding, effect);
                setIsOpen(false);
              }}
            />
          </div>
        </Dialog>
      )}
    </>
  );
}
