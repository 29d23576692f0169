"""No light falls in the keep-out, whatever draws it and whatever has gone wrong."""

import base64
import io
import json

import numpy as np
import pytest
from harness import decode, eventually, problems
from PIL import Image
from shows import BLACK, BLUE, RED, SIZE, WHITE, binding, scene, tint, write

WIDTH, HEIGHT = SIZE
# In the canvas's pixels: left, top, right, bottom. It has the middle of the left region.
WINDOW = (8, 8, 24, 24)


def window_mask(scale=1, box=WINDOW):
    mask = Image.new("L", (round(WIDTH * scale), round(HEIGHT * scale)))
    mask.paste(255, tuple(round(side * scale) for side in box))
    return mask


def as_b64(mask):
    file = io.BytesIO()
    mask.save(file, "PNG")
    return base64.b64encode(file.getvalue()).decode()


def brightness(picture):
    return np.asarray(picture.convert("RGB")).max(axis=2)


IS_KEPT_OUT = np.asarray(window_mask()) > 0


def still(limn, show, *flags):
    done = limn.run("snapshot", "--scene", show.scene, "--out", show / "still.png", *flags)
    assert done.returncode == 0, done.stderr
    return brightness(Image.open(show / "still.png")), problems(done.stderr)


def test_nothing_that_a_show_can_draw_lights_it(limn, show):
    window_mask().save(show / "keep-out.png")
    rpc = limn.play(show).connect()

    def check(what, is_shown=lambda light: light[~IS_KEPT_OUT].min() > 0, source="output"):
        def shown():
            light = brightness(rpc.picture(source))
            assert light[IS_KEPT_OUT].max() == 0, what
            return is_shown(light)

        eventually(shown, what)

    check("a look")
    everywhere = binding(
        "glare", {"inline": True, "wgsl": "fn effect(uv: vec2f, mask: f32) -> vec4f { return vec4(9.0); }"}
    )
    post = [{"id": "glow", "effect": "bloom", "params": {"strength": 16}}, {"id": "tube", "effect": "crt"}]
    rpc("scene.load", json=scene(everywhere, tint(BLUE), post=post))
    check("post stages on design", source="design")
    rpc("promote", fade_ms=1500, quantize="now")
    check("a fade", lambda _: rpc.text("live") == rpc.text())
    rpc.wait_until_idle()
    check("post stages on live")
    rpc("param.set", binding="wash", param="@solo", value=1, leg="live")
    eventually(lambda: rpc.picture().getpixel((48, 16))[0] == 0, "the solo")
    check("a solo", lambda light: light.max() > 0)
    check("live's preview", lambda light: light.max() > 0, source="live")

    rpc("alignment.setTestPattern", pattern="white")
    check("the white pattern", lambda light: light[~IS_KEPT_OUT].min() == 255)
    rpc("alignment.setTestPattern", pattern="none")
    rpc("alignment.setScanPattern", pattern="white")
    check("a scan's white", lambda light: light[~IS_KEPT_OUT].min() == 255)
    for inverted in (False, True):
        rpc("alignment.setScanPattern", pattern="columns", bit=1, inverted=inverted)
        check("a scan's stripes", lambda light: light[0].min() == 0 and light[0].max() == 255)


