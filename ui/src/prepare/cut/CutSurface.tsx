import { useMemo } from "react";
import { Picture } from "../../controls/Picture";
import { Hatching } from "../keepOut/Hatching";
import { Overlay } from "../Overlay";
import { useSelection } from "../selection";
import { useCuts } from "./cuts";
import { DrawingSurface } from "./DrawingSurface";
import { addCorner, addMark, closePolygon, marksOf, signed, useMarking } from "./marking";
import { Marks } from "./Marks";

export function CutSurface({ photo }: { photo: string | null | undefined }) {
  const { tool, tolerance, radius, marks, corners, reshaping, hasOutlines } = useMarking();
  const { regions, hovered } = useSelection();
  const isBusy = useCuts((cuts) => cuts.isBusy);
  const shownMarks = useMemo(() => marksOf({ marks, corners }), [marks, corners]);
  return (
    <DrawingSurface
      {...{ tool, radius, corners }}
      isLocked={isBusy}
      onStroke={(stroke) => addMark("wand" in stroke ? { ...stroke, tolerance } : stroke)}
      onCorner={addCorner}
      onClosePolygon={closePolygon}
    >
      {(activeStroke) => (
        <>
          {photo && <Picture className="daylight" jpeg={photo} />}
          <Hatching />
          {hasOutlines && <Overlay tier="outlined" />}
          {!reshaping && <Overlay tier="selected" regions={regions} />}
          <Overlay tier="hovered" regions={hovered} />
          <Marks marks={shownMarks} region={reshaping} activeStroke={activeStroke && signed(activeStroke)} />
        </>
      )}
    </DrawingSurface>
  );
}
