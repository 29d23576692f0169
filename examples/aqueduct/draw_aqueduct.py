"""Draw an aqueduct over a river into pack/ beside this file. Needs numpy and Pillow.

Two projectors of 1280x720 reach as far as the bridge does. Past its east end, a railing goes on over the hill.
"""

import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))
from painting import (
    SCALE,
    Array,
    Material,
    Patch,
    Region,
    Relief,
    dome_of,
    groove,
    masonry,
    photograph,
    rough,
    smoothstep,
    write_maps,
    write_pack,
)

TABLE = np.random.default_rng(8).random((64, 64))
WIDTH, HEIGHT = 2560, 720
SIZE = (WIDTH * SCALE, HEIGHT * SCALE)
EAST_END, CREST, SHORE = 2304, 104, 574
EYE = (1152, 640)  # Lines that lead away from the audience meet here.
SUN = (-0.5, -0.55, 0.68)
# The height of the ground, as pairs of x and y.
GORGE = (
    (0, 250), (130, 330), (270, 470), (400, 560), (470, 590),
    (1800, 590), (1900, 545), (2040, 420), (2190, 262), (2304, 146), (2420, 160), (2560, 215),
)  # fmt: skip
MATERIALS = {
    "banks": Material((0.5, 0.62, 0.42), (0.62, 0.62, 0.45)),
    "background": Material((0.42, 0.52, 0.6), (0.45, 0.55, 0.58)),
    "water": Material((0.55, 0.64, 0.7), (0.54, 0.63, 0.7)),
}
LIMESTONE = Material((1.0, 0.9, 0.74), (0.9, 0.77, 0.6))


@dataclass(frozen=True)
class Tier:
    """One row of arches. `ring` is the depth of their wedge-shaped stones, and `thickness` is a share."""

    name: str
    top: float
    foot: float
    pitch: float
    radius: float
    ring: float
    course: float
    z: float
    thickness: float


TIERS = (
    Tier("top", CREST + 22, 192, 64, 20, 8, 6.5, 50, 0.009),
    Tier("middle", 200, 378, 256, 102, 20, 13, 58, 0.03),
    Tier("lower", 388, SHORE, 256, 98, 23, 16, 70, 0.04),
)


def part(left: float, top: float, right: float, bottom: float) -> Patch:
    return Patch(left, top, right, bottom, SIZE)


def ground_at(x: Array) -> Array:
    places, heights = zip(*GORGE, strict=True)
    return np.asarray(np.interp(x, places, heights))


def far_hills(relief: Relief) -> None:
    patch = part(0, 380, WIDTH, SHORE)
    for index, (level, swing, tone) in enumerate(((490, 130, 1.0), (538, 60, 0.55))):
        ridge = level + swing * rough(TABLE, patch.x / 330 + 9 * index, patch.x * 0 + 5 * index, 6)
        mist = 1 + 0.5 * smoothstep(0, 70, patch.y - ridge)
        relief.carve("hills", patch, 6 + 8 * index, tone * mist, patch.y > ridge)


def ledge(relief: Relief, name: str, top: float, bottom: float, z: float) -> None:
    patch = part(0, top, EAST_END, bottom)
    up = (bottom - patch.y) / (bottom - top)
    joints, tone = masonry(TABLE, patch.x, patch.y - top, 38, bottom - top, 0.9)
    relief.carve(name, patch, z + 7 * np.minimum(1.6 * up, 1) - joints, 0.35 + 0.8 * tone)


