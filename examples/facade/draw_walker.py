"""Draw one walk cycle of a lamplighter, as a strip of frames, into media/ beside this file. Needs Pillow.

Lengths are in frame heights, from the middle of the frame's top edge. He faces right.
"""

import math
from itertools import pairwise
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFilter

type Color = tuple[int, int, int]

FRAMES, WIDTH, HEIGHT = 24, 256, 320
FINE = 3  # Frames are drawn this much larger, which is what anti-aliases them.
STRIDE = 0.62  # The ground that a cycle covers. With this as sprite's stride, his feet do not slide.
GROUND, SHIN = 0.965, 0.208
COAT, SHADED_COAT, TROUSERS, SHADED_TROUSERS = (
    (255, 244, 222),
    (176, 160, 150),
    (214, 222, 255),
    (128, 134, 176),
)
SCARF, SKIN, BRASS, FLAME = (255, 60, 40), (255, 196, 150), (255, 170, 50), (255, 250, 215)


class Pen:
    """Points are complex numbers, with y as the imaginary part."""

    def __init__(self) -> None:
        self.image = Image.new("RGBA", (WIDTH * FINE, HEIGHT * FINE))
        self._draw = ImageDraw.Draw(self.image)

    @staticmethod
    def _pixel(point: complex) -> tuple[float, float]:
        return (point.real * HEIGHT + WIDTH / 2) * FINE, point.imag * HEIGHT * FINE

    def shape(self, color: Color, origin: complex, *points: complex) -> None:
        self._draw.polygon([self._pixel(origin + point) for point in points], fill=color)

    def disc(self, color: Color, centre: complex, radius: float) -> None:
        self._draw.circle(self._pixel(centre), radius * HEIGHT * FINE, fill=color)

    def stroke(self, color: Color, *joints: tuple[complex, float]) -> None:
        """A line that tapers from each point and radius to the next."""
        for (start, thick), (end, thin) in pairwise(joints):
            for step in range(41):
                self.disc(color, start + (end - start) * step / 40, thick + (thin - thick) * step / 40)


def turn(angle: float) -> complex:
    return complex(math.cos(angle), math.sin(angle))


def draw_leg(pen: Pen, color: Color, hip: complex, phase: float) -> None:
    """The foot is planted for the first half of the phase, and swings forward in the second."""
    swing = max(2 * phase - 1, 0)
    forward = 1 - 4 * phase if phase < 0.5 else -math.cos(math.pi * swing)
    pitch = 0.75 * max(-forward, 0) ** 2 - 0.3 * max(forward, 0) ** 2 + 0.35 * math.sin(math.pi * swing)
    lift = 0.035 * math.sin(math.pi * swing) + 0.06 * max(math.sin(pitch), 0)
    ankle = complex(forward * STRIDE / 4 - 0.015, GROUND - lift)
    reach = ankle - hip
    bend = math.sqrt(max(SHIN**2 - abs(reach) ** 2 / 4, 0))
    knee = hip + reach / 2 - 1j * bend * reach / abs(reach)
    pen.stroke(color, (hip, 0.042), (knee, 0.028), (ankle, 0.018))
    sole = ankle + 0.014j * turn(pitch)
    pen.stroke(color, (sole - 0.006, 0.018), (sole + (0.07 + 0.006j) * turn(pitch), 0.011))


def draw_lantern(pen: Pen, hook: complex, angle: float) -> None:
    hang = turn(angle)
    pen.stroke(BRASS, (hook, 0.004), (hook + 0.03j * hang, 0.004))
    case = (0.022j, 0.036 + 0.05j, 0.025 + 0.125j, -0.025 + 0.125j, -0.036 + 0.05j)
    pen.shape(BRASS, hook, *(corner * hang for corner in case))
    glass = (0.027 + 0.056j, 0.019 + 0.115j, -0.019 + 0.115j, -0.027 + 0.056j)
    pen.shape(FLAME, hook, *(corner * hang for corner in glass))


