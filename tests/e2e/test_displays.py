"""Displays that come, go and move, on Xorg under a window manager. Each test reads the screen's own pixels."""

import os
import re
import signal

import pytest
from desktops import SWIFTSHADER, Xorg, is_crimson
from harness import eventually
from shows import BLACK, BLUE, GREEN, RED, WHITE, tint

MONITOR, PROJECTOR = (200, 120), (160, 100)


@pytest.fixture
def xorg(limn):
    """A monitor on DUMMY0, and to its right a projector on DUMMY1."""
    xorg = Xorg(limn.cleanup, limn.folder)
    xorg.arrange(DUMMY0=MONITOR, DUMMY1=PROJECTOR)
    xorg.plug_in("DUMMY0", "Dell")
    xorg.plug_in("DUMMY1", "EPSON PJ")
    limn.environment |= {"DISPLAY": xorg.variables["DISPLAY"]}
    return xorg


def has_had_one_engine(engine):
    return "restarting" not in engine.log()


@pytest.mark.parametrize("flags", [[], ["--display", "epson"]], ids=["primary", "named"])
def test_a_projector_that_is_off_at_boot_gets_the_show(limn, show, xorg, flags):
    xorg.arrange()
    engine = limn.play_on_desktop(show, *flags)
    rpc = engine.connect()
    eventually(lambda: rpc.dark_reasons() == ["no_display"], "the news")
    assert "until one is switched on" in limn.run("displays").stdout
    xorg.arrange(DUMMY1=PROJECTOR)
    xorg.sees({"DUMMY1": RED})
    eventually(lambda: rpc.dark_reasons() == [], "the news")

    # It has become the show's own, for later engines too.
    xorg.arrange(DUMMY0=MONITOR, DUMMY1=PROJECTOR)
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": RED})
    assert has_had_one_engine(engine)
    engine.signal_engine().sees("output", RED)
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": RED})


def test_the_show_follows_a_display_that_moves_or_changes_mode(limn, show, xorg):
    engine = limn.play_on_desktop(show, "--display", "epson")
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": RED})
    for sizes in (
        {"DUMMY1": PROJECTOR, "DUMMY0": MONITOR},
        {"DUMMY0": PROJECTOR, "DUMMY1": PROJECTOR},
        {"DUMMY1": PROJECTOR, "DUMMY0": PROJECTOR},
        {"DUMMY1": (240, 140), "DUMMY0": PROJECTOR},
    ):
        xorg.arrange(**sizes)
        xorg.sees({"DUMMY0": WHITE, "DUMMY1": RED})

    # The cables change places.
    xorg.plug_in("DUMMY1", "Dell")
    xorg.plug_in("DUMMY0", "EPSON PJ")
    xorg.sees({"DUMMY0": RED, "DUMMY1": WHITE})
    assert has_had_one_engine(engine)


def test_a_display_that_is_switched_off_leaves_the_others_alone_and_gets_the_show_back(limn, show, xorg):
    xorg.arrange(DUMMY1=PROJECTOR, DUMMY0=MONITOR)
    engine = limn.play_on_desktop(show, "--display", "epson")
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": RED})
    # The monitor takes the projector's place on the desktop.
    xorg.arrange(DUMMY0=MONITOR)
    rpc = engine.connect()
    eventually(lambda: rpc.dark_reasons() == ["no_display"], "the news")
    xorg.sees({"DUMMY0": WHITE})
    xorg.arrange(DUMMY0=MONITOR, DUMMY1=PROJECTOR)
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": RED})

    xorg.arrange(DUMMY1=PROJECTOR)
    xorg.sees({"DUMMY1": RED})
    assert has_had_one_engine(engine)


@pytest.mark.parametrize(("first", "second"), [(None, None), ("EPSON PJ", "BenQ")], ids=["no name", "spare"])
def test_a_display_is_found_again_by_its_connector(limn, show, xorg, first, second):
    xorg.plug_in("DUMMY1", first)
    assert f"1  {first or 'DUMMY1'}  160x100  60 Hz  at DUMMY1\n" in limn.run("displays").stdout
    engine = limn.play_on_desktop(show, "--display", "1")
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": RED})

    # Another display, which is not the show's, comes meanwhile. So does another engine.
    xorg.arrange(DUMMY0=MONITOR, DUMMY2=PROJECTOR)
    rpc = engine.signal_engine()
    eventually(lambda: rpc.dark_reasons() == ["no_display"], "the news")
    xorg.sees({"DUMMY0": WHITE, "DUMMY2": WHITE})
    xorg.plug_in("DUMMY1", second)
    xorg.arrange(DUMMY0=MONITOR, DUMMY2=PROJECTOR, DUMMY1=MONITOR)
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": RED, "DUMMY2": WHITE})


def test_the_backdrop_covers_the_whole_display_during_a_restart(limn, show, xorg):
    xorg.arrange(DUMMY1=PROJECTOR, DUMMY0=MONITOR)
    engine = limn.play_on_desktop(show, "--display", "epson")
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": RED})
    # With the supervisor held, the backdrop is seen as it was under the show.
    engine.supervisor.send_signal(signal.SIGSTOP)
    os.kill(engine.pid(), signal.SIGKILL)
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": BLACK})
    engine.supervisor.send_signal(signal.SIGCONT)

    def is_back():
        colors = xorg.colors("DUMMY1")
        assert colors <= {BLACK, RED}, "the desktop shows"
        return colors == {RED}

    eventually(is_back, "the show")


