"""Draw an opera house into pack/ beside this file. Needs numpy and Pillow.

It is carved as a relief from back to front, and then photographed by daylight.
"""

import math
import sys
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))
from painting import (
    DEPTH_RANGE,
    HEIGHT,
    WIDTH,
    Array,
    Material,
    Patch,
    Region,
    Relief,
    Stencil,
    dome_of,
    groove,
    masonry,
    photograph,
    rough,
    smoothstep,
    write_maps,
    write_pack,
)

TABLE = np.random.default_rng(3).random((64, 64))
MIDDLE, EAVES, FLOOR, STREET = WIDTH / 2, 490, 900, 950
WINGS = {"west": (110.0, 610.0), "east": (1310.0, 1810.0)}
BAYS = {"west": (192, 308, 424, 540), "east": (1380, 1496, 1612, 1728)}
PILLARS = tuple(MIDDLE + 126 * (index - 2.5) for index in range(6))
SUN = (-0.55, -0.55, 0.68)
BACKDROP = -60  # The depth of the sky.
MATERIALS = {
    "windows": Material((1.1, 1.12, 1.15), (1.02, 1.08, 1.15)),
    "doors": Material((0.85, 0.55, 0.32), (0.75, 0.46, 0.27)),
    "roof": Material((0.44, 0.66, 0.6), (0.44, 0.56, 0.56)),
    "ground": Material((0.6, 0.58, 0.56), (0.52, 0.51, 0.5)),
}
LIMESTONE = Material((0.98, 0.87, 0.71), (0.88, 0.76, 0.62))


def moulding(relief: Relief, name: str, box: tuple[float, float, float, float], z: float, out: float) -> None:
    """A band that steps outwards as it rises, with a row of dentils if it is tall enough."""
    left, top, right, bottom = box
    patch = Patch(left - out, top, right + out, bottom)
    up = (bottom - patch.y) / (bottom - top)
    profile = np.interp(
        up, (0, 0.16, 0.2, 0.46, 0.5, 0.66, 0.7, 0.9, 1), (0, 0.2, 0.3, 0.3, 0.6, 0.6, 0.75, 1, 1)
    )
    gaps = groove(patch.x - MIDDLE, 12, 3.5) * (np.abs(up - 0.33) < 0.13) * (bottom - top > 20)
    within = np.abs(patch.x - (left + right) / 2) < (right - left) / 2 + out * profile
    relief.carve(name, patch, z + out * profile - 5 * gaps, 1 - 0.6 * gaps, within)


def turned(relief: Relief, name: str, x: float, z: float, outline: list[tuple[float, float]]) -> None:
    """A thing off a lathe, from pairs of y and radius."""
    heights, radii = zip(*outline, strict=True)
    patch = Patch(x - max(radii), heights[0], x + max(radii), heights[-1])
    radius = np.interp(patch.y, heights, radii) + 1e-3
    across = (patch.x - x) / radius
    relief.carve(name, patch, z + radius * dome_of(across), 1.0, np.abs(across) < 1)


def urn(relief: Relief, name: str, x: float, foot: float, z: float) -> None:
    outline = [
        (52, 0),
        (46, 3),
        (43, 2),
        (36, 10),
        (33, 8),
        (26, 13),
        (18, 11),
        (11, 3),
        (6, 4),
        (4, 10),
        (0, 10),
    ]
    turned(relief, name, x, z, [(foot - height, radius) for height, radius in outline])


def arch(patch: Patch, x: float, top: float, bottom: float, radius: float) -> tuple[Array, Array, Array]:
    """How far outside a round-headed opening each sample is, and its place from the arch's centre."""
    dx, dy = patch.x - x, patch.y - top - radius
    return np.maximum(np.hypot(dx, np.minimum(dy, 0)) - radius, patch.y - bottom), dx, dy


def surround(relief: Relief, wall: str, x: float, top: float, bottom: float, radius: float, z: float) -> None:
    patch = Patch(x - radius - 12, top - 20, x + radius + 12, bottom)
    outside, dx, dy = arch(patch, x, top, bottom, radius)
    relief.carve(wall, patch, z + 4 + 3.5 * dome_of((outside - 6) / 5), 1.0, outside < 11)
    keystone = (np.abs(dx) < 4.5 - 0.2 * (dy + radius)) & (dy < -radius) & (dy > -radius - 18)
    relief.carve(wall, patch, z + 12 - 0.25 * (dy + radius), 1.0, keystone)


