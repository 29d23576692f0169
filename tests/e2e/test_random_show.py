"""Random steps against the real engine, each checked against a plain model of what the show should be.

LIMN_STEPS=3000 makes it a long test, and LIMN_SEED another one.
"""

import os
import random
from collections import defaultdict
from dataclasses import dataclass, field, replace

from controls import look_cue
from harness import eventually, halves, near
from shows import BLACK, LEFT, RIGHT, binding, linear, scene, shader, slider, tint, write

STEPS = int(os.environ.get("LIMN_STEPS", "300"))
SEED = int(os.environ.get("LIMN_SEED", "0"))
# There are few shaders, since each new one must be vetted.
SHADER_COLOURS = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0), (0, 255, 255), (255, 0, 255)]
CUE_LOOKS, PLAYLIST = ["a", "b"], ["b", "c", "d"]
# Only the last may be removed, since nothing names it.
LOOKS = ["a", "b", "c", "d", "spare"]
# The supervisor waits longer after each death, until a cold start.
MAX_KILLS_IN_A_ROW = 3
# The history keeps more of each file than this.
VERSIONS_CHECKED = 10


def wgsl(colour):
    red, green, blue = linear(colour)
    return shader(f"return vec4<f32>(vec3<f32>({red}, {green}, {blue}) * f_param(0u), 1.0) * mask;")


def srgb(colour, gain):
    lights = (min(light * gain, 1) for light in linear(colour))
    return tuple(
        round(255 * (12.92 * x if x <= 0.0031308 else 1.055 * x ** (1 / 2.4) - 0.055)) for x in lights
    )


@dataclass(frozen=True)
class Look:
    """The show's own shader lights the left region, through a slider, and a tint lights the right."""

    serial: int
    shader: tuple | None = None

    @property
    def tint(self):
        return tuple(40 + self.serial * factor % 211 for factor in (37, 71, 113))

    @property
    def text(self):
        own = binding("own", "own", LEFT, level=slider("level", 1))
        return scene(own, tint(self.tint, "wash", RIGHT), **{"$schema": f"look {self.serial}"})


@dataclass
class Leg:
    look: Look
    sliders: dict = field(default_factory=dict)
    overrides: dict = field(default_factory=dict)
    brightness: float = 1

    def picture(self, dimmer=1):
        gain = self.brightness * dimmer
        left = srgb(self.look.shader, gain * self.sliders.get("level", 1))
        return left, BLACK if self.overrides else srgb(self.look.tint, gain)


