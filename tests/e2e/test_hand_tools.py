"""Drawing and changing regions by hand: shapes, grids, copies, edges and outlines."""

import json

import numpy as np
import pytest
from harness import decode
from packs import CANVAS, files_in, house, painted
from PIL import Image, ImageDraw
from shows import WHITE, Show, scene, tint, write

QUAD = [(100, 40), (500, 90), (480, 250), (110, 330)]


def uv(*points):
    return (np.array(points, float) / CANVAS).tolist()


def box(x0, y0, x1, y1):
    return np.ravel(uv((x0, y0), (x1, y1))).tolist()


def coverage(points, samples=16):
    """The share of each pixel that lies in a polygon, in grey levels."""
    picture = Image.new("L", (samples * CANVAS[0], samples * CANVAS[1]))
    ImageDraw.Draw(picture).polygon([(samples * x, samples * y) for x, y in points], 255)
    return np.asarray(picture.reduce(samples), int)


def area(mask):
    return mask.sum() / 255


def selected(rpc, *strokes, **params):
    return np.asarray(decode(rpc("pack.select", strokes=strokes, **params)["data_b64"]), int)


def add(rpc, *strokes, **params):
    return rpc("pack.edit", action="add", strokes=strokes, **params)["added"][0]


@pytest.fixture
def rpc(limn, pack):
    """An engine that plays a pack of a roof, a door and a bench."""
    pack.from_labels(painted(house()[:3]))
    write(pack.folder.parent / "scene.json", scene(tint(WHITE)))
    return limn.play(Show(pack.folder.parent)).connect()


def test_a_rectangle_and_an_ellipse_cover_exactly_their_area(rpc):
    expected = np.zeros(CANVAS[::-1], int)
    expected[33:77, 101:203] = 255
    for corners in ((101, 33, 203, 77), (203, 33, 101, 77), (203, 77, 101, 33)):
        assert (selected(rpc, {"rectangle": box(*corners)}) == expected).all()
    soft = selected(rpc, {"rectangle": box(10.75, 20.75, 30, 40)})
    assert soft[20:22, 10:12].tolist() == [[16, 64], [64, 255]]
    assert (selected(rpc, {"rectangle": [-5, -5, 1e30, 9]}) == 255).all()
    assert not selected(rpc, {"ellipse": [2, 2, 3, 3]}, {"ellipse": [0.5, 0.2, 0.5, 0.8]}).any()

    ellipse = selected(rpc, {"ellipse": box(400.5, 300, 100, 50.25)})
    assert area(ellipse) == pytest.approx(np.pi * 300.5 * 249.75 / 4, abs=5)
    turns = np.linspace(0, 2 * np.pi, 999)
    rim = zip(250.25 + 150.25 * np.cos(turns), 175.125 + 124.875 * np.sin(turns), strict=True)
    assert np.abs(ellipse - coverage(rim)).max() < 24
    # An ellipse that overhangs the canvas keeps its shape.
    assert area(selected(rpc, {"ellipse": box(-100, -80, 100, 80)})) == pytest.approx(np.pi * 2000, abs=2)

    ring = [{"ellipse": box(50, 50, 300, 300)}, {"rectangle": box(150, 150, 200, 200), "subtract": True}]
    whole, small = selected(rpc, *ring), selected(rpc, *ring, width=128)
    assert area(whole) == pytest.approx(np.pi * 125**2 - 2500, abs=5)
    assert np.abs(small - whole.reshape(72, 5, 128, 5).mean((1, 3))).max() <= 1


def spline(points, corners):
    """A closed centripetal Catmull-Rom spline, by the Barry-Goldman recurrence."""
    points, line = np.array(points, float), []
    for index, b in enumerate(points):
        after = (index + 1) % len(points)
        c = points[after]
        a = 2 * b - c if index in corners else points[index - 1]
        d = 2 * c - b if after in corners else points[(after + 1) % len(points)]
        knots = np.cumsum([0, *np.linalg.norm([b - a, c - b, d - c], axis=1) ** 0.5])
        t, level = np.linspace(knots[1], knots[2], 200)[:, None], [a, b, c, d]
        for spans in ([(0, 1), (1, 2), (2, 3)], [(0, 2), (1, 3)], [(1, 2)]):
            level = [
                level[at] + (level[at + 1] - level[at]) * (t - knots[i]) / (knots[j] - knots[i])
                for at, (i, j) in enumerate(spans)
            ]
        line += level[0].tolist()
    return line


