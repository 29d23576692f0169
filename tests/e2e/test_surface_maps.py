"""Each map of the surface against a model of it, and maps that are missing or wrong."""

import json

import numpy as np
import pytest
from harness import eventually, problems
from PIL import Image
from shows import WHITE, binding, tint
from walls import HEIGHT, WIDTH, Wall, X, Y, box, grey, showing, speckled_photo, to_linear, to_srgb

# The dither moves a byte by less than one level, and half floats add a little.
LEVEL = 1.2 / 255
LINES = "vec3(surface_edge(uv), surface_line(uv).distance / 40.0, surface_line(uv).length / 400.0)"


def gaussian(values, sigma):
    offsets = np.arange(-4 * int(sigma + 1), 4 * int(sigma + 1) + 1)
    kernel = np.exp(-0.5 * (offsets / sigma) ** 2)
    padded = np.pad(values, offsets[-1], "edge")
    for axis in (0, 1):
        padded = np.apply_along_axis(np.convolve, axis, padded, kernel / kernel.sum(), "valid")
    return padded


def model_detail(photo):
    luminance = to_linear(photo) @ [0.2126, 0.7152, 0.0722] + 0.01
    return np.minimum(luminance / gaussian(luminance, HEIGHT / 40), 3)


def distance_to_box(left, top, right, bottom):
    across, down = np.maximum(left - X, X - right), np.maximum(top - Y, Y - bottom)
    outside = np.hypot(np.maximum(across, 0), np.maximum(down, 0))
    return np.abs(outside + np.minimum(np.maximum(across, down), 0))


def test_the_colour_is_the_photo_as_a_function_and_as_an_image(limn):
    photo = speckled_photo()
    wall = Wall(limn, photo)
    assert np.abs(wall.values("surface_color(uv)") - to_linear(photo)).max() < 2 * LEVEL
    wall.set_scene(binding("photo", "videoClip", image={"surface": "photo"}))
    assert np.abs(wall.snapshot() - np.asarray(photo)).max() <= 1


def test_the_detail_is_the_photo_over_its_surroundings_and_a_binding_takes_a_share_of_it(limn):
    photo = speckled_photo()
    wall = Wall(limn, photo)
    detail = model_detail(photo)
    assert detail.min() < 0.4 and detail.max() > 1.4
    seen = wall.values("vec3(surface_detail(uv) / 3.0, f32(surface_has_photo()), f32(surface_has_depth()))")
    assert np.abs(3 * seen[..., 0] - detail).max() < 0.05
    assert (seen[..., 1:] == [1, 0]).all()

    half_grey = binding("wash", "tint", color=[0.3, 0.3, 0.3])
    for share, typed in ((0.5, 0.5), (0.8, {"driver": "ui.slider", "name": "grain", "default": 0.8})):
        wall.set_scene(half_grey | {"detail": typed})
        assert np.abs(wall.snapshot()[..., 0] - to_srgb(0.3 * (1 + share * (detail - 1)))).max() < 3


def test_the_depth_is_the_file_s_sixteen_bits_plus_the_relief_and_the_normal_is_its_slope(limn):
    depth = 0.5 + 0.3 * np.sin(X / 17) * np.cos(Y / 23)
    door, pillar = box(20, 40, 50, 100), box(40, 10, 70, 60)
    regions = [{"id": "door", "mask": door, "relief": -0.2}, {"id": "pillar", "mask": pillar, "relief": 0.4}]
    wall = Wall(limn, depth=depth, regions=regions)
    model = np.clip(depth - 0.2 * door + 0.4 * pillar, 0, 1)
    assert model.max() == 1

    # A wave of the depth shows differences that a byte of it would hide.
    seen = wall.values(
        "vec3(surface_depth(uv), 0.5 + 0.5 * sin(100.0 * surface_depth(uv)), f32(surface_has_depth()))"
    )
    assert np.abs(seen[..., 0] - model).max() < 1.3 * LEVEL
    assert np.abs(seen[..., 1] - (0.5 + 0.5 * np.sin(100 * model))).max() < 50 / 2048
    assert (seen[..., 2] == 1).all()

    down, across = np.gradient(model * HEIGHT / 4)
    normal = np.dstack([-across, -down, np.ones_like(model)])
    normal /= np.linalg.norm(normal, axis=2, keepdims=True)
    error = np.abs(2 * wall.values("0.5 + 0.5 * surface_normal(uv)") - 1 - normal).max(axis=2)
    is_smooth = (
        (distance_to_box(20, 40, 50, 100) > 2) & (distance_to_box(40, 10, 70, 60) > 2) & (model < 0.97)
    )
    assert error[is_smooth & box(1, 1, WIDTH - 1, HEIGHT - 1)].max() < 0.025
    assert error[80, 19:21].max() < 0.05 and normal[80, 19, 0] > 0.9


