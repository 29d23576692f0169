import { ChevronRight, Plus, TriangleAlert } from "lucide-react";
import { memo, useEffect, useRef } from "react";
import { Boundary } from "../../controls/Boundary";
import { Empty } from "../../controls/Empty";
import { useChannel } from "../../engine/telemetry";
import { describeSelector } from "../../scene/selectors";
import { usePack } from "../../state/pack";
import { useDrafts } from "./drafts";
import { fixturesOf, pixelsOf, selectorOf, TYPES, typeOf, type Fixture } from "./fixtureFile";
import { FixtureForm } from "./FixtureForm";
import { addressText } from "./patch";
import { addPoint, addRegion, addStrip, choose, usePlacing } from "./placing";
import { useLights } from "./store";

const SWATCH_STOPS = 4;

/** The fixture's light. A strip's is a gradient through a few of its pixels. */
function Swatch({ id }: { id: string }) {
  const stops = useChannel("fixture_colors", ({ colors }) => {
    const hex = Object.hasOwn(colors, id) ? colors[id]! : "000000";
    const startOf = (stop: number) => 6 * Math.floor(((stop + 0.5) / SWATCH_STOPS) * (hex.length / 6));
    return Array.from({ length: SWATCH_STOPS }, (_, stop) => `#${hex.slice(startOf(stop), startOf(stop) + 6)}`).join();
  });
  return <i className="swatch" style={{ backgroundImage: stops && `linear-gradient(90deg, ${stops})` }} />;
}

const Row = memo(function Row({ fixture }: { fixture: Fixture }) {
  const { id, strip, region } = fixture;
  const isOpen = usePlacing(({ chosen }) => chosen === id);
  const hasDraft = useDrafts((drafts) => Object.values(drafts.get(id) ?? {}).some(Boolean));
  const place = usePack((pack) => (region ? ` on ${describeSelector(selectorOf(fixture), pack)}` : ""));
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isOpen) row.current?.scrollIntoView({ block: "nearest" });
  }, [isOpen]);
  return (
    <li ref={row} className="binding fixture" aria-label={id}>
      <button className="binding-head" aria-expanded={isOpen} onClick={() => choose(isOpen ? null : id)}>
        <ChevronRight />
        <Swatch id={id} />
        <b>{id}</b>
        <span>
          {strip && `${pixelsOf(fixture)} × `}
          {TYPES[typeOf(fixture)]}
          {place}
        </span>
        {hasDraft && <TriangleAlert className="unapplied" role="img" aria-label="Has an edit that is not applied" />}
        <small>{addressText(fixture)}</small>
      </button>
      {isOpen && (
        <Boundary fallback={<p className="hint padded">No form can show this fixture. Edit it in fixtures.json.</p>}>
          <FixtureForm fixture={fixture} />
        </Boundary>
      )}
    </li>
  );
});

/** These add a fixture with no pointer. Its form then says where it is. */
function AddButtons() {
  const firstRegion = usePack((pack) => pack.layers[0]?.id);
  const addLine = () => addStrip([0.2, 0.8].map((u) => [u, 0.5]));
  return (
    <div className="row add-fixture">
      <button className="add" aria-label="Add a lamp at a point" onClick={() => addPoint([0.5, 0.5])}>
        <Plus /> Point
      </button>
      {firstRegion && (
        <button className="add" aria-label="Add a lamp on a region" onClick={() => addRegion(firstRegion)}>
          <Plus /> Region
        </button>
      )}
      <button className="add" aria-label="Add a strip" onClick={addLine}>
        <Plus /> Strip
      </button>
    </div>
  );
}

export function FixtureList() {
  const fixtures = useLights(({ file }) => fixturesOf(file));
  return (
    <>
      {fixtures.length === 0 && (
        <Empty title="No fixtures yet">
          A lamp or an LED strip takes its colour from the picture. Choose Point, Region or Strip, and press the
          surface.
        </Empty>
      )}
      <ul aria-label="Fixtures">
        {/* A row is kept through a change of its name, so that the focus stays in its form. */}
        {fixtures.map((fixture, index) => (
          <Row key={index} fixture={fixture} />
        ))}
      </ul>
      <AddButtons />
    </>
  );
}
