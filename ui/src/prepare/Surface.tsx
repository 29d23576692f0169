import { useRef, useState, type PointerEvent } from "react";
import { useShallow } from "zustand/shallow";
import { boxOf, uvOf } from "../controls/pointer";
import { Viewport } from "../controls/Viewport";
import { useTouchClaim } from "../controls/useTouchClaim";
import type { UvBox, Uv } from "../engine/protocol";
import { regionsOf } from "../scene/selectors";
import { useDesign } from "../state/design";
import { runAction } from "../state/notices";
import { usePack } from "../state/pack";
import { addClip } from "./authoring";
import { Hatching } from "./keepOut/Hatching";
import { Marquee } from "./Marquee";
import { regionAt, regionsWithin } from "./masks";
import { Overlay } from "./Overlay";
import { PlaneHandles } from "./plane/PlaneHandles";
import { hoverRegion, pickRegion, pickWithin, useSelection } from "./selection";
import { Shade } from "./Shade";
import { SurfacePicture, useIsMapShown } from "./SurfaceView";

/** A press that moves less than this, in uv, is a pick. */
const SLOP = 0.012;

/** With outlines off, only the hovered region is highlighted, so that the light can be judged as it is. */
function Highlights({ hasOutlines }: { hasOutlines: boolean }) {
  const { regions, hovered, binding } = useSelection();
  const pack = usePack();
  const isMapShown = useIsMapShown();
  // The selector is compared by content, so that dragging one of the binding's inputs repaints nothing.
  const bound = useDesign(
    useShallow((design) => {
      const select = design.scene.bindings.find(({ id }) => id === binding)?.select;
      return select ? regionsOf(select, pack) : [];
    }),
  );
  return (
    <>
      {/* A shade or a wash would falsify a map's greys. */}
      {hasOutlines && isMapShown && <Overlay tier="outlined" regions={regions} />}
      {hasOutlines && !isMapShown && (
        <>
          <Shade chosen={regions} bound={bound} />
          <Overlay tier="rest" />
          <Overlay tier="bound" regions={bound} />
          <Overlay tier="selected" regions={regions} />
        </>
      )}
      <Overlay tier="hovered" regions={hovered} />
    </>
  );
}

export function Surface({ hasOutlines }: { hasOutlines: boolean }) {
  const [drag, setDrag] = useState<{ from: Uv; box?: UvBox } | null>(null);
  const [isDropping, setIsDropping] = useState(false);
  const viewport = useRef<HTMLDivElement>(null);
  useTouchClaim(viewport);

  function move(event: PointerEvent) {
    const at = uvOf(event);
    if (!drag) return hoverRegion(regionAt(at));
    if (!drag.box && Math.hypot(at[0] - drag.from[0], at[1] - drag.from[1]) < SLOP) return;
    const box = boxOf(drag.from, at);
    setDrag({ ...drag, box });
    useSelection.setState({ hovered: regionsWithin(box), hoveredRegion: null });
  }

  function release(event: PointerEvent) {
    if (!drag) return;
    if (!drag.box) return pickRegion(regionAt(drag.from), event);
    pickWithin(drag.box, event);
    useSelection.setState({ hovered: [] });
  }

  return (
    <Viewport
      ref={viewport}
      role="application"
      aria-label="Surface"
      data-dropping={isDropping || undefined}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        setDrag({ from: uvOf(event) });
      }}
      onPointerMove={move}
      onPointerUp={release}
      onLostPointerCapture={() => setDrag(null)}
      onPointerLeave={() => hoverRegion(null)}
      onDragOver={(event) => {
        setIsDropping(true);
        hoverRegion(regionAt(uvOf(event)));
      }}
      onDragLeave={() => setIsDropping(false)}
      onDrop={(event) => {
        setIsDropping(false);
        const files = [...event.dataTransfer.files];
        const target = regionAt(uvOf(event));
        const { regions } = useSelection.getState();
        if (files.length > 0) runAction(addClip(files, target && !regions.includes(target) ? [target] : regions));
      }}
    >
      <SurfacePicture />
      <Highlights hasOutlines={hasOutlines} />
      <Hatching />
      <PlaneHandles />
      {drag?.box && <Marquee box={drag.box} />}
    </Viewport>
  );
}
