import { Pencil, Plus } from "lucide-react";
import { useState } from "react";
import { IconButton, RemoveButton } from "../../controls/buttons";
import { useChannel } from "../../engine/telemetry";
import { runAction } from "../../state/notices";
import { PROTOCOLS, protocolOf, type Reception } from "./fixtureFile";
import { LinkForm } from "./LinkForm";
import { editLights, useLights } from "./store";
import { universesText } from "./typedLists";

function Card({ receive, onEdit }: { receive: Reception; onEdit: () => void }) {
  const heard = useChannel("fixtures", (state) => state.heard) ?? [];
  const { universes, address } = receive;
  const isAnyMissing = universes.some((universe) => !heard.includes(universe));
  return (
    <section className="link-card row" aria-label="DMX in">
      <div className="caption grow">
        <span className="status" role="status" aria-label="Desk" data-tone={isAnyMissing ? "warn" : "ok"}>
          <b className="status-text">{heard.length > 0 ? `Heard on ${universesText(heard)}` : "No desk is heard"}</b>
        </span>
        <small>
          {PROTOCOLS[protocolOf(receive)]} · universe {universesText(universes)}
          {address && ` · at ${address}`}
        </small>
      </div>
      <IconButton icon={Pencil} label="Edit DMX in" onClick={onEdit} />
      <RemoveButton
        label="Stop listening"
        onRemove={() => runAction(editLights((file) => ({ ...file, receive: undefined })))}
      />
    </section>
  );
}

export function DmxIn() {
  const receive = useLights(({ file }) => file.receive) ?? undefined;
  const [editing, setEditing] = useState<{ stored?: Reception }>();
  return (
    <section className="stack">
      <h3>DMX in</h3>
      <p className="hint">A lighting desk can move inputs with the DMX driver, and run the show by cues.</p>
      {editing ? (
        <LinkForm
          label="DMX in"
          stored={editing.stored}
          address={{
            label: "This machine's address",
            value: editing.stored?.address,
            input: () => ({ placeholder: "any" }),
          }}
          universes={{ required: true, placeholder: "10, or 10-12" }}
          notes={() => <p className="hint">DMX has no password, so any device on that network can act as the desk.</p>}
          action="Start listening"
          editFor={({ universes = [], ...link }) =>
            (file) => ({ ...file, receive: { ...file.receive, ...link, universes } })}
          onDone={() => setEditing(undefined)}
        />
      ) : receive ? (
        <Card receive={receive} onEdit={() => setEditing({ stored: receive })} />
      ) : (
        <button className="add" onClick={() => setEditing({})}>
          <Plus /> Listen to a desk
        </button>
      )}
    </section>
  );
}
