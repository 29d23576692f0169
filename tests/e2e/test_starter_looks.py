"""The looks that `limn new` and `look.suggest` design for a pack."""

import json
import random

import numpy as np
import pytest
from jsonschema import Draft202012Validator
from packs import files_in
from PIL import Image, ImageDraw
from test_schemas import REGISTRY, SCHEMAS

SIZE = (192, 128)
NAMES = ["lamplight", "rhythm", "illusion"]
WHOLE = (0, 0, *SIZE)
WINDOWS = [(x, y, x + 16, y + 24) for x in (24, 64, 112, 152) for y in (32, 80)]
PILLARS = [(x, 24, x + 6, 120) for x in (8, 50, 94, 138)]


def facade(color="#999"):
    photo = Image.new("RGB", SIZE, color)
    for box in WINDOWS:
        photo.paste("#222", box)
    return photo


def pebbles():
    photo, dice = Image.new("RGB", SIZE, "#333"), random.Random(1)
    for _ in range(900):
        x, y, grey = dice.randrange(SIZE[0]), dice.randrange(SIZE[1]), dice.randrange(70, 240)
        ImageDraw.Draw(photo).ellipse((x - 4, y - 4, x + 4, y + 4), (grey, grey, grey))
    return photo


def region(name, *boxes, tags=()):
    return name, boxes, list(tags)


def each(boxes, tag):
    return [region(f"{tag} {number}", box, tags=[tag]) for number, box in enumerate(boxes)]


def write_pack(folder, regions, photo=None):
    folder.mkdir()
    layers = []
    for number, (name, boxes, tags) in enumerate(regions):
        mask = Image.new("L", SIZE)
        for box in boxes:
            mask.paste(255, box)
        mask.save(folder / f"{number}.png")
        layers.append({"id": name, "mask": f"{number}.png", "tags": tags})
    manifest = {"version": 1, "projector_resolution": SIZE, "layers": layers}
    if photo:
        photo.save(folder / "photo.png")
        manifest["source_capture"] = "photo.png"
    (folder / "pack.json").write_text(json.dumps(manifest))
    return folder


@pytest.fixture
def new(limn):
    """Makes a show for a new pack, and gives its folder."""

    def make(regions, photo=None):
        number = len(list(limn.folder.glob("pack*")))
        pack = write_pack(limn.folder / f"pack{number}", regions, photo)
        before = files_in(pack)
        done = limn.run("new", f"new{number}", "--pack", pack)
        assert done.returncode == 0, done.stderr
        assert "--playlist" in done.stdout and "--sheet" in done.stdout
        assert files_in(pack) == before
        return limn.folder / f"new{number}"

    return make


def bindings(show):
    return [
        entry for name in NAMES for entry in json.loads((show / f"looks/{name}.json").read_text())["bindings"]
    ]


def selectors(show, effect):
    return [entry["select"] for entry in bindings(show) if entry["effect"] == effect]


def effects(show):
    return {entry["effect"] for entry in bindings(show)}


def test_the_colours_are_those_that_the_wall_reflects(new):
    def light(color):
        show = new([region("wall", WHOLE)], facade(color))
        values = [value for entry in bindings(show) for value in entry["params"].values()]
        return np.sum([value for value in values if isinstance(value, list)], axis=0)

    red, _, blue = light("#a04030")
    assert red > 1.5 * blue
    red, _, blue = light("#3050a0")
    assert blue > red  # By less, since a lamp stays warm on any wall.
    assert len({tuple(light(grey)) for grey in ("#888", "#999", "#aaa", "#bbb", "#ccc")}) > 1


def test_the_effects_follow_the_edges_of_the_photo(new):
    wall = [region("wall", WHOLE)]
    assert effects(new(wall, facade())) == {"lamp", "recolor", "neon", "ripple", "stones", "crumble"}
    assert effects(new(wall, pebbles())) == {"lamp", "recolor", "depthScan", "ripple", "water", "cracks"}
    assert {"noiseDrift", "depthScan", "stones"} < effects(new(wall, Image.new("RGB", SIZE, "#999")))


@pytest.mark.parametrize("tag", ["window", "upperWindows", "Fenster", "no known word"])
def test_windows_are_found_by_name_or_by_shape(new, tag):
    show = new([region("wall", WHOLE), *each(WINDOWS, tag), *each(PILLARS, "b")], facade())
    assert selectors(show, "rooms") == selectors(show, "chase") == [{"tag": tag}]
    assert selectors(show, "sapFlow") == [{"tag": "b"}]


