import { useState, type ComponentProps, type SubmitEvent } from "react";
import { RemoveButton, Toggle } from "../../controls/buttons";
import { Field } from "../../controls/fields";
import type { Projector } from "../../engine/protocol";
import { messageOf } from "../../state/refusals";
import { removeProjector, saveProjector } from "./projectorEdits";

const USUAL_PORT = 4352;

/** Adds a projector, or changes `stored`. The engine never gives a password back, so none is shown. */
export function ProjectorForm({ stored, onDone }: { stored?: Projector; onDone: () => void }) {
  const [draft, setDraft] = useState({
    id: stored?.id ?? "",
    host: stored?.host ?? "",
    port: String(stored?.port ?? USUAL_PORT),
    password: "",
  });
  const [dropsPassword, setDropsPassword] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  const hasPassword = stored?.has_password && !dropsPassword;
  const hasMoved = draft.host.trim() !== stored?.host || Number(draft.port) !== stored.port;

  const finish = (request: Promise<unknown>) => void request.then(onDone, (error) => setRefusal(messageOf(error)));
  function submit(event: SubmitEvent) {
    event.preventDefault();
    const password = dropsPassword ? "" : hasPassword && !draft.password ? undefined : draft.password;
    finish(saveProjector({ id: draft.id.trim(), host: draft.host, port: Number(draft.port), password }, stored?.id));
  }
  const input = (key: keyof typeof draft, props: ComponentProps<"input">) => (
    <input
      value={draft[key]}
      autoCapitalize="off"
      autoComplete="off"
      spellCheck={false}
      onChange={(event) => setDraft({ ...draft, [key]: event.target.value })}
      {...props}
    />
  );
  return (
    <form
      className="projector-card stack"
      aria-label={stored ? `Edit ${stored.id}` : "New projector"}
      onSubmit={submit}
    >
      <div className="fields">
        <Field label="Name">{input("id", { required: true, maxLength: 64, placeholder: "main" })}</Field>
      </div>
      <div className="fields">
        <Field label="Address">{input("host", { required: true, placeholder: "192.168.1.20" })}</Field>
        <Field label="Port">
          {input("port", { required: true, className: "number", inputMode: "numeric", pattern: "\\d{1,5}" })}
        </Field>
      </div>
      <div className="fields">
        <Field label="PJLink password">
          {input("password", {
            type: "password",
            autoComplete: "new-password",
            maxLength: 32,
            disabled: dropsPassword,
            required: hasPassword && hasMoved,
            placeholder: !hasPassword ? "none" : hasMoved ? "type it again" : "unchanged",
          })}
        </Field>
        {stored?.has_password && (
          <Toggle isOn={dropsPassword} onChange={setDropsPassword}>
            No password
          </Toggle>
        )}
      </div>
      {refusal && (
        <p className="caution" role="alert">
          {refusal}
        </p>
      )}
      <div className="row">
        <button className="primary">{stored ? "Save" : "Add"}</button>
        <button type="button" onClick={onDone}>
          Cancel
        </button>
        <span className="grow" />
        {stored && <RemoveButton label={`Remove ${stored.id}`} onRemove={() => finish(removeProjector(stored.id))} />}
      </div>
    </form>
  );
}
