"""What keeps a bad look from the audience: the probe before design, and probation on live."""

import json
import re

from harness import decode, eventually, halves, near
from shows import (
    BLUE,
    GREEN,
    RED,
    binding,
    crowd,
    endless,
    heavy,
    inline,
    plain,
    scene,
    shader,
    tint,
    write,
)

SLOW = heavy(3000)


def stepped(steps, **descriptor):
    """An effect whose cost is set by its input."""
    inputs = [{"name": "steps", "type": "float", "default": steps, **descriptor}]
    return inline(heavy("f_param(0u)"), inputs=inputs)


def test_a_new_shader_gets_a_verdict_and_a_thumbnail(rpc):
    rpc("probe.setThresholds", a_ms=900, b_ms=1000)
    probe = rpc.load(binding("lit", inline(plain(GREEN), name="glow"), {"id": "left"}), tint(BLUE))["probe"]
    assert (probe["compiled"], probe["band"]) == (True, "green")
    (verdict,) = probe["verdicts"]
    assert verdict["label"] == "glow"
    assert re.fullmatch("inline:[0-9a-f]{16}", verdict["key"])
    thumbnail = decode(verdict["thumbnail_b64"])
    assert (thumbnail.format, thumbnail.width) == ("JPEG", 160)
    assert any(near(colour, GREEN, 12) for colour in halves(thumbnail))


def test_thresholds_are_saved_only_once_they_are_set(rpc, engine, show):
    software = "llvmpipe" in engine.log()
    assert rpc("probe.getThresholds") == ({"a_ms": 200, "b_ms": 500} if software else {"a_ms": 8, "b_ms": 14})
    rpc("session.save")
    assert "probeThresholds" not in show.json("session.json")
    chosen = {"a_ms": 300, "b_ms": 1000}
    assert rpc("probe.setThresholds", **chosen) == rpc("probe.getThresholds") == chosen
    eventually(lambda: show.json("session.json").get("probeThresholds") == chosen)


def test_the_bands_judge_the_whole_scene_at_every_apply(rpc, engine):
    engine.skip_unless_software()
    one = binding("one", inline(SLOW))
    rpc("probe.setThresholds", a_ms=900, b_ms=1000)
    cost = rpc.load(one)["probe"]["predicted_p95_ms"]
    rpc("probe.setThresholds", a_ms=cost / 2, b_ms=min(cost * 4, 1000))
    assert rpc.load(one)["probe"]["band"] == "yellow"

    before = rpc.state()
    rpc.subscribe("hot_reload")
    assert " ms" in rpc.refusal_for("probe_red", "scene.load", json=scene(*crowd(inline(SLOW))))
    probe = rpc.event("hot_reload", lambda event: not event["ok"])["probe"]
    assert probe["band"] == "red" and probe["predicted_p95_ms"] > cost * 4
    assert rpc.state() == before


def test_an_input_is_probed_at_its_max(rpc, engine):
    engine.skip_unless_software()
    rpc.load(*crowd(stepped(1)))
    rpc.refusal_for("probe_red", "scene.load", json=scene(*crowd(stepped(1, max=3000))))


def test_a_slow_or_endless_effect_leaves_nothing_on_disk(rpc, engine, show):
    engine.skip_unless_software()
    rpc("effect.upsert", name="glow", wgsl=plain(GREEN))
    rpc.load(*crowd("glow"))
    before = show.user_files(), rpc.state()
    assert " ms" in rpc.refusal("effect.upsert", name="glow", wgsl=SLOW)
    assert "endless" in rpc.refusal("effect.upsert", name="glow", wgsl=endless())
    assert (show.user_files(), rpc.state()) == before