@pytest.mark.parametrize("corners", [[], [0, 4]])
def test_a_curve_is_a_centripetal_spline_that_is_sharp_at_its_corners(rpc, corners):
    arch = [(150, 320), (160, 140), (300, 40), (340, 45), (500, 310)]
    curve = selected(rpc, {"curve": uv(*arch), "corners": corners})
    assert np.abs(curve - coverage(spline(arch, corners))).max() < 24
    # A double click sends one point twice.
    assert area(selected(rpc, {"curve": uv(arch[0], *arch)})) == pytest.approx(area(curve), rel=0.2)


def test_a_wrong_stroke_says_what_is_wrong(rpc):
    for stroke, words in [
        ({"curve": uv((0, 0), (9, 9))}, "at least 3"),
        ({"curve": uv((0, 0), (9, 9), (0, 9)), "corners": [3]}, "corners[0]"),
        ({"rectangle": [0, 0, 1]}, "4 numbers"),
        ({"rectangle": [0, 0, 1, 1], "ellipse": [0, 0, 1, 1]}, "exactly one"),
        ({"object": {"exclude": [[0.5, 0.5]]}}, "a box, or at least one point"),
        ({"object": {"box": [2, 2, 3, 3]}}, "none of the canvas"),
        ({"object": {"include": [[0.5, 0.5]]}}, "needs a photo"),
    ]:
        assert words in rpc.refusal_for("invalid_params", "pack.select", strokes=[stroke])


def on_quad(u, v):
    rows = []
    for (s, t), (x, y) in zip([(0, 0), (1, 0), (1, 1), (0, 1)], QUAD, strict=True):
        rows += [[s, t, 1, 0, 0, 0, -s * x, -t * x], [0, 0, 0, s, t, 1, -s * y, -t * y]]
    x, y, w = np.append(np.linalg.solve(rows, np.ravel(QUAD)), 1).reshape(3, 3) @ (u, v, 1)
    return x / w, y / w


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (2, 3, 0, 1), (0, 3, 2, 1), (1, 2, 3, 0)])
def test_a_grid_is_split_in_perspective_and_numbered_in_reading_order(rpc, pack, order):
    # The columns run along the quad's first side, which may be an upright one.
    is_turned = order[0] + order[1] == 3
    along = [(3, 0.5), (2, 0.25)]
    (columns, gap_across), (rows, gap_down) = along[::-1] if is_turned else along
    quad = uv(*(QUAD[index] for index in order))
    cut = rpc("pack.edit", action="grid", quad=quad, rows=rows, columns=columns, gap=[gap_across, gap_down])
    assert cut["added"] == [f"cell_{number:02}" for number in range(1, 7)]
    for index, name in enumerate(cut["added"]):
        left, top = index % 3 / 2.5, index // 3 / 1.75
        right, bottom = left + 0.5 / 2.5, top + 0.75 / 1.75
        corners = [on_quad(left, top), on_quad(right, top), on_quad(right, bottom), on_quad(left, bottom)]
        assert np.abs(pack.mask(name) - coverage(corners)).max() < 32
        assert pack.layers[name]["tags"] == ["cell"]


def test_a_grid_is_named_and_its_cells_leave_no_seam(rpc, pack):
    cut = rpc("pack.edit", action="grid", quad=uv(*QUAD), rows=2, columns=2, name="Shop Pane")
    assert cut["added"] == [f"shop_pane_0{number}" for number in range(1, 5)]
    together = sum(pack.mask(name).astype(int) for name in cut["added"])
    assert np.abs(together - selected(rpc, {"polygon": uv(*QUAD)})).max() <= 2
    outline = rpc("pack.outline", id="shop_pane_01")
    assert not outline["traced"] and len(outline["strokes"][0]["polygon"]) == 4

    rpc("pack.edit", action="remove", ids=["shop_pane_02"])
    again = rpc("pack.edit", action="grid", quad=uv(*QUAD), rows=1, columns=1, name="shop pane")
    assert again["added"] == ["shop_pane_05"]


