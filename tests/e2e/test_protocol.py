"""The method table as a whole, the envelope, and requests that are wrong."""

import itertools
import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import shapes
from facade import WINDOW, Facade
from harness import free_udp_port
from jsonschema import Draft202012Validator
from packs import house, painted
from PIL import Image, ImageDraw
from projectors import Projector
from shows import GREEN, RED, binding, heavy, inline, plain, scene, shader, tint, write

PROTOCOL = shapes.PROTOCOL
NEED_MODELS = {"pack.prepare", "pack.propose", "pack.similar", "models.fetch"}


def test_the_schema_lists_the_engines_methods_and_channels(rpc):
    assert sorted(rpc("rpc.methods")["methods"]) == sorted(PROTOCOL["methods"])
    assert rpc("telemetry.channels")["channels"] == list(PROTOCOL["channels"])


def test_the_schema_lists_the_engines_reasons():
    header = (Path(__file__).resolve().parents[2] / "src/base/error.hpp").read_text()
    names = re.findall(r'"(\w+)"', re.search(r"code_names\s*\{(.*?)\}", header, re.DOTALL)[1])
    # Only a client makes this one, when it loses its engine.
    names.remove("disconnected")
    assert sorted(names) == sorted(PROTOCOL["reasons"])


def test_each_part_of_the_schema_is_json_schema():
    parts = [
        method[key] for method in shapes.METHODS.values() for key in {"params", "result"} & method.keys()
    ]
    parts += [channel["payload"] for channel in PROTOCOL["channels"].values()]
    Draft202012Validator.check_schema({"anyOf": parts, "$defs": PROTOCOL["$defs"]})


def test_the_checker_refuses_what_the_schema_does_not_allow():
    leg = dict.fromkeys(["brightness", "saturation", "speed", "audioListen"], 1)
    masters = {"live": leg, "design": leg, "crossfade": 0.5, "dimmer": 1, "blackout": False}
    applied = {"ok": True, "leg": "design", "epoch": 1, "rev": 1, "probe": None}
    error = {"code": -32000, "message": "", "data": {"reason": "stale_rev"}}
    bad_errors = [{"reason": "other"}, {"reason": "would_break_design"}, {"reason": "gpu", "details": []}, {}]
    cases = [
        (
            shapes.PAYLOADS["masters"],
            masters,
            [{"blackout": 0}, {"dimmer": True}, {"dimmer": 2}, {"live": {}}],
        ),
        (
            shapes.RESULTS["scene.load"],
            applied,
            [{"ok": 1}, {"rev": 1.0}, {"leg": "live"}, {"warnings": [1]}],
        ),
        (shapes.ERROR, error, [{"code": -32700}, *({"data": data} for data in bad_errors)]),
    ]
    for shape, good, changes in cases:
        shapes.check(good, shape, "value")
        without_a_key = [{key: good[key] for key in good if key != left_out} for left_out in good]
        for bad in [*without_a_key, *(good | change for change in [*changes, {"extra": 1}])]:
            assert shapes.mismatch(bad, shape, "value"), bad


