"""The method table as a whole, the envelope, and requests that are wrong."""

import json
import re
import socket
from pathlib import Path

import pytest
import shapes
from harness import free_udp_port
from shows import GREEN, RED, binding, inline, plain, scene, shader, tint

MANUAL = Path(__file__).resolve().parents[2] / "docs/protocol.md"


def documented(heading):
    """The names in the first cells of the table under one heading of the manual."""
    section = MANUAL.read_text().split(f"\n## {heading}\n")[1].split("\n#")[0]
    return re.findall(r"^\| `([\w.]+)` \|", section, re.MULTILINE)


def test_the_manual_lists_the_engines_methods_and_channels(rpc):
    assert sorted(documented("Methods")) == sorted(rpc("rpc.methods")["methods"])
    assert sorted(documented("Channels")) == sorted(rpc("telemetry.channels")["channels"])


def test_every_method_answers_and_every_channel_speaks_in_its_exact_shape(limn, show):
    osc = ("127.0.0.1", free_udp_port())
    rpc = limn.play(show, "--osc-addr", f"127.0.0.1:{osc[1]}").connect()
    methods = rpc("rpc.methods")["methods"]
    channels = rpc("telemetry.channels")["channels"]
    assert channels == list(shapes.PAYLOADS)
    rpc.subscribe(*channels)

    rpc("hello", actor="ui")
    rpc("engine.url")
    rpc("pack.info")
    rpc("identity.setGroups", labels={"left": "west wall"})
    rpc("wgsl.validate", source=plain(GREEN))
    rpc("effect.upsert", name="glow", wgsl=plain(GREEN))
    rpc("effect.describe")
    rpc.load(binding("lit", "glow"), binding("kick", "flash"))
    rpc.refusal("scene.load", json=scene(binding("lit", "missing")))
    rpc("scene.getState")
    rpc("scene.save")
    rpc("scene.reload")
    rpc("changes.list")
    rpc("pull")
    rpc("effect.remove", name="glow")
    rpc("preview.setSource", source="live")
    rpc("probe.setThresholds", **rpc("probe.getThresholds"))
    rpc("param.set", name="level", value=0.5)
    rpc("param.list")
    rpc("master.set", name="speed", value=2)
    rpc("master.list")
    rpc("transport.set", bpm=100)
    rpc("promote")
    rpc("session.save")
    rpc("output.snapshot", source="output")
    rpc("alignment.set", points=[{"dest": [0.5, 0.5]}])
    rpc("alignment.setTestPattern", pattern="grid")
    rpc("alignment.get")
    rpc("alignment.reset")
    rpc("alignment.setScanPattern", pattern="none")
    for method in (
        "pack.masks",
        "pack.surface",
        "pack.map",
        "scene.frame",
        "preview.stream",
        "alignment.getField",
    ):
        rpc(method)
    rpc("scene.contactSheet", times=[0])
    rpc("effect.thumbnail", name="fire")
    rpc("media.upload", name="empty.mov", data_b64="", last=True)
    rpc("media.list")
    rpc.load(binding("kick", "flash"))
    for verb in ("save", "thumbnail", "load", "play"):
        rpc(f"look.{verb}", name="one")
    rpc("look.list")
    rpc("playlist.set", playlist={"entries": [{"look": "one", "bars": 4}]})
    for verb in ("get", "start", "status", "next", "pause", "resume", "stop"):
        rpc(f"playlist.{verb}")
    rpc("look.remove", name="one")
    rpc("cues.set", cues=[{"on": {"cc": 7}, "master": "dimmer"}])
    rpc("cues.get")
    rpc("pack.select", strokes=[{"region": "left"}])
    rpc("pack.edit", action="add", strokes=[{"region": "left"}])
    rpc("pack.import", labels="pack/masks/left.png")
    with socket.socket(type=socket.SOCK_DGRAM) as sender:
        sender.sendto(b"/go\0", osc)
    for channel in channels:
        rpc.event(channel)
    rpc("telemetry.unsubscribe")

    assert rpc.answered == set(methods) == set(shapes.RESULTS)


