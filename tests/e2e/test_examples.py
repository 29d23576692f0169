"""The example shows do what they say, and so does each bundled effect.

What follows the show's clock is judged in stills. What follows a cue is judged in a running engine whose clock
is stopped, so that any change in the picture is the cue's doing.
"""

import json
import re
import shutil
import socket
import time
from itertools import pairwise
from pathlib import Path

import pytest
from controls import midi, osc
from harness import decode, eventually, free_udp_port
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageStat
from shows import binding, scene

ROOT = Path(__file__).resolve().parents[2]
EFFECTS = sorted(path.parent.name for path in ROOT.glob("effects/*/shader.wgsl"))
SHRINK = 6


def read_json(path):
    return json.loads(re.sub(r"(?m)^//.*", "", path.read_text()))


def brightest(picture):
    red, green, blue = picture.split()
    return ImageChops.lighter(red, ImageChops.lighter(green, blue))


def above(image, level):
    return image.point(lambda value: 255 * (value > level))


def changed(picture, other, by=12):
    return above(brightest(ImageChops.difference(picture, other)), by)


def share(stencil, mask):
    """How much of the mask the stencil covers."""
    return ImageStat.Stat(stencil, mask).mean[0] / 255


def middle(stencil):
    left, top, right, bottom = stencil.getbbox()
    return (left + right) / 2, (top + bottom) / 2


def hue(picture, mask):
    color = ImageStat.Stat(picture, mask).mean
    return [channel / max(color) for channel in color]


def apart(color, other):
    return max(abs(a - b) for a, b in zip(color, other, strict=True))


class Example:
    """A copy of an example with a small pack, which the software GPU draws quickly."""

    def __init__(self, limn, name):
        self.limn = limn
        self.root = shutil.copytree(ROOT / "examples" / name, limn.folder / name)
        self.scene = self.root / "scene.json"
        self.pack = read_json(self.root / "pack/pack.json")
        self.masks = {}
        for layer in self.pack["layers"]:
            file = self.root / "pack" / layer["mask"]
            self.masks[layer["id"]] = Image.open(file).reduce(SHRINK)
            self.masks[layer["id"]].save(file)
        self.size = self.pack["projector_resolution"] = self.masks["sky"].size
        for key in ("source_capture", "depth"):
            file = self.root / "pack" / self.pack[key]
            Image.open(file).resize(self.size, Image.Resampling.BOX).save(file, quality=95)
        (self.root / "pack/pack.json").write_text(json.dumps(self.pack))

    def named(self, name):
        """The regions that have this id or tag."""
        return [layer["id"] for layer in self.pack["layers"] if name in (layer["id"], *layer["tags"])]

    def mask(self, *names, over=16):
        """By default it leaves out the faintest edges, where there is too little light to judge."""
        union = Image.new("L", self.size)
        for region in (region for name in names for region in self.named(name)):
            union = ImageChops.lighter(union, self.masks[region])
        return above(union, over)

    def holds(self, stencil, *names):
        return ImageChops.subtract(stencil, self.mask(*names, over=0)).getbbox() is None

    def stills(self, binding_id, *seconds):
        """The light of one binding, at these times."""
        whole, part = read_json(self.scene), self.root / "part.json"
        (only,) = (entry for entry in whole["bindings"] if entry["id"] == binding_id)
        part.write_text(json.dumps(whole | {"bindings": [only]}))
        return [still(self.limn, part, moment) for moment in seconds]

    def bars(self, count):
        return count * 240 / read_json(self.scene)["transport"]["bpm"]


def still(limn, scene_file, seconds):
    out = limn.folder / "still.png"
    done = limn.run("snapshot", "--scene", scene_file, "--time", seconds, "--out", out)
    assert done.returncode == 0, done.stderr
    return Image.open(out).convert("RGB")


