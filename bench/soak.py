"""Plays a show with a HAP clip, OSC, the autopilot, four clients and constant edits of every kind.

Exits with 1 unless memory, file handles, threads and pipelines level off.
"""

import argparse
import contextlib
import itertools
import random
import statistics
import struct
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from socket import SOCK_DGRAM, socket

from played_show import PlayedShow, Usage, children_of
from soak_edits import Editor, write_show

FRAME_CAP_HZ = 15
# How far the median of the run's last third may be above that of its middle third.
SLACK = {"engine MB": 3, "others MB": 3, "handles": 2, "threads": 2, "pipelines": 3}

type Sample = dict[str, float]


def osc(address: str, *values: float) -> bytes:
    texts = (address, "," + "f" * len(values))
    head = b"".join(text.encode() + bytes(4 - len(text) % 4) for text in texts)
    return head + struct.pack(f">{len(values)}f", *values)


class Soak:
    def __init__(self, show: PlayedShow, rng: random.Random, edits_a_second: float) -> None:
        self.show, self.rng, self.edits_a_second = show, rng, edits_a_second
        self.is_over = threading.Event()
        self.edits = 0
        self.looks_played = 0
        self.samples: list[Sample] = []

    def run(self, seconds: float, min_edits: float) -> None:
        parts: list[Callable[[], None]] = [self.edit, self.watch, self.stream, self.visit, self.send_osc]
        with ThreadPoolExecutor(len(parts)) as pool:
            futures = [pool.submit(part) for part in parts]
            for future in futures:
                future.add_done_callback(lambda _: self.is_over.set())
            try:
                self.report(seconds, min_edits)
            finally:
                self.is_over.set()
        for future in futures:
            future.result()

    def report(self, seconds: float, min_edits: float) -> None:
        print(row("minutes", "edits", *SLACK))
        began, printed = time.monotonic(), 0
        while not self.is_over.wait(seconds / 20):
            elapsed = time.monotonic() - began
            if recent := self.samples[printed:]:
                print(row(f"{elapsed / 60:.1f}", self.edits, *medians(recent).values()), flush=True)
                printed += len(recent)
            if elapsed >= seconds and self.edits >= min_edits:
                return

    def edit(self) -> None:
        with self.show.client() as rpc:
            editor = Editor(rpc, self.show.root, self.rng)
            began = time.monotonic()
            while True:
                for kind in self.rng.sample(editor.kinds, len(editor.kinds)):
                    if self.is_over.wait(began + self.edits / self.edits_a_second - time.monotonic()):
                        return
                    kind()
                    self.edits += 1

    def watch(self) -> None:
        with self.show.client() as rpc:
            rpc("telemetry.subscribe", channels=rpc("telemetry.channels")["channels"])
            look = None
            while not self.is_over.is_set():
                pipelines = rpc.next_event("frame_stats")["pipelines_alive"]
                # A child may end while it is being read.
                with contextlib.suppress(FileNotFoundError, ProcessLookupError):
                    self.samples.append(self.sample() | {"pipelines": pipelines})
                before, look = look, rpc.latest["playlist"]["look"]
                self.looks_played += look not in (before, None)

    def sample(self) -> Sample:
        engine = Usage.of(self.show.engine_pid)
        others = [Usage.of(pid) for pid in (self.show.supervisor.pid, *children_of(self.show.engine_pid))]
        return {
            "engine MB": engine.resident_mb,
            "others MB": sum(each.resident_mb for each in others),
            "handles": sum(each.handles for each in (engine, *others)),
            "threads": sum(each.threads for each in (engine, *others)),
        }

    def stream(self) -> None:
        with self.show.client() as rpc:
            rpc("preview.stream", source="live", width=96, fps=5)
            while not self.is_over.is_set():
                rpc.receive()

    def visit(self) -> None:
        """A tablet on bad Wi-Fi: it reads everything, and leaves with a picture still on its way."""
        while not self.is_over.wait(1):
            with self.show.client() as rpc:
                rpc("telemetry.subscribe", channels=["preview", "drivers", "log"])
                for method in ("pack.info", "pack.masks", "scene.getState", "effect.describe", "look.list"):
                    rpc(method, width=64)
                rpc("preview.stream", source="design", width=64)
                rpc.connection.send('{"method": "output.snapshot", "params": {"source": "output"}}')

    def send_osc(self) -> None:
        with socket(type=SOCK_DGRAM) as sender:
            for tick in itertools.takewhile(lambda _: not self.is_over.wait(1 / 30), itertools.count()):
                level = tick % 15 / 15
                packets = [osc("/audio/lmh", level, level, level), osc(f"/sensor/{tick}", level)]
                packets += [osc("/audio/onset/low"), osc("/wheel", tick % 7 / 7)] * (tick % 15 == 0)
                packets += [osc("/door")] * (tick % 600 == 599)
                for packet in packets:
                    sender.sendto(packet, self.show.osc_address)


def row(*cells: object) -> str:
    return "".join(f"{cell:>11.1f}" if isinstance(cell, float) else f"{cell!s:>11}" for cell in cells)


def medians(samples: list[Sample]) -> Sample:
    return {name: float(statistics.median(sample[name] for sample in samples)) for name in SLACK}


def still_rising(samples: list[Sample]) -> list[str]:
    third = len(samples) // 3
    middle, last = medians(samples[third:-third]), medians(samples[-third:])
    print(row("middle", "third", *middle.values()), row("last", "third", *last.values()), sep="\n")
    return [name for name, slack in SLACK.items() if last[name] > middle[name] + slack]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the path of limn")
    parser.add_argument("--minutes", type=float, default=20, help="it runs on until 100 edits for each [20]")
    parser.add_argument("--edits-a-second", type=float, default=2, help="[2]")
    parser.add_argument("--seed", type=int, default=0)
    flags = parser.parse_args()
    if flags.edits_a_second <= 0:
        parser.error("--edits-a-second must be over 0")

    rng = random.Random(flags.seed)
    with PlayedShow(flags.program) as show:
        write_show(show.root, rng)
        show.play(FRAME_CAP_HZ, "--playlist", show.root / "playlist.json")
        soak = Soak(show, rng, flags.edits_a_second)
        try:
            # A restart of the engine drops the clients, so that ends the run too.
            soak.run(60 * flags.minutes, 100 * flags.minutes)
        except Exception:
            print(show.log()[-4000:], file=sys.stderr)
            raise
        cpu_s = Usage.of(show.engine_pid).cpu_s
    rising = still_rising(soak.samples)
    print(
        f"{soak.edits} edits, {soak.looks_played} looks from the autopilot, {cpu_s:.0f} s of the engine's CPU"
    )
    print(f"still rising: {', '.join(rising)}" if rising else "all level")
    return 1 if rising else 0


if __name__ == "__main__":
    sys.exit(main())
