"""Text as an image, and the effects `sign` and `marquee`. The model is Pillow's lettering, drawn large and shrunk."""

import base64
import io
import json
import random
from pathlib import Path

import numpy as np
import pytest
from harness import eventually
from PIL import Image, ImageDraw, ImageFont
from shows import binding, scene, write

BUNDLED = (Path(__file__).parents[2] / "src/text/font/DejaVuSansCondensed-Bold.ttf").read_bytes()
# Aileron, which has no Cyrillic.
OTHER = ImageFont.load_default(10).font_bytes
EM_PX = 1024
ALIGNMENTS = {"left": 0, "center": 0.5, "right": 1}


def lettering(text, align="center", font=BUNDLED):
    """Cropped to its ink. Pillow's basic layout sets each character as it comes, from left to right."""
    face = ImageFont.truetype(io.BytesIO(font), EM_PX, layout_engine=ImageFont.Layout.BASIC)
    lines = text.split("\n")
    widths = [face.getlength(line) for line in lines]
    page = Image.new("L", (int(max(widths)) + 2 * EM_PX, 2 * EM_PX * len(lines)))
    for row, (line, width) in enumerate(zip(lines, widths, strict=True)):
        corner = (EM_PX + ALIGNMENTS[align] * (max(widths) - width), row * face.font.height + EM_PX // 4)
        ImageDraw.Draw(page).text(corner, line, 255, face)
    return page.crop(page.getbbox())


def fitted(ink, size, align="center", error_px=0):
    """The ink as large as fits, from 0 to 1. The pixels that it touches start on a whole pixel."""
    scale = min(size[0] / ink.width, size[1] / ink.height)
    touched = np.minimum(np.ceil(np.array(ink.size) * scale + error_px), size)
    corner = (
        np.floor((size - touched) * (ALIGNMENTS[align], 0.5)) + (touched - np.array(ink.size) * scale) / 2
    )
    return shrunk(ink, (*(-corner / scale), *((size - corner) / scale)), size)


def shrunk(ink, box, size):
    fine = ink.transform((8 * size[0], 8 * size[1]), Image.Transform.EXTENT, box, Image.Resampling.BILINEAR)
    return np.asarray(fine.reduce(8)) / 255


def assert_alike(seen, expected, what=""):
    """A shift of half a pixel, or a blur of one, differs by more than this."""
    assert expected.sum() > 0 and np.abs(seen - expected).sum() < 0.03 * expected.sum(), what


def assert_shows(seen, text, align="center", font=BUNDLED):
    # The model's size is good to a tenth of a pixel, which can decide how many pixels the ink touches.
    ink = lettering(text, align, font)
    models = [fitted(ink, seen.shape[::-1], align, error_px) for error_px in (-0.1, 0.1)]
    assert_alike(seen, min(models, key=lambda model: np.abs(seen - model).sum()), (text, align))


class Wall:
    """A show whose regions are the cells of a grid, so that one snapshot tries many texts."""

    def __init__(self, limn, cell=(240, 96), columns=3, rows=4):
        self.limn = limn
        self.cell = cell
        self.size = (cell[0] * columns, cell[1] * rows)
        self.corners = [(x * cell[0], y * cell[1]) for y in range(rows) for x in range(columns)]
        self.root = limn.folder / "wall"
        (self.root / "pack").mkdir(parents=True)
        layers = []
        for index, (x, y) in enumerate(self.corners):
            mask = Image.new("L", self.size)
            mask.paste(255, (x, y, x + cell[0], y + cell[1]))
            mask.save(self.root / f"pack/{index}.png")
            layers.append({"id": f"cell{index}", "mask": f"{index}.png"})
        manifest = {"version": 1, "projector_resolution": self.size, "layers": layers}
        write(self.root / "pack/pack.json", json.dumps(manifest))
        self.log = ""

    def light(self, *bindings, seconds=0):
        """The red of the whole canvas, as linear light."""
        write(self.root / "scene.json", scene(*bindings))
        out = self.root / "out.png"
        done = self.limn.run("snapshot", "--scene", self.root / "scene.json", "--time", seconds, "--out", out)
        assert done.returncode == 0, done.stderr
        self.log = done.stderr
        level = np.asarray(Image.open(out).convert("RGB"))[..., 0] / 255
        return np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)

    def cells(self, params, effect="sign", seconds=0):
        """The light of a cell for each of the params."""
        bindings = [binding(f"b{i}", effect, {"id": f"cell{i}"}, **each) for i, each in enumerate(params)]
        light = self.light(*bindings, seconds=seconds)
        return [light[y : y + self.cell[1], x : x + self.cell[0]] for x, y in self.corners[: len(params)]]

    def texts(self, images):
        return self.cells([{"image": each if isinstance(each, dict) else {"text": each}} for each in images])


