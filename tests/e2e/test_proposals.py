"""Keeping what the models propose: ids, tags, and sets that no longer fit."""

import shutil

import numpy as np
import pytest
from harness import COMMAND_TIMEOUT_S, decode
from packs import CANVAS, COLOURS, files_in, house, painted
from shows import WHITE, Show, scene, tint, write

ROOF, DOOR, BENCH, *WINDOWS = house()


def with_a_wall(parts):
    return painted([((-20, -20, 660, 380), 4), *parts], [*COLOURS, (200, 190, 170)])


def play(limn, pack):
    """A pack with a photo of the house, and regions of only its roof and its second window."""
    pack.from_labels(painted([ROOF, WINDOWS[1]]))
    show = Show(pack.folder.parent)
    with_a_wall(house()).save(show / "photo.png")
    pack.make("photo", show / "photo.png", "--whole", "--update", "--regions", 0)
    write(show.scene, scene(tint(WHITE)))
    rpc = limn.play(show, "--frame-cap-hz", 2).connect()
    rpc.timeout_s = COMMAND_TIMEOUT_S
    return rpc


def proposal_at(found, part):
    x, y = np.reshape(part[0], (2, 2)).mean(0) * found["width"] / CANVAS[0]
    for proposal in found["proposals"]:
        x0, y0, x1, y1 = proposal["box"]
        if x0 <= x < x1 and y0 <= y < y1 and decode(proposal["data_b64"]).getpixel((x - x0, y - y0)) > 127:
            return proposal
    pytest.fail(f"nothing is proposed at {part}")


def test_similar_things_are_kept_under_one_name_without_gaps_or_doubles(limn, pack, models):
    rpc = play(limn, pack)
    before = files_in(pack.folder)
    found = rpc("pack.similar", strokes=[{"region": "blue_01"}], width=320)
    assert files_in(pack.folder) == before
    windows = [proposal_at(found, window) for window in WINDOWS]
    assert windows[0]["box"] == pytest.approx([30, 50, 48, 75], abs=2)
    (tag,) = {proposal["tag"] for proposal in found["proposals"]}
    keep = {"action": "keep", "set": found["set"], "names": {tag: "Window"}}
    assert "unknown proposal" in rpc.refusal("pack.edit", **keep, ids=["nothing"])
    assert "nothing to keep" in rpc.refusal("pack.edit", **keep, ids=[])
    assert "unknown proposed tag" in rpc.refusal("pack.edit", **keep | {"names": {"typo": "a"}})

    # The set outlasts the limn-prep that made it.
    shutil.copytree(pack.folder.parent, limn.folder / "copy", ignore=shutil.ignore_patterns(".wzrd"))
    other = limn.play(Show(limn.folder / "copy")).connect()
    assert other("pack.edit", **keep, ids=[windows[5]["id"]])["added"] == ["window"]

    chosen = [window["id"] for window in reversed(windows) if window is not windows[3]]
    numbered = [f"window_{number:02}" for number in range(1, 15)]
    assert rpc("pack.edit", **keep, ids=chosen)["added"] == numbered
    assert pack.ids_of(WINDOWS) == [numbered[0], "blue_01", numbered[1], None, *numbered[2:]]
    assert pack.layers["blue_01"]["tags"] == ["blue", "window"]
    assert rpc("pack.edit", **keep, ids=chosen)["added"] == []

    rpc("pack.edit", action="remove", ids=["window_01"])
    rpc("pack.edit", action="relief", ids=["window_02"], relief=-0.1)
    cut = rpc("pack.edit", **keep, ids=[window["id"] for window in windows[:4]], replace=True)
    assert "lost: red_01" in cut["changes"]
    assert pack.ids_of(WINDOWS[:4]) == ["window_15", "blue_01", "window_02", "window_16"]
    assert [layer["tags"][-1] for layer in pack.layers.values()] == ["window"] * 4
    assert pack.layers["window_02"]["relief"] == -0.1

    with_a_wall(house()[1:]).save(pack.folder.parent / "new.png")
    rpc("pack.import", photo="new.png", whole=True, regions=0)
    assert "another photo" in rpc.refusal_for("stale_pack", "pack.edit", **keep)
    rpc("pack.edit", action="undo")
    (limn.folder / "cache/limn/proposals" / found["set"]).write_bytes(b"damaged")
    assert "is gone" in rpc.refusal_for("not_found", "pack.edit", **keep)


def test_a_click_and_automatic_proposals_become_named_regions(limn, pack, models):
    rpc = play(limn, pack)
    bench = [{"object": {"include": [[140 / CANVAS[0], 305 / CANVAS[1]]]}}]
    assert rpc("pack.edit", action="add", name="bench", strokes=bench)["added"] == ["bench"]
    assert pack.layers["bench"]["bbox"] == pytest.approx(BENCH[0], abs=3)

    found = rpc("pack.propose")
    door, rest = proposal_at(found, DOOR), proposal_at(found, ((0, 0, 20, 20), 0))
    assert rest["id"] == rest["tag"] == "rest"
    chosen = {"set": found["set"], "ids": [door["id"], rest["id"]], "names": {door["tag"]: "Front Door"}}
    assert sorted(rpc("pack.edit", action="keep", **chosen)["added"]) == ["front_door", "rest"]
    assert pack.ids_of([DOOR]) == ["front_door"]
    assert (pack.layers["front_door"]["label"], pack.layers["rest"]["tags"]) == ("Front Door", ["rest"])