def test_it_follows_the_warp_and_no_pixel_that_touches_it_is_lit(limn, show):
    corners = np.array([[0.1, 0.15], [0.8, 0.05], [0.9, 0.9], [0.2, 0.7]])
    write(
        show / "alignment.json",
        json.dumps({"version": 1, "corners": corners.tolist(), "background": "#ffffff"}),
    )
    # It is far finer than the output, and has a wire that is much thinner than a pixel.
    mask = window_mask(20)
    mask.paste(255, (900, 100, 901, 500))
    mask.save(show / "keep-out.png")
    rows, wanted = [], []
    for (s, t), (u, v) in zip([(0, 0), (1, 0), (1, 1), (0, 1)], corners, strict=True):
        rows += [[s, t, 1, 0, 0, 0, -u * s, -u * t], [0, 0, 0, s, t, 1, -v * s, -v * t]]
        wanted += [u, v]
    to_output = np.append(np.linalg.solve(rows, wanted), 1).reshape(3, 3)
    y, x = np.nonzero(np.asarray(mask))
    u, v, w = to_output @ [(x + 0.5) / mask.width, (y + 0.5) / mask.height, np.ones_like(x)]
    touched = np.zeros((60, 100), bool)
    touched[(60 * v / w).astype(int), (100 * u / w).astype(int)] = True
    near = np.logical_or.reduce(
        [np.roll(touched, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
    )

    for flags in ((), ("--pattern", "white")):
        light, _ = still(limn, show, "--size", "100x60", *flags)
        assert light[touched].max() == 0
        assert light[~near].min() == 255
    assert still(limn, show, "--size", "100x60", "--pattern", "grid")[0][touched].max() == 0


def test_the_background_is_not_lit_where_the_keep_out_runs_off_the_canvas(limn, show):
    write(show / "alignment.json", json.dumps({"version": 1, "fit": "fit", "background": "#ffffff"}))
    window_mask(box=(0, 0, 32, 32)).save(show / "keep-out.png")
    light, _ = still(limn, show, "--size", "64x64")
    assert light[:, :32].max() == 0 and light[:, 32:].min() == 255


def test_with_no_look_to_give_the_canvas_its_shape_the_background_stays_dark(limn, show):
    write(show / "alignment.json", json.dumps({"version": 1, "fit": "fill", "background": "#ffffff"}))
    window_mask().save(show / "keep-out.png")
    show.set_scene(binding("broken", "no such effect"))
    rpc = limn.play(show, "--pattern", "white").connect()
    assert "no_look" in rpc.dark_reasons()
    assert brightness(rpc.picture()).max() == 0


def on_transparency(color):
    picture = Image.new("RGBA", SIZE, (*color, 0))
    picture.putalpha(window_mask())
    return picture


@pytest.mark.parametrize(
    "mask",
    [
        window_mask(1 / 8),
        window_mask().resize((5120, 96), Image.NEAREST),
        window_mask().point(lambda level: level * 0.96).convert("RGB"),
        on_transparency(WHITE),
        on_transparency(BLACK),
        Image.merge("RGB", [window_mask(), *2 * [Image.new("L", SIZE)]]),
        window_mask().point(lambda level: level // 255),
    ],
    ids=[
        "tiny",
        "wider than the table",
        "nearly white",
        "white on transparency",
        "black on transparency",
        "red",
        "0 and 1",
    ],
)
def test_a_file_of_any_size_and_kind_keeps_the_same_light_out(limn, show, mask):
    mask.save(show / "keep-out.png")
    light, said = still(limn, show)
    assert ((light == 0) == IS_KEPT_OUT).all() and not said


def test_grey_dims_and_a_misnamed_file_warns(limn, show):
    Image.new("L", (1, 1), 102).save(show / "Keep_Out.png")
    light, said = still(limn, show)
    assert light.min() == 255 and "Keep_Out.png: keeps no light out" in said[0]
    (show / "Keep_Out.png").rename(show / "keep-out.png")
    light, said = still(limn, show)
    assert (light == 153).all() and "has no white" in said[0]


def test_a_misnamed_file_that_comes_during_a_show_warns_once(limn, show):
    engine = limn.play(show)
    rpc = engine.connect()
    rpc.sees("output", RED)
    window_mask().save(show / "keepout.png")
    eventually(lambda: "keepout.png: keeps no light out" in engine.log())
    (show / "notes.txt").write_text("The neighbour sleeps at ten.")
    rpc.keeps_seeing("output", RED)
    (show / "keepout.png").rename(show / "keep-out.png")
    rpc.sees("output", BLACK, RED)
    assert engine.log().count("keeps no light out") == 1


def test_a_look_that_is_played_as_a_scene_has_its_show_s_keep_out(limn, show):
    window_mask().save(show / "keep-out.png")
    show.set_look("blue", tint(BLUE))
    show.scene = show / "looks/blue.json"
    assert ((still(limn, show, "--pack", show / "pack")[0] == 0) == IS_KEPT_OUT).all()
    (show / "keep-out.png").rename(show / "keepout.png")
    assert "keepout.png: keeps no light out" in "".join(still(limn, show, "--pack", show / "pack")[1])


def test_it_is_set_over_the_protocol_or_as_a_file_and_holds_through_a_crash(limn, show):
    engine = limn.play(show)
    rpc = engine.connect()
    assert rpc("keepOut.get") == {"data_b64": None, "hash": "", "fault": None}
    count = rpc.current("library")["keep_out"]
    first = rpc("keepOut.set", data_b64=as_b64(window_mask()), base_hash="")["hash"]
    assert (brightness(rpc.picture()) == 0).sum() >= IS_KEPT_OUT.sum()
    rpc.event("library", lambda library: library["keep_out"] > count)
    assert decode(rpc("keepOut.get")["data_b64"]).tobytes() == window_mask().tobytes()
    rpc.refusal_for("stale_rev", "keepOut.set", data_b64=None, base_hash="")
    rpc.refusal("keepOut.set", data_b64="AAAA")
    rpc.refusal("keepOut.set")
    assert rpc("keepOut.get")["hash"] == first

    # Every picture after the crash is checked, from the first.
    rpc = engine.signal_engine()

    def is_back():
        light = brightness(rpc.picture().resize(SIZE))
        assert light[IS_KEPT_OUT].max() == 0
        return light[~IS_KEPT_OUT].min() == 255

    eventually(is_back)
    window_mask(box=(40, 8, 56, 24)).save(show / "keep-out.png")
    rpc.sees("output", RED, BLACK)
    (show / "keep-out.png").unlink()
    rpc.sees("output", RED)
    assert not (show / ".wzrd/good/keep-out.png").exists()
    rpc("keepOut.set", data_b64=as_b64(window_mask()))
    assert rpc("keepOut.set", data_b64=None)["hash"] == ""
    rpc.sees("output", RED)
    assert not (show / "keep-out.png").exists()
    assert list((show / ".wzrd/history").glob("*keep-out*"))


def test_a_damaged_file_gives_way_to_its_good_copy_and_with_none_the_wall_is_dark(limn, show):
    window_mask().save(show / "keep-out.png")
    engine = limn.play(show)
    rpc = engine.connect()
    rpc.sees("output", BLACK, RED)
    (show / "keep-out.png").write_bytes(b"\x89PNG")
    eventually(lambda: "its last good copy is used" in engine.log())
    rpc.sees("output", BLACK, RED)
    rpc = engine.signal_engine()
    rpc.sees("output", BLACK, RED)
    engine.stop()

    for file in ("keep-out.png", ".wzrd/good/keep-out.png"):
        (show / file).write_bytes(b"\x89PNG")
    light, said = still(limn, show)
    assert light.max() == 0 and "keep-out.png" in said[0]
    checked = limn.run("check", "--scene", show.scene)
    assert checked.returncode == 1 and "keep-out.png" in checked.stderr
    rpc = limn.play(show).connect()
    assert rpc.dark_reasons() == ["keep_out"]
    assert "keep-out.png" in rpc("keepOut.get")["fault"]
    rpc.refusal_for("stale_rev", "keepOut.set", data_b64=None, base_hash="")
    eventually(lambda: "keep-out.png" in json.dumps(show.json(".wzrd/status.json")["dark"]))
    rpc.sees("live", RED)
    for method in ("alignment.setTestPattern", "alignment.setScanPattern"):
        rpc(method, pattern="white")
        assert brightness(rpc.picture()).max() == 0
    rpc("keepOut.set", data_b64=as_b64(window_mask()))
    rpc.sees("output", BLACK, WHITE)
    eventually(lambda: not rpc.dark_reasons())


def test_a_link_that_leads_nowhere_is_not_taken_for_no_keep_out(limn, show):
    (show / "keep-out.png").symlink_to(show / "on another disk.png")
    assert still(limn, show)[0].max() == 0
