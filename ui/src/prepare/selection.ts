import { create } from "zustand";
import type { UvBox } from "../engine/protocol";
import { regionsOf } from "../scene/selectors";
import { useDesign } from "../state/design";
import { usePack } from "../state/pack";
import { regionsWithin } from "./masks";

/** Only a phone has a tab for the regions. A larger screen lists them under the surface. */
export type Tab = "regions" | "cut" | "keepOut" | "lights" | "bindings" | "effects" | "scene" | "shader";

interface Selection {
  regions: string[];
  /** The binding that the inspector is open on. */
  binding: string | null;
  /** What the pointer is over, on the surface or in a list. */
  hovered: string[];
  hoveredRegion: string | null;
  /** Every pick adds to the selection, as Shift does where there is a keyboard. */
  isAdding: boolean;
  tab: Tab;
}

export const useSelection = create<Selection>(() => ({
  regions: [],
  binding: null,
  hovered: [],
  hoveredRegion: null,
  isAdding: false,
  tab: "bindings",
}));

// A cut, made here or elsewhere, can take a picked region away.
usePack.subscribe(({ layers }) => {
  const { regions } = useSelection.getState();
  const left = regions.filter((id) => layers.some((layer) => layer.id === id));
  if (left.length < regions.length) useSelection.setState({ regions: left });
});

export function selectRegions(regions: string[]) {
  useSelection.setState({ regions, binding: null });
}

/** A pick without Shift also opens the inspector on a binding that lights the region. */
export function pickRegion(
  id: string | null,
  { shiftKey, ctrlKey, metaKey }: Record<`${"shift" | "ctrl" | "meta"}Key`, boolean>,
) {
  const { regions, isAdding, binding } = useSelection.getState();
  if (isAdding || shiftKey || ctrlKey || metaKey) {
    if (id) selectRegions(regions.includes(id) ? regions.filter((other) => other !== id) : [...regions, id]);
  } else if (id) {
    const covering = useDesign
      .getState()
      .scene.bindings.filter(({ select }) => regionsOf(select, usePack.getState()).includes(id));
    // A press that just misses a plane's handle must not close its binding.
    const opened = covering.find((each) => each.id === binding && each.plane) ?? covering[0];
    useSelection.setState({ regions: [id], binding: opened?.id ?? null });
  } else {
    selectRegions([]);
  }
}

export function pickWithin(box: UvBox, { shiftKey }: { shiftKey: boolean }) {
  const { regions, isAdding } = useSelection.getState();
  selectRegions([...new Set([...(isAdding || shiftKey ? regions : []), ...regionsWithin(box)])]);
}

export function hoverRegion(id: string | null) {
  if (id !== useSelection.getState().hoveredRegion)
    useSelection.setState({ hoveredRegion: id, hovered: id ? [id] : [] });
}

/** Handlers that light these regions on the surface while the pointer is over an element. */
export const highlighting = (regions: string[]) => ({
  onPointerEnter: () => useSelection.setState({ hovered: regions }),
  onPointerLeave: () => useSelection.setState({ hovered: [] }),
});
