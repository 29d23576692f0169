"""Subscriptions, what the channels say, and a client that stops reading."""

import socket
import time

import pytest
from harness import decode, halves, near
from shows import BLUE, GREEN, RED, SIZE, binding, inline, plain, scene, slider, tint

ON_EVENT = ["hot_reload", "masters", "deck", "changes", "alignment"]
STICKY = [*ON_EVENT, "fps", "audio_freshness", "connectivity"]


def fresh_stats(rpc):
    """The second one, which was certainly made after this call."""
    rpc.subscribe("frame_stats")
    rpc.event("frame_stats")
    return rpc.event("frame_stats")


def test_sticky_channels_replay_after_the_reply_and_at_every_subscribe(rpc, engine):
    rpc.load(tint(GREEN))
    rpc.subscribe(*STICKY)
    last = {channel: rpc.event(channel) for channel in STICKY}

    late = engine.connect()
    for turn in range(2):
        late("telemetry.subscribe", channels=STICKY)
        assert turn > 0 or not late.events
        late.events.clear()
        late("telemetry.channels")
        assert set(late.events) == set(STICKY)
        assert all(list(late.events[channel]) == [last[channel]] for channel in ON_EVENT)


def test_a_subscribe_replaces_the_set_and_an_unsubscribe_empties_it(rpc):
    def heard():
        time.sleep(0.3)
        rpc("telemetry.channels")
        return {channel for channel, payloads in rpc.events.items() if payloads}

    assert heard() == set()
    assert sorted(rpc.subscribe("audio", "no_such_channel")["channels"]) == ["audio", "no_such_channel"]
    rpc.event("audio")
    rpc.subscribe("transport")
    rpc.event("transport")
    assert heard() <= {"transport"}
    rpc("telemetry.unsubscribe", channels=["audio"])
    rpc.events.clear()
    assert heard() == set()
    assert rpc("telemetry.subscribe")["channels"] == []


def test_periodic_channels_keep_coming_and_no_faster_than_their_rates(rpc):
    hertz = {"audio": 30, "transport": 30, "preview": 15, "drivers": 10, "fps": 2, "frame_stats": 2}
    hertz |= {"audio_freshness": 1, "connectivity": 1}
    start = time.monotonic()
    rpc.subscribe(*hertz)
    for channel, rate in hertz.items():
        for _ in range(3):
            last = rpc.event(channel)
        assert len(rpc.events[channel]) <= 1.25 * rate * (time.monotonic() - start), channel
    assert {name: cell["status"] for name, cell in last.items()} == {
        "osc": "down",
        "midi": "down",
        "listener": "ok",
        "file_watcher": "ok",
        "ws": "ok",
    }
    assert rpc.event("audio_freshness") == {"state": "down", "last_packet_ms": 0}
    assert set(rpc.event("audio").values()) == {0}


def test_hot_reload_and_log_report_each_apply(rpc):
    rpc.subscribe("hot_reload", "log")
    first = rpc.event("hot_reload")
    assert [first[key] for key in ("target", "ok", "rev", "actor")] == ["scene", True, 0, "system"]

    reply = rpc.load(binding("lit", inline(plain(GREEN))))
    event = rpc.event("hot_reload")
    assert [event[key] for key in ("target", "ok", "message", "actor")] == ["scene", True, None, "agent"]
    assert [event[key] for key in ("epoch", "rev", "probe")] == [reply["epoch"], 1, reply["probe"]]

    rpc.refusal("scene.load", json=scene(binding("lit", "missing")))
    event = rpc.event("hot_reload")
    assert (event["ok"], event["rev"]) == (False, 1)
    assert "missing" in event["message"]
    line = rpc.event("log", lambda line: "missing" in line["message"])
    assert line["ts_ms"] / 1000 == pytest.approx(time.time(), abs=300)

    rpc("effect.upsert", name="glow", wgsl=plain(BLUE))
    assert rpc.event("hot_reload")["target"] == "effect:glow"
    rpc("identity.setGroups", labels={"left": "door"})
    assert rpc.event("hot_reload")["target"] == "identity"


