"""A piece's sound on a real PulseAudio of the test's own, recorded from its null sinks."""

import base64
import itertools
import subprocess
import sys

import click_track
import numpy as np
import pytest
from click_track import PERIOD_S, RATE, Recorder, measure, watch
from harness import eventually, problems
from shows import binding, scene, write
from start_page import devices
from test_sound_server import output, server  # noqa: F401

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")

TOLERANCE_MS = 20
CLICKS = "media/clicks.wav"


@pytest.fixture
def piece(show):
    click_track.write_clicks(show / CLICKS, seconds=240)
    write(show.scene, click_track.piece(CLICKS))
    return show


@pytest.fixture
def record(limn, server):  # noqa: F811
    def start(sink):
        recorder = Recorder(server, sink)
        limn.cleanup.callback(recorder.close)
        return recorder

    return start


def is_in_step(rpc, recorder, offset_ms=0):
    """Waits for a run of clicks that are all on time, and gives their errors.

    After an underrun the sound is late until the engine learns of it, so a spoilt run is followed by a fresh one.
    """

    def run():
        errors = measure(rpc, recorder, 3)
        print(f"errors in ms, by click: {errors}")
        return all(abs(error + offset_ms) < TOLERANCE_MS for error in errors.values()) and errors

    return eventually(run, "a run of clicks in step")


def falls_silent(recorder):
    """Waits for two clicks' time of silence, all of it recorded from now on."""
    first, frames = len(recorder.samples()), round(2 * PERIOD_S * RATE)
    eventually(lambda: len(new := recorder.samples(first)) > frames and not new[-frames:].any(), "silence")


def health(rpc, key, status):
    rpc.subscribe("connectivity")
    found = rpc.event("connectivity", lambda ports: key in ports and ports[key]["status"] == status)[key]
    rpc.subscribe()
    return found["detail"]


def began_at(rpc):
    """When live's piece was at 0, by its clock as it runs now."""
    frame = eventually(lambda: (frame := watch(rpc)).seconds > 0 and frame, "the piece to run")
    return frame.shown_at - frame.seconds


def is_same_moment(one_s, other_s):
    """A piece's clock follows the card's, which slips at an underrun. So the callers try afresh if it has moved."""
    print(f"the piece's start moved by {1000 * (other_s - one_s):.1f} ms")
    return abs(other_s - one_s) < TOLERANCE_MS / 1000


def test_clicks_fall_on_their_flashes_after_a_seek_a_pause_and_a_kill(limn, piece, server, record):  # noqa: F811
    server.start(*output("PA"))
    pa = record("PA")
    engine = limn.play(piece)
    rpc = engine.connect()
    is_in_step(rpc, pa)
    assert health(rpc, "sound_output", "ok") == "PA"

    rpc("transport.set", leg="live", seek=100.1)
    assert min(is_in_step(rpc, pa)) >= 100 / PERIOD_S

    rpc("transport.set", leg="live", paused=True)
    falls_silent(pa)
    paused_at = watch(rpc).seconds
    rpc("transport.set", leg="live", paused=False)
    assert min(is_in_step(rpc, pa)) >= paused_at // PERIOD_S

    rpc("master.set", name="blackout", value=1)
    falls_silent(pa)
    rpc("master.set", name="blackout", value=0)

    def keeps_time_over_a_kill():
        nonlocal rpc
        engine.wait_until_proven(CLICKS)
        before = began_at(rpc)
        rpc = engine.save_and_kill(rpc)
        return is_same_moment(before, began_at(rpc))

    eventually(keeps_time_over_a_kill, "the piece to keep its time over a kill")
    is_in_step(rpc, pa)
    assert not [problem for problem in problems(engine.log()) if "sound" in problem]


def test_an_offset_sends_the_sound_that_much_earlier(limn, piece, server, record):  # noqa: F811
    server.start(*output("PA"))
    pa = record("PA")
    rpc = limn.play(piece).connect()
    for offset_ms in (60, -60):
        rpc("devices.set", sound_offset_ms=offset_ms)
        is_in_step(rpc, pa, offset_ms)
    assert "from -1000 to 1000" in rpc.refusal("devices.set", sound_offset_ms=5000)


