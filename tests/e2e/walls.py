"""Packs with a photo and a depth map, and the light that effects give on them, as arrays."""

import json

import numpy as np
from PIL import Image
from shows import binding, inline, scene, shader, write

WIDTH, HEIGHT = 160, 120
# The place of each pixel's centre, in pixels.
Y, X = np.mgrid[:HEIGHT, :WIDTH] + 0.5


def to_linear(srgb):
    level = np.asarray(srgb, float) / 255
    return np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)


def to_srgb(light):
    light = np.clip(light, 0, 1)
    return 255 * np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def grey(values):
    return Image.fromarray(np.round(values).astype(np.uint8))


def box(left, top, right, bottom):
    return (left < X) & (right > X) & (top < Y) & (bottom > Y)


def speckled_photo(size=(WIDTH, HEIGHT)):
    """Bright on the right, with a dark window, and no two neighbours alike."""
    levels = np.random.default_rng(1).uniform(0.8, 1, (HEIGHT, WIDTH, 3)) * (130 + 120 * X / WIDTH)[..., None]
    levels[box(30, 30, 70, 80)] *= 0.4
    return grey(levels).resize(size, Image.BICUBIC)


class Wall:
    """A show whose first region covers the canvas."""

    def __init__(self, limn, photo=None, depth=None, regions=(), **manifest):
        """`depth` is an array from 0 to 1. Each region is its layer's keys, with an array as its mask."""
        self.limn = limn
        self.root = limn.folder / "wall"
        self.scene = self.root / "scene.json"
        self.pack = self.root / "pack"
        self.pack.mkdir(parents=True, exist_ok=True)
        layers = []
        for layer in ({"id": "whole", "mask": np.ones((HEIGHT, WIDTH))}, *regions):
            grey(255 * layer["mask"]).save(self.pack / f"{layer['id']}.png")
            layers.append(layer | {"mask": f"{layer['id']}.png"})
        if photo:
            photo.save(self.pack / "photo.png")
            manifest["source_capture"] = "photo.png"
        if depth is not None:
            Image.fromarray(np.round(65535 * depth).astype(np.uint16)).save(self.pack / "depth.png")
            manifest["depth"] = "depth.png"
        manifest |= {"version": 1, "projector_resolution": [WIDTH, HEIGHT], "layers": layers}
        write(self.pack / "pack.json", json.dumps(manifest))
        self.set_scene()

    def __truediv__(self, name):
        return self.root / name

    def set_scene(self, *bindings):
        write(self.scene, scene(*bindings))

    def snapshot(self, *flags):
        """The still's bytes. What the command said is then in `self.said`."""
        done = self.limn.run("snapshot", "--scene", self.scene, "--out", self / "still.png", *flags)
        assert done.returncode == 0, done.stderr
        self.said = done.stderr
        return np.asarray(Image.open(self / "still.png").convert("RGB"), float)

    def values(self, rgb, **keys):
        """A WGSL vec3 from 0 to 1 at each pixel, to within 1/255."""
        self.set_scene(showing(rgb) | keys)
        return self.snapshot() / 255


def showing(rgb, inputs=(), **params):
    """A binding whose output bytes are 255 times a WGSL vec3."""
    body = f"""let v = clamp({rgb}, vec3(0.0), vec3(1.0));
        return vec4(select(pow((v + 0.055) / 1.055, vec3(2.4)), v / 12.92, v <= vec3(0.04045)), 1.0) * mask;"""
    return binding("probe", inline(shader(body), bounds="mask", inputs=inputs), {"id": "whole"}, **params)
