"""The soak's show, and one edit of each kind that an operator, an assistant or a text editor can make."""

import base64
import contextlib
import io
import json
import random
import shutil
from collections.abc import Callable
from pathlib import Path

from PIL import Image
from played_show import ROOT, Client, Json, Refused, binding, scene, write, write_pack

REGIONS, SIZE, SIDE = 8, (128, 64), 32
LOOKS = ("dawn", "noon", "dusk")


def shader(number: float) -> str:
    """Each number gives a text that no cache has seen."""
    body = f"return vec4<f32>(uv, fract(cycle(3.0) + {number:.9f}), 1.0) * mask;"
    return f"fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {{ {body} }}"


def random_scene(dice: random.Random, *more: Json) -> str:
    clip = {"clip": "media/clouds.mov", "rate": dice.choice([0.5, 1, -1])}
    always = [
        binding("film", 0, "videoClip", image=clip),
        binding("kick", 1, "flash", envelope={"driver": "audio.onset", "band": "low"}),
        binding("own", 2, "own"),
    ]
    sometimes = [
        binding("wash", dice.randrange(REGIONS), "tint", color=[dice.random() for _ in range(3)]),
        binding("dial", 3, "flash", base={"driver": "ui.slider", "name": "dial"}),
        binding("wheel", 4, "flash", base={"driver": "osc.value", "address": "/wheel"}),
        binding("sap", dice.randrange(REGIONS), "pulse"),
        binding("rim", dice.randrange(REGIONS), "edgeGlow"),
        binding("echo", 5, "videoClip", image={"layerRef": "kick"}),
        binding("still", 6, "videoClip", image={"clip": "media/still.png"}),
    ]
    post = dice.choice([[], [], [{"id": "glow", "effect": "bloom"}], [{"id": "tube", "effect": "crt"}]])
    return scene([*always, *dice.sample(sometimes, 3), *more], post=post)


def random_playlist(dice: random.Random) -> Json:
    entries = [{"look": look, "minutes": 0.05, "fade": dice.choice([0, 1])} for look in LOOKS]
    return {"version": 1, "shuffle": True, "entries": entries}


def random_cues(dice: random.Random) -> list[Json]:
    return [
        {"on": {"osc": "/door"}, "look": dice.choice(LOOKS), "fade": 0.2, "minutes": 0.03},
        {"on": {"osc": "/wheel"}, "master": "saturation", "range": [0.5, 1.5]},
    ]


def random_png(dice: random.Random) -> bytes:
    file = io.BytesIO()
    Image.frombytes("RGB", (16, 16), dice.randbytes(16 * 16 * 3)).save(file, "PNG")
    return file.getvalue()


def write_show(root: Path, dice: random.Random) -> None:
    write_pack(root / "pack", REGIONS, SIZE, SIDE)
    (root / "media").mkdir()
    shutil.copy(ROOT / "examples/rocks/media/clouds.mov", root / "media")
    (root / "media/still.png").write_bytes(random_png(dice))
    write(root / "effects/own/shader.wgsl", shader(0))
    for name in ("scene.json", *(f"looks/{look}.json" for look in LOOKS)):
        write(root / name, random_scene(dice))
    write(root / "playlist.json", json.dumps(random_playlist(dice)))
    write(root / "cues.json", json.dumps({"version": 1, "cues": random_cues(dice)}))


