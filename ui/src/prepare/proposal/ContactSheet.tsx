import { Download } from "lucide-react";
import { useState } from "react";
import { Segments } from "../../controls/buttons";
import { Dialog } from "../../controls/Dialog";
import { Field, NumberInput, Select } from "../../controls/fields";
import { AmbientFader } from "../../controls/ViewMenu";
import { useHost } from "../../start/host";
import { usePack } from "../../state/pack";
import { useWallView } from "../../state/wallView";
import "./contactSheet.css";
import { useSheet } from "./useSheet";

/** The counts that fill the engine's grid with no gap. */
const FRAME_COUNTS = ["1", "2", "4", "6", "9", "12"];
/** The engine draws only a show's first hour. */
const MAX_SECONDS = { start: 3000, length: 600 };
/** About 200 dots to the inch on A4. */
const LONGER_SIDE_PX = 2400;

const timesOf = (start: number, length: number, count: number) =>
  Array.from({ length: count }, (_, index) => Number((start + (length * index) / Math.max(count - 1, 1)).toFixed(2)));

function fileNameOf(title: string) {
  const words = title.slice(0, 60).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return `${[...words, "contact", "sheet"].join("-")}.jpg`;
}

function save(url: string, name: string) {
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
}

export function ContactSheet({ onClose }: { onClose: () => void }) {
  const hasPhoto = usePack((pack) => pack.has_photo);
  const ambient = useWallView((view) => view.ambient);
  const [title, setTitle] = useState(useHost.getState().show?.name ?? "");
  const [start, setStart] = useState(1);
  const [length, setLength] = useState(10);
  const [count, setCount] = useState("6");
  const [sound, setSound] = useState<"beat" | "silence">("beat");
  const { url, error, isCurrent, whenCurrent } = useSheet({
    times: timesOf(start, length, Number(count)),
    title: title.trim(),
    beat: sound === "beat",
    size: LONGER_SIDE_PX,
    ...(hasPhoto && { on_surface: true, ambient }),
  });
  return (
    <Dialog title="Contact sheet" onClose={onClose}>
      <div className="contact-sheet">
        <figure aria-busy={!isCurrent}>
          {url && <img src={url} alt="The contact sheet" />}
          {!isCurrent && <figcaption>Drawing…</figcaption>}
          {isCurrent && error && <figcaption role="alert">{error}</figcaption>}
        </figure>
        <div className="stack">
          <Field label="Title">
            <input value={title} maxLength={80} onChange={(event) => setTitle(event.target.value)} />
          </Field>
          <div className="fields">
            <Field label="Start, s">
              <NumberInput value={start} min={0} max={MAX_SECONDS.start} onCommit={setStart} />
            </Field>
            <Field label="Length, s">
              <NumberInput value={length} min={0.2} max={MAX_SECONDS.length} onCommit={setLength} />
            </Field>
            <Field label="Frames">
              <Select value={count} options={FRAME_COUNTS} onChange={setCount} />
            </Field>
          </div>
          <Segments
            label="Sound"
            options={{ beat: "With a beat", silence: "In silence" }}
            value={sound}
            onChange={setSound}
          />
          {hasPhoto ? (
            <AmbientFader />
          ) : (
            <p className="hint">To show the light on the wall, import a photo under Cut.</p>
          )}
          <button className="primary" onClick={() => whenCurrent((url) => save(url, fileNameOf(title)))}>
            <Download /> Download JPEG
          </button>
        </div>
      </div>
    </Dialog>
  );
}
