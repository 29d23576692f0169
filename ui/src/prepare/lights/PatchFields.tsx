import { Toggle } from "../../controls/buttons";
import { Field, NumberInput, Select, TextInput } from "../../controls/fields";
import { repatch, setDraft, setLayout, useDrafts } from "./drafts";
import { layoutOf, orderOf, TYPES, typeOf, type Fixture, type FixtureType } from "./fixtureFile";
import { faultOf, freeAddress, type PatchFault } from "./patch";
import { useLights } from "./store";

const ordersOf = (letters: string): string[] =>
  letters.length < 2
    ? [letters]
    : [...letters].flatMap((first) => ordersOf(letters.replace(first, "")).map((rest) => first + rest));

/** A custom layout starts as the layout that the fixture had. */
const keysFor = (type: FixtureType, fixture: Fixture): Partial<Fixture> =>
  type === "custom"
    ? { type: undefined, order: undefined, channels: layoutOf(fixture) }
    : { type, order: undefined, channels: undefined };

/** Says why what was typed is not in force, and offers the way out. */
function Fault({ fixture, refusal }: { fixture: Fixture; refusal: PatchFault }) {
  const { id } = fixture;
  const file = useLights((lights) => lights.file);
  // What was in the way may have been moved since.
  const fault = faultOf(fixture, file);
  const free = fault?.remedy && freeAddress(fixture, file, fixture);
  return (
    <div className="stack" role="alert">
      <p className="caution">
        Not applied. {fault?.message ?? (refusal.remedy ? "Those channels are free now." : refusal.message)}
      </p>
      <div className="row wrap">
        {!fault && <button onClick={() => void repatch(id, {})}>Try again</button>}
        {fault?.remedy === "wrap" && <button onClick={() => void repatch(id, { wrap: true })}>Wrap it</button>}
        {free && (
          <button onClick={() => void repatch(id, free)}>
            Move to {free.universe}/{free.channel}
          </button>
        )}
        <button className="quiet" onClick={() => setDraft(id, { patch: undefined })}>
          Discard
        </button>
      </div>
    </div>
  );
}

/** The fields that decide which channels a fixture takes. */
export function PatchFields({ fixture: stored }: { fixture: Fixture }) {
  const { id } = stored;
  const { patch, layout } = useDrafts((drafts) => drafts.get(id)) ?? {};
  const fixture = { ...stored, ...patch?.keys };
  const type = typeOf(fixture);
  const change = (keys: Partial<Fixture>) => void repatch(id, keys);
  const numberField = (label: string, key: "universe" | "channel" | "pixels") => (
    <Field label={label}>
      <NumberInput value={fixture[key] ?? undefined} min={0} isWhole onCommit={(value) => change({ [key]: value })} />
    </Field>
  );
  return (
    <>
      <div className="fields">
        <Field label="Type">
          <Select
            value={type}
            options={Object.entries(TYPES)}
            onChange={(type) => {
              setDraft(id, { layout: undefined });
              change(keysFor(type as FixtureType, fixture));
            }}
          />
        </Field>
        {(type === "rgb" || type === "rgbw") && (
          <Field label="Order">
            <Select
              value={orderOf(fixture)}
              options={ordersOf(type).map((order) => [order, order.toUpperCase()])}
              onChange={(order) => change({ order: order === type ? undefined : order })}
            />
          </Field>
        )}
        {fixture.strip && numberField("Pixels", "pixels")}
      </div>
      {type === "custom" && (
        <>
          <Field label={fixture.strip ? "Channels of each pixel" : "Channels"}>
            <TextInput value={layout?.text ?? layoutOf(fixture).join(", ")} onCommit={(text) => setLayout(id, text)} />
          </Field>
          <p className={layout ? "caution" : "hint"} role={layout && "alert"}>
            {layout?.fault ??
              "In the order of the fixture's manual: red, green, blue, white, dimmer, or a fixed level such as 255. A 16-bit one is “red, red fine”."}
          </p>
        </>
      )}
      <div className="fields" data-refused={patch && true}>
        {numberField("Universe", "universe")}
        {numberField("Channel", "channel")}
        {fixture.strip && (
          <Toggle
            title="Go on at channel 1 of the next universe"
            isOn={Boolean(fixture.wrap)}
            onChange={(isOn) => change({ wrap: isOn || undefined })}
          >
            Wrap
          </Toggle>
        )}
      </div>
      {patch && <Fault fixture={fixture} refusal={patch.fault} />}
    </>
  );
}
