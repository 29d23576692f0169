import { ArrowLeftRight, Minus, Plus } from "lucide-react";
import { IconButton } from "../../controls/buttons";
import { Field, Select, type Option } from "../../controls/fields";
import { PixelField } from "../../controls/PixelField";
import type { Uv } from "../../engine/protocol";
import type { Selector } from "../../scene/document";
import { selectorKey, selectorOptions } from "../../scene/selectors";
import { runAction } from "../../state/notices";
import { usePack } from "../../state/pack";
import { usePackSize } from "../cut/Lines";
import { radiusOf, selectorOf, type Fixture } from "./fixtureFile";
import { rounded } from "./geometry";
import { canLosePoint, choose, editFixture, removePoint, setKeys, usePlacing, withPointAfter } from "./placing";

function Position({ at, onCommit }: { at: Uv; onCommit: (at: Uv) => Promise<void> }) {
  const size = usePackSize();
  return ["X", "Y"].map((label, axis) => (
    <PixelField
      key={label}
      label={label}
      share={at[axis]!}
      side={size[axis]!}
      onCommit={(share) => runAction(onCommit(at.with(axis, rounded(share)) as Uv))}
    />
  ));
}

function Radius({ fixture }: { fixture: Fixture }) {
  const [, height] = usePackSize();
  return (
    <PixelField
      label="Radius"
      share={radiusOf(fixture)}
      side={height}
      onCommit={(radius) => runAction(setKeys(fixture.id, { radius: rounded(radius) }))}
    />
  );
}

function PointPlace({ fixture, point }: { fixture: Fixture; point: Uv }) {
  return (
    <div className="fields">
      <Position at={point} onCommit={(point) => setKeys(fixture.id, { point })} />
      <Radius fixture={fixture} />
    </div>
  );
}

function StripPlace({ fixture, strip }: { fixture: Fixture; strip: Uv[] }) {
  const { id } = fixture;
  const index = Math.min(usePlacing((placing) => placing.chosenPoint) ?? 0, strip.length - 1);
  const editStrip = (change: (strip: Uv[]) => Uv[]) =>
    editFixture(id, (now) => (now.strip ? { ...now, strip: change(now.strip) } : now));

  function addPoint() {
    const side = Math.min(index, strip.length - 2);
    runAction(editFixture(id, (now) => withPointAfter(now, side)));
    choose(id, side + 1);
  }

  return (
    <>
      <div className="fields">
        <Field label="Point">
          <Select
            value={String(index)}
            options={strip.map((_, at): Option => [String(at), `${at + 1} of ${strip.length}`])}
            onChange={(at) => choose(id, Number(at))}
          />
        </Field>
        <Position
          at={strip[index]!}
          onCommit={(place) => editStrip((now) => now.map((old, at) => (at === index ? place : old)))}
        />
      </div>
      <div className="fields">
        <Radius fixture={fixture} />
        <button title="Start from the other end" onClick={() => runAction(editStrip((now) => now.toReversed()))}>
          <ArrowLeftRight /> Reverse
        </button>
        <IconButton icon={Plus} label="Add a point" onClick={addPoint} />
        <IconButton
          icon={Minus}
          label="Remove the point"
          disabled={!canLosePoint(fixture)}
          onClick={() => removePoint(id, index)}
        />
      </div>
    </>
  );
}

function RegionPlace({ id, select }: { id: string; select: Selector }) {
  const pack = usePack();
  function change(key: string) {
    const chosen = JSON.parse(key) as Selector;
    runAction(setKeys(id, { region: chosen.id ?? chosen }));
  }
  return (
    <Field label="Takes the light of">
      <Select value={selectorKey(select)} options={selectorOptions(select, pack)} onChange={change} />
    </Field>
  );
}

/** The fields that say where a fixture takes its light. They do by keyboard all that a drag on the surface does. */
export function PlaceFields({ fixture }: { fixture: Fixture }) {
  const { id, point, strip } = fixture;
  if (point) return <PointPlace fixture={fixture} point={point} />;
  if (strip) return <StripPlace fixture={fixture} strip={strip} />;
  return <RegionPlace id={id} select={selectorOf(fixture) ?? {}} />;
}
