import { Sparkles, X } from "lucide-react";
import { memo, useEffect, useRef, useState } from "react";
import { IconButton, Toggle } from "../controls/buttons";
import { NameForm, SearchInput } from "../controls/fields";
import type { Layer } from "../engine/protocol";
import { describeSelector, isExactly, regionsOf, setsOf } from "../scene/selectors";
import { useDesign } from "../state/design";
import { changeIdentity } from "../state/identity";
import { runAction } from "../state/notices";
import { nameOf, usePack } from "../state/pack";
import { groupRegions, ungroup } from "./groups";
import { ReliefFader } from "./ReliefFader";
import { highlighting, hoverRegion, pickRegion, selectRegions, useSelection } from "./selection";

const RegionChip = memo(function RegionChip({ layer }: { layer: Layer }) {
  const isSelected = useSelection(({ regions }) => regions.includes(layer.id));
  const isHovered = useSelection(({ hoveredRegion }) => hoveredRegion === layer.id);
  const isOnly = useSelection(({ regions }) => regions.length === 1 && regions[0] === layer.id);
  const chip = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isOnly) chip.current?.scrollIntoView({ block: "nearest" });
  }, [isOnly]);
  return (
    <button
      ref={chip}
      className="chip"
      aria-pressed={isSelected}
      data-on-hovered={isHovered || undefined}
      onPointerEnter={() => hoverRegion(layer.id)}
      onPointerLeave={() => hoverRegion(null)}
      onClick={(event) => pickRegion(layer.id, event)}
    >
      {nameOf(layer)}
    </button>
  );
});

/** Region names are shown here and not on the surface, where a centroid can fall outside a thin region. */
export function RegionCaption() {
  const pack = usePack();
  const { bindings } = useDesign((design) => design.scene);
  const layer = useSelection(({ hoveredRegion, regions }) => {
    const id = hoveredRegion ?? (regions.length === 1 ? regions[0] : null);
    return pack.layers.find((layer) => layer.id === id);
  });
  const count = useSelection(({ regions }) => regions.length);
  const total = count || pack.layers.length;
  const lights = layer ? bindings.filter(({ select }) => regionsOf(select, pack).includes(layer.id)) : [];
  const detail = layer
    ? lights.length > 0
      ? `lit by ${lights.map(({ id }) => id).join(", ")}`
      : "dark"
    : count > 0
      ? "selected"
      : "Pick one on the surface, or drag a box round several";
  return (
    <p className="caption grow" role="status" aria-label="Region">
      <b>{layer ? nameOf(layer) : total === 1 ? "1 region" : `${total} regions`}</b> <span>{detail}</span>
    </p>
  );
}

function SelectionActions({ regions }: { regions: string[] }) {
  const pack = usePack();
  const only = regions.length === 1 ? pack.layers.find(({ id }) => id === regions[0]) : undefined;
  // A group that the pack itself declares cannot be removed.
  const group = pack.groups.find(({ id, source }) => source === "identity" && isExactly({ group: id }, regions, pack));
  const numbered = (name: string) =>
    regions.map((id, index) => [id, only ? name || null : `${name} ${index + 1}`] as const);
  return (
    <div className="row wrap">
      <button className="primary" onClick={() => useSelection.setState({ tab: "effects" })}>
        <Sparkles /> Bind an effect
      </button>
      <NameForm
        key={only?.id}
        label={only ? "Region name" : "Name, to be numbered"}
        action="Name"
        initial={only?.label ?? ""}
        onSubmit={(name) => changeIdentity({ labels: Object.fromEntries(numbered(name)) })}
      />
      <NameForm label="Group name" action="Group" onSubmit={(name) => groupRegions(name, regions)} />
      {group && (
        <button className="quiet" title={`Remove the group ${group.id}`} onClick={() => runAction(ungroup(group.id))}>
          Ungroup
        </button>
      )}
      <ReliefFader regions={regions} />
      <IconButton icon={X} label="Select nothing" onClick={() => selectRegions([])} />
    </div>
  );
}

export function Regions() {
  const pack = usePack();
  const regions = useSelection((selection) => selection.regions);
  const isAdding = useSelection((selection) => selection.isAdding);
  const [filter, setFilter] = useState("");
  const matches = (name: string) => name.toLowerCase().includes(filter.toLowerCase());
  const sets = setsOf(pack).filter((select) => matches(describeSelector(select, pack)));
  const layers = pack.layers.filter((layer) => matches(nameOf(layer)) || matches(layer.id));
  return (
    <section className="regions panel" aria-label="Regions">
      <div className="row">
        <RegionCaption />
        <SearchInput label="Find a region" value={filter} onChange={setFilter} />
        <Toggle isOn={isAdding} onChange={(isAdding) => useSelection.setState({ isAdding })}>
          Select several
        </Toggle>
      </div>
      <div className="chips scroll">
        {sets.map((select) => {
          const members = regionsOf(select, pack);
          return (
            <button
              key={JSON.stringify(select)}
              className="chip set"
              aria-pressed={isExactly(select, regions, pack)}
              onClick={() => selectRegions(members)}
              {...highlighting(members)}
            >
              {describeSelector(select, pack)} <small>{members.length}</small>
            </button>
          );
        })}
        {layers.map((layer) => (
          <RegionChip key={layer.id} layer={layer} />
        ))}
        {filter && sets.length + layers.length === 0 && (
          <p className="hint">Nothing has that name. Try a shorter one.</p>
        )}
      </div>
      {regions.length > 0 && <SelectionActions regions={regions} />}
    </section>
  );
}
