"""Trouble with the machine is told once, and the show goes on where it can."""

import os
import re
import shutil
import signal
import socket
import subprocess
import time

import pytest
from harness import TIMEOUT_S, eventually, is_running, problems, run_argv
from shows import BLUE, GREEN, RED, Show, binding, plain, tint


def operate(rpc):
    """Changes all that the engine saves by itself, and ends with live green."""
    for colour in (BLUE, RED, GREEN):
        rpc.load(tint(colour, "tonight"))
        rpc.cut()
        rpc("alignment.set", flip_v=colour == GREEN)
    rpc("param.set", name="level", value=0.25, leg="live")
    rpc.sees("output", GREEN)


@pytest.mark.parametrize("is_full_at_start", [False, True])
def test_a_full_disk_is_told_once_and_the_show_is_saved_when_there_is_room(disk, limn, is_full_at_start):
    show = Show(disk.root / "show")
    if is_full_at_start:
        disk.fill()
    engine = limn.play(show)
    rpc = engine.connect()
    if not is_full_at_start:
        rpc("session.save")
        disk.fill()
    files = show.user_files()
    operate(rpc)
    for method in ("session.save", "scene.save"):
        assert "No space left" in rpc.refusal_for("system", method)
    assert show.user_files() == files and not list(show.root.rglob("*.tmp"))

    disk.filler.unlink()
    eventually(lambda: "saving works again" in engine.log(), "the saves")
    eventually(lambda: show.json("alignment.json").get("flip_v"), "the alignment")
    eventually(lambda: "tonight" in show.restart_point(), "the restart point")
    assert show.json("session.json")["params"] == {"level": 0.25} and "tonight" in show.text(show.draft)
    (problem,) = problems(engine.log())
    assert "No space left" in problem and "plays on" in problem


def test_a_read_only_folder_is_told_once_and_plays(disk, limn):
    show = Show(disk.root / "show")
    disk.make_read_only()
    engine = limn.play(show)
    rpc = engine.connect()
    operate(rpc)
    for method in ("session.save", "scene.save"):
        assert "read-only" in rpc.refusal_for("system", method).lower()
    engine.stop()
    assert problems(engine.log()) == [f"{show.root}: is read-only; the show plays, and nothing is saved"]


def test_a_deleted_show_plays_on_and_is_not_made_again_until_it_is_put_back(rpc, engine, limn, show):
    backup = shutil.copytree(show.root, limn.folder / "backup", ignore=shutil.ignore_patterns(".wzrd"))
    shutil.rmtree(show.root.rename(limn.folder / "trash"))
    eventually(lambda: "the last good picture plays on" in engine.log(), "the news")
    rpc("param.set", name="level", value=0.25, leg="live")
    assert "folder is gone" in rpc.refusal_for("system", "session.save")
    rpc.cut()
    rpc.sees("output", RED)
    assert not show.root.exists()

    backup.rename(show.root)
    eventually(lambda: show.json("session.json") and show.restart_point(), "the saves")
    assert "already" in limn.run(*run_argv(show)).stderr
    assert sorted(problems(engine.log())) == [
        f"{show.scene}: cannot read it: No such file or directory",
        f"{show.root}: the show's folder is gone; the show plays on, and is saved when it can be",
    ]


def test_an_engine_that_dies_while_its_folder_is_away_waits_for_it(rpc, engine, limn, show):
    pid, away = engine.pid(), limn.folder / "away"
    show.root.rename(away)
    os.kill(pid, signal.SIGKILL)
    eventually(lambda: f"restarting it when {show.root} is back" in engine.log(), "the news")
    away.rename(show.root)
    engine.connect().sees("output", RED)
    assert engine.log().count("restarting") == 1


