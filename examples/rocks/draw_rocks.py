"""Draw a group of rocks in still water into pack/ beside this file. Needs numpy and Pillow.

A rock is a few blocks, each cut by random planes, then chipped and weathered. All are lit together, so that
they shade one another.
"""

import math
import sys
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
from numpy.random import Generator
from PIL import ImageDraw

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))
from painting import (
    HEIGHT,
    WIDTH,
    Array,
    Material,
    Patch,
    Region,
    Relief,
    Stencil,
    noise,
    photograph,
    rough,
    smoothstep,
    write_maps,
    write_pack,
)

SEED = 4
WATERLINE = 790
MOON = (1478, 196, 58)
SUN = (0.72, -0.58, 0.5)
NEAREST = 440
GRANITE = Material((0.68, 0.63, 0.58), (0.6, 0.57, 0.44))
MATERIALS = {
    "moon": Material((1.2, 1.2, 1.15), (1.2, 1.2, 1.15)),
    "water": Material((0.4, 0.5, 0.54), (0.4, 0.5, 0.54)),
}


@dataclass(frozen=True)
class Block:
    """Its centre, its half extents, and how far it leans to the right, in degrees."""

    x: float
    y: float
    z: float
    half_width: float
    half_height: float
    lean: float


ROCKS = {
    "The outlier": (Block(175, 700, 150, 62, 190, -5), Block(112, 770, 190, 62, 62, 10)),
    "The leaner": (Block(440, 610, 130, 104, 300, 9), Block(335, 720, 170, 72, 150, -4)),
    "The boulder": (Block(622, 715, 290, 138, 125, -14),),
    "The sleeper": (
        Block(865, 500, 160, 128, 430, 2),
        Block(752, 600, 130, 80, 330, -3),
        Block(945, 690, 215, 80, 215, 4),
    ),
    "The sister": (Block(1105, 590, 110, 92, 330, 6), Block(1180, 720, 140, 66, 170, 10)),
    "The seal": (Block(1120, 765, 310, 135, 72, 8),),
    "West pier": (Block(1392, 690, 170, 78, 200, 7),),
    "East pier": (Block(1690, 690, 170, 84, 185, -8), Block(1790, 770, 210, 72, 66, 14)),
    "The capstone": (Block(1540, 492, 215, 255, 66, 4),),
}


def chips(table: Array, x: Array, y: Array) -> tuple[Array, Array]:
    """Breaks the plane into cells, each with its own tilt. Gives their height, and how far off a crack is."""
    n = len(table)
    nearest, second, height = np.full_like(x, 9), np.full_like(x, 9), np.zeros_like(x)
    column, row = np.floor(x).astype(int), np.floor(y).astype(int)
    for right, down in product((-1, 0, 1), repeat=2):
        i, j = column + right, row + down
        dice = [table[(i + 13 * k) % n, (j + 29 * k) % n] for k in range(4)]
        dx, dy = x - i - dice[0], y - j - dice[1]
        distance = np.hypot(dx, dy)
        height = np.where(distance < nearest, dx * (dice[2] - 0.5) + dy * (dice[3] - 0.5), height)
        second = np.minimum(second, np.maximum(distance, nearest))
        nearest = np.minimum(nearest, distance)
    return height, second - nearest


def hew(rng: Generator, block: Block, across: Array, down: Array) -> tuple[Array, Stencil]:
    """The front of a solid that planes cut from all sides, and where there is any of it."""
    thickness = 0.9 * min(block.half_width, block.half_height)
    front, back = np.full_like(across, 9), np.full_like(across, -9)
    faces = 44
    for face in range(faces):
        # The golden angle spreads the faces evenly, so that no side is left uncut.
        z, turn = 1 - (2 * face + 1) / faces, 2.4 * face + rng.normal(0, 0.3)
        x, y = math.sqrt(1 - z * z) * math.cos(turn), math.sqrt(1 - z * z) * math.sin(turn)
        offset = (abs(x) ** 1.45 + abs(y) ** 1.45 + abs(z) ** 1.45) ** (1 / 1.45) * rng.uniform(0.86, 1.02)
        plane = (offset - x * across / block.half_width - y * down / block.half_height) / z
        front, back = (np.minimum(front, plane), back) if z > 0 else (front, np.maximum(back, plane))
    return block.z + thickness * front, front > back


