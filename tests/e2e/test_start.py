"""The start page: what it opens, what it refuses, and how shows come and go behind it."""

import contextlib
import http.client
import plistlib
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import shapes
from desktops import need
from harness import TIMEOUT_S, eventually
from PIL import Image
from shows import BLACK, RED
from start_page import StartPage, stand_in
from test_network import UPGRADE, status
from websockets.exceptions import ConnectionClosed

ROOT = Path(__file__).resolve().parents[2]


def test_the_page_keeps_the_guards_and_opens_only_what_the_user_chose(limn, show):
    page = StartPage(limn)
    rpc = page.at_start_page()
    assert "no window system" in page.log()

    assert status(page, {}) == 200
    assert status(page, UPGRADE | {"Origin": f"http://{page.address}"}) == 101
    assert status(page, UPGRADE | {"Origin": "http://example.invalid"}) == 403
    assert status(page, {"Host": f"example.invalid:{page.port}"}) == 403
    assert status(page, {}, "/../examples/tree/scene.json") == 404

    for path in (str(show.scene), str(show.scene.parent), "../show", ""):
        for method in ("start.open", "start.picture", "start.forget"):
            rpc.refusal_for("not_chosen", method, id=path)
        rpc.refusal_for("not_chosen", "start.openExample", name=path)
    for name in ("../out", str(limn.folder / "out"), ".hidden", "..", "", " a", "a\\b", "a\0b", "a" * 201):
        rpc.refusal_for("invalid_params", "start.create", name=name, width=64, height=32)
    rpc.refusal_for("invalid_params", "start.create", name="wall", width=0, height=32)
    rpc.refusal_for("no_scene", "scene.getState")
    assert rpc.ask("network.set", is_shared=True)["error"]["data"]["reason"] == "unknown_method"
    assert not (limn.folder / "home").exists()
    assert rpc("start.list")["recent"] == []

    rpc("start.quit")
    assert page.supervisor.wait(TIMEOUT_S) == 0


def test_a_new_show_is_dark_keeps_its_setup_and_is_among_the_recent_ones(limn):
    page = StartPage(limn)
    name = "-Bay 2 & 'the $wall'"
    page.at_start_page()("start.create", name=name, width=96, height=64)
    rpc = page.in_show()
    folder = limn.folder / "home/limn-shows" / name
    assert rpc("host.state")["setup"] == {"step": "white", "photo": None}
    assert rpc.picture().size == (96, 64)
    rpc.sees("output", BLACK)

    rpc("setup.set", step="photo")
    rpc.refusal_for("not_found", "setup.photo")
    (folder / "photos").mkdir()
    Image.new("RGB", (40, 30), RED).save(folder / "photos/lit.png")
    assert rpc("setup.photo")["width"] == 40
    rpc("setup.set", step="frame")
    Image.new("RGB", (20, 15), RED).save(folder / "photos/day.png")

    rpc = page.close_show()
    [recent] = rpc("start.list")["recent"]
    assert (recent["name"], recent["folder"]) == (name, str(folder.resolve()))
    assert rpc("start.picture", id=recent["id"])["picture"] is None
    rpc.refusal_for("name_taken", "start.create", name=name, width=96, height=64)
    rpc("start.open", id=recent["id"])
    rpc = page.in_show()
    assert rpc("host.state")["setup"] == {"step": "frame", "photo": "photos/lit.png"}
    rpc("setup.set", step="photo")
    assert rpc("host.state")["setup"]["photo"] is None
    rpc("setup.set")
    assert rpc("host.state")["setup"] is None

    rpc = page.close_show()
    rpc("start.forget", id=recent["id"])
    assert rpc("start.list")["recent"] == []
    assert (folder / "scene.json").exists()


def test_a_show_that_cannot_start_says_why_and_a_second_limn_finds_the_first(limn, show):
    good = show.scene.read_text()
    show.scene.write_text('{"version": 2,, }')
    page = StartPage(limn, show.scene.parent)
    failure = page.at_start_page()("start.list")["failure"]
    assert failure["name"] == "show"
    assert "scene.json" in failure["message"]

    show.scene.write_text(good)
    for argv in (["start", show.scene.parent], []):
        second = limn.run(*argv)
        assert (second.returncode, second.stdout) == (0, f"limn is at http://{page.address}/\n")
        page.in_show().sees("output", RED)

    # The show has its supervisor.
    page.show = show
    page.signal_engine().sees("output", RED)
    assert page.close_show()("start.list")["failure"] is None
    page.stop()


def test_a_show_from_a_terminal_is_recent_and_keeps_its_address(limn, show):
    limn.play(show).stop()
    assert not (limn.folder / "state").exists(), "an offscreen run is a script's"
    engine = limn.play_on_desktop(show)
    rpc = engine.connect()
    rpc.refusal_for("invalid", "network.set", is_shared=True)
    rpc.refusal_for("invalid", "show.close")
    assert {key for key, is_set in rpc("devices.get")["flagged"].items() if is_set} == {"sound", "midi"}

    page = StartPage(limn)
    rpc = page.at_start_page()
    [recent] = eventually(lambda: rpc("start.list")["recent"])
    rpc("start.open", id=recent["id"])
    assert "already playing" in page.at_start_page()("start.list")["failure"]["message"]


