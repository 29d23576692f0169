import { UnderSurface } from "../UnderSurface";
import { useBrightPhoto } from "../useBrightPhoto";
import "./cut.css";
import { CutSurface } from "./CutSurface";
import { useImport } from "./importing";
import { ImportView } from "./ImportView";
import { Toolbar } from "./Toolbar";

export function CutWorkspace() {
  const draft = useImport((importing) => importing.draft);
  const photo = useBrightPhoto();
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
