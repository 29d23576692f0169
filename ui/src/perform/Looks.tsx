import { Play } from "lucide-react";
import { RemoveButton } from "../controls/buttons";
import { Empty } from "../controls/Empty";
import { NameForm } from "../controls/fields";
import { Picture } from "../controls/Picture";
import { bulkSocket, editSocket } from "../engine/connection";
import { useChannel } from "../engine/telemetry";
import { useQuery } from "../engine/useQuery";
import { runAction } from "../state/notices";
import { playLook } from "../state/takes";
import { Learnable } from "./Learnable";

const useLooksVersion = () => useChannel("library", (library) => library.looks);

export const useLooks = () => useQuery(() => bulkSocket.call("look.list"), useLooksVersion())?.looks;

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
        <button
          className="to-design"
          title="Open it on design"
          onClick={() => runAction(editSocket.call("look.load", { name }))}
        >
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
        <NameForm
          label="Name this look"
          action="Save design"
          onSubmit={(name) => editSocket.call("look.save", { name, bake_knobs: true })}
        />
      </div>
      <div className="scroll grow">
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
