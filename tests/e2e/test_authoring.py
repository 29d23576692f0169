"""Editing the design leg: scenes, effects, groups, revisions and saving."""

import json
import time

import pytest
from harness import decode, eventually
from shows import (
    BLACK,
    BLUE,
    GREEN,
    RED,
    WHITE,
    binding,
    plain,
    scene,
    shader,
    slider,
    tint,
    write,
    write_pack,
)


def test_pack_info_gives_the_manifest(rpc, show):
    pack = rpc("pack.info")
    assert (pack["pack_dir"], pack["width"], pack["height"]) == (str(show / "pack"), 64, 32)
    assert pack["groups"] == [{"id": "side", "members": ["left"], "source": "pack"}]
    keys = ("id", "slice", "mask_path", "label", "tags", "bbox", "centroid", "z")
    assert [[layer[key] for key in keys] for layer in pack["layers"]] == [
        ["left", 0, "masks/left.png", None, [], [0, 0, 32, 32], [15.5, 15.5], 0],
        ["right", 1, "masks/right.png", "east wall", ["wall"], None, None, 1],
    ]


def test_a_load_goes_to_design_and_leaves_the_file_alone(rpc, show):
    on_disk = show.scene.read_text()
    text = scene(tint(GREEN)) + "\n\n"
    reply = rpc("scene.load", json=text)
    assert (reply["rev"], reply["probe"]) == (1, None)
    assert reply["epoch"] / 1000 == pytest.approx(time.time(), abs=300)

    state = rpc("scene.getState")
    assert (state["json"], state["text"], state["leg"]) == (text, text, "design")
    assert state["scene_dir"] == str(show.root)
    assert rpc.text("live") == on_disk == show.scene.read_text()
    rpc.sees("design", GREEN)
    rpc.sees("output", RED)

    assert rpc("scene.load", json=text)["rev"] == 2
    assert rpc("scene.reload")["rev"] == 3
    assert rpc.text() == on_disk


def test_a_scene_with_comments_is_served_both_strict_and_as_typed(rpc):
    typed = "// the opening\r\n" + scene(tint(GREEN))
    rpc("scene.load", json=typed)
    state = rpc("scene.getState")
    assert state["text"] == typed
    assert json.loads(state["json"]) == json.loads(scene(tint(GREEN)))


def test_a_stale_base_rev_is_refused(rpc):
    rpc("scene.load", json=scene(tint(GREEN)), base_rev=0)
    assert "rev 1" in rpc.refusal_for("stale_rev", "scene.load", json=scene(tint(BLUE)), base_rev=0)
    assert rpc.text() == scene(tint(GREEN))


def test_of_racing_edits_with_one_base_rev_one_wins(rpc, engine):
    clients = [engine.connect() for _ in range(4)]
    for i, client in enumerate(clients):
        client.send("scene.load", json=scene(tint(GREEN, f"by{i}")), base_rev=0)
    (winner,) = [i for i, client in enumerate(clients) if "result" in client.reply()]
    assert (rpc.text(), rpc.rev()) == (scene(tint(GREEN, f"by{winner}")), 1)


def test_a_request_cannot_name_a_pack_outside_the_show(rpc, show, tmp_path):
    write_pack(tmp_path / "elsewhere")
    for name in (str(tmp_path / "elsewhere"), "../elsewhere"):
        reply = rpc("scene.load", json=scene(tint(GREEN), pack=name))
        assert any("pack" in line for line in reply["warnings"])
        assert rpc("pack.info")["pack_dir"] == str(show / "pack")