def test_an_example_opens_as_the_users_own_copy(limn):
    page = StartPage(limn, "--size", "160x90", "--frame-cap-hz", 2)
    rpc = page.at_start_page()
    assert rpc("start.list")["examples"] == ["aqueduct", "facade", "rocks", "tree"]
    rpc("start.openExample", name="rocks")
    assert (
        Path(page.in_show()("scene.getState")["scene_dir"]) == limn.folder.resolve() / "data/limn/demo/rocks"
    )
    rpc = page.close_show()
    assert rpc("start.picture", id=rpc("start.list")["recent"][0]["id"])["picture"]["width"] == 480


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_the_port_is_closed_to_the_network_until_asked_and_then_needs_the_token(limn, show):
    def is_listening_everywhere():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.2", page.port)) == 0

    page = StartPage(limn, show.scene)
    page.show = show
    rpc = page.in_show()
    assert not is_listening_everywhere()
    rpc("network.set", is_shared=True)
    assert is_listening_everywhere()
    rpc = page.signal_engine()
    assert rpc("host.state")["is_shared"]

    hosts = [url.split("/")[2].rpartition(":")[0] for url in rpc("engine.url")["urls"]]
    own = next((host for host in hosts if not host.startswith("127.")), None)
    if not own:
        pytest.skip("this machine has no network address")
    # These requests go to loopback. They come from the machine's own address, so they count as another machine's.
    token = (show.scene.parent / ".wzrd/token").read_text().strip()
    for path, expected in (
        ("/photo.html", 403),
        ("/photo.html?token=", 403),
        (f"/photo.html?token={token}", 200),
    ):
        with contextlib.closing(
            http.client.HTTPConnection("127.0.0.1", page.port, TIMEOUT_S, (own, 0))
        ) as phone:
            phone.request("GET", path)
            assert phone.getresponse().status == expected, path
    tablet = page.open_socket(
        f"/?token={token}", sock=socket.create_connection(("127.0.0.1", page.port), source_address=(own, 0))
    )

    rpc("network.set", is_shared=False)
    assert not is_listening_everywhere()
    with pytest.raises(ConnectionClosed):
        tablet.recv(TIMEOUT_S)
    rpc("network.set", is_shared=True)
    page.close_show()
    assert not is_listening_everywhere()


def test_no_tool_of_the_assistant_names_a_method_of_the_host():
    sources = "".join(file.read_text() for file in (ROOT / "src/control/mcp").iterdir())
    assert '"scene.load"' in sources
    assert not [method for method in shapes.PROTOCOL["host_methods"] if f'"{method}"' in sources]


@pytest.fixture
def prefix(limn):
    """An installation under an awkward path, whose limn only notes its arguments."""
    prefix = limn.folder.resolve() / 'my "limn" $HOME `id`'
    shutil.copytree(ROOT / "packaging/launcher", prefix / "share/limn/launcher")
    (prefix / "bin").mkdir()
    shutil.copy(ROOT / "packaging/add-launcher.sh", prefix / "bin/limn-add-launcher")
    (prefix / "bin/limn").write_text(f'#!/bin/sh\necho "ran $*" >"{limn.folder}/ran"\n')
    (prefix / "bin/limn").chmod(0o755)
    return prefix


def what_ran(limn):
    return eventually(lambda: (limn.folder / "ran").exists() and (limn.folder / "ran").read_text()).strip()


@pytest.mark.skipif(sys.platform != "linux", reason="is for Linux desktops")
def test_the_launcher_is_valid_and_runs_limn(limn, prefix):
    need("desktop-file-validate", "gio")
    subprocess.run([prefix / "bin/limn-add-launcher"], env=limn.environment, check=True)
    launcher = limn.folder / "data/applications/limn-start.desktop"
    checked = subprocess.run(["desktop-file-validate", launcher], capture_output=True, text=True, check=True)
    assert checked.stdout == ""
    environment = limn.environment | {"DBUS_SESSION_BUS_ADDRESS": f"unix:path={limn.folder}/no-bus"}
    subprocess.run(["gio", "launch", launcher, prefix / "bin"], env=environment, check=True)
    assert what_ran(limn) == f"ran start {prefix}/bin"


def test_on_a_mac_the_launcher_is_an_app(limn, prefix):
    stand_in(limn, "uname", "echo Darwin")
    subprocess.run([prefix / "bin/limn-add-launcher", limn.folder], env=limn.environment, check=True)
    contents = limn.folder / "limn.app/Contents"
    info = plistlib.loads((contents / "Info.plist").read_bytes())
    assert Image.open(contents / f"Resources/{info['CFBundleIconFile']}.icns").size == (512, 512)
    subprocess.run([contents / "MacOS" / info["CFBundleExecutable"]], check=True)
    assert what_ran(limn) == "ran"
