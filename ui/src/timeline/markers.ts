import type { Marker } from "../scene/document";
import { sorted } from "../scene/keys";
import { applyEdits } from "../state/sceneEdits";
import { now } from "./clock";
import { NOTHING } from "./model/selection";
import { toThousandths } from "./model/time";
import { useTimeline } from "./store";

const markers = () => useTimeline.getState().piece.markers;

function write(all: Marker[], selected?: Marker) {
  const list = sorted(all);
  applyEdits([[["markers"], list.length > 0 ? list : undefined]]);
  useTimeline.setState({ selection: { ...NOTHING, marker: selected && list.indexOf(selected) } });
}

export function addMarker(at = now()) {
  let number = markers().length + 1;
  while (markers().some(({ name }) => name === `Marker ${number}`)) number++;
  const marker = { at: toThousandths(Math.max(0, at)), name: `Marker ${number}` };
  write([...markers(), marker], marker);
}

export function changeMarker(index: number, change: Partial<Marker>) {
  const old = markers()[index];
  if (!old) return;
  const marker = { ...old, ...change, at: toThousandths(Math.max(0, change.at ?? old.at)) };
  write(markers().with(index, marker), marker);
}

export const removeMarker = (index: number) => write(markers().toSpliced(index, 1));
