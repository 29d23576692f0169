import { ArrowRight } from "lucide-react";
import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import { bulkSocket } from "../engine/connection";
import { reasonOf } from "../engine/socket";
import { DisplayChoice, useDevices } from "./Devices";
import { leave, useLeaving } from "./leaving";
import { Progress } from "./Progress";

const SIZES = ["1920x1080", "1920x1200", "1280x720", "1280x800", "1024x768", "800x600", "3840x2160"];
const BLANK = { name: "", size: SIZES[0]!, takenName: null as string | null };

const useDraft = create(
  persist(() => BLANK, { name: "limn.newShow", storage: createJSONStorage(() => sessionStorage) }),
);

function faultOf(name: string, takenName: string | null) {
  if (/^\.|[/\\\p{Cc}]/u.test(name)) return "A name cannot have a slash, or begin with a dot.";
  if (name === takenName) return "You have a show of this name already. Choose another.";
}

async function createShow(name: string, [width = 0, height = 0]: number[]) {
  async function request() {
    try {
      await bulkSocket.call("start.create", { name, width, height });
    } catch (error) {
      if (reasonOf(error) === "name_taken") useDraft.setState({ takenName: name });
      throw error;
    }
  }
  if (await leave({ opens: name }, request)) {
    useDraft.setState(BLANK);
    // If the show does not start, the first page says why.
    location.replace("#/");
  } else if (useDraft.getState().takenName === name) {
    useLeaving.setState({ refusal: null });
    location.replace("#/new/name");
  }
}

function NameStep({ showsFolder }: { showsFolder: string }) {
  const { name, takenName } = useDraft();
  const fault = faultOf(name.trim(), takenName);
  return (
    <main className="step">
      <h1>What is the show called?</h1>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          location.assign("#/new/projector");
        }}
      >
        <input
          className="large"
          aria-label="Name of the show"
          placeholder="The old oak"
          autoFocus
          maxLength={60}
          value={name}
          onChange={({ target }) => useDraft.setState({ name: target.value })}
        />
        {fault ? (
          <p className="caution" role="alert">
            {fault}
          </p>
        ) : (
          <p className="hint path">It gets a folder in {showsFolder}</p>
        )}
        <div className="step-actions">
          <button className="primary large" disabled={!name.trim() || Boolean(fault)}>
            Next <ArrowRight />
          </button>
        </div>
      </form>
    </main>
  );
}

function ProjectorStep() {
  const { name, size } = useDraft();
  const { devices, choose, refusal } = useDevices({ names: true }, 200);
  const projector = devices?.displays?.find(({ is_chosen }) => is_chosen);
  const hasNoProjector = devices?.chosen.display === "window" || devices?.displays?.length === 0;
  return (
    <main className="step">
      <h1>Which display is the projector?</h1>
      <p>Plug it in and look at the wall. Each display shows its number and name.</p>
      {devices && <DisplayChoice devices={devices} choose={choose} />}
      {refusal && (
        <p className="caution" role="alert">
          {refusal}
        </p>
      )}
      {hasNoProjector && (
        <label className="row">
          <span className="grow">The projector's size</span>
          <select value={size} onChange={({ target }) => useDraft.setState({ size: target.value })}>
            {SIZES.map((each) => (
              <option key={each} value={each}>
                {each.replace("x", " × ")}
              </option>
            ))}
          </select>
        </label>
      )}
      <div className="step-actions">
        <a className="button quiet large" href="#/new/name">
          Back
        </a>
        <button
          className="primary large"
          disabled={!projector && !hasNoProjector}
          onClick={() => void createShow(name.trim(), projector?.size ?? size.split("x").map(Number))}
        >
          Show white <ArrowRight />
        </button>
      </div>
    </main>
  );
}

/** The steps that come before there is a show. */
export function NewShow({ isNamed, showsFolder }: { isNamed: boolean; showsFolder: string }) {
  const isAtProjector = useDraft(({ name }) => name.trim() !== "") && isNamed;
  return (
    <div className="start">
      <header className="start-bar">
        <span className="start-mark">limn</span>
        <Progress stage={isAtProjector ? "Projector" : "Name"} />
        <a className="button quiet" href="#/">
          Cancel
        </a>
      </header>
      {isAtProjector ? <ProjectorStep /> : <NameStep showsFolder={showsFolder} />}
    </div>
  );
}
