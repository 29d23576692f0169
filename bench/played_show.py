"""A made-up show in the real program, and what it costs the machine. Linux only, since it reads /proc."""

import contextlib
import json
import math
import os
import re
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from PIL import Image
from websockets.sync.client import connect
from websockets.sync.connection import Connection

ROOT = Path(__file__).resolve().parent.parent
TIMEOUT_S = 120

type Json = dict[str, Any]


def write_pack(folder: Path, regions: int, size: tuple[int, int], side: int) -> None:
    """Squares named r0, r1, ... in rows."""
    folder.mkdir(parents=True, exist_ok=True)
    columns = size[0] // side
    assert math.ceil(regions / columns) * side <= size[1]
    for index in range(regions):
        left, top = side * (index % columns), side * (index // columns)
        mask = Image.new("L", size)
        mask.paste(255, (left + 1, top + 1, left + side - 1, top + side - 1))
        mask.save(folder / f"r{index}.png")
    layers = [{"id": f"r{index}", "mask": f"r{index}.png"} for index in range(regions)]
    write(folder / "pack.json", json.dumps({"version": 1, "projector_resolution": size, "layers": layers}))


def write(path: Path, text: str) -> None:
    """In one step, so that the engine never reads half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.new")
    temporary.write_text(text)
    temporary.replace(path)


def binding(name: str, region: int, effect: str | Json, **params: Any) -> Json:
    return {"id": name, "select": {"id": f"r{region}"}, "effect": effect, "params": params}


def scene(bindings: list[Json], **keys: Any) -> str:
    return json.dumps({"version": 2, "pack": "pack", "bindings": bindings} | keys)


@dataclass(frozen=True)
class Usage:
    # Without the pages of programs and libraries, which the kernel drops when it likes, and so could hide a leak.
    resident_mb: float
    handles: int
    threads: int
    cpu_s: float

    @staticmethod
    def of(pid: int) -> "Usage":
        fields, status = stat_of(pid), Path(f"/proc/{pid}/status").read_text()
        return Usage(
            resident_mb=sum(map(int, re.findall(r"Rss(?:Anon|Shmem):\s*(\d+)", status))) / 1024,
            handles=len(os.listdir(f"/proc/{pid}/fd")),
            threads=int(fields[17]),
            cpu_s=(int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK"),
        )


def stat_of(pid: int | str) -> list[str]:
    """The fields of /proc/PID/stat that follow the program's name."""
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()


class Refused(Exception):
    def __init__(self, method: str, error: Json) -> None:
        super().__init__(f"{method}: {error['message']}")
        self.reason: str = error["data"]["reason"]


class Client:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.latest: dict[str, Json] = {}

    def __call__(self, method: str, /, **params: Any) -> Json:
        self.connection.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (reply := self.receive()) is None:
            pass
        if "error" in reply:
            raise Refused(method, reply["error"])
        return dict(reply["result"])

    def receive(self) -> Json | None:
        """Gives a reply, keeps an event, and answers a picture of the preview stream."""
        frame = self.connection.recv(timeout=TIMEOUT_S)
        if isinstance(frame, bytes):
            self.connection.send(b"")
            return None
        message: Json = json.loads(frame)
        if "method" not in message:
            return message
        self.latest[message["params"]["channel"]] = message["params"]["payload"]
        return None

    def next_event(self, channel: str) -> Json:
        self.latest.pop(channel, None)
        while channel not in self.latest:
            self.receive()
        return self.latest[channel]


class PlayedShow:
    """Fill `root`, then `play`. On leaving, limn is stopped and the folder is removed."""

    def __init__(self, program: Path) -> None:
        self._program = program
        self._cleanup = contextlib.ExitStack()
        self._folder = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="limn-")))
        self.root = self._folder / "show"
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.bind(("127.0.0.1", 0))
            self.osc_address: tuple[str, int] = probe.getsockname()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def play(self, frame_cap_hz: int, *flags: str | Path) -> None:
        osc = f"127.0.0.1:{self.osc_address[1]}"
        argv = ["--offscreen", "--no-midi", "--ws-addr", "127.0.0.1:0", "--osc-addr", osc, *flags]
        with (self._folder / "log").open("w") as log:
            self.supervisor = subprocess.Popen(
                [self._program, "run", "--scene", self.root, "--frame-cap-hz", str(frame_cap_hz), *argv],
                env=os.environ
                | {
                    "XDG_CACHE_HOME": str(self._folder / "cache"),
                    "XDG_CONFIG_HOME": str(self._folder / "config"),
                    "LIMN_LOG": "info",
                },
                stdin=subprocess.DEVNULL,
                stderr=log,
            )
        self._cleanup.callback(self.supervisor.wait)
        self._cleanup.callback(self.supervisor.terminate)
        while not (found := re.search(r"listening on (ws://\S+)\s", self.log())):
            if self.supervisor.poll() is not None:
                raise SystemExit(self.log())
            time.sleep(0.05)
        self._url = found[1]
        (self.engine_pid,) = children_of(self.supervisor.pid)

    def log(self) -> str:
        return (self._folder / "log").read_text(errors="replace")

    @contextlib.contextmanager
    def client(self) -> Iterator[Client]:
        with connect(self._url, proxy=None, max_size=None, ping_interval=None, close_timeout=1) as connection:
            yield Client(connection)


def children_of(pid: int) -> list[int]:
    children = []
    for name in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError):
            if int(stat_of(name)[1]) == pid:
                children.append(int(name))
    return children
