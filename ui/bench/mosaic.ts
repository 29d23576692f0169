import type { Show } from "../tests/support/show";

const SIDE = 16;
const [WIDTH, HEIGHT] = [1280, 720];
const [TILE_WIDTH, TILE_HEIGHT] = [WIDTH / SIDE, HEIGHT / SIDE];

const regions = Array.from({ length: SIDE * SIDE }, (_, index) => {
  const [left, top] = [(index % SIDE) * TILE_WIDTH, Math.floor(index / SIDE) * TILE_HEIGHT];
  const covers = (x: number, y: number) =>
    x > left &&
    x < left + TILE_WIDTH &&
    Math.abs((x - left) / TILE_WIDTH - 0.5) ** 3 + Math.abs((y - top) / TILE_HEIGHT - 0.5) ** 3 < 0.1;
  return { id: `stone_${index + 1}`, covers };
});

/** 256 regions, each with a driven binding of its own, and one binding over them all. */
export const MOSAIC: Show = {
  size: [WIDTH, HEIGHT],
  regions,
  bindings: [
    { id: "all", select: { all: true }, effect: "tint", params: { color: [0.01, 0.01, 0.02] } },
    ...regions.map(({ id }, index) => ({
      id,
      select: { id },
      effect: "flash",
      params: {
        envelope: { driver: "clock.bars", n: 1 + (index % 7), shape: "sine" },
        color: [(index % SIDE) / SIDE, 0.2, Math.floor(index / SIDE) / SIDE],
      },
    })),
  ],
};
