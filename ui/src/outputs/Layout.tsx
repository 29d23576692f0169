import { useRef } from "react";
import { boxStyle, placeIn } from "../align/picture";
import { useArrowKeys } from "../controls/arrowKeys";
import { DragHandle } from "../controls/DragHandle";
import { Picture } from "../controls/Picture";
import { placedAt } from "../controls/pointer";
import { Preview } from "../controls/Preview";
import { percent } from "../controls/scale";
import { useSize } from "../controls/useSize";
import { useTouchClaim } from "../controls/useTouchClaim";
import { Viewport } from "../controls/Viewport";
import { bulkSocket } from "../engine/connection";
import type { Output, Uv } from "../engine/protocol";
import { useQuery } from "../engine/useQuery";
import { isSame } from "../state/merge";
import { idOf, isAway, isEnabled } from "../state/outputs";
import { usePack } from "../state/pack";
import { unlitPart } from "./layouts";
import { nameLevels } from "./names";
import { OutputName } from "./OutputName";
import { beginViewDrag, chooseGrip, sendDraft, useDraftedOutputs, useViewDraft } from "./viewDraft";

const GRIPS: Record<string, Uv> = {
  "Left edge": [-1, 0],
  "Right edge": [1, 0],
  "Top edge": [0, -1],
  "Bottom edge": [0, 1],
  "Top left corner": [-1, -1],
  "Top right corner": [1, -1],
  "Bottom right corner": [1, 1],
  "Bottom left corner": [-1, 1],
};

function Photo() {
  const hash = usePack((pack) => pack.hash);
  const photo = useQuery(() => bulkSocket.call("pack.surface", { width: 1600, bright: true }), hash);
  return <Picture className="layout-photo" jpeg={photo?.data_b64} />;
}

/** Tints the places that two outputs light, and hatches those that none does. */
function Coverage({ footprints }: { footprints: Uv[][] }) {
  const outlines = footprints.map((footprint) => footprint.join(" "));
  const holes = outlines.map((points) => `<polygon points="${points}"/>`).join("");
  const lit = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1" preserveAspectRatio="none">${holes}</svg>`;
  const maskImage = `linear-gradient(#000 0 0), url("data:image/svg+xml,${encodeURIComponent(lit)}")`;
  return (
    <>
      <div className="unlit" style={{ maskImage }} />
      <svg className="coverage" viewBox="0 0 1 1" preserveAspectRatio="none">
        {outlines.map((points, index) => (
          <g key={index}>
            <clipPath id={`footprint-${index}`}>
              <polygon points={points} />
            </clipPath>
            {outlines.slice(0, index).map((other, at) => (
              <polygon key={at} className="overlap" points={other} clipPath={`url(#footprint-${index})`} />
            ))}
            <polygon className="footprint" points={points} />
          </g>
        ))}
      </svg>
    </>
  );
}

/** Outputs with the same view are one box, which names them all at `level`, a share of its height. */
function ViewBox({ sharers, chosen, level }: { sharers: Output[]; chosen: Output; level: number }) {
  const isChosen = sharers.includes(chosen);
  const id = idOf(isChosen ? chosen : sharers[0]!);
  return (
    <DragHandle
      className="view-box"
      style={boxStyle(sharers[0]!.view)}
      aria-label={`View of ${id}`}
      aria-pressed={isChosen}
      onFocus={() => chooseGrip(id, null)}
      onBegin={() => beginViewDrag(id, null)}
    >
      <span className="view-names" style={{ top: percent(level) }}>
        {sharers.map((output) => (
          <span
            key={idOf(output)}
            className="name-tag"
            data-chosen={output === chosen || undefined}
            data-off={!isEnabled(output) || isAway(output) || undefined}
          >
            <OutputName id={idOf(output)} />
          </span>
        ))}
      </span>
    </DragHandle>
  );
}

function Grips({ output }: { output: Output }) {
  const chosen = useViewDraft((state) => state.grip);
  const areKeysOn = useArrowKeys((keys) => keys.areOn);
  return Object.entries(GRIPS).map(([name, grip]) => (
    <DragHandle
      key={name}
      className="view-grip"
      style={placedAt(placeIn(output.view, [(grip[0] + 1) / 2, (grip[1] + 1) / 2]))}
      aria-label={`${name} of the view`}
      aria-pressed={areKeysOn && grip === chosen}
      data-kind={grip[0] === 0 ? "level" : grip[1] === 0 ? "upright" : grip[0] === grip[1] ? "falling" : "rising"}
      onFocus={() => chooseGrip(idOf(output), grip)}
      onBegin={() => beginViewDrag(idOf(output), grip)}
    />
  ));
}

/** The canvas, with each output's view as a box that can be moved and resized. */
export function Layout() {
  const { outputs, chosen, canvas } = useDraftedOutputs();
  const hasPhoto = usePack((pack) => pack.has_photo);
  const slot = useRef<HTMLDivElement>(null);
  useTouchClaim(slot);
  const picture = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(picture);
  const footprints = outputs.filter(isEnabled).map(({ footprint }) => footprint);
  const unlit = unlitPart(footprints).share;
  const groups = outputs
    .map(({ view }) => outputs.filter((other) => isSame(other.view, view)))
    .filter(([first], index) => first === outputs[index]);
  const boxes = groups.map((sharers) => ({ view: sharers[0]!.view, ids: sharers.map(idOf) }));
  const levels = nameLevels(boxes, [width, height]);
  return (
    <div ref={slot} className="layout" onLostPointerCapture={sendDraft}>
      <Viewport ref={picture} aspect={canvas[0] / canvas[1]} role="application" aria-label="Layout">
        {hasPhoto && <Photo />}
        <Preview source="live" masters={false} />
        <Coverage footprints={footprints} />
        {outputs.map((output) => {
          // The box belongs to the chosen one of its sharers, so that it outlasts a drag across another's view.
          const index = groups.findIndex((group) => group.includes(output));
          const sharers = groups[index]!;
          const owner = sharers.includes(chosen) ? chosen : sharers[0];
          return (
            output === owner && <ViewBox key={idOf(output)} sharers={sharers} chosen={chosen} level={levels[index]!} />
          );
        })}
        <Grips output={chosen} />
      </Viewport>
      <p className="row layout-key" role="status" aria-label="Coverage">
        <span data-key="overlap">Blended</span>
        {unlit > 0 ? (
          <span data-key="unlit">No output lights {percent(Math.max(unlit, 0.01))} of the canvas</span>
        ) : (
          <span>The whole canvas is lit</span>
        )}
      </p>
    </div>
  );
}
