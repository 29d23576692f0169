import { memo } from "react";
import { Field, NumberInput, Select, type Option } from "../../controls/fields";
import type { Selector } from "../../scene/document";
import { isExactly, selectorKey, selectorOptions } from "../../scene/selectors";
import { runAction } from "../../state/notices";
import { usePack } from "../../state/pack";
import { editBinding } from "../../state/sceneEdits";
import { selectorOrNewGroup } from "../authoring";
import { useSelection } from "../selection";

const SELECTION = "selection";
const PICKS: Option[] = [
  ["", "All at once"],
  ["random_each", "One at a time"],
  ["random_static", "One, for good"],
];

function pickOf(mode: string): Selector["pick"] {
  if (mode === "random_each") return { mode, rate: { driver: "clock.bars", n: 4 } };
  return mode === "random_static" ? { mode } : undefined;
}

interface Props {
  id: string;
  select?: Selector;
}

/** It lists every region, so it must not render again when one of the binding's inputs is dragged. */
export const SelectorEditor = memo(function SelectorEditor({ id, select = {} }: Props) {
  const pack = usePack();
  const regions = useSelection((selection) => selection.regions);
  const { pick } = select;
  const options = selectorOptions(select, pack);
  if (regions.length > 0 && !isExactly(select, regions, pack))
    options.unshift([SELECTION, `The selection (${regions.length})`]);

  const onChange = (changed: Selector) => editBinding(id, ["select"], changed);

  async function choose(key: string) {
    const chosen = key === SELECTION ? await selectorOrNewGroup(regions, id) : (JSON.parse(key) as Selector);
    onChange({ ...chosen, pick });
  }

  const rate = pick?.rate;
  const [rateKey, rateLabel] =
    rate?.driver === "clock.phase" ? ["rate", "Hz"] : ["n", rate?.driver === "clock.beats" ? "beats" : "bars"];
  return (
    <div className="fields">
      <Field label="Regions">
        <Select value={selectorKey(select)} options={options} onChange={(key) => runAction(choose(key))} />
      </Field>
      <Field label="Lit">
        <Select
          value={pick?.mode ?? ""}
          options={PICKS}
          onChange={(mode) => onChange({ ...select, pick: pickOf(mode) })}
        />
      </Field>
      {pick && rate && (
        <Field label={rateLabel}>
          <NumberInput
            value={rate[rateKey] as number | undefined}
            min={0.001}
            onCommit={(value) => onChange({ ...select, pick: { ...pick, rate: { ...rate, [rateKey]: value } } })}
          />
        </Field>
      )}
    </div>
  );
});
