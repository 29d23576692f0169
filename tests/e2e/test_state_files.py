"""state.json and the objects that it names: what stands in for a bad one, and what is collected."""

import json
import shutil

import pytest
from harness import Limn, eventually, problems
from shows import BLUE, GREEN, LEFT, RED, RIGHT, Show, binding, plain, png, showing, tint, write


@pytest.fixture(scope="module")
def played_show(tmp_path_factory):
    """A stopped show. Its live look is green and blue, and the author's files would make a red one."""
    limn = Limn(tmp_path_factory.mktemp("played"))
    show = Show(limn.folder / "show")
    (show / "still.png").write_bytes(png(BLUE))
    with limn.cleanup:
        engine = limn.play(show)
        rpc = engine.connect()
        rpc("effect.upsert", name="own", wgsl=plain(GREEN))
        rpc.load(binding("promoted", "own", LEFT), showing("still.png") | {"select": RIGHT})
        engine.promote_for_good(rpc, "promoted")
        eventually(lambda: png(BLUE) in show.contents(".wzrd/objects/*.media"), "the copy of the still")
        rpc("scene.reload")
        rpc("effect.remove", name="own")
        engine.stop()
    # The pack on disk is now another one, so live's must come from its object.
    write(show / "pack/pack.json", show.text("pack/pack.json") + "\n")
    return show.root


@pytest.fixture
def stopped(played_show, tmp_path):
    return Show(shutil.copytree(played_show, tmp_path.resolve() / "stopped"))


def only(show, pattern):
    (file,) = show.root.glob(pattern)
    return file


FILES = {
    "state": lambda show: show / ".wzrd/state.json",
    "look": lambda show: show.look_file(),
    "pack": lambda show: only(show, ".wzrd/objects/*.pack"),
}
DAMAGE = {
    "cut short": lambda content: content[: len(content) // 2],
    "missing": lambda _: None,
    "newer": lambda content: json.dumps(json.loads(content) | {"version": 99}).encode(),
    "misshapen": lambda _: b'{"version": 1, "scenes": {"scene.json": {"points": 7}}}',
    "altered": lambda content: content.replace(b"0.0, 1.0, 0.0", b"1.0, 1.0, 1.0"),
}


def damage(file, kind):
    """Gives what the file then holds."""
    content = DAMAGE[kind](file.read_bytes())
    assert content != file.read_bytes()
    file.unlink()
    if content is not None:
        file.write_bytes(content)
    return content


def good_copy(show, file):
    return show / ".wzrd/good" / str(file.relative_to(show / ".wzrd")).replace("/", "_")


def problems_of_a_start(limn, show, *colours):
    engine = limn.play(show)
    engine.connect().keeps_seeing("output", *colours, seconds=0.1)
    engine.stop()
    return problems(engine.log())


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *(("state", kind) for kind in ("cut short", "missing", "newer", "misshapen")),
        *(("look", kind) for kind in ("cut short", "missing", "newer", "altered")),
        *(("pack", kind) for kind in ("cut short", "missing")),
    ],
)
def test_the_good_copy_stands_in_for_a_bad_file_with_one_warning(limn, stopped, name, kind):
    file = FILES[name](stopped)
    content = damage(file, kind)
    (problem,) = problems_of_a_start(limn, stopped, GREEN, BLUE)
    assert file.name in problem
    assert content is None or content in stopped.history()
    if kind == "cut short":
        assert problems_of_a_start(limn, stopped, GREEN, BLUE) == [], "the file was not repaired"


@pytest.mark.parametrize(
    ("name", "kind"), [("state", "cut short"), ("state", "newer"), ("look", "cut short"), ("pack", "missing")]
)
def test_the_authors_files_play_if_the_good_copy_is_bad_too(limn, stopped, name, kind):
    file = FILES[name](stopped)
    content = damage(file, kind)
    damage(good_copy(stopped, file), kind)
    (problem,) = problems_of_a_start(limn, stopped, RED)
    assert file.name in problem
    assert content is None or content in stopped.history()
    assert problems_of_a_start(limn, stopped, RED) == []


@pytest.mark.parametrize("kind", ["cut short", "missing"])
def test_the_authors_file_stands_in_for_a_bad_copy_of_media(limn, stopped, kind):
    damage(only(stopped, ".wzrd/objects/*.media"), kind)
    assert len(problems_of_a_start(limn, stopped, GREEN, BLUE)) <= 1


def test_objects_that_nothing_names_are_collected(limn, stopped):
    strays = [stopped / f".wzrd/objects/0123456789abcdef.{kind}" for kind in ("look", "pack", "media")]
    for stray in strays:
        stray.write_text("stray")
    engine = limn.play(stopped)
    rpc = engine.connect()
    for number in range(8):
        rpc.load(tint(GREEN, f"look {number}"))
        rpc.cut()
    for marker in ("before last", "the last"):
        rpc.load(tint(BLUE, marker))
        engine.promote_for_good(rpc, marker)

    def kinds(pattern):
        return sorted(file.suffix for file in stopped.root.glob(pattern))

    named = [".look", ".look", ".pack"]
    eventually(lambda: kinds(".wzrd/objects/*") == kinds(".wzrd/good/objects_*") == named, "the collection")
    assert "before last" in stopped.look_file(age=1).read_text()
    assert (stopped / "still.png").exists()
