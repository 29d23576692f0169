"""A canvas of 16,384 px a side goes everywhere that a small one does, and one that the GPU cannot hold is named."""

import json

import numpy as np
import pytest
from harness import decode, eventually, near
from PIL import Image
from shows import BLACK, GREEN, RED, Show, binding, scene, tint, write

LONG, SHORT = 16384, 48


def columns(picture):
    """Which columns are lit in the middle row, or for a tall picture which rows in the middle column."""
    light = np.asarray(picture.convert("RGB")).max(axis=2)
    return np.flatnonzero((light if picture.width > picture.height else light.T)[SHORT // 2]).tolist()


def upright(picture, is_tall):
    return picture.transpose(Image.Transpose.TRANSPOSE) if is_tall else picture


def succeeds(limn, *argv):
    done = limn.run(*argv)
    assert done.returncode == 0, done.stderr
    return done


def still(limn, show):
    succeeds(limn, "snapshot", "--scene", show.scene, "--out", show / "still.png")
    return Image.open(show / "still.png").convert("RGB")


def cut_pack(limn, is_tall=False):
    """A show with a region at each end of the canvas, and one across its middle."""
    labels = Image.new("RGB", (LONG, SHORT))
    for color, start, end in (("red", 0, 40), ("blue", 8181, 8203), ("lime", LONG - 37, LONG)):
        labels.paste(color, (start, 4, end, SHORT - 4))
    upright(labels, is_tall).save(limn.folder / "labels.png")
    succeeds(limn, "pack", "labels", limn.folder / "labels.png", "--out", limn.folder / "wide/pack")
    show = Show(limn.folder / "wide")
    show.set_scene(tint(GREEN))
    return show, columns(labels)


@pytest.mark.parametrize("is_tall", [False, True], ids=["wide", "tall"])
def test_labels_become_cropped_masks_that_draw_and_keep_out_to_the_pixel(limn, is_tall):
    show, lit = cut_pack(limn, is_tall)
    far = next(layer for layer in show.json("pack/pack.json")["layers"] if layer["id"] == "green_01")
    order = -1 if is_tall else 1
    assert far["mask_at"] == [LONG - 37, 4][::order]
    assert Image.open(show / "pack" / far["mask"]).size == (37, SHORT - 8)[::order]

    kept_out = [0, 8191, LONG - 3, LONG - 1]
    keep_out = Image.new("L", (LONG, SHORT))
    for column in kept_out:
        keep_out.paste(255, (column, 0, column + 1, SHORT))
    upright(keep_out, is_tall).save(show / "keep-out.png")
    picture = still(limn, show)
    assert picture.size == (LONG, SHORT)[::order]
    assert columns(picture) == [column for column in lit if column not in kept_out]


def test_the_surfaces_maps_text_and_post_stages_reach_the_far_end(limn):
    show, _ = cut_pack(limn)
    photo = Image.new("RGB", (LONG, SHORT), (90, 90, 90))
    photo.paste((250, 250, 250), (LONG - 20, 0, LONG, SHORT))
    photo.save(show / "pack/photo.png")
    manifest = show.json("pack/pack.json") | {"source_capture": "photo.png", "depth": "photo.png"}
    write(show / "pack/pack.json", json.dumps(manifest))
    read_maps = (
        "fn effect(uv: vec2f, mask: f32) -> vec4f { return mask * vec4f(step(0.5, surface_color(uv).r),"
        " step(0.9, surface_depth(uv)), step(surface_line(uv).distance, 3.0), 1.0); }"
    )
    maps = binding("maps", {"inline": True, "wgsl": read_maps, "bounds": "mask"}, {"id": "green_01"})
    # It is so long that it fills the canvas's width, and has to be folded into rows.
    text = {"text": "H" * 1000, "placement": "canvas"}
    letters = binding("letters", "videoClip", {"id": "blue_01"}, image=text)
    post = [{"id": "glow", "effect": "bloom", "params": {"strength": 0.3, "threshold": 0.5}}]
    write(show.scene, scene(maps, letters, post=post))
    picture = still(limn, show)
    at_edge, bright = (picture.getpixel((x, SHORT // 2)) for x in (LONG - 21, LONG - 5))
    assert at_edge[2] == 255 and max(at_edge[:2]) < 200
    assert bright[:2] == (255, 255) and bright[2] < 200
    assert picture.crop((8181, 0, 8203, SHORT)).convert("L").getextrema()[1] > 200
    assert picture.getpixel((LONG - 5, 3)) != BLACK, "the bloom spreads past the mask"


def test_the_engine_edits_and_pictures_a_wide_pack(limn):
    show, lit = cut_pack(limn)
    rpc = limn.play(show).connect()
    eventually(lambda: rpc.picture("live").getbbox(), "the first picture")
    whole = rpc("output.snapshot", source="live", width=LONG)
    assert columns(decode(whole["data_b64"])) == lit

    box = [0.75, 0, 0.75 + 10 / LONG, 1]
    rpc("pack.edit", action="add", name="pipe", strokes=[{"rectangle": box}])
    boxes = {layer["id"]: layer["box"] for layer in rpc("pack.masks", width=LONG)["layers"]}
    assert boxes["pipe"] == [12288, 0, 12298, SHORT]
    assert boxes["green_01"] == [LONG - 37, 4, LONG, SHORT - 4]


def test_a_canvas_past_the_gpus_limit_is_named_and_the_last_good_pack_stays(limn, show):
    """The GPU is opened with the lower limit, so its driver would refuse the texture too."""
    rpc = (engine := limn.play(show, LIMN_GPU_SIDE_PX="8192")).connect()
    rpc.sees("live", RED)
    layers = [{"id": "left", "mask": "masks/left.png", "mask_at": [0, 0]}]
    manifest = {"version": 1, "projector_resolution": [8193, 32], "layers": layers}
    write(show / "pack/pack.json", json.dumps(manifest))
    cause = "the pack's canvas is 8193x32, over the GPU's limit of 8192 px a side"
    eventually(lambda: cause in engine.log(), "the refusal")
    for source in ("design", "live", "output"):
        assert near(rpc.picture(source).getpixel((48, 16)), RED)

    done = limn.run("check", "--scene", show.scene, LIMN_GPU_SIDE_PX="8192")
    assert done.returncode == 1 and cause in done.stderr
    succeeds(limn, "check", "--scene", show.scene)
    done = limn.run("check", "--scene", show.scene, LIMN_GPU_SIDE_PX="8k")
    assert done.returncode == 1 and "LIMN_GPU_SIDE_PX: expected a number" in done.stderr
