"""Draw the example tree's layer pack into pack/ beside this file. Needs numpy and Pillow.

Everything is painted back to front on one canvas that records, for each pixel, which region owns it, how
bright it is by day and how near it is. Lengths are in projector pixels, with y pointing down.
"""

import math
import sys
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageDraw

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))
from painting import (
    DEPTH_RANGE,
    HEIGHT,
    SCALE,
    SIZE,
    WIDTH,
    Array,
    Material,
    Region,
    cut_mask,
    noise,
    photograph,
    smoothstep,
    to_image,
    write_maps,
    write_pack,
)

SEED = 11
SKY, GROUND, TRUNK, FIRST_PAD = range(4)  # Owners on the canvas.
FAR_SIDE, WOOD_DEPTH, PAD_DEPTHS = 50, 110, (70, 135, 165)  # The pads' depths go by their nearness.
GRASS = Material((0.62, 0.8, 0.42), (0.85, 0.8, 0.48))
BARK = Material((0.98, 0.84, 0.68), (0.85, 0.8, 0.66))
# Silver leaves, like an olive's, take light of any colour. Deep green ones would swallow red and blue.
FOLIAGE = Material((0.8, 0.98, 0.72), (0.88, 0.98, 0.62))
HALF_LEAF = np.array([(0, 0), (0.15, 0.17), (0.4, 0.26), (0.7, 0.18), (1, 0)])
LEAF = np.vstack([HALF_LEAF, HALF_LEAF[-2:0:-1] * (1, -1)])

# Control points as "x,y,radius". Each stem runs from a root's tip up to a limb's tip, and the trunk is the
# bundle they make on the way, which gives it its flare, fluting and twist. Listed back to front.
STEMS = (
    """700,925,3 765,912,18 815,870,36 850,790,38 880,705,34 900,615,26 868,540,20 892,462,16 858,385,12
    880,300,9 850,225,5 860,150,1""",
    """1165,975,3 1105,942,9 1050,932,14 985,908,21 928,865,33 915,795,34 945,725,33 1015,678,28
    1100,678,23 1185,632,20 1290,642,16 1385,602,12 1480,618,9 1580,586,6 1670,606,4 1770,598,1""",
    """545,978,3 600,950,8 655,940,12 720,915,17 778,875,29 810,810,33 818,740,32 790,672,28 725,632,23
    650,632,19 580,578,15 495,578,11 420,545,8 330,555,5 240,530,1""",
    """1060,990,2 1005,962,8 945,942,18 895,890,32 880,805,32 868,720,30 835,630,25 770,560,20 748,485,16
    672,445,13 632,380,10 560,340,6 520,270,1""",
    """660,992,2 725,965,8 780,940,18 815,880,30 850,805,33 908,728,33 955,635,26 1030,565,20 1045,485,16
    1115,425,13 1145,350,9 1215,300,6 1240,220,1""",
)
BOUGHS = (
    "985,600,14 1045,558,14 1120,538,13 1190,478,11 1285,472,9 1365,432,7 1460,422,5 1545,385,1",
    "800,592,13 755,552,13 690,532,11 615,480,9 525,468,7 450,425,5 350,405,1",
    "880,500,10 900,450,11 950,400,9 965,325,7 1020,260,5 1045,170,1",
    "760,530,10 748,480,10 760,415,8 718,350,6 722,285,4 680,200,1",
    "1240,634,9 1300,648,9 1355,705,8 1425,722,6 1490,750,4 1570,735,1",
    "625,615,8 570,618,7 520,655,6 455,660,4 390,685,3 320,675,1",
    "858,860,16 856,915,23 862,952,16 872,978,9 895,1000,3",
)
LIMB_COUNT = len(STEMS) + len(BOUGHS)


@dataclass(frozen=True)
class Pad:
    """A cluster of leaves: its centre, its half extents, and how near it is (0 is behind the limbs)."""

    x: float
    y: float
    half_width: float
    half_height: float
    nearness: int


