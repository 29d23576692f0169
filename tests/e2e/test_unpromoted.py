"""Work that was never promoted stays off the wall, and an earlier request never replaces a later one."""

import json
import shutil
import subprocess

import pytest
from controls import look_cue, osc
from harness import eventually, halves, near, reason_of
from shows import (
    BLACK,
    BLUE,
    GREEN,
    RED,
    WHITE,
    binding,
    plain,
    playlist,
    png,
    scene,
    showing,
    slow_to_vet,
    tint,
    write,
)

CUES = [look_cue("storm")]
MORE_CUES = [*CUES, {"on": {"cc": 7}, "master": "saturation"}]


@pytest.fixture
def engine(limn, show, controller):
    """A cue has armed the look `storm`, whose shader is blue."""
    show.set_shader("own", plain(BLUE))
    show.set_look("storm", binding("storm", "own"))
    show.set_look("green", tint(GREEN))
    engine = limn.play(show, *controller.flags)
    engine.connect()("cues.set", cues=CUES)
    return engine


def test_a_cues_look_keeps_its_shader_through_cues_set_and_edits_of_files(rpc, show, controller):
    rpc("effect.upsert", name="own", wgsl=plain(WHITE))
    rpc("cues.set", cues=MORE_CUES)
    controller.play(rpc, "storm")
    rpc.keeps_seeing("output", BLUE)

    rpc("look.play", name="green", fade_ms=0)
    rpc.sees("output", GREEN)
    show.set_look("storm", tint(WHITE, "storm"))
    write(show / "cues.json", json.dumps({"version": 1, "cues": CUES}))
    eventually(lambda: rpc("cues.get")["cues"] == CUES, "the file's cues")
    controller.play(rpc, "storm")
    rpc.keeps_seeing("output", BLUE)


def test_a_cues_look_keeps_its_shader_through_a_crash(rpc, engine, controller):
    rpc("effect.upsert", name="own", wgsl=plain(WHITE))
    rpc.load(binding("draft", "own"))
    rpc = engine.save_and_kill(rpc)
    controller.play(rpc, "storm")
    rpc.keeps_seeing("output", BLUE)


def test_a_cues_look_keeps_its_pack_through_a_crash(rpc, engine, controller):
    rpc("pack.edit", action="remove", ids=["left"])
    rpc.sees("design", BLACK, RED)
    rpc = engine.save_and_kill(rpc)
    controller.play(rpc, "storm")
    rpc.keeps_seeing("output", BLUE)


def test_a_cues_look_is_armed_again_by_a_promote_a_save_of_it_or_a_cold_start(
    rpc, engine, limn, show, controller
):
    rpc("effect.upsert", name="own", wgsl=plain(WHITE))
    rpc.cut()
    eventually(
        lambda: controller.play(rpc, "storm") or halves(rpc.picture()) == (WHITE, WHITE), "the promote"
    )

    rpc.load(binding("storm", "own", {"id": "left"}))
    rpc("look.save", name="storm")
    controller.press(rpc, "/storm")
    rpc.sees("output", WHITE, BLACK)

    rpc("look.play", name="green", fade_ms=0)
    rpc.sees("output", GREEN)
    engine.stop()
    show.set_shader("own", plain(BLUE))
    rpc = limn.play(show, *controller.flags).connect()
    eventually(
        lambda: controller.play(rpc, "storm") or halves(rpc.picture()) == (BLUE, BLACK), "the new file"
    )


def wait_for_copy(show, content):
    eventually(lambda: content in show.contents(".wzrd/objects/*.media"), "the copy of the media")


@pytest.mark.parametrize("is_in_place", [False, True], ids=["moved over", "written in place"])
def test_a_still_that_is_replaced_does_not_reach_live_after_a_kill(rpc, engine, show, is_in_place):
    still = show / "still.png"
    still.write_bytes(png(GREEN))
    rpc.load(showing("still.png"))
    engine.promote_for_good(rpc, "still.png")
    wait_for_copy(show, png(GREEN))

    new = still if is_in_place else show / "new.png"
    new.write_bytes(png(BLUE))
    new.replace(still)
    rpc.sees("design", BLUE)
    rpc.keeps_seeing("output", GREEN)
    rpc = engine.save_and_kill(rpc)
    rpc.sees("design", BLUE)
    rpc.keeps_seeing("output", GREEN)


