"""Generators and post stages in a running show."""

from harness import eventually
from PIL import Image
from shows import BLACK, RED, binding, scene, slider, tint

TERRAIN = binding("hills", "videoClip", {"id": "left"}, image={"generator": "terrain", "preset": "circuit"})


def stopped_seconds(rpc, leg):
    rpc("master.set", name="speed", value=0, leg=leg)
    return rpc("transport.set")[leg]["beats"] / 2


def test_each_leg_shows_the_terrain_of_its_own_clock_as_a_snapshot_does(limn, rpc, show, tmp_path):
    post = [{"id": "glow", "effect": "bloom"}, {"id": "tube", "effect": "crt", "select": {"id": "left"}}]
    rpc("scene.load", json=scene(TERRAIN, post=post))
    rpc("scene.save")
    rpc.cut()
    seconds = {"live": stopped_seconds(rpc, "live")}
    eventually(
        lambda: rpc("transport.set")["design"]["beats"] / 2 > seconds["live"] + 0.3, "design to run on"
    )
    seconds["design"] = stopped_seconds(rpc, "design")

    stills = {}
    for leg, time in seconds.items():
        out = tmp_path / f"{leg}.png"
        assert limn.run("snapshot", "--scene", show.scene, "--time", repr(time), "--out", out).returncode == 0
        stills[leg] = Image.open(out).convert("RGB").tobytes()
        assert rpc.picture(leg).tobytes() == stills[leg]
    assert stills["live"] != stills["design"]


def test_a_post_stage_has_knobs_like_a_binding(rpc, show):
    params = {"strength": slider("haze", 0), "threshold": 0}
    post = [{"id": "skipped", "effect": "blur"}, {"id": "glow", "effect": "bloom", "params": params}]
    reply = rpc("scene.load", json=scene(tint(RED, select={"id": "left"}), post=post))
    assert "blur" in reply["warnings"][0]

    def spills():
        return rpc.picture("design").getpixel((33, 16)) != BLACK

    assert not spills()
    rpc("param.set", name="haze", value=1)
    assert spills()
    rpc("param.set", binding="glow", param="@mute", value=1)
    assert not spills()

    rpc("param.set", binding="glow", param="radius", value=0.25)
    rpc.subscribe("drivers")
    rpc.event("drivers", lambda event: any(row["param_name"] == "radius" for row in event["drivers"]))
    rpc("scene.save", bake_knobs=True)
    baked = {"strength": slider("haze", 1), "threshold": 0, "radius": 0.25}
    assert show.json("scene.json")["post"] == [post[0], post[1] | {"params": baked}]


def test_the_probe_counts_generators_and_post_stages(rpc):
    rpc("probe.setThresholds", a_ms=0.0001, b_ms=0.0002)
    assert "videoClip" in rpc.refusal("scene.load", json=scene(TERRAIN))
    assert "bloom" in rpc.refusal("scene.load", json=scene(post=[{"id": "glow", "effect": "bloom"}]))
