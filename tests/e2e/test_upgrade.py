"""`limn upgrade` turns a show into version 2, and it looks as it did."""

import json
import shutil

import pytest
from harness import problems
from PIL import ImageChops
from shows import GREEN, LEFT, RIGHT, binding, inline, shader, tint, write
from test_examples import Example, read_json, still
from test_migration import OldShow

INK = shader("return c_param(0u) * mask;")
INK_INPUTS = [{"name": "ink", "type": "color", "default": "#4080c0"}]


def upgrade(limn, folder, *flags):
    done = limn.run("upgrade", folder, *flags)
    assert done.returncode == 0, done.stderr
    return done.stdout


def largest_difference(picture, other):
    return max(largest for _, largest in ImageChops.difference(picture, other).getextrema())


def colourful(show):
    """Hex colours in every place that can hold one, and light that passes 1."""
    show.set_shader("ink", INK)
    write(show / "effects/ink/descriptor.json", json.dumps({"inputs": INK_INPUTS}))
    show.set_scene(
        binding("hex", "tint", LEFT, color="#ff8020"),
        binding("short", "tint", RIGHT, color="1238"),
        binding("own", "ink", LEFT),
        binding("inline", inline(INK, inputs=INK_INPUTS), RIGHT),
    )


@pytest.mark.parametrize("name", ["tree", "rocks", "facade"])
def test_an_example_of_version_1_keeps_its_picture(limn, name):
    root = Example(limn, name).root
    files = [root / "scene.json", *root.glob("looks/*.json")]
    for file in files:
        assert read_json(file)["version"] == 2
        file.write_text(file.read_text().replace('"version": 2', '"version": 1'))

    def pictures():
        # A look names its pack from the show's folder.
        return [still(limn, shutil.copy(file, root / "drawn.json"), 5) for file in files]

    before = pictures()
    upgrade(limn, root)
    assert all(read_json(file)["version"] == 2 for file in files)
    assert all(picture.getbbox() for picture in before)
    assert pictures() == before


def test_hex_colours_keep_their_light_and_the_old_files_are_kept(limn, show):
    colourful(show)
    shutil.copy(show.scene, show / "encore.json")
    write(show / "looks/dusk.json", show.text("scene.json"))
    old, before = show.scene.read_bytes(), still(limn, show.scene, 0)
    said = upgrade(limn, show.root)
    for name in ("scene.json", "encore.json", "looks/dusk.json", "effects/ink/descriptor.json"):
        assert show.json(name)["version"] == 2
        assert name in said.splitlines()
        assert "#" not in show.text(name)
    assert largest_difference(still(limn, show.scene, 0), before) <= 1
    assert old in show.history()
    assert problems(limn.run("check", "--scene", show.scene).stderr) == []

    files = show.user_files()
    assert "Nothing to do" in upgrade(limn, show.scene)
    assert show.user_files() == files
    upgrade(limn, show.root, "--roll-off")
    assert largest_difference(still(limn, show.scene, 0), before) > 10


def test_linked_effects_stay_linked_and_each_old_descriptor_is_kept_by_its_name(limn, show):
    colourful(show)
    shared = (show / "effects").rename(limn.folder / "shared effects")
    (show / "effects").symlink_to(shared)
    upgrade(limn, show.root)
    assert (show / "effects").is_symlink()
    assert read_json(shared / "ink/descriptor.json")["version"] == 2
    assert len(show.contents(".wzrd/history/*-ink-descriptor.json")) == 1


def test_all_else_stays_as_it_was_typed(limn, show):
    typed = (
        '// The "version": 1 of the gala, in #ff8020.\r\n{\r\n\t"version": 1, // old\r\n\t"pack": "pack",\r\n'
        '\t"bindings": [{"id": "#808080", "select": {"all": true}, "effect": "flash",\r\n'
        '\t\t"params": {"base": 1.50, "color": /* warm */ "#ff8000"}},\r\n'
        '\t{"id": "b", "select": {"all": true}, "effect": "tint", "params": {"color": "#00F"}}]\r\n}\r\n'
    )
    show.scene.write_bytes(typed.encode("utf-8-sig"))
    upgrade(limn, show.root)
    expected = typed.replace('"version": 1,', '"version": 2,\r\n\t"highlights": "clip",')
    assert show.scene.read_bytes().decode() == expected.replace('"#ff8000"', "[1, 0.5019608, 0]")


@pytest.mark.parametrize("name", ["looks/bad.json", "effects/ink/descriptor.json", "encore.json"])
def test_one_broken_file_stops_it_before_anything_is_written(limn, show, name):
    colourful(show)
    write(show / name, '{"version": 1, "pack": "pack"\n "bindings"')
    files = show.user_files()
    done = limn.run("upgrade", show.root)
    assert done.returncode == 1
    assert all(part in done.stderr for part in (name, "line 2", "nothing was changed"))
    assert show.user_files() == files


def test_one_read_only_folder_stops_it_before_anything_is_written(limn, show, disk):
    write(disk.root / "dusk.json", show.text("scene.json"))
    disk.make_read_only()
    (show / "looks").symlink_to(disk.root)
    files = show.user_files()
    done = limn.run("upgrade", show.root)
    assert done.returncode == 1
    assert "read-only" in done.stderr
    assert show.user_files() == files


def test_a_folder_that_is_no_show_or_is_playing_is_refused(limn, show, rpc):
    files = show.user_files()
    for folder, cause in (
        (show.root, "playing"),
        (show / "pack", "no scene"),
        (show / "gone", "cannot read"),
    ):
        done = limn.run("upgrade", folder)
        assert done.returncode == 1
        assert cause in done.stderr
    assert show.user_files() == files
    assert not (show / "pack/.wzrd").exists()


def test_live_and_the_draft_are_as_they_were_left(limn, show, engine, rpc):
    rpc.load(tint(GREEN, "promoted"))
    engine.promote_for_good(rpc, "promoted")
    rpc.load(binding("drafted", "tint", color="#808080"))
    engine.stop()
    upgrade(limn, show.root)
    engine = limn.play(show)
    rpc = engine.connect()
    rpc.sees("live", GREEN)
    rpc.sees("design", (188, 188, 188))
    assert [json.loads(rpc.text(leg))["version"] for leg in ("live", "design")] == [2, 2]
    assert problems(engine.log()) == []


@pytest.mark.parametrize("name", ["version-1-show", "version-1-paused"])
def test_a_show_that_the_first_release_left_looks_the_same(limn, tmp_path, name):
    show = OldShow(name, tmp_path)
    upgrade(limn, show.root)
    engine = limn.play(show)
    rpc = engine.connect()
    for source in ("output", "live", "design"):
        show.wait_for_picture(rpc, source, source)
    assert json.loads(rpc.text("design"))["version"] == 2
    assert rpc("playlist.status")["state"] == show.answers["playlist"]["state"]
    assert problems(engine.log()) == []


def test_a_new_show_is_version_2(limn):
    assert limn.run("new", limn.folder / "new", "--size", "64x32").returncode == 0
    assert "Nothing to do" in upgrade(limn, limn.folder / "new")
