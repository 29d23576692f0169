import { Fader } from "../controls/Fader";
import { clamp, type Scale } from "../controls/scale";
import { latestOnly } from "../engine/latestOnly";
import { notify } from "../state/notices";
import { usePack } from "../state/pack";
import { editPack, useCuts } from "./cut/cuts";
import { useSelection } from "./selection";

/** A window or a pillar has a relief of about 0.1, so most of the travel goes to small values. */
const RELIEF: Scale = {
  min: -1,
  max: 1,
  notch: 0.05,
  isCentred: true,
  valueAt: (travel) => Number(((2 * travel - 1) * Math.abs(2 * travel - 1)).toFixed(2)),
  travelOf: (relief) => clamp((1 + Math.sign(relief) * Math.sqrt(Math.abs(relief))) / 2),
};

const describeRelief = (relief: number) =>
  relief === 0 ? "Flat" : `${relief < 0 ? "Lies back" : "Stands out"} ${Math.abs(relief).toFixed(2)}`;

const reliefsOf = (ids: string[], { layers } = usePack.getState()) =>
  layers.filter(({ id }) => ids.includes(id)).map(({ relief }) => relief);

const openCut = () => useSelection.setState({ tab: "cut" });

/** Cut is where a change that failed is explained, and where later cuts are undone first. */
async function undo(hash: string) {
  if (useCuts.getState().ownHashes.at(-1) !== hash) return openCut();
  await editPack({ action: "undo" });
  if (!useCuts.getState().done?.on_design) openCut();
}

async function sendRelief(ids: string[], relief: number) {
  if (reliefsOf(ids).every((present) => present === relief)) return;
  await editPack({ action: "relief", ids, relief });
  const { done } = useCuts.getState();
  if (!done?.on_design) openCut();
  else if (useSelection.getState().tab !== "cut")
    notify("The relief is saved in the pack.", () => void undo(done.hash));
}

/** How far the regions lie back or stand out. Each gesture is one change of the pack. */
export function ReliefFader({ regions }: { regions: string[] }) {
  const reliefs = reliefsOf(regions, usePack());
  const isMixed = new Set(reliefs).size > 1;
  const value = isMixed ? 0 : (reliefs[0] ?? 0);
  const setRelief = (relief: number) => latestOnly("relief", () => sendRelief(regions, relief));
  return (
    <div className="relief" title="Left lies back, as a window does. Right stands out, as a pillar does">
      <Fader
        key={regions.join()}
        label="Relief"
        value={value}
        scale={RELIEF}
        format={(relief) => (isMixed && relief === 0 ? "Mixed" : describeRelief(relief))}
        writesOnRelease
        onChange={setRelief}
        onReset={() => void setRelief(0)}
      />
    </div>
  );
}