def test_the_envelope_is_lenient(engine):
    rpc = engine.connect(path="/any/path?x=1")
    rpc.socket.send('{"method": "master.list"}')
    reply = rpc.reply()
    assert reply["id"] is None and "result" in reply

    rpc.socket.send(b'{"id": 1, "method": "pull"}')
    request = {"jsonrpc": "9", "id": "two", "method": "param.list", "params": {"extra": 1}, "more": 2}
    rpc.socket.send(json.dumps(request))
    assert rpc.reply()["id"] == "two"
    rpc.socket.send('{"id": 3, "method": "param.list", "params": null}')
    assert rpc.reply()["result"]["leg"] == "design"
    assert rpc.rev() == 0


def test_a_connections_requests_are_answered_in_order(rpc):
    text = scene(binding("lit", inline(plain(GREEN))))
    sent = [rpc.send("scene.load", json=text), rpc.send("scene.getState")]
    sent += [rpc.send("param.set", name="level", value=i) for i in range(200)]
    replies = [rpc.reply() for _ in sent]
    assert [reply["id"] for reply in replies] == sent
    assert replies[1]["result"]["json"] == text
    assert rpc("param.list")["sliders"] == {"level": 199}


def test_a_message_that_is_no_request_gets_an_error(rpc):
    before = rpc.state()
    deep = '{"id": 1, "method": "pull", "params": {"x": ' + "[" * 100_000 + "]" * 100_000 + "}}"
    batch = '[{"id": 1, "method": "pull"}]'
    for text in ["", "{", "pull", "null", "7", "{}", '{"id": 1}', '{"method": 5}', batch, deep]:
        rpc.socket.send(text)
        reply = rpc.reply()
        assert (reply["id"], reply["error"]["code"]) == (None, -32700), text[:50]
    assert "64" in reply["error"]["message"]
    assert rpc.state() == before


def test_an_unknown_method_gets_the_nearest_name(rpc):
    error = rpc.ask("param.sett", name="level", value=1)["error"]
    assert error["code"] == -32601
    assert re.search(r"param\.set\b", error["message"])


# The method, its params, and a word by which the error says what to send instead.
BAD_PARAMS = [
    ("hello", {}, "actor"),
    ("hello", {"actor": "boss"}, "agent"),
    ("changes.list", {"since_rev": "two"}, "since_rev"),
    ("identity.setGroups", {}, "groups"),
    ("identity.setGroups", {"groups": {"crown": "left"}}, "crown"),
    ("scene.getState", {"leg": "both"}, "design"),
    ("scene.load", {}, "json"),
    ("scene.load", {"json": {"version": 1}}, "string"),
    ("scene.load", {"json": scene(), "base_rev": "0"}, "base_rev"),
    ("scene.save", {"bake_knobs": "yes"}, "bake_knobs"),
    ("promote", {"fade_ms": -1}, "fade_ms"),
    ("promote", {"quantize": "beat"}, "bar"),
    ("preview.setSource", {"source": "output"}, "design"),
    ("probe.setThresholds", {"a_ms": 5}, "b_ms"),
    ("effect.upsert", {"name": "glow"}, "wgsl"),
    ("effect.remove", {}, "name"),
    ("effect.describe", {"name": 7}, "name"),
    ("wgsl.validate", {}, "source"),
    ("param.set", {"value": 1}, "name"),
    ("param.set", {"name": "level"}, "value"),
    ("param.set", {"name": "level", "value": "loud"}, "number"),
    ("param.set", {"name": "level", "value": 1, "leg": "stage"}, "live"),
    ("param.set", {"binding": "wash", "value": 1}, "param"),
    ("param.list", {"leg": 1}, "leg"),
    ("master.set", {"name": "brightnes", "value": 1}, "brightness"),
    ("master.set", {"name": "speed"}, "value"),
    ("transport.set", {"bpm": "fast"}, "bpm"),
    ("output.snapshot", {"source": "wall"}, "output"),
    ("output.snapshot", {"source": "live", "width": 100_000}, "8192"),
    ("output.snapshot", {"source": "live", "width": -1}, "width"),
    ("alignment.set", {"corners": [[0, 0], [1, 0], [1, 1]]}, "4"),
    ("alignment.set", {"enabled": False, "fit": "squash"}, "stretch"),
    ("alignment.setTestPattern", {"pattern": "bars"}, "grid"),
    ("telemetry.subscribe", {"channels": "fps"}, "channels"),
]