def test_every_method_answers_and_every_channel_speaks_in_its_exact_shape(limn, show, monkeypatch):
    osc = ("127.0.0.1", free_udp_port())
    rpc = limn.play(show, "--osc-addr", f"127.0.0.1:{osc[1]}").connect()
    send = rpc.send

    def send_checked(method, /, **params):
        shapes.check(json.loads(json.dumps(params)), shapes.PARAMS[method], f"{method}: params")
        return send(method, **params)

    monkeypatch.setattr(rpc, "send", send_checked)
    methods = rpc("rpc.methods")["methods"]
    channels = rpc("telemetry.channels")["channels"]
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
    rpc("master.set", name="blackout", value=True)
    assert rpc("master.set", name="blackout", value=0.4) == {"ok": True, "name": "blackout", "value": 0}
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
    rpc("outputs.set", outputs=[{"id": "main"}], base_hash=rpc("outputs.get")["hash"])
    rpc("outputs.preview")
    rpc("outputs.identify")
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
    rpc("scene.sound")
    rpc("scene.samples", **{"from": 0, "seconds": 0.1})
    rpc("effect.thumbnail", name="fire")
    rpc("media.upload", name="empty.mov", data_b64="", last=True)
    rpc("media.list")
    rpc.load(binding("kick", "flash"))
    for verb in ("save", "thumbnail", "load", "play"):
        rpc(f"look.{verb}", name="one")
    rpc("look.list")
    rpc("look.suggest")
    rpc("playlist.set", playlist={"entries": [{"look": "one", "bars": 4}]})
    rpc("playlist.plan")
    for verb in ("get", "start", "status", "next", "pause", "resume", "stop"):
        rpc(f"playlist.{verb}")
    rpc("look.remove", name="one")
    rpc("cues.set", cues=[{"on": {"cc": 7}, "master": "dimmer"}])
    rpc("cues.get")
    rpc("file.set", name="cues", text='{"cues": []}', base_hash=rpc("file.get", name="cues")["hash"])
    rpc("keepOut.set", data_b64=None, base_hash=rpc("keepOut.get")["hash"])
    lamp = {"id": "lamp", "universe": 1, "channel": 1, "region": "left"}
    rpc("fixtures.set", content={"fixtures": [lamp]}, base_hash=rpc("fixtures.get")["hash"])
    rpc("fixtures.identify", id="lamp")
    with Projector() as projector:
        rpc("projectors.set", projectors=[projector.entry()], base_hash=rpc("projectors.get")["hash"])
        rpc("projectors.switch", id="main", on=True)
        rpc("projectors.set", projectors=[])
    for method in ("learn.arm", "learn.choose", "learn.end", "log.list"):
        rpc(method)
    rpc("pack.select", strokes=[{"region": "left"}])
    rpc("pack.outline", id="left")
    rpc("pack.cancel")
    rpc("models.list")
    rpc("pack.edit", action="add", strokes=[{"region": "left"}])
    rpc("pack.import", labels="pack/masks/left.png")
    with socket.socket(type=socket.SOCK_DGRAM) as sender:
        sender.sendto(b"/go\0", osc)
    for channel in channels:
        rpc.event(channel)
    rpc("telemetry.unsubscribe")

    assert rpc.answered | NEED_MODELS == set(methods) == set(PROTOCOL["methods"])


def test_the_methods_that_need_the_models_answer_in_their_exact_shape(limn, show, models):
    rpc = Facade(limn, show).rpc
    rpc.subscribe("progress")
    rpc("models.fetch")
    rpc("pack.prepare")
    rpc.event("progress", lambda progress: progress["task"])
    assert "picture" not in rpc("pack.similar", strokes=[{"region": WINDOW}])
    assert "picture" in rpc("pack.propose", regions=20, picture=True)
    assert rpc.answered >= NEED_MODELS


def forms_of(schema):
    """Each form that a method's params can take, as its keys' schemas and the names of those it requires."""
    if "anyOf" in schema:
        return [form for choice in schema["anyOf"] for form in forms_of(choice)]
    bases = forms_of(referent(schema)) if "$ref" in schema else [({}, set())]
    own = schema.get("properties", {})
    return [(keys | own, required | own.keys() - schema.get("optional", [])) for keys, required in bases]


def referent(schema):
    return PROTOCOL["$defs"][schema["$ref"].removeprefix("#/$defs/")]


