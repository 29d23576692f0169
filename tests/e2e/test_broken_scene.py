"""Design with bindings that do not load, adoption, and the comments that the engine's own rewrites keep."""

import json

import pytest
from harness import eventually
from shows import BLACK, BLUE, GREEN, LEFT, RED, RIGHT, binding, inline, plain, scene, shader, tint, write

HEALTHY = tint(GREEN, "healthy", LEFT)
ECHO = binding("echo", "videoClip", LEFT, image={"layerRef": "lost"})


def broken(rpc):
    return rpc("scene.getState")["broken"]


@pytest.mark.parametrize("is_saved", [False, True])
def test_a_forced_cut_leaves_design_its_scene_and_its_healthy_bindings(rpc, engine, show, is_saved):
    bindings = [HEALTHY, tint(BLUE, "lost", RIGHT), ECHO]
    rpc.load(*bindings)
    if is_saved:
        rpc("scene.save")
    else:
        eventually(lambda: "healthy" in show.text(".wzrd/design.scene.json"), "the draft")
    assert rpc("pack.edit", action="remove", ids=["right"], force=True)["on_design"]

    for is_restarted in (False, True):
        rpc = engine.save_and_kill(rpc) if is_restarted else rpc
        state = rpc("scene.getState")
        assert (state["text"], state["broken"]) == (scene(*bindings), ["echo", "lost"])
        assert state["problems"][0] | {"cause": ""} == {
            "severity": "error",
            "kind": "unknown_name",
            "path": "bindings[1].select.id",
            "bindings": ["lost"],
            "cause": "",
        }
        assert [layer["id"] for layer in rpc("pack.info")["layers"]] == ["left"]
        rpc.sees("design", GREEN, BLACK)
        rpc.sees("output", RED)

    for method, params in [
        ("promote", {}),
        ("look.save", {"name": "half"}),
        ("scene.save", {"bake_knobs": True}),
    ]:
        assert '"lost"' in rpc.refusal_for("broken_scene", method, **params)
    error = rpc.ask("scene.load", json=scene(*bindings, tint(RED, "new", RIGHT)))["error"]["data"]
    assert error["reason"] == "invalid" and ["new"] in [problem["bindings"] for problem in error["problems"]]
    rpc.load(*bindings, tint(RED, "new", LEFT))
    rpc("scene.save")
    assert [each["id"] for each in show.json("scene.json")["bindings"]] == ["healthy", "lost", "echo", "new"]

    rpc("pack.edit", action="undo")
    assert broken(rpc) == []
    rpc.cut()


@pytest.mark.parametrize(
    "faulty",
    [
        binding("faulty", "nothing"),
        binding("faulty", "tint", colour=[1, 0, 0]),
        binding("faulty", inline(shader("return oops;"))),
    ],
)
def test_a_scene_file_that_does_not_load_at_a_start_is_designs_and_never_lives(
    rpc, engine, limn, show, faulty
):
    rpc.load(tint(BLUE, "tonight"))
    engine.promote_for_good(rpc, "tonight")
    rpc("scene.save")
    engine.stop()
    show.set_scene(HEALTHY, faulty)
    show.set_shader("own", plain(GREEN))
    rpc = limn.play(show).connect()
    assert (rpc.text(), broken(rpc)) == (show.text("scene.json"), ["faulty"])
    rpc.sees("design", GREEN, BLACK)
    rpc.sees("output", BLUE)

    # Another file's change must not bring the broken text back over the draft that mends it.
    rpc.load(HEALTHY, binding("faulty", "own", RIGHT))
    show.set_shader("own", plain(RED))
    rpc.sees("design", GREEN, RED)
    assert broken(rpc) == []


def test_a_shader_file_that_goes_bad_is_told_beside_its_binding_and_holds_up_no_other(rpc, show):
    def concerned():
        return [(each["severity"], each["bindings"]) for each in rpc("scene.getState")["problems"]]

    own = binding("lit", "own", RIGHT)
    rpc("effect.upsert", name="own", wgsl=plain(BLUE))
    rpc.load(own)
    (show / "effects/own/shader.wgsl").unlink()
    eventually(lambda: concerned() == [("warning", ["lit"])], "the warning")
    show.set_shader("own", shader("return oops;"))
    eventually(lambda: concerned() == [("error", ["lit"])], "the error")
    rpc.sees("design", BLACK, BLUE)

    rpc.refusal_for("invalid", "scene.load", json=scene(own, binding("second", "own")))
    rpc.load(own, HEALTHY)
    assert broken(rpc) == ["lit"]
    rpc.sees("design", GREEN, BLACK)
    show.set_shader("own", plain(RED))
    rpc.sees("design", GREEN, RED)