@pytest.fixture
def wall(limn):
    return Wall(limn)


def test_text_is_sharp_and_as_large_as_fits_its_region_in_each_alignment(wall):
    cases = [
        (text, align) for text in ("Hi", "HIDDEN MINE", "HIM\nnine hip", "I\n\nmud") for align in ALIGNMENTS
    ]
    cells = wall.texts([{"text": text, "align": align} for text, align in cases])
    for cell, (text, align) in zip(cells, cases, strict=True):
        assert_shows(cell, text, align)
    # Each side of an upright stem goes from dark to full light within one pixel.
    for cell in cells[:3]:
        row = cell[-10]
        assert row.max() > 0.98 and np.count_nonzero((row > 0.02) & (row < 0.98)) <= 6


def test_text_on_the_canvas_and_on_a_plane_keeps_its_shape(wall):
    image = {"text": "HIM\nnine", "align": "right"}
    ink = lettering(image["text"], "right")
    seen = wall.light(binding("a", "sign", image=image | {"placement": "canvas"}))
    assert_shows(seen, **image)

    corners = np.array([[0.1, 0.05], [0.9, 0.3], [0.9, 0.75], [0.1, 0.95]])
    on_plane = binding("a", "sign", image=image | {"placement": "plane"}) | {"plane": corners.tolist()}
    points = corners * wall.size
    top, right, bottom, left = np.linalg.norm(points - np.roll(points, -1, axis=0), axis=1)
    # The plane is as wide and as high as the means of its sides. The text fills that height, and starts on
    # the last whole pixel that lets it fit.
    scale = (left + right) / 2 / ink.height
    start = -np.floor((top + bottom) / 2 - ink.width * scale) / scale
    end = start + (top + bottom) / 2 / scale
    assert start < 0
    sources = [(start, 0), (end, 0), (end, ink.height), (start, ink.height)]
    rows = []
    for (x, y), (u, v) in zip(4 * points, sources, strict=True):
        rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    homography = np.linalg.solve(rows, np.ravel(sources)).tolist()
    fine = ink.transform((4 * wall.size[0], 4 * wall.size[1]), Image.Transform.PERSPECTIVE, homography)
    assert_alike(wall.light(on_plane), np.asarray(fine.reduce(4)) / 255)


def test_each_script_is_set_by_its_own_rules(wall):
    # Each text, and its glyphs from left to right as characters of their own.
    cases = {
        "\u05e9\u05dc\u05d5\u05dd": "\u05dd\u05d5\u05dc\u05e9",
        "him \u05d0\u05d1 12": "him 12 \u05d1\u05d0",
        "\u05d0 (\u05d1) in": "in (\u05d1) \u05d0",
        "\u0633\u0644\u0627\u0645": "\ufee1\ufefc\ufeb3",
        "\u0628\u200c\u0628": "\ufe8f\ufe8f",
        "fin": "\ufb01n",
        "Hie\u0323\u0302n": "Hi\u1ec7n",
        "\u03a9\u03bc \u0416\u0438": "\u03a9\u03bc \u0416\u0438",
    }
    *cells, kerned = wall.texts([*cases, "AV"])
    for cell, glyphs in zip(cells, cases.values(), strict=True):
        assert_shows(cell, glyphs)
    # Kerning tucks the V over the A's foot, so the pair is narrower than its two letters.
    letters = sum(ink.width * wall.cell[1] / ink.height for ink in map(lettering, "AV"))
    assert np.count_nonzero(kerned.max(axis=0) > 0.02) < letters - 4
    assert "warning" not in wall.log


