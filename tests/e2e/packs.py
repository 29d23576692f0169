"""Label images for the tests of `limn pack`, and reading what it wrote."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

CANVAS = (640, 360)
COLOURS = [(230, 40, 30), (30, 90, 240), (40, 200, 70), (240, 220, 40)]


def outside_file(name):
    path = Path(os.environ.get("LIMN_TEST_DATA", "")) / name
    if not path.exists():
        pytest.skip(f"needs {name} under LIMN_TEST_DATA")
    return path


def house():
    """Boxes, each with its colour class: a roof, a door, a bench and two rows of windows."""
    windows = [
        ((60 + 66 * column, top, 96 + 66 * column, top + 50), 1) for top in (100, 180) for column in range(8)
    ]
    return [((40, 20, 600, 70), 0), ((280, 250, 360, 345), 2), ((60, 280, 220, 330), 3), *windows]


def painted(boxes, colours=COLOURS, size=CANVAS):
    """With soft edges, as a paint program leaves them."""
    picture = Image.new("RGB", (4 * size[0], 4 * size[1]))
    for box, kind in boxes:
        ImageDraw.Draw(picture).rounded_rectangle([4 * side + 1 for side in box], 24, colours[kind])
    return picture.resize(size, Image.BOX)


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Pack:
    def __init__(self, limn, folder):
        self.limn, self.folder = limn, folder

    def make(self, *argv):
        done = self.limn.run("pack", *argv, "--out", self.folder, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def refusal(self, *argv):
        before = files_in(self.folder)
        done = self.limn.run("pack", *argv, "--out", self.folder)
        assert done.returncode == 1, done.stdout + done.stderr
        assert files_in(self.folder) == before
        return done.stderr

    def from_labels(self, picture, *flags, name="labels.png", **options):
        picture.save(self.limn.folder / name, **options)
        return self.make("labels", name, *flags)

    @property
    def manifest(self):
        return json.loads((self.folder / "pack.json").read_text())

    @property
    def layers(self):
        return {layer["id"]: layer for layer in self.manifest["layers"]}

    def picture(self, key):
        return np.asarray(Image.open(self.folder / self.manifest[key]))

    def mask(self, name):
        return np.asarray(Image.open(self.folder / self.layers[name]["mask"]))

    def id_at(self, x, y):
        near = (
            name
            for name, layer in self.layers.items()
            if layer["bbox"][0] <= x < layer["bbox"][2] and layer["bbox"][1] <= y < layer["bbox"][3]
        )
        return next((name for name in near if self.mask(name)[int(y), int(x)] > 127), None)

    def ids_of(self, boxes):
        return [self.id_at((box[0] + box[2]) // 2, (box[1] + box[3]) // 2) for box, _ in boxes]
