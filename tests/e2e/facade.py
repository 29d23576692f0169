"""The facade example's pack as a show, for tests that run the real models on a photo whose windows are known."""

import json
import shutil
from pathlib import Path

import numpy as np
from harness import COMMAND_TIMEOUT_S
from PIL import Image
from shows import RED, scene, tint, write

SOURCE = Path(__file__).resolve().parents[2] / "examples/facade/pack"
WINDOW = "upper_west_2"


class Facade:
    def __init__(self, limn, show, selects="door_1"):
        self.pack = show / "facade"
        shutil.copytree(SOURCE, self.pack)
        write(show.scene, scene(tint(RED, "lit", {"id": selects}), pack="facade"))
        self.engine = limn.play(show, "--size", "160x90", "--frame-cap-hz", 2)
        self.rpc = self.engine.connect()
        self.rpc.timeout_s = COMMAND_TIMEOUT_S

    def mask(self, name):
        layers = json.loads((self.pack / "pack.json").read_text())["layers"]
        [file] = (layer["mask"] for layer in layers if layer["id"] == name)
        return np.asarray(Image.open(self.pack / file).convert("L")) > 127

    def box(self, name):
        """In uv."""
        mask = Image.fromarray(self.mask(name))
        return [side / length for side, length in zip(mask.getbbox(), mask.size * 2, strict=True)]

    def overlap(self, first, second):
        """Intersection over union."""
        one, other = self.mask(first), self.mask(second)
        return (one & other).sum() / (one | other).sum()