def draw_head(pen: Pen, head: complex) -> None:
    pen.disc(SKIN, head, 0.044)
    pen.shape(SKIN, head, 0.036 - 0.016j, 0.064 + 0.012j, 0.036 + 0.018j)
    pen.shape(COAT, head, -0.012 + 0.004j, 0.044 + 0.022j, 0.056 + 0.07j, -0.006 + 0.044j)
    tilt = turn(-0.14)
    crown = (-0.038 - 0.028j, -0.047 - 0.138j, 0.047 - 0.138j, 0.038 - 0.028j)
    pen.shape(TROUSERS, head, *(corner * tilt for corner in crown))
    band = (-0.038 - 0.03j, -0.04 - 0.054j, 0.04 - 0.054j, 0.038 - 0.03j)
    pen.shape(SCARF, head, *(corner * tilt for corner in band))
    pen.stroke(
        TROUSERS, *((head + x * tilt - (0.028j + 1.6j * x * x) * tilt, 0.006) for x in (-0.07, 0, 0.07))
    )


def draw_frame(phase: float) -> Image.Image:
    pen, angle = Pen(), math.tau * phase
    hip = complex(-0.02, 0.566 + 0.011 * math.cos(2 * angle))
    shoulder = hip + 0.028 - 0.255j
    hand = shoulder + 0.195 + 0.035j + 0.006j * math.sin(2 * angle)
    pen.stroke(SHADED_COAT, (shoulder, 0.028), (shoulder + 0.095 + 0.085j, 0.022), (hand, 0.016))
    pen.disc(SKIN, hand + 0.014 - 0.006j, 0.017)
    draw_lantern(pen, hand + 0.022, 0.16 * math.sin(2 * angle - 1))
    draw_leg(pen, SHADED_TROUSERS, hip, (phase + 0.5) % 1)
    draw_leg(pen, TROUSERS, hip, phase)

    flap = 0.018 * math.sin(2 * angle - 0.8)
    tails = (-0.046 - 0.08j, -0.082 + 0.04j, -0.145 + flap + 0.17j + 0.7j * flap, -0.03 + 0.17j, 0.06 + 0.06j)
    pen.shape(COAT, hip, *tails, 0.056 - 0.08j)
    pen.stroke(COAT, (shoulder + 0.025j, 0.054), (hip + 0.006 - 0.07j, 0.05))
    swing = 0.42 * math.cos(angle)
    elbow = shoulder + 0.02j + 0.125j * turn(swing + 0.1)
    wrist = elbow + 0.11j * turn(1.2 * swing - 0.45)
    pen.disc(SKIN, wrist + 0.018j * turn(1.2 * swing - 0.45), 0.017)
    for color, edge in ((SHADED_COAT, 0.005), (COAT, 0.0)):
        pen.stroke(color, (shoulder + 0.02j, 0.027), (elbow, 0.022 + edge), (wrist, 0.016 + edge))

    neck = shoulder + 0.004 - 0.036j
    wind = [neck - 0.026 * k + 0.005j * k * (1 + math.sin(2 * angle - 0.9 * k)) for k in range(9)]
    pen.stroke(SCARF, (neck + 0.02, 0.018), *((point, 0.018 - 0.0012 * k) for k, point in enumerate(wind)))
    draw_head(pen, shoulder + 0.018 - 0.092j)
    return with_halo(pen.image.reduce(FINE), hand + 0.022 + 0.085j)


def with_halo(figure: Image.Image, flame: complex) -> Image.Image:
    pen = Pen()
    pen.disc(BRASS, flame, 0.062)
    glow = pen.image.reduce(FINE).getchannel("A").filter(ImageFilter.GaussianBlur(0.04 * HEIGHT))
    halo = Image.new("RGBA", figure.size, BRASS)
    halo.putalpha(ImageChops.multiply(glow, glow))
    return Image.alpha_composite(halo, figure)


def main() -> None:
    strip = Image.new("RGBA", (FRAMES * WIDTH, HEIGHT))
    for frame in range(FRAMES):
        strip.paste(draw_frame(frame / FRAMES), (frame * WIDTH, 0))
    file = Path(__file__).resolve().parent / "media/lamplighter.png"
    file.parent.mkdir(exist_ok=True)
    strip.save(file, optimize=True)


if __name__ == "__main__":
    main()
