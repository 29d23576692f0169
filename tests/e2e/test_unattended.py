"""With nobody there, a start or a crash brings back the right show, and a dark wall says why."""

import json
import re
import signal
import socket
import time

import pytest
from controls import CC, NOTE_ON, look_cue, midi, osc
from harness import eventually, problems
from PIL import Image
from shows import (
    BLACK,
    BLUE,
    GREEN,
    HALF,
    LEFT,
    RED,
    RIGHT,
    SIZE,
    WHITE,
    Show,
    binding,
    lamp,
    plain,
    playlist,
    scene,
    slider,
    tint,
    write,
)


@pytest.fixture
def show(show):
    show.set_shader("own", plain(BLUE))
    show.set_look("green", tint(GREEN, "green"))
    show.set_look("blue", binding("blue", "own"))
    show.set_look("white", tint(WHITE, "white"))
    show.set_playlist("green", "blue")
    return show


def play_playlist(limn, show):
    engine = limn.play(show, "--playlist", show / "playlist.json")
    return engine, engine.connect()


def test_a_cold_start_plays_the_playlist_that_was_edited_while_the_engine_ran(limn, show):
    engine, rpc = play_playlist(limn, show)
    rpc.sees("output", GREEN)
    count = rpc.current("library")["playlist"]
    show.set_playlist("white")
    rpc.event("library", lambda library: library["playlist"] > count)
    rpc.keeps_seeing("output", GREEN)
    engine.stop()

    _, rpc = play_playlist(limn, show)
    rpc.sees("output", WHITE)
    assert rpc("playlist.status")["entries"] == 1


def test_a_cold_start_plays_shaders_and_masks_that_changed_meanwhile_and_keeps_its_place(limn, show):
    engine, rpc = play_playlist(limn, show)
    rpc.sees("output", GREEN)
    rpc("playlist.next")
    rpc.sees("output", BLUE)
    engine.stop()

    show.set_shader("own", plain(WHITE))
    engine, rpc = play_playlist(limn, show)
    rpc.sees("output", WHITE)
    engine.stop()

    mask = Image.new("L", SIZE)
    mask.paste(255, (0, 0, 4, 4))
    mask.save(show / "pack/masks/left.png")
    _, rpc = play_playlist(limn, show)
    rpc.sees("output", BLACK, WHITE)
    assert rpc("playlist.status")["index"] == 1


def timed_beats(rpc):
    """Live's beat, between the times just before and after it was read."""
    return time.monotonic(), rpc("transport.set")["live"]["beats"], time.monotonic()


def test_the_tempo_and_the_clocks_outlast_a_crash_and_the_tempo_a_cold_start(rpc, engine, limn, show):
    beats_a_second = 300 / 60 * 8
    rpc("transport.set", bpm=300)
    for leg in ("live", "design"):
        rpc("master.set", name="speed", value=8, leg=leg)
    eventually(lambda: timed_beats(rpc)[1] > 2 * beats_a_second)
    earliest, before, latest = timed_beats(rpc)

    rpc = engine.save_and_kill(rpc)
    rpc.sees("output", RED)
    clocks = rpc("transport.set")
    assert clocks["live"]["bpm"] == clocks["design"]["bpm"] == 300
    assert clocks["design"]["beats"] > before
    first, after, last = timed_beats(rpc)
    assert first - latest - 0.1 < (after - before) / beats_a_second < last - earliest + 0.1

    engine.stop()
    started = time.monotonic()
    rpc = limn.play(show).connect()
    rpc.sees("output", RED)
    _, beats, now = timed_beats(rpc)
    assert beats / beats_a_second < now - started
    assert rpc("transport.set")["live"]["bpm"] == 300


def test_each_controls_last_value_outlasts_a_crash_and_a_cold_start(limn, show, controller):
    show.set_scene(
        lamp("fader", {"driver": "osc.value", "address": "/fader"}, LEFT),
        lamp("wheel", {"driver": "midi.cc", "cc": 1}, RIGHT),
        lamp("key", {"driver": "midi.note", "note": 60, "release": 0.01}, LEFT),
    )
    engine = limn.play(show, *controller.flags)
    rpc = engine.connect()
    for packet in (midi(NOTE_ON, 60), osc("/fader", 0.5), midi(CC, 1, 127)):
        controller.send(packet)
    rpc.sees("output", WHITE)

    # Nobody is there to let go of a note that was held, so it is released.
    engine.save_and_kill(rpc).keeps_seeing("output", (HALF,) * 3, WHITE)
    engine.stop()
    limn.play(show, *controller.flags).connect().keeps_seeing("output", (HALF,) * 3, WHITE)