def test_changes_record_who_did_what(rpc, engine, show):
    operator = engine.connect()
    assert operator("hello", actor="ui")["actor"] == "ui"
    rpc.subscribe("changes")
    rpc.load(tint(GREEN))
    operator("effect.upsert", name="glow", wgsl=plain(BLUE))
    rpc("effect.remove", name="glow")
    assert operator("identity.setGroups", labels={"left": "door"})["rev"] == 4
    assert rpc("pull")["rev"] == 6
    show.set_scene(tint(BLUE))

    heard = [rpc.event("changes", lambda change: change["rev"] > 0) for _ in range(7)]
    assert [(change["rev"], change["actor"], change["facet"]) for change in heard] == [
        (1, "agent", "bindings"),
        (2, "ui", "effects"),
        (3, "agent", "effects"),
        (4, "ui", "layers"),
        (5, "ui", "bindings"),
        (6, "agent", "bindings"),
        (7, "system", "bindings"),
    ]
    listed = rpc("changes.list", since_rev=2, epoch=heard[0]["epoch"])
    assert (listed["entries"], listed["note"], listed["rev"]) == (heard[2:], None, 7)


def test_the_ring_says_when_it_cannot_give_a_full_account(rpc):
    for _ in range(40):
        epoch = rpc.load(tint(GREEN))["epoch"]

    def listed(**params):
        result = rpc("changes.list", **params)
        return [entry["rev"] for entry in result["entries"]], result["note"] is not None

    ring = list(range(9, 41))
    assert listed() == listed(since_rev=None, epoch=None) == listed(since_rev=8) == (ring, False)
    assert listed(since_rev=7) == listed(since_rev=39, epoch=epoch - 1) == (ring, True)
    assert listed(since_rev=40, epoch=epoch) == ([], False)


def test_only_edits_add_a_rev(rpc):
    rpc("param.set", name="level", value=1)
    rpc("master.set", name="speed", value=2)
    rpc("transport.set", bpm=90)
    rpc("alignment.set", flip_h=True)
    rpc.cut()
    assert rpc.rev() == 0


def test_the_draft_holds_any_edit_and_the_mirror_only_an_agents(rpc, show):
    rpc.load(tint(GREEN))
    eventually(lambda: show.text(".wzrd/scene_agent_latest.json") == scene(tint(GREEN)))
    rpc("hello", actor="ui")
    rpc.load(tint(BLUE))
    eventually(lambda: show.text(show.draft) == scene(tint(BLUE)))
    assert show.text(".wzrd/scene_agent_latest.json") == scene(tint(GREEN))
    rpc("scene.reload")
    eventually(lambda: not show.draft.exists())


def draft_flags(rpc):
    state = rpc("scene.getState")
    return state["unsaved"], state["awaits_adoption"]


def test_an_agents_work_awaits_adoption_under_any_edits_and_across_a_restart(rpc, engine, show):
    rpc.load(tint(GREEN))
    rpc("hello", actor="ui")
    for number in range(40):
        rpc.load(tint(GREEN, f"edit {number}"))
    assert draft_flags(rpc) == (True, True)
    eventually(lambda: "edit 39" in show.text(show.draft))
    rpc = engine.save_and_kill(rpc)
    assert draft_flags(rpc) == (True, True)

    rpc("hello", actor="ui")
    rpc("scene.save", adopt=True)
    assert draft_flags(rpc) == (False, False)
    rpc.load(tint(BLUE, "my own"))
    eventually(lambda: "my own" in show.text(show.draft))
    assert draft_flags(engine.save_and_kill(rpc)) == (True, False)


def test_a_pull_or_a_look_displaces_an_agents_work_into_the_history(rpc, engine, show):
    agent = engine.connect()
    rpc("hello", actor="ui")
    rpc.load(tint(BLUE))
    rpc("look.save", name="dusk")
    for name, method, is_unsaved in (("first try", "pull", False), ("second try", "look.load", True)):
        agent.load(tint(GREEN, name))
        rpc(method, name="dusk")
        assert draft_flags(rpc) == (is_unsaved, False)
        eventually(lambda name=name: scene(tint(GREEN, name)).encode() in show.history())