class Editor:
    """Each method in `kinds` is one edit. One that is refused when it should not be raises."""

    def __init__(self, rpc: Client, root: Path, dice: random.Random) -> None:
        self.rpc, self.root, self.dice = rpc, root, dice
        rpc("telemetry.subscribe", channels=["hot_reload"])
        self.kinds: list[Callable[[], object]] = [
            *[self.load_scene] * 4,
            *[self.turn_knobs] * 2,
            self.load_inline_shader,
            self.load_terrain,
            self.upsert_effect,
            self.add_and_remove_effect,
            self.send_mistakes,
            self.save_scene,
            self.save_scene_file,
            self.save_shader_file,
            self.recut_pack,
            self.set_groups,
            self.align,
            self.promote,
            self.pull,
            self.save_look,
            self.load_look,
            self.restart_playlist,
            self.set_cues,
            self.upload_still,
        ]

    def load_scene(self, *more: Json) -> None:
        self.rpc("scene.load", json=random_scene(self.dice, *more))

    def load_inline_shader(self) -> None:
        self.load_scene(binding("inline", 7, {"inline": True, "wgsl": shader(self.dice.random())}))

    def load_terrain(self) -> None:
        image = {"generator": "terrain", "seed": self.dice.randrange(1000)}
        self.load_scene(binding("land", 7, "videoClip", image=image))
        self.load_scene()

    def upsert_effect(self) -> None:
        self.rpc("effect.upsert", name="own", wgsl=shader(self.dice.random()))

    def add_and_remove_effect(self) -> None:
        name = f"brief{self.dice.getrandbits(32)}"
        self.rpc("effect.upsert", name=name, wgsl=shader(self.dice.random()))
        self.rpc("effect.remove", name=name)

    def send_mistakes(self) -> None:
        with contextlib.suppress(Refused):
            self.rpc("effect.upsert", name="own", wgsl=shader(self.dice.random()) + "}")
        with contextlib.suppress(Refused):
            self.load_scene(binding("typo", 0, f"absent{self.dice.getrandbits(32)}"))

    def save_scene(self) -> None:
        self.rpc("scene.reload")
        self.load_scene()
        self.rpc("scene.save", bake_knobs=self.dice.random() < 0.5)

    def save_scene_file(self) -> None:
        self._save(
            self.root / "scene.json", random_scene(self.dice, binding(str(self.dice.random()), 7, "tint"))
        )

    def save_shader_file(self) -> None:
        self._save(self.root / "effects/own/shader.wgsl", shader(self.dice.random()))

    def recut_pack(self) -> None:
        mask = Image.new("L", SIZE)
        mask.paste(self.dice.randrange(1, 256), (97, 33, self.dice.randrange(100, 128), 63))
        mask.save(self.root / "pack/new.png")
        (self.root / "pack/new.png").replace(self.root / "pack/r7.png")
        self.load_scene()

    def _save(self, file: Path, text: str) -> None:
        write(file, text)
        self.rpc.next_event("hot_reload")

    def set_groups(self) -> None:
        members = [f"r{index}" for index in self.dice.sample(range(REGIONS), 3)]
        self.rpc("identity.setGroups", groups={"some": members}, labels={"r0": str(self.dice.random())})

    def turn_knobs(self) -> None:
        leg = self.dice.choice(["live", "design"])
        self.rpc("param.set", name="dial", value=self.dice.random(), leg=leg)
        self.rpc("param.set", binding="kick", param="base", value=self.dice.choice([None, 0.3]), leg=leg)
        self.rpc("master.set", name="brightness", value=self.dice.uniform(0.5, 1.5), leg=leg)
        self.rpc("transport.set", bpm=self.dice.uniform(80, 160))

    def align(self) -> None:
        points = [{"dest": [self.dice.random(), self.dice.random()]} for _ in range(self.dice.randrange(3))]
        self.rpc("alignment.reset")
        self.rpc("alignment.set", points=points, flip_h=self.dice.random() < 0.5)

    def promote(self) -> None:
        self._unless_fading("promote", fade_ms=self.dice.choice([0, 300]), quantize="now")

    def pull(self) -> None:
        self._unless_fading("pull")

    def _unless_fading(self, method: str, **params: object) -> None:
        try:
            self.rpc(method, **params)
        except Refused as refusal:
            if "fade" not in str(refusal):
                raise

    def save_look(self) -> None:
        self.rpc("look.save", name=self.dice.choice(LOOKS), bake_knobs=True)

    def load_look(self) -> None:
        self.rpc("look.load", name=self.dice.choice(LOOKS))

    def restart_playlist(self) -> None:
        self.rpc("playlist.set", playlist=random_playlist(self.dice))
        self.rpc("playlist.start")

    def set_cues(self) -> None:
        self.rpc("cues.set", cues=random_cues(self.dice))

    def upload_still(self) -> None:
        data = base64.b64encode(random_png(self.dice)).decode()
        path = self.rpc("media.upload", name="new.png", data_b64=data, last=True)["path"]
        (self.root / path).replace(self.root / "media/still.png")