def test_lives_scene_is_not_saved_over_a_file_whose_pack_was_away_at_the_start(rpc, engine, limn, show):
    engine.wait_until_proven("wash")
    rpc.load(HEALTHY)
    rpc("scene.save")
    engine.stop()
    (show / "pack").rename(show / "away")
    rpc = limn.play(show).connect()
    assert rpc("scene.getState")["refused_file"]["text"] == scene(HEALTHY)
    rpc.refusal_for("unaccepted_edit", "scene.save")

    rpc("scene.save", force=True)
    assert rpc("scene.getState")["refused_file"] is None
    assert scene(HEALTHY).encode() in show.history()


def test_a_page_saves_an_agents_scene_only_with_adopt_however_it_comes_back(rpc, engine, show):
    def as_page(connection):
        connection("hello", actor="ui")
        return connection

    original = rpc.text()
    rpc.load(HEALTHY)
    page = as_page(engine.connect())
    page.refusal_for("needs_adoption", "scene.save")
    page.load(HEALTHY, tint(RED, "on_top"))
    engine.promote_for_good(page, "on_top")
    page("scene.load", json=original)
    assert not page("scene.getState")["awaits_adoption"]
    eventually(lambda: not show.draft.exists(), "the draft to go")

    page = as_page(engine.save_and_kill(page))
    for bring_back in (
        lambda: page.load(HEALTHY),
        lambda: page("pull"),
        lambda: page("scene.load", json=scene(HEALTHY, tint(BLUE)), unadopted=True),
    ):
        page("scene.load", json=original)
        bring_back()
        page.refusal_for("needs_adoption", "scene.save")
    assert show.text("scene.json") == original
    page("scene.save", adopt=True)
    page.load(tint(GREEN, "own"))
    page("scene.save")


def test_a_look_baked_knobs_names_and_a_new_descriptor_keep_their_comments(rpc, show):
    commented = "// Top.\n" + scene(binding("lamp", "flash", base=1)).replace('"base"', '/* Why. */ "base"')
    rpc("scene.load", json=commented)
    rpc("param.set", binding="lamp", param="base", value=0.5)
    rpc("param.set", binding="lamp", param="@mute", value=1)
    rpc("look.save", name="half", bake_knobs=True)
    rpc("scene.save", bake_knobs=True)
    baked = commented.replace('"base": 1', '"base": 0.5')
    assert show.text("scene.json") == baked
    rpc("scene.load", json=scene(HEALTHY))
    rpc("look.load", name="half")
    assert rpc("scene.getState")["text"] == baked

    write(show / "pack/identity.json", '{"groups": { /* Both. */ "pair": ["left", "right"]}}')
    rpc("identity.setGroups", labels={"left": "west"})
    assert "/* Both. */" in show.text("pack/identity.json") and "west" in show.text("pack/identity.json")

    rpc("effect.upsert", name="own", wgsl=plain(RED), descriptor_text='// Why.\n{"description": "old"}')
    rpc("effect.upsert", name="own", wgsl=plain(RED), descriptor={"description": "new"}, base_rev=rpc.rev())
    assert rpc("effect.describe", name="own")["descriptor_text"] == '// Why.\n{"description": "new"}'
    rpc.refusal_for("stale_rev", "effect.upsert", name="own", wgsl=plain(BLUE), base_rev=rpc.rev() - 1)


def test_an_edit_of_the_alignment_file_applies_at_once_unless_it_does_not_load(rpc, show):
    rpc.subscribe("log")
    write(show / "alignment.json", "// Rear projection.\n" + json.dumps({"version": 1, "flip_h": True}))
    eventually(lambda: rpc("alignment.get")["flip_h"], "the edit")
    rpc("alignment.set", fit="fill")
    assert "// Rear projection." in eventually(
        lambda: "fill" in (text := show.text("alignment.json")) and text, "the save"
    )
    write(show / "alignment.json", "{")
    rpc.event("log", lambda line: "the alignment stays" in line["message"])
    assert rpc("alignment.set", flip_v=True)["flip_h"]
    eventually(lambda: b"{" in show.history(), "the torn file in the history")
