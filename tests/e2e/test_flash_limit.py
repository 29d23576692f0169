"""The operator is told what the flash limit does. tests/playout counts the flashes themselves."""

import json

from harness import problems
from shows import RED, binding, inline, shader, tint, write

# Not a whole number, so that it strobes at whatever pace a busy machine draws.
STROBE = binding("strobe", inline(shader("return vec4(step(0.5, fract(state.time * 7.3))) * mask;")))


def test_the_log_and_the_deck_say_when_the_limit_acts(engine, rpc):
    assert rpc.current("deck")["flash_limit"] == "idle"
    for bindings, state in (([STROBE], "acting"), ([tint(RED)], "idle"), ([STROBE], "acting")):
        rpc.load(*bindings)
        rpc.cut()
        rpc.subscribe("deck")
        rpc.event("deck", lambda deck, state=state: deck["flash_limit"] == state)
    assert "the flash limit is acting" in engine.log()


def test_only_session_json_turns_it_off_and_that_is_never_silent(limn, show):
    write(show / "session.json", json.dumps({"version": 1, "flashLimit": False}))
    checked = limn.run("check", "--scene", show.scene)
    assert checked.returncode == 0
    assert "the flash limit is off" in checked.stdout + checked.stderr
    engine = limn.play(show)
    rpc = engine.connect()
    assert rpc.current("deck")["flash_limit"] == "off"
    assert any("the flash limit is off" in problem for problem in problems(engine.log()))
    rpc.refusal("master.set", name="flashLimit", value=1)
    rpc("master.set", name="dimmer", value=0.5)
    rpc("session.save")
    assert show.json("session.json")["flashLimit"] is False


def test_a_mistyped_value_leaves_it_on(limn, show):
    write(show / "session.json", json.dumps({"version": 1, "flashLimit": "no"}))
    engine = limn.play(show)
    assert engine.connect().current("deck")["flash_limit"] == "idle"
    assert "flashLimit" in engine.log()
