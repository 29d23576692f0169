"""What the real models find, on drawings whose true shapes are known and on a real photo."""

import numpy as np
from harness import COMMAND_TIMEOUT_S, decode
from packs import outside_file
from PIL import Image, ImageDraw, ImageFilter
from shows import WHITE, Show, scene, tint, write

SIZE = (1920, 1080)


def polygon(points):
    """Its coverage of each pixel, from 0 to 1."""
    large = Image.new("L", (4 * SIZE[0], 4 * SIZE[1]))
    ImageDraw.Draw(large).polygon([(4 * x - 0.5, 4 * y - 0.5) for x, y in points], 255)
    return np.asarray(large.reduce(4), np.float32) / 255


def arc(x, y, radius, turns):
    return [(x + radius * np.cos(a), y - radius * np.sin(a)) for a in np.linspace(0, 2 * np.pi * turns, 90)]


def window_corners(row, column):
    """The rows slant, as in perspective, so that the end of one is higher than the start of the one above."""
    left, top = 150 + 290 * column, 330 + 190 * row - 45 * column
    return [(left, top), (left + 110, top - 17), (left + 110, top + 113), (left, top + 130)]


WINDOWS = [window_corners(row, column) for row in range(2) for column in range(6)]
DOOR = [*arc(1000, 800, 100, 0.5), (900, 1040), (1100, 1040)]
CLOCK = arc(1550, 820, 80, 1)
NICHE = [*arc(400, 860, 28, 0.5), (372, 960), (428, 960)]


def photograph(path, background, parts, light=1.0):
    picture = np.full((SIZE[1], SIZE[0], 3), background, np.float32)
    for coverage, colour in parts:
        picture += coverage[..., None] * (colour - picture)
    grain = np.random.default_rng(1).normal(0, 2, picture.shape)
    Image.fromarray((picture * light + grain).clip(0, 255).astype(np.uint8)).save(path)


def photograph_facade(path):
    """A soft shadow lies across the wall, and across some of the windows."""
    parts = [(polygon(corners), (50, 70, 110)) for corners in WINDOWS]
    parts += [
        (polygon(DOOR), (130, 40, 30)),
        (polygon(CLOCK), (250, 245, 225)),
        (polygon(NICHE), (40, 130, 60)),
    ]
    x, y = np.meshgrid(np.arange(SIZE[0]), np.arange(SIZE[1]))
    photograph(path, (200, 175, 140), parts, (0.8 + 0.2 * np.tanh((x + y - 900) / 120))[..., None])


def iou(mask, coverage):
    mask = np.asarray(mask) / 255
    return np.minimum(mask, coverage).sum() / np.maximum(mask, coverage).sum()


def middle(points):
    return np.mean(points, axis=0)


def test_a_facade_is_cut_into_its_things_and_one_rest(limn, pack, models):
    photograph_facade(limn.folder / "wall.png")
    pack.make("photo", "wall.png", "--whole")
    ids = [pack.id_at(*middle(corners)) for corners in WINDOWS]
    (tag,) = {tag for name in ids for tag in pack.layers[name]["tags"]}
    assert ids == [f"{tag}_{number:02}" for number in range(1, 13)]
    others = [pack.id_at(*middle(shape)) for shape in (DOOR, CLOCK, NICHE)]
    assert sorted(pack.layers) == sorted([*ids, *others, "rest"])
    assert all(tag not in pack.layers[name]["tags"] for name in others)
    for name, shape in zip([*ids, *others], [*WINDOWS, DOOR, CLOCK, NICHE], strict=True):
        assert iou(pack.mask(name), polygon(shape)) > 0.97, name
    # There is no gap or overlap, so one wash over all the regions is even.
    assert np.all(sum(pack.mask(name).astype(int) for name in pack.layers) == 255)