def test_edits_to_files_reach_design_alone(rpc, show):
    rpc.subscribe("hot_reload")
    show.set_shader("glow", plain(GREEN))
    show.set_scene(binding("lit", "glow"))
    rpc.sees("design", GREEN)
    show.set_shader("glow", plain(BLUE))
    event = rpc.event("hot_reload", lambda event: event["target"] == "effects" and event["ok"])
    assert event["actor"] == "system"
    rpc.sees("design", BLUE)

    show.set_shader("glow", shader("return oops;"))
    assert "line 2:" in rpc.event("hot_reload", lambda event: not event["ok"])["message"]
    eventually(lambda: not show.json(".wzrd/status.json")["ok"])
    rpc.sees("design", BLUE)
    rpc.sees("output", RED)


def test_groups_and_labels_are_merged_saved_and_removed(rpc, show):
    rpc.load(tint(GREEN, select={"group": "side"}))
    rpc.sees("design", GREEN, BLACK)
    groups = {"side": ["right"], "b": ["left"], "a": ["left", "right"]}
    pack = rpc("identity.setGroups", groups=groups, labels={"right": "door"})["pack"]
    assert pack == rpc("pack.info")
    assert pack["groups"] == [
        {"id": name, "members": groups[name], "source": "identity"} for name in ("side", "a", "b")
    ]
    assert pack["layers"][1]["label"] == "door"
    assert show.json("pack/identity.json") == {"version": 1, "groups": groups, "labels": {"right": "door"}}
    rpc.sees("design", BLACK, GREEN)

    pack = rpc("identity.setGroups", groups={"side": None, "a": [], "b": None}, labels={"right": ""})["pack"]
    assert pack["groups"] == [{"id": "side", "members": ["left"], "source": "pack"}]
    assert pack["layers"][1]["label"] == "east wall"
    rpc.sees("design", GREEN, BLACK)


def test_an_effect_is_written_described_replaced_and_removed(rpc, show):
    gain = {"name": "gain", "type": "float", "default": 1, "min": 0, "max": 2}
    descriptor = {"bounds": "mask", "inputs": [gain, {"name": "ink", "type": "color", "default": "#0f0"}]}
    wgsl = shader("return c_param(0u) * f_param(0u) * mask;")
    assert rpc("effect.upsert", name="glow", wgsl=wgsl, descriptor=descriptor)["probe"] is None
    assert show.text("effects/glow/shader.wgsl") == wgsl
    assert rpc("effect.describe", name="glow") == {
        "name": "glow",
        "kind": "user",
        "bounds": "mask",
        "wgsl": wgsl,
        "description": None,
        "origin": None,
        "suggested_detail": 0,
        "reads_surface": False,
        "descriptor": descriptor,
        "descriptor_text": show.text("effects/glow/descriptor.json"),
        "inputs": [
            gain | {"step": None, "unit": None, "widget": None, "description": None},
            {"name": "ink", "type": "color", "default": [0, 1, 0, 1], "widget": None, "description": None},
        ],
    }

    def catalogue():
        return [effect["name"] for effect in rpc("effect.describe")["effects"]]

    assert catalogue() == sorted(catalogue())
    assert {"flash", "glow", "hueCycle", "tint", "wobble"} <= set(catalogue())
    assert rpc("effect.describe", name="tint")["kind"] == "builtin"

    rpc.load(binding("lit", "glow"))
    rpc.sees("design", GREEN)
    reply = rpc("effect.upsert", name="glow", wgsl=plain(BLUE))
    assert decode(reply["probe"]["thumbnail_b64"]).format == "JPEG"
    assert show.json("effects/glow/descriptor.json") == descriptor
    rpc.sees("design", BLUE)

    assert rpc("effect.remove", name="glow")["rev"] == reply["rev"] + 1
    assert not (show / "effects/glow").exists()
    assert "glow" not in catalogue()
    rpc.sees("design", BLUE)
    assert {wgsl.encode(), plain(BLUE).encode()} <= set(show.history())
    assert rpc("effect.remove", name="never_there")["rev"] == reply["rev"] + 2


