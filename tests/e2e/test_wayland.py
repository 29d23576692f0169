"""The show and the saver on headless sway. Each test reads the compositor's own pixels."""

import os
import signal
from pathlib import Path

import pytest
from desktops import SWIFTSHADER, Sway, is_crimson
from harness import TIMEOUT_S, eventually, is_running, problems
from PIL import Image
from shows import BLACK, BLUE, GREEN, RED, WHITE, binding, inline, shader, tint

MONITOR, PROJECTOR = "HEADLESS-1", "HEADLESS-2"


def start_sway(limn, displays, inside=None):
    # The environment's own lavapipe is built without Wayland.
    drivers = [*Path("/usr/share/vulkan/icd.d").glob("lvp_icd.*json"), SWIFTSHADER]
    if not drivers[0].exists():
        pytest.skip("needs mesa-vulkan-drivers or chromium")
    sway = Sway(limn.cleanup, displays, inside)
    sway.variables["VK_DRIVER_FILES"] = str(drivers[0])
    limn.environment |= sway.variables
    return sway


@pytest.fixture
def sway(limn):
    sway = start_sway(limn, 2)
    sway.command(f"focus output {MONITOR}")
    return sway


def test_the_show_has_the_pixels_of_a_still_and_follows_its_display(limn, show, sway):
    show.set_scene(binding("ramp", inline(shader("return vec4(uv, 0.2, 1.0) * mask;"))))
    assert f"at {PROJECTOR}" in limn.run("displays").stdout
    engine = limn.play_on_desktop(show, "--display", PROJECTOR)

    def shows_a_still_of(size):
        file = limn.folder / "still.png"
        assert limn.run("snapshot", "--scene", show.scene, "--out", file, "--size", size).returncode == 0
        still = Image.open(file).convert("RGB").tobytes()
        eventually(lambda: sway.picture(PROJECTOR).tobytes() == still, f"the show at {size}")
        sway.sees({MONITOR: WHITE})

    shows_a_still_of("160x100")
    sway.command(f"output {PROJECTOR} position 0 0 resolution 200x120; output {MONITOR} position 200 0")
    shows_a_still_of("200x120")
    sway.command(f"output {PROJECTOR} scale 2")
    shows_a_still_of("200x120")
    engine.stop()
    assert "restarting" not in engine.log()


def test_a_projector_that_is_off_at_boot_gets_the_show(limn, show):
    sway = start_sway(limn, 0)
    engine = limn.play_on_desktop(show)
    rpc = engine.connect()
    eventually(lambda: rpc.dark_reasons() == ["no_display"], "the news")
    sway.command("create_output")
    sway.sees({"HEADLESS-1": RED})
    assert "restarting" not in engine.log()


def test_a_display_that_is_unplugged_leaves_the_other_alone(limn, show):
    outer = Sway(limn.cleanup, 2)
    sway = start_sway(limn, 2, inside=outer)
    engine = limn.play_on_desktop(show, "--display", "WL-2")
    sway.sees({"WL-1": WHITE, "WL-2": RED})
    outer.command('[title="WL-2"] kill')
    rpc = engine.connect()
    eventually(lambda: rpc.dark_reasons() == ["no_display"], "the news")
    sway.sees({"WL-1": WHITE})
    assert "restarting" not in engine.log()


def test_the_backdrop_covers_the_display_between_engines(limn, show, sway):
    engine = limn.play_on_desktop(show, "--display", PROJECTOR)
    sway.sees({MONITOR: WHITE, PROJECTOR: RED})
    # No engine starts while the show's folder is away.
    pid = engine.pid()
    away = show.root.rename(limn.folder / "away")
    os.kill(pid, signal.SIGKILL)
    sway.sees({MONITOR: WHITE, PROJECTOR: BLACK})
    away.rename(show.root)
    sway.sees({MONITOR: WHITE, PROJECTOR: RED})


def test_a_window_that_is_moved_off_its_display_goes_back(limn, show, sway):
    engine = limn.play_on_desktop(show, "--display", PROJECTOR)
    sway.sees({PROJECTOR: RED})
    sway.command(f'[title="^limn$"] move container to output {MONITOR}')
    eventually(lambda: "left its display" in engine.log(), "the news")
    sway.sees({MONITOR: WHITE, PROJECTOR: RED})


def test_a_show_out_of_sight_does_not_hang(limn, show, sway):
    engine = limn.play_on_desktop(show, "--display", PROJECTOR)
    sway.sees({PROJECTOR: RED})
    sway.command(f"focus output {PROJECTOR}; workspace other")
    rpc = engine.connect()
    eventually(lambda: rpc.dark_reasons() == ["no_display"], "the news")
    rpc.load(tint(GREEN))
    rpc.cut()
    rpc.sees("live", GREEN)
    sway.command("workspace back_and_forth")
    sway.sees({PROJECTOR: GREEN})
    assert "restarting" not in engine.log()


def test_a_covered_preview_window_does_not_hold_up_the_projector(limn, show, sway):
    engine = limn.play_on_desktop(show, "--display", PROJECTOR, "--preview-window")
    rpc = engine.connect()
    rpc.load(tint(GREEN))
    eventually(lambda: GREEN in sway.colors(MONITOR), "the preview")
    sway.sees({PROJECTOR: RED})
    eventually(rpc.draws_design, "the preview to be drawn")

    sway.command(f"focus output {MONITOR}; workspace other")
    eventually(lambda: not rpc.draws_design(), "the preview to rest")
    rpc.cut()
    rpc.load(tint(BLUE))
    sway.sees({MONITOR: WHITE, PROJECTOR: GREEN})
    sway.command("workspace back_and_forth")
    eventually(lambda: BLUE in sway.colors(MONITOR), "the preview")

    sway.command('[title="limn preview"] kill')
    sway.sees({MONITOR: WHITE, PROJECTOR: GREEN})
    assert "restarting" not in engine.log()


def test_the_end_of_the_compositor_is_told_and_exits_with_1(limn, show, sway):
    engine = limn.play_on_desktop(show)
    pid = engine.pid()
    eventually(lambda: {RED} in (sway.colors(MONITOR), sway.colors(PROJECTOR)), "the show")
    sway.server.kill()
    assert engine.supervisor.wait(TIMEOUT_S) == 1
    assert "the display server is gone, so the show stops" in problems(engine.log())
    eventually(lambda: not is_running(pid), "the engine to end")


def test_a_driver_that_lacks_wayland_is_named_as_the_cause(limn, show, sway):
    driver = os.environ.get("VK_DRIVER_FILES", "")
    if "/.env/" not in driver:
        pytest.skip("needs the environment's lavapipe in VK_DRIVER_FILES")
    refused = limn.run("run", "--scene", show.scene, "--no-osc", "--no-midi", VK_DRIVER_FILES=driver)
    assert refused.returncode == 1
    assert problems(refused.stderr)[-1].startswith("no Vulkan driver here can draw under Wayland")


def test_the_saver_covers_every_display_and_one_that_comes_later(limn, sway):
    saver = sway.start(limn.program, "saver", "--preset", "crimson", "--fps", "5")
    eventually(lambda: is_crimson(sway.picture(MONITOR)) and is_crimson(sway.picture(PROJECTOR)), "the saver")
    sway.command("create_output")
    eventually(lambda: is_crimson(sway.picture("HEADLESS-3")), "the saver on the new display")
    saver.terminate()
    assert saver.wait(TIMEOUT_S) == 0