PADS = (
    Pad(800, 400, 125, 54, 0),
    Pad(1065, 405, 130, 58, 0),
    Pad(610, 500, 92, 32, 0),
    Pad(1275, 532, 102, 36, 0),
    Pad(830, 135, 170, 60, 1),
    Pad(1105, 150, 135, 52, 1),
    Pad(590, 195, 135, 50, 1),
    Pad(1330, 220, 170, 64, 1),
    Pad(405, 275, 155, 58, 1),
    Pad(1555, 335, 145, 52, 1),
    Pad(265, 385, 115, 42, 1),
    Pad(1690, 445, 130, 48, 1),
    Pad(1005, 268, 150, 54, 2),
    Pad(715, 285, 105, 40, 2),
    Pad(1290, 368, 125, 44, 2),
    Pad(505, 385, 130, 46, 2),
    Pad(1490, 485, 140, 50, 2),
    Pad(270, 495, 160, 50, 2),
    Pad(1725, 568, 100, 36, 2),
    Pad(1545, 705, 140, 42, 2),
    Pad(345, 638, 105, 30, 2),
)


class Canvas:
    """Which region owns each pixel, how bright the pixel is, and how near."""

    def __init__(self) -> None:
        self.owner = Image.new("L", SIZE)
        self.light = Image.new("L", SIZE)
        self.depth = Image.new("F", SIZE)

    def shape(self, outline: Array, owner: int, light: float, depth: float) -> None:
        points = (outline * SCALE).ravel().tolist()
        ImageDraw.Draw(self.owner).polygon(points, fill=owner)
        ImageDraw.Draw(self.light).polygon(points, fill=round(255 * min(max(light, 0.0), 1.0)))
        ImageDraw.Draw(self.depth).polygon(points, fill=float(depth))

    def paste(self, where: NDArray[np.bool_], owner: int, light: Array, depth: Array) -> None:
        stencil = Image.fromarray(where)
        self.owner.paste(owner, mask=stencil)
        self.light.paste(to_image(light), mask=stencil)
        self.depth.paste(Image.fromarray(depth.astype(np.float32)), mask=stencil)

    def shadow(self, x: float, y: float, half_width: float, half_height: float, strength: float) -> None:
        """Darken what is already painted, softly, around a point."""
        size = (round(4 * half_width * SCALE), round(4 * half_height * SCALE))
        u, v = np.meshgrid(np.linspace(-2, 2, size[0]), np.linspace(-2, 2, size[1]), sparse=True)
        corner = (round((x - 2 * half_width) * SCALE), round((y - 2 * half_height) * SCALE))
        self.light.paste(0, corner, to_image(strength * smoothstep(2, 0.3, np.hypot(u, v))))

    def mask(self, owner: int) -> Image.Image:
        return cut_mask(np.asarray(self.owner) == owner)

    def photo(self) -> Array:
        grey = np.asarray(self.light, np.float32) / 255
        materials = [GRASS, BARK] + [FOLIAGE] * len(PADS)
        return photograph(np.asarray(self.owner), 0.015 + grey * (0.55 + 0.6 * grey), materials)


def heading(angle: float) -> Array:
    return np.array([math.cos(angle), math.sin(angle)])


def spline(points: Array) -> Array:
    """A Catmull-Rom curve through rows of (x, y, radius), sampled every few pixels."""
    padded = np.vstack([2 * points[0] - points[1], points, 2 * points[-1] - points[-2]])
    pieces = []
    for a, b, c, d in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        t = np.linspace(0, 1, max(2, round(math.dist(b[:2], c[:2]) / 5)), endpoint=False)[:, None]
        pieces.append(b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2)
    return np.vstack([*pieces, points[-1]])


def limb(rng: Generator, control_points: str) -> Array:
    """A limb along the control points, gnarled so that it does not look like a pipe."""
    path = spline(np.array([point.split(",") for point in control_points.split()], dtype=float))
    steps, table = np.arange(len(path)) / 7, rng.random((64, 64))
    path[:, 0] += 8 * (noise(table, steps, steps * 0) - 0.5)
    path[:, 1] += 8 * (noise(table, steps, steps * 0 + 9) - 0.5)
    path[:, 2] *= 0.92 + 0.2 * noise(table, steps, steps * 0 + 20)
    return path


