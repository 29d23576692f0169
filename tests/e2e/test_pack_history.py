"""Redo, and giving a pack a depth map."""

import json

import numpy as np
from packs import CANVAS, files_in, house, painted
from PIL import Image
from shows import write


def version_of(pack):
    """The manifest and all the files that it names."""
    manifest = pack.manifest
    names = [layer["mask"] for layer in manifest["layers"]]
    names += [manifest[key] for key in ("surface", "source_capture", "depth") if key in manifest]
    return {name: (pack.folder / name).read_bytes() for name in ["pack.json", *names]}


def test_redo_goes_through_every_undone_version_until_a_new_edit(limn, pack):
    painted(house()).save(limn.folder / "photo.png")
    versions = []
    for change in (
        lambda: pack.from_labels(painted(house())),
        lambda: pack.from_labels(painted(house()[:-1]), "--update"),
        lambda: pack.make("photo", "photo.png", "--whole", "--update", "--regions", 0),
        lambda: pack.from_labels(painted(house()[1:]), "--update"),
    ):
        change()
        versions.append(version_of(pack))
    assert "no undone change" in pack.refusal("redo")

    at = 3
    for step in (-1, -1, -1, 1, 1, -1, 1, 1):
        outcome = pack.make("redo" if step > 0 else "undo")
        at += step
        assert version_of(pack) == versions[at]
    assert outcome["changes"] == ["new: blue_17", "lost: red_01"]
    assert len(list((pack.folder / "masks").iterdir())) == len(pack.layers)
    assert "no undone change" in pack.refusal("redo")

    pack.make("undo")
    pack.from_labels(painted(house()[:4]), "--update")
    assert "no undone change" in pack.refusal("redo")
    pack.make("undo")
    assert version_of(pack) == versions[2]
    write(pack.folder / "pack.json", json.dumps(pack.manifest | {"groups": []}) + "// mine")
    assert "no undone change" in pack.refusal("redo")


def test_groups_and_labels_follow_an_undo_and_a_redo(rpc, show):
    def names():
        identity = show.json("pack/identity.json")
        return identity["groups"], identity["labels"]

    rpc("pack.edit", action="add", name="step", strokes=[{"rectangle": [0, 0, 0.1, 0.5]}])
    rpc("identity.setGroups", groups={"low": ["step"]}, labels={"step": "Worn step"})
    rpc("pack.edit", action="merge", ids=["left", "step"])
    merged, apart = ({"low": ["left"]}, {}), ({"low": ["step"]}, {"step": "Worn step"})
    assert names() == merged
    for action, expected in [("undo", apart), ("undo", ({}, {})), ("redo", apart), ("redo", merged)]:
        assert rpc("pack.edit", action=action)["on_design"]
        assert names() == expected


def test_a_depth_picture_changes_only_the_depth_and_can_be_undone(limn, pack):
    ramp = np.tile(np.linspace(0, 65535, CANVAS[0]).astype(np.uint16), (CANVAS[1], 1))
    Image.fromarray(ramp).save(limn.folder / "ramp.png")
    assert "holds no pack" in pack.refusal("depth", "ramp.png")
    pack.from_labels(painted(house()))
    flat, manifest = version_of(pack), pack.manifest

    assert pack.make("depth", "ramp.png")["changes"] == []
    assert (pack.picture("depth") == ramp).all()
    assert pack.manifest == manifest | {"depth": "depth.png"}

    Image.new("RGB", (320, 180), (51, 51, 51)).save(limn.folder / "small.jpg")
    pack.make("depth", "small.jpg")
    assert (pack.picture("depth") == np.full_like(ramp, 65535 // 5)).all()
    pack.make("undo")
    assert (pack.picture("depth") == ramp).all()
    pack.make("undo")
    assert version_of(pack) == flat

    Image.new("L", (300, 300)).save(limn.folder / "square.png")
    assert "not the shape" in pack.refusal("depth", "square.png")
    assert "in colours" in pack.refusal("depth", "labels.png")
    assert "missing.png" in pack.refusal("depth", "missing.png")
    assert "depth.png" in files_in(pack.folder)
