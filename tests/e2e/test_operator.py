"""What the operator has set by hand outlasts promotes, fades and rollbacks."""

import json

import pytest
from controls import CC, midi
from harness import eventually, halves
from shows import BLACK, BLUE, GREEN, HALF, LEFT, RED, RIGHT, WHITE, lamp, slider, tint, write

# The share of red in the luminance.
RED_LUMINANCE = 0.2126


def light(level):
    """The linear light of an sRGB level."""
    value = level / 255
    return value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4


def live_masters(rpc):
    return rpc("master.list")["live"]


@pytest.mark.parametrize(
    ("master", "on_live", "on_design", "channel", "light_at_the_end"),
    [("brightness", 0, 1, 0, 1), ("saturation", 1, 0, 1, RED_LUMINANCE)],
    ids=["brightness", "saturation"],
)
def test_brightness_and_saturation_fade_with_a_promote(
    rpc, master, on_live, on_design, channel, light_at_the_end
):
    rpc("master.set", name=master, value=on_live, leg="live")
    rpc("master.set", name=master, value=on_design)
    rpc.subscribe("deck")
    rpc("promote", fade_ms=60_000, quantize="now")
    mix_before = rpc.event("deck", lambda deck: deck["mix"] > 0.02)["mix"]
    share = light(halves(rpc.picture())[0][channel]) / light_at_the_end
    rpc.current("deck")
    mix_after = rpc.event("deck")["mix"]
    assert mix_before / 2 < share < mix_after * 2


def two_lamps():
    return lamp("west", slider("level", 1), LEFT), lamp("east", 1, RIGHT)


@pytest.mark.parametrize("phase", ["ramping", "pending"])
def test_knobs_set_on_live_during_a_promote_are_kept_when_it_ends(rpc, phase):
    rpc.load(*two_lamps())
    rpc("param.set", name="from_design", value=1)
    rpc("master.set", name="saturation", value=2)
    if phase == "pending":
        rpc.hold_promotes()
    assert rpc("promote", fade_ms=1500, quantize="bar" if phase == "pending" else "now")["state"] == phase

    rpc("param.set", binding="east", param="@mute", value=1, leg="live")
    rpc("param.set", binding="west", param="@solo", value=1, leg="live")
    rpc("param.set", name="level", value=0.5, leg="live")
    rpc("master.set", name="saturation", value=0.5, leg="live")
    rpc("master.set", name="speed", value=8, leg="live")
    rpc.wait_until_idle()
    assert "west" in rpc.text("live")
    assert rpc("param.list", leg="live") == {
        "leg": "live",
        "sliders": {"from_design": 1, "level": 0.5},
        "overrides": {"east": {"@mute": 1}, "west": {"@solo": 1}},
    }
    assert live_masters(rpc) == {"brightness": 1, "saturation": 0.5, "speed": 8, "audioListen": 1}
    rpc.sees("output", (HALF,) * 3, BLACK)


def test_a_mute_set_during_a_looks_fade_is_kept_when_it_ends(rpc, show):
    show.set_look("lamps", *two_lamps())
    rpc("param.set", name="level", value=0, leg="live")
    rpc("look.play", name="lamps", fade_ms=1500)
    rpc("param.set", binding="east", param="@mute", value=1, leg="live")
    eventually(lambda: "west" in rpc.text("live"), "the end of the fade")
    assert rpc("param.list", leg="live") == {
        "leg": "live",
        "sliders": {},
        "overrides": {"east": {"@mute": 1}},
    }
    rpc.sees("output", WHITE, BLACK)


def test_a_promote_does_not_light_a_wall_that_a_cues_fader_holds_dark(limn, show, controller):
    rpc = limn.play(show, *controller.flags).connect()
    rpc("cues.set", cues=[{"on": {"cc": 7}, "master": "brightness"}])
    controller.send(midi(CC, 7, 0))
    eventually(lambda: live_masters(rpc)["brightness"] == 0, "the fader")
    rpc.load(tint(GREEN))
    rpc.cut()
    rpc.keeps_seeing("output", BLACK)
    rpc.sees("design", GREEN)
    controller.send(midi(CC, 7, 127))
    rpc.sees("output", GREEN)


def test_the_first_promote_of_the_night_after_a_fade_out_does_not_black_out_the_wall(rpc, engine, limn, show):
    rpc("master.set", name="brightness", value=0, leg="live")
    engine.stop()
    rpc = limn.play(show).connect()
    rpc("master.set", name="brightness", value=1, leg="live")
    rpc.load(tint(GREEN))
    rpc.cut()
    rpc.keeps_seeing("output", GREEN)


def test_a_promote_copies_only_the_masters_set_on_design_since_the_last_promote_or_pull(rpc):
    def promoted():
        design = rpc("master.list")["design"]
        rpc.cut()
        assert rpc("master.list")["design"] == design
        return live_masters(rpc)["brightness"], live_masters(rpc)["saturation"]

    rpc("master.set", name="brightness", value=0.5)
    rpc("master.set", name="saturation", value=0.25, leg="live")
    assert promoted() == (0.5, 0.25)
    rpc("master.set", name="brightness", value=0.75, leg="live")
    assert promoted() == (0.75, 0.25)

    rpc("master.set", name="saturation", value=2)
    rpc("pull")
    rpc("master.set", name="saturation", value=1.5, leg="live")
    assert promoted() == (0.75, 1.5)


