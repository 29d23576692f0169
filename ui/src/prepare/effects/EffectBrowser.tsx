import { startingParams } from "../../scene/images";
import { describeSelector, selectorFor } from "../../scene/selectors";
import { runAction } from "../../state/notices";
import { usePack } from "../../state/pack";
import { addBinding } from "../authoring";
import { useSelection } from "../selection";
import { EffectPicker } from "./EffectPicker";

/** The Effects tab, which makes a new binding on the picked regions. */
export function EffectBrowser() {
  const regions = useSelection((selection) => selection.regions);
  const pack = usePack();
  const select = selectorFor(regions, pack);
  return (
    <EffectPicker
      regions={regions}
      target={select ? describeSelector(select, pack) : `${regions.length} regions`}
      verb="Bind"
      onChoose={({ name }) => runAction(addBinding(name, regions, startingParams(name, regions.length === 1)))}
    />
  );
}
