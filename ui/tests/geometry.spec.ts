import { expect, test } from "@playwright/test";
import type { Uv } from "../src/engine/protocol";
import { pointsOf, sideNear, withPointAdded, withPointMoved } from "../src/prepare/cut/geometry/points";
import { clockwise, squared } from "../src/prepare/cut/geometry/shapes";
import { snapped } from "../src/prepare/cut/geometry/snap";
import { contoursOf } from "../src/prepare/cut/geometry/trace";

const SIDE = 100;

const greyPicture = (levelAt: (x: number, y: number) => number) => ({
  width: SIDE,
  height: SIDE,
  data: Uint8ClampedArray.from({ length: 4 * SIDE * SIDE }, (_, at) =>
    levelAt(((at >> 2) % SIDE) + 0.5, Math.floor(at / 4 / SIDE) + 0.5),
  ),
});
const fromMiddle = (x: number, y: number) => Math.hypot(x - 50, y - 50);
const closeTo = (point: Uv, digits: number) => point.map((along) => expect.closeTo(along, digits));

test("a mask is traced to a fraction of a pixel, with its holes and to the picture's sides", () => {
  const ring = greyPicture((x, y) => 255 * (0.5 + Math.min(40.3 - fromMiddle(x, y), fromMiddle(x, y) - 20.6)));
  const misses = contoursOf(ring, 127.5).map((points, index) =>
    Math.max(...points.map((point) => Math.abs(fromMiddle(...point) - [40.3, 20.6][index]!))),
  );
  expect(misses).toEqual([expect.closeTo(0, 0.7), expect.closeTo(0, 0.7)]);

  const [whole, ...others] = contoursOf(
    greyPicture(() => 255),
    127.5,
  );
  expect([Math.min(...whole!.flat()), Math.max(...whole!.flat()), others]).toEqual([0, SIDE, []]);
  expect(
    contoursOf(
      greyPicture(() => 0),
      127.5,
    ),
  ).toEqual([]);
});

test("a point snaps to a corner, else to an edge, and stays where there is neither", () => {
  const photo = greyPicture((x, y) => (x > 30 && y > 40 ? 60 : 180) + 4 * Math.sin(999 * x * y));
  expect(snapped(photo, [0.26, 0.43], 10)).toEqual(closeTo([0.3, 0.4], 2));
  expect(snapped(photo, [0.35, 0.7], 10)).toEqual([expect.closeTo(0.3, 2.3), expect.closeTo(0.7, 1.4)]);
  expect(snapped(photo, [0.7, 0.7], 10)).toEqual([0.7, 0.7]);
  expect(snapped(photo, [0, 0], 10)).toEqual([0, 0]);
  const disc = greyPicture((x, y) => 255 * (30.5 - fromMiddle(x, y)));
  const [u, v] = snapped(disc, [0.74, 0.74], 10);
  expect(fromMiddle(SIDE * u, SIDE * v)).toBeCloseTo(30, 0);
});

test("a square stays on the picture, and a quad's corners may come in any order", () => {
  expect(squared([0.5, 0.8], [0.1, 0.9], [200, 100])).toEqual(closeTo([0.4, 1], 6));
  const quad: Uv[] = [
    [0.2, 0.3],
    [0.9, 0.1],
    [0.8, 0.9],
    [0.1, 0.6],
  ];
  expect(clockwise([2, 0, 3, 1].map((index) => quad[index]!))).toEqual(quad);
});

test("a hole stays a hole when a point is added, and an ellipse stays an ellipse", () => {
  const hole = { rectangle: [0.2, 0.2, 0.6, 0.6] as [number, number, number, number], subtract: true };
  const side = sideNear([hole], [0.18, 0.4], [100, 100], 5)!;
  const added = withPointAdded(hole, side.point, side.at);
  expect([added.subtract, pointsOf(added).at(-1)]).toEqual([true, { at: closeTo([0.2, 0.4], 6), isSharp: true }]);
  expect(withPointMoved({ ellipse: hole.rectangle }, 0, [0.8, 0.1])).toEqual({ ellipse: [0.6, 0.2, 0.8, 0.6] });
});
