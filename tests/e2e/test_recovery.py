"""What is saved, and what plays after a crash or a cold start."""

import signal

import pytest
from harness import eventually, run_argv
from shows import BLACK, BLUE, GREEN, RED, WHITE, binding, plain, scene, shader, slider, tint, write

CORNERS = [[0.125, 0], [1, 0], [1, 1], [0, 0.875]]
SAVED_FILES = [
    "session.json",
    "alignment.json",
    "pack/identity.json",
    ".wzrd/state.json",
    ".wzrd/design.scene.json",
]


def mid_show(rpc, engine):
    """Promotes a look that is in no scene file, sets everything that is saved, and waits for the disk."""
    show = engine.show
    wgsl = shader("return vec4<f32>(uv, f_param(0u), 1.0) * mask;")
    rpc("effect.upsert", name="glow", wgsl=wgsl, descriptor={"inputs": [{"name": "blue", "type": "float"}]})
    rpc("identity.setGroups", groups={"lit": ["left"]}, labels={"left": "door"})
    rpc.load(binding("promoted", "glow", {"group": "lit"}, blue=slider("level", 0)), tint(RED))
    rpc("param.set", name="level", value=0.75)
    rpc("master.set", name="saturation", value=0.5)
    engine.promote_for_good(rpc, "promoted")

    rpc("alignment.set", corners=CORNERS, points=[{"anchor": [0.5, 0.5], "dest": [0.625, 0.5]}])
    rpc("probe.setThresholds", a_ms=600, b_ms=900)
    rpc("param.set", binding="wash", param="@opacity", value=0.25, leg="live")
    rpc("master.set", name="crossfade", value=2)
    rpc("master.set", name="dimmer", value=0.75)
    rpc("master.set", name="brightness", value=1.5, leg="live")
    eventually(lambda: show.json("session.json").get("masters", {}).get("brightness") == 1.5)
    eventually(lambda: show.json("alignment.json").get("corners") == CORNERS)


def live_state(rpc):
    masters = rpc("master.list")
    del masters["design"]
    settings = [rpc("param.list", leg="live"), rpc("alignment.get"), rpc("probe.getThresholds")]
    return [rpc.text("live"), masters, *settings, rpc.picture().tobytes()]


def assert_back(rpc, expected):
    eventually(lambda: rpc.picture().getbbox(), "a picture")
    assert live_state(rpc) == expected


def test_after_kill_9_the_promoted_look_is_back_whatever_was_edited_since(rpc, engine, show):
    mid_show(rpc, engine)
    expected, epoch = live_state(rpc), rpc("changes.list")["epoch"]

    rpc("effect.upsert", name="glow", wgsl=plain(BLUE))
    rpc("identity.setGroups", groups={"lit": ["right"]})
    show.set_scene(binding("edited", "glow", {"group": "lit"}))
    eventually(lambda: "edited" in rpc.text())
    rpc.load(binding("draft", "glow", {"group": "lit"}))
    rpc("param.set", name="level", value=0)
    eventually(lambda: "draft" in show.text(show.draft))

    rpc = engine.signal_engine()
    assert_back(rpc, expected)
    eventually(lambda: "draft" in rpc.text(), "the draft")
    assert rpc("param.list")["sliders"] == {"level": 0.75}
    rpc("master.set", name="saturation", value=1)
    rpc.sees("design", BLACK, BLUE)
    assert rpc("changes.list", since_rev=0, epoch=epoch)["note"] is not None

    rpc("effect.remove", name="glow")
    write(show.scene, "{ not yet JSON")
    assert_back(engine.signal_engine(), expected)


def test_a_look_that_dies_on_probation_does_not_come_back(rpc, engine):
    rpc.load(tint(GREEN))
    rpc.cut()
    engine.kill_on_probation(rpc).keeps_seeing("output", RED)
    eventually(lambda: scene(tint(GREEN)).encode() in engine.show.history(), "the look in the history")


def test_a_saved_file_cut_to_0_bytes_gives_way_to_its_good_copy(rpc, engine, limn, show):
    mid_show(rpc, engine)
    rpc.load(tint(BLUE, "draft"))
    expected, pack, url = live_state(rpc), rpc("pack.info"), rpc("engine.url")["urls"][0]

    for names in [*([name] for name in SAVED_FILES), [*SAVED_FILES, ".wzrd/status.json"]]:
        engine.stop()
        for name in names:
            assert (show / name).stat().st_size > 0, name
            (show / name).write_bytes(b"")
        engine = limn.play(show)
        rpc = engine.connect()
        assert_back(rpc, expected)
        assert rpc("pack.info") == pack, names
        eventually(lambda rpc=rpc: "draft" in rpc.text(), f"the draft, with {names} cut")
        assert rpc("engine.url")["urls"][0].partition("?")[2] == url.partition("?")[2]


def test_a_file_that_does_not_parse_is_set_aside(rpc, engine, show):
    rpc("alignment.set", corners=CORNERS)
    eventually(lambda: list((show / ".wzrd/good").glob("*alignment.json")))
    write(show / "alignment.json", '{"corners": [[0.1')
    assert engine.signal_engine()("alignment.get")["corners"] == CORNERS
    assert b'{"corners": [[0.1' in show.history()


