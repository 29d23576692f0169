import { Sun, X } from "lucide-react";
import { FileButton, IconButton, PICTURE_FILES, Segments } from "../../controls/buttons";
import { NumberInput } from "../../controls/fields";
import { changeDraft, chooseDay, endImport, runImport, type Draft } from "./importing";
import { ModelOffer } from "./learned/ModelOffer";
import { lacksModels, useModels } from "./learned/models";

const FRAMES = { lit: "Lit area", corners: "Four corners", whole: "Whole photo" };
const FRAME_HINTS = {
  lit: "For a photo of the projector showing white, with dark all round.",
  corners: "Drag the corners to those of the projector's picture. Pinch or scroll to zoom.",
  whole: "For a picture that is already what the projector sees.",
};

const BY_HINTS = {
  things: "Finds windows, stones and boughs, and tags like ones alike. It may take a minute.",
  colour: "Makes patches of like colour, in a few seconds.",
};

function ProposeBy({ by }: { by: Draft["by"] }) {
  const isLacking = useModels(lacksModels);
  if (isLacking) return <p className="hint">{BY_HINTS.colour}</p>;
  return (
    <>
      <Segments
        label="Propose by"
        options={{ things: "By things", colour: "By colour" }}
        value={by}
        onChange={(by) => changeDraft({ by })}
      />
      <p className="hint">{BY_HINTS[by]}</p>
    </>
  );
}

function PhotoChoices({ draft: { frame, day, keepsRegions, proposals, by } }: { draft: Draft }) {
  return (
    <>
      <section className="stack">
        <h3>The projector's frame</h3>
        <Segments label="Frame" options={FRAMES} value={frame} onChange={(frame) => changeDraft({ frame })} />
        <p className="hint">{FRAME_HINTS[frame]}</p>
      </section>
      <section className="stack">
        <h3>Daylight</h3>
        {day ? (
          <div className="row">
            <p className="caption grow">{day.name}</p>
            <IconButton icon={X} label="Use no daylight photo" onClick={() => chooseDay(null)} />
          </div>
        ) : (
          <FileButton accept={PICTURE_FILES} onChoose={chooseDay}>
            <Sun /> Add a daylight photo
          </FileButton>
        )}
        <p className="hint">Optional. Taken from the same spot, it shows the surface better.</p>
      </section>
      <section className="stack">
        <h3>Regions</h3>
        <div className="row">
          <Segments
            className="segments grow"
            label="Regions to have"
            options={{ keep: "Keep mine", propose: "Propose" }}
            value={keepsRegions ? "keep" : "propose"}
            onChange={(choice) => changeDraft({ keepsRegions: choice === "keep" })}
          />
          {!keepsRegions && (
            <NumberInput
              aria-label="Regions to propose"
              value={proposals}
              min={1}
              max={1024}
              isWhole
              placeholder="Auto"
              onClear={() => changeDraft({ proposals: undefined })}
              onCommit={(proposals) => changeDraft({ proposals })}
            />
          )}
        </div>
        {!keepsRegions && <ProposeBy by={by} />}
      </section>
      {!keepsRegions && (
        <ModelOffer why="With these models, limn proposes things, such as windows, in place of colours." />
      )}
    </>
  );
}

export function ImportForm({ draft }: { draft: Draft }) {
  return (
    <>
      <header className="row">
        <h2 className="caption grow">{draft.file.name}</h2>
        <button className="quiet" onClick={endImport}>
          Cancel
        </button>
        <button className="primary" onClick={() => void runImport(draft)}>
          Import
        </button>
      </header>
      {draft.kind === "photo" ? (
        <PhotoChoices draft={draft} />
      ) : (
        <p className="hint">Each island of one colour becomes a region. Black or transparent is none.</p>
      )}
    </>
  );
}
