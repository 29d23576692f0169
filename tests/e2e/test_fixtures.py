"""The picture's light reaches fixtures on loopback. tests/dmx steps through the levels and the flash limit."""

import contextlib
import json
import os
import signal
import socket
import time

import pytest
from assistant import Assistant
from harness import TIMEOUT_S, eventually, problems
from PIL import Image
from shows import BLUE, GREEN, LEFT, RED, RIGHT, binding, inline, playlist, shader, tint, write

FIXTURES = [
    {"id": "door", "type": "rgbw", "universe": 1, "channel": 1, "region": "left"},
    {"id": "tree", "type": "dimmer", "universe": 1, "channel": 5, "point": [0.9, 0.5]},
    {"id": "eaves", "order": "grb", "universe": 1, "channel": 6, "strip": [[0, 0], [1, 0]], "pixels": 2},
]
LIT = [255, 0, 0, 0, 182, 0, 255, 0, 255, 0, 0]
DARK = [0] * len(LIT)


class Node:
    """Takes sACN on a port of its own."""

    def __init__(self, limn):
        self.socket = limn.cleanup.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        self.socket.bind(("127.0.0.1", 0))
        self.send = [{"protocol": "sacn", "host": "127.0.0.1", "port": self.socket.getsockname()[1]}]

    def unread(self):
        packets = []
        self.socket.setblocking(False)
        with contextlib.suppress(BlockingIOError):
            while True:
                packets.append(self.socket.recv(1024))
        return packets

    def until(self, condition):
        """The packets from now until one that fits."""
        deadline = time.monotonic() + TIMEOUT_S
        self.socket.settimeout(TIMEOUT_S)
        packets = [self.socket.recv(1024)]
        while not condition(packets[-1]):
            assert time.monotonic() < deadline, f"the last levels were {levels_of(packets[-1])}"
            packets.append(self.socket.recv(1024))
        return packets

    def gets(self, levels):
        self.unread()
        return self.until(lambda packet: levels_of(packet)[: len(levels)] == levels)[-1]


def levels_of(packet):
    return list(packet[126 : 126 + len(LIT)])


def is_terminated(packet):
    return bool(packet[112] & 0x40)


@pytest.fixture
def node(limn, show):
    node = Node(limn)
    show.set_scene(tint(RED, "a", LEFT), tint(GREEN, "b", RIGHT))
    write(show / "fixtures.json", "// Ours.\n" + json.dumps({"send": node.send, "fixtures": FIXTURES}))
    return node


def test_fixtures_follow_live_with_its_masters_and_go_dark_on_quitting(limn, show, node):
    Image.new("L", (8, 8), 255).save(show / "keep-out.png")
    assert limn.run("check", "--scene", show.scene).returncode == 0
    assert limn.run("snapshot", "--scene", show.scene, "--out", limn.folder / "still.png").returncode == 0
    assert node.unread() == []

    engine = limn.play(show)
    rpc = engine.connect()
    node.gets(LIT)
    rpc.subscribe("fixture_colors")
    assert rpc.event("fixture_colors")["colors"] == {
        "door": "ff0000",
        "tree": "dcdcdc",
        "eaves": "ff000000ff00",
    }
    rpc.subscribe()
    context = Assistant(limn, engine.address)("get_scene_context")
    assert '"door" follows the region "left"; "tree" follows the point 0.90,0.50' in context

    rpc.load(tint(BLUE))
    for name, value, levels in (
        ("brightness", 0.2, [51, 0, 0, 0, 36]),
        ("dimmer", 0.4, [102]),
        ("blackout", 1, DARK),
    ):
        rpc("master.set", name=name, value=value, leg="live")
        node.gets(levels)
        rpc("master.set", name=name, value=0 if name == "blackout" else 1, leg="live")
        node.gets(LIT)
    rpc("alignment.setTestPattern", pattern="grid")
    node.gets(DARK)
    rpc("alignment.setTestPattern", pattern="none")
    rpc.cut()
    node.gets([0, 0, 255, 0, 18])
    assert 'did you mean "door"' in rpc.refusal_for("not_found", "fixtures.identify", id="dor")
    rpc("fixtures.identify", id="door")
    node.until(lambda packet: levels_of(packet)[:5] == [0, 0, 0, 255, 18])

    engine.supervisor.terminate()
    packets = node.until(is_terminated)
    assert [levels_of(packet) for packet in packets[-4:]] == [DARK] * 4
    assert engine.supervisor.wait(TIMEOUT_S) == 0
    assert [is_terminated(packet) for packet in node.unread()] == [True] * 2


def test_fixtures_go_dark_on_quitting_though_the_engine_is_hung(limn, show, node):
    engine = limn.play(show)
    source = node.gets(LIT)[22:38]
    os.kill(engine.pid(), signal.SIGSTOP)
    write(show / "fixtures.json", "{")
    node.unread()
    engine.supervisor.terminate()
    packets = node.until(is_terminated)
    assert [(levels_of(packet), packet[22:38]) for packet in packets[-4:]] == [(DARK, source)] * 4
    assert engine.supervisor.wait(TIMEOUT_S) == 0


