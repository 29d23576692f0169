"""The two legs: their knobs and clocks, promote and pull."""

import time

import pytest
from harness import eventually, halves, reason_of
from shows import (
    BLACK,
    BLUE,
    GREEN,
    HALF,
    LEFT,
    RED,
    RIGHT,
    WHITE,
    binding,
    endless,
    inline,
    plain,
    scene,
    slider,
    tint,
)

HALF_RED = (HALF, 0, 0)


def deck(rpc, state):
    return rpc.event("deck", lambda deck: deck["promote"] == state)


def clocks(rpc):
    rpc.subscribe("transport")
    return rpc.event("transport")


def stop_clock(rpc, leg):
    """Gives the beat that it stopped on."""
    rpc("master.set", name="speed", value=0, leg=leg)
    eventually(lambda: clocks(rpc)[leg] == clocks(rpc)[leg], "the clock to stop")
    return clocks(rpc)[leg]["beats"]


def test_each_leg_has_its_own_sliders_and_overrides(rpc):
    rpc.load(binding("kick", "flash", base=slider("level", 1)))
    rpc.cut()
    assert rpc("param.list") == {"sliders": {}, "overrides": {}, "leg": "design"}
    reply = rpc("param.set", name="level", value=0.5)
    assert reply == {"ok": True, "name": "level", "value": 0.5, "leg": "design"}
    rpc.sees("design", (HALF,) * 3)
    rpc.sees("output", WHITE)

    override = {"binding": "kick", "param": "base", "leg": "live"}
    assert rpc("param.set", **override, value=0) == {"ok": True, "value": 0} | override
    assert rpc("param.list", leg="live") == {"sliders": {}, "overrides": {"kick": {"base": 0}}, "leg": "live"}
    assert rpc("param.list") == {"sliders": {"level": 0.5}, "overrides": {}, "leg": "design"}
    rpc.sees("output", BLACK)
    rpc.sees("design", (HALF,) * 3)

    assert rpc("param.set", **override, value=None)["value"] is None
    assert rpc("param.list", leg="live")["overrides"] == {}
    rpc.sees("output", WHITE)


def test_an_override_outlasts_an_edit(rpc):
    rpc.load(binding("kick", "flash"))
    rpc("param.set", binding="kick", param="base", value=1)
    rpc.load(binding("kick", "flash", color="#00f"))
    rpc.sees("design", BLUE)


def test_opacity_mute_and_solo(rpc):
    rpc.load(tint(RED, "a", LEFT), tint(GREEN, "b", RIGHT))
    rpc("param.set", binding="a", param="@opacity", value=0.5)
    rpc.sees("design", HALF_RED, GREEN)
    rpc("param.set", binding="b", param="@mute", value=1)
    rpc.sees("design", HALF_RED, BLACK)
    rpc("param.set", binding="b", param="@mute")
    rpc("param.set", binding="b", param="@solo", value=1)
    rpc.sees("design", BLACK, GREEN)
    rpc.load(tint(RED, "a", LEFT))
    rpc.sees("design", HALF_RED, BLACK)
    rpc.sees("output", RED)


def test_masters_are_clamped_and_announced(rpc):
    rpc.subscribe("masters")
    usual = {"brightness": 1, "speed": 1, "saturation": 1, "audioListen": 1}
    assert rpc.event("masters") == {
        "live": usual,
        "design": usual,
        "crossfade": 0.5,
        "dimmer": 1,
        "blackout": False,
    }
    maxima = {"brightness": 2, "speed": 8, "saturation": 2, "audioListen": 1, "crossfade": 30, "dimmer": 1}
    for name, limit in maxima.items():
        assert rpc("master.set", name=name, value=99)["value"] == limit
        assert rpc("master.set", name=name, value=-1)["value"] == 0
    rpc("master.set", name="audio_listen", value=0.5, leg="live")
    expected = {
        "live": usual | {"audioListen": 0.5},
        "design": dict.fromkeys(usual, 0),
        "crossfade": 0,
        "dimmer": 0,
        "blackout": False,
    }
    assert rpc("master.list") == expected
    rpc.event("masters", lambda masters: masters == expected)


