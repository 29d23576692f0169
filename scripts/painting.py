"""What the examples' drawing scripts share: noise, a relief, its photo by daylight, and writing a pack.

Lengths are in projector pixels, with y pointing down and z towards the audience.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

type Array = NDArray[np.floating]
type Stencil = NDArray[np.bool_]
type Triple = tuple[float, float, float]

WIDTH, HEIGHT = 1920, 1080  # The canvas of the examples for one projector.
SCALE = 2  # Painting is this much finer than the masks, which is what anti-aliases them.
SIZE = (WIDTH * SCALE, HEIGHT * SCALE)
DEPTH_RANGE = HEIGHT / 4  # The pixels that limn takes a depth of 1 to stand for.


def to_image(values: Array) -> Image.Image:
    return Image.fromarray((np.clip(values, 0, 1) * 255 + 0.5).astype(np.uint8))


def smoothstep(low: float, high: float, x: Array) -> Array:
    t = np.clip((x - low) / (high - low), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def noise(table: Array, x: Array, y: Array) -> Array:
    """Smooth value noise in 0..1 from a square table of random numbers."""
    i, j, n = np.floor(x).astype(int), np.floor(y).astype(int), len(table)
    u, v = smoothstep(0, 1, x - i), smoothstep(0, 1, y - j)
    near = table[i % n, j % n] * (1 - u) + table[(i + 1) % n, j % n] * u
    far = table[i % n, (j + 1) % n] * (1 - u) + table[(i + 1) % n, (j + 1) % n] * u
    return np.asarray(near * (1 - v) + far * v)


def rough(table: Array, x: Array, y: Array, octaves: int) -> Array:
    """Noise about 0, with finer and fainter noise on it."""
    layers = ((noise(table, x * 2.1**i + 7 * i, y * 2.1**i) - 0.5) / 1.8**i for i in range(octaves))
    return np.asarray(sum(layers))


def dome_of(across: Array) -> Array:
    """A half circle over -1..1."""
    return np.sqrt(np.maximum(1 - across**2, 0))


def groove(position: Array, pitch: Array | float, width: float) -> Array:
    """1 on a line at each multiple of the pitch, and 0 between."""
    return smoothstep(width, 0.3 * width, np.abs((position + pitch / 2) % pitch - pitch / 2))


def masonry(
    table: Array, x: Array, y: Array, length: float, course: float, gap: float
) -> tuple[Array, Array]:
    """The joints of a bond, and the tone of each stone."""
    row = np.floor(y / course)
    along = x + length / 2 * (row % 2)
    joints = np.maximum(groove(y, course, gap), groove(along, length, 0.7 * gap))
    return joints, (0.62 + 0.38 * noise(table, np.floor(along / length), row)) * (1 - 0.6 * joints)


def soften(values: Array, radius: float) -> Array:
    """Two box blurs along each axis. Pillow cannot blur floats."""
    reach = max(round(radius * SCALE), 1)
    for _ in range(4):
        sums = np.cumsum(np.pad(values, ((reach + 1, reach), (0, 0)), mode="edge"), axis=0, dtype=float)
        values = ((sums[2 * reach + 1 :] - sums[: -2 * reach - 1]) / (2 * reach + 1)).astype(np.float32).T
    return values


def shrink(values: Array) -> Array:
    """From the painting's size to the pack's."""
    return np.asarray(Image.fromarray(values.astype(np.float32)).reduce(SCALE))


def cut_mask(owned: Stencil) -> Image.Image:
    """Black and white, with an edge that is one pixel soft."""
    return Image.fromarray(owned).convert("L").reduce(SCALE)


class Patch:
    """A box of the painting: where it is in the arrays, and the x and y of each of its samples."""

    def __init__(
        self, left: float, top: float, right: float, bottom: float, size: tuple[int, int] = SIZE
    ) -> None:
        rows = slice(max(round(top * SCALE), 0), min(round(bottom * SCALE), size[1]))
        columns = slice(max(round(left * SCALE), 0), min(round(right * SCALE), size[0]))
        self.index = (rows, columns)
        self.y: Array
        self.x: Array
        self.y, self.x = (np.mgrid[rows, columns].astype(np.float32) + 0.5) / SCALE


class Relief:
    """A carved surface. Each sample has one owner, so regions cannot overlap; the sky owns what is left."""

    def __init__(self, size: tuple[int, int] = SIZE) -> None:
        self.names = ["sky"]
        self.owner = np.zeros(size[::-1], np.uint8)
        self.depth = np.zeros(size[::-1], np.float32)
        self.tone = np.zeros_like(self.depth)

    def carve(
        self,
        name: str,
        patch: Patch,
        depth: Array | float,
        tone: Array | float = 1.0,
        where: Stencil | bool = True,
    ) -> None:
        """Replaces what was there."""
        if name not in self.names:
            self.names.append(name)
        np.copyto(self.owner[patch.index], np.uint8(self.names.index(name)), where=where)
        np.copyto(self.depth[patch.index], depth, where=where)
        np.copyto(self.tone[patch.index], tone, where=where)

    def facing(self, lamp: Triple) -> Array:
        """How squarely each sample faces a far lamp, from 0 to 1."""
        down, across = np.gradient(self.depth, 1 / SCALE)
        x, y, z = (np.array(lamp) / np.linalg.norm(lamp)).tolist()
        return np.asarray(np.maximum(z - x * across - y * down, 0) / np.sqrt(1 + across**2 + down**2))

    def unshadowed(self, lamp: Triple, reach: float) -> Array:
        """0 where something within reach hides the lamp, and 1 in the open."""
        x, y, z = (np.array(lamp) / np.hypot(*lamp[:2])).tolist()
        hidden = np.zeros_like(self.depth)
        for step in np.geomspace(1.5, reach, 22).tolist():
            blocker = np.roll(self.depth, (-round(y * step * SCALE), -round(x * step * SCALE)), (0, 1))
            np.maximum(hidden, (blocker - self.depth - z * step) / (1 + 0.3 * step), out=hidden)
        return 1 - soften(np.minimum(hidden, 1), 0.5)

    def openness(self, radius: float) -> Array:
        """Less than 1 in hollows of about this size, which stray light does not reach."""
        return np.asarray(1 / (1 + np.maximum(soften(self.depth, radius) - self.depth, 0) / radius))

    def masks(self) -> dict[str, Image.Image]:
        return {name: cut_mask(self.owner == index) for index, name in enumerate(self.names)}


@dataclass(frozen=True)
class Material:
    """Its colour, and that of the weathered patches on it, in linear RGB."""

    fresh: Triple
    weathered: Triple


def hazy_sky(table: Array, x: Array, y: Array) -> Array:
    """About as bright as stone. A brighter sky would dim the `detail` of whatever stands against it."""
    haze = (y / HEIGHT) ** 1.6 + 0.75 * smoothstep(-0.1, 0.7, rough(table, x / 520 + y / 900, y / 110, 5))
    return np.asarray((0.25, 0.37, 0.6) + np.minimum(haze, 1.2)[..., None] * (0.27, 0.18, 0.02))


def photograph(owner: NDArray[np.uint8], shade: Array, materials: Sequence[Material]) -> Array:
    """Linear RGB at the pack's size. Owner 0 is the sky, and the materials are those of the others."""
    table = np.random.default_rng(1).random((64, 64))
    y, x = np.mgrid[: owner.shape[0] // SCALE, : owner.shape[1] // SCALE].astype(np.float32)
    patches = smoothstep(-0.15, 0.45, rough(table, x / 70, y / 95, 6))
    photo = hazy_sky(table, x, y) * shrink((owner == 0).astype(np.float32))[..., None]
    # Shade is lit by the sky alone, so it is bluer.
    for channel, power in enumerate((1.05, 1.0, 0.93)):
        lit = np.maximum(shade, 0) ** power
        colors = np.array(
            [(0, 0), *((m.fresh[channel], m.weathered[channel]) for m in materials)], np.float32
        )
        fresh, weathered = (shrink(lit * column[owner]) for column in colors.T)
        photo[..., channel] += fresh + patches * (weathered - fresh)
    return photo


@dataclass(frozen=True)
class Region:
    id: str
    tags: Sequence[str]
    mask: Image.Image
    z: int = 0
    label: str = ""


def write_maps(folder: Path, photo: Array, depth: Array) -> None:
    """The photo is in linear light. The depth runs from 0 (far) to 1 (near), at the painting's size."""
    # Highlights roll off, as a camera's do.
    photo = np.maximum(photo, 0) / (1 + photo**4) ** 0.25
    picture = to_image(np.where(photo < 0.0031308, 12.92 * photo, 1.055 * photo ** (1 / 2.4) - 0.055))
    picture.save(folder / "photo.jpg", quality=88, optimize=True)
    picture.reduce(2).point(lambda level: level // 2).save(folder / "surface.jpg", quality=80, optimize=True)
    # Steps of a fifteenth of a pixel are fine enough, and halve the file.
    steps = np.round(np.clip(shrink(depth), 0, 1) * 4095).astype(np.uint16)
    Image.fromarray(steps * 16).save(folder / "depth.png", optimize=True)


def write_pack(folder: Path, regions: Sequence[Region], groups: Mapping[str, Sequence[str]]) -> None:
    (folder / "masks").mkdir(parents=True, exist_ok=True)
    # A file's name holds its place in the list, so a new order would leave old files behind.
    for old in folder.glob("masks/*.png"):
        old.unlink()
    layers = []
    for index, region in enumerate(regions):
        file = f"masks/{index:03}_{region.id}.png"
        region.mask.save(folder / file, optimize=True)
        label = region.label or region.id.replace("_", " ").capitalize()
        layers.append({"id": region.id, "mask": file, "label": label, "tags": region.tags, "z": region.z})
    pack = {
        "$schema": "../../../schemas/pack.schema.json",
        "version": 1,
        "projector_resolution": regions[0].mask.size,
        "source_capture": "photo.jpg",
        "surface": "surface.jpg",
        "depth": "depth.png",
        "layers": layers,
        "groups": [{"id": name, "members": members} for name, members in groups.items()],
    }
    (folder / "pack.json").write_text(json.dumps(pack, indent=2) + "\n")
