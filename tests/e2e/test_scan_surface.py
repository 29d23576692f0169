"""The pictures that `limn scan surface` makes: the surface, what was not seen, and the depth."""

import json
import shlex
from types import SimpleNamespace

import numpy as np
import pytest
from packs import outside_file
from PIL import Image, ImageFilter
from simulated_wall import (
    BarrelLens,
    CutOut,
    Lens,
    PhotoSimulator,
    Wall,
    blurred,
    branches,
    front_with_windows,
    scan_patterns,
)

SIZE, CAMERA_SIZE = (640, 360), (800, 600)
PROJECTOR = Lens(SIZE, (0, 0, -6))
CAMERAS = {
    "right": Lens(CAMERA_SIZE, (0.6, 0.2, -6), (2, -6, 2), zoom=1.1),
    "left": Lens(CAMERA_SIZE, (-0.5, 0.1, -6.4), (1, 4, -3), zoom=1.1),
    "above": Lens(CAMERA_SIZE, (0.05, -0.5, -6), (-5, 0, 0), zoom=1.1),
}


def photograph(folder, wall, camera):
    folder.mkdir()
    simulator = PhotoSimulator(wall, PROJECTOR, camera)
    for number, pattern in enumerate(scan_patterns(SIZE)):
        simulator.photo(Image.fromarray(pattern)).save(folder / f"{number:02}.jpg", quality=90)
    return folder


class Scanner:
    def __init__(self, limn, show, size=SIZE):
        self.limn, self.engine = limn, limn.play(show, "--size", "{}x{}".format(*size), "--frame-cap-hz", 1)

    def run(self, *argv):
        return self.limn.run("scan", "surface", *argv, "--ws-addr", self.engine.address)

    def read(self, *argv):
        done = self.run(*argv, "--json")
        assert done.returncode == 0, done.stderr
        report = json.loads(done.stdout)
        return SimpleNamespace(
            report=report,
            surface=np.asarray(Image.open(report["surface"]).convert("L"), int),
            is_seen=np.asarray(Image.open(report["unseen"])) == 0,
            depth=np.asarray(Image.open(report["depth"])) / 65535,
        )

    def look_at(self, wall, camera):
        return self.read(photograph(self.limn.folder / "photos", wall, camera))


@pytest.fixture
def scanner(limn, show):
    return Scanner(limn, show)


def core(mask, margin):
    """What is over `margin` pixels inside it."""
    return np.asarray(Image.fromarray(mask).convert("L").filter(ImageFilter.MinFilter(2 * margin + 1))) > 0


def plain_decode(folder):
    """The column, row and shade of each camera pixel that can be read, with no help from its neighbours.

    The two thresholds are those of OpenCV's GrayCodePattern. Without the second, reflections would count as seen.
    """
    white, black, *stripes = (np.asarray(Image.open(file), float) for file in sorted(folder.iterdir())[:-2])
    differences = np.stack(stripes[::2]) - np.stack(stripes[1::2])
    is_lit = (white - black > 40) & (abs(differences).min(0) >= 5)
    bits = differences[:, is_lit] > 0
    column, row = (
        2 ** np.arange(len(code))[::-1] @ np.logical_xor.accumulate(code) for code in np.split(bits, 2)
    )
    # The surface picture is of the projector's light alone, with its white at 240.
    light = (white**2.2 - black**2.2).clip(0) ** (1 / 2.2)
    return column, row, light[is_lit] * 240 / np.percentile(light, 99.5)


def test_a_real_capture_agrees_with_a_plain_decode_of_each_pixel(limn, show):
    bag = outside_file("scan/bag")
    scan = Scanner(limn, show, (2048, 2048)).read(bag)
    column, row, shade = plain_decode(bag)
    by_camera = np.mean(abs(scan.surface[row, column] - shade) > 40)
    hit, which, counts = np.unique(row * 2048 + column, return_inverse=True, return_counts=True)
    by_projector = np.mean(abs(scan.surface.flat[hit] - np.bincount(which, shade) / counts) > 40)
    print(
        f"wrong: {by_camera:.2%} of the camera's pixels, and {by_projector:.2%} of the projector's that they hit"
    )
    assert max(by_camera, by_projector) < 0.005

    # The box stands before the bag, which stands before the wall and hides some of it.
    assert scan.depth[1020, 1100] - 0.2 > scan.depth[700, 1000] > scan.depth[350, 1000] + 0.2
    assert scan.is_seen[600:900, 270:310].mean() < 0.01
    assert scan.is_seen[620:800, 400:1500].all()


@pytest.mark.parametrize("side", ["left", "above"])
def test_thin_branches_stay_apart_from_the_wall_behind_them(scanner, side):
    tree, camera = CutOut(branches, gap=2, shade=0.12), CAMERAS[side]
    scan = scanner.look_at(tree, camera)
    points = PROJECTOR.hits(tree, *PROJECTOR.pixels())
    is_near, is_visible = tree.is_near(points), camera.reaches(tree, points)
    is_readable = is_visible & (tree.albedo_at(points) > 0.05)
    near, far = core(is_near, 1), core(~is_near & is_readable, 2)
    hidden = core(~is_visible, 2)
    assert hidden.sum() > 1000

    assert scan.is_seen[hidden].mean() < 0.002
    assert not scan.surface[~scan.is_seen].any()
    assert scan.report["unseen_share"] == pytest.approx(1 - scan.is_seen.mean())
    assert scan.is_seen[near].mean() > 0.99
    assert scan.is_seen[far].mean() > 0.999
    # No camera could resolve the joints between the stones, so the truth is blurred as the photos are.
    truth = blurred(tree.albedo_at(points), 1.1) ** (1 / 2.2)
    error = abs(scan.surface - truth * np.median(scan.surface[far] / truth[far]))
    assert np.mean(error[near] > 40) < 0.01
    assert np.mean(error[far] > 40) < 0.01

    assert scan.report["camera_side"] == side
    assert np.mean(scan.depth[near] > 0.9) > 0.99
    # That includes the wall that the branches hide.
    assert np.mean(scan.depth[core(~is_near, 2)] < 0.1) > 0.995
    assert np.mean((scan.depth > 0.15) & (scan.depth < 0.85)) < 0.002