def bay(relief: Relief, tier: Tier, index: int) -> None:
    """One arch, with half a pier on each side."""
    x, spring = (index + 0.5) * tier.pitch, tier.top + 4 + tier.ring + tier.radius
    patch = part(x - tier.pitch / 2, tier.top, x + tier.pitch / 2, tier.foot)

    def outside(at_x: Array, at_y: Array) -> Array:
        return np.asarray(np.hypot(at_x - x, np.minimum(at_y - spring, 0)) - tier.radius)

    front = outside(patch.x, patch.y)
    joints, tone = masonry(TABLE, patch.x, patch.y - tier.top, 2.3 * tier.course, tier.course, 1.2)
    boss = 0.12 * tier.course * rough(TABLE, patch.x / 9, patch.y / 7, 2)
    relief.carve(f"wall_{tier.name}", patch, tier.z + boss - 2.2 * joints, 0.9 * tone, front > 0)

    # The length along the arch from its crown, and on down the piers.
    turn = np.arctan2(patch.x - x, np.maximum(spring - patch.y, 0))
    along = turn * tier.radius + np.sign(turn) * np.maximum(patch.y - spring, 0)
    wedge = np.pi * tier.radius / (2 * round(tier.radius / tier.course * 1.7) + 1)

    # The far face of the bridge is smaller, so the vault shows between the two openings.
    back = outside(
        *(eye + (at - eye) / (1 - tier.thickness) for at, eye in zip((patch.x, patch.y), EYE, strict=True))
    )
    inwards = -front / np.maximum(back - front, 1e-3)
    joints, tone = masonry(TABLE, 60 * inwards, along + wedge / 2, 30, wedge, 1.1)
    depth = tier.z - np.minimum(-front, 30) - joints
    relief.carve(f"vault_{tier.name}", patch, depth, tone * 1.25, (front <= 0) & (back > 0))

    _, tone = masonry(TABLE, patch.x * 0 + 7 * index, along + wedge / 2, 1, wedge, 0.01)
    joints = np.maximum(groove(along + wedge / 2, wedge, 1.2), smoothstep(-1.6, -0.4, front - tier.ring))
    is_ring = (front > 0) & (front < tier.ring) & (patch.y < spring)
    depth = tier.z + 2 + 2 * dome_of(2 * front / tier.ring - 1) - 2.5 * joints
    name = "arch_top" if tier.name == "top" else f"arch_{tier.name}_{index + 1}"
    relief.carve(name, patch, depth, (0.25 + tone) * (1 - 0.7 * joints), is_ring)

    impost = (np.abs(patch.y - spring - tier.course / 4) < tier.course / 4) & (front > -tier.course / 4)
    relief.carve(f"wall_{tier.name}", patch, tier.z + 7, 1.05, impost)


def cutwater(relief: Relief, x: float) -> None:
    """The pointed foot of a pier."""
    patch = part(x - 33, SHORE - 62, x + 33, SHORE)
    aside = np.abs(patch.x - x)
    joints, tone = masonry(TABLE, patch.x - x, patch.y - SHORE, 33, 15, 1.3)
    cap = np.minimum(33 - aside, 1.4 * (patch.y - SHORE + 62) - aside)
    relief.carve("wall_lower", patch, 74 + 0.8 * cap - 2 * joints, tone, cap > 0)


def bridge(relief: Relief) -> None:
    for tier in TIERS:
        for index in range(round(EAST_END / tier.pitch)):
            bay(relief, tier, index)
    patch = part(0, CREST + 8, EAST_END, CREST + 22)
    joints, tone = masonry(TABLE, patch.x, patch.y - CREST - 8, 17, 7, 1)
    relief.carve("channel", patch, 51 - 1.5 * joints, tone)
    ledge(relief, "channel", CREST, CREST + 8, 52)
    ledge(relief, "ledges", 192, 200, 58)
    ledge(relief, "ledges", 378, 388, 70)
    for x in range(512, 1793, 256):
        cutwater(relief, x)


