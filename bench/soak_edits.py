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


def random_scene(rng: random.Random, *more: Json) -> str:
    clip = {"clip": "media/clouds.mov", "rate": rng.choice([0.5, 1, -1])}
    always = [
        binding("film", 0, "videoClip", image=clip),
        binding("kick", 1, "flash", envelope={"driver": "audio.onset", "band": "low"}),
        binding("own", 2, "own"),
    ]
    sometimes = [
        binding("wash", rng.randrange(REGIONS), "tint", color=[rng.random() for _ in range(3)]),
        binding("dial", 3, "flash", base={"driver": "ui.slider", "name": "dial"}),
        binding("wheel", 4, "flash", base={"driver": "osc.value", "address": "/wheel"}),
        binding("sap", rng.randrange(REGIONS), "pulse"),
        binding("rim", rng.randrange(REGIONS), "edgeGlow"),
        binding("echo", 5, "videoClip", image={"layerRef": "kick"}),
        binding("still", 6, "videoClip", image={"clip": "media/still.png"}),
    ]
    post = rng.choice([[], [], [{"id": "glow", "effect": "bloom"}], [{"id": "tube", "effect": "crt"}]])
    return scene([*always, *rng.sample(sometimes, 3), *more], post=post)


def random_playlist(rng: random.Random) -> Json:
    entries = [{"look": look, "minutes": 0.05, "fade": rng.choice([0, 1])} for look in LOOKS]
    return {"version": 1, "shuffle": True, "entries": entries}


def random_cues(rng: random.Random) -> list[Json]:
    return [
        {"on": {"osc": "/door"}, "look": rng.choice(LOOKS), "fade": 0.2, "minutes": 0.03},
        {"on": {"osc": "/wheel"}, "master": "saturation", "range": [0.5, 1.5]},
    ]


def random_png(rng: random.Random) -> bytes:
    file = io.BytesIO()
    Image.frombytes("RGB", (16, 16), rng.randbytes(16 * 16 * 3)).save(file, "PNG")
    return file.getvalue()


def write_show(root: Path, rng: random.Random) -> None:
    write_pack(root / "pack", REGIONS, SIZE, SIDE)
    (root / "media").mkdir()
    shutil.copy(ROOT / "examples/rocks/media/clouds.mov", root / "media")
    (root / "media/still.png").write_bytes(random_png(rng))
    write(root / "effects/own/shader.wgsl", shader(0))
    for name in ("scene.json", *(f"looks/{look}.json" for look in LOOKS)):
        write(root / name, random_scene(rng))
    write(root / "playlist.json", json.dumps(random_playlist(rng)))
    write(root / "cues.json", json.dumps({"version": 1, "cues": random_cues(rng)}))


class Editor:
    """Each method in `kinds` is one edit. One that is refused when it should not be raises."""

    def __init__(self, rpc: Client, root: Path, rng: random.Random) -> None:
        self.rpc, self.root, self.rng = rpc, root, rng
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
        self.rpc("scene.load", json=random_scene(self.rng, *more))

    def load_inline_shader(self) -> None:
        self.load_scene(binding("inline", 7, {"inline": True, "wgsl": shader(self.rng.random())}))

    def load_terrain(self) -> None:
        image = {"generator": "terrain", "seed": self.rng.randrange(1000)}
        self.load_scene(binding("land", 7, "videoClip", image=image))
        self.load_scene()

    def upsert_effect(self) -> None:
        self.rpc("effect.upsert", name="own", wgsl=shader(self.rng.random()))

    def add_and_remove_effect(self) -> None:
        name = f"brief{self.rng.getrandbits(32)}"
        self.rpc("effect.upsert", name=name, wgsl=shader(self.rng.random()))
        self.rpc("effect.remove", name=name)

    def send_mistakes(self) -> None:
        with contextlib.suppress(Refused):
            self.rpc("effect.upsert", name="own", wgsl=shader(self.rng.random()) + "}")
        with contextlib.suppress(Refused):
            self.load_scene(binding("typo", 0, f"absent{self.rng.getrandbits(32)}"))

    def save_scene(self) -> None:
        self.rpc("scene.reload")
        self.load_scene()
        self.rpc("scene.save", bake_knobs=self.rng.random() < 0.5)

    def save_scene_file(self) -> None:
        self._save(
            self.root / "scene.json", random_scene(self.rng, binding(str(self.rng.random()), 7, "tint"))
        )

    def save_shader_file(self) -> None:
        self._save(self.root / "effects/own/shader.wgsl", shader(self.rng.random()))

    def recut_pack(self) -> None:
        mask = Image.new("L", SIZE)
        mask.paste(self.rng.randrange(1, 256), (97, 33, self.rng.randrange(100, 128), 63))
        mask.save(self.root / "pack/new.png")
        (self.root / "pack/new.png").replace(self.root / "pack/r7.png")
        self.load_scene()

    def _save(self, file: Path, text: str) -> None:
        write(file, text)
        self.rpc.next_event("hot_reload")

    def set_groups(self) -> None:
        members = [f"r{index}" for index in self.rng.sample(range(REGIONS), 3)]
        self.rpc("identity.setGroups", groups={"some": members}, labels={"r0": str(self.rng.random())})

    def turn_knobs(self) -> None:
        leg = self.rng.choice(["live", "design"])
        self.rpc("param.set", name="dial", value=self.rng.random(), leg=leg)
        self.rpc("param.set", binding="kick", param="base", value=self.rng.choice([None, 0.3]), leg=leg)
        self.rpc("master.set", name="brightness", value=self.rng.uniform(0.5, 1.5), leg=leg)
        self.rpc("transport.set", bpm=self.rng.uniform(80, 160))

    def align(self) -> None:
        points = [{"dest": [self.rng.random(), self.rng.random()]} for _ in range(self.rng.randrange(3))]
        self.rpc("alignment.reset")
        self.rpc("alignment.set", points=points, flip_h=self.rng.random() < 0.5)

    def promote(self) -> None:
        self._unless_fading("promote", fade_ms=self.rng.choice([0, 300]), quantize="now")

    def pull(self) -> None:
        self._unless_fading("pull")

    def _unless_fading(self, method: str, **params: object) -> None:
        try:
            self.rpc(method, **params)
        except Refused as refusal:
            if refusal.reason != "fade_in_progress":
                raise

    def save_look(self) -> None:
        self.rpc("look.save", name=self.rng.choice(LOOKS), bake_knobs=True)

    def load_look(self) -> None:
        self.rpc("look.load", name=self.rng.choice(LOOKS))

    def restart_playlist(self) -> None:
        self.rpc("playlist.set", playlist=random_playlist(self.rng))
        self.rpc("playlist.start")

    def set_cues(self) -> None:
        self.rpc("cues.set", cues=random_cues(self.rng))

    def upload_still(self) -> None:
        data = base64.b64encode(random_png(self.rng)).decode()
        path = self.rpc("media.upload", name="new.png", data_b64=data, last=True)["path"]
        (self.root / path).replace(self.root / "media/still.png")
