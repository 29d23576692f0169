"""`limn models`, against a mirror on loopback."""

import contextlib
import filecmp
import json
import os
import pty
import re
import shutil
import signal
import subprocess

import pytest
import shapes
from harness import TIMEOUT_S, eventually
from mirror import SIZES, Mirror, make_certificate

SAM, DINO = SIZES


@pytest.fixture
def store(limn):
    """The folder that the models go to."""
    # pytest would keep hundreds of megabytes.
    limn.cleanup.callback(shutil.rmtree, limn.folder / "data", ignore_errors=True)
    return limn.folder / "data/limn/models"


def installed(limn, *argv, **variables):
    """The names of the models that are there after `limn models ARGV`."""
    done = limn.run("models", *argv, "--json", **variables)
    assert done.returncode == 0, done.stderr
    listed = json.loads(done.stdout)
    shapes.check(listed, shapes.RESULTS["models.list"], "limn models")
    return [model["name"] for model in listed["models"] if model["installed"]]


def failed_fetch(limn, *argv, **variables):
    done = limn.run("models", "fetch", *argv, **variables)
    assert done.returncode == 1, done.stdout + done.stderr
    assert "limn models fetch --from FOLDER" in done.stderr
    assert re.search(rf"/facebook/{DINO}/resolve/\w{{40}}/model.safetensors", done.stderr)
    return done.stderr


def start_fetch(limn, *argv, **streams):
    process = subprocess.Popen([limn.program, "models", "fetch", *argv], env=limn.environment, **streams)
    limn.cleanup.enter_context(process)
    limn.cleanup.callback(process.kill)
    return process


def partial_file(store):
    return eventually(lambda: [path for path in store.glob("*.tmp") if path.stat().st_size], "a download")[0]


def test_the_list_says_what_is_missing_and_makes_nothing(limn, store):
    del limn.environment["HF_ENDPOINT"]
    text = limn.run("models").stdout
    assert text == limn.run("models", "list").stdout
    assert re.findall(r"(?m)^(\S+) +missing +(\d+) MB", text) == [(SAM, "156"), (DINO, "88")]
    assert str(store) in text and "limn models fetch" in text
    listed = json.loads(limn.run("models", "--json").stdout)["models"]
    assert all(model["url"].startswith("https://huggingface.co/facebook/") for model in listed)
    assert not store.exists()

    for verb in ("fetch", "remove"):
        done = limn.run("models", verb, "dinov2-smal", HF_ENDPOINT="http://127.0.0.1:0")
        assert done.returncode == 2 and f'did you mean "{DINO}"' in done.stderr
    assert limn.run("models", "remove").returncode == 2


def test_a_fetch_takes_only_what_is_missing_and_a_remove_takes_it_away(limn, store, real_models):
    mirror = Mirror(limn, real_models)
    assert installed(limn, "fetch", DINO) == [DINO]
    assert installed(limn, "fetch") == [SAM, DINO]
    assert installed(limn, "fetch") == [SAM, DINO]
    assert [path.split("/")[2] for path in mirror.asked] == [DINO, SAM]
    assert filecmp.cmp(store / f"{SAM}.safetensors", real_models / f"{SAM}.safetensors", shallow=False)

    assert installed(limn, "remove", SAM) == [DINO]
    assert installed(limn, "remove", SAM, DINO) == []
    assert not list(store.iterdir())


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("refuse", "refused.*403"),
        ("cut", "cut off"),
        ("short", "cut off: it has 1000 of"),
        ("long", "too long"),
        (None, "SHA-256"),
        ("hold", "stalled"),
    ],
)
def test_a_bad_download_leaves_nothing_and_says_how_to_supply_the_file(limn, store, fault, cause):
    Mirror(limn, fault=fault)
    impatient = {"HF_HUB_DOWNLOAD_TIMEOUT": "1"} if fault == "hold" else {}
    assert re.search(cause, failed_fetch(limn, DINO, **impatient))
    assert not list(store.iterdir())


def test_no_server_and_no_folder_are_told_too(limn, store):
    assert f"{SAM} was not installed" in failed_fetch(limn)
    (limn.folder / "file").touch()
    assert "cannot make it" in failed_fetch(limn, LIMN_MODELS=str(limn.folder / "file/models"))
    assert not list(store.iterdir())


def test_a_full_disk_leaves_nothing(limn, disk):
    Mirror(limn)
    assert "No space left" in failed_fetch(limn, LIMN_MODELS=str(disk.root))
    assert not list(disk.root.iterdir())


