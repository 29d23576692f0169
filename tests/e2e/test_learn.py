"""MIDI learn keeps the control that is being learnt from the show, and a toggle latches."""

import itertools
import json
import time

import pytest
from controls import CC, NOTE_OFF, NOTE_ON, PROGRAM, midi, osc
from harness import eventually
from shows import BLACK, LEFT, RED, RIGHT, WHITE, lamp, tint

PAD = {"note": 36, "channel": 1}
MARKS = itertools.count()


@pytest.fixture
def engine(limn, show, controller):
    show.set_scene(tint(RED, select=LEFT), lamp("lamp", {"driver": "midi.cc", "cc": 7}, RIGHT))
    return limn.play(show, *controller.flags)


@pytest.fixture
def rpc(engine):
    client = engine.connect()
    client.sees("output", RED, BLACK)
    return client


@pytest.fixture
def send(engine, controller):
    """Sends packets, and returns once the engine has heard them. Audio is no control, so it marks their end."""
    listener = engine.connect()
    listener.subscribe("audio")

    def send_and_wait(*packets):
        mark = next(MARKS) + 1
        for packet in (*packets, osc("/audio/lmh", mark / 1024, 0, 0)):
            controller.send(packet)
        listener.event("audio", lambda audio: audio["band_low"] == mark / 1024)

    return send_and_wait


def learning(rpc, **wanted):
    rpc.subscribe("learn")
    return rpc.event("learn", lambda status: wanted.items() <= status.items())


def dimmer(rpc):
    return rpc("master.list")["dimmer"]


def test_a_control_does_nothing_while_it_is_learnt_and_the_others_play_on(rpc, engine, send):
    others = [{"on": {"cc": 8}, "master": "crossfade"}]
    rpc("cues.set", cues=[{"on": PAD, "master": "dimmer"}, {"on": {"cc": 7}, "master": "dimmer"}, *others])
    page = engine.connect()
    serial = page("learn.arm")["serial"]
    send(*(midi(CC, 7, value) for value in (10, 60, 127)))
    assert learning(rpc, serial=serial, learnt={"cc": 7, "channel": 1})["button"] is False
    rpc.keeps_seeing("output", RED, BLACK, seconds=0.3)

    page("learn.arm")
    send(midi(NOTE_ON, 36, 50), midi(CC, 8, 127))
    assert learning(rpc, learnt=PAD)["button"] is True
    assert (dimmer(rpc), rpc("master.list")["crossfade"]) == (1, 1)

    # The pad is still down when learning ends.
    page("learn.end")
    send(midi(NOTE_OFF, 36))
    assert dimmer(rpc) == 1
    send(midi(NOTE_ON, 36), midi(NOTE_OFF, 36))
    assert dimmer(rpc) == 0

    def slide_up():
        time.sleep(0.4)
        send(midi(CC, 7, 127))
        return dimmer(rpc) == 1

    eventually(slide_up, "the fader to act after a rest")
    rpc.sees("output", RED, WHITE)

    page("learn.arm")
    page.socket.close()
    learning(rpc, waiting=False, learnt=None)
    send(midi(CC, 8, 0))
    assert rpc("master.list")["crossfade"] == 0


def test_a_stray_message_is_only_offered_and_a_stream_plays_on(rpc, send):
    cues = [{"on": {"osc": "/desk/*"}, "master": "dimmer"}, {"on": {"cc": 1}, "master": "crossfade"}]
    rpc("cues.set", cues=cues)
    serial = rpc("learn.arm")["serial"]
    send(osc("/ping"), osc("/sensor", 0.2), osc("/sensor", 0.4), osc("/desk/1", 1), osc("/desk/1", 0))
    offered = [{"osc": address} for address in ("/ping", "/sensor", "/desk/1")]
    learning(rpc, serial=serial, waiting=True, offered=offered)
    rpc.refusal_for("not_found", "learn.choose", on={"osc": "/unheard"})
    rpc("learn.choose", on={"osc": "/desk/1"})
    assert learning(rpc, learnt={"osc": "/desk/1"})["button"] is True
    send(osc("/desk/1", 0.5))
    assert dimmer(rpc) == 1
    send(osc("/desk/2", 0.25))
    assert dimmer(rpc) == 0.25

    times = [time.monotonic()]
    while times[-1] - times[0] < 2.6:
        send(midi(CC, 1, 127))
        times.append(time.monotonic())
    rpc("learn.arm")
    send(midi(CC, 1, 0), osc("/ping"), midi(CC, 9, 127), midi(CC, 9, 0))
    if max(after - before for before, after in itertools.pairwise([*times, time.monotonic()])) > 0.45:
        pytest.skip("this machine is so slow that the stream had a pause")
    assert learning(rpc, learnt={"cc": 9, "channel": 1})["button"] is True
    assert rpc("master.list")["crossfade"] == 0


def test_a_toggle_latches_at_any_velocity_and_limn_check_reads_it(rpc, limn, show, send):
    cues = [
        {"on": PAD, "binding": "wash", "param": "@mute", "toggle": True},
        {"on": {"cc": 20}, "master": "blackout", "toggle": True},
        {"on": {"program": 1}, "master": "dimmer", "range": [0.25, 1], "toggle": True},
    ]
    rpc("cues.set", cues=cues)
    for velocity, is_on in ((50, True), (1, False), (127, True)):
        send(midi(NOTE_ON, 36, velocity), midi(NOTE_OFF, 36), midi(CC, 20, velocity), midi(CC, 20, 0))
        send(midi(PROGRAM, 1, 0))
        assert rpc("param.list", leg="live")["overrides"] == {"wash": {"@mute": int(is_on)}}
        assert (rpc("master.list")["blackout"], dimmer(rpc)) == (is_on, 0.25 if is_on else 1)
    # A toggle goes by the knob, whoever set that last.
    rpc("master.set", name="blackout", value=False)
    send(midi(CC, 20, 127))
    assert rpc("master.list")["blackout"] is True

    assert "toggle" not in "".join((done := limn.run("check", "--scene", show.scene)).stdout + done.stderr)
    (show / "cues.json").write_text(json.dumps({"cues": [cues[1] | {"value": 1}]}))
    done = limn.run("check", "--scene", show.scene)
    assert done.returncode != 0 and '"toggle"' in done.stdout + done.stderr


def test_a_file_is_not_written_over_a_change_that_was_not_read(rpc, show):
    for name, key in (("cues", "cues"), ("playlist", "entries")):
        stale = rpc("file.get", name=name)
        assert stale["text"] == ""
        by_hand = f'// By hand.\n{{"{key}": []}}'
        (show / f"{name}.json").write_text(by_hand)
        rpc.refusal_for("stale_rev", "file.set", name=name, text=f'{{"{key}": []}}', base_hash=stale["hash"])
        fresh = rpc("file.get", name=name)
        rpc.refusal_for("invalid", "file.set", name=name, text="{", base_hash=fresh["hash"])
        assert fresh["text"] == (show / f"{name}.json").read_text() == by_hand
        rpc("file.set", name=name, text=f"{by_hand} // More.", base_hash=fresh["hash"])
        assert (show / f"{name}.json").read_text() == f"{by_hand} // More."