def test_a_paused_playlist_is_on_the_same_look_after_a_crash(rpc, engine):
    rpc("playlist.start", index=1)
    rpc.sees("output", BLUE)
    paused = rpc("playlist.pause")
    rpc = engine.save_and_kill(rpc)
    rpc.sees("output", BLUE)
    status = eventually(lambda: (status := rpc("playlist.status"))["next"] and status, "the playlist")
    assert [status[key] for key in ("state", "index", "look", "next")] == ["paused", 1, "blue", "green"]
    assert status["progress"] == pytest.approx(paused["progress"], abs=1e-5)
    rpc("playlist.resume")
    rpc.keeps_seeing("output", BLUE)


def test_the_last_good_cues_outlast_a_crash_while_their_file_is_broken(limn, show, controller):
    engine = limn.play(show, *controller.flags)
    rpc = engine.connect()
    rpc("cues.set", cues=[look_cue("green")])
    write(show / "cues.json", '{"cues": [')
    rpc = engine.save_and_kill(rpc)
    assert rpc("cues.get")["cues"] == [look_cue("green")]
    controller.play(rpc, "green")
    assert show.text("cues.json") == '{"cues": ['


def promote_lamp(engine, rpc):
    """The look is in no file of the author's, and only its slider lights it."""
    text = scene(lamp("tonight", slider("level", 0)))
    rpc("scene.load", json=text)
    rpc("param.set", name="level", value=1)
    engine.promote_for_good(rpc, "tonight")
    rpc("scene.reload")
    return text


def test_six_kills_of_a_healthy_engine_cost_neither_its_look_nor_its_sliders(rpc, engine):
    text = promote_lamp(engine, rpc)
    for kill in range(1, 7):
        rpc = engine.save_and_kill(rpc)
        assert rpc.text("live") == text, f"after kill {kill}"
        rpc.sees("output", WHITE)
    assert "keeps dying" not in engine.log()


def test_three_crashes_move_the_look_to_the_history_and_six_drop_the_sliders(rpc, engine, show):
    rpc("param.set", name="earlier", value=1, leg="live")
    text = promote_lamp(engine, rpc)
    # The draft that scene.reload displaced has the same text.
    for file in show.root.glob(".wzrd/history/*"):
        file.unlink()
    for colour in (WHITE, WHITE, RED):
        rpc = engine.save_and_kill(rpc, signal.SIGABRT)
        rpc.sees("output", colour)
    eventually(lambda: text.encode() in show.history(), "the look in the history")

    for sliders in ({"earlier": 1}, {"earlier": 1}, {}):
        rpc = engine.save_and_kill(rpc, signal.SIGABRT)
        rpc.sees("output", RED)
        assert rpc("param.list", leg="live")["sliders"] == sliders


def test_one_crash_during_its_fade_is_evidence_against_a_look_and_a_kill_is_not(rpc, engine, show):
    def fade_to(colour):
        rpc.load(tint(colour, f"to {colour}"))
        rpc("promote", fade_ms=60_000, quantize="now")
        return rpc.text()

    text = fade_to(GREEN)
    rpc = engine.save_and_kill(rpc, signal.SIGABRT)
    rpc.keeps_seeing("output", RED)
    eventually(lambda: text.encode() in show.history(), "the look in the history")

    fade_to(BLUE)
    engine.save_and_kill(rpc).sees("output", BLUE)


def test_a_playlists_look_that_is_merely_killed_on_probation_comes_back(rpc, engine):
    rpc("playlist.start")
    eventually(lambda: "green" in rpc.text("live"))
    rpc = engine.kill_on_probation(rpc)
    rpc.keeps_seeing("output", GREEN)
    status = eventually(lambda: (status := rpc("playlist.status"))["look"] and status, "the playlist")
    assert (status["look"], status["skipped"]) == ("green", [])


def close_for_the_day(rpc):
    hour = time.localtime().tm_hour
    hours = {"on": f"{(hour + 3) % 24}:00", "off": f"{(hour + 4) % 24}:00"}
    rpc("playlist.set", playlist=playlist("green", hours=hours))
    rpc("playlist.start")