@pytest.mark.parametrize("way_out", [signal.SIGTERM, signal.SIGINT])
def test_quitting_saves_what_was_set_a_moment_ago(rpc, engine, show, way_out):
    rpc.load(tint(GREEN))
    rpc("param.set", name="only_design", value=1)
    rpc("param.set", name="level", value=0.25, leg="live")
    rpc("alignment.set", corners=CORNERS)
    engine.stop(way_out)
    assert show.json("session.json")["params"] == {"level": 0.25}
    assert show.json("alignment.json")["corners"] == CORNERS
    assert show.text(show.draft) == scene(tint(GREEN))
    assert show.scene.read_text() == scene(tint(RED))
    assert "restarting" not in engine.log()


def test_session_save_writes_lives_settings_at_once(rpc, show):
    rpc("master.set", name="speed", value=2, leg="live")
    rpc("master.set", name="speed", value=4)
    rpc("param.set", binding="wash", param="@opacity", value=0.5, leg="live")
    assert rpc("session.save")["path"] == str(show / "session.json")
    saved = show.json("session.json")
    assert saved["masters"] == {"brightness": 1, "speed": 2, "saturation": 1, "audioListen": 1}
    assert (saved["version"], saved["crossfade"]) == (1, 0.5)
    assert saved["overrides"] == {"wash": {"@opacity": 0.5}}


def test_a_solo_outlasts_a_crash_but_not_a_cold_start(rpc, engine, limn, show):
    rpc("param.set", binding="wash", param="@solo", value=1, leg="live")
    rpc("session.save")
    assert engine.signal_engine()("param.list", leg="live")["overrides"] == {"wash": {"@solo": 1}}
    engine.stop()
    assert limn.play(show).connect()("param.list", leg="live")["overrides"] == {}


def test_a_cold_start_takes_scene_json_only_if_it_changed_meanwhile(rpc, engine, limn, show):
    def cold_start(text):
        nonlocal engine
        engine.stop()
        write(show.scene, text)
        engine = limn.play(show)
        return engine.connect()

    rpc.load(tint(GREEN, "promoted"))
    engine.promote_for_good(rpc, "promoted")
    show.set_scene(tint(RED, "edited_while_running"))
    eventually(lambda: "edited_while_running" in rpc.text())
    rpc.load(tint(BLUE, "draft"))

    same = show.scene.read_text()
    for text in (same, "", scene(binding("lost", "missing"))):
        rpc = cold_start(text)
        rpc.sees("output", GREEN)
        rpc.sees("design", BLUE)
        assert show.scene.read_text() == text

    rpc = cold_start(scene(tint(WHITE)))
    rpc.sees("output", WHITE)
    rpc.sees("design", WHITE)
    eventually(lambda: not show.draft.exists())
    assert scene(tint(BLUE, "draft")).encode() in show.history()


def test_a_first_scene_that_does_not_build_plays_black_and_can_be_mended(limn, show):
    show.set_scene(binding("lost", "missing"))
    rpc = limn.play(show).connect()
    rpc.subscribe("hot_reload")
    assert not rpc.event("hot_reload")["ok"]
    rpc.sees("output", BLACK)
    rpc.load(tint(GREEN))
    rpc.cut()
    rpc.sees("output", GREEN)


def test_a_first_scene_that_does_not_parse_exits_with_1(limn, show):
    write(show.scene, "{")
    done = limn.run(*run_argv(show))
    assert done.returncode == 1
    assert "scene.json" in done.stderr and "restarting" not in done.stderr


def muting_look(rpc):
    rpc.load(tint(RED), tint(GREEN, "added"))
    rpc("param.set", binding="wash", param="@mute", value=1)


def test_a_look_that_dies_on_probation_takes_its_knobs_with_it(rpc, engine):
    rpc("param.set", name="level", value=0.5, leg="live")
    muting_look(rpc)
    rpc.cut()
    rpc = engine.kill_on_probation(rpc)
    rpc.sees("output", RED)
    assert rpc("param.list", leg="live") == {"sliders": {"level": 0.5}, "overrides": {}, "leg": "live"}


def test_the_look_before_comes_back_with_its_own_knobs(rpc, engine):
    muting_look(rpc)
    engine.promote_for_good(rpc, "added")
    for colour in (GREEN, GREEN, RED):
        engine.signal_engine(signal.SIGABRT).sees("output", colour)


def test_a_save_just_before_quitting_reaches_design_only(rpc, engine, limn, show):
    show.set_scene(tint(BLUE))
    engine.stop()
    rpc = limn.play(show).connect()
    rpc.sees("design", BLUE)
    rpc.sees("output", RED)


def test_a_draft_outlasts_a_typo_in_its_shader(rpc, engine, show):
    rpc("effect.upsert", name="glow", wgsl=plain(GREEN))
    rpc.load(binding("draft", "glow"))
    eventually(show.draft.exists)
    show.set_shader("glow", "typo")
    rpc = engine.signal_engine()
    assert "draft" in rpc.text()
    rpc.refusal_for("broken_scene", "promote")
    show.set_shader("glow", plain(BLUE))
    rpc.sees("design", BLUE)


def test_a_restart_point_keeps_a_good_copy_of_its_pack(rpc, engine, show):
    show.set_scene(tint(BLUE))
    write(show / "pack/pack.json", show.text("pack/pack.json") + "\n")
    rpc.sees("design", BLUE)
    rpc("session.save")
    (archive,) = show.root.glob(".wzrd/objects/*.pack")
    archive.write_bytes(b"")
    engine.signal_engine().sees("output", RED)


def test_a_mistyped_scene_name_does_not_play_anothers_restart_point(rpc, engine, limn, show):
    engine.stop()
    assert limn.run("--scene", show / "scen.json", "--offscreen", "--no-osc").returncode == 1
