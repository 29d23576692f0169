import { Pencil, Plus } from "lucide-react";
import { useState } from "react";
import { IconButton, RemoveButton, Toggle } from "../../controls/buttons";
import { Field, NumberInput } from "../../controls/fields";
import { isSame } from "../../state/merge";
import { runAction } from "../../state/notices";
import { PROTOCOLS, protocolOf, type Destination, type FixtureFile, type Protocol } from "./fixtureFile";
import { LinkForm, type Link } from "./LinkForm";
import { editLights, useLights } from "./store";
import { universesText } from "./typedLists";

export const destinationText = ({ host, port }: Destination) => `${host || "multicast"}${port ? `:${port}` : ""}`;

/** Destinations have no ids, and others may change the list, so one is found by its content. */
function withDestination(file: FixtureFile, old: Destination | undefined, next?: Destination): FixtureFile {
  const send = file.send ?? [];
  const index = send.findIndex((each) => isSame(each, old));
  const changed = send.toSpliced(index < 0 ? send.length : index, 1, ...(next ? [next] : []));
  return { ...file, send: changed.length > 0 ? changed : undefined };
}

function DestinationForm({ stored, onDone }: { stored?: Destination; onDone: () => void }) {
  const [wantsMulticast, setWantsMulticast] = useState(stored !== undefined && !stored.host);
  const isMulticast = (protocol: Protocol) => wantsMulticast && protocol === "sacn";
  // An empty address means multicast in the file, so here it is refused unless multicast was chosen.
  const hostInput = (protocol: Protocol) =>
    isMulticast(protocol)
      ? { disabled: true, value: "", placeholder: "multicast" }
      : { required: true, pattern: ".*\\S.*", placeholder: "192.168.1.50" };
  const destinationOf = ({ protocol, address, port, universes }: Link): Destination => ({
    ...stored,
    protocol,
    host: isMulticast(protocol) ? undefined : address,
    port,
    universes,
    priority: protocol === "sacn" ? stored?.priority : undefined,
  });
  return (
    <LinkForm
      label={stored ? `Edit ${destinationText(stored)}` : "New destination"}
      stored={stored}
      address={{ label: "Address of the node", value: stored?.host, input: hostInput }}
      universes={{ placeholder: "all that the fixtures use" }}
      notes={(protocol) =>
        protocol === "sacn" && (
          <div className="row">
            <Toggle isOn={wantsMulticast} onChange={setWantsMulticast}>
              Multicast
            </Toggle>
            <p className={wantsMulticast ? "caution" : "hint"}>
              {wantsMulticast
                ? "Every light on this network that has these universes will follow."
                : "Off: only that address gets it."}
            </p>
          </div>
        )
      }
      action="Start sending"
      editFor={(link) => (file) => withDestination(file, stored, destinationOf(link))}
      onDone={onDone}
    />
  );
}

function Card({ destination, onEdit }: { destination: Destination; onEdit: () => void }) {
  const { universes } = destination;
  const name = destinationText(destination);
  return (
    <section className="link-card row" aria-label={name}>
      <p className="caption grow">
        <b>{name}</b>
        <br />
        <small>
          {PROTOCOLS[protocolOf(destination)]} · {universes ? `universe ${universesText(universes)}` : "all universes"}
        </small>
      </p>
      <IconButton icon={Pencil} label={`Edit ${name}`} onClick={onEdit} />
      <RemoveButton
        label={`Stop sending to ${name}`}
        onRemove={() => runAction(editLights((file) => withDestination(file, destination)))}
      />
    </section>
  );
}

function Timing() {
  const { rate, delay_ms } = useLights((lights) => lights.file);
  const set = (keys: FixtureFile) => runAction(editLights((file) => ({ ...file, ...keys })));
  return (
    <div className="fields">
      <Field label="Rate, Hz">
        <NumberInput value={rate ?? 40} min={1} max={44} onCommit={(rate) => set({ rate })} />
      </Field>
      <Field label="Delay, ms">
        <NumberInput value={delay_ms ?? 0} min={0} max={500} onCommit={(delay_ms) => set({ delay_ms })} />
      </Field>
    </div>
  );
}

export function Destinations() {
  const send = useLights(({ file }) => file.send) ?? [];
  // The list is held still while a form is open, so that an edit which is shown before its answer cannot move the form.
  const [editing, setEditing] = useState<{ list: Destination[]; index: number }>();
  const list = editing?.list ?? send;
  const form = (stored?: Destination) => (
    <DestinationForm key={`form ${editing?.index}`} stored={stored} onDone={() => setEditing(undefined)} />
  );
  return (
    <section className="stack">
      <h3>Where to send</h3>
      {list.length === 0 && (
        <p className="hint">Nothing is sent until you add a destination: a DMX node, or a pixel controller.</p>
      )}
      {list.map((destination, index) =>
        index === editing?.index ? (
          form(destination)
        ) : (
          <Card key={index} destination={destination} onEdit={() => setEditing({ list, index })} />
        ),
      )}
      {editing?.index === list.length ? (
        form()
      ) : (
        <button className="add" onClick={() => setEditing({ list, index: list.length })}>
          <Plus /> Add a destination
        </button>
      )}
      {list.length > 0 && <Timing />}
    </section>
  );
}
