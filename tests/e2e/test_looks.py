"""Saved looks, the playlist and cues."""

import json
import shutil
import subprocess
import time

import pytest
from harness import decode, eventually, free_udp_port, halves, near
from shows import BLACK, BLUE, GREEN, RED, WHITE, binding, plain, scene, slider, tint, write


def entry(look, minutes=10):
    return {"look": look, "minutes": minutes, "fade": 0}


@pytest.fixture
def show(show):
    show.set_shader("own", plain(BLUE))
    write(show / "looks/green.json", scene(tint(GREEN)))
    write(show / "looks/blue.json", scene(binding("lit", "own")))
    write(show / "playlist.json", json.dumps({"entries": [entry("green"), entry("blue")]}))
    return show


def test_a_look_is_saved_with_its_knobs_and_a_thumbnail(rpc, show):
    lamp = binding("lamp", "flash", {"id": "left"}, color="#fff", envelope=0, base=slider("level", 0))
    rpc.load(lamp, tint(GREEN, select={"id": "right"}))
    rpc("param.set", name="level", value=1)
    rpc("param.set", binding="wash", param="@mute", value=1)
    rpc("look.save", name="as written")
    rpc("look.save", name="Süß & <b>", bake_knobs=True)
    assert near(halves(decode(rpc("look.thumbnail", name="Süß & <b>")["data_b64"]))[0], WHITE, 8)
    assert [look["name"] for look in rpc("look.list")["looks"]] == [
        "Süß & <b>",
        "as written",
        "blue",
        "green",
    ]

    rpc("look.play", name="Süß & <b>", fade_ms=0)
    rpc.sees("output", WHITE, BLACK)
    rpc("look.play", name="as written", fade_ms=0)
    rpc.sees("output", BLACK, GREEN)
    rpc("look.load", name="blue")
    rpc.sees("design", BLUE)

    text = (show / "looks/green.json").read_bytes()
    rpc("look.remove", name="green")
    assert text in show.history()
    assert "blue" in rpc.refusal_for("not_found", "look.play", name="green")
    for name in ("../scene", ".wzrd", "", "a" * 65):
        assert "name" in rpc.refusal("look.save", name=name)


def test_the_playlist_skips_bad_entries_and_leaves_design_alone(limn, show):
    write(show / "looks/broken.json", scene(binding("lit", "missing")))
    entries = [entry("green", 0.01), entry("lost"), {"look": "green"}, entry("broken"), entry("blue")]
    write(show / "playlist.json", json.dumps({"entries": entries}))
    engine = limn.play(show, "--playlist", show / "playlist.json")
    rpc = engine.connect()
    rpc.sees("output", BLUE)
    assert [skipped["index"] for skipped in rpc("playlist.status")["skipped"]] == [1, 2, 3]
    eventually(lambda: "skips entries[1]" in engine.log())
    rpc.sees("design", RED)
    assert rpc.rev() == 0


def test_a_promote_pauses_the_playlist(rpc):
    rpc("playlist.start")
    rpc.sees("output", GREEN)
    rpc.cut()
    assert rpc("playlist.status")["state"] == "paused"
    rpc.sees("output", RED)
    rpc("playlist.resume")
    rpc.sees("output", BLUE)


def test_a_running_playlist_ignores_edits_and_goes_on_after_a_restart(engine, rpc, show):
    rpc("playlist.start", index=1)
    rpc.sees("output", BLUE)
    eventually(lambda: show.state().get("playlist", {}).get("step") == 1)
    rpc("effect.upsert", name="own", wgsl=plain(WHITE))
    (show / "looks/green.json").unlink()

    rpc = engine.signal_engine()
    rpc.sees("output", BLUE)
    eventually(lambda: rpc("playlist.status")["look"] == "blue")
    rpc("playlist.next")
    rpc.sees("output", GREEN)
    rpc("playlist.next")
    rpc.sees("output", BLUE)


def test_a_bad_playlist_is_refused_with_its_cause(limn, rpc, show):
    before = show.text("playlist.json")
    assert "19:30" in rpc.refusal("playlist.set", playlist={"hours": {"on": "7pm", "off": "23:00"}})
    assert "minutes" in rpc.refusal("playlist.set", playlist={"entries": [{"look": "green"}]})
    assert show.text("playlist.json") == before
    rpc("playlist.set", playlist={"entries": [entry("gren")]})
    assert 'did you mean "green"' in rpc.refusal("playlist.start")
    assert "gren" in limn.run("check", "--scene", show.scene).stderr


def test_a_cues_look_follows_a_promoted_pack_and_waits_for_the_playlists_hours(limn, show, controller):
    rpc = limn.play(show, *controller.flags).connect()

    def cue():
        rpc.subscribe("cue")
        controller.send(b"/go\0")
        rpc.event("cue")

    write(show / "looks/green.json", scene(tint(GREEN)))
    rpc("cues.set", cues=[{"on": {"osc": "/go"}, "look": "green", "fade": 0}])
    rpc("pack.edit", action="remove", ids=["left"])
    rpc.cut()
    eventually(lambda: cue() or halves(rpc.picture()) == (BLACK, GREEN), "the look, on the new pack")

    hour = time.localtime().tm_hour
    hours = {"on": f"{(hour + 3) % 24}:00", "off": f"{(hour + 4) % 24}:00"}
    rpc("playlist.set", playlist={"hours": hours, "entries": [{"look": "green", "bars": 4}]})
    assert rpc("playlist.start")["state"] == "off"
    cue()
    assert rpc("playlist.status")["state"] == "off"


def test_cues_from_oscsend_drive_inputs_start_looks_and_set_masters(limn, show):
    if not shutil.which("oscsend"):
        pytest.skip("needs liblo's oscsend")

    def lamp(region, driver):
        return binding(region, "flash", {"id": region}, color="#fff", base=0, envelope=driver)

    show.set_scene(
        lamp("left", {"driver": "osc.value", "address": "/fader/1"}),
        lamp("right", {"driver": "midi.note", "note": 60, "release": 0.01}),
    )
    write(
        show / "looks/struck.json",
        scene(lamp("left", {"driver": "osc.trigger", "address": "/hit", "decay": 1e5})),
    )
    port = free_udp_port()
    engine = limn.play(show, "--osc-addr", f"127.0.0.1:{port}")
    rpc = engine.connect()

    def send(*argv):
        subprocess.run(["oscsend", "127.0.0.1", str(port), *argv], check=True)

    send("/fader/1", "f", "1")
    rpc.sees("output", WHITE, BLACK)
    send("/midi", "m", "00903c7f")
    rpc.sees("output", WHITE)
    send("/midi", "m", "00903c00")
    rpc.sees("output", WHITE, BLACK)

    cues = [
        {"on": {"osc": "/go"}, "look": "struck", "fade": 0},
        {"on": {"note": 36}, "look": "green", "fade": 0},
        {"on": {"cc": 7}, "master": "dimmer"},
    ]
    rpc("cues.set", cues=cues)
    assert "dimmer" in rpc.refusal("cues.set", cues=[{"on": {"cc": 7}, "master": "dimer"}])
    send("/go")
    rpc.sees("output", BLACK)
    send("/hit")
    rpc.sees("output", WHITE, BLACK)

    engine.wait_until_proven("/hit")
    rpc = engine.signal_engine()
    assert rpc("cues.get")["cues"] == cues
    send("/midi", "m", "0099247f")
    rpc.sees("output", GREEN)
    send("/midi", "m", "00b00700")
    rpc.sees("output", BLACK)