def test_a_legs_masters_colour_only_that_leg(rpc):
    rpc("master.set", name="saturation", value=0)
    rpc("master.set", name="brightness", value=0.5, leg="live")
    rpc.sees("design", (127,) * 3)
    rpc.sees("live", HALF_RED)
    rpc.sees("output", HALF_RED)


def test_the_dimmer_acts_on_the_output_and_no_promote_moves_it(rpc):
    rpc("master.set", name="dimmer", value=0.5)
    rpc.sees("output", HALF_RED)
    rpc("master.set", name="dimmer", value=0, leg="live")
    rpc.load(tint(GREEN))
    rpc.cut()
    rpc("pull")
    rpc.sees("live", GREEN)
    rpc.sees("design", GREEN)
    assert rpc.picture().getbbox() is None


def test_tempo_changes_with_no_jump_and_each_leg_keeps_its_own_time(rpc):
    eventually(lambda: clocks(rpc)["design"]["beats"] > 0.2)
    stopped = stop_clock(rpc, "design")
    reply = rpc("transport.set", bpm=90, leg="design")
    assert (reply["design"]["bpm"], reply["design"]["beats"]) == (90, pytest.approx(stopped))
    assert reply["live"]["bpm"] == 120
    eventually(lambda: clocks(rpc)["live"]["beats"] > stopped + 0.2)
    assert clocks(rpc)["design"]["beats"] == pytest.approx(stopped)

    for asked, given in ((1000, 400), (1, 20)):
        reply = rpc("transport.set", bpm=asked)
        assert reply["live"]["bpm"] == reply["design"]["bpm"] == given

    bars = rpc("transport.set", resync=True, leg="design")["design"]["beats"] / 4
    assert bars == pytest.approx(round(bars))
    stop_clock(rpc, "live")
    reply = rpc("transport.set", sync=True)
    assert reply["design"] == pytest.approx(reply["live"])


def test_promote_copies_the_look_the_knobs_and_the_clock(rpc):
    rpc.load(tint(GREEN))
    rpc("param.set", name="only_live", value=1, leg="live")
    rpc("param.set", name="level", value=0.25)
    rpc("param.set", binding="wash", param="@opacity", value=0.5)
    rpc("transport.set", bpm=90, leg="design")
    stopped = stop_clock(rpc, "design")
    rpc.cut()

    rpc.sees("output", (0, HALF, 0))
    knobs = {"sliders": {"level": 0.25}, "overrides": {"wash": {"@opacity": 0.5}}}
    for leg in ("live", "design"):
        assert rpc("param.list", leg=leg) == knobs | {"leg": leg}
        assert rpc("master.list")[leg]["speed"] == 0
        clock = clocks(rpc)[leg]
        assert (clock["bpm"], clock["beats"]) == (90, pytest.approx(stopped))

    rpc("param.set", name="level", value=1)
    assert rpc("param.list", leg="live")["sliders"] == {"level": 0.25}


def test_pull_copies_live_to_design(rpc):
    rpc("param.set", name="level", value=0.25, leg="live")
    rpc("master.set", name="brightness", value=0.5, leg="live")
    rpc("param.set", name="only_design", value=1)
    rpc.load(tint(GREEN))
    assert rpc("pull")["rev"] == 2
    assert rpc.text() == rpc.text("live")
    assert rpc("param.list")["sliders"] == {"level": 0.25}
    rpc.sees("design", HALF_RED)


def test_a_promote_waits_for_lives_bar_line_and_a_newer_one_replaces_it(rpc):
    rpc.hold_promotes()
    rpc("master.set", name="speed", value=8)
    rpc("master.set", name="crossfade", value=0.25)
    rpc.subscribe("deck")
    idle = deck(rpc, "idle")
    assert (idle["mix"], idle["fade_ms"], idle["quantize"]) == (0, None, None)

    rpc.load(tint(GREEN))
    assert rpc("promote") == {"ok": True, "state": "pending", "fade_ms": 250}
    assert deck(rpc, "pending") == idle | {"promote": "pending", "fade_ms": 250, "quantize": "bar"}
    rpc.load(tint(BLUE))
    assert rpc("promote", fade_ms=500, quantize="bar")["state"] == "pending"
    rpc.load(tint(WHITE))
    time.sleep(0.6)  # Design passes two bar lines.
    assert halves(rpc.picture()) == (RED, RED)

    rpc("master.set", name="speed", value=4, leg="live")
    ramping = deck(rpc, "ramping")
    assert (ramping["fade_ms"], ramping["quantize"]) == (500, None)
    assert deck(rpc, "idle") == idle
    rpc.sees("output", BLUE)
    rpc.sees("design", WHITE)