def test_drivers_and_counts_follow_the_preview_source(rpc):
    rpc.load(
        binding(
            "kick", "flash", base=slider("level", 0.25), envelope={"driver": "audio.band", "band": "low"}
        ),
        tint(BLUE, select={"id": "right"}),
    )
    rpc("param.set", binding="kick", param="envelope", value=0.5)
    rpc.subscribe("drivers")
    row = {"binding_id": "kick", "affects": 2}
    expected = [
        row | {"param_name": "envelope", "source": "audio.band(low)", "value": 0.5, "overridden": True},
        row | {"param_name": "base", "source": "ui.slider(level)", "value": 0.25, "overridden": False},
    ]
    rpc.event("drivers", lambda payload: payload["drivers"] == expected)
    stats = fresh_stats(rpc)
    assert (stats["mask_slice_count"], stats["pass_count"], stats["pipeline_count"]) == (3, 4, 2)

    rpc.subscribe("drivers", "deck")
    assert rpc("preview.setSource", source="live")["source"] == "live"
    rpc.event("deck", lambda deck: deck["preview_source"] == "live")
    rpc.event("drivers", lambda payload: payload["drivers"] == [])
    stats = fresh_stats(rpc)
    assert (stats["mask_slice_count"], stats["pass_count"], stats["pipeline_count"]) == (2, 3, 1)


def test_frame_stats_count_frames_and_time_lives_effects(rpc):
    rpc.load(binding("lit", inline(plain(GREEN), name="glow")), tint(BLUE))
    rpc.cut()
    rpc.load(binding("kick", "flash", base=1))
    first = fresh_stats(rpc)
    later = rpc.event("frame_stats", lambda stats: stats["frames"] > first["frames"])
    assert later["missed_frames"] >= first["missed_frames"]
    assert 0 < later["frame_time_ms_p50"] <= later["frame_time_ms_p95"] <= later["frame_time_ms_p99"]
    assert 0 < later["fps"] < 70
    if later["gpu_ms"] is not None:
        rpc.event("frame_stats", lambda stats: set(stats["gpu_ms_by_effect"]) == {"glow", "tint"})


def test_design_is_drawn_only_while_it_is_watched(rpc, engine):
    def design_is_idle():
        before = fresh_stats(rpc)
        after = rpc.event("frame_stats", lambda stats: stats["frames"] > before["frames"])
        return after["design_frames"] == before["design_frames"]

    rpc.load(tint(GREEN))
    assert design_is_idle()
    viewer = engine.connect()
    viewer.subscribe("preview")
    assert not design_is_idle()
    viewer.socket.close()
    assert design_is_idle()


def test_the_preview_is_design_with_no_masters_or_warp(rpc):
    rpc("master.set", name="brightness", value=0)
    rpc("alignment.set", flip_h=True)
    rpc.load(tint(GREEN, "a", {"id": "left"}), tint(RED, "b", {"id": "right"}))
    rpc.subscribe("preview")
    frame = rpc.event("preview", lambda frame: near(halves(decode(frame["data_b64"]))[0], GREEN, 12))
    image = decode(frame["data_b64"])
    assert (image.format, image.size, (frame["width"], frame["height"])) == ("JPEG", SIZE, SIZE)


def test_pipelines_that_no_plan_uses_are_collected(rpc):
    rpc.load(binding("lit", inline(plain(GREEN))))
    usual = fresh_stats(rpc)["pipelines_alive"]
    for level in range(12):
        rpc.load(binding("lit", inline(plain((level, 0, 0)))))
    rpc.subscribe("frame_stats")
    rpc.event("frame_stats", lambda stats: stats["pipelines_alive"] <= usual)


def test_a_client_that_stops_reading_loses_its_own_telemetry_only(rpc, engine):
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16384)
    narrow.connect(("127.0.0.1", engine.port))
    stalled = engine.connect(sock=narrow, max_queue=1, compression=None)
    stalled.subscribe("alignment", "preview", "audio")

    # Long ids make each event about 20 kB, so that these overflow the kernel's buffers and then the queue.
    sent = 800
    points = [{"id": f"{i:02}" * 100, "dest": [i % 8 / 8, i // 8 / 8], "radius": 0.1} for i in range(64)]
    rpc("alignment.set", points=points)
    before = fresh_stats(rpc)
    rpc.subscribe("alignment")
    for i in range(1, sent + 1):
        colour = rpc("alignment.set", background=f"#{i:06}")["background"]
        rpc.event("alignment", lambda alignment, colour=colour: alignment["background"] == colour)
    assert fresh_stats(rpc)["frames"] > before["frames"]

    assert stalled("alignment.get")["background"] == colour
    assert 0 < len(stalled.events["alignment"]) < sent
    stalled.subscribe("alignment")
    assert stalled.event("alignment")["background"] == colour