class RunningExample:
    """An example that plays with its clock stopped, and listens for OSC."""

    def __init__(self, example):
        self.address = ("127.0.0.1", free_udp_port())
        flags = ["--osc-addr", f"127.0.0.1:{self.address[1]}", "--frame-cap-hz", "20"]
        self.rpc = example.limn.play(example, *flags).connect()
        eventually(lambda: self.rpc.picture("live").getbbox(), "the first picture")
        self.rpc("master.set", name="speed", value=0, leg="live")
        self.rest = self.rpc.picture("live")
        eventually(self._is_still, "the picture to stand still")

    def _is_still(self):
        time.sleep(0.2)
        before, self.rest = self.rest, self.rpc.picture("live")
        return before.tobytes() == self.rest.tobytes()

    def send(self, packet):
        with socket.socket(type=socket.SOCK_DGRAM) as sender:
            sender.sendto(packet, self.address)

    def until(self, packet, condition, what, again_s=1.0):
        """Repeats the cue, since a slow machine may miss the moment that is looked for."""
        sent = -again_s

        def attempt():
            nonlocal sent
            if time.monotonic() - sent >= again_s:
                self.send(packet)
                sent = time.monotonic()
            return condition()

        return eventually(attempt, what)

    def shows(self, packet, condition, what, again_s=1.0):
        """The first picture for which condition(picture, where it has changed) holds."""

        def attempt():
            picture = self.rpc.picture("live")
            return condition(picture, changed(picture, self.rest)) and picture

        return self.until(packet, attempt, what, again_s)

    def settles(self):
        eventually(lambda: not changed(self.rpc.picture("live"), self.rest).getbbox(), "the picture to rest")


@pytest.fixture
def tree(limn):
    return Example(limn, "tree")


@pytest.fixture
def rocks(limn):
    return Example(limn, "rocks")


@pytest.fixture
def facade(limn):
    return Example(limn, "facade")


@pytest.mark.parametrize("name", ["tree", "rocks", "facade", "aqueduct"])
def test_an_example_holds_no_wgsl_and_checks_with_no_warning(limn, name):
    root = shutil.copytree(ROOT / "examples" / name, limn.folder / name)
    assert not list(root.rglob("*.wgsl"))
    named = {root / "pack" / layer["mask"] for layer in read_json(root / "pack/pack.json")["layers"]}
    assert set(root.glob("pack/masks/*")) == named
    for file in [root / "scene.json", *root.glob("looks/*.json")]:
        assert all(isinstance(entry["effect"], str) for entry in read_json(file)["bindings"])
        done = limn.run("check", "--scene", shutil.copy(file, root / "checked.json"))
        assert done.returncode == 0, done.stdout + done.stderr
        assert not re.search(r"\bwarn(ing)?\b", done.stdout + done.stderr, re.IGNORECASE), done.stdout


@pytest.mark.parametrize("name", ["tree", "rocks", "facade", "aqueduct"])
def test_an_examples_pack_has_flat_masks_a_photo_and_a_depth_map(name):
    root = ROOT / "examples" / name / "pack"
    pack = read_json(root / "pack.json")
    size = tuple(pack["projector_resolution"])
    together = Image.new("L", size)
    for layer in pack["layers"]:
        mask = Image.open(root / layer["mask"])
        together = ImageChops.add(together, mask)
        mask = mask.crop(mask.getbbox())
        inside = above(above(mask, 0).filter(ImageFilter.BoxBlur(1)), 254)
        # A gap between two leaves may be finer than a pixel.
        assert share(above(mask, 254), inside) > 0.9, layer["id"]
    # So a grey pixel is one that regions share, and is never shading.
    assert together.getextrema()[0] >= 254

    photo, depth = (Image.open(root / pack[key]) for key in ("source_capture", "depth"))
    assert (photo.mode, photo.size, depth.mode, depth.size) == ("RGB", size, "I;16", size)
    assert ImageStat.Stat(photo.convert("L")).stddev[0] > 20
    assert len(depth.convert("I").getcolors(2**16)) > 256


