"""What the engine costs at the usual number of regions, bindings and clients, and at ten times each.

Exits with 1 if a cost grows faster than the work.
"""

import argparse
import contextlib
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple, dataclass, replace
from pathlib import Path

from played_show import Client, PlayedShow, Usage, binding, scene, write, write_pack

FRAME_CAP_HZ = 30
SIZE, SIDE = (640, 360), 24
PLAYED_S = 10
EDITS = 200
CHANNELS = ["drivers", "audio", "transport", "frame_stats", "hot_reload", "changes", "masters"]


@dataclass(frozen=True)
class Load:
    regions: int = 20
    bindings: int = 20
    clients: int = 4


@dataclass(frozen=True)
class Cost:
    start_cpu_ms: float
    frame_cpu_ms: float
    edit_cpu_ms: float
    resident_mb: float


def scene_for(load: Load, edit: int) -> str:
    """The bindings share out the regions, so that each of both is drawn at least once."""
    envelope = {"driver": "clock.beats", "n": 1 + edit}
    bindings = [binding(f"b{i}", i % load.regions, "flash", envelope=envelope) for i in range(load.bindings)]
    bindings[0]["select"] = {"all": True}
    return scene(bindings)


def listen(client: Client, is_over: threading.Event) -> None:
    client("telemetry.subscribe", channels=CHANNELS)
    while not is_over.is_set():
        client.connection.recv()


@contextlib.contextmanager
def played(program: Path, load: Load, frame_cap_hz: int) -> Iterator[tuple[Client, int]]:
    """A client of a show that has drawn its first frame and that the others listen to, and the engine's pid."""
    with PlayedShow(program) as show, contextlib.ExitStack() as cleanup:
        write_pack(show.root / "pack", load.regions, SIZE, SIDE)
        write(show.root / "scene.json", scene_for(load, 0))
        show.play(frame_cap_hz)
        rpc, *listeners = (cleanup.enter_context(show.client()) for _ in range(load.clients + 1))
        rpc("output.snapshot", source="output")
        pool, is_over = cleanup.enter_context(ThreadPoolExecutor(load.clients)), threading.Event()
        listening = [pool.submit(listen, client, is_over) for client in listeners]
        try:
            yield rpc, show.engine_pid
        finally:
            is_over.set()
        for future in listening:
            future.result()


def cpu_ms(pid: int) -> float:
    return 1000 * Usage.of(pid).cpu_s


def measure(program: Path, load: Load) -> Cost:
    with played(program, load, FRAME_CAP_HZ) as (rpc, pid):
        start_ms = cpu_ms(pid)
        rpc("telemetry.subscribe", channels=["frame_stats"])
        first = last = rpc.next_event("frame_stats")["frames"]
        began, before_ms = time.monotonic(), cpu_ms(pid)
        while time.monotonic() - began < PLAYED_S:
            last = rpc.next_event("frame_stats")["frames"]
        frame_ms = (cpu_ms(pid) - before_ms) / (last - first)
        resident_mb = Usage.of(pid).resident_mb

    # At one frame a second, or the frames that are drawn meanwhile would cost more than the edits.
    with played(program, load, 1) as (rpc, pid):
        before_ms = cpu_ms(pid)
        for edit in range(EDITS):
            rpc("scene.load", json=scene_for(load, 1 + edit))
        return Cost(start_ms, frame_ms, (cpu_ms(pid) - before_ms) / EDITS, resident_mb)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the path of limn")
    program = parser.parse_args().program

    usual = Load()
    tenfold = Load(*(10 * count for count in astuple(usual)))
    loads = [replace(usual, **{name: count}) for name, count in vars(tenfold).items()]
    print("".join(f"{name:>16}" for name in (*Load.__annotations__, *Cost.__annotations__)))
    costs: list[tuple[float, ...]] = []
    for load in (usual, *loads, tenfold):
        costs.append(astuple(measure(program, load)))
        cells = [f"{cost:.1f} ({cost / base:.1f}x)" for cost, base in zip(costs[-1], costs[0], strict=True)]
        print("".join(f"{cell:>16}" for cell in (*astuple(load), *cells)), flush=True)
    worst = max(cost / base for row in costs for cost, base in zip(row, costs[0], strict=True))
    print(f"at ten times the work, no cost is over {worst:.1f} times the usual")
    return 0 if worst <= 10 else 1


if __name__ == "__main__":
    sys.exit(main())
