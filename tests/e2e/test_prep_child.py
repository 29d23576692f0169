"""The limn-prep that does an engine's long work: its life, its progress, and cancelling."""

import fcntl
import os
import shutil
import signal
import subprocess

from facade import Facade
from harness import eventually, is_running, reason_of
from mirror import SIZES, Mirror
from packs import files_in

LEFT = [{"region": "left"}]


def prep_children(engine):
    argv = ["pgrep", "-P", str(engine.pid()), "-f", "limn-prep --serve-engine"]
    return [int(pid) for pid in subprocess.run(argv, capture_output=True, check=False).stdout.split()]


def is_zombie(pid):
    """Linux calls a process that early, while its other threads (`l`) still hold its socket open."""
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, check=True).stdout
    return b"Z" in state and b"l" not in state


def frozen_child(engine, rpc):
    """Stops the pack's child, so that the next request stays under way."""
    rpc("pack.select", strokes=LEFT)
    [child] = prep_children(engine)
    os.kill(child, signal.SIGSTOP)
    return child


def test_one_child_stays_and_a_crash_costs_only_the_request_under_way(engine, rpc):
    assert prep_children(engine) == []
    mask = rpc("pack.select", strokes=LEFT)
    [first] = prep_children(engine)
    rpc("pack.edit", action="add", strokes=LEFT)
    rpc.refusal_for("invalid_params", "pack.select", strokes=[{"region": "none"}])
    assert prep_children(engine) == [first]

    os.kill(first, signal.SIGKILL)
    eventually(lambda: is_zombie(first), "the child to die")
    second = frozen_child(engine, rpc)
    under_way, waiting = engine.connect(), engine.connect()
    for client in (under_way, waiting):
        client.send("pack.select", strokes=LEFT)
        rpc.let_others_go_first()
    os.kill(second, signal.SIGKILL)
    assert "limn-prep ended" in under_way.reply()["error"]["message"]
    assert waiting.reply()["result"] == mask


def test_an_idle_child_goes_and_comes_back(limn, show):
    engine = limn.play(show, LIMN_PREP_IDLE_SECONDS="1")
    rpc = engine.connect()
    mask = rpc("pack.select", strokes=LEFT)
    eventually(lambda: not prep_children(engine), "the child to go")
    assert rpc("pack.select", strokes=LEFT) == mask


def test_the_children_go_with_a_killed_engine_and_leave_no_part(limn, show):
    Mirror(limn, fault="hold")
    engine = limn.play(show)
    rpc = engine.connect()
    rpc("pack.select", strokes=LEFT)
    rpc.subscribe("progress")
    engine.connect().send("models.fetch")
    rpc.event("progress", lambda progress: progress["done"] > 0)
    children = prep_children(engine)
    assert len(children) == 2
    engine.signal_engine()
    eventually(lambda: not any(map(is_running, children)), "the children to go")
    assert files_in(limn.folder / "data/limn/models") == {}


def test_a_cancel_ends_even_a_stuck_child_and_what_waits_for_it(engine, rpc, show):
    assert rpc("pack.cancel") == {"ok": True}
    before = files_in(show / "pack")
    child = frozen_child(engine, rpc)
    clients = [engine.connect(), engine.connect()]
    for client in clients:
        client.send("pack.edit", action="add", strokes=LEFT)
    rpc.let_others_go_first()
    assert not any(model["installed"] for model in rpc("models.list")["models"])
    rpc("pack.cancel")
    assert [reason_of(client.reply()) for client in clients] == ["cancelled"] * 2
    assert not is_running(child)
    assert files_in(show / "pack") == before
    assert len(rpc("pack.edit", action="add", strokes=LEFT)["added"]) == 1


def test_a_cancel_is_too_late_for_work_that_is_saving(limn, engine, rpc, show):
    # A save waits for this lock.
    lock = os.open(show / "pack/masks", os.O_RDONLY)
    limn.cleanup.callback(os.close, lock)
    fcntl.flock(lock, fcntl.LOCK_EX)
    saver = engine.connect()
    rpc.subscribe("progress")
    saver.send("pack.edit", action="add", strokes=LEFT, name="kept")
    rpc.event("progress", lambda progress: progress["task"] == "saving")
    [child] = prep_children(engine)
    rpc("pack.cancel")
    os.kill(child, signal.SIGINT)
    fcntl.flock(lock, fcntl.LOCK_UN)
    assert saver.reply()["result"]["added"] == ["kept"]
    rpc.event("progress", lambda progress: progress["task"] is None)


def test_an_agents_region_is_its_own_edit_and_does_not_light_a_dark_show(limn, show):
    # With a pack this large, the watcher sees it saved while limn-prep is still drawing the overview.
    facade = Facade(limn, show, selects="not_yet")
    rpc = facade.rpc
    assert "no_look" in rpc.dark_reasons()
    cut = rpc("pack.edit", action="add", strokes=[{"region": "door_1"}], name="not yet")
    assert cut["on_design"] and cut["added"] == ["not_yet"]
    assert [change["actor"] for change in rpc("changes.list")["entries"]] == ["agent"]
    assert "no_look" in rpc.dark_reasons()


def test_a_download_shows_progress_holds_up_no_tool_and_can_be_cancelled(limn, show, real_models):
    limn.cleanup.callback(shutil.rmtree, limn.folder / "data", ignore_errors=True)
    mirror = Mirror(limn, real_models, fault="hold")
    engine = limn.play(show)
    rpc, fetcher = engine.connect(), engine.connect()
    assert rpc.current("progress") == {"task": None, "done": 0, "total": 0}
    fetcher.send("models.fetch")
    held = {"task": f"downloading {next(iter(SIZES))}", "done": 3, "total": 156}
    rpc.event("progress", held.__eq__)
    rpc("pack.edit", action="add", strokes=LEFT)
    assert not any(model["installed"] for model in rpc("models.list")["models"])
    eventually(lambda: rpc.current("progress") == held, "the download's progress again")

    rpc("pack.cancel")
    assert reason_of(fetcher.reply()) == "cancelled"
    rpc.event("progress", lambda progress: progress["task"] is None)
    assert files_in(limn.folder / "data/limn/models") == {}

    mirror.fault = "refuse"
    assert "--from FOLDER" in rpc.refusal_for("download_failed", "models.fetch")
    mirror.fault = None
    assert all(model["installed"] for model in rpc("models.fetch")["models"])
