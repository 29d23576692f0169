"""The real program at each limit and one past it, within a cap on its memory and CPU time."""

import json
import os
import resource
import subprocess
from functools import cache
from pathlib import Path

import pytest
from harness import Client, halves, near
from PIL import Image
from shows import GREEN, binding, plain, scene, tint, write
from websockets.exceptions import InvalidStatus

MB = 1 << 20
MAX_RESIDENT_MB = 768
MAX_CPU_S = 30


@cache
def cost_factor(program):
    """Sanitisers multiply both costs."""
    content = Path(program).read_bytes()
    return 8 if b"__asan_init" in content or b"__tsan_init" in content else 1


def capped_snapshot(limn, show):
    """The exit code and the log. The picture is still.png in the show."""
    argv = [limn.program, "snapshot", "--scene", show.scene, "--size", "64x32", "--out", show / "still.png"]
    seconds = MAX_CPU_S * cost_factor(limn.program)
    with subprocess.Popen(
        ["sh", "-c", f'ulimit -t {seconds} && exec "$@"', "sh", *argv],
        env=limn.environment,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        log = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    resident_mb = usage.ru_maxrss / (MB if os.uname().sysname == "Darwin" else 1024)
    print(f"{resident_mb:.0f} MB, {usage.ru_utime + usage.ru_stime:.1f} s of CPU, {len(log)} bytes of log")
    assert resident_mb < MAX_RESIDENT_MB * cost_factor(limn.program)
    return os.waitstatus_to_exitcode(status), log


def set_pack(show, regions, size=(64, 32)):
    """Each region is the whole canvas."""
    Image.new("L", size, 255).save(show / "pack/all.png", compress_level=1)
    layers = [{"id": f"r{index}", "mask": "all.png"} for index in range(regions)]
    write(show / "pack/pack.json", json.dumps({"version": 1, "projector_resolution": size, "layers": layers}))


def padded(text, size):
    """With a list of small numbers, which takes far more memory to read than spaces do."""
    head = text[:-1] + ', "notes": ['
    return (head + "0," * ((size - len(head) - 3) // 2) + "0]}").ljust(size)


def scene_bytes(show, count):
    write(show.scene, padded(scene(tint(GREEN)), count))


def manifest_bytes(show, count):
    write(show / "pack/pack.json", padded(show.text("pack/pack.json").strip(), count))


def depth(show, count):
    write(show.scene, scene(tint(GREEN), notes=json.loads("[" * (count - 1) + "]" * (count - 1))))


def shader_bytes(show, count):
    constants = "".join(f"const unused{index:05} = {index:5};\n" for index in range(count // 28))
    show.set_shader("long", (plain(GREEN) + constants).ljust(count))
    show.set_scene(binding("long", "long"))


def bindings(show, count):
    show.set_scene(*(tint(GREEN, f"b{index}") for index in range(count)))


def passes(show, count):
    set_pack(show, 128)
    on_all = (tint(GREEN, f"b{index}") for index in range(count // 128))
    show.set_scene(*on_all, *(tint(GREEN, f"one{index}", {"id": "r0"}) for index in range(count % 128)))


def regions(show, count):
    set_pack(show, count)


def width(show, count):
    set_pack(show, 1, (count, 32))


def height(show, count):
    set_pack(show, 1, (64, count))


LIMITS = [
    (scene_bytes, 8 * MB, "8 MB"),
    (manifest_bytes, 8 * MB, "8 MB"),
    (depth, 64, "64 levels"),
    (shader_bytes, MB // 4, "256 KB"),
    (bindings, 1024, "1024"),
    (passes, 16384, "16384"),
    (regions, 1024, "1024"),
    (width, 16384, "16384"),
    (height, 16384, "16384"),
]


@pytest.mark.parametrize(("make", "maximum", "name"), LIMITS, ids=[row[0].__name__ for row in LIMITS])
def test_a_show_draws_at_a_limit_and_is_refused_one_past_it(limn, show, make, maximum, name):
    show.set_scene(tint(GREEN))
    manifest = show.text("pack/pack.json")
    make(show, maximum)
    code, log = capped_snapshot(limn, show)
    assert code == 0, log[:2000]
    assert all(near(colour, GREEN) for colour in halves(Image.open(show / "still.png")))

    write(show / "pack/pack.json", manifest)
    make(show, maximum + 1)
    code, log = capped_snapshot(limn, show)
    assert code == 1 and f"limit of {name}" in log


def test_a_scene_of_nothing_but_mistakes_gets_a_short_answer(limn, show):
    write(show.scene, scene(tint(GREEN), **{f"k{index}": 0 for index in range(8 * MB // 14 - 100)}))
    code, log = capped_snapshot(limn, show)
    assert code == 0 and "k0" in log and len(log) < MB // 16


def test_a_show_over_the_gpu_budget_is_refused_before_the_memory_is_taken(limn, show):
    set_pack(show, 1, (8192, 8192))
    read = [tint(GREEN, f"b{index}") for index in range(4)]
    show.set_scene(*read, *(binding(f"of {b['id']}", "videoClip", image={"layerRef": b["id"]}) for b in read))
    code, log = capped_snapshot(limn, show)
    assert code == 1 and "GPU memory budget of 2048 MB" in log


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="needs /proc")
def test_64_connections_and_the_largest_message_stay_within_the_cap(limn, rpc, engine):
    seconds = MAX_CPU_S * cost_factor(limn.program)
    resource.prlimit(engine.pid(), resource.RLIMIT_CPU, (seconds, seconds))
    others = [Client(engine.open_socket(compression=None)) for _ in range(63)]
    with pytest.raises(InvalidStatus):
        engine.open_socket()
    for client, size in zip(others, (16 * MB, 16 * MB + 1), strict=False):
        client.socket.send(padded('{"id": 1, "method": "master.list"}', size))
    assert "result" in others[0].reply()
    assert "16 MB" in others[1].reply()["error"]["message"]
    for client in others[2:]:
        client("master.list")
    peak_mb = int(Path(f"/proc/{engine.pid()}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    print(f"{peak_mb:.0f} MB")
    assert peak_mb < MAX_RESIDENT_MB * cost_factor(limn.program) and "restarting" not in engine.log()
