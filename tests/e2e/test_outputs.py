"""Several outputs, from their file and over the wire."""

import json

import pytest
from harness import decode, eventually, near
from PIL import Image
from shows import BLACK, HALF, RED, WHITE, binding, inline, shader, write

LEFT = {"id": "left", "view": [0, 0, 0.75, 1]}
RIGHT = {"id": "right", "view": [0.25, 0, 1, 1]}
NUDGED = [[0, 0], [1, 0], [1, 0.75], [0, 0.75]]


@pytest.fixture
def pair(show):
    """A white canvas, 64 px wide, on two outputs of 48 px that overlap by 32."""
    show.set_scene(binding("wash", inline(shader("return vec4(1.0);"), bounds="canvas"), {"id": "left"}))
    set_outputs(show, LEFT, RIGHT)
    return show


def set_outputs(show, *outputs):
    write(show / "outputs.json", "// The garden wall.\n" + json.dumps({"version": 1, "outputs": outputs}))


def picture(rpc, output):
    return decode(rpc("output.snapshot", output=output)["data_b64"]).convert("RGB")


def row(image):
    return [image.getpixel((x, 16))[0] for x in range(image.width)]


def ids(rpc):
    return [each["settings"]["id"] for each in rpc("outputs.get")["outputs"]]


def test_a_still_and_a_running_show_give_each_output_the_same_part(limn, pair):
    rpc = limn.play(pair).connect()
    for flags, output in (((), "left"), (("--output", "right"), "right")):
        assert limn.run("snapshot", "--scene", pair.scene, "--out", "still.png", *flags).returncode == 0
        still = Image.open(limn.folder / "still.png").convert("RGB")
        assert still.size == (48, 32)
        eventually(lambda output=output, still=still: picture(rpc, output).tobytes() == still.tobytes())
    left, right = row(picture(rpc, "left")), row(picture(rpc, "right"))
    assert near(left, right[::-1], tolerance=1)
    assert left[:16] == [255] * 16
    assert left[31] > HALF > left[32] > 10 > left[47]
    assert row(rpc.picture("output").convert("RGB")) == left
    assert [(each["id"], each["width"]) for each in rpc("outputs.preview", width=24)["pictures"]] == [
        ("left", 24),
        ("right", 24),
    ]
    assert "right" in rpc.refusal_for("not_found", "output.snapshot", output="rihgt")
    wrong = limn.run("snapshot", "--scene", pair.scene, "--out", "still.png", "--output", "rihgt")
    assert wrong.returncode == 1
    assert 'did you mean "right"' in wrong.stderr

    rpc("alignment.setTestPattern", pattern="white", output="right")
    assert (row(picture(rpc, "left")), row(picture(rpc, "right"))) == (left, [255] * 48)
    rpc("alignment.setTestPattern", pattern="none", output="right")
    assert rpc("alignment.setScanPattern", pattern="white", level=100, output="right")["output"] == [48, 32]
    assert (row(picture(rpc, "left")), row(picture(rpc, "right"))) == ([0] * 48, [100] * 48)
    rpc("alignment.setScanPattern", pattern="none")

    def shows_name():
        rpc("outputs.identify", output="right")
        middle = picture(rpc, "right").crop((8, 8, 40, 24)).convert("L")
        return middle.getextrema()[0] == 0 and middle.getextrema()[1] > 100

    eventually(shows_name)
    assert row(picture(rpc, "left")) == left
    eventually(lambda: row(picture(rpc, "right")) == right)

    rpc("outputs.set", outputs=[LEFT, RIGHT | {"enabled": False}])
    assert (row(picture(rpc, "left")), row(picture(rpc, "right"))) == ([255] * 48, [0] * 48)
    assert [each["is_showing"] for each in rpc("outputs.get")["outputs"]] == [True, False]
    assert "The garden wall" in pair.text("outputs.json")


