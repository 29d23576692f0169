"""Nothing that an author made is lost, and nothing secret is given away."""

import contextlib
import os
import shutil
import signal
import subprocess
import time
from datetime import UTC, datetime, timedelta

import pytest
from harness import TIMEOUT_S, eventually, reason_of, run_argv
from shows import BLUE, GREEN, RED, binding, plain, scene, tint


def test_201_saves_do_not_flush_a_removed_look_or_shader_from_the_history(rpc, show):
    show.set_look("storm", tint(BLUE, "storm"))
    look = (show / "looks/storm.json").read_bytes()
    rpc("look.remove", name="storm")
    rpc("effect.upsert", name="own", wgsl=plain(BLUE))
    rpc("effect.remove", name="own")
    for number in range(202):
        rpc.load(tint(GREEN, f"save {number}"))
        rpc("scene.save")

    assert plain(BLUE).encode() in show.history()
    assert look in show.history()
    assert show.contents(".wzrd/history/*Z-looks-storm.json") == [look]
    versions = show.contents(".wzrd/history/*Z-scene.json")
    assert {scene(tint(GREEN, f"save {number}")).encode() for number in range(181, 201)} <= set(versions)
    assert len(versions) < 40


def test_the_older_versions_of_a_file_are_thinned_by_age(rpc, show):
    history, now = show / ".wzrd/history", datetime.now(UTC)
    history.mkdir(exist_ok=True)
    ages = {"minute": {"minutes": 30}, "hour": {"hours": 20}, "day": {"days": 20}, "month": {"days": 400}}
    ages["newest"] = {"minutes": 2}
    for period, age in ages.items():
        # These 19 versions lie within one minute, and so within one of each longer period.
        for second in range(19):
            moment = (now - timedelta(**age)).replace(second=second)
            file = history / f"{moment:%Y%m%dT%H%M%S.%f}Z-scene.json"
            file.write_text(period)
            os.utime(file, (moment.timestamp(),) * 2)
    rpc.load(tint(GREEN))
    rpc("scene.save")
    counts = {period: show.history().count(period.encode()) for period in ages}
    assert counts == {"newest": 19, "minute": 1, "hour": 1, "day": 1, "month": 1}


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_add_in_a_show_takes_nothing_from_the_engines_folder(rpc, show):
    rpc("engine.url")
    eventually((show / ".wzrd/token").exists, "the token")
    environment = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}

    def git(*argv):
        options = {"cwd": show.root, "env": environment, "capture_output": True, "text": True}
        return subprocess.run(["git", *argv], check=True, **options).stdout

    git("init")
    git("add", ".")
    tracked = git("ls-files").splitlines()
    assert "scene.json" in tracked
    assert [name for name in tracked if name.startswith(".wzrd")] == []


def test_deleting_the_engines_folder_lets_no_second_engine_in_and_loses_no_state(rpc, engine, limn, show):
    rpc.load(tint(GREEN, "tonight"))
    engine.promote_for_good(rpc, "tonight")
    rpc("scene.reload")
    pid = engine.pid()
    # The first engine is frozen for a moment, so that the second finds the folder gone.
    with frozen(pid):
        shutil.rmtree(show / ".wzrd")
        argv = [limn.program, *run_argv(show), "--exit-after", "1"]
        second = subprocess.Popen(argv, env=limn.environment, stderr=subprocess.PIPE, text=True)
        limn.cleanup.callback(second.kill)
        time.sleep(0.5)
    assert "already" in second.communicate(timeout=TIMEOUT_S)[1] and second.returncode == 1

    engine.wait_until_proven("tonight")
    eventually(lambda: show.text(".wzrd/.gitignore").split() == ["*"], ".gitignore")
    assert engine.pid() == pid
    engine.save_and_kill(rpc).sees("output", GREEN)


@contextlib.contextmanager
def frozen(pid):
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


def test_an_upsert_that_a_pull_overtakes_is_on_disk_only_if_it_is_reported_as_applied(rpc, engine, show):
    rpc("effect.upsert", name="own", wgsl=plain(RED))
    rpc.load(binding("lit", "own"))
    rpc.cut()
    author, history = engine.connect(), show / ".wzrd/history"
    history.mkdir(exist_ok=True)
    for turn in range(12):
        before, wgsl = show.text("effects/own/shader.wgsl"), plain((turn, 0, 255))
        stamp = history.stat().st_mtime_ns
        author.send("effect.upsert", name="own", wgsl=wgsl, descriptor={"description": f"turn {turn}"})
        # The old shader goes to the history just before the new one is written. Every third pull comes early.
        deadline = time.monotonic() + (5 if turn % 3 else 0)
        while history.stat().st_mtime_ns == stamp and time.monotonic() < deadline:
            pass
        rpc("pull")
        reason = reason_of(author.reply())
        # This edit is behind the upsert in the queue, so no write of that is still to come.
        rpc("effect.remove", name="absent")
        assert reason in (None, "overtaken")
        assert show.text("effects/own/shader.wgsl") == (before if reason else wgsl), f"turn {turn}: {reason}"