def banks(relief: Relief) -> None:
    """Bare ground, and then bushes and cypresses from the back to the front."""
    patch = part(0, CREST, WIDTH, SHORE)
    under = patch.y - ground_at(patch.x)
    for name, side in (("bank_west", patch.x < EYE[0]), ("bank_east", patch.x >= EYE[0])):
        relief.carve(name, patch, 84 + 0.08 * under, 0.3, side & (under > 0))
    dice = np.random.default_rng(5)
    for y, x in sorted(dice.uniform((CREST, 0), (SHORE, WIDTH), (2600, 2)).tolist()):
        below = y - float(ground_at(np.array(x)))
        if below < (34 if x > EAST_END - 70 else 4):
            continue
        is_cypress = dice.random() < 0.1 and y > 330
        wide = dice.uniform(10, 14) if is_cypress else dice.uniform(17, 34)
        tall = wide * (4.6 if is_cypress else 0.75)
        y -= 0.6 * tall * is_cypress
        patch = part(x - 1.4 * wide, y - 1.4 * tall, x + 1.4 * wide, min(y + 1.4 * tall, SHORE))
        leaves = rough(TABLE, patch.x / 4.5 + y, patch.y / (7 if is_cypress else 4), 2)
        down = (patch.y - y) / tall
        taper = np.clip(1 + 0.45 * down, 0.3, 1.1) if is_cypress else 1
        out = np.hypot((patch.x - x) / wide / taper, down) + 0.3 * leaves
        depth = 88 + 0.1 * below + 0.6 * wide * dome_of(out) + 3 * leaves
        tone = dice.uniform(0.6, 1) * np.clip(0.75 - 0.5 * down, 0.15, 1.2)
        relief.carve("bank_west" if x < EYE[0] else "bank_east", patch, depth, tone, out < 1)


def railing(relief: Relief) -> None:
    """It carries the strip of lights on from the channel."""
    patch = part(EAST_END, CREST, WIDTH, 230)
    under = patch.y - np.interp(patch.x, (EAST_END, 2420, WIDTH), (CREST, 126, 180))
    posts = (groove(patch.x - EAST_END - 2, 28, 3.5) > 0.5) & (patch.y < ground_at(patch.x) + 2)
    relief.carve("railing", patch, 86, 1.1, (under > 0) & ((under < 8) | posts))


def river(relief: Relief) -> None:
    patch = part(0, SHORE, WIDTH, HEIGHT)
    relief.carve("river", patch, 110 + 0.25 * (patch.y - SHORE), 1.25)


def daylight(relief: Relief) -> Array:
    patch = part(0, 0, WIDTH, HEIGHT)
    sun = relief.facing(SUN) ** 1.8 * (0.4 + 0.6 * relief.unshadowed(SUN, 14))
    hollows = relief.openness(2.5) * relief.openness(10) ** 0.3
    ledges = np.max([np.exp(-np.abs(patch.y - tier.top) / 50) * (patch.y > tier.top) for tier in TIERS], 0)
    streaks = smoothstep(-0.2, 0.5, rough(TABLE, patch.x / 7, patch.y / 90, 2)) * ledges
    is_smooth = np.isin(relief.owner, [relief.names.index(name) for name in ("hills", "river")])
    shade = (0.22 + 1.3 * sun) * hollows * (1 - 0.35 * streaks)
    return np.asarray(np.where(is_smooth, 0.8, shade))


def tags_of(name: str) -> list[str]:
    match name.split("_"):
        case ["sky" | "hills"]:
            return ["background"]
        case ["river"]:
            return ["water"]
        case ["bank", _]:
            return ["banks"]
        case ["arch", *_]:
            return ["stone", "arches"]
        case ["vault", _]:
            return ["vaults"]
        case ["channel" | "railing"]:
            return ["crest"]
        case _:
            return ["stone", "walls"]


def main() -> None:
    relief = Relief(SIZE)
    for draw in (far_hills, bridge, banks, railing, river):
        draw(relief)

    # The banks hide some arches.
    masks = {name: mask for name, mask in relief.masks().items() if mask.getbbox()}
    names = sorted(masks, key=lambda name: masks[name].getbbox() or ())
    groups = {"bridge": [name for name in names if tags_of(name)[0] in ("stone", "vaults", "crest")]}
    folder = Path(__file__).resolve().parent / "pack"
    write_pack(folder, [Region(name, tags_of(name), masks[name]) for name in names], groups)

    materials = [MATERIALS.get(tags_of(name)[0], LIMESTONE) for name in relief.names[1:]]
    photo = photograph(relief.owner, relief.tone * daylight(relief), materials)
    write_maps(folder, photo, relief.depth / (HEIGHT / 4))


if __name__ == "__main__":
    main()
