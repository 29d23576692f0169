"""End-to-end tests of a running show. Set LIMN_PROGRAM to the path of `limn`, and run pytest here."""

import os
import resource
import subprocess
from pathlib import Path

import pytest
from controls import Controller
from harness import Limn
from packs import Pack
from shows import RED, Show


def pytest_configure():
    if "LIMN_PROGRAM" not in os.environ:
        raise pytest.UsageError("set LIMN_PROGRAM to the path of limn, such as build/bin/limn")
    # The tests crash many engines on purpose.
    resource.setrlimit(resource.RLIMIT_CORE, (0, resource.getrlimit(resource.RLIMIT_CORE)[1]))


class Disk:
    """A tmpfs of 1 MB."""

    def __init__(self, root):
        self.root = root
        self.filler = root / "filler"

    def fill(self):
        with pytest.raises(OSError, match="No space"):
            self.filler.write_bytes(bytes(2 << 20))

    def make_read_only(self):
        subprocess.run(["mount", "-o", "remount,ro", self.root], check=True)


@pytest.fixture
def disk(tmp_path):
    root = tmp_path.resolve() / "disk"
    root.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", root], check=False).returncode != 0:
        pytest.skip("needs the right to mount a tmpfs")
    yield Disk(root)
    subprocess.run(["umount", "--lazy", root], check=True)


@pytest.fixture
def show(tmp_path):
    return Show(tmp_path.resolve() / "show")


@pytest.fixture
def limn(tmp_path):
    limn = Limn(tmp_path)
    with limn.cleanup:
        yield limn
    # pytest shows this only for a test that failed.
    for engine in limn.engines:
        print(engine.log()[-6000:])


@pytest.fixture(scope="session")
def real_models():
    """The folder of the real models, which `./dev test` fetches. Tests must not change it."""
    folder = Path(os.environ.get("LIMN_MODELS", "")).resolve()
    if not any(folder.glob("*.safetensors")):
        pytest.skip("needs LIMN_MODELS to name a folder that `limn models fetch` has filled")
    return folder


@pytest.fixture
def models(limn, real_models):
    """Gives the real models to all that `limn` starts from now on. Without this fixture, it has none."""
    limn.environment["LIMN_MODELS"] = str(real_models)
    return real_models


@pytest.fixture
def pack(limn):
    return Pack(limn, limn.folder / "new show/pack")


@pytest.fixture
def controller():
    return Controller()


@pytest.fixture
def engine(limn, show):
    return limn.play(show)


@pytest.fixture
def rpc(engine):
    """A connection to an engine whose first look, a red wash, is on the output."""
    client = engine.connect()
    client.sees("output", RED)
    return client
