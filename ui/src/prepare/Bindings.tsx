import { ChevronRight, Plus } from "lucide-react";
import { memo, useEffect, useMemo, useRef } from "react";
import { Boundary } from "../controls/Boundary";
import { Empty } from "../controls/Empty";
import { useBindingSearch } from "../controls/useBindingSearch";
import type { Binding } from "../scene/document";
import { effectName } from "../scene/inputs";
import { describeSelector, regionsOf } from "../scene/selectors";
import { useDesign } from "../state/design";
import { usePack } from "../state/pack";
import { BindingProblems, SceneWarnings } from "./BindingProblems";
import { Inspector } from "./inspector/Inspector";
import { highlighting, useSelection } from "./selection";

const BindingRow = memo(function BindingRow({ binding, hasProblems }: { binding: Binding; hasProblems: boolean }) {
  const pack = usePack();
  const regions = useMemo(
    () => regionsOf(binding.select, pack).filter((id) => pack.layers.some((layer) => layer.id === id)),
    [binding.select, pack],
  );
  const isOpen = useSelection((selection) => selection.binding === binding.id);
  const isOnHoveredRegion = useSelection(
    ({ hoveredRegion }) => hoveredRegion !== null && regions.includes(hoveredRegion),
  );
  const isOnSelectedRegion = useSelection(
    (selection) => selection.regions.length === 1 && regions.includes(selection.regions[0]!),
  );
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isOpen) row.current?.scrollIntoView({ block: "nearest" });
  }, [isOpen]);
  return (
    <li
      ref={row}
      className="binding"
      aria-label={binding.id}
      data-on-hovered={isOnHoveredRegion || undefined}
      data-on-selected={isOnSelectedRegion || undefined}
    >
      <button
        className="binding-head"
        aria-expanded={isOpen}
        onClick={() => useSelection.setState({ binding: isOpen ? null : binding.id })}
        {...highlighting(regions)}
      >
        <ChevronRight />
        <b>{binding.id}</b>
        <span>
          {effectName(binding)} on {describeSelector(binding.select, pack)}
        </span>
        <small>{regions.length}</small>
      </button>
      {hasProblems && <BindingProblems id={binding.id} />}
      {isOpen && (
        <Boundary
          fallback={<p className="hint padded">This binding has a value that no form can show. Mend it under Scene.</p>}
        >
          <Inspector binding={binding} />
        </Boundary>
      )}
    </li>
  );
});

export function Bindings() {
  const { bindings } = useDesign((design) => design.scene);
  // With none, the rows need not each watch design during a drag.
  const hasProblems = useDesign(({ problems, refusal }) => problems.length > 0 || refusal !== null);
  const open = useSelection((selection) => selection.binding);
  const { searchBar, matches } = useBindingSearch(bindings);
  return (
    <>
      {searchBar}
      <div className="scroll grow">
        {bindings.length === 0 && (
          <Empty title="The surface is dark">Pick a region, then choose an effect to light it.</Empty>
        )}
        <ul aria-label="Bindings">
          {bindings.map(
            (binding, index) =>
              (matches(binding) || binding.id === open) && (
                <BindingRow key={index} binding={binding} hasProblems={hasProblems} />
              ),
          )}
        </ul>
        <SceneWarnings />
        <button className="add" onClick={() => useSelection.setState({ tab: "effects" })}>
          <Plus /> Add a binding
        </button>
      </div>
    </>
  );
}
