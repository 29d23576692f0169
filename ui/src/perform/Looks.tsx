import { Play } from "lucide-react";
import { RemoveButton } from "../controls/buttons";
import { Empty } from "../controls/Empty";
import { NameForm } from "../controls/fields";
import { Picture } from "../controls/Picture";
import { bulkSocket, editSocket } from "../engine/connection";
import { useChannel } from "../engine/telemetry";
import { useQuery } from "../engine/useQuery";
import { saveLook } from "../state/looks";
import { runAction } from "../state/notices";
import { loadLook } from "../state/replaceDesign";
import { playLook } from "../state/takes";
import { Learnable } from "./Learnable";

const useLooksVersion = () => useChannel("library", (library) => library.looks);

export const useLooks = () => useQuery(() => bulkSocket.call("look.list"), useLooksVersion())?.looks;

const SAVED_WITHOUT =
  "A look is saved without the masters: it plays with live's brightness, speed, saturation and listen.";

function MastersNote() {
  const isTuned = useChannel("masters", ({ design }) => Object.values(design).some((value) => value !== 1));
  return (
    <p className={`masters-note ${isTuned ? "caution" : "hint"}`}>
      {SAVED_WITHOUT} {isTuned && "Design's are not at 100%, so it may not look as it does now."}
    </p>
  );
}

function LookCard({ name, hasThumbnail }: { name: string; hasThumbnail: boolean }) {
  const version = useLooksVersion();
  const thumbnail = useQuery(
    async () => (hasThumbnail ? bulkSocket.call("look.thumbnail", { name }) : null),
    hasThumbnail && version,
  );
  return (
    <li className="card look" aria-label={name}>
      <div className="card-face">
        <Picture jpeg={thumbnail?.data_b64} />
        <b>{name}</b>
      </div>
      <div className="row">
        <button className="to-design" title="Open it on design" onClick={() => loadLook(name)}>
          Load
        </button>
        <Learnable action={{ look: name }}>
          <button className="to-live" title="Send it to the projector" onClick={() => playLook(name)}>
            <Play /> Live
          </button>
        </Learnable>
      </div>
      <RemoveButton label={`Remove ${name}`} onRemove={() => runAction(editSocket.call("look.remove", { name }))} />
    </li>
  );
}

export function Looks() {
  const looks = useLooks();
  return (
    <>
      <div className="row padded">
        <NameForm label="Name this look" action="Save design" onSubmit={saveLook} />
      </div>
      <div className="scroll grow">
        <MastersNote />
        {looks?.length === 0 && (
          <Empty title="No looks yet">Tune design until you like it, then save it here under a name.</Empty>
        )}
        <ul className="cards" aria-label="Looks">
          {looks?.map(({ name, has_thumbnail }) => (
            <LookCard key={name} name={name} hasThumbnail={has_thumbnail} />
          ))}
        </ul>
      </div>
    </>
  );
}
