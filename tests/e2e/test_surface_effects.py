"""What every bundled effect that reads the surface must do, whichever maps the pack has.

Each effect has a cell of the canvas to itself, so that one snapshot draws them all.
"""

import json
import re
from itertools import combinations
from pathlib import Path

import pytest
from harness import Limn
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageStat
from shows import binding, inline, scene

FOLDER = Path(__file__).resolve().parents[2] / "effects"
CELL, COLUMNS, MARGIN = 96, 4, 8
PACKS = ("full", "photo", "bare")


def reads_surface(file):
    text = file.read_text()
    imports = re.findall(r"(?m)^#import (\w+)", text)
    return bool(re.search(r"\bsurface_\w+\(", text)) or any(
        reads_surface(FOLDER / f"{name}.wgsl") for name in imports
    )


EFFECTS = sorted(file.parent.name for file in FOLDER.glob("*/shader.wgsl") if reads_surface(file))
SIZE = (CELL * COLUMNS, CELL * -(-len(EFFECTS) // COLUMNS))


def inputs(name):
    return json.loads((FOLDER / name / "descriptor.json").read_text())["inputs"]


def clock_input(name):
    """`phase` or `position`, or None for an effect that has neither."""
    return next((entry["name"] for entry in inputs(name) if entry["name"] in ("phase", "position")), None)


CLOCKED = [name for name in EFFECTS if clock_input(name)]


def box(name, inset=MARGIN):
    row, column = divmod(EFFECTS.index(name), COLUMNS)
    return (column * CELL + inset, row * CELL + inset, (column + 1) * CELL - inset, (row + 1) * CELL - inset)


def share_above(picture, name, level):
    """The share of the effect's region in which some channel is above the level."""
    over = picture.crop(box(name)).point(lambda value: 255 * (value > level)).convert("L")
    return ImageStat.Stat(over.point(lambda value: 255 * (value > 0))).mean[0] / 255


def share_changed(picture, other, name):
    return share_above(ImageChops.difference(picture, other), name, 16)


def write_packs(folder):
    """Each cell is a brick wall with a window. `full` has its photo and depth, `photo` no depth, and `bare` neither."""
    photo, depth = Image.new("RGB", SIZE, "#b09070"), Image.new("L", SIZE, 128)
    for y in range(0, SIZE[1], 16):
        ImageDraw.Draw(photo).rectangle((0, y, SIZE[0], y + 1), "#504030")
    layers = []
    for name in EFFECTS:
        photo.paste("#203040", box(name, 32))
        depth.paste(80, box(name, 32))
        mask = Image.new("L", SIZE)
        mask.paste(255, box(name))
        layers.append((name, mask))
    for pack, maps in (("full", ("source_capture", "depth")), ("photo", ("source_capture",)), ("bare", ())):
        root = folder / pack
        root.mkdir()
        files = {"source_capture": photo, "depth": depth.filter(ImageFilter.GaussianBlur(3))}
        for name, image in [*layers, *((key, files[key]) for key in maps)]:
            image.save(root / f"{name}.png")
        manifest = {
            "version": 1,
            "projector_resolution": SIZE,
            "layers": [{"id": name, "mask": f"{name}.png"} for name in EFFECTS],
        }
        (root / "pack.json").write_text(json.dumps(manifest | {key: f"{key}.png" for key in maps}))


@pytest.fixture(scope="module")
def draw(tmp_path_factory):
    """Gives frames of every effect at once. The tests share one folder, so that each shader is vetted once."""
    limn = Limn(tmp_path_factory.mktemp("surface effects"))
    write_packs(limn.folder)

    def frames(pack, time=0, count=1, fps=1, params=lambda _: {}, effect=lambda name: name):
        bindings = [binding(name, effect(name), {"id": name}, **params(name)) for name in EFFECTS]
        (limn.folder / "scene.json").write_text(scene(*bindings, pack=pack, version=2))
        out = tmp_path_factory.mktemp("frames")
        flags = ("--time", time, "--frames", count, "--fps", fps, "--out", out)
        done = limn.run("snapshot", "--scene", "scene.json", *flags)
        assert done.returncode == 0, done.stderr
        return [Image.open(out / f"frame_{index:04}.png").convert("RGB") for index in range(count)]

    return frames


@pytest.fixture(scope="module")
def defaults(draw):
    """For each pack, six moments with no params."""
    return {pack: draw(pack, time=1.3, count=6, fps=0.6) for pack in PACKS}


def test_the_effects_are_found_through_their_imports():
    assert {"lamp", "neon", "lineDraw", "depthScan", "rimLight", "recolor"} <= set(CLOCKED)
    assert "tint" not in EFFECTS


@pytest.mark.parametrize("pack", PACKS)
def test_each_gives_light_most_of_the_time_and_moves_with_no_params(defaults, pack):
    frames = defaults[pack]
    for name in EFFECTS:
        assert sum(share_above(frame, name, 40) > 0.01 for frame in frames) >= 4, name
        assert max(share_changed(*pair, name) for pair in combinations(frames, 2)) > 0.02, name


def test_each_draws_something_else_with_a_photo(defaults):
    for name in EFFECTS:
        pairs = zip(defaults["photo"], defaults["bare"], strict=True)
        assert max(share_changed(*pair, name) for pair in pairs) > 0.02, name


@pytest.mark.parametrize("name", ["lamp", "depthScan", "rimLight", "recolor"])
def test_the_depth_changes_an_effect_that_lights_the_relief(defaults, name):
    pairs = zip(defaults["full"], defaults["photo"], strict=True)
    assert max(share_changed(*pair, name) for pair in pairs) > 0.05


@pytest.mark.parametrize("pack", PACKS)
def test_each_loops_with_no_seam(draw, pack):
    def slow(name):
        return {"period": 100000} if name in CLOCKED else {}

    before, after = draw(pack, time=99999.5, count=2, params=slow)
    assert [name for name in CLOCKED if share_changed(before, after, name) > 0.01] == []


def test_each_stands_where_it_is_driven_to(draw):
    def driven(name):
        return {"period": 0, clock_input(name): 0.25} if name in CLOCKED else {}

    first, later = draw("full", count=2, fps=0.3, params=driven)
    (by_itself,) = draw("full", time=2, params=lambda name: {"period": 8} if name in CLOCKED else {})
    for other in (later, by_itself):
        assert [name for name in CLOCKED if share_changed(first, other, name) > 0.001] == []


def test_none_gives_light_outside_its_mask_when_drawn_everywhere(draw):
    def unbounded(name):
        return inline((FOLDER / name / "shader.wgsl").read_text(), inputs=inputs(name), bounds="canvas")

    for frame in draw("full", time=3, count=2, fps=0.2, effect=unbounded):
        assert frame.getbbox()
        for name in EFFECTS:
            frame.paste(0, box(name))
        assert not frame.getbbox()


def test_neons_envelope_makes_it_flare(draw, defaults):
    (struck,) = draw("full", time=1.3, params=lambda name: {"envelope": 1} if name == "neon" else {})
    rest, flare = (
        sum(ImageStat.Stat(frame.crop(box("neon"))).mean) for frame in (defaults["full"][0], struck)
    )
    assert flare > 1.3 * rest