def test_the_engine_reads_each_param_of_the_schema_and_needs_each_required_one(rpc):
    valid = {"name": "speed", "id": "left", "ids": ["left", "right"], "strokes": [{"region": "left"}]}
    valid |= {"json": scene(), "wgsl": plain(RED), "data_b64": "", "times": [0], "a_ms": 1, "b_ms": 2}
    valid |= {"value": 1, "binding": "wash", "param": "@mute", "width": 64, "bit": 0, "cues": []}
    valid |= {"playlist": {"entries": [{"look": "one", "bars": 1}]}, "actor": "ui", "source": "live"}
    valid |= dict.fromkeys(["labels", "photo"], "pack/masks/left.png") | {"pattern": "none"}
    valid |= {"text": "", "base_hash": "", "relief": 0.1}
    valid |= {"quad": [[0, 0], [1, 0], [1, 1], [0, 1]], "rows": 1, "columns": 2, "offset": [0.1, 0]}
    valid |= {"outputs": [{"id": "main"}]}
    valid |= {"projectors": [], "on": True, "from": 0, "seconds": 0.1}
    valid |= {"content": {}, "pixels": 1, "set": "none"}
    # Without these, the request is another valid form.
    selects_a_form = {("preview.stream", "width"), ("pack.import", "labels"), ("keepOut.set", "data_b64")}
    # An undo needs a change to go back from.
    rpc("pack.edit", action="add", strokes=valid["strokes"])
    before = rpc.state()
    faults = []
    for method, entry in PROTOCOL["methods"].items():
        for keys, required in forms_of(entry.get("params", {})):
            good = {
                key: keys[key].get("const") or keys[key].get("enum", [None])[0] or valid[key]
                for key in required
            }
            shapes.check(good, shapes.PARAMS[method], method)
            bad = [(key, good | {key: [[[[]]]]}) for key in keys]
            bad += [(key, good | {key: None}) for key in required if (method, key) not in selects_a_form]
            for key, params in bad:
                error = rpc.ask(method, **params).get("error")
                if not error or error["data"]["reason"] != "invalid_params" or key not in error["message"]:
                    faults.append(f"{method} {params!r:.200} should be refused for {key}: {error}")
    assert not faults, "\n".join(faults)
    assert rpc.state() == before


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
        assert reply["error"]["data"] == {"reason": "parse_error"}
    assert "64" in reply["error"]["message"]
    assert rpc.state() == before


def test_an_unknown_method_gets_the_nearest_name(rpc):
    error = rpc.ask("param.sett", name="level", value=1)["error"]
    assert (error["code"], error["data"]) == (-32601, {"reason": "unknown_method"})
    assert re.search(r"param\.set\b", error["message"])


def error_of(rpc, method, /, **params):
    reply = rpc.ask(method, **params)
    assert "error" in reply, f"{method} accepted {params!r:.300}"
    assert reply["error"]["code"] == -32000
    return reply["error"]


def reason_of(rpc, method, /, **params):
    return error_of(rpc, method, **params)["data"]["reason"]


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
    ("master.set", {"name": "blackout", "value": "on"}, "value"),
    ("transport.set", {"bpm": "fast"}, "bpm"),
    ("output.snapshot", {"source": "wall"}, "output"),
    ("output.snapshot", {"source": "live", "width": 100_000}, "16384"),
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
    ("scene.load", {"json": scene(version=3)}, "version"),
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
        error = error_of(rpc, method, **params)
        message, reason = error["message"], error["data"]["reason"]
        if (reason == "invalid_params") != message.startswith("params:"):
            unhelpful.append(f"{method} {params!r:.100} has the reason {reason}: {message:.300}")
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


# The method, its params, and the reason for which a fresh show refuses it.
REFUSALS = [
    ("promote", {"quantize": "beat"}, "invalid_params"),
    ("pack.edit", {"action": "remove", "ids": ["lefty"]}, "invalid_params"),
    ("scene.load", {"json": scene(binding("a", "tnit"))}, "invalid"),
    ("effect.upsert", {"name": "glow", "wgsl": shader("return oops;")}, "invalid"),
    ("effect.describe", {"name": "wobbel"}, "not_found"),
    ("effect.thumbnail", {"name": "wobbel"}, "not_found"),
    ("look.load", {"name": "absent"}, "not_found"),
    ("look.play", {"name": "absent"}, "not_found"),
    ("pack.edit", {"action": "undo"}, "not_found"),
    ("param.set", {"name": "n" * 257, "value": 1}, "too_large"),
    ("scene.load", {"json": scene(), "base_rev": 7}, "stale_rev"),
    ("scene.save", {"base_rev": 7}, "stale_rev"),
    ("playlist.next", {}, "no_playlist"),
    ("playlist.resume", {}, "no_playlist"),
    ("media.upload", {"name": "clip.mov", "data_b64": "AAAA", "offset": 3}, "wrong_offset"),
]


