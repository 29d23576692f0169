"""The process that restarts the engine."""

import signal
import socket

import pytest
from harness import eventually, is_running, run_argv
from shows import GREEN, RED, tint


@pytest.mark.parametrize("fault", ["crash", "device_loss", "stall"])
def test_an_engine_that_fails_is_replaced(limn, show, fault):
    engine = limn.play(show, LIMN_FAULT=f"{fault}:1")
    first = engine.pid()
    eventually(lambda: engine.pid() != first, "another engine")
    engine.connect().sees("output", RED)
    assert engine.log().count("restarting") == 1
    assert not is_running(first)
    engine.stop()


def test_an_engine_that_is_silent_is_killed_and_its_look_is_not_blamed(rpc, engine):
    rpc.load(tint(GREEN, "innocent"))
    engine.promote_for_good(rpc, "innocent")
    for number in (signal.SIGABRT, signal.SIGABRT, signal.SIGSTOP):
        old = engine.pid()
        engine.signal_engine(number).sees("output", GREEN)
        assert not is_running(old)


def test_after_three_crashes_the_look_before_plays(rpc, engine):
    rpc.load(tint(GREEN, "suspect"))
    engine.promote_for_good(rpc, "suspect")
    for colour in (GREEN, GREEN, RED):
        engine.signal_engine(signal.SIGABRT).sees("output", colour)
    assert engine.log().count("restarting") == 3


def test_the_engine_does_not_outlive_the_supervisor(rpc, engine, limn, show):
    pid = engine.pid()
    engine.supervisor.kill()
    eventually(lambda: not is_running(pid), "the engine to end")
    limn.play(show).connect().sees("output", RED)


def test_one_engine_plays_a_folder(rpc, engine, limn, show):
    pid = engine.pid()
    second = limn.run(*run_argv(show))
    assert second.returncode == 1 and "already" in second.stderr
    assert engine.pid() == pid
    rpc.sees("output", RED)


def test_a_busy_port_exits_with_1(limn, show):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        done = limn.run(*run_argv(show, address))
    assert done.returncode == 1
    assert address in done.stderr and "restarting" not in done.stderr