def fanlight(dx: Array, dy: Array, radius: float) -> Array:
    """Glazing bars that spread from the middle of an arch."""
    reach = np.hypot(dx, dy)
    spokes = groove(np.arctan2(-dy, dx) * reach, np.pi / 5 * np.maximum(reach, 1), 1.4) * (
        reach > 0.36 * radius
    )
    return np.asarray(np.maximum(spokes, smoothstep(1.6, 0.6, np.abs(reach - 0.36 * radius))))


def window(relief: Relief, name: str, wall: str, x: float, top: float, bottom: float, z: float) -> None:
    radius = 29
    surround(relief, wall, x, top, bottom, radius, z)
    patch = Patch(x - radius, top, x + radius, bottom)
    outside, dx, dy = arch(patch, x, top, bottom, radius)
    down = dy / (bottom - top - radius)
    sashes = np.maximum(groove(dy, (bottom - top - radius) / 3, 1.6), groove(dx, 99, 2))
    bars = np.maximum(np.where(dy < -1.5, fanlight(dx, dy, radius), sashes), smoothstep(-3, -2, outside))
    parting = radius * np.interp(down, (0, 0.3, 0.55, 0.66, 1), (0.1, 0.32, 0.6, 0.8, 0.72))
    folds = 0.3 + 0.13 * np.sin(15 * (np.abs(dx) - parting) / (radius + 4 - parting))
    # Bare glass takes no light, so a pale blind is drawn behind each window's curtains.
    blind = 0.95 + 0.25 * rough(TABLE, (patch.x + patch.y) / 40, patch.y / 90, 2)
    glass = np.where((np.abs(dx) > parting) & (dy > 0), 1.3 * folds, blind)
    relief.carve(name, patch, z - 8 + bars, glass * (1 - 0.96 * bars), outside < 0)
    moulding(relief, wall, (x - radius - 8, bottom, x + radius + 8, bottom + 10), z + 4, 8)


def door(relief: Relief, name: str, x: float) -> None:
    radius, top = 34, 712
    surround(relief, "wall_porch", x, top, FLOOR, radius, 30)
    patch = Patch(x - radius, top, x + radius, FLOOR)
    outside, dx, dy = arch(patch, x, top, FLOOR, radius)
    panel = np.maximum(np.abs(np.abs(dx) - 17) - 10, np.abs((dy - 4) % 49 - 24.5) - 18)
    leaves = 0.36 + 0.5 * smoothstep(-2, -5, panel) - 0.32 * smoothstep(1.8, 0.5, np.abs(panel))
    leaves *= (1 - 0.9 * groove(dx, 99, 1.6)) * smoothstep(1, 4, dy)
    tone = np.where(dy < 0, 1 - 0.97 * fanlight(dx, dy, radius), leaves) * (
        0.04 + smoothstep(-2, -3, outside)
    )
    relief.carve(name, patch, 20 + 2 * smoothstep(-1, -5, panel) * (dy > 0), tone, outside < 0)


def balustrade(relief: Relief, name: str, left: float, right: float, foot: float, z: float) -> None:
    outline = [(foot - 26, 3), (foot - 21, 1.6), (foot - 9, 4), (foot - 4, 2), (foot, 3.5)]
    for x in np.linspace(left + 5, right - 5, round((right - left) / 11)).tolist():
        turned(relief, name, x, z, outline)
    moulding(relief, name, (left, foot - 32, right, foot - 26), z + 2, 3)


def oculus(relief: Relief, name: str, wall: str, x: float, y: float, radius: float, z: float) -> None:
    patch = Patch(x - radius - 9, y - radius - 9, x + radius + 9, y + radius + 9)
    dx, dy = patch.x - x, patch.y - y
    outside = np.hypot(dx, dy) - radius
    relief.carve(wall, patch, z + 5 * dome_of((outside - 4.5) / 4.5), 1.0, outside < 9)
    relief.carve(name, patch, z - 4, 0.85 * (1 - 0.97 * fanlight(dx, dy, radius)), outside < 0)


def mansard(relief: Relief, side: str) -> None:
    (left, right), name, ridge = WINGS[side], f"roof_{side}", 372
    left, right = (left, MIDDLE) if side == "west" else (MIDDLE, right)
    patch = Patch(left, ridge, right, EAVES - 30)
    up = (EAVES - 30 - patch.y) / (EAVES - 30 - ridge)
    from_end = patch.x - left if side == "west" else right - patch.x
    joints, tone = masonry(TABLE, patch.x, patch.y, 13, 9, 1.4)
    relief.carve(name, patch, 30 - 22 * up**2 - joints, 0.75 * tone, from_end > 6 + 34 * up**1.7)
    start, end = (left + 42, right) if side == "west" else (left, right - 42)
    moulding(relief, name, (start, ridge - 10, end, ridge), 12, 6)
    for x in np.linspace(start, end, 51).tolist():
        turned(relief, name, x, 10, [(ridge - 26, 0), (ridge - 19, 2.6), (ridge - 16, 1), (ridge - 10, 1.4)])
    for index, x in enumerate(BAYS[side]):
        oculus(relief, f"attic_{side}_{index + 1}", name, x, 412, 16, 34)


