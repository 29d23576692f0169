import { useState } from "react";
import { CORNER_NAMES } from "../../align/parts";
import { DragHandle } from "../../controls/DragHandle";
import { Empty } from "../../controls/Empty";
import { placedAt } from "../../controls/pointer";
import { clamp } from "../../controls/scale";
import { ZoomViewport } from "../../controls/ZoomViewport";
import type { Corners, Uv } from "../../engine/protocol";
import { changeDraft, type Draft } from "./importing";

function CornerHandle({ corners, index }: { corners: Corners; index: number }) {
  const [u, v] = corners[index]!;
  const moveBy = ([du, dv]: Uv) =>
    changeDraft({ corners: corners.with(index, [clamp(u + du), clamp(v + dv)]) as Corners });
  return (
    <DragHandle
      className="photo-corner"
      style={placedAt([u, v])}
      aria-label={CORNER_NAMES[index]}
      onBegin={() => moveBy}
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