def test_a_thicket_that_no_smooth_field_can_follow_is_drawn_with_a_warning(scanner, limn):
    def twigs(pen, width, height):
        rng = np.random.default_rng(0)
        for x, y, angle in rng.uniform((0, 0, -1), (width, height, 1), (300, 3)):
            pen.line((x, y, x + 260 * np.sin(angle), y - 260 * np.cos(angle)), 255, 10)

    thicket = CutOut(twigs, gap=2, shade=0.25)
    done = scanner.run(photograph(limn.folder / "photos", thicket, CAMERAS["right"]), "--json")
    assert "too many steps" in done.stderr
    depth = np.asarray(Image.open(json.loads(done.stdout)["depth"]))
    assert np.mean((depth > 32768) == thicket.is_near(PROJECTOR.hits(thicket, *PROJECTOR.pixels()))) > 0.9


@pytest.mark.parametrize("zoom", [0.4, 2.4])
def test_a_camera_that_is_coarser_or_finer_than_the_projector_leaves_no_holes(scanner, zoom):
    size = [round(side * max(zoom / 1.2, 0.6)) for side in CAMERA_SIZE]
    wall, camera = (
        Wall(has_markings=False),
        Lens(size, (1, 0.2, -6), (2, -9, 2), zoom * CAMERA_SIZE[0] / size[0] / 1.1),
    )
    scan = scanner.look_at(wall, camera)
    assert scan.is_seen[3:-3, 3:-3].all()
    assert scan.surface[8:-8, 8:-8].std() < 4
    # Disparity is linear in the inverse distance, apart from the tilt of the plane that it is measured from.
    nearness = 1 / (PROJECTOR.hits(wall, *PROJECTOR.pixels())[..., 2] + 6)
    terms = np.stack([nearness, *PROJECTOR.pixels(), np.ones_like(nearness)], -1).reshape(-1, 4)
    weights = np.linalg.lstsq(terms, scan.depth.ravel())[0]
    assert weights[0] > 0
    assert np.std(terms @ weights - scan.depth.ravel()) < 0.06 * scan.depth.std()


def test_a_flat_wall_has_a_flat_depth_even_through_a_distorting_lens(scanner):
    scan = scanner.look_at(Wall(bulge=0), BarrelLens(CAMERA_SIZE, (1.5, 0.4, -6), (3, -14, 2), zoom=1))
    assert scan.report["depth_span_px"] == 0
    assert (scan.depth == 32768 / 65535).all()


def test_windows_are_sunk_and_the_depth_goes_into_a_pack(scanner, limn, pack):
    front = CutOut(front_with_windows, gap=0.5, shade=0.5)
    scan = scanner.look_at(front, CAMERAS["right"])
    is_near = front.is_near(PROJECTOR.hits(front, *PROJECTOR.pixels()))
    assert (
        np.percentile(scan.depth[core(is_near, 3)], 1)
        > np.percentile(scan.depth[core(~is_near, 3)], 99) + 0.2
    )

    flipped = scanner.read("photos", "--flip-depth", "--out", limn.folder / "flipped.png")
    assert (scan.report["camera_side"], flipped.report["camera_side"]) == ("right", "left")
    assert abs(flipped.depth + scan.depth - 1)[scan.is_seen].max() < 0.001

    steps = scanner.run("photos").stdout.partition("Next:\n")[2].splitlines()
    assert len(steps) == 2
    for step in steps:
        argv = [pack.folder if word == "PACK" else word for word in shlex.split(step)[1:]]
        done = limn.run(*argv, LIMN_MODELS=str(limn.folder / "no models"))
        assert done.returncode == 0, done.stderr
    assert (pack.picture("depth") / 65535 == scan.depth).all()


def test_the_pictures_follow_the_alignment(scanner):
    plain = scanner.look_at(CutOut(branches, gap=2, shade=0.12), CAMERAS["right"])
    scanner.engine.connect()("alignment.set", corners=[[0, 0], [2, 0], [2, 1], [0, 1]], flip_v=True)
    moved = scanner.read("photos")
    assert not moved.is_seen[:, SIZE[0] // 2 + 3 :].any()
    for name, tolerance in (("surface", 5), ("depth", 0.02)):
        halved = getattr(plain, name)[::-1].reshape(SIZE[1], -1, 2).mean(-1)
        assert abs(getattr(moved, name)[:, : SIZE[0] // 2] - halved).mean() < tolerance


def test_photos_out_of_order_are_refused(scanner, limn, show):
    photos = photograph(limn.folder / "photos", Wall(), CAMERAS["right"])
    (photos / "08.jpg").rename(photos / "09b.jpg")
    done = scanner.run(photos)
    assert done.returncode == 1
    assert "does not agree with itself" in done.stderr
    assert not (show / "scan").exists()