def branch_to(rng: Generator, wood: list[Array], target: Array) -> Array:
    """A crooked branch to the target, from wood that is near it and already growing its way."""
    nodes = np.vstack([path[1:] for path in wood])
    flow = np.vstack([np.diff(path[:, :2], axis=0) for path in wood])
    flow /= np.hypot(*flow.T)[:, None]
    reach = target - nodes[:, :2]
    distance = np.hypot(*reach.T) + 1e-6
    cost = distance * (2.2 - 1.5 * (reach * flow).sum(axis=1) / distance) + 75 / nodes[:, 2]
    cost += 1.5 * np.maximum(reach[:, 1] + 25, 0)  # Branches would rather climb than hang.
    best = int(np.argmin(np.where(distance > 18, cost, np.inf)))
    length = distance[best]
    t = np.linspace(0, 1, 4 + int(length / 30))[:, None]
    points = nodes[best, :2] + t * reach[best] + t * (1 - t) ** 2 * (flow[best] * length - reach[best])
    points[1:-1] += rng.normal(0, min(4.5, length / 20), points[1:-1].shape)
    radius = min(0.75 * nodes[best, 2], 1.0 + length / 28)
    return spline(np.hstack([points, radius + t * (0.7 - radius)]))


def grow_wood(rng: Generator, tufts: list[Array]) -> list[Array]:
    wood = [limb(rng, points) for points in STEMS + BOUGHS]
    for pad_tufts in tufts:
        # A pad forks only from the limbs and its own twigs, or neighbours would be stitched together.
        own = wood[:LIMB_COUNT]
        # The lowest tufts go first, so that the forks that carry a pad show beneath it.
        for x, y, radius in pad_tufts[np.argsort(-pad_tufts[:, 1])]:
            own.append(branch_to(rng, own, np.array([x, y])))
            tip = np.array([x + radius * rng.uniform(-0.7, 0.7), y + rng.uniform(-6, 8)])
            own.append(branch_to(rng, own, tip))
        wood += own[LIMB_COUNT:]
    # Shoots break the long bare stretches of the limbs.
    for path in wood[:LIMB_COUNT]:
        for x, y, radius in path[12::17]:
            if y < 690 and 3 < radius < 19:
                tip = np.array([x + (x - 900) / 11 + rng.normal(0, 22), y - rng.uniform(45, 85)])
                wood.append(branch_to(rng, wood, tip))
                wood.append(branch_to(rng, wood[-1:], tip + (rng.choice([-24, 24]), 6)))
    return wood


def tube(path: Array) -> tuple[tuple[NDArray[np.intp], NDArray[np.intp]], Array]:
    """The canvas pixels a path covers, and rows of: offset (-1..1), length so far, radius, normal x and y."""
    fine = path * SCALE
    margin = fine[:, 2].max() + 2
    origin = (fine[:, :2].min(axis=0) - margin).astype(int)
    width, height = (fine[:, :2].max(axis=0) + margin - origin).astype(int) + 2
    nearest = np.ones((height, width), np.float32)
    fields = np.zeros((5, height, width), np.float32)
    length = 0.0
    for a, b in pairwise(fine):
        x0, y0 = (np.minimum(a, b)[:2] - max(a[2], b[2]) - origin).astype(int)
        x1, y1 = (np.maximum(a, b)[:2] + max(a[2], b[2]) - origin).astype(int) + 2
        y, x = np.mgrid[y0:y1, x0:x1] + (origin - a[:2])[::-1, None, None]
        (dx, dy, dr), step = b - a, math.dist(a[:2], b[:2])
        t = np.clip((x * dx + y * dy) / step**2, 0, 1)
        radius = a[2] + t * dr
        nx, ny = (x - t * dx) / radius, (y - t * dy) / radius
        offset = np.hypot(nx, ny)
        closer = offset < nearest[y0:y1, x0:x1]
        values = [np.copysign(offset, dx * ny - dy * nx), (length + t * step) / SCALE, radius / SCALE, nx, ny]
        np.copyto(fields[:, y0:y1, x0:x1], values, where=closer)
        np.copyto(nearest[y0:y1, x0:x1], offset, where=closer)
        length += step
    rows, columns = np.nonzero(nearest < 1)
    return (rows + origin[1], columns + origin[0]), fields[:, rows, columns]


