"""A binding's plane against a model of perspective, and an effect with all the inputs that it may have."""

import numpy as np
import pytest
from PIL import Image
from shows import binding
from walls import HEIGHT, WIDTH, Wall, X, Y, box, showing

SLANTED = [[0.1, 0.05], [0.85, 0.35], [0.9, 0.6], [0.15, 0.95]]


def model_plane_uv(corners):
    """Solves for the homography that takes the corners to the unit square."""
    rows, wanted = [], []
    for (u, v), (s, t) in zip(corners, [(0, 0), (1, 0), (1, 1), (0, 1)], strict=True):
        rows += [[u, v, 1, 0, 0, 0, -s * u, -s * v], [0, 0, 0, u, v, 1, -t * u, -t * v]]
        wanted += [s, t]
    matrix = np.append(np.linalg.solve(rows, wanted), 1).reshape(3, 3)
    projected = np.dstack([X / WIDTH, Y / HEIGHT, np.ones_like(X)]) @ matrix.T
    return projected[..., :2] / projected[..., 2:]


def within(st, margin):
    return (np.abs(st - 0.5) < 0.5 - margin).all(axis=2)


def test_plane_uv_runs_across_the_plane_in_true_perspective_or_else_across_the_regions(limn):
    wall = Wall(limn, regions=[{"id": "door", "mask": box(40, 30, 120, 60)}])
    for corners in (SLANTED, SLANTED[::-1]):
        st = model_plane_uv(corners)
        seen = wall.values("vec3(plane_uv(uv), 0.0)", plane=corners)[..., :2]
        assert np.abs(seen - st)[within(st, 0)].max() < 1.3 / 255

    seen = wall.values("vec3(plane_uv(uv), plane_size().x / 100.0)", select={"id": "door"})
    model = np.dstack([(X - 40) / 80, (Y - 30) / 30, np.full_like(X, 0.8)])
    assert np.abs(seen - model)[box(40, 30, 120, 60)].max() < 1.3 / 255


def test_an_image_fills_its_plane_and_lights_nothing_else(limn):
    wall = Wall(limn)
    quarters = np.array([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [255, 255, 255]]], np.uint8)
    Image.fromarray(quarters).resize((200, 200), Image.NEAREST).save(wall / "logo.png")
    logo = {"clip": "logo.png", "placement": "plane"}
    st = model_plane_uv(SLANTED)
    wall.set_scene(binding("logo", "videoClip", image=logo) | {"plane": SLANTED})
    seen = wall.snapshot()
    is_plain = within(st, 0.04) & (np.abs(st - 0.5) > 0.04).all(axis=2)
    assert (seen == quarters[(st[..., 1] > 0.5).astype(int), (st[..., 0] > 0.5).astype(int)])[is_plain].all()
    assert seen[~within(st, -0.04)].max() == 0
    # Its slanted top is smooth.
    assert len(np.unique(seen[:30, 20:50, 0])) > 10

    upright = [[0.25, 0.25], [0.75, 0.25], [0.75, 0.5], [0.25, 0.5]]
    for fit, lit in (("contain", box(65, 30, 95, 60)), ("cover", box(40, 30, 120, 60))):
        wall.set_scene(binding("logo", "videoClip", image=logo | {"fit": fit}) | {"plane": upright})
        assert ((wall.snapshot().max(axis=2) > 20) == lit).all(), fit

    wall.set_scene(binding("logo", "videoClip", image={"clip": "logo.png"}) | {"plane": upright})
    wall.snapshot()
    assert "plane: does nothing" in wall.said


def test_a_solid_sign_gives_a_black_logo_its_colour(limn):
    wall = Wall(limn)
    Image.new("RGBA", (WIDTH, HEIGHT), (0, 0, 0, 255)).save(wall / "logo.png")
    wall.set_scene(binding("logo", "sign", image={"clip": "logo.png"}, solid=1, color=[0, 1, 1]))
    assert (wall.snapshot() == [0, 255, 255]).all()


@pytest.mark.parametrize(
    ("plane", "cause"),
    [
        ([[0, 0], [1, 0], [0, 1], [1, 1]], "its sides cross"),
        ([[0, 0], [0.5, 0.5], [1, 1], [0, 1]], "lie on a line"),
        ([[0, 0], [0, 0], [1, 1], [0, 1]], "lie on a line"),
        ([[0, 0], [1, 0], [0.2, 0.2], [0, 1]], "inside the other three"),
        ([[0, 0], [1, 0], [1, 1]], "4 points"),
        ([[100, 50], [900, 50], [900, 500], [100, 500]], "from 0 to 1"),
    ],
)
def test_four_points_that_are_no_plane_are_refused(limn, plane, cause):
    wall = Wall(limn)
    wall.set_scene(binding("wash", "tint") | {"plane": plane})
    done = limn.run("check", "--scene", wall.scene)
    assert done.returncode == 1
    assert "bindings[0].plane" in done.stderr and cause in done.stderr


def test_an_effect_has_sixteen_scalars_eight_colours_and_four_images(limn):
    wall = Wall(limn, regions=[{"id": "door", "mask": box(0, 0, 8, 8)}])
    inputs = [{"name": f"f{k}", "type": "float", "default": k / 15} for k in range(16)]
    inputs += [{"name": f"c{k}", "type": "color", "default": [0, k / 7, 0]} for k in range(8)]
    inputs += [{"name": f"i{k}", "type": "image"} for k in range(4)]
    for k in range(3):
        Image.new("RGBA", (10 * (k + 1), 8), (255, 255, 255, 60 * (k + 1))).save(wall / f"{k}.png")
    images = {f"i{k}": {"clip": f"{k}.png", "fit": "fill"} for k in range(3)}
    images["i3"] = {"clip": "0.png", "placement": "plane"}
    column = "u32(uv.x * {}.0)".format
    image = f"select(sample_image_n({column(4)}, uv).a, image_size_n({column(4)}).x / 100.0, uv.y > 0.5)"
    probe = showing(f"vec3(f_param({column(16)}), c_param({column(8)}).g, {image})", inputs, **images)
    wall.set_scene(probe | {"plane": [[0.75, 0], [1, 0], [1, 0.25], [0.75, 0.25]]})

    seen = wall.snapshot() / 255
    assert np.abs(seen[..., 0] - X // 10 / 15).max() < 1.3 / 255
    assert np.abs(seen[..., 1] - X // 20 / 7).max() < 1.3 / 255
    assert 255 * seen[[10, 50, 100], 20::40, 2] == pytest.approx(
        np.array([[60, 120, 180, 60], [60, 120, 180, 0], [25.5, 51, 76.5, 25.5]]), abs=1.3
    )

    for kind, limit in (("float", "16 scalar"), ("color", "8 colour"), ("image", "4 image")):
        wall.set_scene(showing("vec3(0.0)", [*inputs, {"name": "more", "type": kind}]))
        assert f"over the limit of {limit} inputs" in limn.run("check", "--scene", wall.scene).stderr
