import { memo, useMemo } from "react";
import { Picture } from "../../controls/Picture";
import { usePack } from "../../state/pack";
import { Hatching } from "../keepOut/Hatching";
import { useSelection } from "../selection";
import { useCuts } from "./cuts";
import { DrawingSurface } from "./DrawingSurface";
import { useDuplicating } from "./duplicating";
import { outlineOf, pathThrough } from "./geometry/shapes";
import { hasModels, lacksModels, useModels } from "./learned/models";
import { keptOf, useProposals, type Review } from "./learned/proposals";
import { usePreparedPhoto } from "./learned/things";
import { Line, Lines, Shapes, usePackSize } from "./Lines";
import { marksOf, useMarking, type Mark } from "./marking";
import { Marks } from "./Marks";
import { colorsOf, tagsOf } from "./tagColors";
import { duplicateTool } from "./tools/duplicate";
import { reviewTool } from "./tools/learned";
import { markingTool } from "./tools/markingTool";
import { useSnap } from "./tools/useSnap";
import { useRegionShapes, type Shape } from "./tracedMasks";

const ProposalShapes = memo(function ProposalShapes({ review }: { review: Review }) {
  const { proposals, dropped } = review;
  const colors = colorsOf(tagsOf(proposals.map(({ id, tag }) => ({ id, tags: [tag] }))));
  return (
    <>
      <Shapes kind="dropped" shapes={proposals} ids={dropped} />
      <Shapes kind="tagged" shapes={keptOf(review)} colors={colors} />
    </>
  );
});

const RegionShapes = memo(function RegionShapes({ shapes }: { shapes: Shape[] }) {
  const layers = usePack((pack) => pack.layers);
  const { hasOutlines, showsTags, tool, reshaping } = useMarking();
  const { regions, hovered } = useSelection();
  const colors = useMemo(() => (showsTags ? colorsOf(tagsOf(layers)) : undefined), [showsTags, layers]);
  return (
    <>
      {/* The other tools need to see the photo, so only Pick has the tags filled in. */}
      {hasOutlines && (
        <Shapes kind={showsTags && tool === "pick" ? "tagged" : "outlined"} shapes={shapes} colors={colors} />
      )}
      {!reshaping && <Shapes kind="selected" shapes={shapes} ids={regions} />}
      <Shapes kind="hovered" shapes={shapes} ids={hovered} />
    </>
  );
});

const MarkLines = memo(function MarkLines({ marks }: { marks: Mark[] }) {
  const size = usePackSize();
  return (
    <Lines kind="marks">
      {marks.map(({ stroke, found, before }, index) => {
        const outline = outlineOf(stroke, size);
        const path = outline ? `${pathThrough(outline, size)}Z` : (found ?? before);
        return path && <Line key={index} path={path} color={stroke.subtract ? "var(--text)" : undefined} />;
      })}
    </Lines>
  );
});

export function CutSurface({ photo }: { photo: string | null | undefined }) {
  const marking = useMarking();
  const { tool, marks, corners, sharp, reshaping, isReplacing, isSnapping } = marking;
  const { review, isAsking } = useProposals();
  const { ids: copied, offset } = useDuplicating();
  const models = useModels();
  const isBusy = useCuts((cuts) => cuts.isBusy);
  const size = usePackSize();
  const shapes = useRegionShapes();
  const snap = useSnap(isSnapping ? photo : null);
  const shownMarks = useMemo(() => marksOf({ tool, marks, corners, sharp }), [tool, marks, corners, sharp]);
  usePreparedPhoto(tool === "object" && Boolean(photo) && hasModels(models) && !isBusy && !isAsking && !review);

  const surfaceTool = review
    ? reviewTool(review)
    : copied
      ? duplicateTool(
          shapes.filter(({ id }) => copied.includes(id)),
          offset,
          size,
        )
      : markingTool(marking, size, lacksModels(models), snap);
  return (
    <DrawingSurface tool={surfaceTool} isLocked={isBusy || isAsking}>
      {(activeStroke) => (
        <>
          {photo && <Picture className="daylight" jpeg={photo} />}
          <Hatching />
          {review ? (
            <ProposalShapes review={review} />
          ) : (
            <>
              <RegionShapes shapes={shapes} />
              <Marks marks={shownMarks} region={isReplacing ? null : reshaping} activeStroke={activeStroke} />
              <MarkLines marks={shownMarks} />
            </>
          )}
        </>
      )}
    </DrawingSurface>
  );
}