def test_the_aqueducts_light_crosses_both_projectors_and_runs_on_along_the_strip(limn):
    example = Example(limn, "aqueduct")
    assert "send" not in read_json(example.root / "fixtures.json")
    rpc = limn.play(example, "--frame-cap-hz", "10").connect()
    rpc.subscribe("fixture_colors")

    def is_golden(red, _, blue):
        return red > 240 and red > blue

    def golden_at(output):
        """The columns in which the output shows the light on the bridge's crest."""
        picture = decode(rpc("output.snapshot", output=output)["data_b64"]).convert("RGB")
        row = [picture.getpixel((x, round(0.16 * picture.height))) for x in range(picture.width)]
        return [x for x, (red, _, blue) in enumerate(row) if red > 150 and red > blue]

    # The light starts 0.15 before the canvas, and ends as far past it.
    for place, outputs in ((0.1, ["west"]), (0.45, ["west", "east"]), (0.8, ["east"]), (0.98, None)):
        rpc("transport.set", leg="live", paused=True, seek=example.bars(4) * (place + 0.15) / 1.3)

        def follows(lights, place=place):
            strip = bytes.fromhex(lights["colors"].get("crest", ""))
            pixels = [strip[at : at + 3] for at in range(0, len(strip), 3)]
            golden = [index / len(pixels) for index, pixel in enumerate(pixels) if is_golden(*pixel)]
            return golden and golden[0] <= place <= golden[-1] and golden[-1] - golden[0] < 0.3

        rpc.event("fixture_colors", follows)
        if outputs:
            assert [output for output in ("west", "east") if golden_at(output)] == outputs


def test_each_cluster_of_the_tree_goes_slowly_round_a_palette(tree):
    first, soon, later = tree.stills("leaves", 0, 0.25, tree.bars(12))
    clusters = [tree.mask(leaf) for leaf in tree.named("leaves")]
    assert all(apart(hue(first, mask), hue(soon, mask)) < 0.1 for mask in clusters)
    assert all(apart(hue(first, mask), hue(later, mask)) > 0.3 for mask in clusters)
    assert apart(hue(first, clusters[0]), hue(first, clusters[-1])) > 0.3


def test_one_cluster_blooms_from_its_middle_every_four_bars(tree):
    def cluster_of(picture):
        (leaf,) = (leaf for leaf in tree.named("leaves") if tree.holds(above(brightest(picture), 0), leaf))
        return leaf

    bud, *flowers = tree.stills("bloom", *(tree.bars(bars) for bars in (0.2, 1.5, 5.5, 9.5)))
    assert len({cluster_of(flower) for flower in flowers}) > 1
    assert cluster_of(bud) == cluster_of(flowers[0])
    cluster = tree.mask(cluster_of(bud))
    small, large = (above(brightest(picture), 8) for picture in (bud, flowers[0]))
    assert 0 < 2 * share(small, cluster) < share(large, cluster)
    assert apart(middle(small), middle(cluster)) < 8


