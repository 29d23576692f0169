"""Times a 12-megapixel photo becoming a pack and being clicked, beside the time that it takes only to decode it."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops
from played_show import Client, PlayedShow, scene, write

ROOT = Path(__file__).resolve().parent.parent
CAMERA = (4000, 3000)
ROUNDS = 3
PACKS = {
    "things": ["--by", "things"],
    "large": ["--by", "things", "--size", "4000x3000"],
    "colour": ["--by", "colour"],
    "day": ["--by", "colour", "--day", "day.jpg"],
}
# In uv, a point in one of the facade's windows.
WINDOW = [0.125, 0.552]


def photograph(path: Path, ambient: float, view: tuple[float, ...]) -> None:
    """The example facade, lit in its middle, in perspective and with a sensor's grain."""
    wall = Image.open(ROOT / "examples/facade/pack/surface.jpg").convert("RGB").resize((2400, 1350))
    scene = wall.point(lambda value: (40 + value) * ambient)
    scene.paste(wall.point(lambda value: 70 + 1.5 * value).crop((200, 112, 2200, 1238)), (200, 112))
    seen = scene.transform(CAMERA, Image.Transform.PERSPECTIVE, view, Image.Resampling.BICUBIC)
    ImageChops.add(seen, Image.effect_noise(CAMERA, 4).convert("RGB"), offset=-128).save(path, quality=92)


def measure(command: list[str], folder: Path) -> tuple[float, float]:
    """Seconds, and the most resident memory in MB."""
    began = time.monotonic()
    child = subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, env=os.environ | {"LIMN_LOG": "warn"}
    )
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise SystemExit(f"{' '.join(command)} failed")
    return time.monotonic() - began, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def time_request(client: Client, method: str, **params: Any) -> float:
    began = time.monotonic()
    client(method, **params)
    return time.monotonic() - began


def time_clicks(program: str, pack: Path) -> dict[str, float]:
    """Seconds for each step, through a running engine, as the app asks."""
    places = [[(column + 0.5) / 8, (row + 0.5) / 5] for row in range(5) for column in range(8)]
    strokes = [[{"object": {"include": [place]}}] for place in places]
    with PlayedShow(Path(program)) as show:
        write(show.root / "scene.json", scene([], pack=str(pack)))
        # A software GPU that filled the whole pack would take most of the CPU.
        show.play(1, "--size", "640x480")
        with show.client() as client:
            ready_s = time_request(client, "pack.prepare")
            clicks = [time_request(client, "pack.select", strokes=click) for click in strokes]
            window = [{"object": {"include": [WINDOW]}}]
            similar_s = time_request(client, "pack.similar", strokes=window)
    return {
        "ready to be clicked": ready_s,
        f"a click, median of {len(clicks)}": statistics.median(clicks),
        "the slowest click": max(clicks),
        "find similar": similar_s,
    }


def main() -> None:
    program = os.path.abspath(sys.argv[1])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        photograph(folder / "lit.jpg", 0.25, (0.62, 0.02, -60, -0.01, 0.6, -200, 1e-5, 4e-6))
        photograph(folder / "day.jpg", 1.3, (0.6, -0.02, 30, 0.02, 0.58, -230, -6e-6, 0))
        began = time.monotonic()
        Image.open(folder / "lit.jpg").load()
        decode_s = time.monotonic() - began
        print(f"4000x3000 to a 1920x1080 pack, the median of {ROUNDS}; decoding alone takes {decode_s:.2f} s")
        for pack, flags in PACKS.items():
            command = [program, "pack", "photo", "lit.jpg", *flags, "--out"]
            runs = sorted(measure([*command, f"{pack} {turn}"], folder) for turn in range(ROUNDS))
            seconds, megabytes = runs[ROUNDS // 2][0], max(run[1] for run in runs)
            title = " ".join(flags)
            print(f"{title:<36}{seconds:6.1f} s{seconds / decode_s:5.0f} decodes{megabytes:6.0f} MB")
        print("In the app, with a pack of 4000x3000")
        for title, seconds in time_clicks(program, folder / "large 0").items():
            print(f"{title:<36}{seconds:6.2f} s{seconds / decode_s:5.1f} decodes")


if __name__ == "__main__":
    main()