def test_the_edges_and_lines_are_those_of_the_photo(limn):
    from_circle = np.hypot(X - 110.3, Y - 60.6) - 30
    # The circle differs from the wall in hue alone, and the noise must make no edge.
    inside = np.clip(0.5 - from_circle, 0, 1)[..., None]
    photo = inside * [200, 90, 120] + (1 - inside) * [90, 130, 120]
    photo[box(15, 30, 55, 90)] = 30
    wall = Wall(limn, grey(photo + np.random.default_rng(2).uniform(-3, 3, photo.shape)))
    from_box = distance_to_box(15, 30, 55, 90)
    distance = np.minimum(np.abs(from_circle), from_box)

    edge, seen_distance, length = np.moveaxis(wall.values(LINES), 2, 0)
    assert edge[distance > 2].max() == 0
    assert edge[distance <= 0.5].mean() > 0.85
    error = np.abs(40 * seen_distance - np.minimum(distance, 40))
    assert error[np.abs(from_circle) < from_box - 2].max() < 0.5
    # A corner is rounded by a pixel or so.
    assert error.max() < 1.8
    assert 400 * length[60, 140] == pytest.approx(2 * np.pi * 30, rel=0.03)
    assert 400 * length[60, 15] == pytest.approx(200, rel=0.05)

    along, seed, _ = np.moveaxis(
        wall.values("vec3(surface_line(uv).along, surface_line(uv).seed, 0.0)"), 2, 0
    )
    turns = np.arange(24) / 24
    columns, rows = (
        (110.3 + 30 * np.cos(2 * np.pi * turns)).astype(int),
        (60.6 + 30 * np.sin(2 * np.pi * turns)).astype(int),
    )
    steps = (np.diff(along[rows, columns]) + 0.5) % 1 - 0.5
    assert np.abs(steps * np.sign(steps[0]) - 1 / 24).max() < 0.015
    assert np.ptp(seed[rows, columns]) < 2 * LEVEL < abs(seed[60, 15] - seed[60, 140])


def test_a_pack_with_no_maps_gives_the_defaults_and_its_outlines_as_edges(limn):
    wall = Wall(limn, regions=[{"id": "door", "mask": box(50, 40, 110, 80)}])
    assert (wall.values("surface_color(uv) * f32(!surface_has_photo() && !surface_has_depth())") == 1).all()
    seen = wall.values("vec3(0.5 * surface_detail(uv), surface_depth(uv), 0.5 * surface_normal(uv).z)")
    assert np.abs(seen - 0.5).max() < LEVEL
    edge, distance, _ = np.moveaxis(wall.values(LINES), 2, 0)
    model = np.minimum(distance_to_box(50, 40, 110, 80), distance_to_box(0, 0, WIDTH, HEIGHT))
    assert edge[model > 2.5].max() == 0 and edge[model <= 0.5].mean() > 0.9
    assert np.abs(40 * distance - np.minimum(model, 40)).max() < 1.8

    wall.set_scene(tint(WHITE, select={"id": "door"}) | {"detail": 1})
    assert (wall.snapshot()[60, 80] == 255).all()

    blank = Wall(
        limn, Image.new("RGB", (WIDTH, HEIGHT)), regions=[{"id": "door", "mask": box(50, 40, 110, 80)}]
    )
    assert (blank.values(LINES)[..., 0] == edge).all()


