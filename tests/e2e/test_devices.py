"""Devices that are chosen in the app, on real desktops and with a real sound server."""

import json
from pathlib import Path

import pytest
from desktops import Sway
from harness import eventually, free_udp_port
from jsonschema import Draft202012Validator
from shows import RED, WHITE, write
from start_page import StartPage, devices, stand_in
from test_displays import MONITOR, PROJECTOR, xorg  # noqa: F401
from test_sound_server import LOW_HZ, hears, microphone, output, server  # noqa: F401

SCHEMA = Draft202012Validator(
    json.loads((Path(__file__).resolve().parents[2] / "schemas/devices.schema.json").read_text())
)
LABEL_FRAME = (92, 214, 232)


def display_named(rpc, name):
    listed = devices(rpc, lambda found: found["displays"])["displays"]
    return next(each for each in listed if each["display"]["name"] == name)


def label_on(desktop, display):
    """The part of a display that is not the white desktop."""
    picture = desktop.picture(display)
    return picture.crop(picture.getchannel("R").point(lambda red: 255 - red).getbbox())


def is_in_window(desktop, display):
    return {RED, WHITE} <= desktop.colors(display)


def test_each_display_shows_its_own_name_while_the_page_asks(limn, xorg):  # noqa: F811
    xorg.arrange(DUMMY0=(640, 400), DUMMY1=(480, 300))
    xorg.run("xdotool", "mousemove", "300", "100")
    page = StartPage(limn)
    rpc = page.at_start_page()
    assert eventually(page.pages_opened) == [f"http://{page.address}/"]
    assert display_named(rpc, "EPSON PJ")["size"] == [480, 300]

    def has_letters(display):
        return {LABEL_FRAME, WHITE} <= {color for _, color in label_on(xorg, display).getcolors(1 << 16)}

    devices(rpc, lambda _: has_letters("DUMMY0") and has_letters("DUMMY1"), names=True)
    first = label_on(xorg, "DUMMY1")
    assert first.size == (240, 150)
    assert label_on(xorg, "DUMMY0").width < 640 / 4, "the browser stays in view"
    xorg.plug_in("DUMMY1", "BenQ")
    devices(rpc, lambda _: label_on(xorg, "DUMMY1") != first and has_letters("DUMMY1"), names=True)
    xorg.run("xdotool", "mousemove", "900", "100")
    devices(rpc, lambda _: label_on(xorg, "DUMMY1").size == (80, 50), names=True)
    rpc.socket.close()
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": WHITE})


def test_under_wayland_the_names_fill_the_displays_for_a_moment(limn):
    sway = Sway(limn.cleanup, 2)
    limn.environment |= sway.variables
    rpc = StartPage(limn).at_start_page()
    displays = ("HEADLESS-1", "HEADLESS-2")
    devices(rpc, lambda _: all(LABEL_FRAME in sway.colors(each) for each in displays), names=True)
    devices(rpc, lambda _: all(sway.colors(each) == {WHITE} for each in displays), names=True)


def test_the_chosen_display_is_followed_and_remembered_and_a_flag_wins(limn, show, xorg):  # noqa: F811
    stand_in(limn, "zenity", f'[ "$1" = --version ] && echo 4.0.0 || echo "{show.scene.parent}"')
    limn.environment["SDL_FILE_DIALOG_DRIVER"] = "zenity"
    page = StartPage(limn)
    page.show = show
    page.at_start_page()("start.browse")
    rpc = page.in_show()
    eventually(lambda: is_in_window(xorg, "DUMMY0"), "a window, since nothing is chosen")

    rpc("devices.set", display=display_named(rpc, "EPSON PJ")["display"])
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": RED})
    xorg.window("limn backdrop")
    SCHEMA.validate(json.loads((limn.folder / "config/limn/devices.json").read_text()))
    rpc = page.close_show()
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": WHITE})

    # While it is off, no other display is taken for it.
    xorg.arrange(DUMMY0=MONITOR)
    gone = devices(rpc, lambda found: len(found["displays"] or []) == 1)
    assert (gone["chosen"]["display"]["name"], gone["displays"][0]["is_chosen"]) == ("EPSON PJ", False)
    page.stop()
    assert (
        '"EPSON PJ" is off or unplugged'
        in limn.run("doctor", "--ws-addr", "127.0.0.1:0", "--osc-addr", "127.0.0.1:0").stdout
    )
    engine = limn.play_on_desktop(show)
    rpc = engine.connect()
    eventually(lambda: rpc.dark_reasons() == ["no_display"], "the news")
    xorg.arrange(DUMMY0=MONITOR, DUMMY1=PROJECTOR)
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": RED})

    # Only its own app moves a running show. The warning shows that the file has been read after the other choice.
    pid, file = engine.pid(), limn.folder / "config/limn/devices.json"
    write(file, json.dumps({"version": 1, "display": "window"}))
    eventually(
        lambda: "window" in (limn.folder / "state/limn/devices.good.json").read_text(), "the good copy"
    )
    write(file, "{")
    eventually(lambda: "devices.json" in engine.log(), "the warning")
    xorg.sees({"DUMMY0": WHITE, "DUMMY1": RED})
    assert engine.pid() == pid
    engine.stop()

    assert limn.play_on_desktop(show, "--display", "dell").connect()("devices.get")["flagged"]["display"]
    xorg.sees({"DUMMY0": RED, "DUMMY1": WHITE})