DARKENERS = {
    "dimmer": lambda rpc: rpc("master.set", name="dimmer", value=0),
    "blackout": lambda rpc: rpc("master.set", name="blackout", value=True),
    "brightness": lambda rpc: rpc("master.set", name="brightness", value=0, leg="live"),
    "muted": lambda rpc: rpc("param.set", binding="wash", param="@mute", value=1, leg="live"),
    "hours": close_for_the_day,
}


def reasons_in_status(show):
    return [cause["reason"] for cause in show.json(".wzrd/status.json").get("dark", [])]


@pytest.mark.parametrize("reason", DARKENERS)
def test_the_log_the_status_and_limn_check_name_what_holds_the_wall_dark(rpc, engine, limn, show, reason):
    DARKENERS[reason](rpc)
    eventually(lambda: re.search(f"info: the wall is dark: .*{reason}", engine.log()), "the log's line")
    eventually(lambda: reasons_in_status(show) == [reason], "status.json")
    engine.stop()

    checked = limn.run("check", "--scene", show.scene)
    assert checked.returncode == 0
    assert re.search(f"warning: the wall will start dark: .*{reason}", checked.stdout + checked.stderr)

    engine = limn.play(show)
    rpc = engine.connect()
    engine.pid()
    eventually(lambda: reasons_in_status(show) == rpc.dark_reasons() == [reason], "status.json and the deck")
    (cause,) = show.json(".wzrd/status.json")["dark"]
    assert reason in cause["message"]
    assert eventually(lambda: problems(engine.log())) == [f"the wall is dark: {cause['message']}"]
    assert rpc.picture().getbbox() is None


def test_nothing_is_said_to_hold_a_lit_wall_dark(limn, show):
    show.set_scene(binding("lost", "missing"))
    engine = limn.play(show)
    rpc = engine.connect()
    rpc("master.set", name="dimmer", value=0)
    eventually(lambda: sorted(rpc.dark_reasons()) == ["dimmer", "no_look"], "both causes")

    show.set_scene(tint(GREEN))
    eventually(lambda: rpc.dark_reasons() == ["dimmer"], "the mended scene")
    rpc.sees("output", BLACK)
    rpc("master.set", name="dimmer", value=1)
    rpc.sees("output", GREEN)
    eventually(lambda: reasons_in_status(show) == rpc.dark_reasons() == [], "no cause")
    engine.stop()
    checked = limn.run("check", "--scene", show.scene)
    assert "dark" not in (checked.stdout + checked.stderr).replace(str(show.root), "")


def test_a_busy_osc_port_is_tried_again(limn, show, controller):
    write(show / "cues.json", json.dumps({"version": 1, "cues": [look_cue("green")]}))
    with socket.socket(type=socket.SOCK_DGRAM) as taken:
        taken.bind(controller.address)
        engine = limn.play(show, *controller.flags)
        rpc = engine.connect()
        # The engine tries twice in this time, and must say so only once.
        rpc.keeps_seeing("output", RED, seconds=2)
    eventually(lambda: f"OSC: listening on {controller.flags[1]}" in engine.log(), "another try")
    controller.play(rpc, "green")
    assert len(problems(engine.log())) == 1


def test_a_hung_control_thread_is_replaced_and_a_hung_queue_is_warned_of(limn):
    """The four engines hang side by side, since each takes 10 s to be noticed."""
    engines = {
        name: limn.play(Show(limn.folder / name), "--frame-cap-hz", 5, LIMN_FAULT=f"hang_{name}:1")
        for name in ("show", "edit", "bulk", "control")
    }
    control = engines.pop("control")
    eventually(lambda: any("control thread" in line for line in problems(control.log())), "the watchdog")
    control.connect().sees("output", RED)
    assert control.log().count("restarting") == 1

    requests = {
        "show": lambda rpc: rpc.refusal_for("not_found", "look.play", name="absent"),
        "edit": lambda rpc: rpc.load(tint(GREEN)),
        "bulk": lambda rpc: rpc("look.list"),
    }
    for name, engine in engines.items():
        eventually(lambda engine=engine, name=name: f"{name} queue" in engine.log(), f"the {name} queue")
        rpc = engine.connect()
        for other in requests.keys() - {name}:
            requests[other](rpc)
            assert f"{other} queue" not in engine.log()
        rpc.sees("output", RED)
        assert sum(f"{name} queue" in line for line in problems(engine.log())) == 1
