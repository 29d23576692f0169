"""Drum tracks whose hit times are known, from made-up kits."""

import math
import random
import wave
from array import array
from itertools import pairwise

RATE = 22050


def tone(seconds, hertz, ring_s):
    """`hertz` is a function of time."""
    phase, samples = 0.0, []
    for step in range(int(seconds * RATE)):
        phase += 2 * math.pi * hertz(step / RATE) / RATE
        samples.append(math.sin(phase) * math.exp(-step / RATE / ring_s))
    return samples


def noise(chance, ring_s):
    hiss = [chance.uniform(-0.5, 0.5) for _ in range(int(6 * ring_s * RATE))]
    return [(b - a) * math.exp(-step / RATE / ring_s) for step, (a, b) in enumerate(pairwise(hiss))]


def track(path, *, seed, bpm, kick_hz, ring_s, gain=1.0, bass=0.0):
    """Writes eight bars with a loose hand, and gives the times of the kicks."""
    chance = random.Random(seed)
    kick = tone(6 * ring_s, lambda t: kick_hz * (1 + 1.5 * math.exp(-t / 0.015)), ring_s)
    snare = [
        0.5 * a + 0.5 * b for a, b in zip(tone(0.4, lambda _: 190, 0.05), noise(chance, 0.06), strict=False)
    ]
    hat = noise(chance, 0.015)
    step_s = 15 / bpm
    mix = [0.0] * int((128 * step_s + 3) * RATE)

    def strike(sound, at, level):
        for index, value in enumerate(sound, int(at * RATE)):
            mix[index] += level * value

    kicks = []
    for step in range(128):
        at = 0.2 + step * step_s + chance.uniform(-0.006, 0.006)
        if step % 8 == 0 or (step % 2 == 0 and chance.random() < 0.3):
            kicks.append(at)
            strike(kick, at, chance.uniform(0.6, 1))
        if step % 8 == 4:
            strike(snare, at, chance.uniform(0.7, 1))
        strike(hat, at, chance.uniform(0.1, 0.4))
    for index in range(int(0.2 * RATE), len(mix)):
        mix[index] += bass * math.sin(2 * math.pi * 82.4 * index / RATE)

    scale = 32000 * gain / max(map(abs, mix))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(array("h", (round(scale * value) for value in mix)))
    return kicks


def score(found, known, window_s=0.05):
    """The F-measure, and how late each hit that was found came."""
    unused, delays = list(found), []
    for hit in known:
        if close := [moment for moment in unused if abs(moment - hit) <= window_s]:
            unused.remove(close[0])
            delays.append(close[0] - hit)
    return 2 * len(delays) / (len(found) + len(known)), delays