def wing(relief: Relief, side: str) -> None:
    (left, right), wall = WINGS[side], f"wall_{side}"
    mansard(relief, side)
    for top, bottom, course, gap in ((EAVES, 712, 22, 0.9), (712, FLOOR, 27, 2.6), (FLOOR, STREET, 50, 1.6)):
        patch = Patch(left, top, right, bottom)
        joints, tone = masonry(TABLE, patch.x - MIDDLE, patch.y - top, 58, course, gap)
        relief.carve(wall, patch, 40 - 1.3 * gap * joints, 0.9 * tone)
    for x in [BAYS[side][0] - 58] + [x + 58 for x in BAYS[side]]:
        patch = Patch(x - 10, EAVES, x + 10, 700)
        relief.carve(wall, patch, 48 - 1.6 * groove(patch.x - x, 5, 1.6), 1.0)
        moulding(relief, wall, (x - 10, EAVES, x + 10, EAVES + 21), 49, 6)
    for index, x in enumerate(BAYS[side]):
        window(relief, f"upper_{side}_{index + 1}", wall, x, 530, 662, 40)
        window(relief, f"lower_{side}_{index + 1}", wall, x, 750, 874, 40)
        balustrade(relief, wall, x - 40, x + 40, 698, 54)
    moulding(relief, wall, (left, 698, right, 716), 46, 12)
    moulding(relief, wall, (left, FLOOR - 4, right, FLOOR + 6), 43, 5)
    moulding(relief, f"cornice_{side}", (left, EAVES - 36, right, EAVES), 48, 22)
    urn(relief, f"cornice_{side}", left - 6 if side == "west" else right + 6, EAVES - 36, 56)


def dome(relief: Relief) -> None:
    radius, spring, crown = 178, 246, 92
    patch = Patch(MIDDLE - radius, spring, MIDDLE + radius, 400)
    across = (patch.x - MIDDLE) / (radius - 6)
    turn = np.arcsin(np.clip(across, -1, 1))
    piers = groove(turn + math.pi / 22, math.pi / 11, 0.05)
    relief.carve("drum", patch, 0.3 * radius * dome_of(across) + 6 * piers, 0.9, np.abs(across) < 1)
    aside, below = ((turn + math.pi / 22) % (math.pi / 11) - math.pi / 22) * radius, patch.y - 284
    slits = (np.hypot(aside, np.minimum(below, 0)) < 11) & (below < 38) & (np.abs(turn) < 1.3)
    panes = (1 - 0.95 * np.maximum(groove(aside, 99, 1.4), groove(below, 19, 1.3))) * dome_of(across) ** 2
    relief.carve("drum_windows", patch, 0.3 * radius * dome_of(across) - 5, 0.8 * panes, slits)

    patch = Patch(MIDDLE - radius, crown, MIDDLE + radius, spring)
    up = (spring - patch.y) / (spring - crown)
    girth = (radius - 10) * dome_of(up) ** 1.15 + 1e-3
    across = (patch.x - MIDDLE) / girth
    turn = np.arcsin(np.clip(across, -1, 1))
    ribs = groove(turn + math.pi / 22, math.pi / 11, 0.04)
    joints, tone = masonry(TABLE, turn * radius, np.arcsin(up) * 140, 17, 11, 1.3)
    depth = 0.4 * girth * dome_of(across) + 4 * ribs - joints * (1 - ribs)
    relief.carve("dome", patch, depth, 1.5 * np.maximum(0.7 * tone, ribs), np.abs(across) < 1)
    moulding(relief, "drum", (MIDDLE - radius + 6, spring - 4, MIDDLE + radius - 6, spring + 18), 58, 12)

    spire = [(10, 0), (30, 2), (33, 5), (37, 2), (44, 6), (52, 19), (58, 23), (59, 28), (63, 27), (64, 21)]
    turned(relief, "dome", MIDDLE, 14, [*spire, (92, 21), (93, 30), (101, 33)])
    patch = Patch(MIDDLE - 18, 68, MIDDLE + 18, 89)
    relief.carve("drum_windows", patch, 30, 0.9, groove(patch.x - MIDDLE, 13, 5.5) > 0.5)