class RandomShow:
    """Each step does one thing to the engine, and the same to the model in this object's fields."""

    def __init__(self, limn, show, controller):
        self.limn, self.show, self.controller = limn, show, controller
        self.rng = random.Random(SEED)
        self.serial = len(LOOKS)
        self.shader_file = SHADER_COLOURS[0]
        self.scene_file = Look(self.serial)
        self.look_files = {name: Look(serial) for serial, name in enumerate(LOOKS)}
        self.replaced = defaultdict(list)
        self.live = Leg(self.frozen(self.scene_file))
        self.design = replace(self.live)
        self.is_brightness_set_on_design = False
        self.dimmer, self.is_blacked_out = 1, False
        self.playlist_state, self.playlist_looks, self.index = "stopped", [], None
        self.is_entry_on_live = False
        self.kills = 0

        show.set_shader("own", wgsl(self.shader_file))
        write(show / "effects/own/descriptor.json", '{"inputs": [{"name": "level", "type": "float"}]}')
        write(show.scene, self.scene_file.text)
        for name, look in self.look_files.items():
            write(show / f"looks/{name}.json", look.text)
        show.set_playlist(*PLAYLIST)
        self.start()
        self.set_cues()

    def frozen(self, look):
        return replace(look, shader=self.shader_file)

    def arm_cues(self):
        self.cue_looks = {name: self.frozen(self.look_files[name]) for name in CUE_LOOKS}

    def start(self):
        self.engine = self.limn.play(self.show, *self.controller.flags, "--frame-cap-hz", 60)
        self.rpc = self.engine.connect()
        self.kills = 0
        self.arm_cues()

    def new_look(self):
        self.serial += 1
        return Look(self.serial)

    def other_shader(self):
        return self.rng.choice([colour for colour in SHADER_COLOURS if colour != self.shader_file])

    def edit_design(self, look):
        self.design.look = replace(look, shader=self.design.look.shader)

    def has_draft(self):
        return self.design.look.text != self.scene_file.text

    def note_replaced(self, name, old, new=None):
        if old != new:
            self.replaced[name].append(old)

    def take(self, look, is_entry=False):
        self.live = Leg(look, brightness=self.live.brightness)
        self.is_entry_on_live = is_entry
        if self.playlist_state == "playing" and not is_entry:
            self.playlist_state = "paused"

    def take_entry(self, index):
        self.playlist_state, self.index = "playing", index % len(PLAYLIST)
        self.take(self.playlist_looks[self.index], is_entry=True)

    def load_scene(self):
        self.edit_design(self.new_look())
        self.rpc("scene.load", json=self.design.look.text)

    def load_bad_scene(self):
        self.rpc.refusal_for("invalid", "scene.load", json=scene(binding("lost", "missing")))

    def upsert(self):
        self.note_replaced("shader", wgsl(self.shader_file))
        self.shader_file = self.other_shader()
        self.rpc("effect.upsert", name="own", wgsl=wgsl(self.shader_file))
        self.design.look = self.frozen(self.design.look)

    def write_shader_file(self):
        rev = self.rpc.rev()
        self.shader_file = self.other_shader()
        self.show.set_shader("own", wgsl(self.shader_file))
        eventually(lambda: self.rpc.rev() > rev, "the file to load")
        self.design.look = self.frozen(self.design.look)

    def write_scene_file(self):
        self.scene_file = self.new_look()
        write(self.show.scene, self.scene_file.text)
        eventually(lambda: self.rpc.text() == self.scene_file.text, "the file to load")
        self.design.look = self.frozen(self.scene_file)

    def save_scene(self):
        self.rpc("scene.save")
        self.note_replaced("scene", self.scene_file.text, self.design.look.text)
        self.scene_file = self.design.look

    def promote(self):
        self.rpc("promote", fade_ms=self.rng.choice([0, 0, 50]), quantize="now")
        self.take(self.design.look)
        self.live.sliders, self.live.overrides = self.design.sliders, self.design.overrides
        if self.is_brightness_set_on_design:
            self.live.brightness = self.design.brightness
        self.is_brightness_set_on_design = False
        # After a pull the file may hold a newer shader than design, and that one is not promoted.
        if self.design.look.shader == self.shader_file:
            self.arm_cues()
        self.rpc.wait_until_idle()
        # The promote arms the cues in the show's queue, and this request is answered after that.
        self.set_cues()

    def pull(self):
        self.rpc("pull")
        self.design = replace(self.live)
        self.is_brightness_set_on_design = False

    def save_look(self):
        name = self.rng.choice(LOOKS)
        self.rpc("look.save", name=name)
        if name in self.look_files:
            self.note_replaced(name, self.look_files[name].text, self.design.look.text)
        self.look_files[name] = self.design.look
        if name in CUE_LOOKS:
            self.cue_looks[name] = self.frozen(self.design.look)

    def remove_look(self):
        if "spare" in self.look_files:
            self.rpc("look.remove", name="spare")
            self.note_replaced("spare", self.look_files.pop("spare").text)

    def load_look(self):
        name = self.rng.choice(list(self.look_files))
        self.rpc("look.load", name=name)
        if self.has_draft():
            self.note_replaced("draft", self.design.look.text, self.look_files[name].text)
        self.edit_design(self.look_files[name])
        self.design.sliders, self.design.overrides = {}, {}

    def play_look(self):
        name = self.rng.choice(list(self.look_files))
        self.rpc("look.play", name=name, fade_ms=self.rng.choice([0, 50]))
        self.take(self.frozen(self.look_files[name]))

    def set_cues(self):
        cues = [look_cue(name) for name in self.rng.sample(CUE_LOOKS, len(CUE_LOOKS))]
        self.rpc("cues.set", cues=[*cues, {"on": {"osc": "/next"}, "playlist": "next"}])

    def press_cue(self):
        name = self.rng.choice(CUE_LOOKS)
        self.controller.press(self.rpc, f"/{name}")
        self.take(self.cue_looks[name])

    def start_playlist(self):
        index = self.rng.randrange(len(PLAYLIST))
        self.rpc("playlist.start", index=index)
        self.playlist_looks = [self.frozen(self.look_files[name]) for name in PLAYLIST]
        self.take_entry(index)

    def next_entry(self):
        if self.playlist_state == "stopped":
            self.rpc.refusal_for("no_playlist", "playlist.next")
            return
        if self.rng.random() < 0.5:
            self.rpc("playlist.next")
        else:
            self.controller.press(self.rpc, "/next")
        self.take_entry(self.index + 1)

    def pause_or_resume(self):
        if self.playlist_state == "playing":
            self.rpc("playlist.pause")
            self.playlist_state = "paused"
        elif self.playlist_state == "paused" and self.is_entry_on_live:
            self.rpc("playlist.resume")
            self.playlist_state = "playing"
        elif self.playlist_state == "paused" and self.live.look != self.playlist_looks[self.index]:
            self.rpc("playlist.resume")
            self.take_entry(self.index + 1)

    def stop_playlist(self):
        self.rpc("playlist.stop")
        self.playlist_state, self.index = "stopped", None

    def turn_knob(self):
        name, value = self.rng.choice(["live", "design"]), self.rng.choice([0.25, 0.5, 1])
        leg = getattr(self, name)
        match self.rng.choice(["slider", "mute", "brightness"]):
            case "slider":
                self.rpc("param.set", name="level", value=value, leg=name)
                leg.sliders = {"level": value}
            case "mute":
                self.rpc(
                    "param.set", binding="wash", param="@mute", value=None if leg.overrides else 1, leg=name
                )
                leg.overrides = {} if leg.overrides else {"wash": {"@mute": 1}}
            case "brightness":
                self.rpc("master.set", name="brightness", value=value, leg=name)
                leg.brightness = value
                self.is_brightness_set_on_design |= name == "design"

    def dim_or_black_out(self):
        if self.is_blacked_out or self.rng.random() < 0.5:
            self.is_blacked_out = not self.is_blacked_out
            self.rpc("master.set", name="blackout", value=self.is_blacked_out)
        else:
            self.dimmer = self.rng.choice([0.5, 1])
            self.rpc("master.set", name="dimmer", value=self.dimmer)

    def note_restart(self):
        self.design = replace(self.live, look=self.frozen(self.design.look))
        self.is_brightness_set_on_design = False
        # This is answered once the cues are armed.
        self.rpc("cues.get")

    def kill(self):
        if self.kills == MAX_KILLS_IN_A_ROW:
            self.cold_start()
            return
        self.kills += 1
        # A look that is killed on probation is dropped, which other tests cover.
        self.rpc("session.save")
        self.engine.wait_until_proven(self.live.look.text)
        self.rpc = self.engine.signal_engine()
        self.note_restart()

    def cold_start(self):
        self.engine.stop()
        self.start()
        self.note_restart()

    def observed(self):
        status, masters = self.rpc("playlist.status"), self.rpc("master.list")
        legs = {}
        for name in ("live", "design"):
            knobs = self.rpc("param.list", leg=name)
            legs[name] = (
                self.rpc.text(name),
                knobs["sliders"],
                knobs["overrides"],
                masters[name]["brightness"],
            )
        return legs | {"playlist": (status["state"], status["index"])}

    def expected(self):
        legs = {"live": self.live, "design": self.design}
        return {
            name: (leg.look.text, leg.sliders, leg.overrides, leg.brightness) for name, leg in legs.items()
        } | {"playlist": (self.playlist_state, self.index)}

    def check_engine(self, live_before):
        if self.live.picture() == live_before:
            # Live was not to change, so not even one picture of it may be another.
            seen = halves(self.rpc.picture("live"))
            assert all(map(near, seen, live_before)), f"live changed from {live_before} to {seen}"
        try:
            eventually(lambda: self.observed() == self.expected())
        except AssertionError:
            assert self.observed() == self.expected()
        self.rpc.wait_until_idle()
        self.rpc.sees("live", *self.live.picture())
        self.rpc.sees("output", *self.live.picture(0 if self.is_blacked_out else self.dimmer))
        self.rpc.sees("design", *self.design.picture())

    def check_files(self):
        assert self.show.scene.read_text() == self.scene_file.text
        assert self.show.text("effects/own/shader.wgsl") == wgsl(self.shader_file)
        looks = {file.stem: file.read_text() for file in self.show.root.glob("looks/*.json")}
        assert looks == {name: look.text for name, look in self.look_files.items()}
        draft = self.design.look.text if self.has_draft() else ""
        eventually(lambda: self.show.text(self.show.draft) == draft, "the draft's file")
        kept = {text.encode() for texts in self.replaced.values() for text in texts[-VERSIONS_CHECKED:]}
        eventually(lambda: kept <= set(self.show.history()), "replaced work to be in the history")


