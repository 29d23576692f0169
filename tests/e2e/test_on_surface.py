"""Pictures of the light as it will look on the wall: stills, series, sheets and previews."""

import json

import numpy as np
from harness import decode, eventually, problems
from PIL import Image
from shows import binding, scene, write
from walls import HEIGHT, WIDTH, Wall, X, box, grey, showing, speckled_photo, to_linear, to_srgb

LIGHT = [0.8, 0.3, 0]
DOOR = box(80, 20, 140, 100)


def bright_wall(limn):
    """Its photo is bright enough to be shown as it is."""
    photo = np.maximum(np.asarray(speckled_photo()), 175)
    wall = Wall(limn, grey(photo), depth=X / WIDTH, regions=[{"id": "door", "mask": DOOR}])
    wall.set_scene(binding("door", "tint", {"id": "door"}, color=LIGHT))
    return wall, lambda ambient: to_srgb(to_linear(photo) * (DOOR[..., None] * LIGHT + ambient))


def pixels(payload):
    return np.asarray(decode(payload["data_b64"]).convert("RGB"), float)


def test_a_still_on_the_surface_is_the_photo_times_the_light_whatever_the_alignment(limn):
    wall, model = bright_wall(limn)
    write(wall / "alignment.json", json.dumps({"version": 1, "flip_h": True}))
    assert np.abs(wall.snapshot("--on-surface") - model(0.02)).max() < 2
    assert np.abs(wall.snapshot("--ambient", 0.2) - model(0.2)).max() < 2
    assert wall.snapshot("--on-surface", "--ambient", 0)[~DOOR].max() == 0


def test_a_dark_photo_is_brightened_and_with_none_the_light_is_shown_alone(limn):
    wall = Wall(limn, Image.new("RGB", (WIDTH, HEIGHT), (90, 80, 70)))
    wall.set_scene(binding("wash", "tint", color=[1, 1, 1]))
    seen = to_linear(wall.snapshot("--ambient", 0)[60, 80])
    assert 0.35 < seen @ [0.2126, 0.7152, 0.0722] < 0.45
    assert np.allclose(seen / seen[0], to_linear([90, 80, 70]) / to_linear(90), atol=0.02)

    bare = Wall(limn)
    bare.set_scene(binding("wash", "tint", color=[1, 0, 0]))
    assert (bare.snapshot("--on-surface") == [255, 0, 0]).all()
    assert "has no photo" in problems(bare.said)[0]


def test_a_series_and_a_sheet_show_the_frames_of_their_times(limn):
    wall = Wall(limn)
    wall.set_scene(showing("vec3(state.time / 5.1, 1.0, 0.0)"))
    flags = ("snapshot", "--scene", wall.scene, "--time", 1, "--frames", 4, "--fps", 2)
    assert limn.run(*flags, "--out", wall / "new/frames").returncode == 0
    files = sorted((wall / "new/frames").iterdir())
    assert [file.name for file in files] == [f"frame_000{index}.png" for index in range(4)]
    reds = [50, 75, 100, 125]
    assert [Image.open(file).getpixel((9, 9))[0] for file in files] == reds

    assert (
        "frame_0002.png: is left" in limn.run(*flags[:3], "--frames", 2, "--out", wall / "new/frames").stderr
    )
    assert "a folder of PNGs" in limn.run(*flags, "--out", wall / "film.mp4").stderr

    assert limn.run(*flags, "--sheet", "--title", "{} %s", "--out", wall / "sheet.png").returncode == 0
    sheet = np.asarray(Image.open(wall / "sheet.png"))
    places = [np.argwhere((sheet == [red, 255, 0]).all(axis=2)) for red in reds]
    assert [len(place) for place in places] == [WIDTH * HEIGHT] * 4
    corners = [tuple(place[0]) for place in places]
    assert corners == sorted(corners)
    assert limn.run(*flags, "--sheet", "--out", wall / "sheet.JPG").returncode == 0
    assert Image.open(wall / "sheet.JPG").format == "JPEG"

    for wrong in (
        ("--frames", 0),
        ("--fps", 10),
        ("--ambient", 2),
        ("--sheet", "--frames", 101),
        ("--title", "x"),
    ):
        done = limn.run("snapshot", "--scene", wall.scene, "--out", wall / "none", *wrong)
        assert done.returncode != 0 and done.stderr and not (wall / "none").exists(), wrong


