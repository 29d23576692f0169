"""Packs from masks and label images, and cutting a surface again."""

import fcntl
import json
import os
import socket
import subprocess
from pathlib import Path

import numpy as np
import pytest
from harness import TIMEOUT_S
from packs import CANVAS, COLOURS, files_in, house, outside_file, painted
from PIL import Image, ImageDraw, PngImagePlugin
from shows import WHITE, scene, tint, write


def write_mask(path, box, size=(64, 32), mode="L", ink=255):
    path.parent.mkdir(parents=True, exist_ok=True)
    mask = Image.new(mode, size)
    mask.paste(ink, box)
    mask.save(path)


def test_masks_are_named_by_their_files_and_resampled(limn, pack):
    masks = limn.folder / "masks"
    write_mask(masks / "leaf_03.png", (0, 0, 8, 8))
    write_mask(masks / "leaf_10.PNG", (32, 0, 48, 16), size=(128, 64))
    write_mask(masks / "Große Tür.png", (32, 0, 40, 8), mode="RGBA", ink=(0, 0, 0, 255))
    write_mask(masks / "roots/7.png", (0, 16, 8, 24), ink=1)
    write_mask(masks / "empty.png", (0, 0, 0, 0))
    (masks / "._leaf_03.png").write_bytes(b"from a Mac")
    (masks / "metadata.csv").write_text("id,area")
    pack.make("masks", masks)
    assert {name: (layer["tags"], layer["bbox"]) for name, layer in pack.layers.items()} == {
        "leaf_03": (["leaf"], [0, 0, 8, 8]),
        "leaf_10": (["leaf"], [16, 0, 24, 8]),
        "Große_Tür": ([], [32, 0, 40, 8]),
        "roots_7": (["roots"], [0, 16, 8, 24]),
    }
    assert Image.open(pack.folder / "overview.png").width == 1600
    assert "--update" in pack.refusal("masks", masks)

    write_mask(masks / "trimmed.png", (0, 0, 8, 8), size=(20, 20))
    assert "trimmed.png: is 20x20" in pack.refusal("masks", masks, "--update")
    write_mask(masks / "leaf 03.png", (0, 0, 8, 8))
    assert "rename one" in pack.refusal("masks", masks, "--update")


def test_photoshops_numbers_are_no_part_of_an_id(limn, pack):
    write_mask(limn.folder / "masks/tree_0000_trunk.png", (0, 0, 8, 8))
    write_mask(limn.folder / "masks/tree_0001s_0000_leaf 1.png", (16, 0, 24, 8))
    for index in (2, 3):
        write_mask(limn.folder / f"masks/tree_000{index}_root.png", (16 * index, 0, 16 * index + 8, 8))
    assert pack.make("masks", "masks")["regions"] == ["trunk", "leaf_1", "root_01", "root_02"]


def test_a_machines_numbers_count_for_nothing_against_overlap(limn, pack):
    for flags, boxes in (
        ([], [(0, 0, 32, 30), (0, 0, 28, 30)]),
        (["--update"], [(0, 0, 28, 30), (0, 0, 32, 30)]),
    ):
        for number, box in enumerate(boxes):
            write_mask(limn.folder / f"masks/mask_{number}.png", box)
        pack.make("masks", "masks", *flags)
        assert [pack.layers[name]["bbox"][2] for name in ("mask_0", "mask_1")] == [32, 28]


@pytest.mark.parametrize(
    "options", [{}, {"name": "labels.jpg", "quality": 90}, {"name": "labels.jpg", "quality": 50}]
)
def test_soft_edges_and_jpeg_noise_make_no_extra_regions(pack, options):
    wall = [((20, 85, 620, 240), 3)]
    pack.from_labels(painted(wall + house()), **options)
    assert len(pack.layers) == len(house()) + 1
    assert pack.ids_of(house()) == [
        "red_01",
        "green_01",
        "yellow_02",
        *(f"blue_{n:02}" for n in range(1, 17)),
    ]
    assert pack.layers["blue_01"]["bbox"] == pytest.approx([60, 100, 96, 150], abs=2)
    assert pack.id_at(5, 5) is None


