"""Draws docs/presets.jpg. Usage: .env/lint/bin/python scripts/contact_sheet.py build/bin/limn-saver"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

ROOT = Path(__file__).resolve().parent.parent
WIDTH, HEIGHT, COLUMNS = 400, 225, 4


def still(program: str, preset: str, seed: int, scale: int) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        flags = {
            "preset": preset,
            "seed": seed,
            "time": 20,
            "crt-intensity": 0,
            "w": 1280,
            "h": 720,
            "out": folder,
        }
        subprocess.run([program, *(f"--{name}={value}" for name, value in flags.items())], check=True)
        image = Image.open(Path(folder) / "frame_000000.png").resize((WIDTH * scale, HEIGHT * scale))
    ImageDraw.Draw(image).text((10, 8), preset, fill="white", font_size=15)
    return image


def main() -> None:
    presets = re.findall(r'\{"([a-z-]+)", "', (ROOT / "src/retro/presets.hpp").read_text())
    presets.remove("toxic-haze")
    sheet = Image.new("RGB", (COLUMNS * WIDTH, COLUMNS * HEIGHT))
    # The default takes the four cells in the middle.
    sheet.paste(still(sys.argv[1], "toxic-haze", 0, 2), (WIDTH, HEIGHT))
    border = [(x, y) for y in range(COLUMNS) for x in range(COLUMNS) if {x, y} & {0, COLUMNS - 1}]
    for seed, (preset, (x, y)) in enumerate(zip(presets, border, strict=True), start=1):
        sheet.paste(still(sys.argv[1], preset, seed, 1), (x * WIDTH, y * HEIGHT))
    sheet.save(ROOT / "docs/presets.jpg", quality=88, subsampling=0)


if __name__ == "__main__":
    main()
