"""`limn pack labels` on strokes that are so thin that JPEG leaves no flat pixel in them."""

import numpy as np
import pytest
from packs import outside_file
from PIL import Image, ImageDraw

RED, BLUE, GREEN, YELLOW = (255, 0, 0), (0, 48, 255), (40, 200, 70), (240, 220, 40)
BLACK, WHITE, GREY, MAGENTA, CYAN = (
    (0, 0, 0),
    (255, 255, 255),
    (128, 128, 128),
    (220, 40, 200),
    (40, 210, 220),
)
SIZE = (256, 160)


def strokes(width):
    """Numbered from 1: bars at each phase of JPEG's blocks, two slanting lines, a wave and a ring."""
    numbers = Image.new("L", SIZE)
    pen = ImageDraw.Draw(numbers)
    for index in range(4):
        pen.rectangle((12 + 21 * index, 10, 11 + 21 * index + width, 70), index + 1)
    pen.rectangle((110, 15, 240, 14 + width), 5)
    pen.line((110, 35, 170, 85), 6, width)
    pen.line((160, 38, 245, 62), 7, width)
    pen.line([(x, 120 + 18 * np.sin(x / 12)) for x in range(95, 245, 3)], 8, width, joint="curve")
    pen.ellipse((15, 90, 75, 150), None, 9, width)
    return np.asarray(numbers)


def cut(pack, numbers, colours, **options):
    pack.from_labels(Image.fromarray(np.array(colours, np.uint8)[numbers]), name="labels.jpg", **options)


def tag_of(pack, shape, min_overlap=0.6):
    """Of the region that has this shape."""
    masks = {name: pack.mask(name) > 127 for name in pack.layers}
    overlaps = {name: (mask & shape).sum() / (mask | shape).sum() for name, mask in masks.items()}
    best = max(overlaps, key=overlaps.get)
    assert overlaps[best] > min_overlap
    return pack.layers[best]["tags"][0]


def test_eight_red_bars_on_blue(pack):
    pack.make("labels", outside_file("cases/thin-labels.jpg"))
    assert sorted(pack.layers) == ["blue_01", *(f"red_{n:02}" for n in range(1, 9))]
    for name in sorted(pack.layers)[1:]:
        left, top, right, bottom = pack.layers[name]["bbox"]
        assert (right - left, top, bottom) == (4, 30, 90)


@pytest.mark.parametrize(
    ("ink", "ground", "width", "quality", "subsampling"),
    [
        (RED, BLUE, 3, 75, "4:2:0"),
        (RED, BLUE, 8, 50, "4:2:0"),
        (BLUE, WHITE, 4, 50, "4:2:0"),
        (BLUE, BLACK, 2, 75, "4:2:0"),
        (YELLOW, GREEN, 2, 50, "4:2:0"),
        (GREEN, MAGENTA, 3, 80, "4:2:2"),
        (RED, GREY, 6, 95, "4:2:0"),
        (CYAN, RED, 1, 85, "4:4:4"),
        (WHITE, BLACK, 1, 60, "4:2:0"),
    ],
)
def test_each_stroke_is_one_region_and_all_have_one_tag(pack, ink, ground, width, quality, subsampling):
    numbers = strokes(width)
    cut(pack, numbers, [ground, *[ink] * 9], quality=quality, subsampling=subsampling)
    assert len({tag_of(pack, numbers == number) for number in range(1, 10)}) == 1
    # The ring cuts the ground in two.
    assert len(pack.layers) == (9 if ground == BLACK else 11)


def test_strokes_of_several_colours_keep_them(pack):
    numbers = strokes(3)
    cut(pack, numbers, [GREY, *[RED, GREEN, BLUE, YELLOW] * 2, WHITE], quality=85)
    tags = [tag_of(pack, numbers == number) for number in range(1, 10)]
    assert tags == [*["red", "green", "blue", "yellow"] * 2, "white"]
    assert len(pack.layers) == 11


def test_a_twig_stays_with_its_trunk_and_a_line_is_whole_across_two_grounds(pack):
    numbers = Image.new("L", SIZE)
    pen = ImageDraw.Draw(numbers)
    pen.rectangle((128, 0, 256, 160), 1)
    pen.rectangle((20, 20, 50, 100), 2)
    pen.line((50, 70, 110, 25), 2, 3)
    pen.line((30, 140, 230, 110), 3, 3)
    numbers = np.asarray(numbers)
    cut(pack, numbers, [BLUE, GREEN, RED, YELLOW], quality=80)
    assert sorted(pack.layers) == ["blue_01", "green_01", "red_01", "yellow_01"]
    assert pack.id_at(104, 29) == "red_01"
    assert tag_of(pack, numbers == 3) == "yellow"


@pytest.mark.parametrize("quality", [50, 75, 95])
def test_the_fringes_between_flat_colours_are_no_regions(pack, quality):
    rng = np.random.default_rng(quality)
    centres = np.mgrid[40:320:80, 40:240:80].reshape(2, -1) + rng.integers(-20, 20, (2, 12))
    y, x = np.mgrid[:240, :320][..., None]
    numbers = np.argmin(np.hypot(x - centres[0], y - centres[1]), -1)
    colours = [
        RED,
        BLUE,
        GREEN,
        YELLOW,
        BLACK,
        WHITE,
        GREY,
        MAGENTA,
        CYAN,
        (0, 255, 0),
        (255, 128, 0),
        (0, 0, 128),
    ]
    cut(pack, numbers, rng.permutation(colours), quality=quality)
    assert len(pack.layers) == 11


def test_a_small_label_of_a_close_colour_is_no_ripple(pack):
    numbers = np.zeros(SIZE[::-1], int)
    numbers[:, :100], numbers[60:76, 102:114] = 1, 2
    cut(pack, numbers, [(200, 60, 60), BLACK, (240, 100, 100)], quality=90)
    assert len(pack.layers) == 2
