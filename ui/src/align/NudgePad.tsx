import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp } from "lucide-react";
import { memo, useEffect, useState } from "react";
import { useArrowKeys } from "../controls/arrowKeys";
import type { Uv } from "../engine/protocol";
import { nudge } from "./alignment";

const HOLD_MS = 500;
const REPEAT_MS = 90;
const ARROWS = [
  { name: "up", Icon: ArrowUp, right: 0, down: -1 },
  { name: "left", Icon: ArrowLeft, right: -1, down: 0 },
  { name: "right", Icon: ArrowRight, right: 1, down: 0 },
  { name: "down", Icon: ArrowDown, right: 0, down: 1 },
];

/** The arrow keys, for a tablet. A button that is held repeats. The arrows are lit while the keys act too. */
export const NudgePad = memo(function NudgePad() {
  const [pixels, setPixels] = useState(1);
  const areKeysOn = useArrowKeys((keys) => keys.areOn);
  const [held, setHeld] = useState<Uv | null>(null);
  useEffect(() => {
    if (!held) return;
    let timer = setTimeout(function repeat() {
      nudge(held);
      timer = setTimeout(repeat, REPEAT_MS);
    }, HOLD_MS);
    return () => clearTimeout(timer);
  }, [held]);
  return (
    <div className="nudge-pad" data-keys={areKeysOn || undefined}>
      {ARROWS.map(({ name, Icon, right, down }) => (
        <button
          key={name}
          style={{ gridArea: name }}
          data-repeats
          aria-label={`Nudge ${name}`}
          onClick={() => nudge([right * pixels, down * pixels])}
          onPointerDown={() => setHeld([right * pixels, down * pixels])}
          onPointerUp={() => setHeld(null)}
          onPointerLeave={() => setHeld(null)}
          onContextMenu={(event) => event.preventDefault()}
        >
          <Icon />
        </button>
      ))}
      <button className="nudge-step" title="Change the step" onClick={() => setPixels(pixels === 1 ? 10 : 1)}>
        {pixels} px
      </button>
    </div>
  );
});
