"""`limn listen`, by itself and under a show."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

import drums
import numpy as np
import pytest
from harness import eventually, free_udp_port, is_running

KITS = {
    "tight": {"seed": 1, "bpm": 124, "kick_hz": 62, "ring_s": 0.05},
    "booming": {"seed": 2, "bpm": 92, "kick_hz": 46, "ring_s": 0.22},
    "fast": {"seed": 3, "bpm": 174, "kick_hz": 55, "ring_s": 0.07},
    "quiet": {"seed": 4, "bpm": 110, "kick_hz": 58, "ring_s": 0.09, "gain": 0.03},
    "over a bass": {"seed": 5, "bpm": 128, "kick_hz": 52, "ring_s": 0.09, "bass": 0.15},
}


@pytest.fixture
def track(tmp_path):
    drums.track(tmp_path / "a beat.wav", **KITS["tight"])
    return tmp_path / "a beat.wav"


@pytest.mark.parametrize("kit", KITS)
def test_kicks_are_found_in_time(limn, tmp_path, kit):
    known = drums.track(tmp_path / "drums.wav", **KITS[kit])
    f_measure, delays = drums.score(limn.onsets(tmp_path / "drums.wav", "low"), known)
    print(f"{kit}: {len(known)} kicks, F {f_measure:.3f}, at worst {1000 * max(delays):.1f} ms late")
    assert f_measure >= 0.95
    assert min(delays) >= 0 and max(delays) < 0.025


@pytest.mark.parametrize("name", ["loop_breakbeat.flac", "loop_compus.flac"])
def test_real_drums_are_heard_where_aubio_hears_them(limn, name):
    file = Path(os.environ.get("LIMN_TEST_DATA", ""), "audio", name)
    if not file.exists() or not shutil.which("aubioonset"):
        pytest.skip("needs aubioonset and $LIMN_TEST_DATA/audio")
    theirs = [float(line) for line in subprocess.check_output(["aubioonset", file], text=True).split()]
    kicks = limn.onsets(file, "low")
    agreed, heard = len(drums.score(kicks, theirs)[1]), len(drums.score(limn.onsets(file), theirs)[1])
    print(
        f"{name}: aubio has {agreed} of limn's {len(kicks)} kicks; limn has {heard} of aubio's {len(theirs)}"
    )
    assert agreed == len(kicks) >= 3
    # aubio also counts ghost notes, which should not flash a building.
    assert heard > len(theirs) / 2


def encoded(source, name, *flags):
    if not shutil.which("ffmpeg"):
        pytest.skip("needs ffmpeg")
    subprocess.run(["ffmpeg", "-v", "error", "-i", source, *flags, source.with_name(name)], check=True)
    return source.with_name(name).read_bytes()


@pytest.mark.parametrize(
    ("suffix", "second"),
    [("mp3", ""), ("mp3", "-ar 48000 -ac 2"), ("aac", "-ar 48000 -ac 2"), ("opus", "")],
)
def test_two_joined_files_are_heard_to_the_end(limn, track, suffix, second):
    joined = track.with_name(f"joined.{suffix}")
    title = ("-metadata", "title=" + "long " * 400)
    joined.write_bytes(encoded(track, f"a.{suffix}") + encoded(track, f"b.{suffix}", *title, *second.split()))
    assert len(limn.onsets(joined, "low")) == pytest.approx(2 * len(limn.onsets(track, "low")), abs=2)


@pytest.mark.parametrize("suffix", ["mp3", "m4a", "flac", "ogg"])
def test_a_damaged_packet_is_skipped(limn, track, suffix):
    data = bytearray(encoded(track, f"whole.{suffix}"))
    middle = len(data) // 2
    data[middle : middle + 600] = np.random.default_rng(1).bytes(600)
    damaged = track.with_name(f"damaged.{suffix}")
    damaged.write_bytes(data)
    whole, found = limn.onsets(track, "low"), limn.onsets(damaged, "low")
    # An Ogg page, which is lost whole, lasts a second.
    assert len(found) >= len(whole) - 3 and found[-1] > whole[-1] - 1.5
    if suffix == "m4a":
        assert limn.run("listen", damaged, "--onsets").stderr.count(f"{damaged.name}: is damaged") == 1


def test_a_show_starts_its_listener_restarts_it_and_ends_it(limn, show, track):
    engine = limn.play(show, "--osc-addr", f"127.0.0.1:{free_udp_port()}", "--listen", track)
    rpc = engine.connect()

    def listeners():
        command = ["pgrep", "-P", str(engine.supervisor.pid), "-f", "until-stdin-closes"]
        return [int(pid) for pid in subprocess.run(command, capture_output=True, check=False).stdout.split()]

    def hears_a_kick():
        rpc.subscribe("audio")
        rpc.event("audio", lambda audio: audio["onset_low"] < 0.3)
        rpc.event("audio", lambda audio: audio["onset_low"] > 0.5 and 0.3 < audio["band_low"] <= 1)

    hears_a_kick()
    (first,) = listeners()
    os.kill(first, signal.SIGKILL)
    (second,) = eventually(lambda: set(listeners()) - {first}, "another listener")
    hears_a_kick()
    engine.supervisor.kill()
    eventually(lambda: not is_running(second), "the listener to end")


def test_a_sound_input_is_heard(limn, show, tmp_path):
    # SDL's disk driver plays raw stereo floats at 48 kHz, once. This tone outlasts the slowest start.
    one_second = np.sin(2 * np.pi * 1000 * np.arange(48000) / 48000).repeat(2) / 2
    np.tile(one_second.astype("<f4"), 120).tofile(tmp_path / "tone.raw")
    disk = {"SDL_AUDIO_DRIVER": "disk", "SDL_AUDIO_DISK_INPUT_FILE": str(tmp_path / "tone.raw")}
    rpc = limn.play(show, "--osc-addr", f"127.0.0.1:{free_udp_port()}", "--listen", **disk).connect()
    rpc.subscribe("audio")
    rpc.event("audio", lambda audio: audio["band_mid"] > 0.3 > audio["band_low"])


def test_no_device_is_a_status_and_a_bad_file_is_named(limn, show, tmp_path):
    engine = limn.play(
        show, "--osc-addr", f"127.0.0.1:{free_udp_port()}", "--listen", SDL_AUDIO_DRIVER="none"
    )
    eventually(lambda: "waiting for a sound input" in engine.log())
    rpc = engine.connect()
    rpc.subscribe("connectivity")
    health = rpc.event("connectivity", lambda health: health["listener"]["status"] == "down")
    assert health["osc"]["status"] == "down" and "no sound system" in health["listener"]["detail"]
    assert rpc.picture().getbbox()

    (tmp_path / "words.wav").write_text("no sound")
    for name in ("words.wav", "missing.wav"):
        done = limn.run("listen", name)
        assert done.returncode == 1 and name in done.stderr
