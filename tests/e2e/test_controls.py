"""What other programs and desks send: numbers as text, address patterns and program changes."""

from controls import CC, PROGRAM, midi, osc, osc_texts
from harness import eventually
from shows import BLACK, GREEN, HALF, LEFT, RED, RIGHT, WHITE, lamp, scene, tint, write


def fader(address):
    return {"driver": "osc.value", "address": address}


def test_numbers_that_come_as_text_are_numbers(limn, show, controller):
    show.set_scene(lamp("left", fader("/fader"), LEFT))
    rpc = limn.play(show, *controller.flags).connect()
    controller.send(osc_texts("/fader", "0.5"))
    rpc.sees("output", (HALF,) * 3, BLACK)
    controller.send(osc_texts("/fader", "0"))
    rpc.sees("output", BLACK)
    rpc.subscribe("audio")

    def levels_after_sending():
        controller.send(osc_texts("/audio/lmh", "1", "0.5", "0.25"))
        return [rpc.event("audio")[f"band_{band}"] for band in ("low", "mid", "high")]

    eventually(lambda: levels_after_sending() == [1, 0.5, 0.25], "the levels")


def test_a_pattern_reaches_each_driver_and_cue_that_it_matches(limn, show, controller):
    show.set_scene(lamp("left", fader("/lamp/1"), LEFT), lamp("right", fader("/lamp/2"), RIGHT))
    rpc = limn.play(show, *controller.flags).connect()
    rpc.sees("output", BLACK)
    controller.send(osc("/lamp/*", 1))
    rpc.sees("output", WHITE)
    controller.send(osc("/lamp/[!1]", 0))
    rpc.sees("output", WHITE, BLACK)
    rpc("cues.set", cues=[{"on": {"osc": "/hall/dimmer"}, "master": "dimmer"}])
    controller.send(osc("/{hall,yard}/dimmer", 0))
    rpc.sees("output", BLACK)


def test_a_driver_and_a_cue_may_listen_to_a_pattern(limn, show, controller):
    show.set_scene(lamp("left", fader("/lamp/?"), LEFT))
    rpc = limn.play(show, *controller.flags).connect()
    rpc.sees("output", BLACK)
    rpc("cues.set", cues=[{"on": {"osc": "/*/*"}, "master": "dimmer"}])
    controller.send(osc("/lamp/7", 1))
    rpc.sees("output", WHITE, BLACK)
    # Neither an analyser's levels nor an address with more parts is one of that cue's.
    controller.send(osc("/audio/lmh", 0, 0, 0))
    controller.send(osc("/a/b/c", 0))
    controller.press(rpc, "/done")
    assert rpc("master.list")["dimmer"] == 1
    controller.send(osc("/hall/dimmer", 0))
    rpc.sees("output", BLACK)


def test_a_program_change_is_a_cue_each_time_and_after_a_restart(limn, show, controller):
    write(show / "looks/green.json", scene(tint(GREEN)))
    engine = limn.play(show, *controller.flags)
    rpc = engine.connect()
    rpc.sees("output", RED)
    cues = [
        {"on": {"program": 0}, "look": "green", "fade": 0},
        {"on": {"program": 5, "channel": 2}, "master": "dimmer", "value": 0},
    ]
    rpc("cues.set", cues=cues)
    assert "127" in rpc.refusal("cues.set", cues=[{"on": {"program": 128}, "look": "green"}])
    rpc.subscribe("cue")
    controller.send(midi(CC + 1, 5))
    controller.send(midi(PROGRAM, 5, 0))
    rpc.event("cue", lambda cue: cue == {"on": {"program": 5, "channel": 1}, "value": 1})
    assert rpc("master.list")["dimmer"] == 1
    controller.send(midi(PROGRAM + 9, 0, 0))
    rpc.sees("output", GREEN)

    controller.send(midi(PROGRAM + 1, 5, 0))
    rpc.sees("output", BLACK)
    rpc = engine.save_and_kill(rpc)
    rpc("master.set", name="dimmer", value=1)
    controller.send(midi(PROGRAM + 1, 5, 0))
    eventually(lambda: rpc("master.list")["dimmer"] == 0, "the same program change to act again")