def test_each_refusal_has_its_reason(rpc):
    assert [(method, params, reason_of(rpc, method, **params)) for method, params, _ in REFUSALS] == REFUSALS


def test_a_message_past_the_limit_is_too_large(rpc):
    rpc.send("wgsl.validate", source=" " * (17 << 20))
    assert rpc.reply()["error"]["data"] == {"reason": "too_large"}


def test_a_broken_file_is_told_apart_from_a_missing_one(rpc, show):
    write(show / "looks/torn.json", "{")
    write(show / "playlist.json", "{")
    show.set_shader("torn", plain(RED))
    write(show / "effects/torn/descriptor.json", "{")
    for method in ("look.load", "look.play", "effect.describe"):
        assert reason_of(rpc, method, name="torn") == "invalid", method
    assert reason_of(rpc, "playlist.start") == "invalid"


def test_a_folder_that_cannot_be_made_is_the_systems_refusal(rpc, show):
    write(show / "media", "A file is in the folder's place.")
    assert reason_of(rpc, "media.upload", name="clip.mov", data_b64="AAAA", last=True) == "system"


def test_a_promote_and_a_pull_are_refused_during_a_fade(rpc):
    rpc("promote", fade_ms=3_600_000, quantize="now")
    assert reason_of(rpc, "promote") == reason_of(rpc, "pull") == "fade_in_progress"


def test_a_show_whose_scene_was_never_accepted_has_no_scene(limn, show):
    write(show.scene, scene(tint(RED), highlights="none of them"))
    rpc = limn.play(show).connect()
    for method, params in [("promote", {}), ("pull", {}), ("scene.save", {}), ("look.save", {"name": "one"})]:
        assert reason_of(rpc, method, **params) == "no_scene", method


def test_a_save_does_not_overwrite_an_unaccepted_edit(rpc, show):
    write(show.scene, "{")
    assert reason_of(rpc, "scene.save") == "unaccepted_edit"


def test_a_scene_that_is_too_slow_is_refused_by_the_probe(rpc):
    rpc("probe.setThresholds", a_ms=1e-6, b_ms=2e-6)
    assert reason_of(rpc, "scene.load", json=scene(binding("slow", inline(heavy(300))))) == "probe_red"


def test_an_edit_is_overtaken_by_a_pull(rpc, engine):
    other = engine.connect()
    with ThreadPoolExecutor() as pool:
        # Each new shader must be compiled and timed, and the pulls go on for as long as that takes.
        bindings = [binding(f"slow{steps}", inline(heavy(steps))) for steps in range(1, 5)]
        reason = pool.submit(reason_of, rpc, "scene.load", json=scene(*bindings))
        while not reason.done():
            other("pull")
    assert reason.result() == "overtaken"


def test_a_cut_that_would_break_design_lists_each_break(rpc):
    rpc.load(tint(RED, "one", {"id": "right"}), tint(RED, "two", {"id": "right"}))
    data = error_of(rpc, "pack.edit", action="remove", ids=["right"])["data"]
    assert data["reason"] == "would_break_design"
    assert len(data["details"]) == 2
    assert all("right" in line and "force" not in line for line in data["details"])


def test_each_picture_that_cannot_be_imported_has_its_reason(rpc, show):
    photo = Image.new("RGB", (800, 600), (9, 9, 9))
    photo.save(show / "night.png")
    photo.paste((200, 200, 200), (150, 150, 650, 450))
    photo.save(show / "lit.png")
    painted(house()).save(show / "other.png")
    assert reason_of(rpc, "pack.import", photo="night.png") == "no_lit_area"
    assert reason_of(rpc, "pack.import", photo="lit.png", day="other.png") == "photos_differ"

    specks = Image.new("RGB", (1280, 640))
    for x, y in itertools.product(range(0, 1280, 20), range(0, 640, 20)):
        ImageDraw.Draw(specks).rectangle((x, y, x + 13, y + 13), RED)
    specks.save(show / "specks.png")
    assert reason_of(rpc, "pack.import", labels="specks.png") == "too_many_regions"