def test_a_backdrop_that_comes_late_does_not_cover_the_show(limn, show, xorg):
    engine = limn.play_on_desktop(show, "--display", "epson")
    xorg.sees({"DUMMY1": RED})
    first = xorg.window("limn backdrop")
    engine.supervisor.send_signal(signal.SIGSTOP)
    xorg.plug_in("DUMMY1", "Dell")
    xorg.plug_in("DUMMY0", "EPSON PJ")
    xorg.sees({"DUMMY0": RED, "DUMMY1": BLACK})
    engine.supervisor.send_signal(signal.SIGCONT)
    eventually(lambda: xorg.window("limn backdrop") != first, "another backdrop")
    xorg.sees({"DUMMY0": RED, "DUMMY1": WHITE})


def test_a_lost_window_is_opened_again_by_the_same_engine(limn, show, xorg):
    engine = limn.play_on_desktop(show, "--display", "epson")
    xorg.sees({"DUMMY1": RED})
    # This destroys the window under its swapchain, and does not ask its owner.
    xorg.run("xdotool", "windowclose", xorg.window("limn"))
    eventually(lambda: "was lost" in engine.log(), "the news")
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": RED})
    assert has_had_one_engine(engine)


def test_a_hidden_window_keeps_to_the_frame_cap(limn, show, xorg):
    engine = limn.play_on_desktop(show, "--display", "epson", "--frame-cap-hz", 4)
    xorg.sees({"DUMMY1": RED})
    window = xorg.window("limn")
    xorg.run("xdotool", "windowminimize", window)
    xorg.sees({"DUMMY1": BLACK})
    rpc = engine.connect()
    eventually(lambda: rpc.dark_reasons() == ["no_display"], "the news")
    xorg.run("xdotool", "windowactivate", window)
    xorg.sees({"DUMMY1": RED})
    engine.stop()
    frames, seconds = re.search(r"stopped after (\d+) frames in ([\d.]+) s", engine.log()).groups()
    assert int(frames) <= 4 * float(seconds) + 2


def test_a_covered_preview_window_is_left_alone(limn, show, xorg):
    engine = limn.play_on_desktop(show, "--display", "epson", "--preview-window")
    rpc = engine.connect()
    rpc.load(tint(GREEN))
    eventually(lambda: GREEN in xorg.colors("DUMMY0"), "the preview")
    eventually(rpc.draws_design, "the preview to be drawn")

    cover = xorg.start(limn.program, "pattern", "white", "--display", "dell", "--frame-cap-hz", "2")
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": RED})
    eventually(lambda: not rpc.draws_design(), "the preview to rest")
    rpc.cut()
    rpc.load(tint(BLUE))
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": GREEN})
    cover.terminate()
    eventually(lambda: BLUE in xorg.colors("DUMMY0"), "the preview")


def test_the_saver_follows_the_displays(limn, xorg):
    xorg.arrange(DUMMY0=MONITOR)
    xorg.start(limn.program, "saver", "--preset", "crimson", "--fps", "5")
    eventually(lambda: is_crimson(xorg.picture("DUMMY0")), "the saver")
    xorg.arrange(DUMMY1=PROJECTOR, DUMMY0=MONITOR)
    eventually(lambda: all(is_crimson(xorg.picture(name)) for name in xorg.boxes), "the saver on both")


@pytest.fixture
def two_gpus(limn):
    """The manifests of SwiftShader and of lavapipe."""
    if not SWIFTSHADER.exists() or "VK_DRIVER_FILES" not in os.environ:
        pytest.skip("needs chromium's SwiftShader, and lavapipe in VK_DRIVER_FILES")
    return [str(SWIFTSHADER), os.environ["VK_DRIVER_FILES"]]


def test_a_gpu_that_cannot_present_is_passed_over(limn, show, xorg, two_gpus):
    # The loader decides their order, so this finds the one in which SwiftShader comes first.
    for order in (two_gpus, two_gpus[::-1]):
        limn.environment["VK_DRIVER_FILES"] = ":".join(order)
        if "SwiftShader" in limn.run("pattern", "white", "--offscreen", "--exit-after", 0).stderr:
            break
    else:
        pytest.skip("this Vulkan loader never lists SwiftShader first")
    engine = limn.play_on_desktop(show, "--display", "epson")
    xorg.sees({"DUMMY1": RED})
    assert re.search(r"SwiftShader.* cannot draw to this display", engine.log())
    assert "with llvmpipe" in engine.log()
    children = xorg.run("ps", "-ww", "-o", "args=", "--ppid", str(engine.pid()))
    assert b"--vet-worker llvmpipe" in children

    refused = limn.run("pattern", "white", "--gpu", "swift")
    assert refused.returncode == 1
    assert 'no GPU that matches "swift" can draw to this display' in refused.stderr


def test_a_gpu_is_chosen_by_name(limn, show, two_gpus):
    limn.environment["VK_DRIVER_FILES"] = ":".join(two_gpus)
    for typed, name in (("swiftshader", "SwiftShader"), ("LLVMpipe", "llvmpipe")):
        engine = limn.play(show, "--gpu", typed)
        engine.connect().sees("output", RED)
        assert f"offscreen, with {name}" in engine.log()
        engine.stop()
    refused = limn.run("check", "--scene", show.scene, "--gpu", "voodoo")
    assert refused.returncode == 1
    assert re.search(r'no GPU matches "voodoo"; the GPUs are .*llvmpipe', refused.stderr)