BAD_REQUESTS = [
    ("identity.setGroups", {"groups": {"good": ["left"], "bad": ["lefty"]}}, "left"),
    ("identity.setGroups", {"labels": {"rigth": "door"}}, "right"),
    ("scene.load", {"json": '{"version": 1,\n"pack" "pack"}'}, "2"),
    ("scene.load", {"json": scene(version=2)}, "version"),
    ("scene.load", {"json": scene(tint(RED), tint(GREEN))}, "wash"),
    ("scene.load", {"json": scene(binding("a", "tnit"))}, "tint"),
    ("scene.load", {"json": scene(binding("a", "tint", {"tag": "wal"}))}, "wall"),
    ("scene.load", {"json": scene(binding("a", "tint", colour="#fff"))}, "color"),
    ("scene.load", {"json": scene(binding("a", inline(shader("return oops;"))))}, "line 2:"),
    ("scene.load", {"json": scene(*(tint(RED, f"b{i}") for i in range(1025)))}, "1024"),
    ("scene.load", {"json": scene() + " " * (8 << 20)}, "8 MB"),
    ("probe.setThresholds", {"a_ms": 12, "b_ms": 5}, "a_ms"),
    ("probe.setThresholds", {"a_ms": 0, "b_ms": 5}, "a_ms"),
    ("probe.setThresholds", {"a_ms": 5, "b_ms": 1001}, "1000"),
    ("effect.upsert", {"name": "../glow", "wgsl": plain(RED)}, "64"),
    ("effect.upsert", {"name": "", "wgsl": plain(RED)}, "64"),
    ("effect.upsert", {"name": "g" * 65, "wgsl": plain(RED)}, "64"),
    ("effect.upsert", {"name": "glow", "wgsl": plain(RED) + " " * (256 << 10)}, "256 KB"),
    ("effect.upsert", {"name": "glow", "wgsl": plain(RED), "descriptor": {"bounds": "all"}}, "canvas"),
    ("effect.remove", {"name": "../pack"}, "64"),
    ("effect.describe", {"name": "wobbel"}, "wobble"),
    ("alignment.set", {"corners": [[0, 0]] * 4}, "corners"),
    ("alignment.set", {"background": "red"}, "#"),
    ("alignment.set", {"points": [{"dest": [0.5, 0.5], "radius": 0}]}, "radius"),
    ("alignment.set", {"points": [{"dest": [i / 65, 0.5]} for i in range(65)]}, "64"),
    ("alignment.set", {"points": [{"id": "twin", "dest": [x, 0.5]} for x in (0.2, 0.8)]}, "twin"),
    ("alignment.set", {"points": [{"dest": [0.5, 0.5]}] * 2}, "dest"),
]


@pytest.mark.parametrize(
    ("cases", "prefix"), [(BAD_PARAMS, "params:"), (BAD_REQUESTS, "")], ids=["params", "content"]
)
def test_a_bad_request_says_what_to_send_and_changes_nothing(rpc, show, cases, prefix):
    before = rpc.state(), show.user_files()
    unhelpful = []
    for method, params, word in cases:
        message = rpc.refusal(method, **params)
        if word not in message or not message.startswith(prefix) or len(message) > 2000:
            unhelpful.append(f"{method} {params!r:.100} should say {word!r}: {message:.300}")
    assert not unhelpful, "\n".join(unhelpful)
    assert (rpc.state(), show.user_files()) == before
    rpc.sees("output", RED)


def test_params_that_are_no_object_or_no_finite_number_are_refused(rpc):
    before = rpc.state()
    for params in ["[1]", '"level"', "7", '{"name": "level", "value": 1e999}']:
        rpc.socket.send(f'{{"id": 1, "method": "param.set", "params": {params}}}')
        assert "error" in rpc.reply(), params
    assert rpc.state() == before
