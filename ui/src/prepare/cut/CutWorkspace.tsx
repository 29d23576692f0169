import { bulkSocket } from "../../engine/connection";
import { useQuery } from "../../engine/useQuery";
import { usePack } from "../../state/pack";
import { UnderSurface } from "../UnderSurface";
import "./cut.css";
import { CutSurface } from "./CutSurface";
import { useImport } from "./importing";
import { ImportView } from "./ImportView";
import { Toolbar } from "./Toolbar";

export function CutWorkspace() {
  const { hash, width } = usePack();
  const draft = useImport((importing) => importing.draft);
  const photo = useQuery(() => bulkSocket.call("pack.surface", { width, bright: true }), hash)?.data_b64;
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