def test_a_snapshot_plays_a_driven_clock_in_opacity_and_detail_from_the_start(limn):
    wall = Wall(limn, speckled_photo())
    # A rate of t / 4 has summed to t² / 8, which at 1.6 s is 0.32. The last rate alone would give 0.64.
    driven = {"driver": "clock.integrate", "rate": {"driver": "clock.phase", "rate": 0.25}}
    for key in ("opacity", "detail"):
        stills = []
        for value in (driven, 0.32, 0.64):
            wall.set_scene(showing("vec3(0.7)") | {key: value})
            stills.append(wall.snapshot("--time", 1.6))
        assert np.abs(stills[0] - stills[1]).max() <= 1, key
        assert np.abs(stills[0] - stills[2]).max() > 5, key


def test_a_snapshot_shows_a_saved_look_and_writes_over_none_of_the_show_s_files(limn):
    wall, _ = bright_wall(limn)
    lights = (
        binding("red", "tint", color=[1, 0, 0]),
        binding("blue", "tint", {"id": "whole"}, color=[0, 0, 1]),
    )
    write(wall / "looks/blue.json", scene(*lights, overrides={"red": {"@mute": 1}}))
    assert (wall.snapshot("--look", "blue") == [0, 0, 255]).all()
    flags = ("snapshot", "--scene", wall.scene, "--out")
    assert "blue" in limn.run(*flags, wall / "none.png", "--look", "bleu").stderr

    for file in (wall.pack / "photo.png", wall.pack / "door.png"):
        before = file.read_bytes()
        assert limn.run(*flags, file).returncode == 1 and file.read_bytes() == before


def test_the_protocol_s_pictures_show_the_surface_and_its_maps(limn):
    wall, model = bright_wall(limn)
    rpc = limn.play(wall).connect()
    eventually(
        lambda: np.abs(pixels(rpc("output.snapshot", source="live", on_surface=True)) - model(0.02)).max() < 2
    )
    assert np.abs(pixels(rpc("output.snapshot", source="design", ambient=0.3)) - model(0.3)).max() < 2
    assert pixels(rpc("output.snapshot", source="design"))[~DOOR].max() == 0
    assert "live or design" in rpc.refusal("output.snapshot", source="output", on_surface=True)
    assert np.abs(pixels(rpc("scene.frame", ambient=0.3)) - model(0.3)).mean() < 6

    sheet = {"times": [0, 1], "beat": True, "title": "Proposal"}
    lit, bare = (pixels(rpc("scene.contactSheet", **sheet, **more)) for more in ({"ambient": 1}, {}))
    assert (lit - bare).max(axis=2).clip(0, None).sum() > 2 * 170 * (~DOOR).sum()

    assert np.abs(pixels(rpc("pack.surface", map="depth"))[..., 0] - 255 * X / WIDTH).max() < 3
    assert abs(pixels(rpc("pack.surface", map="detail")).mean() - 128) < 3


def test_a_thumbnail_shows_an_effect_on_the_chosen_regions_of_the_photo(limn):
    photo = np.where(DOOR[..., None], [230, 200, 40], [40, 200, 230])
    wall = Wall(limn, grey(photo), regions=[{"id": "door", "mask": DOOR}])
    rpc = limn.play(wall).connect()
    on_door = pixels(rpc("effect.thumbnail", name="tint", ids=["door"]))
    assert np.abs(on_door[60, 110] - [230, 200, 40]).max() < 12
    assert on_door[60, 30].max() < 50
    assert (
        np.abs(pixels(rpc("effect.thumbnail", name="tint", ids=["whole"]))[60, 30] - [40, 200, 230]).max()
        < 12
    )
    assert "door" in rpc.refusal("effect.thumbnail", name="tint", ids=["dor"])
    edges = pixels(rpc("pack.surface", map="edges"))[60, :, 0]
    assert edges[[79, 80, 139, 140]].min() > 200 and edges[90:130].max() < 20