def test_a_restart_with_the_look_before_keeps_the_masters_that_were_set_since(rpc, engine):
    rpc.load(tint(GREEN, "doomed"))
    rpc("master.set", name="saturation", value=0)
    rpc.cut()
    rpc("master.set", name="brightness", value=0.5, leg="live")
    engine.kill_on_probation(rpc).sees("output", (HALF, 0, 0))


def test_look_load_gives_design_the_looks_own_knobs(rpc, show):
    show.set_look("lamps", *two_lamps())
    rpc("param.set", name="level", value=0)
    rpc("param.set", binding="east", param="@mute", value=1)
    rpc("param.set", name="level", value=0.25, leg="live")
    rpc("look.load", name="lamps")
    assert rpc("param.list") == {"leg": "design", "sliders": {}, "overrides": {}}
    rpc.sees("design", WHITE)
    assert rpc("param.list", leg="live")["sliders"] == {"level": 0.25}


@pytest.mark.parametrize(("name", "knob"), [("b", "@mute"), ("a", "@solo")], ids=["mute", "solo"])
def test_a_knob_brings_back_a_binding_that_was_silent_when_its_look_was_baked(rpc, show, name, knob):
    rpc.load(tint(BLUE, "a", LEFT), tint(GREEN, "b", RIGHT))
    rpc("param.set", binding=name, param=knob, value=1)
    rpc("param.set", binding="a", param="@opacity", value=0.5)
    rpc("look.save", name="baked", bake_knobs=True)
    saved, overrides = show.json("looks/baked.json"), {"a": {"@opacity": 0.5}, "b": {"@mute": 1}}
    assert not any("opacity" in each for each in saved["bindings"])
    assert saved["overrides"] == overrides

    for method, leg in (("look.play", "live"), ("look.load", "design")):
        rpc(method, name="baked", fade_ms=0)
        rpc.sees(leg, (0, 0, HALF), BLACK)
        assert rpc("param.list", leg=leg)["overrides"] == overrides
        assert "overrides" not in rpc("scene.getState", leg=leg)["text"]
        rpc("param.set", binding="b", param="@mute", leg=leg)
        rpc("param.set", binding="a", param="@opacity", leg=leg)
        rpc.sees(leg, BLUE, GREEN)


def test_a_blackout_leaves_the_dimmer_alone_and_ends_at_its_level(rpc):
    rpc("master.set", name="dimmer", value=0.5)
    assert rpc("master.set", name="blackout", value=True) == {"ok": True, "name": "blackout", "value": 1}
    rpc.sees("output", BLACK)
    rpc.sees("live", RED)
    assert (rpc("master.list")["blackout"], rpc("master.list")["dimmer"]) == (True, 0.5)
    assert rpc("master.set", name="blackout", value=0.4)["value"] == 0
    rpc.sees("output", (HALF, 0, 0))

    rpc("master.set", name="blackout", value=0.5)
    rpc("master.set", name="dimmer", value=1)
    rpc.load(tint(GREEN))
    rpc.cut()
    rpc.keeps_seeing("output", BLACK)
    rpc("master.set", name="blackout", value=False)
    rpc.sees("output", GREEN)


def test_a_cues_blackout_outlasts_a_crash(limn, show, controller):
    engine = limn.play(show, *controller.flags)
    rpc = engine.connect()
    rpc("cues.set", cues=[{"on": {"osc": "/out"}, "master": "blackout", "value": 1}])
    controller.press(rpc, "/out")
    rpc = engine.save_and_kill(rpc)
    rpc.sees("live", RED)
    rpc.keeps_seeing("output", BLACK)
    assert show.json("session.json")["blackout"] is True
    rpc("master.set", name="blackout", value=0)
    rpc.sees("output", RED)


def test_a_typing_error_in_a_looks_overrides_is_named(limn, show):
    look = show.json("scene.json") | {
        "overrides": {"wsh": {"@mute": 1}, "wash": {"mute": 1, "@opacity": 0.5}}
    }
    write(show.root / "looks/typed.json", json.dumps(look))
    warnings = [
        line for line in limn.run("check", "--scene", show.scene).stderr.splitlines() if "overrides" in line
    ]
    assert len(warnings) == 2
    assert "mute" in warnings[0] and "not an input" in warnings[0]
    assert "wsh" in warnings[1]


@pytest.mark.parametrize(("mute", "blackout"), [(True, 1), (1, True)])
def test_a_switch_in_the_session_is_typed_as_true_or_as_1(limn, show, mute, blackout):
    write(
        show.root / "session.json", json.dumps({"overrides": {"wash": {"@mute": mute}}, "blackout": blackout})
    )
    for command in (["check"], ["snapshot", "--out", show.root / "still.png"]):
        said = limn.run(*command, "--scene", show.scene).stderr
        assert "dark: the blackout is on" in said
        assert "dark: every binding on live is muted" in said


def test_a_dimmer_that_is_typed_as_a_percentage_is_named(limn, show):
    write(show.root / "session.json", json.dumps({"dimmer": 50}))
    assert "session.json: dimmer: 50 is outside 0 to 1" in limn.run("check", "--scene", show.scene).stderr
