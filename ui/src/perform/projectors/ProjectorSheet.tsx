import { Pencil, Plus } from "lucide-react";
import { useState } from "react";
import { IconButton, Segments } from "../../controls/buttons";
import { Field, NumberInput } from "../../controls/fields";
import type { Projector, Projectors } from "../../engine/protocol";
import { useChannel } from "../../engine/telemetry";
import { asSentence } from "../../scene/problems";
import { runAction } from "../../state/notices";
import { changeProjectors, switchProjector } from "./projectorEdits";
import { ProjectorForm } from "./ProjectorForm";
import "./projectors.css";
import { faultsOf, powerOf } from "./summary";

const HEADING_FOR = { on: "on", warming: "on", off: "off", cooling: "off", unknown: undefined } as const;
const DELAYS = { warm_up_minutes: "On, minutes before opening", off_after_minutes: "Off, minutes after closing" };

function lampText(hours: number[] | null) {
  if (!hours?.length) return undefined;
  return `${hours.length > 1 ? "Lamps" : "Lamp"} ${hours.map((each) => `${each.toLocaleString("en")} h`).join(" · ")}`;
}

function Card({ projector }: { projector: Projector }) {
  const [isEditing, setIsEditing] = useState(false);
  const { id, host, product, power, switching, lamp_hours } = projector;
  const { tone, text } = powerOf(projector);
  if (isEditing) return <ProjectorForm stored={projector} onDone={() => setIsEditing(false)} />;
  return (
    <section className="projector-card stack" aria-label={id}>
      <header className="row">
        <p className="caption grow">
          <b>{id}</b>
          <br />
          <small>{[host, product].filter(Boolean).join(" · ")}</small>
        </p>
        <IconButton icon={Pencil} label={`Edit ${id}`} onClick={() => setIsEditing(true)} />
      </header>
      <div className="row">
        <div className="grow">
          <span className="status" role="status" aria-label="Power" data-tone={tone}>
            {text}
          </span>
          <p className="hint">{lampText(lamp_hours)}</p>
        </div>
        <Segments
          label="Switch"
          options={{ on: "On", off: "Off" }}
          value={switching ?? HEADING_FOR[power]}
          onChange={(to) => runAction(switchProjector(projector, to === "on"))}
        />
      </div>
      {faultsOf(projector).map(({ message, remedy }) => (
        <p key={message} className="caution">
          It {message}. <span className="hint">{remedy}</span>
        </p>
      ))}
    </section>
  );
}

function Delays({ state }: { state: Projectors }) {
  return (
    <>
      <div className="fields">
        {(Object.keys(DELAYS) as (keyof typeof DELAYS)[]).map((key) => (
          <Field key={key} label={DELAYS[key]}>
            <NumberInput
              value={state[key]}
              min={0}
              max={240}
              onCommit={(minutes) => runAction(changeProjectors(() => ({ [key]: minutes })))}
            />
          </Field>
        ))}
      </div>
      <p className="hint">
        {state.hours
          ? "They follow the playlist's hours. A switch here holds until the next opening or closing."
          : "No playlist with hours is running, so they are switched only by hand."}
      </p>
    </>
  );
}

export function ProjectorSheet() {
  const state = useChannel("projectors");
  const [isAdding, setIsAdding] = useState(false);
  if (!state) return null;
  const { projectors, file_error } = state;
  return (
    <div className="projector-sheet stack">
      {file_error && (
        <p className="caution" role="alert">
          {asSentence(file_error.replaceAll(/^\/[^:\n]*\//gm, ""))} Mend it in an editor. The last good list is in use.
        </p>
      )}
      {projectors.length === 0 && (
        <p className="hint">
          limn can switch a projector on before the hours and off after them, and watch its lamp. Put it on this
          network, and switch on PJLink in its menu.
        </p>
      )}
      {projectors.map((projector) => (
        <Card key={projector.id} projector={projector} />
      ))}
      {isAdding ? (
        <ProjectorForm onDone={() => setIsAdding(false)} />
      ) : (
        <button className="add" onClick={() => setIsAdding(true)}>
          <Plus /> Add a projector
        </button>
      )}
      {projectors.length > 0 && <Delays state={state} />}
    </div>
  );
}