@pytest.mark.parametrize("depth", [np.uint8, np.uint16])
def test_a_machines_labels_may_be_one_level_apart_and_lines_one_pixel_wide(pack, depth):
    labels = np.zeros((40, 90), depth)
    labels[5:30, 0:30], labels[5:30, 30:60], labels[5:30, 60:90] = 1, 2, 3
    labels[:, 75] = 0
    labels[35, 10:60] = 4
    pack.from_labels(Image.fromarray(labels), "--size", "180x80")
    assert pack.manifest["projector_resolution"] == [180, 80]
    assert sorted(layer["bbox"][0] for layer in pack.layers.values()) == [0, 20, 60, 120, 152]


def test_the_facades_labels_give_its_parts_and_play(limn, pack):
    pack.make("labels", outside_file("photos/facade-1-labels.png"))
    windows = [(x, 85) for x in (49, 85, 140, 195, 226)] + [(x, 195) for x in (48, 85, 194, 226)]
    balconies = [(x, 120) for x in (47, 85, 139, 210)]
    for places in (windows, balconies, [(130, 20), (110, 139)], [(140, 210)]):
        ids = {pack.id_at(*place) for place in places}
        assert len(ids) == len(places)
        assert len({pack.layers[name]["tags"][0] for name in ids}) == 1
    tag = pack.layers[pack.id_at(*windows[0])]["tags"][0]
    assert sum(layer["tags"] == [tag] for layer in pack.layers.values()) == len(windows)
    assert min(layer["area_px"] for layer in pack.layers.values()) > 200

    write(pack.folder.parent / "scene.json", scene(tint(WHITE, select={"tag": tag})))
    assert limn.run("snapshot", "--scene", pack.folder.parent, "--out", "lit.png").returncode == 0
    lit = Image.open(limn.folder / "lit.png").convert("L")
    assert [lit.getpixel(place) for place in windows + balconies] == [255] * 9 + [0] * 4