def test_markup_stays_text_and_what_is_pasted_with_it_is_not_seen(wall):
    literal = ["<b>x</b>", "%s{0}%n", "\\n&lt;", "$(id)"]
    pasted = ["\ufeffHI\r\nME", "H\u200bI \u2028M\u00adE\x00\x1b\n", "HI\rME\u200e"]
    cells = wall.texts([*literal, *pasted, "H\tI", "", " \n "])
    for cell, text in zip(cells, [*literal, *["HI\nME"] * 3, "H    I"], strict=False):
        assert_shows(cell, text)
    assert max(cell.max() for cell in cells[-2:]) < 0.001
    assert "warning" not in wall.log


def test_the_bundled_font_stands_in_and_what_is_missing_is_named(wall):
    (wall.root / "other.ttf").write_bytes(OTHER)
    (wall.root / "junk.ttf").write_text("no font")
    (wall.root / "cut.ttf").write_bytes(BUNDLED[:300])
    bad = ["gone.ttf", "junk.ttf", "cut.ttf", "pack"]
    own, borrowed, holed, *stand_ins = wall.texts(
        [{"text": text, "font": "other.ttf"} for text in ("HIM", "\u0416\u0438", "H\u6771I\u4eacM")]
        + [{"text": "HIM", "font": name} for name in bad]
    )
    assert_shows(own, "HIM", font=OTHER)
    assert_shows(borrowed, "\u0416\u0438")
    assert_alike(holed, own)
    assert '"\u6771" (U+6771), "\u4eac" (U+4EAC)' in wall.log and "U+0416" not in wall.log
    for cell, name in zip(stand_ins, bad, strict=True):
        assert_shows(cell, "HIM")
        assert any(f"/{name}: " in line and "stands in" in line for line in wall.log.splitlines()), name


def test_damaged_fonts_and_heaps_of_marks_do_no_harm_and_a_long_text_is_refused(wall, limn):
    dice = random.Random(1)
    bindings = [binding("heap", "sign", {"id": "cell1"}, image={"text": "a" + "\u0301\u20dd" * 999})]
    for index in range(60):
        damaged = bytearray(BUNDLED if index % 2 else OTHER)
        for _ in range(4 * index):
            damaged[int(len(damaged) * dice.random() ** 4)] = dice.randrange(256)
        (wall.root / f"{index}.ttf").write_bytes(damaged)
        image = {"text": "Office \u0633\u0644\u0627\u0645\ne\u0301", "font": f"{index}.ttf"}
        bindings.append(binding(f"b{index}", "sign", {"id": "cell0"}, image=image))
    assert wall.light(*bindings).max() > 0.9

    write(wall.root / "scene.json", scene(binding("a", "sign", image={"text": "\u00e9" * 2001})))
    done = limn.run("check", "--scene", wall.root / "scene.json")
    assert done.returncode != 0 and "2001 characters, over the limit of 2000" in done.stdout + done.stderr


def test_a_sign_is_tinted_and_wiped_on(wall):
    variants = [{}, {"color": [0.25, 1, 1]}, {"reveal": 0}, {"reveal": 0.5}, {"reveal": 0.5, "angle": 180}]
    plain, dim, hidden, first, second = wall.cells([{"image": {"text": "HI"}} | each for each in variants])
    assert_alike(dim, plain / 4)
    assert hidden.max() < 0.001
    for wiped, shown, ahead in (
        (first, np.s_[:, :110], np.s_[:, 130:]),
        (second, np.s_[:, 130:], np.s_[:, :110]),
    ):
        assert_alike(wiped[shown], plain[shown])
        assert wiped[ahead].max() < 0.001