def test_with_no_look_the_fixtures_are_sent_dark_until_there_is_one(limn, show, node):
    show.set_scene(binding("broken", "no such effect"))
    rpc = limn.play(show).connect()
    assert "no_look" in rpc.dark_reasons()
    node.gets(DARK)
    rpc.load(tint(RED, "a", LEFT), tint(GREEN, "b", RIGHT))
    rpc.cut()
    node.gets(LIT)


def test_the_last_good_file_stays_in_force_also_after_a_restart(limn, show, node):
    engine = limn.play(show)
    rpc = engine.connect()
    source = node.gets(LIT)[22:38]
    first = rpc("fixtures.get")
    assert first["patch"][2] == {
        "id": "eaves",
        "universe": 1,
        "channel": 6,
        "last_universe": 1,
        "last_channel": 11,
    }

    moved = first["content"] | {"fixtures": [FIXTURES[0] | {"region": "right"}, *FIXTURES[1:]]}
    assert rpc("fixtures.set", content=moved, base_hash=first["hash"])["content"] == moved
    assert show.text("fixtures.json").startswith("// Ours.")
    node.gets([0, 255, 0, 0, 182])
    rpc.refusal_for("stale_rev", "fixtures.set", content=moved, base_hash=first["hash"])
    clash = moved | {"fixtures": [*FIXTURES, FIXTURES[0] | {"id": "new", "channel": 11}]}
    overlap = '"new" overlaps "eaves" at channel 11 of universe 1'
    assert overlap in rpc.refusal_for("invalid_params", "fixtures.set", content=clash)

    rpc.subscribe("fixtures")
    write(show / "fixtures.json", json.dumps(clash))
    assert rpc.event("fixtures", lambda now: overlap in (now["file_error"] or ""))["content"] == moved
    assert any(overlap in problem for problem in problems(engine.log()))
    assert "mend the file" in rpc.refusal(
        "fixtures.set", content=moved, base_hash=rpc("fixtures.get")["hash"]
    )
    checked = limn.run("check", "--scene", show.scene)
    assert checked.returncode == 1 and overlap in checked.stderr
    rpc = engine.save_and_kill(rpc)
    assert node.gets([0, 255, 0, 0, 182])[22:38] == source
    assert show.json("fixtures.json") == clash

    misspelt = moved | {"fixtures": [FIXTURES[0] | {"oder": "grbw"}]}
    assert 'fixtures[0]: unknown key "oder"' in rpc("fixtures.set", content=misspelt)["problems"][0]
    lost = moved | {"fixtures": [FIXTURES[0] | {"region": "lefft"}, *FIXTURES[1:]]}
    (problem,) = rpc("fixtures.set", content=lost)["problems"]
    assert '"door"' in problem and 'did you mean "left"' in problem
    node.gets([0, 0, 0, 0, 182])
    assert json.dumps(clash).encode() in show.history()
    assert problem in limn.run("check", "--scene", show.scene).stderr

    node.unread()
    (show / "fixtures.json").unlink()
    assert levels_of(node.until(is_terminated)[-1]) == DARK
    write(show / "fixtures.json", "{")
    assert eventually(lambda: (now := rpc("fixtures.get"))["file_error"] and now)["patch"] == []


def test_fixtures_follow_a_new_group_the_flash_limit_and_the_hours(limn, show, node):
    show.set_look("calm", tint(BLUE))
    rpc = limn.play(show, TZ="UTC0").connect()
    node.gets(LIT)
    pair = FIXTURES[0] | {"region": {"group": "lamps"}}
    assert rpc("fixtures.set", content={"send": node.send, "fixtures": [pair, FIXTURES[1]]})["problems"]
    rpc("identity.setGroups", groups={"lamps": ["right"]})
    rpc.cut()
    node.gets([0, 255, 0, 0, 182])
    assert rpc("fixtures.get")["problems"] == []

    # The spot is too small for the wall's own limit. The dimmer makes it strobe, since that needs no frames.
    spot = "f32(uv.x > 0.85 && abs(uv.y - 0.5) < 0.1)"
    rpc.load(binding("spot", inline(shader(f"return vec4({spot});"))))
    rpc.cut()
    node.until(lambda packet: levels_of(packet)[1] == 0 and levels_of(packet)[4] == 255)

    def strobes_too_fast():
        for level in (0, 1) * 5:
            rpc("master.set", name="dimmer", value=level, leg="live")
            time.sleep(0.02)
        return rpc.current("deck")["flash_limit"] == "acting"

    eventually(strobes_too_fast, "the flash limit to act")

    rpc.load(tint(RED))
    rpc.cut()
    node.gets([255, 0, 0, 0, 54])
    on, off = (time.strftime("%H:%M", time.gmtime(time.time() + hours * 3600)) for hours in (1, 2))
    rpc("playlist.set", playlist=playlist("calm", hours={"on": on, "off": off}))
    rpc("playlist.start")
    node.gets(DARK)