def pillar(relief: Relief, name: str, x: float) -> None:
    top, bottom = EAVES + 46, FLOOR - 26
    patch = Patch(x - 24, top, x + 24, bottom)
    radius = 23 - 4 * ((bottom - patch.y) / (bottom - top)) ** 1.8
    across = (patch.x - x) / radius
    flutes = np.abs(np.cos(np.arcsin(np.clip(across, -1, 1)) * 8))
    relief.carve(name, patch, 84 + (radius - 2 * flutes) * dome_of(across), 1.15, np.abs(across) < 1)
    base = [(0, 24), (3, 27), (6, 27), (8, 24), (10, 27), (13, 31), (17, 30)]
    turned(relief, name, x, 84, [(bottom + down, radius) for down, radius in base])
    relief.carve(name, Patch(x - 32, bottom + 17, x + 32, FLOOR), 116)

    patch = Patch(x - 34, EAVES + 6, x + 34, top)
    up = (top - patch.y) / 13.4
    radius = 20 + 0.9 * up**2 + 2.5 * (up % 1)
    across = (patch.x - x) / radius
    leaves = np.abs(np.cos(np.arcsin(np.clip(across, -1, 1)) * 5 + np.floor(up) * math.pi / 2))
    carved = smoothstep(-0.15, 0.15, leaves - (up % 1) ** 2)
    depth = 84 + radius * dome_of(across) + 3 * leaves * carved
    relief.carve(name, patch, depth, 0.3 + 0.8 * carved, np.abs(across) < 1)
    for side in (-1, 1):
        dx, dy = side * (patch.x - x) - 25, patch.y - EAVES - 15
        scroll = np.cos(np.hypot(dx, dy) * 1.5 + np.arctan2(dy, dx))
        relief.carve(name, patch, 114 + scroll, 0.75 + 0.3 * scroll, np.hypot(dx, dy) < 9)
    moulding(relief, name, (x - 30, EAVES, x + 30, EAVES + 7), 114, 4)


def frieze(relief: Relief, left: float, right: float) -> None:
    """Garlands that hang between rosettes."""
    patch = Patch(left, EAVES - 44, right, EAVES - 10)
    dx, dy = (patch.x - MIDDLE + 31.5) % 63 - 31.5, patch.y - EAVES + 36
    sag = np.abs(np.sin(dx / 63 * math.pi))
    swag = dome_of((dy - 15 * sag**0.8) / (1.5 + 3.5 * sag)) * (0.8 + 0.2 * np.cos(dx * 1.3))
    boss = dome_of(np.hypot(dx, dy) / 6)
    raised = np.maximum(swag, boss)
    relief.carve("frieze", patch, 110 + 4 * raised, 0.42 + 0.7 * (raised > 0))
    moulding(relief, "frieze", (left, EAVES - 10, right, EAVES), 112, 4)
    moulding(relief, "frieze", (left, EAVES - 68, right, EAVES - 44), 112, 20)


def pediment(relief: Relief, half_width: float) -> None:
    foot, rise = EAVES - 68, 128
    patch = Patch(MIDDLE - half_width, foot - rise - 10, MIDDLE + half_width, foot)
    dx, dy = patch.x - MIDDLE, patch.y - foot + 46
    under = patch.y - foot + 8 + rise * (1 - np.abs(dx) / half_width)
    turn, reach = np.arctan2(dy, dx), np.hypot(dx, dy)
    rays = np.abs(np.cos(turn * 20))
    relief.carve("pediment", patch, 106 + rays * np.minimum(reach / 30, 4), 0.35 + 0.6 * rays, under > 0)
    gaps = groove(dx, 12, 3.5) * (np.abs(under - 19) < 4)
    rake = np.interp(under, (0, 3, 8, 9, 14, 15, 23, 28), (130, 130, 125, 123, 123, 117, 117, 112))
    edge: Stencil = (under > 0) & (under < 28)
    relief.carve("pediment", patch, rake - 5 * gaps, 1 - 0.6 * gaps, edge)
    oculus(relief, "rose", "pediment", MIDDLE, foot - 46, 27, 116)
    for side in (-1, 1):
        urn(relief, "pediment", MIDDLE + side * (half_width - 18), foot - 12, 112)


def portico(relief: Relief) -> None:
    left, right = WINGS["west"][1], WINGS["east"][0]
    patch = Patch(left, EAVES, right, STREET)
    joints, tone = masonry(TABLE, patch.x - MIDDLE, patch.y, 63, 26, 1.2)
    relief.carve("wall_porch", patch, 30 - 2 * joints, 0.7 * tone)
    moulding(relief, "wall_porch", (left + 8, 674, right - 8, 686), 34, 8)
    for index, x in enumerate(pillar_x + 63 for pillar_x in PILLARS[:-1]):
        window(relief, f"upper_porch_{index + 1}", "wall_porch", x, 540, 652, 30)
        if index in (0, 4):
            window(relief, f"lower_porch_{index // 4 + 1}", "wall_porch", x, 750, 874, 30)
        else:
            door(relief, f"door_{index}", x)
    for index, x in enumerate(PILLARS):
        pillar(relief, f"pillar_{index + 1}", x)
    frieze(relief, left, right)
    pediment(relief, (right - left) / 2 + 22)


