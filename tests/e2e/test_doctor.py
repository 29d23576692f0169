"""`limn doctor`."""

import re
import socket
import sys

import pytest
from harness import free_udp_port

SUBJECTS = {"GPU", "Displays", "Sound", "Speakers", "MIDI", "OSC", "Control", "Models"}
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def examine(limn, *flags, osc_port=None, control_port=0, **variables):
    """The exit code, and each subject's grade with its text."""
    ports = (
        "--osc-addr",
        f"127.0.0.1:{osc_port or free_udp_port()}",
        "--ws-addr",
        f"127.0.0.1:{control_port}",
    )
    done = limn.run("doctor", *ports, *flags, **{"SDL_AUDIO_DRIVER": "dummy"} | variables)
    rows = re.findall(r"^(ok|warning|error) +(\w+) +(.*(?:\n +.*)?)", done.stdout, re.MULTILINE)
    found = {subject: (grade, text) for grade, subject, text in rows}
    assert set(found) == SUBJECTS, done.stdout + done.stderr
    for grade, text in found.values():
        assert ("\n" in text) == (grade != "ok"), "each problem, and nothing else, has a remedy"
    assert done.stdout.endswith("A show can play.\n" if done.returncode == 0 else "A show cannot play.\n")
    return done.returncode, found


def test_a_show_can_play(limn):
    code, found = examine(limn)
    assert code == 0
    assert [found[subject][0] for subject in ("Sound", "Speakers", "OSC", "Control")] == ["ok"] * 4
    assert found["GPU"][0] == ("warning" if "llvmpipe" in found["GPU"][1] else "ok")
    assert found["Models"][0] == "warning" and "limn models fetch" in found["Models"][1]


def test_installed_models_are_found(limn, models):
    assert examine(limn)[1]["Models"] == ("ok", f"installed in {models}")


def test_a_show_can_play_without_sound_or_osc(limn):
    with socket.socket(type=socket.SOCK_DGRAM) as taken:
        taken.bind(("127.0.0.1", 0))
        code, found = examine(limn, osc_port=taken.getsockname()[1], SDL_AUDIO_DRIVER="none")
    assert code == 0
    assert found["Sound"][0] == found["Speakers"][0] == found["OSC"][0] == "warning"
    assert "PipeWire" in found["Sound"][1]
    assert "--osc-addr" in found["OSC"][1]


def test_a_busy_control_port_stops_a_show(limn):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, found = examine(limn, control_port=taken.getsockname()[1])
    assert (code, found["Control"][0]) == (1, "error")
    assert "--ws-addr" in found["Control"][1]


def test_a_missing_display_stops_only_a_show_that_names_it(limn):
    code, found = examine(limn, SDL_VIDEO_DRIVER="dummy")
    assert (code, found["Displays"][0]) == (0, "warning")
    code, found = examine(limn, "--display", "epson", SDL_VIDEO_DRIVER="dummy")
    assert (code, found["Displays"][0]) == (1, "error")


@linux_only
def test_no_gpu_stops_a_show(limn):
    code, found = examine(limn, VK_DRIVER_FILES=str(limn.folder / "none.json"))
    assert (code, found["GPU"][0]) == (1, "error")
    assert "mesa-vulkan-drivers" in found["GPU"][1]
