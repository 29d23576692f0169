"""The assistant cuts a timed piece to its sound."""

import json
import re
import wave

import numpy as np
import pytest
from assistant import Assistant, frames
from harness import halves, near
from shows import BLACK, BLUE, HALF, LEFT, RED, RIGHT, WHITE, binding, lamp, scene

KICKS_S = (0.5, 1.37, 2.2, 3.05)


def write_kicks(path):
    """Six seconds, of which the last two are silent."""
    rate = 22050
    t = np.arange(6 * rate) / rate
    sound = np.zeros_like(t)
    for start in KICKS_S:
        since = np.maximum(t - start, 0)
        sound += (
            0.8 * np.sin(2 * np.pi * (50 * since + 3 * (1 - np.exp(-since / 0.025)))) * np.exp(-since / 0.07)
        )
    path.parent.mkdir(exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((32767 * sound).astype("<i2").tobytes())


def keys(*pairs):
    return [{"at": at, "value": value} for at, value in pairs]


def test_it_reads_a_sound_writes_keys_and_sees_them_at_the_times_that_it_names(limn, engine, rpc, show):
    assistant, live = Assistant(limn, engine.address), rpc.text("live")
    write_kicks(show / "media/kicks.wav")
    on_kick = {"driver": "audio.onset", "band": "low", "decay": 60}
    bindings = binding("wash", "tint", LEFT, color="#fff"), lamp("hit", on_kick, RIGHT)
    rpc("scene.load", json="// Mine.\n" + scene(*bindings))

    assert re.search("(?s)no timed piece.*media/kicks.wav", assistant("get_piece"))
    assistant("set_piece", sound="media/kicks.wav", bpm=100, markers=[{"at": 2.2, "name": "drop"}])
    told = assistant("get_piece")
    assert "a piece of 6.000 s" in told and '"drop"' in told and '"bpm":100' in told
    onsets = [float(word) for word in re.search(r"low onsets \(\d+\): (.*)", told)[1].split()]
    assert onsets == pytest.approx(KICKS_S, abs=0.01)
    loudness = [int(word) for word in re.search(r"(?m)^0 s: (.*)", told)[1].split()]
    assert max(loudness[:4]) == -90 and loudness[5] > -15
    assert re.search(r"low onsets \((\d+)\)", assistant("get_piece", **{"from": 1, "to": 2.5}))[1] == "2"

    assistant("set_keys", binding="wash", input="color", keys=keys((2, "#f00"), (2, "#00f")))
    assistant("set_keys", binding="wash", input="opacity", keys=keys((0, 0), (1, 1), (3, 0.2), (6, 1)))
    assistant("set_keys", binding="wash", input="opacity", keys=keys((3, 1)), **{"from": 2, "to": 4})
    assistant("set_keys", binding="hit", input="envelope", scale=True, keys=keys((4, 1), (4, 0)))
    assert "wash.opacity (4), wash.color (2), hit.envelope.scale (2)" in assistant("get_piece")

    sheet = assistant.picture(times=[0.49, 1.38, 3.06, 5])
    seen = [halves(frame) for frame in frames(sheet, 2, 2)]
    expected = [((HALF, 0, 0), BLACK), (RED, WHITE), (BLUE, WHITE), (BLUE, BLACK)]
    for (left, right), (wanted_left, wanted_right) in zip(seen, expected, strict=True):
        assert near(left, wanted_left, 12) and near(right, wanted_right, 12), seen

    text = rpc("scene.getState")["text"]
    assert text.startswith("// Mine.") and '{ "at": 6, "value": 1 }' in text
    for arguments, cause in (
        ({"binding": "wesh", "input": "opacity", "keys": keys((0, 0))}, '"wash"'),
        ({"binding": "wash", "input": "opacity", "keys": []}, "no key would be left"),
        ({"binding": "wash", "input": "opacity", "keys": keys((9, 0)), "to": 4}, "between from and to"),
        (
            {"binding": "wash", "input": "opacity", "keys": keys((1, 0)), "to": 4, "unit": "beats"},
            "another unit",
        ),
        ({"binding": "wash", "input": "colour", "keys": keys((0, "#fff"))}, '"color"'),
        ({"binding": "wash", "input": "detail", "keys": keys((0, 0)), "scale": True}, "no driver to scale"),
    ):
        assert cause in assistant.refusal("set_keys", **arguments)
    assert (rpc("scene.getState")["text"], rpc.text("live")) == (text, live)

    assistant("set_piece", sound=None, length=9)
    assert "sound" not in json.loads(rpc("scene.getState")["json"])
    assert "a piece of 9.000 s" in assistant("get_piece")
