import { useRef, useState, type PointerEvent } from "react";
import { CORNER_NAMES } from "../../align/parts";
import { Empty } from "../../controls/Empty";
import { placedAt, uvOf } from "../../controls/pointer";
import { clamp } from "../../controls/scale";
import { ZoomViewport } from "../../controls/ZoomViewport";
import type { Corners, Uv } from "../../engine/protocol";
import { changeDraft, type Draft } from "./importing";

/** A corner moves by as much as the finger does, so the finger need not hide it. */
function CornerHandle({ corners, index }: { corners: Corners; index: number }) {
  const dragState = useRef<Uv>(null);
  const corner = corners[index]!;
  const placeOf = (event: PointerEvent) => uvOf(event, event.currentTarget.parentElement!);
  return (
    <button
      className="photo-corner"
      style={placedAt(corner)}
      aria-label={CORNER_NAMES[index]}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        const [u, v] = placeOf(event);
        dragState.current = [u - corner[0], v - corner[1]];
      }}
      onPointerMove={(event) => {
        if (!dragState.current) return;
        const [u, v] = placeOf(event);
        const moved: Uv = [clamp(u - dragState.current[0]), clamp(v - dragState.current[1])];
        changeDraft({ corners: corners.with(index, moved) as Corners });
      }}
      onLostPointerCapture={() => (dragState.current = null)}
    />
  );
}

export function ImportView({ draft: { url, frame, corners } }: { draft: Draft }) {
  const [aspect, setAspect] = useState<number | "unreadable">();
  if (aspect === "unreadable")
    return <Empty title="This browser cannot show the file">Import it unseen, or save it as a JPEG or PNG.</Empty>;
  return (
    <ZoomViewport aspect={aspect} role="application" aria-label="Picture to import">
      <img
        src={url}
        alt=""
        onLoad={({ currentTarget }) => setAspect(currentTarget.naturalWidth / currentTarget.naturalHeight)}
        onError={() => setAspect("unreadable")}
      />
      {frame === "corners" && (
        <>
          <svg className="polygon" viewBox="0 0 1 1" preserveAspectRatio="none">
            <path className="outside" d={`M0 0H1V1H0ZM${corners.join(" ")}Z`} />
            <polygon points={corners.join(" ")} />
          </svg>
          {corners.map((_, index) => (
            <CornerHandle key={index} corners={corners} index={index} />
          ))}
        </>
      )}
    </ZoomViewport>
  );
}