def test_a_piece_plays_on_with_no_device_and_takes_it_up_in_step(limn, piece, server, record):  # noqa: F811
    engine = limn.play(piece, "--sound-output", "pa")
    rpc = engine.connect()
    assert "PulseAudio" in health(rpc, "sound_output", "down")

    server.start(*output("Laptop"))
    laptop = record("Laptop")
    losses = itertools.count(1)

    def keeps_time_over_two_losses():
        began = began_at(rpc)
        for count in itertools.islice(losses, 2):
            eventually(lambda n=count: engine.log().count("live's sound is not heard") == n, "one warning")
            module = server.control("load-module", *f"module-{output('PA')[0]}".split()).stdout.strip()
            health(rpc, "sound_output", "ok")
            is_in_step(rpc, record("PA"))
            server.control("unload-module", module).check_returncode()
            health(rpc, "sound_output", "down")
        return is_same_moment(began, began_at(rpc))

    eventually(keeps_time_over_two_losses, "the piece to keep its time as the device comes and goes")
    assert not laptop.samples().any()


def test_design_is_never_heard_on_the_pa(limn, show, server, record):  # noqa: F811
    server.start(*output("PA"), *output("Phones"))
    server.control("set-default-sink", "PA").check_returncode()
    pa, phones = record("PA"), record("Phones")
    click_track.write_clicks(show / CLICKS, seconds=240)
    engine = limn.play(show)
    rpc = engine.connect()
    assert "sound_output" not in rpc.current("connectivity")
    rpc("scene.load", json=click_track.piece(CLICKS))

    rpc("devices.set", design_output="pa")
    assert "must not reach the audience" in health(rpc, "design_output", "down")
    outputs = devices(rpc, lambda found: found["outputs"])["outputs"]
    assert (outputs["names"], outputs["live"]["name"]) == (["PA", "Phones"], "PA")
    assert "must not reach the audience" in outputs["design"]["problem"]

    rpc("devices.set", design_output="phon")
    eventually(phones.clicks, "design's sound")
    # Live's sound would now go to the phones.
    server.control("set-default-sink", "Phones").check_returncode()
    assert "Phones" in health(rpc, "design_output", "down")
    falls_silent(phones)
    assert not pa.samples().any()

    # The audience hears the piece once it is promoted.
    rpc("devices.set", sound_output="PA")
    health(rpc, "design_output", "ok")
    rpc.cut()
    is_in_step(rpc, pa)


def samples(rpc, start_s, seconds):
    reply = rpc("scene.samples", **{"from": start_s, "seconds": seconds})
    return np.frombuffer(base64.b64decode(reply["pcm_b64"]), "<i2")[::2].astype(int)


def test_design_is_mixed_for_the_app_with_its_clips(limn, piece):
    # The film's picture lasts for two clicks, and its sound for four.
    picture = ["-f", "lavfi", "-i", "color=red:s=16x16:r=8:d=0.5"]
    sound = ["-t", "1", "-i", piece / CLICKS, "-c:a", "pcm_s16le"]
    subprocess.run(["ffmpeg", "-v", "error", *picture, *sound, piece / "media/film.mov"], check=True)
    rpc = limn.play(piece, "--sound-output", "none").connect()
    assert health(rpc, "sound_output", "warn")

    def has_click(heard, number, gain=1):
        return np.abs(heard[: len(click := click_track.click(number))] - gain * click).max() <= 1

    assert has_click(samples(rpc, 0, 0.1), 0) and has_click(samples(rpc, 200, 0.1), 800)
    assert (np.concatenate([samples(rpc, 9, 1.003), samples(rpc, 10.003, 0.997)]) == samples(rpc, 9, 2)).all()
    assert not samples(rpc, 240, 1).any()

    clip = {"clip": "media/film.mov", "start": 2, "sound": 0.5}
    rpc("scene.load", json=scene(binding("film", "videoClip", image=clip) | {"opacity": 0.5}))
    assert not samples(rpc, 0, 2).any()
    assert has_click(samples(rpc, 2, 0.1), 0, 0.25) and has_click(samples(rpc, 3.75, 0.1), 1, 0.25)
    rpc("param.set", binding="film", param="@mute", value=1)
    assert not samples(rpc, 2, 1).any()
