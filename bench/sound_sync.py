"""Plays a piece of clicks and flashes on a PulseAudio of its own, and says how far apart they fall.

Exits with 1 if any click is 20 ms or more from its flash. Run it with .env/test/bin/python.
"""

import argparse
import importlib
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from played_show import ROOT

TOLERANCE_MS = 20


def errors_ms(folder: Path, minutes: float) -> tuple[dict[int, float], int]:
    """The error of each click that was both seen and heard, and how many clicks were not heard whole."""
    # It measures just as tests/e2e/test_piece_sound.py does.
    sys.path.append(str(ROOT / "tests/e2e"))
    names = ("click_track", "harness", "shows", "test_sound_server")
    click_track, harness, shows, servers = map(importlib.import_module, names)

    limn, show = harness.Limn(folder), shows.Show(folder / "show")
    click_track.write_clicks(show / "clicks.wav", 60 * minutes + 10)
    shows.write(show.scene, click_track.piece("clicks.wav"))
    with limn.cleanup:
        server = servers.SoundServer(folder, limn.environment)
        limn.cleanup.callback(server.stop)
        server.start(*servers.output("PA"))
        recorder = click_track.Recorder(server, "PA")
        limn.cleanup.callback(recorder.close)
        rpc = limn.play(show, PULSE_SERVER=server.environment["PULSE_SERVER"]).connect()
        frames = [click_track.watch(rpc)]
        while frames[-1].seconds < 60 * minutes:
            time.sleep(0.05)
            frames.append(click_track.watch(rpc))
            clicks = recorder.clicks()
    return click_track.errors_ms(clicks, frames), clicks[-1][0] + 1 - len(clicks)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/limn")
    flags = parser.parse_args()
    os.environ["LIMN_PROGRAM"] = str(flags.program)
    with tempfile.TemporaryDirectory() as folder:
        errors, lost = errors_ms(Path(folder), flags.minutes)
    sizes = [abs(error) for error in errors.values()]
    print(f"{len(sizes)} clicks: worst {max(sizes):.2f} ms, median {statistics.median(sizes):.2f} ms")
    print(f"{lost} clicks were not heard whole")
    return int(max(sizes) >= TOLERANCE_MS)


if __name__ == "__main__":
    sys.exit(main())