def test_a_refused_effect_leaves_nothing_on_disk(rpc, show):
    before = show.user_files()
    assert "line 2:" in rpc.refusal("effect.upsert", name="glow", wgsl=shader("return oops;"))
    assert show.user_files() == before

    inputs = [{"name": "gain", "type": "float"}]
    rpc("effect.upsert", name="glow", wgsl=plain(GREEN), descriptor={"inputs": inputs})
    rpc.load(binding("lit", "glow", gain=1))
    before = show.user_files(), rpc.state()
    rpc.refusal("effect.upsert", name="glow", wgsl=shader("return 1.0;"))
    assert "gain" in rpc.refusal("effect.upsert", name="glow", wgsl=plain(BLUE), descriptor={"inputs": []})
    assert (show.user_files(), rpc.state()) == before


def test_validation_points_at_the_users_own_line(rpc):
    assert rpc("wgsl.validate", source=plain(RED))["ok"]
    (problem,) = rpc("wgsl.validate", source=shader("let a = 1.0;\nreturn oops;"))["diagnostics"]
    assert (problem["line"], problem["column"], problem["end_line"]) == (3, 8, 3)
    assert problem["end_column"] > 8
    assert "oops" in problem["message"]
    assert not rpc("wgsl.validate", source=shader("return 1.0;"))["ok"]
    assert not rpc("wgsl.validate", source="")["ok"]
    assert rpc.rev() == 0


def test_save_writes_the_design_scene_with_no_echo(rpc, show):
    old = show.scene.read_bytes()
    typed = "// keep this note\n" + scene(tint(GREEN))
    rpc("scene.load", json=typed)
    eventually(show.draft.exists)
    reply = rpc("scene.save")
    assert (reply["path"], reply["rev"]) == (str(show.scene), 1)
    assert show.scene.read_text() == typed
    assert old in show.history()
    eventually(lambda: not show.draft.exists())

    # An echo would show as a rev, or would undo the edit that follows the save.
    rpc.load(tint(BLUE))
    time.sleep(1)
    assert (rpc.rev(), rpc.text()) == (2, scene(tint(BLUE)))
    rpc.sees("output", RED)


def test_save_bakes_the_knobs_when_asked(rpc, show):
    rpc.load(binding("kick", "flash", base=slider("level", 0), envelope={"driver": "clock.bars"}))
    rpc("param.set", name="level", value=0.75)
    rpc("param.set", binding="kick", param="envelope", value=0.25)
    rpc("param.set", name="level", value=0.125, leg="live")
    rpc("scene.save")
    assert show.json("scene.json")["bindings"][0]["params"]["base"] == slider("level", 0)

    assert rpc("scene.save", bake_knobs=True)["rev"] == 2
    baked = show.json("scene.json")["bindings"][0]["params"]
    assert baked == {"base": slider("level", 0.75), "envelope": 0.25}
    assert rpc.text() == show.scene.read_text()
    assert rpc("param.list")["overrides"] == {}
    rpc.sees("design", WHITE)


def test_save_does_not_overwrite_an_edit_that_was_not_accepted(rpc, show):
    rpc.load(tint(GREEN))
    rpc.subscribe("hot_reload")
    unfinished = scene(binding("new", "not_written_yet"))
    write(show.scene, unfinished)
    rpc.event("hot_reload", lambda event: not event["ok"])
    for bake_knobs in (False, True):
        assert "scene.json" in rpc.refusal_for("unaccepted_edit", "scene.save", bake_knobs=bake_knobs)
    rpc.refusal("scene.reload")
    assert (show.scene.read_text(), rpc.text()) == (unfinished, scene(tint(GREEN)))

    show.set_scene(tint(BLUE))
    rpc.sees("design", BLUE)
    rpc("scene.save")


def test_while_scene_json_is_refused_design_follows_its_shader_and_an_upsert_can_mend_it(rpc, show):
    rpc("effect.upsert", name="glow", wgsl=plain(GREEN))
    rpc.load(binding("draft", "glow"))
    show.set_scene(binding("typed", "missing"))
    eventually(lambda: not show.json(".wzrd/status.json")["ok"])
    show.set_shader("glow", plain(BLUE))
    rpc.sees("design", BLUE)
    rpc("effect.upsert", name="missing", wgsl=plain(RED))
    rpc.sees("design", RED)