def test_ctrl_c_leaves_nothing_and_what_a_kill_leaves_does_not_pile_up(limn, store):
    Mirror(limn, fault="hold")
    killed = start_fetch(limn)
    left = partial_file(store)
    killed.kill()
    killed.wait()
    assert installed(limn) == []

    interrupted = start_fetch(limn, stderr=subprocess.PIPE, text=True)
    eventually(lambda: not left.exists(), "the old part to go")
    partial_file(store)
    interrupted.send_signal(signal.SIGINT)
    assert "cancelled" in interrupted.communicate(timeout=TIMEOUT_S)[1]
    assert interrupted.returncode == 1
    assert not list(store.iterdir())


def test_a_second_fetch_waits_for_the_first(limn, store, real_models):
    mirror = Mirror(limn, real_models, fault="hold")
    first = start_fetch(limn, DINO)
    partial_file(store)
    second = start_fetch(limn, DINO, stderr=subprocess.PIPE, text=True)
    assert "waiting for another fetch" in second.stderr.readline()
    mirror.go_on.set()
    assert (first.wait(TIMEOUT_S), second.wait(TIMEOUT_S)) == (0, 0)
    assert len(mirror.asked) == 1
    assert installed(limn) == [DINO]


def test_a_terminal_gets_a_bar_that_fills_and_then_goes(limn, store, real_models):
    Mirror(limn, real_models)
    limn.environment["TERM"] = "xterm"
    ours, theirs = pty.openpty()
    fetch = start_fetch(limn, DINO, stderr=theirs)
    os.close(theirs)
    shown = b""
    # Linux ends a closed terminal's output with an error.
    with open(ours, "rb", buffering=0) as terminal, contextlib.suppress(OSError):
        while more := terminal.read(4096):
            shown += more
    assert fetch.wait() == 0
    bars = re.findall(rf"downloading {DINO} \[(#*) *\] +(\d+)%\r", shown.decode())
    assert (bars[0], bars[-1]) == (("", "0"), ("#" * 30, "100"))
    assert len(bars) > 50 and b"\n" not in shown and shown.endswith(b"\033[K\r")


def test_a_folder_supplies_the_files_whatever_they_are_called(limn, store, real_models):
    stick = limn.folder / "stick"
    (stick / "Downloads").mkdir(parents=True)
    with (stick / "a decoy.safetensors").open("wb") as decoy:
        decoy.truncate(SIZES[DINO])
    (stick / "model.safetensors").symlink_to(real_models / f"{SAM}.safetensors")
    said = failed_fetch(limn, "--from", stick)
    assert "a decoy.safetensors: the file is damaged" in said and f"{SAM} was not installed" not in said
    assert installed(limn) == [SAM]

    (stick / "Downloads/model (1).safetensors").symlink_to(real_models / f"{DINO}.safetensors")
    assert installed(limn, "fetch", "--from", stick) == [SAM, DINO]
    assert not any(path.is_symlink() for path in store.iterdir())

    other = str(limn.folder / "data/other machine")
    assert "has no file of its" in failed_fetch(
        limn, "--from", limn.folder / "stick/a decoy.safetensors", LIMN_MODELS=other
    )
    assert installed(limn, "fetch", DINO, "--from", store, LIMN_MODELS=other) == [DINO]
    assert "no such folder" in limn.run("models", "fetch", "--from", "nowhere").stderr


def test_a_file_that_is_changed_by_hand_is_noticed_and_mended(limn, store, real_models):
    file = store / f"{DINO}.safetensors"
    store.mkdir(parents=True)
    shutil.copyfile(real_models / file.name, file)
    assert installed(limn) == [DINO]

    times = file.stat()
    with file.open("r+b") as opened:
        opened.seek(SIZES[DINO] // 2)
        opened.write(b"wrong")
    os.utime(file, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert re.search(f"{DINO} +damaged", limn.run("models").stdout)
    os.truncate(file, 1000)
    assert installed(limn) == []
    assert installed(limn, "fetch", DINO, "--from", real_models) == [DINO]


def test_a_mirrors_certificate_must_be_trusted(limn, store):
    pem = make_certificate(limn.folder)
    mirror = Mirror(limn, fault="refuse", certificate=pem)
    for name in ("CURL_CA_BUNDLE", "SSL_CERT_FILE", "SSL_CERT_DIR"):
        limn.environment.pop(name, None)
    assert "certificate" in failed_fetch(limn, DINO)
    assert not mirror.asked
    for name in ("CURL_CA_BUNDLE", "SSL_CERT_FILE"):
        assert "403" in failed_fetch(limn, DINO, **{name: str(pem)})
