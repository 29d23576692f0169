"""What a cut does to the scenes that use the pack, and the cuts that are refused."""

import numpy as np
import pytest
from harness import eventually
from packs import COLOURS, files_in, house, outside_file, painted
from PIL import Image, ImageFilter
from shows import BLACK, BLUE, GREEN, LEFT, RED, RIGHT, SIZE, WHITE, scene, tint, write


def strip(u0, u1):
    return [{"polygon": [[u0, -1], [u1, -1], [u1, 2], [u0, 2]]}]


def commented(*bindings, **keys):
    """With comments where a careless edit of a selector would lose or change them."""
    text = scene(*bindings, **keys)
    return "// mine\n" + text.replace('{"id": "right"}', '{/* "id" */ "id": /* east */ "right"}')


def regrouped(text):
    return text.replace('"id": /* east */ "right"', '"group": /* east */ "right_parts"')


def light(rpc):
    return np.asarray(rpc.picture("design"), int)


def lights_as(rpc, expected):
    eventually(lambda: np.abs(light(rpc) - expected).max() <= 1, "the light from before the cut")


def test_an_operators_split_keeps_the_light_of_design_and_of_the_looks(limn, show):
    bloom = {"id": "halo", "effect": "bloom", "select": RIGHT}
    text = commented(tint(GREEN, "west", LEFT), tint(RED, "east", RIGHT), post=[bloom])
    look = commented(tint(BLUE, "east", RIGHT))
    write(show.scene, text)
    write(show / "looks/dusk.json", look)
    rpc = limn.play(show).connect()
    rpc("hello", actor="ui")
    eventually(lambda: light(rpc)[16, -1, 0] > 200)
    before = light(rpc)

    cut = rpc("pack.edit", action="split", id="right", strokes=strip(0.875, 2))
    assert [(one["selection"]["in"], one["selection"]["id"], one["done"]) for one in cut["regrouped"]] == [
        ("design", "east", True),
        ("design", "halo", True),
        ("look", "east", True),
    ]
    assert rpc("scene.getState")["text"] == show.text("scene.json") == regrouped(text)
    assert show.text("looks/dusk.json") == regrouped(look)
    assert look.encode() in show.history()
    lights_as(rpc, before)

    undone = rpc("pack.edit", action="undo", base_hash=cut["hash"])
    assert undone["on_design"] and undone["breaks"] == []
    lights_as(rpc, before)
    assert limn.run("check", "--scene", show.root).returncode == 0

    rpc("pack.edit", action="split", id="right", strokes=strip(0.875, 2))
    rpc("look.load", name="dusk")
    rpc.sees("design", BLACK, BLUE)
    assert light(rpc)[16, -1, 2] > 250


@pytest.mark.parametrize("actor", ["agent", "ui"])
def test_a_split_saves_no_agents_work(rpc, engine, show, actor):
    saved = show.text("scene.json")
    rpc.load(tint(BLUE, "east", RIGHT))
    rpc.sees("design", BLACK, BLUE)
    before = light(rpc)
    labels = Image.new("RGB", SIZE, RED)
    labels.paste(GREEN, (32, 0, 56, 32))
    labels.paste(BLUE, (56, 0, 64, 32))
    labels.save(show / "labels.png")

    cutter = engine.connect()
    cutter("hello", actor=actor)
    cut = cutter("pack.import", labels="labels.png")
    assert cut["changed"] == [{"kind": "split", "ids": ["right", "right_2"]}]
    lights_as(rpc, before)
    assert rpc("scene.getState")["awaits_adoption"]
    assert show.text("scene.json") == saved