def test_each_alignment_stays_with_its_output(limn, pair):
    (pair / "outputs.json").unlink()
    write(pair / "alignment.json", json.dumps({"flip_h": True}))
    engine = limn.play(pair)
    rpc = engine.connect()
    alone = rpc("outputs.get")
    assert (ids(rpc), alone["has_file"], alone["canvas"]) == (["main"], False, [64, 32])

    assert rpc("alignment.set", **rpc("alignment.get"))["flip_h"]

    set_outputs(pair, LEFT, RIGHT)
    eventually(lambda: ids(rpc) == ["left", "right"])
    rpc.refusal_for("stale_rev", "outputs.set", outputs=[LEFT], base_hash=alone["hash"])
    field = {"columns": 2, "rows": 2, "offsets": [0.01] * 8}
    rpc("alignment.set", output="right", corners=NUDGED, field=field)
    assert "several outputs" in rpc.refusal("alignment.set", **rpc("alignment.get", output="right"))
    eventually(lambda: pair.json("outputs/right/alignment.json").get("corners") == NUDGED)

    def alignments():
        outputs = rpc("outputs.get")["outputs"]
        return {
            each["settings"]["id"]: (
                alignment["flip_h"],
                alignment["corners"] == NUDGED,
                bool(alignment["field"]),
            )
            for each in outputs
            for alignment in [each["alignment"]]
        }

    flipped, nudged, plain = (True, False, False), (False, True, True), (False, False, False)
    assert alignments() == {"left": flipped, "right": nudged}
    tower = RIGHT | {"id": "the tower"}
    rpc("outputs.set", outputs=[LEFT, tower])
    assert not (pair / "outputs/right").exists()
    rpc("outputs.set", outputs=[tower, LEFT, {"id": "third", "stack": "left"}])
    assert alignments() == {"the tower": nudged, "left": flipped, "third": plain}
    eventually(lambda: picture(rpc, "third").size == (48, 32))

    write(pair / "outputs/third/alignment.json", json.dumps({"flip_h": True}))
    expected = {"the tower": nudged, "left": flipped, "third": flipped}
    eventually(lambda: alignments() == expected)
    engine.stop()
    rpc = limn.play(pair).connect()
    assert alignments() == expected
    assert pair.json("alignment.json") == {"flip_h": True}

    # One that has been out of the list finds its alignment again, whichever place and slot it is given.
    rpc("outputs.set", outputs=[{"id": "new"}, LEFT])
    assert alignments() == {"new": plain, "left": flipped}
    rpc("outputs.set", outputs=[LEFT, tower])
    assert alignments() == {"left": flipped, "the tower": nudged}
    rpc("outputs.set", outputs=[LEFT, {"id": "new"}, tower, {"id": "newer"}])
    rpc("outputs.set", outputs=[{"id": "newer"}, LEFT])
    assert alignments() == {"newer": plain, "left": flipped}

    (pair / "outputs.json").unlink()
    eventually(lambda: alignments() == {"main": flipped})
    eventually(lambda: rpc.picture().size == (64, 32))


def test_the_one_output_does_not_keep_the_alignment_of_a_listed_one_of_its_name(limn, pair):
    set_outputs(pair, LEFT | {"id": "main"}, RIGHT)
    rpc = limn.play(pair).connect()
    rpc("alignment.set", corners=NUDGED)
    eventually(lambda: pair.json("outputs/main/alignment.json").get("corners") == NUDGED)
    (pair / "outputs.json").unlink()
    eventually(lambda: ids(rpc) == ["main"] and rpc("alignment.get")["corners"] != NUDGED)


