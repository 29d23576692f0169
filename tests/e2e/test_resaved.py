"""The examples' files, saved again as Windows editors and people would: the same picture, or the cause."""

import codecs
import re
import subprocess

import pytest
from PIL import Image
from test_examples import Example, still


def as_notepad_saves(file):
    text = file.read_text().rstrip().replace("  ", "\t").replace("\n", " \r\n")
    file.write_bytes(codecs.BOM_UTF8 + f"// Café\r\n{text}".encode())


@pytest.mark.parametrize("name", ["tree", "rocks", "facade"])
def test_an_example_that_notepad_and_paint_have_saved_is_the_same(limn, name):
    example = Example(limn, name)
    example.scene = example.root.rename(limn.folder / "Café show (copy 2)") / "scene.json"
    root = example.scene.parent
    before = limn.run("check", "--scene", root), still(limn, example.scene, 5)
    assert before[0].returncode == 0 and before[1].getbbox()

    for file in root.rglob("*.json"):
        as_notepad_saves(file)
    for index, file in enumerate(sorted(root.glob("pack/masks/*.png"))):
        Image.open(file).convert(("RGB", "RGBA", "P")[index % 3]).save(file, dpi=(96, 96))
    for folder in (root, root / "pack/masks", root / "looks"):
        folder.mkdir(exist_ok=True)
        (folder / "Thumbs.db").write_bytes(bytes(range(256)))

    checked = limn.run("check", "--scene", root)
    assert (checked.returncode, checked.stdout) == (0, before[0].stdout)
    assert still(limn, example.scene, 5).tobytes() == before[1].tobytes()


def swapped(old, new, encoding="utf-8"):
    def change(file):
        text = file.read_text()
        assert old in text
        file.write_bytes(text.replace(old, new, 1).encode(encoding))

    return change


DEFECTS = {
    "UTF-16": ("scene.json", swapped("", "", "utf-16"), r"scene\.json: .*save it as UTF-8"),
    "ANSI": ("pack/pack.json", swapped("Moon", "Lün", "cp1252"), r"pack\.json: line 1:\d+: .*UTF-8"),
    "last comma": ("scene.json", swapped("84 }", "84, }"), r"scene\.json: line 7:\d+: .*remove the comma"),
    "quoted number": ("scene.json", swapped("84", '"84"'), r'transport\.bpm: expected a number.*"84"'),
    "backslash": ("pack/pack.json", swapped("masks/", "masks\\\\"), r"layers\[0\]\.mask: .*write / between"),
    "capitals": (
        "pack/pack.json",
        swapped("sky.png", "sky.PNG"),
        r'"000_sky\.png", which differs in letter case',
    ),
    "hidden .txt": ("scene.json", lambda file: file.rename(f"{file}.txt"), r'"scene\.json\.txt", so rename'),
}


@pytest.mark.parametrize("defect", DEFECTS)
def test_what_cannot_be_read_is_refused_with_its_cause(limn, defect):
    name, change, cause = DEFECTS[defect]
    example = Example(limn, "rocks")
    change(example.root / name)
    argv = [limn.program, "check", "--scene", example.scene]
    # The message may quote the bytes that are not UTF-8.
    done = subprocess.run(argv, env=limn.environment, capture_output=True, errors="replace", check=False)
    assert done.returncode == 1 and re.search(cause, done.stdout + done.stderr), done
