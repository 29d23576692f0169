import { Trash2 } from "lucide-react";
import { Fader } from "../controls/Fader";
import { linear, percent } from "../controls/scale";
import type { Alignment } from "../engine/protocol";
import { removeChosenHandle, resetCorner, setRadius, type Chosen } from "./alignment";

const RADIUS = linear({ min: 0.02, max: 1, step: 0.01 });

/** A corner cannot be removed: the four of them are the perspective. */
export function HandleActions({ alignment, chosen }: { alignment: Alignment; chosen: Chosen }) {
  if (typeof chosen === "number") return <button onClick={() => resetCorner(chosen)}>Reset corner</button>;
  const handle = alignment.points.find(({ id }) => id === chosen);
  if (!handle) return null;
  return (
    <>
      <Fader
        label="Radius"
        value={handle.radius}
        scale={RADIUS}
        format={percent}
        onChange={(radius) => setRadius(handle.id, radius)}
      />
      <button aria-label="Remove handle" onClick={removeChosenHandle}>
        <Trash2 /> <span>Remove handle</span>
      </button>
    </>
  );
}