BAD_LISTS = [
    (
        [LEFT | {"display": "Epson"}, RIGHT | {"display": "epson "}],
        '"left" and "right" are both on the display',
    ),
    ([LEFT, RIGHT | {"view": [0.5, 0, 0.5, 1]}], 'the view of "right" is empty'),
    ([LEFT, RIGHT | {"view": [0, 0, 1920, 1080]}], "from 0 to 1"),
    ([LEFT, RIGHT | {"id": "Left"}], "is used twice"),
    ([LEFT | {"id": "../left"}], "no slash"),
    ([LEFT | {"id": "Ж" * 39}], "is too long"),
    ([LEFT, RIGHT | {"stack": "lft"}], 'did you mean "left"'),
    ([LEFT | {"stack": "right"}, RIGHT | {"stack": "left"}], "is itself stacked"),
    ([{"id": str(number)} for number in range(9)], "limit of 8"),
    ([], "1 to 8"),
]


def test_a_bad_list_is_named_and_the_last_good_one_stays_in_force(limn, pair):
    engine = limn.play(pair)
    rpc = engine.connect()
    good = pair.text("outputs.json")
    for outputs, cause in BAD_LISTS:
        assert cause in rpc.refusal_for("invalid_params", "outputs.set", outputs=outputs)
    assert "view" in rpc.refusal_for("invalid_params", "outputs.set", outputs=[{"id": "left", "veiw": []}])
    assert pair.text("outputs.json") == good

    for outputs, cause in BAD_LISTS[:2]:
        set_outputs(pair, *outputs)
        eventually(lambda cause=cause: cause in (rpc("outputs.get")["file_error"] or ""))
        eventually(lambda cause=cause: cause in engine.log())
        checked = limn.run("check", "--scene", pair.scene)
        assert (checked.returncode, checked.stderr.count(cause)) == (1, 1)
    bad = pair.text("outputs.json")
    rpc.refusal_for("invalid", "outputs.set", outputs=[LEFT], base_hash=rpc("outputs.get")["hash"])
    engine.stop()

    rpc = limn.play(pair).connect()
    eventually(lambda: rpc("outputs.get")["file_error"])
    assert [each["view"] for each in rpc("outputs.get")["outputs"]] == [LEFT["view"], RIGHT["view"]]
    assert pair.text("outputs.json") == bad
    set_outputs(pair, RIGHT | {"gain": [1, 0, 0]})
    eventually(lambda: ids(rpc) == ["right"] and rpc("outputs.get")["file_error"] is None)
    assert picture(rpc, "right").getpixel((0, 0)) == RED
    assert "cover 75% of the canvas" in limn.run("check", "--scene", pair.scene).stderr
    rpc("outputs.set", outputs=[RIGHT | {"enabled": False}])
    eventually(lambda: "no_display" in rpc.dark_reasons())


def test_what_is_doubtful_in_a_list_that_loads_is_said(limn, pair):
    set_outputs(pair, {"id": "a", "view": [0, 0, 0.5, 1]}, {"id": "b", "view": [0.5, 0, 1, 1]})
    assert '"a" and "b" have views that touch' in limn.run("check", "--scene", pair.scene).stderr
    set_outputs(pair, {"id": "a", "veiw": [0, 0, 0.6, 1]}, {"id": "b"})
    assert '"a" and "b" have no "view"' in limn.run("check", "--scene", pair.scene).stderr
    rpc = limn.play(pair).connect()
    (warning,) = eventually(lambda: rpc("outputs.get")["warnings"])
    assert warning.startswith('outputs[0]: unknown key "veiw"')
    set_outputs(pair, {"id": "a"}, {"id": "b"})
    eventually(lambda: rpc("outputs.get")["warnings"] == [])


def test_a_blackout_takes_the_black_lift_with_it(limn, pair):
    set_outputs(pair, LEFT | {"black": 0.01}, RIGHT)
    rpc = limn.play(pair).connect()
    eventually(lambda: picture(rpc, "left").getpixel((0, 0)) == WHITE)
    rpc("master.set", name="brightness", value=0, leg="live")
    lifted = picture(rpc, "left")
    assert (lifted.getpixel((1, 0)), lifted.getpixel((41, 0))) == ((25, 25, 25), BLACK)
    rpc("master.set", name="blackout", value=True)
    assert picture(rpc, "left").getbbox() is None
