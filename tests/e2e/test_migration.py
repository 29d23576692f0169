"""Shows that version 1 of the engine left open whole. tests/fixtures/README.md says what they hold."""

import json
import shutil
import signal
import time
from pathlib import Path

import pytest
from harness import eventually, near, problems
from PIL import Image, ImageChops
from shows import WHITE, Show, write

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
OLD_FILES = [
    "live.json",
    "packs*",
    "scenes*",
    "playlist.*",
    "knobs_*.json",
    "scene_file.json",
    "design.by_agent",
    "lock",
]
# Each entry of the playlists is 600 bars at 120 bpm.
ENTRY_S = 1200


class OldShow(Show):
    """A copy of a fixture, with what the old engine made of it."""

    def __init__(self, name, folder):
        super().__init__(shutil.copytree(FIXTURES / name, folder.resolve() / "show"))
        self.copied = time.monotonic()
        self.expected = FIXTURES / f"{name}-expected"
        self.answers = json.loads((self.expected / "answers.json").read_text())

    def old_files(self):
        folders = (self / ".wzrd", self / ".wzrd/good")
        return [file for folder in folders for pattern in OLD_FILES for file in folder.glob(pattern)]

    def authors_files(self):
        return {name: content for name, content in self.user_files().items() if name != "session.json"}

    def wait_for_picture(self, rpc, source, name):
        """Another GPU may round the other way."""
        expected = Image.open(self.expected / f"{name}.png")

        def matches():
            extrema = ImageChops.difference(rpc.picture(source), expected).getextrema()
            return near([largest for _, largest in extrema], (0, 0, 0))

        eventually(matches, f"{source} to look like {name}.png")

    def assert_whole(self, rpc):
        for source in ("output", "live", "design"):
            self.wait_for_picture(rpc, source, source)
        design, masters = rpc("scene.getState"), rpc("master.list")
        assert masters.pop("blackout") is False
        status = eventually(lambda: (status := rpc("playlist.status"))["next"] and status, "the playlist")
        expected = self.answers["playlist"]
        played_s = time.monotonic() - self.copied if expected["state"] == "playing" else 0
        assert -1e-6 <= status["progress"] - expected["progress"] <= played_s / ENTRY_S + 1e-6
        alignment = rpc("alignment.get")
        assert alignment["weights"][0] == pytest.approx(self.answers["alignment"]["weights"][0])
        assert self.answers == {
            "live": rpc("scene.getState", leg="live")["text"],
            "design": {key: design[key] for key in self.answers["design"]},
            "knobs": {leg: rpc("param.list", leg=leg) for leg in ("live", "design")},
            "masters": masters,
            "thresholds": rpc("probe.getThresholds"),
            "groups": [
                {key: group[key] for key in ("id", "members")} for group in rpc("pack.info")["groups"]
            ],
            "cues": rpc("cues.get")["cues"],
            "alignment": alignment | {"weights": self.answers["alignment"]["weights"]},
            "playlist": {key: status[key] for key in expected} | {"progress": expected["progress"]},
        }


@pytest.mark.parametrize("name", ["version-1-show", "version-1-paused"])
def test_an_old_show_opens_whole_twice_running(limn, tmp_path, name):
    show = OldShow(name, tmp_path)
    files, history = show.authors_files(), show.history()
    assert show.old_files()
    for _ in range(2):
        engine = limn.play(show)
        show.assert_whole(engine.connect())
        engine.stop()
        assert problems(engine.log()) == []
        assert show.old_files() == []
    assert show.authors_files() == files
    assert set(history) <= set(show.history())


def test_an_old_shows_frozen_looks_and_cues_play_after_a_crash(limn, tmp_path, controller):
    show = OldShow("version-1-show", tmp_path)
    engine = limn.play(show, *controller.flags)
    rpc = engine.save_and_kill(engine.connect())
    show.assert_whole(rpc)
    rpc("playlist.next")
    show.wait_for_picture(rpc, "live", "next-entry")
    controller.press(rpc, "/door")
    rpc.sees("live", WHITE)


def test_an_old_shows_look_before_comes_back_with_its_knobs(limn, tmp_path):
    engine = limn.play(OldShow("version-1-paused", tmp_path))
    rpc = engine.connect()
    for marker in ("fourth", "fourth", "third"):
        rpc = engine.save_and_kill(rpc, signal.SIGABRT)
        assert marker in rpc.text("live")
    assert rpc("param.list", leg="live") == {"leg": "live", "sliders": {"level": 0.25}, "overrides": {}}


@pytest.mark.parametrize("order", [("scene", "encore"), ("encore", "scene")], ids="-".join)
def test_each_scene_file_of_an_old_show_keeps_its_restart_point(limn, tmp_path, order):
    show = OldShow("version-1-paused", tmp_path)
    # With its file broken, nothing but its restart point can play.
    write(show / "encore.json", "{")
    for name in order:
        show.scene = show / f"{name}.json"
        engine = limn.play(show)
        rpc = engine.connect()
        if name == "scene":
            show.assert_whole(rpc)
        else:
            assert "promoted encore" in rpc.text("live")
            show.wait_for_picture(rpc, "live", "encore")
        engine.stop()
    assert show.old_files() == []


def test_good_copies_stand_in_for_an_old_shows_damaged_files(limn, tmp_path):
    show = OldShow("version-1-show", tmp_path)
    for pattern in ("live.json", "playlist.*.json", "scene_file.json", "*packs/*"):
        for file in (show / ".wzrd").glob(pattern):
            file.write_bytes(file.read_bytes()[:40])
    for _ in range(2):
        engine = limn.play(show)
        show.assert_whole(engine.connect())
        engine.stop()
    assert problems(engine.log()) == []


def test_an_old_show_opens_whole_from_a_read_only_disk(disk, limn):
    show = OldShow("version-1-show", disk.root)
    disk.make_read_only()
    engine = limn.play(show)
    show.assert_whole(engine.connect())
    (problem,) = problems(engine.log())
    assert "read-only" in problem


def test_limn_check_leaves_an_old_show_as_it_is(limn, tmp_path):
    show = OldShow("version-1-show", tmp_path)
    before = sorted(show.root.rglob("*"))
    assert limn.run("check", "--scene", show.scene).returncode == 0
    assert sorted(show.root.rglob("*")) == before