def test_a_cues_look_keeps_its_still_through_a_crash(rpc, engine, show, controller):
    (show / "still.png").write_bytes(png(GREEN))
    show.set_look("film", showing("still.png"))
    rpc("cues.set", cues=[look_cue("film")])
    wait_for_copy(show, png(GREEN))
    (show / "still.png").write_bytes(png(BLUE))
    rpc = engine.save_and_kill(rpc)
    controller.play(rpc, "film")
    rpc.keeps_seeing("output", GREEN)


def export_clip(file, colours, side):
    """Writes over the file in place, as a video editor does. The colours take turns, for 0.3 s each."""
    if not shutil.which("ffmpeg"):
        pytest.skip("needs ffmpeg")
    frames = b"".join(bytes(colour) * side * side * 3 for colour in colours * 4)
    source = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", f"{side}x{side}", "-r", "10", "-i", "-"]
    argv = ["ffmpeg", "-v", "error", "-y", *source, "-c:v", "rawvideo", "-pix_fmt", "rgb24", file]
    subprocess.run(argv, input=frames, check=True)


def play_clip_and_export_over_it(engine, rpc, is_copied):
    """The first clip is red and green, and over 1 MB. The second is blue and white."""
    clip = engine.show / "clip.mov"
    export_clip(clip, [RED, GREEN], 128)
    rpc.load(showing("clip.mov"))
    engine.promote_for_good(rpc, "clip.mov")
    if is_copied:
        wait_for_copy(engine.show, clip.read_bytes())
    export_clip(clip, [BLUE, WHITE], 16)
    for colour in (BLUE, WHITE):
        rpc.sees("design", colour)


def test_live_plays_on_with_its_own_clip_when_that_is_exported_over(rpc, engine):
    play_clip_and_export_over_it(engine, rpc, is_copied=True)

    def shows(colour):
        seen = halves(rpc.picture())[0]
        assert near(seen, RED) or near(seen, GREEN), seen
        return near(seen, colour)

    # That is longer than the clip, so frames that were decoded ahead are not enough.
    for colour in [RED, GREEN] * 5:
        eventually(lambda colour=colour: shows(colour), "live's clip to go on")


@pytest.mark.parametrize("budget_mb", [0, 1])
def test_past_the_media_budget_live_goes_on_with_the_exported_clip(limn, show, budget_mb):
    write(show / "session.json", json.dumps({"version": 1, "mediaBudgetMb": budget_mb}))
    engine = limn.play(show)
    rpc = engine.connect()
    play_clip_and_export_over_it(engine, rpc, is_copied=False)
    for colour in (BLUE, WHITE, BLUE):
        rpc.sees("output", colour)
    assert sum(map(len, show.contents(".wzrd/objects/*.media"))) <= budget_mb << 20
    rpc("session.save")
    assert show.json("session.json")["mediaBudgetMb"] == budget_mb


def test_playing_a_second_scene_file_does_not_put_the_firsts_saved_draft_on_live(rpc, engine, limn, show):
    rpc.load(tint(GREEN, "promoted"))
    engine.promote_for_good(rpc, "promoted")
    rpc.load(tint(BLUE, "saved"))
    rpc("scene.save")
    rpc.load(tint(WHITE, "draft"))
    engine.stop()

    first, second = show.scene, show / "encore.json"
    write(second, scene(tint(RED, "encore")))
    show.scene = second
    engine = limn.play(show)
    rpc = engine.connect()
    rpc.sees("output", RED)
    rpc.load(tint(BLUE, "second draft"))
    engine.stop()

    show.scene = first
    rpc = limn.play(show).connect()
    rpc.keeps_seeing("output", GREEN)
    rpc.sees("design", WHITE)
    assert "second draft" in show.text(".wzrd/design.encore.json")


