import { Camera, History, Palette, Redo2, Shapes, Tags } from "lucide-react";
import { FileButton, PICTURE_FILES } from "../../controls/buttons";
import { usePack } from "../../state/pack";
import { editPack, useCuts } from "./cuts";
import { DuplicateForm } from "./DuplicateForm";
import { useDuplicating } from "./duplicating";
import { GridForm } from "./GridForm";
import { ImportForm } from "./ImportForm";
import { beginImport, useImport } from "./importing";
import { ModelOffer } from "./learned/ModelOffer";
import { proposeRegions, useProposals } from "./learned/proposals";
import { ProposalsForm } from "./learned/ProposalsForm";
import { useLearnedButton } from "./learned/useLearnedButton";
import { MarkActions } from "./MarkActions";
import { showTags, useMarking } from "./marking";
import { Outcome } from "./Outcome";
import { PickedActions } from "./PickedActions";
import { TagList } from "./TagList";

function PackActions() {
  const showsTags = useMarking((marking) => marking.showsTags);
  const propose = useLearnedButton("Find the things in the photo, to be kept or dropped", proposeRegions);
  return (
    <section className="stack">
      <h3>The whole pack</h3>
      <div className="row even">
        <button {...propose}>
          <Shapes /> Propose regions
        </button>
        <button disabled={showsTags} onClick={showTags}>
          <Tags /> Regions by tag
        </button>
      </div>
      <div className="row even">
        <FileButton accept={PICTURE_FILES} onChoose={(file) => beginImport("photo", file)}>
          <Camera /> Import a photo
        </FileButton>
        <FileButton accept={PICTURE_FILES} onChoose={(file) => beginImport("labels", file)}>
          <Palette /> Import labels
        </FileButton>
      </div>
      <div className="row even">
        <button onClick={() => void editPack({ action: "undo" })}>
          <History /> Undo the last cut or import
        </button>
        <button aria-label="Redo the cut" onClick={() => void editPack({ action: "redo" })}>
          <Redo2 /> Redo
        </button>
      </div>
    </section>
  );
}

function Actions() {
  const tool = useMarking((marking) => marking.tool);
  const showsTags = useMarking((marking) => marking.showsTags);
  const isMarking = useMarking(({ marks, reshaping }) => marks.length > 0 || reshaping !== null);
  const isTagsFirst = showsTags && tool === "pick" && !isMarking;
  const hasPhoto = usePack((pack) => pack.has_photo);
  const offer = hasPhoto && <ModelOffer why="Select, Find similar and Propose regions need these models." />;
  const drawing = tool === "grid" ? <GridForm /> : <MarkActions />;
  // What the tool in hand needs comes first.
  return (
    <>
      {tool === "object" && offer}
      {isTagsFirst && <TagList />}
      {!isTagsFirst && drawing}
      <PickedActions />
      {isTagsFirst && drawing}
      {showsTags && !isTagsFirst && <TagList />}
      <PackActions />
      {tool !== "object" && offer}
    </>
  );
}

export function CutPanel() {
  const draft = useImport((importing) => importing.draft);
  const { review, isAsking } = useProposals();
  const copied = useDuplicating((duplicating) => duplicating.ids);
  const isBusy = useCuts((cuts) => cuts.isBusy);
  const firstSection = useMarking(({ tool, showsTags }) =>
    tool === "object" ? "offer" : showsTags && tool === "pick" ? "tags" : "tool",
  );
  const [key, form] = draft
    ? [draft.url, <ImportForm draft={draft} />]
    : review
      ? ["review", <ProposalsForm review={review} />]
      : copied
        ? ["duplicate", <DuplicateForm ids={copied} />]
        : [firstSection, <Actions />];
  // A new key scrolls the panel back to its top.
  return (
    <>
      <div key={key} className="scroll grow">
        <fieldset className="cut-panel" disabled={isBusy || (isAsking && !review)}>
          {form}
        </fieldset>
      </div>
      <Outcome />
    </>
  );
}
