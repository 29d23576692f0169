"""Several outputs in real windows, on Xorg under a window manager and on sway. Tests read the screen's own pixels."""

import contextlib
import json
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from desktops import Xorg
from harness import TIMEOUT_S, eventually, near, problems
from shows import BLACK, BLUE, LEFT, RED, RIGHT, WHITE, tint, write
from test_wayland import start_sway

MONITOR, PROJECTOR = (200, 120), (160, 100)
WEST = {"id": "west", "view": [0, 0, 0.4, 1]}
MIDDLE = {"id": "middle", "view": [0.25, 0, 0.75, 1]}
EAST = {"id": "east", "view": [0.6, 0, 1, 1]}


@pytest.fixture
def xorg(limn):
    """A monitor on DUMMY0, and to its right three projectors of one model."""
    xorg = Xorg(limn.cleanup, limn.folder)
    xorg.arrange(DUMMY0=MONITOR, DUMMY1=PROJECTOR, DUMMY2=PROJECTOR, DUMMY3=PROJECTOR)
    for connector in xorg.boxes:
        xorg.plug_in(connector, "Dell" if connector == "DUMMY0" else "EPSON PJ")
    limn.environment |= {"DISPLAY": xorg.variables["DISPLAY"]}
    return xorg


@pytest.fixture
def show(show):
    """Its left half is red, and its right half blue."""
    show.set_scene(tint(RED, "red", LEFT), tint(BLUE, "blue", RIGHT))
    return show


def on(display, output):
    return output | {"display": display}


def set_outputs(show, *outputs):
    write(show / "outputs.json", json.dumps({"version": 1, "outputs": outputs}))


