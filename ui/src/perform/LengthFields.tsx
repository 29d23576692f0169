import { Field, NumberInput, Select } from "../controls/fields";
import type { PlaylistEntry } from "../engine/showFiles";

const UNITS = ["bars", "minutes", "seconds"] as const;
const WHOLE = "whole piece";
const NO_LENGTH = { bars: undefined, minutes: undefined, seconds: undefined };
const SHORTEST = { bars: 1, minutes: 0.01, seconds: 0.05 };

/** What `look.list` says of a look. */
export interface LookKind {
  name: string;
  is_piece: boolean;
}

/** Changes an entry or a schedule line, from what it then is. An undefined value removes its key. */
export type EditEntry = (patch: (old: PlaylistEntry) => Partial<PlaylistEntry>) => void;

export const lengthOf = ({ bars, minutes, seconds }: PlaylistEntry) => bars ?? minutes ?? seconds ?? undefined;

export const isPieceLook = (look: string, looks: LookKind[]) =>
  looks.some(({ name, is_piece }) => is_piece && name === look);

/** A piece that is chosen plays whole. Any other look needs a length, and gets `usual` if it has none. */
export function LookSelect(props: { look: string; looks: LookKind[]; usual: Partial<PlaylistEntry>; edit: EditEntry }) {
  const { looks, usual, edit } = props;
  const lengthFor = (look: string, old: PlaylistEntry) =>
    isPieceLook(look, looks) ? NO_LENGTH : lengthOf(old) === undefined ? usual : {};
  return (
    <Select
      className="grow"
      aria-label="Look"
      value={props.look}
      options={looks.map(({ name }) => name)}
      onChange={(look) => edit((old) => ({ look, ...lengthFor(look, old) }))}
    />
  );
}

/** How long an entry or a schedule line plays, and how it fades in. */
export function LengthFields({ entry, looks, edit }: { entry: PlaylistEntry; looks: LookKind[]; edit: EditEntry }) {
  const canPlayWhole = isPieceLook(entry.look, looks);
  const unit = UNITS.find((each) => typeof entry[each] === "number") ?? (canPlayWhole ? WHOLE : "minutes");
  function withUnit(to: string, old: PlaylistEntry) {
    const length = lengthOf(old) ?? (to === "minutes" ? 1 : 30);
    return to === WHOLE ? NO_LENGTH : { ...NO_LENGTH, [to]: to === "bars" ? Math.ceil(length) : length };
  }
  return (
    <>
      {unit !== WHOLE && (
        <Field label="Length">
          <NumberInput
            value={entry[unit]}
            min={SHORTEST[unit]}
            isWhole={unit === "bars"}
            onCommit={(length) => edit(() => ({ [unit]: length }))}
          />
        </Field>
      )}
      <Field label={unit === WHOLE ? "Length" : "Unit"}>
        <Select
          value={unit}
          options={canPlayWhole ? [WHOLE, ...UNITS] : [...UNITS]}
          onChange={(to) => edit((old) => withUnit(to, old))}
        />
      </Field>
      <Field label="Fade, s">
        <NumberInput
          value={entry.fade}
          placeholder="usual"
          min={0}
          max={30}
          onCommit={(fade) => edit(() => ({ fade }))}
          onClear={() => edit(() => ({ fade: undefined }))}
        />
      </Field>
    </>
  );
}