def test_the_command_mends_the_scenes_of_a_region_that_it_splits(limn, pack):
    pack.from_labels(painted(house()))
    show = pack.folder.parent
    text = scene(tint(WHITE, "roof", {"id": "red_01"}))
    for name in ("scene.json", "busy.json", ".wzrd/design.busy.json"):
        write(show / name, text)
    halves = painted([((40, 20, 380, 70), 0), ((390, 20, 600, 70), 0), *house()[1:]])
    pack.from_labels(halves, "--update", "--dry-run")
    assert (show / "scene.json").read_text() == text

    done = limn.run("pack", "labels", "labels.png", "--update", "--out", pack.folder)
    assert '"roof" in the scene "scene" now selects the group "red_01_parts"' in done.stdout
    assert '"roof" in the scene "busy" should select the group "red_01_parts"' in done.stdout
    assert (show / "busy.json").read_text() == text
    assert limn.run("snapshot", "--scene", show, "--out", "lit.png").returncode == 0
    lit = Image.open(limn.folder / "lit.png").convert("L")
    assert [lit.getpixel((x, 45)) for x in (100, 500)] == [255, 255]


def test_each_cut_that_is_refused_has_its_reason(rpc, show):
    seen = rpc("pack.info")["hash"]
    theirs = rpc("pack.edit", action="add", strokes=strip(0.1, 0.2))
    assert theirs["hash"] == theirs["pack"]["hash"] != seen
    rpc.load(tint(RED, "east", RIGHT))
    before = files_in(show / "pack")
    erased = [strip(-1, 2)[0] | {"subtract": True}]
    for reason, params in [
        ("nothing_marked", {"action": "add", "strokes": erased}),
        ("nothing_marked", {"action": "reshape", "id": "left", "strokes": erased}),
        ("misses_region", {"action": "split", "id": "right", "strokes": strip(0, 0.2)}),
        ("covers_region", {"action": "split", "id": "right", "strokes": strip(0.3, 2)}),
        ("stale_pack", {"action": "remove", "ids": ["left"], "base_hash": seen}),
        ("stale_pack", {"action": "undo", "base_hash": seen}),
    ]:
        rpc.refusal_for(reason, "pack.edit", **params)
    rpc.refusal_for("stale_pack", "pack.import", labels="pack/masks/left.png", base_hash=seen)
    merge = rpc.ask("pack.edit", action="merge", ids=["left", "right"])["error"]["data"]
    assert merge["breaks"] == [
        {"in": "design", "name": "", "list": "bindings", "id": "east", "key": "id", "value": "right"}
    ]
    assert files_in(show / "pack") == before


def shaded_house():
    """The house as a camera would see it, under uneven light and with grain."""
    flat = np.asarray(painted([((0, 0, 640, 360), 4), *house()], [*COLOURS, (200, 190, 170)]), float)
    shade = np.linspace(0.4, 1, flat.shape[1])[None, :, None]
    grain = np.random.default_rng(1).normal(0, 2, flat.shape)
    return Image.fromarray(np.clip(flat * shade + grain, 0, 255).astype(np.uint8))


def test_a_photo_is_taken_as_labels_only_if_one_insists(limn, pack, rpc, show):
    shaded_house().save(show / "photo.jpg")
    assert "--insist" in pack.refusal("labels", show / "photo.jpg")
    assert pack.make("labels", show / "photo.jpg", "--insist")["regions"]
    rpc.refusal_for("not_labels", "pack.import", labels="photo.jpg", force=True)
    assert rpc("pack.import", labels="photo.jpg", insist=True)["added"]


def test_many_labels_one_level_apart_are_no_photo(pack):
    labels = np.kron(np.arange(1, 201, dtype=np.uint8).reshape(10, 20), np.ones((8, 8), np.uint8))
    assert len(pack.from_labels(Image.fromarray(labels))["regions"]) == 200


@pytest.mark.parametrize("number", ["01", "14", "27", "40"])
def test_real_photos_are_told_from_their_label_images(pack, number):
    assert "looks like a photo" in pack.refusal("labels", outside_file(f"facades/{number}.jpg"))
    classes = np.asarray(Image.open(outside_file(f"facades/{number}.png")))
    labels = Image.fromarray(np.array([BLACK, *COLOURS], np.uint8)[classes])
    pack.from_labels(labels, name="labels.jpg", quality=50)
    pack.from_labels(labels.filter(ImageFilter.GaussianBlur(1)), "--update", "--dry-run")
    assert pack.layers