def bark(table: Array, around: Array, along: Array) -> Array:
    """Furrows are the contour lines of noise stretched along the limb, so they split and rejoin."""
    around = around + 5 * noise(table, around / 12, along / 26) + 1.6 * noise(table, around / 4, along / 5)
    furrows = smoothstep(0.02, 0.24, np.abs(noise(table, around / 4.2, along / 55) - 0.5))
    grain = noise(table, around / 1.3, along / 6)
    return (0.14 + 0.86 * furrows) * (0.66 + 0.6 * grain)


def paint_wood(canvas: Canvas, rng: Generator, wood: list[Array]) -> None:
    relief = np.zeros(SIZE[::-1], np.float32)
    light, furrows = np.zeros_like(relief), np.zeros_like(relief)
    table = rng.random((128, 128))
    for index, path in enumerate(wood):
        pixels, (offset, along, radius, nx, ny) = tube(path)
        nz = np.sqrt(np.maximum(1 - offset**2, 0))
        sun = np.clip(-0.58 * nx - 0.55 * ny + 0.6 * nz, 0, 1)
        texture = bark(table, np.arcsin(offset) * (4 + 0.8 * radius) + along * 0.1 + index * 37, along)
        # Twigs are too thin to carry bark, and would only break up under it.
        thick = smoothstep(2, 10, radius)
        rim = 0.3 * smoothstep(0.65, 1, 0.9 * nx + 0.45 * ny)
        shade = (0.16 + 1.1 * sun**2 + rim) * (0.75 + thick * (texture - 0.75))
        height = 1 + radius * nz * (1 + 0.03 * index**2 if index < len(STEMS) else 1.15)
        # Blending where two surfaces meet makes a fork grow out of its limb instead of lying on it.
        share = np.where(relief[pixels] > 0, smoothstep(-2.5, 2.5, height - relief[pixels]), 1)
        light[pixels] += share * (shade - light[pixels])
        furrows[pixels] += share * (1.5 * thick * (1 - texture) - furrows[pixels])
        relief[pixels] = np.maximum(relief[pixels], height)
    # Roots fade as they go under the turf.
    y = np.arange(SIZE[1], dtype=np.float32)[:, None] / SCALE
    depth = np.maximum(WOOD_DEPTH, turf_depth(y)) + relief - furrows
    canvas.paste(relief > 0, TRUNK, light * (1 - 0.5 * smoothstep(890, 995, y)), depth)


def place_tufts(rng: Generator, pad: Pad) -> Array:
    """Rows of (x, y, radius) that heap up like a cumulus, domed above and flat beneath."""
    tufts = []
    for level, span, count in ((-0.5, 0.36, 3), (0.05, 0.68, 4), (0.58, 0.86, 5)):
        shift = rng.uniform(-0.1, 0.1)
        for across in np.linspace(-span, span, count) + shift + rng.normal(0, 0.06, count):
            x = pad.x + across * pad.half_width
            droop = across * pad.half_width * (pad.x - 930) / 5000
            y = pad.y + (level + rng.normal(0, 0.15)) * pad.half_height + droop
            radius = pad.half_width * rng.uniform(0.25, 0.39) * (1 - 0.2 * abs(across) - 0.2 * level)
            tufts.append((x, y, radius))
    # Outlying sprigs, so that no two pads share an outline.
    for side in rng.choice([-1, 1], 3):
        x = pad.x + side * pad.half_width * rng.uniform(0.6, 1.15)
        tufts.append((x, pad.y + pad.half_height * rng.uniform(0.6, 1.4), rng.uniform(17, 27)))
    return np.array(tufts)


def paint_leaf(canvas: Canvas, rng: Generator, owner: int, stalk: Array, angle: float, light: float) -> None:
    """The stalk is at (x, y, depth)."""
    axes = np.array([heading(angle), heading(angle + math.pi / 2) * rng.uniform(0.65, 1.1)])
    outline, depth = stalk[:2] + LEAF @ axes * rng.uniform(7.5, 13), stalk[2]
    # A shadow under each leaf, and one half turned from the light, keep it legible among its neighbours.
    canvas.shape(outline + (0.4, 1.1), owner, light * 0.2, depth - 1)
    canvas.shape(outline, owner, light, depth)
    canvas.shape(outline[:5] if math.cos(angle) > 0 else outline[[0, 7, 6, 5, 4]], owner, light * 0.8, depth)