def row_of(picture):
    return [picture.getpixel((x, picture.height // 2)) for x in range(picture.width)]


def places(rpc):
    """For each output, the connector that it is on, or else why it is on none."""
    return {
        each["settings"]["id"]: each["display"]["connector"] if each["display"] else each["problem"]
        for each in rpc("outputs.get")["outputs"]
    }


@contextlib.contextmanager
def watching(sample):
    """Calls `sample` over and over while the block runs. Gives the set of its results."""
    seen, done = {sample()}, threading.Event()

    def watch():
        while not done.wait(0.002):
            seen.add(sample())

    with ThreadPoolExecutor() as pool:
        watcher = pool.submit(watch)
        try:
            yield seen
        finally:
            done.set()
        watcher.result()


def test_three_windows_show_their_parts_and_one_comes_and_goes_while_the_others_miss_no_frame(
    limn, show, xorg
):
    set_outputs(show, on("DUMMY1", WEST), on("DUMMY2", MIDDLE), on("DUMMY3", EAST))
    engine = limn.play_on_desktop(show, "--frame-cap-hz", 30)
    rpc = engine.connect()

    def all_three_blend():
        west, middle, east = (row_of(xorg.picture(f"DUMMY{n}")) for n in (1, 2, 3))
        alone = [(west[40], RED), (middle[64], RED), (middle[96], BLUE), (east[120], BLUE)]
        edges = [west[-1], middle[0], middle[-1], east[0]]
        # Canvas u = 0.325 is half way across the first overlap.
        light = sum(((pixel[0] / 255 + 0.055) / 1.055) ** 2.4 for pixel in (west[130], middle[24]))
        return all(near(*pair) for pair in alone) and max(map(max, edges)) < 40 and abs(light - 1) < 0.05

    def others():
        """Their windows, and the frames that were drawn without them, as of a frame that is yet to come."""
        first = rpc.current("frame_stats")
        skipped = rpc.event("frame_stats", lambda stats: stats["frames"] > first["frames"])["skipped_frames"]
        return [(xorg.window(f"limn: {name}"), skipped[name]) for name in ("west", "east")], skipped["middle"]

    eventually(all_three_blend, "each part")
    xorg.sees({"DUMMY0": WHITE})
    eventually(lambda: places(rpc) == {"west": "DUMMY1", "middle": "DUMMY2", "east": "DUMMY3"}, "the news")
    eventually(lambda: len(xorg.windows("limn backdrop")) == 3, "the backdrops")
    before, skipped_before = eventually(
        lambda: (now := others()) == others() and now, "the windows to settle"
    )

    def beside_the_overlaps():
        """The middle window has the other colour at each of these, so it would be seen if it strayed there."""
        return xorg.picture("DUMMY1").getpixel((95, 50)), xorg.picture("DUMMY3").getpixel((70, 50))

    missed_before = rpc.current("frame_stats")["missed_frames"]
    with watching(beside_the_overlaps) as seen:
        xorg.switch("DUMMY2", is_on=False)
        xorg.sees({"DUMMY0": WHITE, "DUMMY1": RED, "DUMMY3": BLUE})
        eventually(lambda: places(rpc)["middle"] == '"EPSON PJ" at DUMMY2 is off or unplugged', "the news")
        assert rpc.dark_reasons() == []
        xorg.switch("DUMMY2", is_on=True)
        eventually(all_three_blend, "each part")
    assert seen == {(RED, BLUE)}

    after, skipped_after = others()
    # Whether a frame is late depends on the machine's load, so that is reported and not asserted.
    print(f"{rpc.current('frame_stats')['missed_frames'] - missed_before} frames were late")
    assert after == before
    assert skipped_after > skipped_before

    # A desktop may close the gap that a display leaves.
    xorg.arrange(DUMMY0=MONITOR, DUMMY1=PROJECTOR, DUMMY3=PROJECTOR)
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": RED, "DUMMY3": BLUE})
    assert xorg.window("limn: east") == before[1][0]
    assert "restarting" not in engine.log()


def test_a_click_on_one_of_several_outputs_gives_it_the_keyboard_for_quitting(limn, show, xorg):
    set_outputs(show, on("DUMMY1", WEST), on("DUMMY2", EAST))
    engine = limn.play_on_desktop(show, "--preview-window", "--frame-cap-hz", 30)
    xorg.sees({"DUMMY1": RED, "DUMMY2": BLUE})

    def has_keyboard(title):
        return xorg.run("xdotool", "getwindowfocus", "-f").decode().strip() == xorg.window(title)

    for title in ("limn preview.*", "limn: west"):
        xorg.run("xdotool", "mousemove", "--window", xorg.window(title), "10", "10", "click", "1")
        eventually(lambda title=title: has_keyboard(title), f"the keyboard in {title}")
    xorg.run("xdotool", "key", "ctrl+q")
    assert engine.supervisor.wait(TIMEOUT_S) == 0


def test_outputs_wait_for_their_displays_and_keep_them_through_a_restart(limn, show, xorg):
    xorg.arrange(DUMMY0=MONITOR, DUMMY1=PROJECTOR)
    set_outputs(show, on(1, WEST), on(2, EAST))
    doctor = limn.run("doctor", "--scene", show.scene).stdout
    assert '"west" is on "EPSON PJ" at DUMMY1, 160x100 at 60 Hz' in doctor
    assert '"east" waits for a display: no display matches "2"' in doctor
    engine = limn.play_on_desktop(show, "--frame-cap-hz", 30)
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": RED})
    xorg.arrange(DUMMY0=MONITOR, DUMMY1=PROJECTOR, DUMMY2=PROJECTOR)
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": RED, "DUMMY2": BLUE})
    eventually(lambda: len(xorg.windows("limn backdrop")) == 2, "the backdrops")

    # With the supervisor held, the backdrops are seen as they were under the show.
    engine.supervisor.send_signal(signal.SIGSTOP)
    pid = engine.pid()
    os.kill(pid, signal.SIGKILL)
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": BLACK, "DUMMY2": BLACK})
    # The index 1 now means the east projector.
    xorg.switch("DUMMY1", is_on=False)
    engine.supervisor.send_signal(signal.SIGCONT)
    eventually(lambda: engine.pid() != pid, "another engine")
    xorg.sees({"DUMMY0": WHITE, "DUMMY2": BLUE})
    xorg.switch("DUMMY1", is_on=True)
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": RED, "DUMMY2": BLUE})


def test_outputs_are_added_moved_refused_and_removed_while_the_first_plays_on(limn, show, xorg):
    engine = limn.play_on_desktop(show, "--display", "dummy1", "--frame-cap-hz", 30)
    rpc = engine.connect()
    eventually(lambda: {RED, BLUE} <= xorg.colors("DUMMY1"), "the show")
    window = xorg.window("limn")

    set_outputs(show, WEST, EAST)
    eventually(lambda: places(rpc) == {"west": "DUMMY1", "east": "no display is chosen for it"}, "the news")
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": RED, "DUMMY2": WHITE, "DUMMY3": WHITE})
    rpc("outputs.set", outputs=[on("DUMMY1", WEST), on("DUMMY2", EAST)])
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": RED, "DUMMY2": BLUE, "DUMMY3": WHITE})
    rpc("outputs.set", outputs=[on("DUMMY1", WEST), on("DUMMY3", EAST)])
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": RED, "DUMMY2": WHITE, "DUMMY3": BLUE})

    clash = [on("DUMMY1", WEST), on("1", EAST)]
    named = 'output "east" needs a display of its own: "west" is already on "EPSON PJ" at DUMMY1'
    assert named in rpc.refusal("outputs.set", outputs=clash)
    set_outputs(show, *clash)
    assert named in eventually(lambda: rpc("outputs.get")["file_error"], "the news")
    eventually(lambda: places(rpc) == {"west": "DUMMY1", "east": "DUMMY3"}, "the places")

    set_outputs(show, on("DUMMY1", WEST), on("DUMMY3", EAST))
    eventually(lambda: not rpc("outputs.get")["file_error"], "the mended file")
    xorg.run("xrandr", "--output", "DUMMY3", "--same-as", "DUMMY1")
    mirrored = '"EPSON PJ" at DUMMY3 mirrors "EPSON PJ" at DUMMY1, which "west" is on'
    eventually(lambda: places(rpc) == {"west": "DUMMY1", "east": mirrored}, "the news")
    xorg.sees({"DUMMY1": RED})
    assert any(mirrored in line for line in problems(engine.log()))
    xorg.switch("DUMMY3", is_on=True)
    xorg.sees({"DUMMY1": RED, "DUMMY3": BLUE})

    set_outputs(show, on("DUMMY1", WEST))
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": RED, "DUMMY2": WHITE, "DUMMY3": WHITE})
    assert xorg.window("limn: west") == window
    assert "restarting" not in engine.log()


def test_a_list_that_was_refused_for_its_displays_is_not_taken_after_a_restart(limn, show, xorg):
    set_outputs(show, on("DUMMY1", WEST), on("DUMMY2", EAST))
    engine = limn.play_on_desktop(show, "--frame-cap-hz", 30)
    rpc = engine.connect()
    xorg.sees({"DUMMY1": RED, "DUMMY2": BLUE})
    set_outputs(show, on("DUMMY1", WEST), on("1", EAST))
    eventually(lambda: rpc("outputs.get")["file_error"], "the news")

    rpc = engine.save_and_kill(rpc)
    assert "a display of its own" in eventually(lambda: rpc("outputs.get")["file_error"], "the news")
    xorg.sees({"DUMMY1": RED, "DUMMY2": BLUE})
    engine.stop()

    # The computer starts before the projectors.
    xorg.arrange(DUMMY0=MONITOR)
    rpc = limn.play_on_desktop(show, "--frame-cap-hz", 30).connect()
    assert "it was refused" in eventually(lambda: rpc("outputs.get")["file_error"], "the news")
    xorg.arrange(DUMMY0=MONITOR, DUMMY1=PROJECTOR, DUMMY2=PROJECTOR, DUMMY3=PROJECTOR)
    xorg.sees({"DUMMY1": RED, "DUMMY2": BLUE})
    set_outputs(show, on("DUMMY1", WEST), on("DUMMY3", EAST))
    xorg.sees({"DUMMY1": RED, "DUMMY3": BLUE})

    # The one window that is left shows black.
    set_outputs(show, on("DUMMY1", WEST) | {"enabled": False}, on("DUMMY3", EAST))
    xorg.sees({"DUMMY1": BLACK})
    xorg.switch("DUMMY3", is_on=False)
    eventually(lambda: rpc.dark_reasons() == ["no_display"], "the cause")


def test_with_the_flag_windowed_each_output_has_a_window_of_its_views_shape(limn, show, xorg):
    set_outputs(show, on("DUMMY1", WEST), EAST | {"view": [0.75, 0, 1, 0.5]})
    engine = limn.play_on_desktop(show, "--windowed", "--frame-cap-hz", 30)

    def areas():
        counts = {color: count for count, color in xorg.picture("DUMMY0").getcolors(1 << 24)}
        return counts.get(RED), counts.get(BLUE)

    eventually(lambda: areas() == (26 * 32, 16 * 16), "both windows")
    assert xorg.window("limn: west") != xorg.window("limn: east")
    xorg.sees({"DUMMY1": WHITE})
    assert places(engine.connect()) == {"west": None, "east": None}


def test_under_wayland_an_output_out_of_sight_does_not_stop_the_other(limn, show):
    sway = start_sway(limn, 2)
    set_outputs(show, on("HEADLESS-1", WEST), on("HEADLESS-2", EAST))
    engine = limn.play_on_desktop(show)
    sway.sees({"HEADLESS-1": RED, "HEADLESS-2": BLUE})
    rpc = engine.connect()

    sway.command("focus output HEADLESS-1; workspace other")
    eventually(
        lambda: [each["is_showing"] for each in rpc("outputs.get")["outputs"]] == [False, True], "the news"
    )
    rpc.load(tint(BLUE, "blue", LEFT), tint(RED, "red", RIGHT))
    rpc.cut()
    sway.sees({"HEADLESS-1": WHITE, "HEADLESS-2": RED})
    sway.command("workspace back_and_forth")
    sway.sees({"HEADLESS-1": BLUE, "HEADLESS-2": RED})
    assert "restarting" not in engine.log()