def test_a_tool_that_is_refused_changes_nothing(rpc, pack):
    speck = add(rpc, {"rectangle": box(10, 10, 13, 13)})
    before = files_in(pack.folder)
    grid = {"action": "grid", "quad": uv(*QUAD), "rows": 2, "columns": 2}
    erase = [{"rectangle": [0, 0, 1, 1], "subtract": True}]
    for reason, words, params in [
        ("invalid_params", "sides cross", grid | {"quad": uv(*(QUAD[i] for i in (0, 2, 1, 3)))}),
        ("invalid_params", "inside the other three", grid | {"quad": uv((400, 200), *QUAD[1:])}),
        ("invalid_params", "gap", grid | {"gap": [1, 0]}),
        ("too_many_regions", "1028", grid | {"rows": 32, "columns": 32}),
        ("nothing_marked", "off the canvas", grid | {"quad": [[0, 0], [3, 0], [3, 1], [0, 1]]}),
        ("nothing_marked", speck, {"action": "duplicate", "ids": ["green_01", speck], "offset": [-0.1, 0]}),
        ("nothing_marked", speck, {"action": "shrink", "ids": ["green_01", speck], "pixels": 2}),
        ("nothing_marked", speck, {"action": "feather", "ids": [speck], "pixels": 100}),
        ("nothing_marked", "marked", {"action": "reshape", "id": speck, "replace": True, "strokes": erase}),
        ("invalid_params", "pixels", {"action": "grow", "ids": [speck], "pixels": 0}),
        ("not_found", "proposals", {"action": "keep", "set": "../../new show/pack/pack.json"}),
        ("not_found", "no undone change", {"action": "redo"}),
    ]:
        assert words in rpc.refusal_for(reason, "pack.edit", **params)
    assert files_in(pack.folder) == before


def test_names_survive_every_tool_and_a_copy_gets_them(rpc, pack):
    rpc("pack.edit", action="relief", ids=["green_01"], relief=-0.25)
    rpc("identity.setGroups", groups={"ways_in": ["green_01"]}, labels={"green_01": "Front door"})

    def names_of(cut, name):
        layer = next(layer for layer in cut["pack"]["layers"] if layer["id"] == name)
        groups = json.loads((pack.folder / "identity.json").read_text())["groups"]
        return layer["tags"], name in groups["ways_in"], pack.layers[name]["relief"], layer["label"]

    hole = {"ellipse": box(300, 280, 320, 300), "subtract": True}
    for params in [
        *({"action": action, "ids": ["green_01"], "pixels": 3} for action in ("grow", "shrink", "feather")),
        {"action": "reshape", "id": "green_01", "replace": True, "strokes": [{"region": "green_01"}, hole]},
        {"action": "fill", "ids": ["green_01"]},
    ]:
        cut = rpc("pack.edit", **params)
        assert cut["changes"] == ["reshaped: green_01"]
        assert names_of(cut, "green_01") == (["green"], True, -0.25, "Front door")

    cut = rpc("pack.edit", action="duplicate", ids=["green_01"], offset=uv((100, -20))[0])
    assert cut["added"] == ["green_02"]
    assert names_of(cut, "green_02") == (["green"], True, -0.25, None)
    assert (pack.mask("green_02") == np.roll(pack.mask("green_01"), (-20, 100), (0, 1))).all()

    copies = [add(rpc, {"ellipse": box(10, 100, 50, 140)}, name="lamp")]
    for _ in range(2):
        copies += rpc("pack.edit", action="duplicate", ids=copies[-1:], offset=uv((50.25, 0))[0])["added"]
    assert copies == ["lamp", "lamp_2", "lamp_3"]
    moved = rpc("pack.outline", id="lamp_3")["strokes"]
    assert moved == [{"ellipse": pytest.approx(box(110.5, 100, 150.5, 140), abs=1e-6)}]


def test_edges_move_and_soften_by_so_many_pixels(rpc, pack):
    def changed(action, stroke, pixels):
        name = add(rpc, stroke)
        rpc("pack.edit", action=action, ids=[name], pixels=pixels)
        return pack.mask(name).astype(int)

    y, x = np.mgrid[: CANVAS[1], : CANVAS[0]] + 0.5
    disc = {"ellipse": box(220, 80, 420, 280)}
    for action, pixels, radius in [("grow", 0.5, 100.5), ("grow", 40, 140), ("shrink", 7.5, 92.5)]:
        mask, beyond = changed(action, disc, pixels), np.hypot(x - 320, y - 180) - radius
        assert np.sqrt(area(mask) / np.pi) == pytest.approx(radius, abs=0.2)
        assert (mask[beyond < -1.5] == 255).all() and not mask[beyond > 1.5].any()
        assert ((mask > 20) & (mask < 235)).sum() > 3 * radius

    # The canvas's border is no edge.
    corner = {"rectangle": box(0, 0, 200, 100)}
    assert (changed("shrink", corner, 10) == selected(rpc, {"rectangle": box(0, 0, 190, 90)})).all()
    slope = changed("feather", corner, 40)[0]
    assert slope[0] == 255 and slope[199] + slope[200] == pytest.approx(255, abs=1)
    assert slope[180] > 245 > slope[185] and slope[214] > 10 > slope[219]


