// What presses on the surface do under Lights. A drag is only drawn until its release, since each edit writes a file.

import type { ReactNode } from "react";
import { takeKeys } from "../../controls/arrowKeys";
import type { Uv } from "../../engine/protocol";
import { regionsOf } from "../../scene/selectors";
import { runAction } from "../../state/notices";
import { usePack } from "../../state/pack";
import type { Pointer, Press, SurfaceTool } from "../cut/DrawingSurface";
import { distanceOn } from "../cut/geometry/shapes";
import { isTap, openPolygon } from "../cut/tools/drawing";
import { reachOf, SLOP_PX } from "../cut/tools/points";
import { regionAt, useMasks } from "../masks";
import { hoverRegion } from "../selection";
import { FixtureCanvas } from "./FixtureCanvas";
import { radiusOf, selectorOf, type Fixture } from "./fixtureFile";
import { distanceToStrip, markerPlaces, middlesOf, moved, radiusHandleOf, rounded } from "./geometry";
import {
  addPoint,
  addRegion,
  choose,
  editFixture,
  finishStrip,
  removePoint,
  usePlacing,
  withPointAfter,
  type Tool,
} from "./placing";

/** What a press took hold of. `index` is that of a strip's point, which for `middle` is still to be added. */
interface Grip {
  fixture: Fixture;
  part: "whole" | "radius" | "point" | "middle";
  index?: number;
}

function nearestWithin(reach: number, grips: (Grip & { distance: number })[]): Grip | undefined {
  return grips.filter(({ distance }) => distance < reach).sort((a, b) => a.distance - b.distance)[0];
}

/** Handles and markers come before lines, since they lie on top. */
function gripOf(press: Press, fixtures: Fixture[], chosen: Fixture | undefined) {
  const { from, size } = press;
  const gripAt = (at: Uv, grip: Grip) => ({ ...grip, distance: distanceOn(size, from, at) });
  const markers = markerPlaces(fixtures, usePack.getState(), useMasks.getState(), size);
  const grips = fixtures.flatMap((fixture) => {
    const marker = markers.get(fixture.id);
    return marker ? gripAt(marker, { fixture, part: "whole" }) : [];
  });
  if (chosen?.point) grips.push(gripAt(radiusHandleOf(chosen, size), { fixture: chosen, part: "radius" }));
  if (chosen?.strip)
    grips.push(
      ...chosen.strip.map((at, index) => gripAt(at, { fixture: chosen, part: "point", index })),
      ...middlesOf(chosen.strip).map((at, side) => gripAt(at, { fixture: chosen, part: "middle", index: side + 1 })),
    );
  const lines = fixtures.flatMap((fixture) =>
    fixture.strip ? { fixture, part: "whole" as const, distance: distanceToStrip(fixture.strip, from, size) } : [],
  );
  return nearestWithin(reachOf(press), grips) ?? nearestWithin(reachOf(press), lines);
}

/** The change that a press makes to what it holds, if any. */
function changeBy({ fixture: held, part, index }: Grip, { from, at, size, travel }: Press) {
  const offset: Uv = travel < SLOP_PX ? [0, 0] : [at[0] - from[0], at[1] - from[1]];
  if (part === "middle") return (fixture: Fixture) => moved(withPointAfter(fixture, index! - 1), offset, index);
  if (travel < SLOP_PX) return undefined;
  if (part === "radius") {
    const growth = (distanceOn(size, held.point!, at) - distanceOn(size, held.point!, from)) / size[1];
    return (fixture: Fixture) => ({ ...fixture, radius: rounded(radiusOf(held) + growth) });
  }
  if (!held.region) return (fixture: Fixture) => moved(fixture, offset, index);
  // A slip within its own regions must not turn a tag or a group into one region.
  const region = regionAt(at);
  if (!region || regionsOf(selectorOf(held), usePack.getState()).includes(region)) return undefined;
  return (fixture: Fixture) => ({ ...fixture, region });
}

const radiusBy = (press: Press) =>
  isTap(press) ? undefined : rounded(distanceOn(press.size, press.from, press.at) / press.size[1]);

/** The tool in hand. Each draws the fixtures too, as its press would leave them. */
export function toolFor(tool: Tool, fixtures: Fixture[], chosen: Fixture | undefined, path: Uv[]): SurfaceTool {
  const drawn = (shown: Fixture[], grip?: Grip, above?: ReactNode) => (
    <>
      <FixtureCanvas fixtures={shown} held={grip && { chosen: grip.fixture.id, chosenPoint: grip.index ?? null }} />
      {above}
    </>
  );

  function drawnDuring(press: Press, grip: Grip | undefined) {
    const change = grip && changeBy(grip, press);
    return drawn(change ? fixtures.map((each) => (each === grip.fixture ? change(each) : each)) : fixtures, grip);
  }

  function release(press: Press, grip: Grip | undefined) {
    choose(grip?.fixture.id ?? null, grip?.index);
    const change = grip && changeBy(grip, press);
    if (change) runAction(editFixture(grip.fixture.id, change));
    if (grip) takeKeys();
  }

  const gripAt = (press: Press) => gripOf(press, fixtures, chosen);
  /** A lamp may be placed on a strip or in a region that has a fixture, so the Point tool holds only points. */
  const pointGripAt = (press: Press) =>
    gripOf(
      press,
      fixtures.filter(({ point }) => point),
      chosen?.point ? chosen : undefined,
    );
  const endsPath = (pointer: Pointer) =>
    path.length > 0 && distanceOn(pointer.size, path.at(-1)!, pointer.at) < reachOf(pointer);

  const tools: Record<Tool, SurfaceTool> = {
    move: {
      takesRightButton: true,
      onRelease(press) {
        const grip = gripAt(press);
        if (!press.isAway) release(press, grip);
        else if (grip?.part === "point") removePoint(grip.fixture.id, grip.index!);
      },
      overlay: (press) => (press && !press.isAway ? drawnDuring(press, gripAt(press)) : drawn(fixtures)),
    },
    point: {
      onRelease(press) {
        const grip = pointGripAt(press);
        if (grip) return release(press, grip);
        addPoint(press.from, radiusBy(press));
        takeKeys();
      },
      overlay(press) {
        if (!press) return drawn(fixtures);
        const grip = pointGripAt(press);
        if (grip) return drawnDuring(press, grip);
        const fixture = { id: "", universe: 0, channel: 0, point: press.from, radius: radiusBy(press) };
        return drawn([...fixtures, fixture], { fixture, part: "whole" });
      },
    },
    region: {
      onHover: (at) => hoverRegion(at && regionAt(at)),
      onRelease({ at }) {
        const region = regionAt(at);
        // A double click must not make two. Duplicate gives a region another fixture.
        const there = fixtures.find((fixture) => region && selectorOf(fixture)?.id === region);
        if (there) choose(there.id);
        else if (region) addRegion(region);
      },
      overlay: () => drawn(fixtures),
    },
    strip: {
      followsPointer: true,
      onRelease(press) {
        if (path.length === 0) choose(null);
        if (!endsPath(press))
          usePlacing.setState({ path: [...path, ...(path.length > 0 || isTap(press) ? [] : [press.from]), press.at] });
        else if (path.length > 1) finishStrip();
      },
      overlay(press, hover) {
        const start = path.length === 0 && press ? [press.from] : path;
        return drawn(fixtures, undefined, openPolygon(start.length > 0 && hover ? [...start, hover.at] : start));
      },
    },
  };
  return tools[tool];
}