def test_maps_of_another_size_or_kind_are_resampled(limn):
    ramp = grey(np.tile(np.linspace(40, 240, 3 * WIDTH), (3 * HEIGHT, 1)))
    wall = Wall(limn, ramp, depth=np.tile((np.arange(30) + 0.5)[:, None] / 30, (1, 40)))
    seen = wall.values("vec3(surface_color(uv).b, surface_depth(uv), 0.0)")
    assert np.abs(seen[..., 0] - to_linear(40 + 200 * X / WIDTH)).max() < 0.015
    assert np.abs(seen[..., 1] - Y / HEIGHT)[2:-2].max() < 1.3 * LEVEL
    assert not problems(wall.said)

    # People also save a depth map as 8-bit RGB.
    grey(255 * X / WIDTH).convert("RGB").save(wall.pack / "depth.png")
    assert np.abs(wall.snapshot()[..., 1] / 255 - X / WIDTH).max() < 2 * LEVEL


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: Image.new("L", (HEIGHT, WIDTH), 30).save(file), "is 120x160, which is not the shape"),
        (lambda file: file.write_bytes(file.read_bytes()[:100]), ""),
        (lambda file: file.write_bytes(b""), "is empty"),
        (lambda file: file.unlink(), "cannot read it"),
    ],
    ids=["another shape", "cut off", "empty", "missing"],
)
def test_a_map_that_cannot_be_used_is_named_and_the_show_plays(limn, spoil, cause):
    wall = Wall(limn, speckled_photo(), depth=X / WIDTH)
    for name in ("photo.png", "depth.png"):
        spoil(wall.pack / name)
    checked = limn.run("check", "--scene", wall.scene)
    assert checked.returncode == 0
    seen = wall.values("vec3(0.5 * surface_color(uv).rg, surface_depth(uv))")
    assert np.abs(seen - 0.5).max() < LEVEL
    for said in (checked.stderr, wall.said):
        for name in ("photo.png", "depth.png"):
            assert any(f"{name}: {cause}" in line for line in problems(said)), said


def test_a_camera_s_own_picture_gives_way_to_the_one_that_matches_the_canvas(limn):
    wall = Wall(limn, Image.new("RGB", (400, 300), (255, 0, 0)), surface="matched.png")
    Image.new("RGB", (WIDTH, HEIGHT), (0, 255, 0)).save(wall.pack / "matched.png")
    assert (wall.values("surface_color(uv)") == [0, 1, 0]).all()
    assert not problems(wall.said)
    (wall.pack / "photo.png").write_bytes((wall.pack / "matched.png").read_bytes()[:60])
    assert (wall.snapshot() == [0, 255, 0]).all()


def test_a_look_keeps_its_maps_through_an_edit_of_them_and_a_crash(limn):
    wall = Wall(limn, Image.new("RGB", (WIDTH, HEIGHT), (255, 0, 0)), depth=np.ones((HEIGHT, WIDTH)))
    wall.set_scene(showing("vec3(surface_color(uv).rg, surface_depth(uv))"))
    engine = limn.play(wall)
    rpc = engine.connect()
    rpc.sees("live", (255, 0, 255))

    Image.new("RGB", (WIDTH, HEIGHT), (0, 255, 0)).save(wall.pack / "photo.png")
    rpc.sees("design", (0, 255, 255))
    (wall.pack / "depth.png").unlink()
    rpc.sees("design", (0, 255, 128))
    rpc.sees("live", (255, 0, 255))
    engine.save_and_kill(rpc).sees("live", (255, 0, 255))


def test_relief_is_set_over_the_protocol_and_stays_with_the_parts_of_a_split(limn):
    wall = Wall(limn, speckled_photo(), depth=np.full((HEIGHT, WIDTH), 0.4))
    wall.set_scene(showing("vec3(surface_depth(uv))") | {"select": {"all": True}})
    rpc = limn.play(wall).connect()
    assert "-1 to 1" in rpc.refusal("pack.edit", action="relief", ids=["whole"], relief=2)
    pack = rpc("pack.edit", action="relief", ids=["whole"], relief=0.2)["pack"]
    assert (pack["has_photo"], pack["has_depth"], pack["layers"][0]["relief"]) == (True, True, 0.2)
    rpc.sees("design", (153, 153, 153))

    left = {"polygon": [[0, 0], [0.5, 0], [0.5, 1], [0, 1]]}
    rpc("pack.edit", action="split", id="whole", strokes=[left])
    assert [layer["relief"] for layer in json.loads((wall.pack / "pack.json").read_text())["layers"]] == [
        0.2,
        0.2,
    ]
    for _ in range(2):
        rpc("pack.edit", action="undo")
    eventually(lambda: rpc("pack.info")["layers"][0]["relief"] == 0)
    rpc.sees("design", (102, 102, 102))