def test_too_many_islands_or_none_leave_the_pack_alone(limn, pack):
    pack.from_labels(painted(house()))
    dots = np.zeros((33 * 6, 32 * 6), np.uint8)
    for index in range(1025):
        dots[6 * (index // 32) :, 6 * (index % 32) :][:4, :4] = 255
    Image.fromarray(dots).save(limn.folder / "dots.png")
    assert "1025 islands, over the limit of 1024" in pack.refusal("labels", "dots.png", "--update")
    Image.new("RGBA", CANVAS, (255, 0, 0, 0)).save(limn.folder / "clear.png")
    assert "no region" in pack.refusal("labels", "clear.png", "--update")
    (limn.folder / "cut.png").write_bytes((limn.folder / "dots.png").read_bytes()[:80])
    assert "cut.png" in pack.refusal("labels", "cut.png", "--update")

    dots[-6:] = 0
    Image.fromarray(dots).save(limn.folder / "dots.png")
    assert len(pack.make("labels", "dots.png", "--update", "--size", "192x198")["regions"]) == 1024


@pytest.mark.parametrize("together", [True, False])
def test_shuffled_colours_and_moved_outlines_keep_every_id(pack, together):
    lamps = [((400 + 16 * index, 290, 409 + 16 * index, 299), 0) for index in range(12)]
    boxes = house() + (lamps if together else [])
    pack.from_labels(painted(boxes))
    ids, tags = pack.ids_of(boxes), {name: layer["tags"] for name, layer in pack.layers.items()}
    dice, step = np.random.default_rng(3), 0.01 * CANVAS[0]
    moved = [
        (np.add(box, step if together else dice.choice([-step, step], 4)).tolist(), kind)
        for box, kind in boxes
    ]
    outcome = pack.from_labels(painted(moved, COLOURS[::-1]), "--update")
    assert outcome["changes"] == []
    assert pack.ids_of(moved) == ids
    assert {name: layer["tags"] for name, layer in pack.layers.items()} == tags


def test_an_update_reports_what_changed_and_what_breaks_and_can_be_undone(limn, pack):
    pack.from_labels(painted(house()))
    manifest = pack.manifest | {
        "groups": [{"id": "top", "members": ["red_01"]}, {"id": "seat", "members": ["yellow_01"]}]
    }
    manifest["layers"][0] |= {"label": "roof", "source_box": [0, 0, 10, 10]}
    write(pack.folder / "pack.json", "// mine\n" + json.dumps(manifest))
    names = {
        "version": 1,
        "groups": {"pair": ["blue_02"]},
        "labels": {"green_01": "door", "yellow_01": "bench"},
    }
    write(pack.folder / "identity.json", json.dumps(names))
    write(
        pack.folder.parent / "scene.json",
        scene(tint(WHITE, "sit", {"group": "seat"}), tint(WHITE, "roof", {"id": "red_01"})),
    )
    write(pack.folder.parent / "looks/dusk.json", scene(tint(WHITE, "lamp", {"id": "blue_02"})))
    before = files_in(pack.folder)

    halves = [((40, 20, 380, 70), 0), ((390, 20, 600, 70), 0)]
    joined, added = ((60, 100, 160, 150), 1), ((500, 270, 540, 320), 1)
    picture = painted([*halves, house()[1], joined, *house()[5:], added], COLOURS[::-1])
    rehearsed = pack.from_labels(picture, "--update", "--dry-run")
    assert files_in(pack.folder).keys() - before.keys() == {"changes.png"}
    assert (pack.folder / "pack.json").read_bytes() == before["pack.json"]
    outcome = pack.from_labels(picture, "--update")
    assert outcome == rehearsed
    assert outcome["changes"] == [
        "split: red_01 is now red_01, red_01_2",
        "merged: blue_01, blue_02 are now blue_01",
        "new: blue_17",
        "lost: yellow_01",
    ]
    assert outcome["broken"] == [
        'scene.json: "sit" selects the group "seat", which is gone',
        'looks/dusk.json: "lamp" selects the id "blue_02", which is gone',
    ]
    assert pack.manifest["groups"] == [{"id": "top", "members": ["red_01", "red_01_2"]}]
    assert (pack.layers["red_01"]["label"], pack.layers["red_01"]["source_box"]) == ("roof", [0, 0, 10, 10])
    now = json.loads((pack.folder / "identity.json").read_text())
    assert (now["groups"], now["labels"]) == (
        {"pair": ["blue_01"], "red_01_parts": ["red_01", "red_01_2"]},
        {"green_01": "door"},
    )
    assert len(list((pack.folder / "masks").iterdir())) == len(pack.layers)

    pack.make("undo")
    after = files_in(pack.folder)
    assert all(after[name] == before[name] for name in before if name.startswith(("masks", "pack")))
    names["groups"]["red_01_parts"] = ["red_01"]
    assert json.loads(after["identity.json"]) == names
    assert limn.run("check", "--scene", pack.folder.parent).returncode == 0
    assert "no earlier version" in pack.refusal("undo")


def test_a_lost_id_is_never_given_to_another_region(pack):
    boxes = house()
    pack.from_labels(painted(boxes))
    pack.from_labels(painted(boxes[:-1]), "--update")
    picture = painted(boxes[:-1])
    ImageDraw.Draw(picture).rectangle((500, 270, 540, 320), COLOURS[1])
    assert pack.from_labels(picture, "--update")["added"] == ["blue_17"]


def test_a_save_that_fails_leaves_the_old_pack(pack):
    pack.from_labels(painted(house()))
    (pack.folder / ".history").write_text("in the way")
    assert ".history" in pack.refusal("labels", "labels.png", "--update")


def test_a_pack_is_saved_while_an_engine_holds_the_lock_on_its_folder(pack):
    pack.from_labels(painted(house()))
    folder = os.open(pack.folder, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        assert pack.from_labels(painted(house()[:-1]), "--update")["changes"] == ["lost: blue_16"]
    finally:
        os.close(folder)


def test_a_users_pictures_are_kept_and_limns_own_do_not_pile_up(limn, pack):
    names = ("overview", "frame", "changes")
    for name in names:
        write_mask(pack.folder / f"{name}.png", (0, 0, 8, 8))
    mine = files_in(pack.folder)
    painted(house()).save(limn.folder / "photo.png")
    for flags in ([], ["--update"], ["--update", "--dry-run"], ["--update"]):
        done = limn.run("pack", "photo", "photo.png", "--whole", "--out", pack.folder, *flags)
        assert done.returncode == 0, done.stderr
        assert mine.items() <= files_in(pack.folder).items()
    for name in names:
        assert f"See {pack.folder / name}-2.png" in done.stdout
        assert f"{name}.png: is not a picture that limn may replace, so it is kept" in done.stderr
        assert {path.stem for path in pack.folder.glob(f"{name}*")} == {name, f"{name}-2"}
        Image.open(pack.folder / f"{name}-2.png").verify()


def test_an_overview_that_was_painted_on_is_kept(pack):
    pack.from_labels(painted(house()))
    pack.from_labels(painted(house()[:-1]), "--update")
    assert [path.name for path in pack.folder.glob("overview*")] == ["overview.png"]

    # Paint programs keep a picture's text chunks.
    overview = Image.open(pack.folder / "overview.png")
    chunks = PngImagePlugin.PngInfo()
    chunks.add_text("Software", overview.info["Software"])
    overview.paste((255, 0, 255), (0, 0, 8, 8))
    overview.save(pack.folder / "overview.png", pnginfo=chunks)
    edited = (pack.folder / "overview.png").read_bytes()
    pack.make("undo")
    assert (pack.folder / "overview.png").read_bytes() == edited
    assert (pack.folder / "overview-2.png").exists()


def test_an_undo_keeps_a_users_files_that_are_in_its_way(limn, pack):
    pack.from_labels(painted(house()))
    write(pack.folder / "identity.json", '{"version": 1, "labels": {"blue_16": "attic"}}')
    mask = pack.folder / pack.layers["blue_16"]["mask"]
    pixels = mask.read_bytes()
    pack.from_labels(painted(house()[:-1]), "--update")
    mask.write_bytes(b"mine")
    write(pack.folder / "identity.json", '{"version": 1} // mine')

    done = limn.run("pack", "undo", "--out", pack.folder)
    assert f"is kept as {mask.stem}-kept.png" in done.stderr
    assert mask.read_bytes() == pixels
    assert mask.with_stem(f"{mask.stem}-kept").read_bytes() == b"mine"
    assert b'{"version": 1} // mine' in files_in(pack.folder).values()


def test_each_refusal_to_an_engine_has_its_reason(limn, pack):
    pack.from_labels(painted(house()))
    show = pack.folder.parent
    design = scene(tint(WHITE, "roof", {"id": "red_01"}), tint(WHITE, "door", {"id": "green_01"}))

    def ask(method, **params):
        request = {"method": method, "params": params, "design": design}
        request |= {"pack": str(pack.folder), "show": str(show)}
        ours, theirs = socket.socketpair()
        with ours, theirs, ours.makefile() as lines:
            ours.sendall(json.dumps(request).encode() + b"\n")
            program = Path(limn.program).with_name("limn-prep")
            ours.settimeout(TIMEOUT_S)
            child = subprocess.Popen([program, "--serve-engine"], stdin=theirs, env=limn.environment)
            limn.cleanup.enter_context(child)
            return next(line for line in map(json.loads, lines) if "progress" not in line)

    broken = ask("edit", action="remove", ids=["red_01", "green_01"])
    assert broken["reason"] == "would_break_design"
    assert broken["data"]["details"] == [
        '"roof" selects the id "red_01", which is gone',
        '"door" selects the id "green_01", which is gone',
    ]
    unknown = ask("edit", action="polish")
    assert (unknown.keys(), unknown["reason"]) == ({"error", "reason"}, "invalid_params")

    Image.new("RGB", CANVAS).save(show / "dark.png")
    painted(house()).save(show / "lit.png")
    dots = np.tile(np.pad(np.full((4, 4), 255, np.uint8), 1), (33, 32))
    Image.fromarray(dots).save(show / "dots.png")
    assert ask("import", photo="dark.png")["reason"] == "no_lit_area"
    assert ask("import", photo="lit.png", whole=True, day="dark.png")["reason"] == "photos_differ"
    assert ask("import", labels="dots.png")["reason"] == "too_many_regions"
    assert ask("import", labels="missing.png")["reason"] == "not_found"
