"""Draw a looping Hap Q clip of moonlit cloud into media/ beside this file. Needs numpy, Pillow and ffmpeg.

The cloud is a sum of waves, each of which goes round a whole number of times in the clip, so it has no seam.
"""

import math
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))
from painting import Array, smoothstep, to_image

SEED = 8
COLUMNS, ROWS = 320, 132  # It is magnified six times, which cloud can bear. Hap needs multiples of 4.
FRAMES, RATE = 84, 12
MOON = (1478 / 6, 196 / 6)
DRIFT = 20  # Texels in a loop. Waves much longer than this stand still, and the wisps blow through them.
Y, X = np.mgrid[:ROWS, :COLUMNS].astype(float)


def densities() -> Iterator[Array]:
    rng = np.random.default_rng(SEED)
    across, down = np.fft.fftfreq(512)[None, :], np.fft.fftfreq(512)[:, None]
    frequency = np.hypot(across, down)
    waves = np.exp(1j * rng.uniform(0, math.tau, frequency.shape) - (frequency / 0.3) ** 2)
    waves *= (frequency**2 + 0.011**2) ** -1.02
    turns = np.round(
        across * DRIFT + rng.normal(0, 0.3, frequency.shape) * smoothstep(0.005, 0.03, frequency)
    )
    # Rows crowd together towards the horizon, as a ceiling of cloud does.
    rows = 1.35 * Y[:, 0] + 1.15 * Y[:, 0] ** 3 / ROWS**2
    above, share = rows.astype(int), (rows % 1)[:, None]
    spread = math.sqrt(np.sum(np.abs(waves) ** 2) / 2) / waves.size
    for frame in range(FRAMES):
        field = (
            np.fft.ifft2(waves * np.exp(-1j * math.tau * turns * frame / FRAMES)).real[:, :COLUMNS] / spread
        )
        yield field[above] * (1 - share) + field[above + 1] * share


def moonlit(density: Array) -> Array:
    """Rows of sRGB pixels."""
    dx, dy = MOON[0] - X, MOON[1] - Y
    distance = np.hypot(dx, dy) + 1e-6
    density = density + 0.9 * smoothstep(10, 100, Y) - 0.35 - 2.6 * np.exp(-((distance / 19) ** 2))
    cover = smoothstep(-0.25, 1.3, density)

    # Light is lost to the cloud between here and the moon, which leaves the near edges silver.
    shade = np.zeros_like(cover)
    for step in (1, 2, 3, 5, 7):
        row = np.clip(np.round(Y + step * (0.6 * dy / distance - 0.5)), 0, ROWS - 1).astype(int)
        column = np.clip(np.round(X + step * dx / distance), 0, COLUMNS - 1).astype(int)
        shade += np.maximum(density[row, column] + 0.1, 0)
    silver = cover * np.exp(-0.5 * shade) * (0.2 + 2.6 * np.exp(-distance / 55))

    dusk = np.exp((Y - ROWS) / 24) * (0.35 + np.exp(-(((X - 215) / 110) ** 2)))
    parts = (
        (silver, (0.5, 0.62, 1.0)),
        (cover, (0.012, 0.012, 0.04)),
        (np.exp(-distance / 13) * (1 - cover), (0.3, 0.42, 0.9)),
        (dusk * (1 - 0.8 * cover), (0.2, 0.06, 0.3)),
    )
    return np.asarray(sum(level[..., None] * color for level, color in parts)) ** (1 / 2.2)


def main() -> None:
    clip = Path(__file__).resolve().parent / "media/clouds.mov"
    clip.parent.mkdir(exist_ok=True)
    source = f"-f rawvideo -pixel_format rgb24 -video_size {COLUMNS}x{ROWS} -framerate {RATE} -i -"
    command = f"ffmpeg -v error -y {source} -c:v hap -format hap_q -bitexact".split()
    frames = b"".join(to_image(moonlit(density)).tobytes() for density in densities())
    subprocess.run([*command, clip], input=frames, check=True)


if __name__ == "__main__":
    main()
