import { boxOf, placedAt } from "../../../controls/pointer";
import { notify } from "../../../state/notices";
import { Marquee } from "../../Marquee";
import type { SurfaceTool } from "../DrawingSurface";
import { toggleProposals, type Review } from "../learned/proposals";
import { openThing, pressThing } from "../learned/things";
import { Line, Lines } from "../Lines";
import { addMark, type Marking } from "../marking";
import { shapeAt } from "../tracedMasks";
import { isTap, marquee } from "./drawing";

/** A tap refines the open thing, or begins one. A drag always begins one. */
export function thingTool(marking: Marking, isLacking: boolean): SurfaceTool {
  const { include = [], exclude = [], box } = openThing(marking)?.object ?? {};
  return {
    takesRightButton: true,
    onRelease(press) {
      if (isLacking) notify("Select needs the learned models. Download them, or take another tool.");
      else if (isTap(press)) pressThing(press.from, press.isAway);
      else addMark({ object: { box: boxOf(press.from, press.at) } }, press.isAway);
    },
    overlay: (press) => (
      <>
        {box && (
          <div className="prompt-box">
            <Marquee box={box} />
          </div>
        )}
        {[...include, ...exclude].map((at, index) => (
          <span key={index} className="prompt" data-away={index >= include.length || undefined} style={placedAt(at)} />
        ))}
        {marquee(press)}
      </>
    ),
  };
}

export const reviewTool = ({ proposals }: Review): SurfaceTool => ({
  onRelease(press) {
    const [left, top, right, bottom] = boxOf(press.from, press.at);
    const within = proposals.filter(
      ({ box }) => box[0] >= left && box[1] >= top && box[2] <= right && box[3] <= bottom,
    );
    toggleProposals((isTap(press) ? [shapeAt(proposals, press.from) ?? []].flat() : within).map(({ id }) => id));
  },
  followsPointer: true,
  overlay(press, hover) {
    const hovered = !press && hover && shapeAt(proposals, hover.at);
    return (
      <>
        <Lines kind="hovered">{hovered && <Line path={hovered.path} />}</Lines>
        {marquee(press)}
      </>
    );
  },
});