def test_filling_holes_leaves_the_outer_edge_as_it_is(rpc, pack):
    outer = [{"ellipse": box(100, 80, 400, 300)}, {"rectangle": box(240, 0, 260, 120), "subtract": True}]
    holes = [
        {"ellipse": box(*at), "subtract": True} for at in ((150, 150, 230, 230), (300, 200, 300.7, 200.7))
    ]
    name = add(rpc, *outer, *holes)
    rpc("pack.edit", action="fill", ids=[name])
    assert (pack.mask(name) == selected(rpc, *outer)).all()
    assert rpc("pack.edit", action="fill", ids=[name])["changes"] == []


def test_a_drawn_region_keeps_its_points_until_its_mask_changes_otherwise(limn, rpc, pack):
    strokes = [
        {"curve": [[0.1, 0.9], [0.12, 0.4], [0.3, 0.3], [0.4, 0.9]], "corners": [0, 3]},
        {"ellipse": [0.2, 0.5, 0.25, 0.6], "subtract": True},
    ]
    add(rpc, *strokes, name="arch")
    assert rpc("pack.outline", id="arch") == {"strokes": strokes, "traced": False}
    assert "outline" not in limn.run("check", "--scene", pack.folder.parent).stderr

    strokes[0]["curve"][2] = [0.3, 0.25]
    rpc("pack.edit", action="reshape", id="arch", replace=True, strokes=strokes)
    assert (pack.mask("arch") == selected(rpc, *strokes)).all()
    strokes.append({"rectangle": [0.05, 0.85, 0.45, 0.95]})
    rpc("pack.edit", action="reshape", id="arch", strokes=strokes[2:])
    drawn = {"strokes": strokes, "traced": False}
    assert rpc("pack.outline", id="arch") == drawn

    for params in [
        {"action": "grow", "ids": ["arch"], "pixels": 2},
        {"action": "reshape", "id": "arch", "strokes": [{"brush": [[0.8, 0.5]], "radius": 5}]},
        {"action": "split", "id": "arch", "strokes": [{"rectangle": [0, 0, 0.2, 1]}]},
        {"action": "merge", "ids": ["arch", "red_01"]},
    ]:
        rpc("pack.edit", **params)
        assert rpc("pack.outline", id="arch")["traced"] and "outline" not in pack.layers["arch"]
        rpc("pack.edit", action="undo")
        assert rpc("pack.outline", id="arch") == drawn

    # Another program saves the mask: first as it is, and then with a mark.
    file, mask = pack.folder / pack.layers["arch"]["mask"], Image.fromarray(pack.mask("arch")).convert("RGB")
    mask.save(file)
    assert rpc("pack.outline", id="arch") == drawn
    mask.paste(WHITE, (600, 300, 610, 310))
    mask.save(file)
    assert rpc("pack.outline", id="arch")["traced"]
    assert selected(rpc, {"region": "arch"})[305, 605] == 255


def test_any_other_region_is_traced_with_few_points(rpc, pack):
    def traced(*strokes):
        name = add(rpc, *strokes, {"region": "red_01", "subtract": True})
        outline = rpc("pack.outline", id=name)
        assert outline["traced"]
        # Only pixels that the edge passes through may differ.
        mask, again = pack.mask(name), selected(rpc, *outline["strokes"])
        assert np.abs(mask - again).max() < 255
        assert area(again) == pytest.approx(area(mask), rel=0.01)
        return outline["strokes"]

    (block,) = traced({"rectangle": box(0, 100, 200, 360)})
    corners = sorted((np.array(block["polygon"]) * CANVAS).round(2).tolist())
    assert corners == [[0, 100], [0, 360], [200, 100], [200, 360]]
    assert len(traced({"polygon": uv((100, 90), *QUAD[1:])})[0]["polygon"]) == 4

    rings = [{"ellipse": box(320 - r, 210 - r, 320 + r, 210 + r), "subtract": r == 70} for r in (120, 70, 30)]
    strokes = traced(*rings, {"rectangle": box(10, 100, 11, 300)})
    assert [stroke.get("subtract", False) for stroke in strokes] == [False, True, False, False]
    assert max(len(stroke["polygon"]) for stroke in strokes) <= 40


def test_a_mask_of_noise_is_traced_within_the_limits_of_a_request(rpc, pack):
    noise = np.random.default_rng(1).integers(0, 100, CANVAS[::-1], np.uint8)
    Image.fromarray(noise).save(pack.folder / pack.layers["red_01"]["mask"])
    strokes = rpc("pack.outline", id="red_01")["strokes"]
    assert len(strokes) == 1024
    assert selected(rpc, *strokes).any()