def test_a_tree_at_night_leaves_the_sky_dark(limn, pack, models):
    random = np.random.default_rng(2)
    tips = [(480, 420), (800, 230), (1150, 240), (1460, 450)]
    wood = polygon([(900, 1080), (925, 700), (995, 700), (1020, 1080)])
    for x, y in tips:
        wood = np.maximum(wood, polygon([(920, 760), (x - 14, y), (x + 14, y), (1000, 760)]))
    crowns = []
    for x, y in tips:
        leaves = Image.new("L", SIZE)
        for u, v in random.uniform(-75, 75, (160, 2)):
            ImageDraw.Draw(leaves).ellipse([x + u - 20, y + v - 12, x + u + 20, y + v + 12], 255)
        crowns.append(np.asarray(leaves, np.float32) / 255)
    parts = [(wood, (140, 105, 70)), *((crown, (60, 150, 50)) for crown in crowns)]
    photograph(limn.folder / "tree.png", (5, 6, 9), parts)
    pack.make("photo", "tree.png", "--whole")

    ids = [pack.id_at(*tip) for tip in tips]
    assert sorted(ids) == ["green_01", "green_02", "green_03", "green_04"]
    for name, crown in zip(ids, crowns, strict=True):
        assert iou(pack.mask(name), crown) > 0.9
    assert pack.id_at(960, 900) not in [None, *ids]
    tree = Image.fromarray((255 * np.max([wood, *crowns], axis=0)).astype(np.uint8))
    lit = sum(pack.mask(name).astype(int) for name in pack.layers)
    assert not lit[np.asarray(tree.filter(ImageFilter.BoxBlur(16))) == 0].any()
    assert lit[np.asarray(tree) > 0].mean() > 0.97 * 255


def test_presses_add_and_take_away_and_outlines_are_finer_than_the_model(limn, pack, models):
    photograph_facade(limn.folder / "wall.png")
    pack.make("photo", "wall.png", "--whole", "--by", "colour", "--regions", 1)
    show = Show(pack.folder.parent)
    write(show.scene, scene(tint(WHITE)))
    rpc = limn.play(show, "--frame-cap-hz", 2).connect()
    rpc.timeout_s = COMMAND_TIMEOUT_S

    def select(include=(), exclude=(), **more):
        points = {
            key: [list(middle(shape) / SIZE) for shape in shapes]
            for key, shapes in {"include": include, "exclude": exclude}.items()
        }
        reply = rpc("pack.select", strokes=[{"object": points | more}], width=SIZE[0])
        return np.asarray(decode(reply["data_b64"]))

    # The model's cells are 7.5 px wide here. Corners are sharp, and curves stay curves.
    for shape in (WINDOWS[2], DOOR, CLOCK, NICHE):
        truth, mask = polygon(shape), select([shape])
        near_edge = np.asarray(Image.fromarray((255 * truth).astype(np.uint8)).filter(ImageFilter.BoxBlur(2)))
        assert np.all(mask[near_edge == 255] > 127)
        assert np.all(mask[near_edge == 0] < 128)
    assert iou(select(box=[0.46, 0.63, 0.585, 0.98]), polygon(DOOR)) > 0.97

    assert iou(select([DOOR, WINDOWS[0]]), polygon(DOOR) + polygon(WINDOWS[0])) > 0.95
    row = select(WINDOWS[:3], exclude=[WINDOWS[3]])
    assert [row[int(y), int(x)] for x, y in map(middle, WINDOWS[:4])] == [255, 255, 255, 0]
    assert select([CLOCK], alternative=1).sum() > 2 * select([CLOCK]).sum()

    found = rpc(
        "pack.similar", strokes=[{"object": {"include": [list(middle(WINDOWS[8]) / SIZE)]}}], width=SIZE[0]
    )
    boxes = [[*np.min(corners, axis=0), *np.max(corners, axis=0)] for corners in WINDOWS]
    assert len(found["proposals"]) == len(WINDOWS)
    assert np.abs(np.array([proposal["box"] for proposal in found["proposals"]]) - boxes).max() <= 3


def test_most_windows_of_a_real_facade_become_regions(pack, models):
    pack.make("photo", outside_file("facades/05.jpg"), "--whole")
    labelled = np.asarray(Image.open(outside_file("facades/05.png"))) == 3
    windows = [name for name in pack.layers if labelled[pack.mask(name) > 127].mean() > 0.5]
    covered = np.any([pack.mask(name) > 127 for name in windows], axis=0)
    assert covered[labelled].mean() > 0.6
    assert len(windows) >= 24
    assert len(pack.layers) <= 100
