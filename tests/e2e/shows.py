"""A 64x32 show with a left and a right region, and the scenes and shaders that the tests put on it."""

import contextlib
import io
import json

from PIL import Image

SIZE = (64, 32)
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
# The sRGB level of half the light.
HALF = 188
LEFT, RIGHT = {"id": "left"}, {"id": "right"}


def linear(color):
    return [channel / 255 for channel in color]


def shader(body):
    return f"fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {{\n{body}\n}}\n"


def plain(color):
    red, green, blue = linear(color)
    return shader(f"return vec4<f32>({red}, {green}, {blue}, 1.0) * mask;")


def heavy(steps):
    """Blue, after a loop whose length is the WGSL expression `steps`."""
    return shader(
        f"var x = uv.x; for (var i = 0; i < i32({steps}); i++) {{ x = sin(x + uv.y); }}\n"
        "return vec4<f32>(x * 1e-6, 0.0, 1.0, 1.0) * mask;"
    )


def endless(variant=0):
    """The result is used, or the compiler would drop the loop."""
    return shader(f"var x = mask; while x < {9 + variant}.0 {{ x = sin(x) + uv.x; }} return vec4(x);")


def inline(wgsl, **descriptor):
    return {"inline": True, "wgsl": wgsl, **descriptor}


def binding(name, effect, select=None, **params):
    return {"id": name, "select": select or {"all": True}, "effect": effect, "params": params}


def tint(color, name="wash", select=None):
    return binding(name, "tint", select, color=linear(color))


def lamp(name, level, select=None):
    """White light, at a level that may be a driver."""
    return binding(name, "flash", select, color="#fff", base=0, envelope=level)


def showing(path):
    return binding("film", "videoClip", image={"clip": str(path), "fit": "cover"})


def png(color):
    file = io.BytesIO()
    Image.new("RGB", (8, 8), color).save(file, "PNG")
    return file.getvalue()


def slow_to_vet(count, color):
    """Bindings with so many shaders of their own that loading them takes far longer than any plain request."""
    return [binding(f"slow{i}", inline(f"{plain(color)}const serial = {i};")) for i in range(count)]


def playlist(*looks, **keys):
    """No entry ends by itself during a test."""
    return {"version": 1, "entries": [{"look": look, "minutes": 60, "fade": 0} for look in looks]} | keys


def slider(name, default):
    return {"driver": "ui.slider", "name": name, "default": default}


def crowd(effect):
    """So many bindings that a shader which is quick to vet still makes a slow scene."""
    return [binding(f"copy{i}", effect) for i in range(100)]


def scene(*bindings, **keys):
    return json.dumps({"version": 1, "pack": "pack", "transport": {"bpm": 120}, "bindings": bindings} | keys)


def write(path, text):
    """In one step, so that a running engine never reads half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.new")
    temporary.write_text(text)
    temporary.replace(path)


def write_pack(folder):
    (folder / "masks").mkdir(parents=True)
    for name, left in (("left", 0), ("right", 32)):
        mask = Image.new("L", SIZE)
        mask.paste(255, (left, 0, left + 32, 32))
        mask.save(folder / f"masks/{name}.png")
    layers = [
        {"id": "left", "mask": "masks/left.png", "bbox": [0, 0, 32, 32], "centroid": [15.5, 15.5]},
        {"id": "right", "mask": "masks/right.png", "label": "east wall", "tags": ["wall"], "z": 1},
    ]
    groups = [{"id": "side", "members": ["left"]}]
    manifest = {"version": 1, "projector_resolution": SIZE, "layers": layers, "groups": groups}
    write(folder / "pack.json", json.dumps(manifest))


class Show:
    """A show's folder. If it is new, its scene.json starts as a red wash."""

    def __init__(self, root):
        self.root = root
        self.scene = root / "scene.json"
        self.draft = root / ".wzrd/design.scene.json"
        if not root.exists():
            write_pack(root / "pack")
            self.set_scene(tint(RED))

    def __truediv__(self, name):
        return self.root / name

    def set_scene(self, *bindings):
        write(self.scene, scene(*bindings))

    def set_shader(self, name, wgsl):
        write(self / f"effects/{name}/shader.wgsl", wgsl)

    def text(self, name):
        """Empty if the file is not there."""
        try:
            return (self / name).read_text()
        except FileNotFoundError:
            return ""

    def json(self, name):
        return json.loads(self.text(name) or "{}")

    def set_look(self, name, *bindings):
        write(self / f"looks/{name}.json", scene(*bindings))

    def set_playlist(self, *looks, **keys):
        write(self / "playlist.json", json.dumps(playlist(*looks, **keys)))

    def state(self):
        """What state.json holds for the scene file."""
        return self.json(".wzrd/state.json").get("scenes", {}).get(self.scene.name, {})

    def look_file(self, age=0):
        """The object of a restart point. Age 0 is the newest."""
        return self / f".wzrd/objects/{self.state()['points'][age]['look']}.look"

    def newest_scene(self, state):
        """The scene's text of the newest look on live, or nothing while there is none."""
        points = state.get("points")
        return self.json(f".wzrd/objects/{points[0]['look']}.look").get("scene", "") if points else ""

    def restart_point(self):
        """As `newest_scene`, but empty until that look has passed probation."""
        state = self.state()
        return self.newest_scene(state) if state.get("standing") == "proven" else ""

    def contents(self, pattern):
        """The content of each file that matches. The engine may remove one at any moment."""
        found = []
        for path in self.root.glob(pattern):
            with contextlib.suppress(FileNotFoundError):
                found.append(path.read_bytes())
        return found

    def history(self):
        return self.contents(".wzrd/history/*")

    def user_files(self):
        """The content of everything outside `.wzrd`."""
        paths = (path for path in self.root.rglob("*") if ".wzrd" not in path.parts)
        return {str(path.relative_to(self.root)): path.is_file() and path.read_bytes() for path in paths}
