"""From a photo to a pack, and cutting regions through the engine."""

import base64
import json
import xml.etree.ElementTree as xml

import numpy as np
import pytest
from harness import decode
from packs import CANVAS, files_in, house, outside_file, painted
from PIL import Image, ImageOps
from shows import BLACK, RED, tint
from simulated_wall import Lens, PhotoSimulator, Wall

PROJECTOR = Lens((640, 360), (0, 0, -6))
CAMERA = Lens((1200, 900), (0.9, 0.3, -6), (2, -8, 4), zoom=0.95)


def mapped(homography, x, y):
    u, v, w = np.tensordot(np.reshape(homography, (3, 3)), np.stack([x, y, np.ones_like(x)]), 1)
    return np.stack([u / w, v / w])


def test_the_lit_frame_is_found_and_a_daylight_photo_is_laid_on_it(limn, pack):
    wall, white = Wall(bulge=0), Image.new("L", PROJECTOR.size, 255)
    PhotoSimulator(wall, PROJECTOR, CAMERA, ambient=0.04).photo(white).save(limn.folder / "lit.jpg")
    by_day = Lens(CAMERA.size, (-0.6, 0, -6.5), (0, 5, -3), zoom=1)
    PhotoSimulator(wall, PROJECTOR, by_day, power=0, ambient=0.7).photo(white).save(limn.folder / "day.jpg")
    outcome = pack.make("photo", "lit.jpg", "--day", "day.jpg", "--size", "640x360", "--regions", "30")

    frame = PROJECTOR.hits(wall, np.array([0.0, 640, 640, 0]), np.array([0.0, 0, 360, 360]))
    assert np.abs(np.transpose(CAMERA.sees(frame)) - outcome["corners"]).max() < 2
    assert np.abs(mapped(outcome["day_to_lit"], *by_day.sees(frame)) - CAMERA.sees(frame)).max() < 1
    truth = wall.albedo_at(PROJECTOR.hits(wall, *PROJECTOR.pixels()))
    assert (
        np.corrcoef(truth.ravel() ** (1 / 2.2), pack.picture("source_capture")[..., 1].ravel())[0, 1] > 0.85
    )
    assert pack.picture("surface").mean() < 0.7 * pack.picture("source_capture").mean()
    assert 20 <= len(pack.layers) <= 30

    assert "no lit area" in pack.refusal("photo", "day.jpg", "--update")
    Image.new("RGB", (800, 600), (9, 9, 9)).save(limn.folder / "night.jpg")
    assert "--corners" in pack.refusal("photo", "night.jpg", "--update")
    painted(house()).save(limn.folder / "other.png")
    assert "does not match" in pack.refusal("photo", "lit.jpg", "--day", "other.png", "--update")
    assert "clockwise" in pack.refusal("photo", "lit.jpg", "--corners", "0,0 900,900 900,0 0,900", "--update")


def test_every_exif_orientation_gives_the_same_surface(limn, pack):
    def surface_of(photo, name):
        pack.folder = limn.folder / name
        corners = ("100,80", "1700,120", "1650,1100", "160,1130")
        pack.make("photo", photo, "--corners", *corners, "--size", "480x270", "--regions", 2)
        return pack.picture("surface").astype(float)

    surfaces = []
    for number in range(1, 9):
        photo = outside_file(f"exif/Landscape_{number}.jpg")
        ImageOps.exif_transpose(Image.open(photo)).save(limn.folder / "upright.png", compress_level=0)
        surfaces.append(surface_of(photo, f"{number}"))
        assert np.abs(surfaces[-1] - surface_of("upright.png", f"upright {number}")).max() <= 1
    # Each file was compressed by itself, and has its own number printed in the middle.
    outer = np.ones((270, 480), bool)
    outer[90:180, 200:280] = False
    assert (
        min(np.corrcoef(surface[outer].ravel(), surfaces[0][outer].ravel())[0, 1] for surface in surfaces)
        > 0.998
    )