def test_nothing_is_chosen_that_would_look_like_a_fault(new):
    untagged = [region(f"window_{number}", box) for number, box in enumerate(WINDOWS)]
    patches = [
        region("grey_01", WHOLE, tags=["grey"]),
        *each(WINDOWS[:3], "dark"),
        *each(WINDOWS[3:6], "brown"),
    ]
    for regions in ([region("wall", WHOLE), *untagged], patches):
        assert all(entry["select"] == {"all": True} for entry in bindings(new(regions, facade())))
    one_mask = new([region("wall", WHOLE), region("windows", *WINDOWS)], facade())
    assert "rooms" not in effects(one_mask) and selectors(one_mask, "chase") == [{"id": "windows"}]


TREE = [region("sky", (0, 0, 192, 20)), *each([(0, 20, 96, 90), (96, 20, 192, 90)], "leaves")]
TREE.append(region("tree_trunk", (84, 90, 108, 128)))


def test_a_tree_is_lit_apart_from_its_sky(new):
    show = new(TREE, facade())
    assert selectors(show, "lamp") == selectors(show, "fire") == [{"tag": "leaves"}]
    assert selectors(show, "sapFlow") == [{"id": "tree_trunk"}] * 3
    assert selectors(show, "starField") == [{"id": "sky"}] * 3


ODD = 'window "\\ {} ü", "x": "'
TILES = [(x, y, x + 6, y + 4) for x in range(0, 192, 6) for y in range(0, 128, 4)]
PACKS = {
    "odd names": ([region("wall", WHOLE), *each(WINDOWS, ODD), *each(PILLARS, "pillar")], facade("#a04030")),
    "a tree": (TREE, pebbles()),
    "one region and no photo": ([region("all", WHOLE)], None),
    "1024 regions": (each(TILES, "tile"), None),
}


@pytest.mark.parametrize("kind", PACKS)
def test_every_look_is_valid_and_gives_light_and_moves_in_silence(limn, new, kind):
    show = new(*PACKS[kind])
    checked = limn.run("check", "--scene", show / "scene.json")
    assert checked.returncode == 0 and "warning" not in checked.stdout + checked.stderr, checked.stderr
    playlist = json.loads((show / "playlist.json").read_text())
    Draft202012Validator(SCHEMAS["playlist.schema.json"], registry=REGISTRY).validate(playlist)
    assert [entry["look"] for entry in playlist["entries"] if entry["fade"] > 0] == NAMES
    assert (show / "scene.json").read_text() == (show / "looks/lamplight.json").read_text()
    for name in NAMES:
        text = (show / f"looks/{name}.json").read_text()
        Draft202012Validator(SCHEMAS["scene.schema.json"], registry=REGISTRY).validate(json.loads(text))
        assert 2 <= len(json.loads(text)["bindings"]) <= 4
        (show / "scene.json").write_text(text)
        done = limn.run(
            "snapshot", "--scene", show / "scene.json", "--frames", 5, "--fps", 0.3, "--out", name
        )
        assert done.returncode == 0, done.stderr
        frames = np.array(
            [Image.open(file).convert("RGB") for file in sorted((limn.folder / name).iterdir())], int
        )
        assert (frames.max(axis=3) > 40).mean(axis=(1, 2)).min() > 0.05, name
        assert (abs(np.diff(frames, axis=0)).max(axis=3) > 16).mean(axis=(1, 2)).min() > 0.02, name


def test_nothing_is_written_if_a_file_is_there_already(limn):
    pack = write_pack(limn.folder / "pack", [region("wall", WHOLE)])
    (limn.folder / "mine/looks").mkdir(parents=True)
    (limn.folder / "mine/looks/rhythm.json").write_text("mine")
    done = limn.run("new", "mine", "--pack", pack)
    assert done.returncode == 1 and "rhythm.json" in done.stderr
    assert files_in(limn.folder / "mine") == {"looks/rhythm.json": b"mine"}


def test_a_damaged_identity_file_only_warns(limn):
    pack = write_pack(limn.folder / "pack", [region("wall", WHOLE)])
    (limn.folder / "pack/identity.json").write_text("{")
    done = limn.run("new", "mine", "--pack", pack)
    assert done.returncode == 0 and "identity.json" in done.stderr and "error" not in done.stderr
    assert (limn.folder / "mine/playlist.json").exists()


def test_the_engine_suggests_the_same_looks_and_changes_nothing(limn, show, rpc):
    before = rpc.text(), rpc.rev()
    suggested = rpc("look.suggest")
    assert (rpc.text(), rpc.rev()) == before and rpc("look.list")["looks"] == []
    assert limn.run("new", "fresh", "--pack", show / "pack").returncode == 0
    assert [
        entry for look in suggested["looks"] for entry in json.loads(look["text"])["bindings"]
    ] == bindings(limn.folder / "fresh")
    assert [look["name"] for look in suggested["looks"]] == NAMES
    rpc("scene.load", json=suggested["looks"][0]["text"], base_rev=rpc.rev())
    rpc("playlist.set", playlist=suggested["playlist"])
