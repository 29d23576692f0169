"""kill -9 in the middle of saves. LIMN_KILLS=200 makes it a long test, and LIMN_SEED another one."""

import base64
import contextlib
import fcntl
import json
import os
import random
import re
import signal
import subprocess
import time

import pytest
from harness import TIMEOUT_S, eventually, is_running
from PIL import Image
from shows import GREEN, plain, scene, tint
from websockets.exceptions import ConnectionClosed

KILLS = int(os.environ.get("LIMN_KILLS", "8"))
# Each holds the mark of the round that wrote it.
MARKED = [
    "scene.json",
    "alignment.json",
    "playlist.json",
    "cues.json",
    "looks/a.json",
    "effects/own/shader.wgsl",
    "effects/own/descriptor.json",
    "pack/identity.json",
    "media/clip.bin",
]
STATE, GOOD, HISTORY, OBJECTS = ".wzrd", ".wzrd/good", ".wzrd/history", ".wzrd/objects"


def saves(mark):
    """Every kind of save: a method, its params, and the folders that it writes in."""
    playlist = {"version": 1, "$schema": mark, "entries": [{"look": "a", "bars": 99, "fade": 0}]}
    clip = base64.b64encode(mark.encode()).decode()
    return [
        ("scene.load", {"json": scene(tint(GREEN, mark))}, [STATE, GOOD]),
        ("look.save", {"name": "a"}, ["looks", HISTORY]),
        ("scene.save", {}, [".", STATE, HISTORY]),
        ("identity.setGroups", {"labels": {"left": mark}}, ["pack", GOOD]),
        ("cues.set", {"cues": [{"on": {"osc": f"/{mark}"}, "master": "dimmer"}]}, ["."]),
        ("playlist.set", {"playlist": playlist}, ["."]),
        ("media.upload", {"name": "clip.bin", "data_b64": clip, "last": True}, ["media/.uploads"]),
        ("effect.upsert", {"name": "own", "wgsl": f"{plain(GREEN)}// {mark}"}, ["effects/own"]),
        (
            "effect.upsert",
            {"name": "own", "wgsl": f"{plain(GREEN)}// {mark}", "descriptor": {"description": mark}},
            ["effects/own"],
        ),
        ("alignment.set", {"points": [{"id": mark, "dest": [0.5, 0.5]}]}, ["."]),
        ("session.save", {}, []),
        ("param.set", {"name": mark, "value": 1, "leg": "live"}, [".", GOOD]),
        ("promote", {"fade_ms": 0, "quantize": "now"}, [STATE, OBJECTS, GOOD]),
        # This waits for the disk, so the next write is the playlist's, or that at the end of probation.
        ("session.save", {}, []),
        ("master.list", {}, [STATE]),
        ("playlist.start", {}, [STATE, GOOD]),
    ]


def content(file):
    with contextlib.suppress(FileNotFoundError):
        return file.read_bytes()


def temporary_files(show):
    return set(show.root.rglob("*.tmp"))


def check_whole(show, before, mark):
    for name in MARKED:
        if (now := content(show / name)) != before[name]:
            assert mark.encode() in now if name.endswith(".json") else now.endswith(mark.encode()), name
    for file in [*show.root.rglob("*.json"), *show.root.rglob("*.look")]:
        assert json.loads(file.read_bytes()), file
    for file in show.root.rglob("*.jpg"):
        Image.open(file).load()


def start(limn, show):
    (show / "media/clip.bin").unlink(missing_ok=True)
    engine = limn.play(show, "--frame-cap-hz", 20)
    engine.pid()
    assert "good copy" not in engine.log() and "error" not in engine.log()
    rpc = engine.connect()
    rpc("playlist.stop")
    return engine, rpc


def save_all(limn, show, mark):
    engine, rpc = start(limn, show)
    for method, params, _ in saves(mark):
        rpc(method, **params)
    engine.stop()
    assert all(mark.encode() in content(show / name) for name in MARKED)


def set_trap(limn, pid, folder, event):
    """A write is too brief to hit from here, so the kernel itself sends SIGKILL when the folder changes."""
    watched = os.open(folder, os.O_RDONLY)
    limn.cleanup.callback(os.close, watched)
    fcntl.fcntl(watched, fcntl.F_SETOWN, pid)
    fcntl.fcntl(watched, fcntl.F_SETSIG, signal.SIGKILL)
    fcntl.fcntl(watched, fcntl.F_NOTIFY, event)


@pytest.mark.skipif(not hasattr(fcntl, "F_NOTIFY"), reason="needs Linux's directory notifications")
def test_a_kill_during_any_save_leaves_each_file_old_or_new(limn, show):
    rng = random.Random(int(os.environ.get("LIMN_SEED", "0")))
    places = [(index, folder) for index, (_, _, folders) in enumerate(saves("")) for folder in folders]
    # The temporary file is empty; it is full; it has just taken its place; any moment.
    events = [fcntl.DN_CREATE, fcntl.DN_MODIFY, fcntl.DN_RENAME, None]
    cut_short, max_temporary = set(), 0
    save_all(limn, show, "the start.")
    for number in range(KILLS):
        (index, folder), event, mark = rng.choice(places), events[number % len(events)], f"round{number}."
        with limn.cleanup:
            engine, rpc = start(limn, show)
            pid, before = engine.pid(), {name: content(show / name) for name in MARKED}
            for method, params, _ in saves(mark)[:index]:
                rpc(method, **params)
            # Or another engine would mend the files before they are looked at.
            engine.supervisor.send_signal(signal.SIGSTOP)
            if event:
                set_trap(limn, pid, show / folder, event)
            # The trap may spring on a write that is left from the request before.
            with contextlib.suppress(ConnectionClosed):
                for method, params, _ in saves(mark)[index : index + 1 if event else None]:
                    rpc.send(method, **params)
            if not event:
                time.sleep(rng.uniform(0, 0.03))
                os.kill(pid, signal.SIGKILL)
            eventually(lambda pid=pid: not is_running(pid), "the engine to end")
            engine.supervisor.terminate()
            engine.stop(signal.SIGCONT)
        limn.engines.clear()
        check_whole(show, before, mark)
        cut_short |= temporary_files(show)
        max_temporary = max(max_temporary, len(temporary_files(show)))
    names = {re.sub(r"^\d.*Z-.*", "history", file.name.partition(".limn-")[0]) for file in cut_short}
    print(f"{KILLS} kills cut {len(cut_short)} writes short, of {sorted(names)}")
    print(f"at most {max_temporary} temporary files lay about")
    assert cut_short

    save_all(limn, show, "the end.")
    assert not temporary_files(show)


def test_only_temporary_files_whose_writer_is_gone_are_swept(limn, show):
    ended = subprocess.Popen(["true"])
    ended.wait(TIMEOUT_S)
    of_dead, of_living, before_reboot, users = (
        show / f"scene.json.{tag}.tmp"
        for tag in (f"limn-{ended.pid}-0", f"limn-{os.getpid()}-0", f"limn-{os.getpid()}-1", f"{ended.pid}-0")
    )
    for file in (of_dead, of_living, before_reboot, users):
        file.write_text("half")
    for file in (before_reboot, users):
        os.utime(file, (0, 0))
    limn.play(show).stop()
    assert temporary_files(show) == {of_living, users}