def test_the_graffiti_pair_aligns_as_published(pack):
    published = np.array(xml.parse(outside_file("homography/H1to3p.xml")).findtext(".//data").split(), float)
    first, third = outside_file("homography/graf1.png"), outside_file("homography/graf3.png")
    found = pack.make("photo", third, "--whole", "--day", first)["day_to_lit"]
    x, y = np.meshgrid(np.arange(800.0), np.arange(640.0))
    truth = mapped(published, x, y)
    overlap = (truth >= 0).all(0) & (truth[0] < 800) & (truth[1] < 640)
    error = np.linalg.norm(mapped(found, x + 0.5, y + 0.5) - 0.5 - truth, axis=0)[overlap].mean()
    print(f"mean error {error:.2f} px")
    assert error < 3


def test_proposed_regions_follow_the_photo_and_leave_the_dark_out(limn, pack):
    grain = np.random.default_rng(1).normal(0, 3, (CANVAS[1], CANVAS[0], 3))
    Image.fromarray((np.asarray(painted(house())) + grain).clip(0, 255).astype(np.uint8)).save(
        limn.folder / "lit.jpg"
    )
    pack.make("photo", "lit.jpg", "--whole")
    assert len(pack.layers) < 1.5 * len(house())
    assert len(set(pack.ids_of(house())) - {None}) == len(house())
    assert pack.layers[pack.id_at(300, 300)]["bbox"] == pytest.approx([280, 250, 360, 345], abs=2)
    assert pack.id_at(5, 5) is None


def square(u0, v0, u1, v1):
    return [{"polygon": [[u0, v0], [u1, v0], [u1, v1], [u0, v1]]}]


def test_an_edited_pack_enters_design_and_reaches_live_by_promote(rpc, show):
    cut = rpc(
        "pack.edit",
        action="reshape",
        id="left",
        strokes=[square(0, 0, 0.5, 1)[0] | {"subtract": True}, *square(0, 0, 0.1, 0.2)],
    )
    assert cut["changes"] == ["reshaped: left"] and cut["on_design"]
    rpc.sees("design", BLACK, RED)
    rpc.sees("output", RED)
    assert not rpc("scene.getState")["unsaved"]
    assert rpc("changes.list")["entries"][-1]["facet"] == "layers"
    rpc.cut()
    rpc.sees("output", BLACK, RED)

    assert rpc("pack.edit", action="add", name="Low Step", strokes=[{"brush": [[0.25, 0.5]], "radius": 4}])[
        "added"
    ] == ["low_step"]
    rpc.sees("design", RED)
    layers = rpc("pack.edit", action="split", id="right", strokes=square(0.9, -1, 2, 2))["pack"]["layers"]
    assert [(layer["id"], layer["label"], layer["tags"]) for layer in layers[1:]] == [
        ("right", "east wall", ["wall"]),
        ("low_step", "Low Step", []),
        ("right_2", None, ["wall"]),
    ]
    rpc.load(tint(RED, "step", {"id": "low_step"}))
    before = files_in(show / "pack")
    assert rpc.refusal("pack.edit", action="merge", ids=["left", "low_step"]).startswith(
        "this would break design"
    )
    assert "right_2" in rpc.refusal("pack.edit", action="remove", ids=["rihgt"])
    assert "miss the region" in rpc.refusal(
        "pack.edit", action="split", id="right", strokes=square(0, 0, 0.1, 0.1)
    )
    assert "needs a photo" in rpc.refusal("pack.select", strokes=[{"wand": [0.5, 0.5]}])
    assert "inside the show" in rpc.refusal("pack.import", photo="../lit.png")
    assert files_in(show / "pack") == before
    assert len(rpc("pack.edit", action="merge", ids=["right", "right_2"])["pack"]["layers"]) == 3
    assert rpc("pack.edit", action="undo")["pack"]["layers"] == layers


