import { Camera, Combine, History, Palette, PenLine, Trash2 } from "lucide-react";
import { FileButton, PICTURE_FILES } from "../../controls/buttons";
import { describeSelector } from "../../scene/selectors";
import { usePack } from "../../state/pack";
import { useSelection } from "../selection";
import { editPack, useCuts } from "./cuts";
import { ImportForm } from "./ImportForm";
import { beginImport, useImport } from "./importing";
import { MarkActions } from "./MarkActions";
import { beginReshaping } from "./marking";
import { Outcome } from "./Outcome";

function PickedActions() {
  const pack = usePack();
  const ids = useSelection((selection) => selection.regions);
  const [first] = ids;
  const name = describeSelector({ id: first }, pack);
  return (
    <section className="stack">
      <h3>Picked regions</h3>
      <p className="hint caption">
        {!first ? "Pick one to reshape or split, or several to merge." : name}
        {ids.length > 1 && `, and ${ids.length - 1} more to merge into it`}
      </p>
      <div className="row even">
        <button disabled={ids.length !== 1} onClick={() => beginReshaping(first!)}>
          <PenLine /> Reshape
        </button>
        <button disabled={ids.length < 2} onClick={() => void editPack({ action: "merge", ids })}>
          <Combine /> Merge
        </button>
        <button disabled={!first} onClick={() => void editPack({ action: "remove", ids })}>
          <Trash2 /> Remove
        </button>
      </div>
    </section>
  );
}

function PackActions() {
  return (
    <section className="stack">
      <h3>The whole pack</h3>
      <div className="row even">
        <FileButton accept={PICTURE_FILES} onChoose={(file) => beginImport("photo", file)}>
          <Camera /> Import a photo
        </FileButton>
        <FileButton accept={PICTURE_FILES} onChoose={(file) => beginImport("labels", file)}>
          <Palette /> Import labels
        </FileButton>
      </div>
      <button onClick={() => void editPack({ action: "undo" })}>
        <History /> Undo the last cut or import
      </button>
    </section>
  );
}

export function CutPanel() {
  const draft = useImport((importing) => importing.draft);
  const isBusy = useCuts((cuts) => cuts.isBusy);
  return (
    <>
      <div key={draft?.url} className="scroll grow">
        <fieldset className="cut-panel" disabled={isBusy}>
          {draft ? (
            <ImportForm draft={draft} />
          ) : (
            <>
              <MarkActions />
              <PickedActions />
              <PackActions />
            </>
          )}
        </fieldset>
      </div>
      <Outcome />
    </>
  );
}