def paint_tuft(
    canvas: Canvas, rng: Generator, owner: int, tuft: Array, exposure: float, depth: float
) -> None:
    """Sprays of leaves fanning out over a low dome, the dim ones first so that the lit ones lie on top."""
    leaves = []
    for _ in range(round(tuft[2] ** 2 / 36)):
        spread = 1.35 if rng.random() < 0.15 else 0.92  # A few sprays overshoot and fray the edge.
        spot = heading(rng.uniform(0, math.tau)) * math.sqrt(rng.random()) * spread
        base = tuft[:2] + spot * tuft[2] * (1, 0.66 if spot[1] < 0 else 0.4)
        angle = math.atan2(spot[1] * 0.7 + 0.1, spot[0]) + rng.normal(0, 0.45)
        lit = min(max(0.45 - 0.6 * spot[1] - 0.24 * spot[0], 0.0), 1.0)
        bulge = depth + 0.45 * tuft[2] * math.sqrt(max(1 - float(spot @ spot), 0))
        for step in range(rng.integers(3, 6)):
            light = exposure * (0.13 + 1.2 * lit**2.1) * rng.uniform(0.55, 1.15)
            turn = (-1) ** step * rng.uniform(0.3, 0.95)
            stalk = np.append(base + heading(angle) * (step - 2) * 3.5, bulge + 3 * light)
            leaves.append((light, stalk, angle + turn))
    for light, stalk, angle in sorted(leaves, key=lambda leaf: leaf[0]):
        paint_leaf(canvas, rng, owner, stalk, angle, light)


def paint_far_side(canvas: Canvas, rng: Generator, owner: int, tufts: Array) -> None:
    """Dim foliage behind the limbs, which fills the crown's gaps with depth instead of sky."""
    for x, y, radius in tufts[3::2]:
        tuft = np.array([x + rng.normal(0, 16), y + rng.uniform(5, 30), radius * rng.uniform(0.5, 0.85)])
        paint_tuft(canvas, rng, owner, tuft, rng.uniform(0.25, 0.45), FAR_SIDE)


def paint_pad(canvas: Canvas, rng: Generator, owner: int, pad: Pad, tufts: Array) -> None:
    canvas.shadow(pad.x, pad.y + 0.45 * pad.half_height, 0.85 * pad.half_width, 1.1 * pad.half_height, 0.7)
    depth = PAD_DEPTHS[pad.nearness]
    for tuft in tufts[np.argsort(tufts[:, 1])]:
        x, y, radius = tuft
        exposure = 0.88 - 0.4 * (y - pad.y) / pad.half_height - 0.15 * (x - pad.x) / pad.half_width
        canvas.shadow(x, y - 0.05 * radius, 0.8 * radius, 0.6 * radius, 0.72)
        forward = 14 * (y - pad.y) / pad.half_height + 18 * (1 - ((x - pad.x) / pad.half_width) ** 2)
        paint_tuft(canvas, rng, owner, tuft, min(max(exposure, 0.6), 1.1), depth + forward)
    for _ in range(12):
        angle = rng.uniform(0, math.tau)
        stalk = (pad.x, pad.y) + heading(angle) * (pad.half_width, pad.half_height) * rng.uniform(1.05, 1.35)
        paint_leaf(
            canvas, rng, owner, np.append(stalk, depth), angle + rng.normal(0, 0.8), rng.uniform(0.2, 0.8)
        )


def ridge(x: Array) -> Array:
    return np.asarray(985 - 88 * np.exp(-(((x - 860) / 640) ** 2)) + 7 * np.sin(x / 170 + 2))


def turf_depth(y: Array) -> Array:
    return np.interp(y, (880, HEIGHT), (60, DEPTH_RANGE - 10))


