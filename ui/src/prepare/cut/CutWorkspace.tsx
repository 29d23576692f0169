import { useEffect } from "react";
import { useQuery } from "../../engine/useQuery";
import { usePack } from "../../state/pack";
import { UnderSurface } from "../UnderSurface";
import { useBrightPhoto } from "../useBrightPhoto";
import { CutSurface } from "./CutSurface";
import { useImport } from "./importing";
import { ImportView } from "./ImportView";
import { hasModels, readModels, useModels } from "./learned/models";
import { useMarking } from "./marking";
import { Toolbar } from "./Toolbar";

/** Until the operator takes a tool it is Select, if that can work. The list of tags is about regions, so it picks. */
function useDefaultTool() {
  const canSelect = [useModels(hasModels), usePack((pack) => pack.has_photo)].every(Boolean);
  const isToolChosen = useMarking((marking) => marking.isToolChosen);
  const showsTags = useMarking((marking) => marking.showsTags);
  useEffect(() => {
    if (!isToolChosen) useMarking.setState({ tool: canSelect && !showsTags ? "object" : "pick" });
  }, [canSelect, isToolChosen, showsTags]);
}

export function CutWorkspace() {
  const draft = useImport((importing) => importing.draft);
  const photo = useBrightPhoto();
  useQuery(readModels);
  useDefaultTool();
  return (
    <section className="workspace cutting">
      {draft ? (
        <ImportView key={draft.url} draft={draft} />
      ) : (
        <>
          <Toolbar hasPhoto={Boolean(photo)} />
          <CutSurface photo={photo} />
          <UnderSurface />
        </>
      )}
    </section>
  );
}
