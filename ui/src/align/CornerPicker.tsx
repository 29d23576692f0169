import { Toggle } from "../controls/buttons";
import { useAlign } from "./alignment";
import { chooseForKeys } from "./keys";
import { CORNER_NAMES } from "./parts";

/** Chooses what the pad nudges, with no touch on the picture, where a slip would drag the corner. */
export function CornerPicker() {
  const chosen = useAlign((align) => align.chosen);
  return (
    <div className="corner-picker" role="group" aria-label="What to nudge">
      {CORNER_NAMES.map((name, corner) => (
        <Toggle
          key={name}
          aria-label={`Choose the ${name.toLowerCase()}`}
          isOn={chosen === corner}
          onChange={() => chooseForKeys(corner)}
        >
          <svg viewBox="0 0 20 20" style={{ rotate: `${corner * 90}deg` }}>
            <path d="M4 16V4h12" />
          </svg>
        </Toggle>
      ))}
      <Toggle aria-label="Choose all of the picture" isOn={chosen === null} onChange={() => chooseForKeys(null)}>
        All
      </Toggle>
    </div>
  );
}