def test_a_photo_is_uploaded_and_selected_from(limn, show):
    Image.new("L", CANVAS, 255).save(show / "pack/all.png")
    (show / "pack/pack.json").write_text(
        '{"version": 1, "projector_resolution": [640, 360], "layers": [{"id": "all", "mask": "all.png"}]}'
    )
    rpc = limn.play(show).connect()
    painted(house()).save(limn.folder / "lit.jpg")
    data = base64.b64encode((limn.folder / "lit.jpg").read_bytes()).decode()
    path = rpc("media.upload", name="lit.jpg", data_b64=data, last=True, folder="photos")["path"]
    assert path == "photos/lit.jpg"
    assert rpc("pack.import", photo=path, whole=True, regions=0)["changes"] == []
    dim, bright = (
        np.asarray(decode(rpc("pack.surface", bright=bright)["data_b64"])).mean() for bright in (False, True)
    )
    assert bright > 1.2 * dim

    for stroke in ({"wand": [0.5, 0.8]}, {"grabcut": [0.41, 0.66, 0.59, 0.98]}):
        chosen = decode(rpc("pack.select", strokes=[stroke])["data_b64"])
        assert chosen.point(lambda value: value > 127).getbbox() == pytest.approx((280, 250, 360, 345), abs=2)


def test_without_the_models_a_photo_is_cut_by_colour_and_says_so(limn, pack, rpc, show):
    painted(house()).resize((256, 256)).save(show / "lit.png")
    assert "limn models fetch" in pack.refusal("photo", show / "lit.png", "--whole", "--by", "things")
    done = limn.run("pack", "photo", show / "lit.png", "--whole", "--out", pack.folder)
    assert "like colour" in done.stdout and "limn models fetch" in done.stdout
    asked = pack.make("photo", show / "lit.png", "--whole", "--by", "colour", "--update")
    assert asked["warnings"] == asked["changes"] == []

    rpc.refusal_for("no_model", "pack.import", photo="lit.png", whole=True, by="things")
    assert "needs a photo" in rpc.refusal("pack.propose")
    (warning,) = rpc("pack.import", photo="lit.png", whole=True)["warnings"]
    assert "limn models fetch" in warning
    rpc.refusal_for("no_model", "pack.prepare")
    rpc.refusal_for("no_model", "pack.propose")
    rpc.refusal_for("no_model", "pack.select", strokes=[{"object": {"include": [[0.5, 0.5]]}}])
    rpc.refusal_for("no_model", "pack.similar", strokes=square(0.4, 0.4, 0.6, 0.6))


@pytest.mark.parametrize("by", ["colour", "things"])
def test_a_blank_dark_or_tiny_photo_makes_and_changes_no_pack(limn, pack, request, by):
    if by == "things":
        request.getfixturevalue("models")
    grain = np.random.default_rng(1).normal(0, 2, (360, 640, 3))
    poor = [
        ("blank", Image.fromarray((180 + grain).astype(np.uint8))),
        ("dark", Image.fromarray((3 + grain).clip(0).astype(np.uint8))),
        ("too small", painted(house()).resize((32, 18))),
        ("too small", painted(house()).resize((1, 1))),
    ]
    for flags in (["--size", "1280x720"], ["--update"]):
        for words, photo in poor:
            photo.save(limn.folder / "poor.png")
            assert words in pack.refusal("photo", "poor.png", "--whole", "--by", by, *flags)
            assert pack.folder.exists() == ("--update" in flags)
        pack.from_labels(painted(house()), *flags)
    # The frame may be a tiny part of a large photo.
    corners = ("270,240", "290,240", "290,260", "270,260")
    assert "20x20" in pack.refusal("photo", "labels.png", "--corners", *corners, "--by", by, "--update")


def test_a_selection_follows_a_photo_that_has_changed_on_disk(rpc, show):
    def reach_of_the_wand():
        return decode(rpc("pack.select", strokes=[{"wand": [0.1, 0.5]}])["data_b64"]).getbbox()[2]

    manifest = show.json("pack/pack.json") | {"source_capture": "photo.png"}
    (show / "pack/pack.json").write_text(json.dumps(manifest))
    for width in (20, 40):
        photo = Image.new("RGB", (64, 32), RED)
        photo.paste((0, 0, 255), (0, 0, width, 32))
        photo.save(show / "pack/photo.png")
        assert reach_of_the_wand() == pytest.approx(width, abs=1)