@pytest.mark.parametrize("is_mirrored", [False, True], ids=["alone", "mirrored"])
def test_the_only_display_is_never_covered_unasked(limn, show, xorg, is_mirrored):  # noqa: F811
    if is_mirrored:
        xorg.arrange(DUMMY0=MONITOR, DUMMY1=MONITOR)
        xorg.run("xrandr", "--output", "DUMMY1", "--same-as", "DUMMY0")
    else:
        xorg.arrange(DUMMY0=MONITOR)
    page = StartPage(limn)
    rpc = page.at_start_page()
    rpc("devices.set", display=display_named(rpc, "Dell")["display"])
    assert rpc("devices.get")["displays"][0]["is_chosen"], "it is never called gone, not even for a moment"
    assert limn.run("start", show.scene).returncode == 0
    eventually(lambda: len(page.pages_opened()) == 2, "the second limn to open the page")
    eventually(lambda: is_in_window(xorg, "DUMMY0"), "a window")

    xorg.run("xdotool", "windowactivate", "--sync", xorg.window("limn"), "key", "F11")
    xorg.sees({"DUMMY0": RED})
    xorg.run("xdotool", "key", "Escape")
    eventually(lambda: is_in_window(xorg, "DUMMY0"), "the window again")
    xorg.run("xdotool", "key", "ctrl+q")
    page.at_start_page()


def test_the_chosen_sound_input_has_a_meter_is_heard_and_is_missed(limn, show, server):  # noqa: F811
    server.start(*output("Quiet"), *microphone("Mic", LOW_HZ))
    page = StartPage(limn, "--osc-addr", f"127.0.0.1:{free_udp_port()}")
    rpc = page.at_start_page()
    assert devices(rpc, lambda found: found["sound"], meter=True)["sound"]["peak"] is None
    rpc("devices.set", sound="Monitor of Quiet")
    devices(rpc, lambda found: found["sound"]["peak"] == 0, meter=True)
    rpc("devices.set", sound="Mic")
    # PulseAudio's sine is at half of full scale.
    devices(rpc, lambda found: found["sound"]["peak"] == pytest.approx(0.5, abs=0.05), meter=True)

    assert limn.run("start", show.scene).returncode == 0
    rpc = page.in_show()
    hears(rpc, "low", "mid")
    assert server.control("unload-module", "module-remap-source").returncode == 0
    devices(rpc, lambda found: found["sound"] and "Mic" not in found["sound"]["inputs"], meter=True)
    rpc.subscribe("connectivity")
    rpc.event("connectivity", lambda inputs: inputs["listener"]["status"] == "down")

    rpc("devices.set", sound=None)
    rpc.event("connectivity", lambda inputs: inputs["listener"]["status"] != "down")
    rpc("devices.set", sound="Monitor of Room")
    hears(rpc, "low", "mid")


def test_the_file_agrees_with_its_schema_and_a_bad_one_is_kept(limn):
    rpc = StartPage(limn).at_start_page()
    file = limn.folder / "config/limn/devices.json"
    rpc("devices.set", midi={"Pads": False, "Keys": True}, display="window")
    chosen = rpc("devices.set", midi={"Keys": None}, sound="")
    assert chosen == {"display": "window", "sound": "", "midi": {"Pads": False}}
    good = json.loads(file.read_text())
    SCHEMA.validate(good)

    bad = [{"display": "left"}, {"display": {"name": ""}}, {"display": {"name": "A", "rank": -1}}]
    bad += [{"sound": 3}, {"sound": "a" * 513}, {"midi": ["Pads"]}, {"midi": {"Pads": "off"}}]
    bad += [{"sound_output": 3}, {"design_output": False}, {"sound_offset_ms": 1001}]
    for change in bad:
        rpc.refusal_for("invalid_params", "devices.set", **change)
    assert json.loads(file.read_text()) == good
    for change in [*bad, {"version": 2}]:
        assert not SCHEMA.is_valid(good | change)
        file.write_text(json.dumps(good | change))
        assert next(iter(change)) in rpc("devices.get")["problem"]

    assert rpc("devices.set", sound=None) == chosen | {"sound": None}
    assert json.loads(file.with_name("devices.json.bad").read_text())["version"] == 2