def test_a_marquee_is_as_high_as_its_box_loops_and_is_sharp_at_any_length(limn):
    wall = Wall(limn, cell=(400, 120), columns=1, rows=7)
    short, stems = lettering("HIM"), lettering("H")
    width = short.width * 120 / short.height
    pitch = np.ceil(width) + 120
    step = lettering("HH").width - stems.width
    long_pitch = (299 * step + stems.width) * 120 / stems.height + 120
    assert long_pitch > 4 * 8192

    def scrolled(pixels):
        scale = 120 / short.height
        starts = [pixels - turn * pitch - (np.ceil(width) - width) / 2 for turn in (-1, 0, 1, 2)]
        return sum(shrunk(short, (x / scale, 0, (x + 400) / scale, short.height), wall.cell) for x in starts)

    him, long = {"image": {"text": "HIM"}}, {"image": {"text": "H" * 300}, "period": 0}
    start, late, timed, flipped, *folds = wall.cells(
        [him | {"period": 0}, him | {"period": 0, "phase": 300 / pitch}, him | {"period": 8}]
        + [him | {"period": 8, "flip": 1}]
        + [long | {"phase": (8192 * row - 200) / long_pitch} for row in (1, 2, 3)],
        "marquee",
        seconds=2,
    )
    assert_alike(start, scrolled(0))
    assert_alike(late, scrolled(300))
    assert_alike(timed, scrolled(100))
    assert_alike(flipped, scrolled(np.ceil(width) - 400 - 100))
    # These show where the long line is folded in its texture. Every stem is whole and sharp, from top to foot.
    stem_px = np.count_nonzero(np.asarray(stems)[10] > 127) / 2 * 120 / stems.height
    for cell in folds:
        row = cell[10]
        assert np.abs(cell[[0, -1]] - row).max() < 0.03
        sides = np.flatnonzero(np.diff(row > 0.5))
        lit = np.diff(sides)[row[sides[:-1] + 1] > 0.5]
        assert len(lit) >= 4 and np.abs(lit - stem_px).max() < 1.5
        assert np.count_nonzero((row > 0.02) & (row < 0.98)) <= 2 * len(sides) + 2


def test_a_sheet_shrinks_a_long_title_to_fit_and_names_what_the_font_lacks(limn, show):
    out = limn.folder / "sheet.png"
    flags = ["--sheet", "--frames", 4, "--size", "320x160", "--title", "Town hall " * 12 + "\u6771"]
    done = limn.run("snapshot", "--scene", show.scene, *flags, "--out", out)
    assert done.returncode == 0 and "U+6771" in done.stderr, done.stderr
    page = np.asarray(Image.open(out).convert("RGB"))
    frame_rows, frame_columns = np.nonzero((page[..., 0] > 250) & (page[..., 2] < 5))
    # Above the frames, only the title is lighter than their hairline.
    _, title_columns = np.nonzero(page[: frame_rows.min(), :, 2] > 60)
    assert 0 < frame_columns.min() <= title_columns.min() < frame_columns.min() + 8
    assert frame_columns.max() - 8 < title_columns.max() <= frame_columns.max()


def test_an_uploaded_font_is_watched_and_a_look_keeps_it(engine, rpc, show, tmp_path):
    def sign(font):
        return binding("kept sign", "sign", image={"text": "HI", "font": str(font), "placement": "canvas"})

    def shows(client, source, font):
        seen = np.asarray(client.picture(source))[..., 1] > 187
        return np.count_nonzero(seen != (fitted(lettering("HI", font=font), (64, 32)) > 0.5)) < 40

    assert "outside the show" in rpc.refusal("scene.load", json=scene(sign(tmp_path / "private.ttf")))
    assert "house.ttf" in rpc.load(sign("media/house.ttf"))["warnings"][0]
    eventually(lambda: shows(rpc, "design", BUNDLED))
    rpc("media.upload", name="house.ttf", data_b64=base64.b64encode(OTHER).decode(), last=True)
    assert [each["path"] for each in rpc("media.list")["clips"]] == ["media/house.ttf"]
    eventually(lambda: shows(rpc, "design", OTHER))
    assert not shows(rpc, "design", BUNDLED)

    engine.promote_for_good(rpc, "kept sign")
    eventually(
        lambda: any(each.is_file() and each.read_bytes() == OTHER for each in show.root.glob(".wzrd/*/**/*"))
    )
    (show / "media/house.ttf").unlink()
    rpc = engine.save_and_kill(rpc)
    eventually(lambda: shows(rpc, "output", OTHER))
