import { Magnet } from "lucide-react";
import type { CSSProperties } from "react";
import { Toggle } from "../controls/buttons";
import { COLORS } from "./canvas/paint";
import { BANDS, useOptions } from "./store";

export function SnapOptions() {
  const options = useOptions();
  const toggle = (name: "snaps" | "beats" | (typeof BANDS)[number]) => ({
    isOn: options[name],
    onChange: (isOn: boolean) => useOptions.setState({ [name]: isOn }),
  });
  return (
    <div className="snap-options" role="group" aria-label="Snapping" data-off={!options.snaps || undefined}>
      <div className="segments">
        <Toggle
          title="Snap to markers, keys, the playhead and what is chosen here. Hold Alt to suspend it"
          {...toggle("snaps")}
        >
          <Magnet /> Snap
        </Toggle>
        <Toggle aria-label="Snap to beats" {...toggle("beats")}>
          Beats
        </Toggle>
      </div>
      <div className="segments bands">
        {BANDS.map((band) => (
          <Toggle
            key={band}
            aria-label={`Snap to ${band} onsets`}
            title={`Snap to ${band} onsets`}
            style={{ "--band": COLORS[band] } as CSSProperties}
            {...toggle(band)}
          >
            {band}
          </Toggle>
        ))}
      </div>
    </div>
  );
}