WEIGHTS = {
    RandomShow.load_scene: 8,
    RandomShow.load_bad_scene: 2,
    RandomShow.upsert: 8,
    RandomShow.write_shader_file: 2,
    RandomShow.write_scene_file: 2,
    RandomShow.save_scene: 3,
    RandomShow.promote: 8,
    RandomShow.pull: 4,
    RandomShow.save_look: 6,
    RandomShow.remove_look: 1,
    RandomShow.load_look: 4,
    RandomShow.play_look: 4,
    RandomShow.set_cues: 3,
    RandomShow.press_cue: 8,
    RandomShow.start_playlist: 3,
    RandomShow.next_entry: 6,
    RandomShow.pause_or_resume: 4,
    RandomShow.stop_playlist: 1,
    RandomShow.turn_knob: 14,
    RandomShow.dim_or_black_out: 3,
    RandomShow.kill: 4,
    RandomShow.cold_start: 2,
}


def test_after_each_random_step_the_show_is_what_the_model_says(limn, show, controller):
    random_show = RandomShow(limn, show, controller)
    steps = random_show.rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS)
    random_show.check_engine(None)
    for number, step in enumerate(steps):
        # pytest shows this only if the test fails.
        print(f"seed {SEED}, step {number}: {step.__name__}")
        live_before = random_show.live.picture()
        step(random_show)
        random_show.check_engine(live_before)
        random_show.check_files()
