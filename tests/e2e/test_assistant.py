"""`limn mcp`, spoken to line by line. tests/mcp has the same server under the official clients."""

import json
import random
import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
from assistant import Assistant, frames
from facade import WINDOW, Facade
from harness import TIMEOUT_S, decode, eventually, halves, near, run_argv
from jsonschema import Draft202012Validator
from packs import files_in
from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageStat
from shows import BLACK, BLUE, GREEN, RED, WHITE, binding, plain, scene, shader, tint, write
from walls import HEIGHT, WIDTH, Wall, X

ROOT = Path(__file__).resolve().parents[2]
WASH = {"select": {"all": True}, "effect": "tint"}


@pytest.fixture
def assistant(limn, engine):
    return Assistant(limn, engine.address)


@pytest.fixture
def no_engine():
    """An address that is ours, and refuses connections."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


def test_stdout_holds_only_answers_whatever_comes_in(limn, no_engine):
    def request(number, method, **params):
        return json.dumps({"jsonrpc": "2.0", "id": number, "method": method, "params": params}).encode()

    lines = [
        request(1, "initialize", protocolVersion="2025-06-18"),
        b'{"jsonrpc": "2.0", "method": "notifications/initialized"}',
        b"",
        b"{\xff not json",
        b"[]",
        b"[" * 100_000,
        request(2, "promote"),
        request(3, "tools/call", name="promote"),
        request(4, "resources/read", uri="limn://other"),
        request(5, "tools/list", _meta={"io.modelcontextprotocol/protocolVersion": "1999-01-01"}),
        request(6, "tools/call", name="get_preview", arguments=[1]),
        request(7, "tools/call", name="get_preview"),
        request(8, "ping") + b"\r",
    ]
    done = subprocess.run(
        [limn.program, "mcp", "--ws-addr", no_engine],
        env=limn.environment | {"LIMN_LOG": "debug"},
        input=b"\n".join(lines),
        capture_output=True,
        timeout=TIMEOUT_S,
        check=True,
    )
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(reply["id"], reply.get("error", {}).get("code")) for reply in replies] == [
        *[(1, None), (None, -32700), (None, -32600), (None, -32700), (2, -32601), (3, -32602)],
        *[(4, -32002), (5, -32022), (6, None), (7, None), (8, None)],
    ]
    assert replies[0]["result"]["protocolVersion"] == "2025-06-18"
    assert replies[-3]["result"]["isError"] and replies[-2]["result"]["isError"]


def test_the_tools_and_the_guide_need_no_engine(limn, no_engine):
    assistant = Assistant(limn, no_engine)
    tools = {tool["name"]: tool for tool in assistant.request("tools/list")["tools"]}
    reads = {
        "get_scene_context",
        "validate_wgsl",
        "get_preview",
        "propose_regions",
        "find_similar",
        "get_piece",
    }
    writes = {f"{verb}_{noun}" for verb in ("upsert", "remove") for noun in ("binding", "effect")}
    writes |= {"select_at_points", "keep_regions", "set_piece", "set_keys"}
    assert set(tools) == reads | writes | {"set_groups", "set_labels", "set_scene"}
    for name, tool in tools.items():
        Draft202012Validator.check_schema(tool["inputSchema"])
        assert tool["annotations"]["readOnlyHint"] == (name in reads)
        assert 'unknown argument "leg"' in assistant.refusal(name, leg="live")
        assert f"`{name}`" in (ROOT / "docs/assistant.md").read_text()

    guide = assistant.request("resources/read", uri="limn://guide")["contents"][0]["text"]
    for page in ("effects", "scenes", "worked-effects"):
        assert (ROOT / f"docs/{page}.md").read_text() in guide


def test_bad_input_is_told_the_choices_or_the_line_and_changes_nothing(rpc, show, assistant):
    def bound(**keys):
        return {"id": "new", "binding": WASH | keys}

    broken = shader("let a = 1.0;\nreturn b;")
    cases = [
        ("get_scene_context", {"scope": ["regions"]}, "layers, bindings, effects, drivers"),
        ("get_scene_context", {"depth": "full"}, "full needs a scope"),
        ("get_scene_context", {"scope": ["layers"], "ids": ["lefy"]}, 'did you mean "left"'),
        ("get_scene_context", {"since_rev": "now"}, "since_rev: expected a whole number"),
        ("upsert_binding", {"id": "new"}, "binding: is missing"),
        ("upsert_binding", bound(id="other"), "the same as id"),
        ("upsert_binding", bound(select={"id": "middle"}), "left, right"),
        ("upsert_binding", bound(select={"group": "top"}), "side"),
        ("upsert_binding", bound(effect="tnit"), 'did you mean "tint"'),
        ("upsert_binding", bound(params={"colour": "#fff"}), 'did you mean "color"'),
        ("upsert_binding", bound(opacity={"driver": "audio.rms"}), "audio.band, audio.onset"),
        ("upsert_binding", bound(effect={"wgsl": broken}), "line 3:8"),
        ("remove_binding", {"id": "new"}, "valid: wash"),
        ("upsert_effect", {"name": "own", "wgsl": broken}, "line 3:8"),
        ("upsert_effect", {"name": "../own", "wgsl": plain(RED)}, "A-Z"),
        ("upsert_effect", {"name": "own", "wgsl": plain(RED), "descriptor": {"bounds": 1}}, "mask, region"),
        ("remove_effect", {"name": "tint"}, "no effect of its own"),
        ("set_groups", {"groups": {"pair": ["left", "middle"]}}, "left, right"),
        ("set_labels", {"labels": {"middle": "door"}}, "left, right"),
        ("propose_regions", {"regions": 0}, "from 1 to 1024"),
        ("select_at_points", {"name": "door"}, "include or box"),
        ("select_at_points", {"include": [0.5, 0.5], "name": "door"}, "include[0]"),
        ("find_similar", {}, "id, include or box"),
        ("find_similar", {"id": "middle"}, "left, right"),
        ("find_similar", {"id": "left", "box": [0, 0, 1, 1]}, "either"),
        ("keep_regions", {"set": "none"}, "ask for them again"),
        ("set_scene", {"scene_json": '{\n"version": 1,\n]'}, "line 3"),
        ("validate_wgsl", {"source": broken}, "line 3:8"),
        ("get_preview", {"view": "live"}, "frame, sheet, map"),
        ("get_preview", {"ids": ["middle"]}, "left, right"),
        ("get_preview", {"times": [-1]}, "from 0 to 3600"),
        ("get_preview", {"view": "map", "times": [1]}, '"sheet"'),
    ]
    before = rpc.state(), show.user_files()
    for tool, arguments, hint in cases:
        assert hint in assistant.refusal(tool, **arguments), (tool, arguments)
    assert (rpc.state(), show.user_files()) == before
    assert assistant("validate_wgsl", source=plain(RED)) == "Valid."


def test_a_splice_leaves_the_rest_as_it_was_typed(rpc, assistant):
    first, second = (json.dumps(tint(RED, name)) for name in ('a "}]', "b"))
    head = '// "bindings": [{\n{"version": 1, "pack": "pack", /* ] */ "bindings": [\n'
    typed = f"{head}  {first}, // one\n  {second}\n]}}"
    rpc("scene.load", json=typed)
    assistant("upsert_binding", id="c", binding=WASH)
    assistant("remove_binding", id="c")
    assert rpc("scene.getState")["text"] == typed

    assistant("upsert_binding", id='a "}]', binding=WASH)
    assert json.loads(rpc.text())["bindings"] == [WASH | {"id": 'a "}]'}, json.loads(second)]
    assistant("remove_binding", id='a "}]')
    assistant("remove_binding", id="b")
    assert rpc("scene.getState")["text"] == f"{head}   // one\n]}}"

    for rest in ("", ', "bindings": null', ', "bindings": []'):
        rpc("scene.load", json=f'{{"version": 1, "pack": "pack"{rest}}}')
        assert "0 on design" in assistant("get_scene_context")
        assistant("upsert_binding", id="c", binding=WASH)
        assert json.loads(rpc.text())["bindings"] == [WASH | {"id": "c"}]


def test_a_read_in_full_has_the_source_and_the_operators_overrides(rpc, assistant):
    descriptor = {"inputs": [{"name": "level", "type": "float", "default": 0.1}]}
    assistant("upsert_effect", name="own", wgsl=plain(BLUE), descriptor=descriptor)
    assistant("upsert_binding", id="lit", binding={"select": {"tag": "wall"}, "effect": "own"})
    rpc("param.set", binding="lit", param="level", value=0.7)
    scope = ["layers", "bindings", "effects"]
    text = assistant("get_scene_context", scope=scope, depth="full", ids=["own", "lit", "east wall"])
    for part in (
        plain(BLUE),
        '"default":0.1,',
        'overrides {"level":0.7}',
        "masks/right.png",
        "r2 agent bindings",
    ):
        assert part in text
    assert "masks/left.png" not in text
    assert 'still named by "lit"' in assistant("remove_effect", name="own")


def test_it_says_since_when_the_engine_is_gone_and_notices_the_next(limn, show, engine, assistant):
    first_epoch = re.search(r"epoch (\d+) \| rev 0", assistant("get_scene_context"))[1]
    engine.stop()
    since = re.match(
        r"engine unreachable since \d{4}-\d\d-\d\dT\S+Z", assistant.refusal("get_scene_context")
    )[0]
    assert assistant.refusal("remove_binding", id="wash").startswith(since)

    with (limn.folder / "again.log").open("w") as log:
        again = subprocess.Popen(
            [limn.program, *run_argv(show, engine.address)], env=limn.environment, stderr=log
        )
    limn.cleanup.enter_context(again)
    limn.cleanup.callback(again.terminate)
    eventually(lambda: "listening on" in (limn.folder / "again.log").read_text(), "the second engine")
    # The new engine is at rev 0 too.
    refusal = assistant.refusal("remove_binding", id="wash", base_rev=0)
    assert "new epoch" in refusal and "To retry" in refusal
    text = assistant("get_scene_context", since_rev=0)
    assert "restarted" in text and first_epoch not in text and "wash: tint" in text
    assert "restarted" not in assistant("remove_binding", id="wash", base_rev=0)


def test_a_contact_sheet_shows_the_kick_and_leaves_the_clocks_alone(rpc, assistant):
    kick = binding("kick", "flash", {"id": "left"}, envelope={"driver": "audio.onset", "band": "low"})
    turning = {"driver": "clock.integrate", "rate": 0.01, "shape": "square", "range": [1, 0]}
    late = tint(GREEN, "late", {"id": "right"}) | {"opacity": turning}
    held = tint(BLUE, "held", {"id": "right"}) | {"opacity": {"driver": "midi.note", "note": 60}}
    for leg in ("live", "design"):
        rpc("master.set", name="speed", value=0, leg=leg)
    rpc.load(kick, late, held)
    rpc.sees("design", BLACK)
    before = rpc("transport.set"), rpc.state()

    def assert_shows(expected, **arguments):
        sheet = assistant.picture(times=[1.9, 2, 20, 60], **arguments)
        seen = [color for frame in frames(sheet, 2, 2) for color in halves(frame)]
        assert all(near(*pair) for pair in zip(seen, expected, strict=True)), seen

    assert_shows([BLACK, BLACK, WHITE, BLACK, BLACK, BLACK, BLACK, GREEN], kick_at=2)
    assert_shows([BLACK, BLACK, WHITE, BLUE, BLACK, BLACK, BLACK, GREEN], kick_at=2, cue={"note": 60})
    assert_shows([BLACK] * 7 + [GREEN], kick_at=None)
    assistant.picture(view="map")
    assert (rpc("transport.set"), rpc.state()) == before
    assert halves(rpc.picture("design")) == (BLACK, BLACK)
    assert halves(rpc.picture("output")) == (RED, RED)


def test_the_map_names_a_region_where_it_is_and_not_in_its_hole(limn, show):
    ring = Image.new("L", (64, 32), 255)
    ring.paste(0, (16, 2, 62, 30))
    ring.save(show / "pack/masks/left.png")
    assistant = Assistant(limn, limn.play(show).address)
    red, green, blue = assistant.picture(ids=["left"]).split()
    # Only letters are this pale.
    letters = (
        ImageChops.darker(red, ImageChops.darker(green, blue)).point(lambda level: level > 165).getbbox()
    )
    assert letters[2] < red.width / 4
    font = ImageFont.truetype(ROOT / "src/text/font/DejaVuSansCondensed-Bold.ttf", 18)
    assert abs(letters[2] - letters[0] - font.getlength("left")) < 4, "four letters"


def test_the_worked_effects_light_the_tree(limn, show):
    blocks = re.findall(r"```\w+\n(.*?)```", (ROOT / "docs/worked-effects.md").read_text(), re.DOTALL)
    assert len(blocks) == 9
    shutil.copytree(ROOT / "examples/tree/pack", show / "tree")
    write(show.scene, scene(pack="tree"))
    assistant = Assistant(limn, limn.play(show).address)
    for wgsl, descriptor, lit in (blocks[:3], blocks[3:6], blocks[6:]):
        lit = json.loads(lit)
        said = assistant("upsert_effect", name=lit["effect"], wgsl=wgsl, descriptor=json.loads(descriptor))
        said += assistant("upsert_binding", id="worked", binding=lit)
        assert "warning" not in said
        sheet = assistant.picture(times=[1.05, 4])
        # The tree's canvas is 16:9. This keeps clear of the captions below it, which differ too.
        width = sheet.width // 2 - 8
        early, later = frames(sheet, 2, 1, (width, width * 9 // 16))
        for picture in (early, ImageChops.difference(early, later)):
            assert ImageStat.Stat(picture.convert("L").point(lambda level: level > 64)).sum[0] > 1000


def write_large_pack(folder):
    """4K with 256 regions, long names, and a photo of noise, which is the worst for a JPEG."""
    size, layers = (3840, 2160), []
    for index in range(256):
        x, y = index % 16 * 240, index // 16 * 135
        mask = Image.new("1", size)
        ImageDraw.Draw(mask).rectangle((x + 4, y + 4, x + 235, y + 130), fill=1)
        mask.save(folder / f"masks/{index}.png", compress_level=1)
        names = {"id": f"facade_window_{index:03}", "label": f"Window {index} of the street front"}
        layers.append(names | {"mask": f"masks/{index}.png", "tags": ["windows", f"floor_{index // 16}"]})
    Image.frombytes("L", (1600, 900), random.Random(1).randbytes(1600 * 900)).save(folder / "photo.png")
    groups = [{"id": f"column_{i}", "members": [each["id"] for each in layers[i::16]]} for i in range(16)]
    manifest = {"version": 1, "projector_resolution": size, "surface": "photo.png"}
    write(folder / "pack.json", json.dumps(manifest | {"layers": layers, "groups": groups}))
    return [layer["id"] for layer in layers]


def test_a_4k_pack_of_256_regions_gives_a_small_digest_and_small_pictures(limn, show):
    if limn.program.endswith("/tsan/bin/limn"):
        pytest.skip("under TSan this pack takes longer to load than the supervisor waits for a first frame")
    ids = write_large_pack(show / "pack")
    envelope = {"driver": "audio.onset", "band": "low"}
    show.set_scene(*(binding(f"on_{name}", "flash", {"id": name}, envelope=envelope) for name in ids))
    engine = limn.play(show, "--size", "64x36")
    rpc, assistant = engine.connect(), Assistant(limn, engine.address)
    rpc("probe.setThresholds", a_ms=999, b_ms=1000)
    grain = shader("return vec4<f32>(hash(vec2<i32>(uv * vec2<f32>(480.0, 270.0)), 0u), 1.0) * mask;")
    assistant("upsert_effect", name="grain", wgsl=f"#import noise\n{grain}", descriptor={"bounds": "mask"})
    replies = {
        "verdict": assistant.content("upsert_binding", {"id": "grain", "binding": WASH | {"effect": "grain"}})
    }
    for index in range(5):
        assistant("set_labels", labels={ids[index]: "A long label " * 20})
    replies |= {view: assistant.content("get_preview", {"view": view}) for view in ("frame", "sheet", "map")}

    digest = assistant("get_scene_context")
    sizes = {name: len(content[1]["data"]) for name, content in replies.items()}
    print(f"digest: {len(digest.encode())} bytes; pictures in base64: {sizes}")
    assert len(digest.encode()) < 20_000
    assert max(sizes.values()) < 1_000_000
    assert all(name in digest.split("## bindings")[0] for name in ids)
    assert "Window 255" in assistant("get_scene_context", scope=["layers"])


def test_the_authors_comments_outlast_a_replaced_binding_and_a_whole_new_scene(assistant, rpc):
    comments = ["// Top.", "/* The wash. */", "/* Its colour. */"]
    text = (
        scene(tint(RED))
        .replace('{"id"', f'{comments[1]} {{"id"')
        .replace('"color"', f'{comments[2]} "color"')
    )
    rpc("scene.load", json=f"{comments[0]}\n{text}")
    assistant("upsert_binding", id="wash", binding=WASH)
    assistant("set_scene", scene_json=scene(tint(BLUE, "first"), tint(GREEN)))
    state = rpc("scene.getState")
    assert json.loads(state["json"]) == json.loads(scene(tint(BLUE, "first"), tint(GREEN)))
    assert re.findall(r"//.*|/\*.*?\*/", state["text"]) == comments


def test_it_sees_the_photo_its_edges_and_depth_and_its_own_work_on_the_surface(limn):
    photo = Image.new("RGB", (WIDTH, HEIGHT), (240, 200, 100))
    photo.paste((100, 200, 240), (80, 0, WIDTH, HEIGHT))
    assistant = Assistant(limn, limn.play(Wall(limn, photo, depth=X / WIDTH)).address)
    assert "with a photo and some depth" in assistant("get_scene_context")
    assistant("upsert_binding", id="wash", binding=WASH | {"params": {"color": "#fff"}})

    def sides(**arguments):
        picture = assistant.picture(**arguments).convert("RGB")
        return [level for x in (20, 140) for level in picture.getpixel((x, 60))]

    assert sides(view="photo") == pytest.approx([240, 200, 100, 100, 200, 240], abs=4)
    assert sides() == pytest.approx([242, 202, 101, 101, 202, 242], abs=4)
    assert sides(on_surface=False) == pytest.approx([255] * 6, abs=1)
    assert sides(view="depth") == pytest.approx([33] * 3 + [224] * 3, abs=3)
    assert sides(view="edges") == pytest.approx([0] * 6, abs=3)
    assert assistant.picture(view="edges").convert("L").getpixel((80, 60)) > 200
    assert '"frame" and "sheet"' in assistant.refusal("get_preview", view="map", ambient=0.5)


def test_without_the_models_it_is_told_what_to_ask_of_the_operator(limn, show):
    facade = Facade(limn, show)
    assistant, before = Assistant(limn, facade.engine.address), files_in(facade.pack)
    for tool, arguments in (
        ("propose_regions", {}),
        ("select_at_points", {"include": [[0.5, 0.5]], "name": "door"}),
        ("find_similar", {"id": WINDOW}),
    ):
        assert re.search("limn models fetch.*ask the operator", assistant.refusal(tool, **arguments))
    assert files_in(facade.pack) == before


def test_it_outlines_a_window_finds_the_others_and_keeps_them_on_design_alone(limn, show, models):
    facade = Facade(limn, show)
    rpc, assistant = facade.rpc, Assistant(limn, facade.engine.address)
    # The other windows are regions already, and so only gain the tag.
    rpc("pack.edit", action="remove", ids=["upper_west_1", "upper_west_3"])
    files, live = files_in(facade.pack), rpc("scene.getState", leg="live")["text"]
    box = facade.box(WINDOW)

    def tinted(content):
        """The box in uv of what is coloured, since the photo under it is grey."""
        red, green, blue = decode(content[1]["data"]).split()
        chroma = ImageChops.lighter(ImageChops.difference(red, green), ImageChops.difference(green, blue))
        found = chroma.point(lambda level: level > 24).getbbox()
        return [side / length for side, length in zip(found, chroma.size * 2, strict=True)]

    assert tinted(assistant.content("select_at_points", {"box": box})) == pytest.approx(box, abs=0.025)
    similar = assistant.content("find_similar", {"box": box})
    name = re.match(r'set "(\w+)"', similar[0]["text"])[1]
    proposed = re.findall(r"(?m)^(\S+) \[(\S+)\] [\d.,]+$", similar[0]["text"])
    assert len(proposed) >= 8
    left, _, right, _ = tinted(similar)
    assert left < 0.3 and right > 0.7, "both wings"
    assert files_in(facade.pack) == files

    said = assistant("select_at_points", box=box, name="best window")
    assert said.startswith(f"r{rpc.rev()}: added") and "\nbest_window " in said
    assert facade.overlap("best_window", WINDOW) > 0.5
    names = {proposed[0][1]: "pane"}
    said = assistant("keep_regions", set=name, ids=[proposed[-1][0]], names=names)
    assert len(said.splitlines()) == 2
    said += "\n" + assistant("keep_regions", set=name, names=names)
    panes = [layer["id"] for layer in rpc("pack.info")["layers"] if "pane" in layer["tags"]]
    assert sorted(re.findall(r'(?m)^(\S+) \[.*"pane"', said)) == sorted(panes)
    assert len(panes) == len(proposed) and "pane_01" in panes
    assert "only gained the tag" in said
    assert "already, with that tag" in assistant("keep_regions", set=name, names=names)
    assert "agent layers" in assistant("get_scene_context")

    assistant("upsert_binding", id="panes", binding=WASH | {"select": {"tag": "pane"}})
    assert rpc("scene.getState", leg="live")["text"] == live
    assert rpc("scene.getState")["awaits_adoption"]
