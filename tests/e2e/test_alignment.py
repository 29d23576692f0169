"""The warp over the wire, and the stills that show it."""

import pytest
from harness import decode, eventually
from shows import BLACK, BLUE, RED, SIZE, WHITE

LEFT_HALF = [[0, 0], [0.5, 0], [0.5, 1], [0, 1]]


def test_a_snapshot_has_the_width_that_was_asked(rpc):
    for source in ("output", "live", "design"):
        for params, size in (({}, SIZE), ({"width": 32}, (32, 16))):
            reply = rpc("output.snapshot", source=source, **params)
            image = decode(reply["data_b64"])
            assert (image.format, image.size, (reply["width"], reply["height"])) == ("PNG", size, size)


def test_the_warp_moves_the_output_alone(rpc, show):
    rpc.subscribe("alignment")
    first = rpc.event("alignment")
    assert first == rpc("alignment.get") == rpc("alignment.set")
    assert (first["corners"], first["output"]) == ([[0, 0], [1, 0], [1, 1], [0, 1]], list(SIZE))

    moved = rpc("alignment.set", corners=LEFT_HALF, background="#0000ff")
    assert moved == first | {"corners": LEFT_HALF, "background": "#0000ff"}
    rpc.event("alignment", lambda alignment: alignment == moved)
    rpc.sees("output", RED, BLUE)
    rpc.sees("live", RED)
    rpc.sees("design", RED)
    eventually(lambda: show.json("alignment.json").get("corners") == LEFT_HALF)
    assert not {"weights", "output", "test_pattern"} & show.json("alignment.json").keys()

    rpc("alignment.set", flip_h=True)
    rpc.sees("output", BLUE, RED)
    rpc("alignment.set", enabled=False)
    rpc.sees("output", RED)
    assert rpc("alignment.reset") == first | {"enabled": False, "flip_h": True}


def test_handles_are_solved_named_and_carried(rpc):
    points = [
        {"anchor": [0.5, 0.5], "dest": [0.55, 0.45]},
        {"id": "p1", "anchor": [0.7, 0.6], "dest": [0.7, 0.6], "radius": 0.2},
    ]
    solved = rpc("alignment.set", corners=[[0.1, 0], [0.9, 0.1], [1, 1], [0, 0.9]], points=points)
    assert [point["id"] for point in solved["points"]] == ["p2", "p1"]
    assert solved["points"][0]["radius"] == pytest.approx(0.35)
    assert solved["weights"][0] == pytest.approx([-0.050159, 0.006407], abs=1e-5)
    assert solved["weights"][1] == pytest.approx([-0.008629, -0.040008], abs=1e-5)

    added = rpc("alignment.set", points=[*solved["points"], {"dest": [0.6, 0.5]}])
    assert added["points"][2]["anchor"] == pytest.approx([0.568389, 0.546728], abs=1e-5)
    assert added["weights"][2] == pytest.approx([0, 0], abs=1e-5)

    panned = rpc("alignment.set", corners=[[x + 0.1, y] for x, y in solved["corners"]])
    assert panned["points"][0]["dest"] == pytest.approx([0.65, 0.45], abs=1e-5)


def test_a_pattern_replaces_the_picture_and_is_not_saved(rpc, engine, limn, show):
    rpc.subscribe("alignment")
    assert rpc("alignment.setTestPattern", pattern="white")["test_pattern"] == "white"
    rpc.event("alignment", lambda alignment: alignment["test_pattern"] == "white")
    rpc.sees("output", WHITE)
    rpc.sees("live", RED)
    rpc("alignment.setTestPattern", pattern="border")
    rpc.sees("output", BLACK)
    rpc("alignment.set", flip_v=True)
    engine.stop()

    rpc = limn.play(show).connect()
    assert rpc("alignment.get")["test_pattern"] == "none"
    rpc.sees("output", RED)
