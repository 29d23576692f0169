"""End-to-end tests of a running show. Set LIMN_PROGRAM to the path of `limn`, and run pytest here."""

import os

import pytest
from harness import Limn
from packs import Pack
from shows import RED, Show


def pytest_configure():
    if "LIMN_PROGRAM" not in os.environ:
        raise pytest.UsageError("set LIMN_PROGRAM to the path of limn, such as build/bin/limn")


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


@pytest.fixture
def pack(limn):
    return Pack(limn, limn.folder / "new show/pack")


@pytest.fixture
def engine(limn, show):
    return limn.play(show)


@pytest.fixture
def rpc(engine):
    """A connection to an engine whose first look, a red wash, is on the output."""
    client = engine.connect()
    client.sees("output", RED)
    return client
