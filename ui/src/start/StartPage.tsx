import { ArrowLeft, FolderOpen, Image, Plus, Power, Projector, TriangleAlert, X } from "lucide-react";
import { useEffect, useState, useSyncExternalStore, type ReactNode } from "react";
import { IconButton } from "../controls/buttons";
import { Picture } from "../controls/Picture";
import { bulkSocket } from "../engine/connection";
import type { RecentShow, Result } from "../engine/protocol";
import { inBackground } from "../state/notices";
import { messageOf } from "../state/refusals";
import { Devices, goneDevices, useDevices } from "./Devices";
import { leave, readStartPage, useLeaving } from "./leaving";
import { NewShow } from "./NewShow";
import aqueduct from "./pictures/aqueduct.jpg";
import facade from "./pictures/facade.jpg";
import rocks from "./pictures/rocks.jpg";
import tree from "./pictures/tree.jpg";
import { usePoll } from "./usePoll";

const POLL_MS = 250;
/** A show that was opened from elsewhere takes a moment to answer, which is no cause for alarm. */
const MISSES_BEFORE_LOST = 12;
/** The supervisor gives an engine a minute to start. */
const MISSES_WHILE_OPENING = 70_000 / POLL_MS;

const EXAMPLES: Record<string, { title: string; text: string; picture: string }> = {
  tree: { title: "Tree", text: "Leaves bloom, sap climbs, and the kick floods the ground.", picture: tree },
  rocks: { title: "Rocks", text: "Stones drift through colours, and the water mirrors them.", picture: rocks },
  facade: { title: "Facade", text: "A building with a story: three looks, cues and a playlist.", picture: facade },
  aqueduct: { title: "Aqueduct", text: "Light crosses two projectors, and runs on along a strip.", picture: aqueduct },
};

type List = Result<"start.list">;

function watchHash(onChange: () => void) {
  addEventListener("hashchange", onChange);
  return () => removeEventListener("hashchange", onChange);
}

function RecentCard({ show: { id, name, folder, opened_ms, is_missing } }: { show: RecentShow }) {
  const [jpeg, setJpeg] = useState<string>();
  useEffect(() => {
    inBackground(bulkSocket.call("start.picture", { id }).then(({ picture }) => setJpeg(picture?.data_b64)));
  }, [id]);
  return (
    <li className="card">
      <button
        className="card-face"
        aria-label={`Open ${name}`}
        title={folder}
        disabled={is_missing}
        onClick={() => void leave({ opens: name }, () => bulkSocket.call("start.open", { id }))}
      >
        {jpeg ? (
          <Picture jpeg={jpeg} />
        ) : (
          <span className="thumbnail no-photo">
            <Image />
          </span>
        )}
        <b>{name}</b>
        <span className="card-text">
          {is_missing
            ? "Its folder is gone"
            : new Date(opened_ms).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}
        </span>
      </button>
      <IconButton
        icon={X}
        label={`Take ${name} off the list`}
        onClick={() => inBackground(bulkSocket.call("start.forget", { id }))}
      />
    </li>
  );
}

function ExampleCard({ name }: { name: string }) {
  const { title = name, text, picture } = EXAMPLES[name] ?? {};
  return (
    <li className="card">
      <button
        className="card-face"
        aria-label={`Open the example ${title}`}
        onClick={() => void leave({ opens: title }, () => bulkSocket.call("start.openExample", { name }))}
      >
        <img className="thumbnail" src={picture} alt="" />
        <b>{title}</b>
        <span className="card-text">{text}</span>
      </button>
    </li>
  );
}

function GoneDevices() {
  const { devices } = useDevices({}, 1000);
  const { display, sound, midi = [] } = devices ? goneDevices(devices) : {};
  const output = devices?.outputs?.live.problem && devices.chosen.sound_output;
  const names = [display, sound, output, ...midi].filter(Boolean);
  if (names.length === 0) return null;
  return (
    <a className="start-warning" href="#/devices">
      <TriangleAlert /> Off or unplugged: {names.join(", ")}. Choose devices
    </a>
  );
}

function Home({ list: { recent, examples, is_browsing, failure } }: { list: List }) {
  const browse = () =>
    void bulkSocket.call("start.browse").catch((error) => useLeaving.setState({ refusal: messageOf(error) }));
  const examplesFirst = Object.keys(EXAMPLES).filter((name) => examples.includes(name));
  return (
    <main className="start-body">
      {failure && (
        <div className="start-failure" role="alert">
          <b>{failure.name} did not open</b>
          <pre>{failure.message}</pre>
        </div>
      )}
      <GoneDevices />
      <section className="hero" data-compact={recent.length > 0 || undefined}>
        <img src={tree} alt="" />
        <h1>Make any surface come alive</h1>
        <p>Point a projector at it and take one photo. limn cuts it into regions, and lights each of them.</p>
        <div className="row wrap">
          <a className="button primary large" href="#/new/name">
            <Plus /> New show
          </a>
          <button className="large" disabled={is_browsing} onClick={browse}>
            <FolderOpen /> {is_browsing ? "Choose in the dialog…" : "Open…"}
          </button>
        </div>
      </section>
      {recent.length > 0 && (
        <section aria-label="Recent shows">
          <h3>Recent shows</h3>
          <ul className="shows">
            {recent.map((show) => (
              <RecentCard key={show.id} show={show} />
            ))}
          </ul>
        </section>
      )}
      <section aria-label="Examples">
        <h3>Examples</h3>
        <ul className="shows examples">
          {[...new Set([...examplesFirst, ...examples])].map((name) => (
            <ExampleCard key={name} name={name} />
          ))}
        </ul>
      </section>
    </main>
  );
}

function Message({ title, isBusy, children }: { title: string; isBusy?: boolean; children?: ReactNode }) {
  return (
    <main className="start-message" role="status">
      {isBusy && <i className="spinner" />}
      <h1>{title}</h1>
      <p>{children}</p>
    </main>
  );
}

export function StartPage() {
  const list = usePoll(readStartPage, POLL_MS);
  const { purpose, refusal, misses } = useLeaving();
  const hash = useSyncExternalStore(watchHash, () => location.hash);
  if (purpose === "quit") return <Message title="limn has quit">You can close this page.</Message>;
  if (purpose && misses <= MISSES_WHILE_OPENING) return <Message title={`Opening ${purpose.opens}…`} isBusy />;
  if (misses > MISSES_BEFORE_LOST)
    return (
      <Message title="limn does not answer">If it has quit, start it again. This page comes back by itself.</Message>
    );
  if (!list) return null;
  const alert = refusal && (
    <p className="start-failure floating" role="alert" onClick={() => useLeaving.setState({ refusal: null })}>
      {refusal}
    </p>
  );
  if (hash.startsWith("#/new/"))
    return (
      <>
        <NewShow isNamed={hash === "#/new/projector"} showsFolder={list.shows_folder} />
        {alert}
      </>
    );
  const showsDevices = hash === "#/devices";
  return (
    <div className="start">
      <header className="start-bar">
        <span className="start-mark grow">limn</span>
        {showsDevices ? (
          <a className="button quiet" href="#/">
            <ArrowLeft /> Shows
          </a>
        ) : (
          <a className="button quiet" href="#/devices">
            <Projector /> Devices
          </a>
        )}
        <button className="quiet" onClick={() => void leave("quit", () => bulkSocket.call("start.quit"))}>
          <Power /> Quit
        </button>
      </header>
      {showsDevices ? (
        <main className="step">
          <h1>Devices</h1>
          <Devices />
        </main>
      ) : (
        <Home list={list} />
      )}
      {alert}
    </div>
  );
}