def test_a_look_that_is_slow_on_live_is_rolled_back(rpc, engine, show):
    engine.skip_unless_software()
    rpc("param.set", name="level", value=0.25, leg="live")
    rpc("probe.setThresholds", a_ms=900, b_ms=1000)
    cost = rpc.load(binding("sluggish", stepped(2000)))["probe"]["predicted_p95_ms"]
    # No probe sees an override. This one asks for frames of about half a second.
    rpc("param.set", binding="sluggish", param="steps", value=2000 * 500 / cost)
    rpc("probe.setThresholds", a_ms=50, b_ms=100)
    rpc.subscribe("hot_reload", "log")
    rpc("promote", fade_ms=0, quantize="now")
    rpc("master.set", name="audioListen", value=0.5, leg="live")

    event = rpc.event("hot_reload", lambda event: event["target"] == "probation")
    assert not event["ok"] and " ms" in event["message"]
    rpc.event("log", lambda line: line["level"] == "error" and event["message"] in line["message"])
    rpc.sees("output", RED)
    assert rpc.text("live") == scene(tint(RED))
    assert rpc("param.list", leg="live")["sliders"] == {"level": 0.25}
    assert rpc("master.list")["live"]["audioListen"] == 0.5
    assert "sluggish" in rpc.text()
    rpc("session.save")
    assert show.restart_point() == scene(tint(RED))
    assert "restarting" not in engine.log()


def good_edit(rpc, show, turn):
    """Live is bound to the same effect and the same group as these change."""
    kind = turn % 5
    if kind == 0:
        rpc.load(*crowd("glow"))
    elif kind == 1:
        rpc("effect.upsert", name="glow", wgsl=plain((turn, 0, 255)))
    elif kind == 2:
        rpc("identity.setGroups", groups={"side": ["right"] if turn % 2 else ["left", "right"]})
    elif kind == 3:
        text = scene(binding(f"typed{turn}", "glow", {"group": "side"}))
        write(show.scene, text)
        eventually(lambda: rpc.text() == text, "the file to load")
    else:
        rpc.load(binding("new", inline(plain((0, turn, 0)))))
        rpc("param.set", binding="still", param="@opacity", value=turn / 100)
        rpc("master.set", name="brightness", value=turn / 100)


def bad_edit(rpc, turn):
    """Follows the good edit of the same turn, so the first two find a crowd of `glow` on design."""
    kind = turn % 5
    if kind == 0:
        message = rpc.refusal("effect.upsert", name="glow", wgsl=heavy(3000 + turn % 2))
        assert " ms" in message
    elif kind == 1:
        assert "endless" in rpc.refusal("effect.upsert", name="glow", wgsl=endless(turn % 3))
    elif kind == 2:
        assert "oops" in rpc.refusal("effect.upsert", name="glow", wgsl=shader(f"return oops{turn};"))
    elif kind == 3:
        rpc.refusal("scene.load", json=scene(tint(GREEN))[:turn])
    else:
        rpc.refusal("scene.load", json=scene(tint(GREEN), binding("lost", f"missing{turn}")))


def test_200_design_edits_change_no_pixel_of_live(limn, show):
    show.set_shader("glow", shader("return vec4<f32>(uv, 0.5, 1.0) * mask;"))
    show.set_scene(binding("still", "glow", {"group": "side"}), tint(RED, select={"id": "right"}))
    # Not as the engine would write it, so that even a rewrite of the same values is seen.
    alignment = json.dumps({"corners": [[0.1, 0], [0.9, 0.1], [1, 1], [0, 0.9]], "version": 1})
    write(show / "alignment.json", alignment)
    engine = limn.play(show)
    engine.skip_unless_software()
    rpc = engine.connect()
    eventually(lambda: rpc.picture().getbbox(), "the first picture")
    picture, text, pid = rpc.picture().tobytes(), rpc.text("live"), engine.pid()
    assert len(set(picture)) > 50

    rpc.subscribe("frame_stats", "preview")
    for turn in range(100):
        good_edit(rpc, show, turn)
        assert rpc.picture().tobytes() == picture, f"after good edit {turn}"
        rev = rpc.rev()
        bad_edit(rpc, turn)
        assert rpc.picture().tobytes() == picture, f"after bad edit {turn}"
        assert rpc.rev() == rev

    frames = [stats["frames"] for stats in rpc.events["frame_stats"]]
    assert len(frames) > 5 and frames == sorted(set(frames))
    assert (rpc.text("live"), engine.pid()) == (text, pid)
    engine.stop()
    assert show.text("alignment.json") == alignment
