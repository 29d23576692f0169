import { Pin, PinOff } from "lucide-react";
import type { Binding } from "../../scene/document";
import type { Input } from "../../scene/inputs";
import { pinned } from "../../scene/plane";
import { usePack } from "../../state/pack";
import { editBinding } from "../../state/sceneEdits";

export function PlaneControl({ binding, inputs }: { binding: Binding; inputs: Input[] }) {
  const hasImage = inputs.some(({ type }) => type === "image");
  if (!binding.plane)
    return (
      <div className="row">
        <button onClick={() => editBinding(binding.id, [], pinned(binding, inputs, usePack.getState()))}>
          <Pin /> Pin to a wall
        </button>
        <span className="hint grow">{hasImage ? "In true perspective" : "If the effect draws on a plane"}</span>
      </div>
    );
  return (
    <div className="row">
      <button onClick={() => editBinding(binding.id, ["plane"], undefined)}>
        <PinOff /> Unpin
      </button>
      <span className="hint grow">Drag its corners, or its middle</span>
    </div>
  );
}
