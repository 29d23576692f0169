"""What becomes of the depth map and the keep-out when a pack is cut again from another view."""

import json

import numpy as np
import pytest
from packs import files_in
from PIL import Image, ImageFilter

SIZE = (480, 270)
PHOTO_SIZE = (640, 400)
FIRST = [(60, 50), (580, 50), (580, 350), (60, 350)]
SECOND = [(85, 40), (600, 62), (570, 372), (72, 335)]


def mottled(seed):
    blobs = np.random.default_rng(seed).integers(40, 255, (40, 64, 3), np.uint8)
    return Image.fromarray(blobs).resize(PHOTO_SIZE, Image.NEAREST).filter(ImageFilter.GaussianBlur(1))


def true_depth(corners, size=SIZE):
    """The depth of the photographed wall, which has a dome, over a canvas with these corners."""
    rows = []
    for (u, v), (x, y) in zip([(0, 0), (1, 0), (1, 1), (0, 1)], corners, strict=True):
        rows += [[u, v, 1, 0, 0, 0, -u * x, -v * x], [0, 0, 0, u, v, 1, -u * y, -v * y]]
    to_photo = np.append(np.linalg.solve(rows, np.ravel(corners)), 1).reshape(3, 3)
    v, u = (np.mgrid[: size[1], : size[0]] + 0.5) / np.reshape(size[::-1], (2, 1, 1))
    x, y, w = np.tensordot(to_photo, [u, v, np.ones_like(u)], 1)
    return 0.3 + 0.6 * np.exp(-((x / w - 300) ** 2 + (y / w - 200) ** 2) / 60**2)


def cut(pack, corners, *flags, photo="lit.png", regions="4"):
    points = (f"{x},{y}" for x, y in corners)
    return pack.make("photo", photo, "--by", "colour", "--regions", regions, "--corners", *points, *flags)


@pytest.fixture
def wall(limn, pack):
    """A pack with a depth map, and relief that must not get into a copy of it."""
    mottled(1).save(limn.folder / "lit.png")
    cut(pack, FIRST, "--size", "480x270")
    Image.fromarray(np.round(65535 * true_depth(FIRST)).astype(np.uint16)).save(pack.folder / "depth.png")
    manifest = pack.manifest | {"depth": "depth.png"}
    for layer in manifest["layers"]:
        layer["relief"] = 0.1
    (pack.folder / "pack.json").write_text(json.dumps(manifest))
    return pack


def add_keep_out(wall):
    Image.new("L", (8, 8), 255).save(wall.folder.parent / "keep-out.png")


@pytest.mark.parametrize(
    ("corners", "size", "regions"), [(SECOND, SIZE, "4"), (SECOND, SIZE, "0"), (FIRST, (400, 300), "4")]
)
def test_a_copy_of_the_depth_moves_with_the_surface_and_an_undo_goes_back(wall, corners, size, regions):
    original = (wall.folder / "depth.png").read_bytes()
    (told,) = cut(wall, corners, "--update", "--size", "{}x{}".format(*size), regions=regions)["warnings"]
    assert "copy of the depth map" in told
    # The dome's steepest slope is 0.009 to a pixel.
    assert np.abs(wall.picture("depth") / 65535 - true_depth(corners, size)).max() < 0.004
    assert (wall.folder / "depth.png").read_bytes() == original

    wall.make("undo")
    assert wall.manifest["depth"] == "depth.png"


def test_a_second_move_says_how_little_the_first_has_left_of_the_depth(wall):
    middle = [(190, 125), (450, 125), (450, 275), (190, 275)]
    cut(wall, middle, "--update")
    assert "covers only 25%" in cut(wall, FIRST, "--update")["warnings"][1]
    assert np.abs(wall.picture("depth") / 65535 - true_depth(FIRST))[70:200, 125:355].max() < 0.004


def test_the_same_view_and_a_dry_run_leave_the_depth_alone(wall):
    add_keep_out(wall)
    assert cut(wall, FIRST, "--update")["warnings"] == []
    assert len(cut(wall, SECOND, "--update", "--dry-run")["warnings"]) == 2
    assert wall.manifest["depth"] == "depth.png"
    assert "depth-2.png" not in files_in(wall.folder)


def test_a_keep_out_that_the_surface_moves_from_is_named_and_not_changed(limn, wall):
    add_keep_out(wall)
    before = (wall.folder.parent / "keep-out.png").read_bytes()
    # 26 of the photo's pixels are 24 of the canvas's.
    corners = [f"{x + 26},{y}" for x, y in FIRST]
    for argv in (["photo", "lit.png", "--corners", *corners, "--update"], ["undo"]):
        done = limn.run("pack", *argv, "--out", wall.folder)
        assert "moved by up to 24 px on the canvas, and the keep-out has not" in done.stdout
    assert (wall.folder.parent / "keep-out.png").read_bytes() == before


def test_a_photo_of_something_else_warns_of_both_and_the_depth_only_takes_its_shape(limn, wall):
    add_keep_out(wall)
    mottled(2).save(limn.folder / "other.png")
    depth, keep_out = cut(wall, FIRST, "--update", "--size", "400x300", photo="other.png")["warnings"]
    assert "depth map may not fit" in depth
    assert "keep-out may not fit" in keep_out
    assert np.abs(wall.picture("depth") / 65535 - true_depth(FIRST, (400, 300))).max() < 0.004


def test_a_depth_that_cannot_be_read_is_named(wall):
    (wall.folder / "depth.png").write_text("not a picture")
    (told,) = cut(wall, SECOND, "--update")["warnings"]
    assert "not moved" in told
    assert "depth.png" in told