def paint_grass(canvas: Canvas, rng: Generator, count: int, depths: tuple[float, float], tall: float) -> None:
    """Tussocks between two depths below the ridge, leaning with the wind."""
    xs = rng.uniform(-10, WIDTH + 10, count)
    below = np.sort(rng.uniform(*depths, count))
    ys = ridge(xs) + below
    drifts = noise(rng.random((64, 64)), xs / 130, below / 15)
    lights = 0.3 + 0.75 * drifts
    for x, y, depth, light, near in zip(xs, ys, below, lights, turf_depth(ys), strict=True):
        size = tall * (1 + depth / 130) * rng.lognormal(0, 0.3)
        for _ in range(rng.integers(3, 7)):
            lean, length = rng.normal(0.22, 0.38), size * rng.uniform(0.55, 1.2)
            t = np.linspace(0, 1, 6)
            spine = np.column_stack([x + rng.normal(0, 4) + lean * length * t**1.8, y - length * t])
            edge = np.outer(1 - t**2, (0.6 + depth / 260, 0))
            glint = light * rng.uniform(0.5, 1.3)
            # Each blade brightens towards its tip, so its foot is lost in the turf.
            for i in range(5):
                piece = np.vstack([(spine - edge)[i : i + 2], (spine + edge)[i : i + 2][::-1]])
                canvas.shape(piece, GROUND, glint * (0.2 + 0.23 * i), near + i)


def paint_hill(canvas: Canvas, rng: Generator) -> None:
    x = np.arange(SIZE[0], dtype=np.float32) / SCALE
    y = np.arange(SIZE[1], dtype=np.float32)[:, None] / SCALE + np.zeros_like(x)
    canvas.paste(y > ridge(x), GROUND, np.full_like(y, 0.2), turf_depth(y))
    paint_grass(canvas, rng, 800, (0, 14), 19)
    paint_grass(canvas, rng, 2400, (14, 200), 15)


def paint_scene(pads: list[Pad]) -> Canvas:
    # Separate streams, so that reworking one part of the picture leaves the others as they were.
    layout, timber, foliage, grass = np.random.default_rng(SEED).spawn(4)
    tufts = [place_tufts(layout, pad) for pad in pads]
    canvas = Canvas()
    paint_hill(canvas, grass)
    for index, pad_tufts in enumerate(tufts):
        paint_far_side(canvas, foliage, FIRST_PAD + index, pad_tufts)
    wood = grow_wood(timber, tufts)
    # The farthest pads hide their own twigs but not the great limbs.
    for nearness, wood_behind in enumerate((wood[LIMB_COUNT:], wood[:LIMB_COUNT], [])):
        paint_wood(canvas, timber, wood_behind)
        for index, pad in sorted(enumerate(pads), key=lambda entry: entry[1].y):
            if pad.nearness == nearness:
                paint_pad(canvas, foliage, FIRST_PAD + index, pad, tufts[index])
    paint_grass(canvas, grass, 1000, (48, 125), 14)  # Grass over the roots sinks them into the hill.
    canvas.shadow(880, 975, 210, 34, 0.45)
    return canvas


def main() -> None:
    pads = sorted(PADS, key=lambda pad: pad.x)
    canvas = paint_scene(pads)
    leaves = {f"leaf_{index + 1:02}": pad for index, pad in enumerate(pads)}
    regions = [
        Region("sky", ["background"], canvas.mask(SKY)),
        Region("ground", ["ground"], canvas.mask(GROUND), z=1),
        Region("trunk", ["wood"], canvas.mask(TRUNK), z=3),
    ]
    for index, (name, pad) in enumerate(leaves.items()):
        mask = canvas.mask(FIRST_PAD + index)
        regions.append(Region(name, ["leaves"], mask, z=(2, 4, 5)[pad.nearness]))
    groups = {
        "crown": list(leaves),
        "crown_low": [name for name, pad in leaves.items() if pad.y >= 400],
        "crown_high": [name for name, pad in leaves.items() if pad.y < 400],
    }
    folder = Path(__file__).resolve().parent / "pack"
    write_pack(folder, regions, groups)
    write_maps(folder, canvas.photo(), np.asarray(canvas.depth) / DEPTH_RANGE)


if __name__ == "__main__":
    main()