def forecourt(relief: Relief) -> None:
    patch = Patch(0, STREET, WIDTH, HEIGHT)
    away = 300 / (patch.y - STREET + 130)
    joints, tone = masonry(TABLE, (patch.x - MIDDLE) * away, 520 * away, 120, 46, 3)
    worn = 0.9 + 0.4 * rough(TABLE, patch.x / 60, patch.y / 7, 3)
    depth = np.interp(patch.y, (STREET, HEIGHT), (60, DEPTH_RANGE + BACKDROP))
    relief.carve("street", patch, depth, tone * worn * (1 - 0.4 * joints))
    for step in range(6):
        half_width, top = 362 + 13 * step, FLOOR + 10 * step
        patch = Patch(MIDDLE - half_width, top, MIDDLE + half_width, top + 10)
        _, tone = masonry(TABLE, patch.x - MIDDLE, patch.y - FLOOR, 126, 10, 0.8)
        tread = np.interp(patch.y - top, (0, 2.5, 3.5, 10), (1.5, 1.3, 0.2, 0.75))
        depth = 116 + 4 * step + np.minimum(patch.y - top, 2.5) * 1.6
        relief.carve("steps", patch, depth, tone * tread)


def daylight(relief: Relief) -> Array:
    patch = Patch(0, 0, WIDTH, HEIGHT)
    sun = relief.facing(SUN) ** 2.2 * (0.22 + 0.78 * relief.unshadowed(SUN, 36))
    sky = relief.facing((0.5, -0.7, 0.5))
    hollows = relief.openness(3) * relief.openness(16) ** 0.6
    return np.asarray((0.1 + 1.5 * sun + 0.2 * sky) * hollows * weathering(patch))


def weathering(patch: Patch) -> Array:
    """The stone's grain, and the streaks that rain leaves under each ledge."""
    on_wings = np.abs(patch.x - MIDDLE) > MIDDLE - WINGS["west"][1]
    ledges = [np.exp(-np.abs(patch.y - y) / 45) * (patch.y > y) * on_wings for y in (EAVES, 716, FLOOR)]
    streaks = smoothstep(-0.2, 0.5, rough(TABLE, patch.x / 7, patch.y / 90, 2))
    grain = 0.16 * rough(TABLE, patch.x / 2.3, patch.y / 1.7, 2)
    return np.asarray(1 + grain - streaks * (0.1 + 0.35 * np.max(ledges, 0)))


def tags_of(name: str) -> list[str]:
    match name.split("_"):
        case ["sky"]:
            return ["background"]
        case ["upper" | "lower" | "attic" | "rose", *_] | ["drum", "windows"]:
            return ["windows"]
        case ["door", _]:
            return ["doors"]
        case ["pillar", _]:
            return ["pillars", "stone"]
        case ["wall", _]:
            return ["walls", "stone"]
        case ["roof" | "dome", *_]:
            return ["roof"]
        case ["street" | "steps"]:
            return ["ground"]
        case _:
            return ["trim", "stone"]


def main() -> None:
    relief = Relief()
    dome(relief)
    for side in WINGS:
        wing(relief, side)
    portico(relief)
    forecourt(relief)

    masks = relief.masks()
    names = sorted(masks, key=lambda name: masks[name].getbbox() or ())
    regions = [Region(name, tags_of(name), masks[name]) for name in names]
    groups = {
        "building": [name for name in names if name not in ("sky", "street", "steps")],
        "promenade": [name for name in names if name.startswith(("wall", "pillar", "lower", "door"))],
        "gallery": [name for name in names if name.startswith("upper")],
        "crown": [name for name in names if tags_of(name)[0] in ("roof", "trim")],
    }
    folder = Path(__file__).resolve().parent / "pack"
    write_pack(folder, regions, groups)

    materials = [MATERIALS.get(tags_of(name)[0], LIMESTONE) for name in relief.names[1:]]
    photo = photograph(relief.owner, relief.tone * daylight(relief), materials)
    write_maps(folder, photo, (relief.depth - BACKDROP) * (relief.owner > 0) / DEPTH_RANGE)


if __name__ == "__main__":
    main()