def test_pull_cancels_a_pending_promote(rpc):
    rpc.hold_promotes()
    rpc.load(tint(GREEN))
    rpc.subscribe("deck")
    rpc("promote", fade_ms=0)
    deck(rpc, "pending")
    rpc("pull")
    deck(rpc, "idle")

    held = clocks(rpc)["live"]["beats"]
    rpc("master.set", name="speed", value=8, leg="live")
    eventually(lambda: clocks(rpc)["live"]["beats"] > held + 8)
    assert halves(rpc.picture()) == (RED, RED)


def test_a_fade_mixes_the_looks_and_nothing_interrupts_it(rpc):
    rpc.load(tint(GREEN))
    rpc.subscribe("deck")
    assert rpc("promote", fade_ms=60_000, quantize="now") == {
        "ok": True,
        "state": "ramping",
        "fade_ms": 60_000,
    }
    rpc.refusal_for("fade_in_progress", "promote", quantize="now")
    rpc.refusal_for("fade_in_progress", "promote", quantize="bar")
    rpc.refusal_for("fade_in_progress", "pull")
    rpc.load(tint(BLUE))

    mixes = [deck(rpc, "ramping")["mix"] for _ in range(8)]
    assert mixes == sorted(mixes) and 0 < mixes[-1] < 1
    red, green, blue = halves(rpc.picture())[0]
    assert red > 0 and green > 0 and blue == 0
    assert rpc.text("live") == scene(tint(RED))


def test_pull_overtakes_an_edit_that_is_being_vetted(rpc, engine):
    engine.skip_unless_software()
    author = engine.connect()
    author.send("scene.load", json=scene(binding("stuck", inline(endless()))))
    rpc.let_others_go_first()
    time.sleep(0.5)
    rpc("pull")
    reply = author.reply()
    assert reason_of(reply) == "overtaken" and "pull" in reply["error"]["message"]
    assert (rpc.text(), rpc.rev()) == (scene(tint(RED)), 1)
    author.load(tint(GREEN))


def test_live_keeps_its_shader_and_groups_whatever_happens_to_the_files(rpc, show):
    rpc("effect.upsert", name="glow", wgsl=plain(GREEN))
    rpc.load(binding("lit", "glow", {"group": "side"}))
    rpc.cut()
    rpc("identity.setGroups", groups={"side": ["right"]})
    show.set_shader("glow", plain(BLUE))
    rpc.sees("design", BLACK, BLUE)
    rpc("effect.remove", name="glow")
    assert halves(rpc.picture()) == (GREEN, BLACK)
    rpc("pull")
    rpc.sees("design", GREEN, BLACK)


def test_a_pull_holds_through_other_edits_and_loses_no_group(rpc, show):
    rpc("effect.upsert", name="glow", wgsl=plain(GREEN))
    rpc.load(binding("lit", "glow"))
    rpc.cut()
    rpc("effect.upsert", name="glow", wgsl=plain(BLUE))
    rpc("identity.setGroups", groups={"crown": ["left"]})
    rpc("pull")
    rpc("identity.setGroups", labels={"right": "door"})
    assert show.json("pack/identity.json")["groups"] == {"crown": ["left"]}
    assert halves(rpc.picture("design")) == (GREEN, GREEN)
    assert rpc("effect.describe", name="glow")["wgsl"] == plain(GREEN)
    rpc("effect.upsert", name="glow", wgsl=plain(BLUE))
    rpc("identity.setGroups", labels={"right": None})
    assert halves(rpc.picture("design")) == (BLUE, BLUE)


def test_a_tempo_set_during_a_fade_outlasts_it(rpc):
    rpc.subscribe("deck")
    rpc("promote", fade_ms=500, quantize="now")
    rpc("transport.set", bpm=140)
    deck(rpc, "ramping")
    deck(rpc, "idle")
    assert clocks(rpc)["live"]["bpm"] == 140