def test_a_look_that_was_asked_for_during_a_slow_edit_does_not_replace_a_later_promote(rpc, engine):
    rpc.load(tint(WHITE, "promoted"))
    author, player = engine.connect(), engine.connect()
    author.send("scene.load", json=scene(tint(WHITE, "promoted"), *slow_to_vet(15, BLACK)))
    rpc.let_others_go_first()
    player.send("look.play", name="storm", fade_ms=0)
    rpc.let_others_go_first()
    # A look that is in its fade refuses a promote, however brief the fade is.
    eventually(lambda: "result" in rpc.ask("promote", fade_ms=0, quantize="now"), "the promote")

    assert reason_of(author.reply()) is None
    assert reason_of(player.reply()) in (None, "overtaken")
    rpc.keeps_seeing("output", WHITE)


def test_with_one_leg_a_slow_save_does_not_replace_a_later_cue(limn, show, controller):
    show.set_look("storm", tint(BLUE, "storm"))
    show.set_look("green", tint(GREEN, "green"))
    write(show / "cues.json", json.dumps({"version": 1, "cues": [look_cue("storm"), look_cue("green")]}))
    engine = limn.play_with_one_leg(show, *controller.flags)

    def is_live(look):
        return f'"{look}"' in show.newest_scene(show.state())

    def vetted():
        return len(list(limn.folder.glob("cache/**/*.passed.json")))

    # An engine arms its cues after it starts, so the first presses may be lost.
    eventually(lambda: is_live("storm") or controller.send(osc("/storm")), "the cues")
    before = vetted()
    show.set_scene(*slow_to_vet(15, WHITE))
    eventually(lambda: vetted() > before + 1, "the scene to be loading")
    controller.send(osc("/green"))
    eventually(lambda: is_live("green") and "15 bindings" in engine.log(), "the cue and the scene")
    engine.stop()
    assert is_live("green")


def test_looks_the_playlist_and_bulk_requests_do_not_wait_behind_an_edit(rpc, engine):
    author = engine.connect()
    # The test ends long before this edit would.
    author.send("scene.load", json=scene(*slow_to_vet(1000, BLACK)))
    rpc.let_others_go_first()

    rpc("look.play", name="green", fade_ms=0)
    rpc.sees("output", GREEN)
    rpc("playlist.set", playlist=playlist("storm"))
    assert rpc("playlist.get")["playlist"] == playlist("storm")
    rpc("playlist.start")
    rpc.sees("output", BLUE)
    rpc("media.upload", name="clip.bin", data_b64="AAAA", last=True)
    rpc("pack.masks", width=32)
    rpc("look.save", name="spare")
    rpc("look.remove", name="spare")
    assert [look["name"] for look in rpc("look.list")["looks"]] == ["green", "storm"]
    assert not author.has_reply()


@pytest.mark.parametrize("method", ["look.play", "playlist.start"])
def test_a_slow_look_that_a_promote_overtakes_is_refused(rpc, engine, show, method):
    show.set_look("slow", *slow_to_vet(15, BLUE))
    show.set_playlist("slow")
    rpc.load(tint(WHITE))
    player = engine.connect()
    player.send(method, name="slow", fade_ms=0)
    rpc.let_others_go_first()
    rpc("promote", fade_ms=0, quantize="now")

    # The playlist answers once it has read its files, which may be before the promote.
    assert reason_of(player.reply()) in (["overtaken"] if method == "look.play" else ["overtaken", None])
    # This load is behind the slow one in the show's queue.
    rpc("cues.set", cues=[look_cue("green")])
    rpc.keeps_seeing("output", WHITE)
    assert rpc("playlist.status")["state"] != "playing"


def test_with_lives_speed_at_0_a_promote_is_taken_at_once(rpc):
    eventually(lambda: rpc.current("transport")["live"]["beats"] > 0.1)
    rpc("master.set", name="speed", value=0, leg="live")
    rpc.load(tint(GREEN))
    assert rpc("promote", fade_ms=100)["state"] == "ramping"
    rpc.sees("output", GREEN)


def test_a_promote_that_waits_for_the_bar_is_taken_when_lives_speed_goes_to_0(rpc):
    rpc.load(tint(GREEN))
    rpc.hold_promotes()
    assert rpc("promote", fade_ms=0)["state"] == "pending"
    rpc("master.set", name="speed", value=0, leg="live")
    rpc.sees("output", GREEN)
