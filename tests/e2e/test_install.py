"""What `./dev install` and `./dev package` lay out."""

import json
import os
import re
import runpy
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest
from facade import WINDOW, Facade
from mirror import Mirror, make_certificate
from packs import house, painted
from PIL import Image
from shows import RED

ROOT = Path(__file__).resolve().parents[2]


def libraries_loaded(limn):
    logs = "".join(log.read_text() for log in limn.folder.glob("loaded.*"))
    return {Path(path).resolve() for path in re.findall(r"calling init: (.*)", logs)}


@pytest.mark.skipif(sys.platform != "linux", reason="reads the Linux loader's log")
def test_a_moved_installation_needs_nothing_of_the_checkout(limn, show, pack, real_models):
    built = Path(limn.program).parent
    if built != ROOT / "build/bin":
        pytest.skip("only the release build is installed")
    first, prefix = limn.folder / "first", limn.folder.resolve() / "moved here"
    users = first / "share/limn/demo/tree/scene.json"
    users.parent.mkdir(parents=True)
    users.write_text("the user's own")
    subprocess.run(
        [ROOT / ".env/package/bin/python", ROOT / "packaging/install.py", built, first],
        env=limn.environment,
        check=True,
    )
    launcher = limn.folder / "data/applications/limn-start.desktop"
    assert f'Exec="{first.resolve()}/bin/limn" start' in launcher.read_text()
    assert users.read_text() == "the user's own"
    first.rename(prefix)
    # Half a gigabyte, which pytest would keep.
    limn.cleanup.callback(shutil.rmtree, prefix)

    assert [path.name for path in (prefix / "lib").iterdir()] == ["limn"]
    assert all(path.resolve().is_relative_to(prefix) for path in prefix.rglob("*"))
    assert (prefix / "share/limn/licences/ffmpeg/COPYING.LGPLv3").is_file()
    assert "Bitstream" in (prefix / "share/limn/licences/dejavu.txt").read_text()
    for name in ("onnxruntime-cpp/LICENSE", "libcurl/COPYING"):
        assert (prefix / "share/limn/licences" / name).is_file()
    for name in ("libvulkan.so.1", "libasound.so.2", "libX11.so.6", "libcurl.so.4", "libcrypto.so.3"):
        assert os.fsencode(ROOT / ".env") not in (prefix / "lib/limn" / name).read_bytes()

    subprocess.run([prefix / "bin/limn-add-launcher"], env=limn.environment, check=True)
    assert Path(re.search("^Icon=(.*)", launcher.read_text(), re.MULTILINE)[1]).is_file()

    limn.program = str(prefix / "bin/limn")
    limn.environment.pop("VK_DRIVER_FILES", None)
    limn.environment |= {"LD_DEBUG": "libs", "LD_DEBUG_OUTPUT": str(limn.folder / "loaded")}

    engine = limn.play(show)
    engine.connect().sees("output", RED)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
        f"http://{engine.address}/"
    ) as page:
        assert page.read() == (prefix / "share/limn/ui/index.html").read_bytes()
    engine.stop()
    assert not {"libonnxruntime.so.1", "libcurl.so.4"} & {path.name for path in libraries_loaded(limn)}

    certificate = make_certificate(limn.folder)
    Mirror(limn, real_models, certificate=certificate)
    limn.cleanup.callback(shutil.rmtree, limn.folder / "data")
    fetched = limn.run("models", "fetch", CURL_CA_BUNDLE=str(certificate))
    assert fetched.returncode == 0, fetched.stderr
    facade = Facade(limn, show)
    facade.rpc("pack.edit", action="add", strokes=[{"object": {"box": facade.box(WINDOW)}}], name="found")
    assert facade.overlap("found", WINDOW) > 0.5
    facade.engine.stop()

    quiet = ("--no-osc", "--no-midi", "--ws-addr", "127.0.0.1:0", "--size", "160x90")
    assert limn.run("demo", "--dir", "tree", "--offscreen", "--exit-after", 0, *quiet).returncode == 0
    assert limn.run("saver", "--out", "frames", "--w", 160, "--h", 90).returncode == 0
    assert Image.open(limn.folder / "frames/frame_000000.png").convert("L").getextrema()[1] > 50
    pack.from_labels(painted(house()))
    assert len(pack.layers) == len(house())

    assert limn.run("new", "fresh", "--size", "64x32").returncode == 0
    schema = json.loads((limn.folder / "fresh/pack/pack.json").read_text())["$schema"]
    assert urllib.request.url2pathname(schema.removeprefix("file://")) == str(
        prefix / "share/limn/schemas/pack.schema.json"
    )

    loaded = libraries_loaded(limn)
    assert {prefix / "lib/limn" / name for name in ("libvulkan.so.1", "libonnxruntime.so.1")} <= loaded
    assert not [path for path in loaded if path.is_relative_to(ROOT)]


def test_a_library_under_the_gpl_is_noticed():
    binds_to_gpl = runpy.run_path(str(ROOT / "packaging/licences.py"))["binds_to_gpl"]
    for licence in ("GPL-2.0-or-later", "AGPL-3.0", "MIT AND GPL-3.0-only", "(MIT OR ISC) AND GPL-2.0", ""):
        assert binds_to_gpl(licence), licence
    for licence in ("LGPL-2.1-or-later", "GPL-2.0-only OR FTL", "GPL-3.0-only WITH GCC-exception-3.1", "MIT"):
        assert not binds_to_gpl(licence), licence