def test_an_engine_that_cannot_start_does_not_blame_the_look(rpc, engine, show):
    rpc.load(tint(GREEN, "tonight"))
    engine.promote_for_good(rpc, "tonight")
    pid = engine.pid()
    # The engine is frozen, or it would write its state again.
    os.kill(pid, signal.SIGSTOP)
    hidden = {path: path.rename(f"{path}.away") for path in (show / ".wzrd", show.scene)}
    os.kill(pid, signal.SIGKILL)
    eventually(lambda: engine.log().count("could not start") >= 3, "three tries")
    for path, away in hidden.items():
        away.rename(path)
    engine.connect().sees("output", GREEN)
    assert "keeps dying" not in engine.log()


def test_a_busy_osc_port_is_told_once_and_the_show_plays(limn, show):
    with socket.socket(type=socket.SOCK_DGRAM) as taken:
        taken.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        engine = limn.play(show, "--osc-addr", address)
        engine.connect().sees("output", RED)
    (problem,) = problems(engine.log())
    assert address in problem and "plays without audio" in problem


def test_a_port_that_is_taken_during_a_restart_does_not_stop_the_show(rpc, engine):
    usual, pid = engine.port, engine.pid()
    engine.supervisor.send_signal(signal.SIGSTOP)
    os.kill(pid, signal.SIGKILL)

    def take():
        try:
            return socket.create_server(("127.0.0.1", usual))
        except OSError:
            return None

    with eventually(take, "the port"):
        engine.supervisor.send_signal(signal.SIGCONT)
        ports = eventually(lambda: re.findall(r"listening on ws://127\.0\.0\.1:(\d+)\s", engine.log())[1:])
        engine.port = int(ports[0])
        engine.connect().sees("output", RED)
    _, problem = problems(engine.log())
    assert f":{usual}" in problem and "another port" in problem
    engine.port = usual
    eventually(lambda: engine.pid() != pid, "the status")
    engine.signal_engine().sees("output", RED)


def test_a_lost_gpu_is_named(limn, show):
    engine = limn.play(show, LIMN_FAULT="device_loss:1")
    eventually(lambda: "restarting" in engine.log(), "the news")
    cause, remedy = problems(engine.log())[-2:]
    assert cause.startswith("the GPU was lost") and remedy == "the engine lost its GPU; restarting it"


@pytest.mark.skipif(not shutil.which("Xvfb"), reason="needs Xvfb")
@pytest.mark.parametrize("flags", [[], ["--windowed"]], ids=["fullscreen", "windowed"])
def test_the_end_of_the_display_server_is_told_once_and_exits_with_1(limn, show, flags):
    def spawn(argv, **options):
        process = limn.cleanup.enter_context(subprocess.Popen(argv, text=True, **options))
        limn.cleanup.callback(process.terminate)
        return process

    server = spawn(
        ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "128x64x24"], stdout=subprocess.PIPE
    )
    environment = limn.environment | {"DISPLAY": ":" + server.stdout.readline().strip()}
    argv = [arg for arg in run_argv(show, flags=flags) if arg != "--offscreen"]
    supervisor = spawn([limn.program, *argv], env=environment, stderr=subprocess.PIPE)
    pid = eventually(lambda: show.json(".wzrd/status.json").get("pid"), "the show")
    server.terminate()
    log = supervisor.communicate(timeout=TIMEOUT_S)[1]
    assert supervisor.returncode == 1 and "X connection" not in log
    assert problems(log) == ["the display server is gone, so the show stops"]
    eventually(lambda: not is_running(pid), "the engine to end")


def test_a_shader_that_is_saved_while_scene_json_settles_is_not_missed(rpc, show):
    show.set_shader("own", plain(RED))
    show.set_scene(binding("own", "own"))
    eventually(lambda: '"own"' in rpc.text(), "the scene")
    # The watcher waits for as long as the scene is being touched, so the shader's save falls in that wait.
    for touch in range(30):
        show.scene.touch()
        if touch == 20:
            show.set_shader("own", plain(GREEN))
        time.sleep(0.01)
    rpc.sees("design", GREEN)
