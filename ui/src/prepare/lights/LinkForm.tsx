import { useState, type ComponentProps, type ReactNode, type SubmitEvent } from "react";
import { Segments } from "../../controls/buttons";
import { Field } from "../../controls/fields";
import { messageOf } from "../../state/refusals";
import { PROTOCOLS, protocolOf, type Destination, type Protocol, type Reception } from "./fixtureFile";
import { editLights, type Edit } from "./store";
import { readUniverses, universesText } from "./typedLists";

const USUAL_PORTS = { sacn: 5568, artnet: 6454 };

export interface Link {
  protocol: Protocol;
  address: string | undefined;
  port: number | undefined;
  universes: number[] | undefined;
}

interface Props {
  label: string;
  stored?: Destination | Reception;
  address: { label: string; value?: string | null; input: (protocol: Protocol) => ComponentProps<"input"> };
  universes: ComponentProps<"input">;
  /** What stands under the address. */
  notes: (protocol: Protocol) => ReactNode;
  action: string;
  editFor: (link: Link) => Edit;
  onDone: () => void;
}

/** The form of a destination and of DMX in. Nothing reaches the network before it is submitted. */
export function LinkForm({ label, stored, address, universes, notes, action, editFor, onDone }: Props) {
  const [protocol, setProtocol] = useState(stored ? protocolOf(stored) : "sacn");
  const [texts, setTexts] = useState({
    address: address.value ?? "",
    port: String(stored?.port ?? ""),
    universes: universesText(stored?.universes ?? []),
  });
  const [refusal, setRefusal] = useState<string>();
  const [isSending, setIsSending] = useState(false);

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    setIsSending(true);
    try {
      const listed = readUniverses(texts.universes);
      const port = texts.port ? Number(texts.port) : undefined;
      const link = { protocol, address: texts.address.trim() || undefined, port };
      await editLights(editFor({ ...link, universes: listed.length > 0 ? listed : undefined }));
      onDone();
    } catch (error) {
      setRefusal(messageOf(error));
      setIsSending(false);
    }
  }

  const input = (key: keyof typeof texts, props: ComponentProps<"input">) => (
    <input
      value={texts[key]}
      autoCapitalize="off"
      autoComplete="off"
      spellCheck={false}
      onChange={(event) => setTexts({ ...texts, [key]: event.target.value })}
      {...props}
    />
  );
  const port = { className: "number", inputMode: "numeric", pattern: "\\d{1,5}" } as const;
  return (
    <form className="link-card stack" aria-label={label} onSubmit={(event) => void submit(event)}>
      <Segments label="Protocol" options={PROTOCOLS} value={protocol} onChange={setProtocol} />
      <div className="fields">
        <Field label={address.label}>{input("address", address.input(protocol))}</Field>
        <Field label="Port">{input("port", { ...port, placeholder: String(USUAL_PORTS[protocol]) })}</Field>
      </div>
      {notes(protocol)}
      <Field label="Universes">{input("universes", universes)}</Field>
      {refusal && (
        <p className="caution" role="alert">
          {refusal}
        </p>
      )}
      <div className="row">
        <button className="danger" disabled={isSending}>
          {stored ? "Save" : action}
        </button>
        <button type="button" onClick={onDone}>
          Cancel
        </button>
      </div>
    </form>
  );
}