def test_sap_climbs_the_trunk_and_runs_out_along_the_boughs(tree):
    pictures = [brightest(picture) for picture in tree.stills("sap", *(1.1 * step for step in range(6)))]

    def peak(x, y):
        """The step at which a surge passes this place on the full-size canvas."""
        box = [edge // SHRINK for edge in (x - 18, y - 18, x + 18, y + 18)]
        levels = [ImageStat.Stat(picture.crop(box)).mean[0] for picture in pictures]
        assert max(levels) > 1.2 * min(levels)
        return levels.index(max(levels))

    for way in ([(865, 880), (870, 765), (890, 650)], [(1100, 678), (1205, 632), (1320, 632)]):
        assert all((after - before) % 6 in (1, 2, 3) for before, after in pairwise(peak(*at) for at in way))


def test_the_kick_flashes_every_leaf_white_and_floods_the_ground_green(tree):
    running, kick = RunningExample(tree), osc("/audio/onset/low")
    clusters, ground = [tree.mask(leaf) for leaf in tree.named("leaves")], tree.mask("ground", over=4)

    def whiter(picture, _):
        return all(min(hue(picture, mask)) > min(hue(running.rest, mask)) + 0.05 for mask in clusters)

    flash = running.shows(kick, whiter, "white leaves", again_s=0)
    assert tree.holds(changed(flash, running.rest), "leaves", "ground")

    def spread(change):
        """How far the ripple is to the right of the trunk, as a share of the canvas."""
        box = ImageChops.darker(ImageChops.subtract(change, tree.mask("leaves", over=0)), ground).getbbox()
        return box[2] / tree.size[0] - 0.45 if box else -1

    running.shows(kick, lambda _, change: 0 < spread(change) < 0.3, "a ripple by the trunk", again_s=0.7)
    flood = running.shows(kick, lambda _, change: spread(change) > 0.35, "a ripple far out", again_s=0.6)
    red, green, blue = hue(ImageChops.subtract(flood, running.rest), ground)
    assert green > max(red, blue)
    running.settles()


def test_each_rock_drifts_slowly_through_colours_of_its_own(rocks):
    first, soon, later = rocks.stills("drift", 0, 0.1, 30)
    masks = [rocks.mask(rock) for rock in rocks.named("rocks")]
    assert all(apart(hue(first, mask), hue(soon, mask)) < 0.05 for mask in masks)
    assert all(apart(hue(first, mask), hue(later, mask)) > 0.15 for mask in masks)
    assert sum(apart(hue(first, a), hue(first, b)) > 0.15 for a, b in pairwise(masks)) > len(masks) / 2


def test_the_cloud_clip_loops_on_the_background_with_no_seam(rocks):
    assert b"HapY" in (rocks.root / "media/clouds.mov").read_bytes()
    first, midway, last, again = rocks.stills("clouds", 0.04, 3.54, 6.96, 7.04)
    sky = rocks.mask("background")
    assert rocks.holds(above(brightest(first), 0), "background")
    assert share(changed(first, midway), sky) > 0.1
    assert share(changed(last, first), sky) < 0.01
    assert again.tobytes() == first.tobytes()


def test_note_60_sends_a_pulse_up_one_rock(rocks):
    running, note, rock = RunningExample(rocks), midi(0x90, 60), rocks.mask("rock_4")
    _, top, _, bottom = rock.getbbox()

    def climbed(change):
        box = ImageChops.darker(change, rock).getbbox()
        return (bottom - box[1]) / (bottom - top) if box else 0

    running.shows(note, lambda _, change: 0 < climbed(change) < 0.6, "the pulse low down", again_s=0.6)
    awake = running.shows(note, lambda _, change: climbed(change) > 0.9, "the pulse at the top", again_s=3)
    assert rocks.holds(changed(awake, running.rest), "rock_4", "water")
    running.settles()


def test_the_kick_lights_one_rock_and_the_wheel_stirs_the_water(rocks):
    running = RunningExample(rocks)
    struck = running.shows(
        osc("/audio/onset/low"), lambda _, change: change.getbbox(), "a lit edge", again_s=0
    )
    assert any(rocks.holds(changed(struck, running.rest), rock) for rock in rocks.named("rocks"))
    running.settles()

    water = rocks.mask("water")
    stirred = running.shows(midi(0xB0, 1), lambda _, change: share(change, water) > 0.1, "waves")
    assert rocks.holds(changed(stirred, running.rest), "water")
    running.send(midi(0xB0, 1, 0))
    running.settles()


def test_the_facade_ripples_and_sways(facade):
    early, late = facade.stills("walls", 0.5, 1.5)
    (calm,) = facade.stills("walls", 0)
    near, far = (changed(picture, calm).getbbox() for picture in (early, late))
    assert far[0] < near[0] < facade.size[0] / 2 < near[2] < far[2]

    one_way, other_way = (above(brightest(picture), 24) for picture in facade.stills("pillars", 0, 2.5))
    moved = ImageChops.difference(one_way, other_way).getbbox()
    assert moved[1] <= facade.mask("pillars").getbbox()[1] + 2


def test_the_lamplighter_walks_across_walls_pillars_and_doors(facade):
    moments = [facade.bars(bars) for bars in (1.2, 4, 6.6)]
    figures = [above(brightest(picture), 0) for picture in facade.stills("lamplighter", *moments)]
    assert all(facade.holds(figure, "walls", "pillars", "windows", "doors") for figure in figures)
    assert all(middle(after)[0] > middle(before)[0] + 50 for before, after in pairwise(figures))
    for figure, region in zip(figures, ("wall_west", "door_2", "wall_east"), strict=True):
        assert share(figure, facade.mask(region)) > 0

    for figure, lantern in zip(figures, facade.stills("lantern", *moments), strict=True):
        assert abs(middle(above(brightest(lantern), 128))[0] - middle(figure)[0]) < 25


def test_the_facade_answers_its_story_beats(facade):
    running = RunningExample(facade)

    def lights(name, part):
        mask = facade.mask(name)
        return lambda _, change: share(change, mask) > part

    fanfare = running.shows(midi(0x90, 60), lights("pillars", 0.2), "light on the pillars")
    assert facade.holds(changed(fanfare, running.rest), "pillars")
    running.settles()

    fire = running.shows(midi(0x90, 62), lights("windows", 0.3), "fire", again_s=5)
    assert facade.holds(changed(fire, running.rest), "windows")
    running.send(midi(0x80, 62))
    running.settles()

    beside = ImageChops.invert(facade.mask("pillars", "street", over=0))
    running.shows(midi(0x90, 64), lambda _, change: share(change, beside) > 0.002, "a gale", again_s=5)
    running.send(midi(0x80, 64))
    running.settles()

    running.shows(osc("/story/knock"), lights("doors", 0.8), "lit doors", again_s=0)
    running.shows(osc("/story/knock"), lights("wall_west", 0.2), "shaken walls", again_s=2)
    running.settles()

    def giant_comes(picture, _):
        """He adds blue, which the cracks round him have little of."""
        added = ImageChops.subtract(picture, running.rest)
        red, _, blue = added.split()
        return share(above(ImageChops.subtract(blue, red), 12), facade.mask("wall_east")) > 0.05

    running.shows(osc("/story/giant"), giant_comes, "the giant to come", again_s=4)
    running.shows(osc("/story/giant"), lights("pediment", 0.01), "the giant to pass", again_s=10)


def test_the_facades_cues_start_looks_and_set_masters(facade):
    running = RunningExample(facade)
    rpc, walls = running.rpc, facade.mask("walls")

    running.until(osc("/story/blackout"), lambda: not rpc.picture().getbbox(), "a blackout")
    running.until(osc("/story/lights"), lambda: rpc.picture().getbbox(), "the lights")
    running.until(midi(0xB0, 7, 0), lambda: not rpc.picture("live").getbbox(), "the fader down")
    running.until(midi(0xB0, 7, 127), lambda: rpc.picture("live").getbbox(), "the fader up")

    rpc("master.set", name="speed", value=1, leg="live")
    running.shows(osc("/story/inferno"), lambda seen, _: hue(seen, walls)[2] < 0.4, "red walls", again_s=10)
    running.shows(midi(0x90, 48), lambda seen, _: hue(seen, walls)[2] == 1, "blue walls", again_s=5)
    running.until(midi(0x90, 50), lambda: '"neon"' in rpc.text("live"), "the gala", again_s=10)


def test_the_overture_is_cut_to_its_music_and_plays_each_quarter_hour_from_dusk(limn):
    root = shutil.copytree(ROOT / "examples/facade", limn.folder / "facade")
    piece = read_json(Path(shutil.copy(root / "looks/overture.json", root / "piece.json")))
    drop_s = next(marker["at"] for marker in piece["markers"] if marker["name"] == "drop")

    def brightness(seconds):
        still = limn.folder / "still.png"
        done = limn.run("snapshot", "--scene", root / "piece.json", "--time", str(seconds), "--out", still)
        assert done.returncode == 0, done.stderr
        return ImageStat.Stat(Image.open(still).convert("L")).mean[0]

    assert brightness(drop_s + 0.01) > 3 * brightness(drop_s - 0.01) > 0

    limn.environment["TZ"] = "CET-1CEST,M3.5.0,M10.5.0/3"
    flags = ("--scene", root / "scene.json", "--playlist", root / "evening.json", "--date", "2027-06-21")
    plan = limn.run("schedule", *flags).stdout
    assert re.findall(r"(?m)^(\S+):00 +play overture \(1:02\)", plan) == ["22:30", "22:45", "23:00", "23:15"]


def test_the_facades_cues_and_playlist_name_looks_that_have_pictures():
    root = ROOT / "examples/facade"
    looks = {file.stem for file in root.glob("looks/*.json")}
    playlist = read_json(root / "playlist.json")
    assert {entry["look"] for entry in playlist["entries"] + playlist["schedule"]} == looks
    assert {cue["look"] for cue in read_json(root / "cues.json")["cues"] if "look" in cue} == looks - {
        "overture"
    }
    assert all(Image.open(root / f"looks/{look}.jpg").width == 320 for look in looks)
    no_schema = {"$schema": None}
    assert read_json(root / "looks/dusk.json") | no_schema == read_json(root / "scene.json") | no_schema


def test_every_bundled_effect_gives_light_and_none_outside_its_bounds(limn):
    """Each has a disc of its own, and all are drawn over the whole canvas, so that the bounds hide nothing."""
    cell, columns = 96, 6
    size = (cell * columns, cell * -(-len(EFFECTS) // columns))
    given = {"flash": {"base": 1}, "videoClip": {"image": {"generator": "terrain"}}}
    given |= {name: {"image": {"text": "HI"}} for name in ("sign", "marquee")}
    root, layers, bounded, unbounded, allowed = limn.folder, [], [], [], Image.new("L", size)
    for index, name in enumerate(EFFECTS):
        centre = (cell * (index % columns + 0.5), cell * (index // columns + 0.5))
        mask = Image.new("L", size)
        ImageDraw.Draw(mask).circle(centre, 30, fill=255)
        mask.save(root / f"{name}.png")
        layers.append({"id": name, "mask": f"{name}.png"})

        descriptor = read_json(ROOT / f"effects/{name}/descriptor.json")
        assert descriptor["bounds"] == "mask"
        reach = sum(
            entry["default"] for entry in descriptor["inputs"] if entry["name"] == descriptor.get("reach")
        )
        ImageDraw.Draw(allowed).circle(centre, 31 + 1.5 * reach * max(size), fill=255)
        wgsl = (ROOT / f"effects/{name}/shader.wgsl").read_text()
        loose = {key: descriptor[key] for key in ("inputs", "origin") if key in descriptor}
        loose |= {"inline": True, "wgsl": wgsl, "bounds": "canvas"}
        bounded.append(binding(name, name, {"id": name}, **given.get(name, {})))
        unbounded.append(bounded[-1] | {"effect": loose})
    (root / "pack.json").write_text(
        json.dumps({"version": 1, "projector_resolution": size, "layers": layers})
    )
    (root / "bounded.json").write_text(scene(*bounded, pack="."))
    (root / "unbounded.json").write_text(scene(*unbounded, pack="."))

    first, second = (still(limn, root / "bounded.json", seconds) for seconds in (4.6, 7))
    masks = {name: Image.open(root / f"{name}.png") for name in EFFECTS}
    assert [name for name in EFFECTS if not share(above(brightest(first), 24), masks[name])] == []
    standing = [name for name in EFFECTS if not share(changed(first, second, by=4), masks[name])]
    assert standing == ["flash", "hueCycle", "sign", "tint", "wobble"]
    assert not ImageChops.subtract(brightest(first), allowed).getbbox()
    assert not changed(still(limn, root / "unbounded.json", 4.6), first, by=1).getbbox()