def carve_block(relief: Relief, rng: Generator, name: str, block: Block) -> None:
    sine, cosine = math.sin(math.radians(block.lean)), math.cos(math.radians(block.lean))
    wide = 1.25 * (block.half_width + abs(sine) * block.half_height) + 12
    tall = 1.25 * (block.half_height + abs(sine) * block.half_width) + 12
    patch = Patch(block.x - wide, block.y - tall, block.x + wide, min(block.y + tall, WATERLINE))
    x, y, table = patch.x - block.x, patch.y - block.y, rng.random((64, 64))
    across = x * cosine + y * sine + 9 * rough(table, x / 40, y / 40, 4)
    down = y * cosine - x * sine + 9 * rough(table, x / 40 + 20, y / 40, 4)

    # Joints run along the block, so a standing stone splits into columns and a lying one into beds.
    grain = (block.half_height / block.half_width) ** 0.4
    slabs, joint = chips(table, across * grain / 105, down / grain / 105)
    flakes, _ = chips(table, across * grain / 36, (down + 0.4 * across) / grain / 36)
    grit, _ = chips(table, across / 11, down / 9)
    depth, solid = hew(rng, block, across + 17 * slabs + 7 * flakes, down + 12 * slabs + 5 * flakes)

    weathered = smoothstep(0.3, 0.75, noise(table, x / 90 + 5, y / 90))
    crack = smoothstep(0.035, 0, joint) * smoothstep(0.25, 0.6, noise(table, x / 70, y / 70 + 31))
    beds = rough(table, across / 160, (down - 0.3 * across + 40 * slabs) / 11, 3)
    depth = depth + 42 * slabs + 12 * flakes + (0.6 + 3.2 * weathered) * grit + 3 * beds - 5 * crack
    depth += 1.3 * rough(table, x / 5, y / 5, 2)

    stain = 0.86 + 0.3 * rough(table, x / 14, y / 110, 3) + 0.2 * beds
    stain *= 1 + 0.3 * rough(table, x / 1.7, y / 1.7, 2)
    lichen = smoothstep(0.22, 0.34, rough(table, x / 19 + 40, y / 16, 4)) * weathered
    stain += 0.3 * lichen
    tide = 0.45 + 0.55 * smoothstep(6, 46, WATERLINE - patch.y + 22 * rough(table, x / 30, y / 30, 3))
    nearer = solid & (depth > relief.depth[patch.index])
    relief.carve(name, patch, depth, stain * tide * (1 - 0.75 * crack), nearer)


def carve_pebbles(relief: Relief, rng: Generator) -> None:
    for x in (40, 262, 300, 480, 770, 812, 868, 1290, 1325, 1500, 1562, 1590, 1885):
        size = rng.uniform(16, 40)
        block = Block(x, WATERLINE - 0.15 * size, 370, size, 0.66 * size, rng.normal(0, 14))
        carve_block(relief, rng, "shore", block)


def carve_moon(relief: Relief, rng: Generator) -> None:
    x, y, radius = MOON
    patch, table = Patch(x - radius, y - radius, x + radius, y + radius), rng.random((64, 64))
    u, v = (patch.x - x) / radius, (patch.y - y) / radius
    bulge = np.sqrt(np.maximum(1 - u * u - v * v, 0))
    u, v = u / (1 + bulge), v / (1 + bulge)
    seas = smoothstep(-0.12, 0.25, rough(table, 3.4 * u + 9, 3.4 * v + 9, 5))
    tone = (0.95 - 0.52 * seas + 0.2 * rough(table, 22 * u, 22 * v, 2)) * (0.7 + 0.3 * bulge)
    relief.carve("moon", patch, 12 * bulge, tone, bulge > 0)


def carve_water(relief: Relief) -> None:
    patch = Patch(0, WATERLINE, WIDTH, HEIGHT)
    relief.carve("water", patch, np.interp(patch.y, (WATERLINE, HEIGHT), (200, NEAREST)))


def daylight(relief: Relief) -> Array:
    sun = relief.facing(SUN) ** 2.6 * (0.12 + 0.88 * relief.unshadowed(SUN, 130))
    bounce = relief.facing((-0.85, -0.1, 0.45)) ** 3
    hollows = relief.openness(3) * relief.openness(22)
    light = (0.075 + 1.95 * sun + 0.16 * bounce) * hollows
    # The moon and the water have no shading.
    return np.where(np.isin(relief.owner, [relief.names.index(name) for name in MATERIALS]), 1, light)


def mirror_in_water(photo: Array, rng: Generator) -> None:
    y, x = np.mgrid[: HEIGHT - WATERLINE, :WIDTH].astype(np.float32)
    waves = rough(rng.random((64, 64)), (x - WIDTH / 2) / (30 + 0.3 * y), 3200 / (y + 70), 3)
    rows = np.clip(WATERLINE - 1 - 2.5 * y + (3 + 0.25 * y) * waves, 0, WATERLINE - 1).astype(int)
    columns = np.clip(x + (3 + 0.08 * y) * waves, 0, WIDTH - 1).astype(int)
    photo[WATERLINE:] *= (0.3 + 1.2 * photo[rows, columns]) * (1 + 0.22 * waves[..., None])


def main() -> None:
    rng, relief = np.random.default_rng(SEED), Relief()
    labels = {f"rock_{index + 1}": label for index, label in enumerate(ROCKS)}
    for (name, label), stream in zip(labels.items(), rng.spawn(len(labels)), strict=True):
        for block in ROCKS[label]:
            carve_block(relief, stream, name, block)
    carve_pebbles(relief, rng)
    carve_moon(relief, rng)
    carve_water(relief)

    masks = relief.masks()
    # The sky runs on behind the moon, so that cloud can cross it.
    ImageDraw.Draw(masks["sky"]).circle(MOON[:2], MOON[2] + 10, fill=255)
    regions = [
        Region("sky", ["background"], masks["sky"]),
        Region("moon", ["moon"], masks["moon"]),
        Region("water", ["water"], masks["water"]),
        Region("shore", ["stone"], masks["shore"], z=2),
    ]
    for name, label in labels.items():
        regions.append(Region(name, ["rocks", "stone"], masks[name], z=1, label=label))
    groups = {"standing": ["rock_1", "rock_2", "rock_4", "rock_5"], "gate": ["rock_7", "rock_8", "rock_9"]}
    folder = Path(__file__).resolve().parent / "pack"
    write_pack(folder, regions, groups)

    materials = [MATERIALS.get(name, GRANITE) for name in relief.names[1:]]
    photo = photograph(relief.owner, relief.tone * daylight(relief), materials)
    mirror_in_water(photo, rng)
    write_maps(folder, photo, relief.depth / NEAREST)


if __name__ == "__main__":
    main()
