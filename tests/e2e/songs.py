"""Made-up songs whose kicks are known: many kits and bass lines, and a room to play them in."""

import wave
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

type Sound = NDArray[np.float64]
type Chance = np.random.Generator
# From a pitch in hertz and a length in seconds.
type Voice = Callable[[float, float], Sound]

RATE = 48000
KICKS = ("808", "909", "acoustic", "distorted")
BASSES = ("plucked", "saw", "sub", "sliding")


def times(seconds: float) -> Sound:
    return np.arange(int(seconds * RATE), dtype=np.float64) / RATE


def phases(hertz: Sound) -> Sound:
    return np.cumsum(2 * np.pi * hertz / RATE)


def normalised(sound: Sound) -> Sound:
    return sound / float(np.abs(sound).max())


def filtered(sound: Sound, from_hz: float, to_hz: float) -> Sound:
    """A causal band-pass with two poles at each end."""
    size = 1 << (len(sound) + RATE // 10).bit_length()
    s = 1j * np.fft.rfftfreq(size, 1 / RATE)
    gain = (s / from_hz) ** 2 / (1 + 1.41 * s / from_hz + (s / from_hz) ** 2)
    gain /= 1 + 1.41 * s / to_hz + (s / to_hz) ** 2
    return np.fft.irfft(np.fft.rfft(sound, size) * gain)[: len(sound)]


def burst(chance: Chance, seconds: float, ring_s: float, from_hz: float, to_hz: float) -> Sound:
    t = times(seconds)
    return normalised(filtered(chance.normal(size=len(t)), from_hz, to_hz) * np.exp(-t / ring_s))


def released(sound: Sound, release_s: float = 0.005) -> Sound:
    return sound * np.minimum(np.arange(len(sound))[::-1] / RATE / release_s, 1)


def made_kick(chance: Chance, kind: str) -> Sound:
    """A sine that falls in pitch, and a click. An acoustic drum's head has higher modes too."""
    t, between = times(1.2), chance.uniform
    sweep, sweep_s, ring_s, click = {
        "808": (between(0.3, 1.5), between(0.004, 0.012), between(0.12, 0.45), between(0.02, 0.2)),
        "909": (between(2, 5), between(0.01, 0.03), between(0.06, 0.16), between(0.1, 0.4)),
        "acoustic": (between(0.3, 0.8), between(0.015, 0.04), between(0.03, 0.09), between(0.2, 0.6)),
        "distorted": (between(2, 6), between(0.012, 0.03), between(0.07, 0.14), between(0.1, 0.3)),
    }[kind]
    phase = phases(between(43, 64) * (1 + sweep * np.exp(-t / sweep_s)))
    sound = np.sin(phase) * np.exp(-t / ring_s) + click * burst(chance, 1.2, 0.004, 800, 6000)
    if kind == "acoustic":
        for mode in (1.59, 2.14, 2.65, 3.6):
            sound += between(0.3, 0.9) / mode * np.sin(mode * phase) * np.exp(-t * mode / ring_s)
        sound += 0.3 * burst(chance, 1.2, 0.02, 80, 600)
    return normalised(np.tanh(between(3, 8) * sound) if kind == "distorted" else sound)


def long_tailed_kick(chance: Chance) -> Sound:
    """A bare sine that swells and then rings until it is struck again."""
    t, between = times(1.2), chance.uniform
    swell = np.minimum(between(0.35, 1) + t / between(0.1, 0.2), 1)
    pitch_hz = between(38, 58) * (1 + between(0, 0.5) * np.exp(-t / 0.02))
    return normalised(np.sin(phases(pitch_hz)) * swell * np.exp(-t / between(0.35, 0.9)))


def two_lobed_kick(chance: Chance) -> Sound:
    """A punch that dies away, and then a boom that swells."""
    t, between = times(1.2), chance.uniform
    pitch_hz = between(42, 58) * (1 + between(2, 5) * np.exp(-t / between(0.015, 0.045)))
    boom = between(0.3, 0.6) * np.exp(-(((t - between(0.12, 0.18)) / between(0.018, 0.04)) ** 2))
    return normalised(np.sin(phases(pitch_hz)) * (np.exp(-((t / between(0.05, 0.08)) ** 2)) + boom))


def made_snare(chance: Chance, is_deep: bool = False) -> Sound:
    """A deep one is tuned low, and thumps in the kick's own band."""
    t, head_hz = times(0.4), chance.uniform(130, 190) if is_deep else chance.uniform(165, 230)
    head = np.sin(phases(head_hz * (1 + 0.2 * np.exp(-t / 0.01)))) * np.exp(-t / 0.05)
    if is_deep:
        head = 2 * head + chance.uniform(0.4, 1) * burst(chance, 0.4, 0.03, 50, 150)
    return normalised(chance.uniform(0.2, 1) * head + burst(chance, 0.4, 0.07, 300, 9000))


def made_bass(chance: Chance, kind: str) -> Voice:
    attack_s, cutoff_hz = chance.uniform(0.002, 0.015), chance.uniform(150, 700)
    ring_s = chance.uniform(0.25, 0.9)

    def play(hertz: float, seconds: float) -> Sound:
        t = times(seconds)
        slide = 2 ** (chance.choice([-5, -2, 3]) / 12 * np.exp(-t / 0.08)) if kind == "sliding" else 1 + 0 * t
        phase = phases(hertz * slide)
        sound = np.sin(phase) * (np.exp(-t / ring_s) if kind == "plucked" else 1)
        for n in range(2, 2 if kind == "sub" else 12):
            if kind == "plucked":
                sound += np.sin(0.6 * n) / 0.56 / n**1.5 * np.sin(n * phase) * np.exp(-t * n**0.7 / ring_s)
            else:
                sound += np.sin(n * phase) / n / (1 + (n * hertz / cutoff_hz) ** 2)
        return released(normalised(sound * np.minimum(t / attack_s, 1)), 0.015)

    return play


def chord(root_hz: float, seconds: float) -> Sound:
    """Of an overdriven guitar."""
    t = times(seconds)
    strings = np.sin(2 * np.pi * root_hz * np.outer([1, 1.498, 2.003, 3.001], t)).sum(axis=0)
    return released(np.tanh(2 * strings * np.exp(-t / 0.5)) * np.minimum(t / 0.01, 1), 0.02)


@dataclass(frozen=True)
class Style:
    """Each pattern is a bar of sixteenths: `x` is always played, and `?` now and then."""

    bpm: tuple[float, float]
    kick: str
    bass: str
    note_steps: float
    # A drummer's hits vary in time and force, and a machine's do not.
    is_loose: bool = False


STYLES = {
    "house": Style((118, 140), "x...x...x...x...", "..x...x...x...x.", 1.6),
    "rock": Style((95, 160), "x.?...?.x.?....?", "x.x.x.x.x.x.x.x.", 1.9, is_loose=True),
    "hip-hop": Style((78, 100), "x..?...?..x..?..", "x.....?...x...?.", 3.8, is_loose=True),
    "drum and bass": Style((168, 176), "x.?.......x..?..", "x...?...x...?...", 4),
}


def song(
    chance: Chance, style: Style, kick: Sound, bass: Voice | None, snare: Sound, bars: int = 8
) -> tuple[Sound, list[float]]:
    """Gives the mix and the times of its kicks. The bass peaks at 0.3 to 0.8 of the kick."""
    step_s = 15 / chance.uniform(*style.bpm)
    drum, rest = np.zeros((2, int((16 * bars * step_s + 2) * RATE)))
    hat, bass_level = burst(chance, 0.2, 0.03, 6000, 16000), chance.uniform(0.3, 0.8)
    key_hz, kicks = chance.uniform(41, 62), []

    def add(track: Sound, sound: Sound, at: float, level: float) -> None:
        part = track[int(at * RATE) :][: len(sound)]
        part += level * sound[: len(part)]

    def is_played(pattern: str, step: int) -> bool:
        return pattern[step % 16] == "x" or (pattern[step % 16] == "?" and chance.random() < 0.4)

    for step in range(16 * bars):
        at = 0.3 + step * step_s + (chance.uniform(-0.008, 0.008, 3) if style.is_loose else np.zeros(3))
        force = chance.uniform(0.65, 1) if style.is_loose else 1
        if is_played(style.kick, step):
            # A drum that is struck again stops ringing.
            start = int(at[0] * RATE)
            drum[start - 240 : start], drum[start:] = released(drum[start - 240 : start]), 0
            add(drum, kick, at[0], force)
            kicks.append(float(at[0]))
        if bass and is_played(style.bass, step):
            pitch_hz = key_hz * 2 ** (chance.choice([0, 0, 0, 3, 5, 7, 12]) / 12)
            add(rest, bass(pitch_hz, style.note_steps * step_s), at[1], bass_level)
        if step % 8 == 4:
            add(rest, snare, at[2], 0.7 * force)
        if step % 2 == 0:
            add(rest, hat, at[2], chance.uniform(0.1, 0.25))
        if bass and style.is_loose and step % 4 == 0:
            add(rest, chord(key_hz * chance.choice([2, 3, 4]), 4 * step_s), at[1] + 0.01, 0.2)
    return normalised(drum + rest), kicks


def speech(chance: Chance, seconds: float = 12) -> Sound:
    """Syllables of a gliding voice through two formants, some after a hiss."""
    voice_hz, parts = chance.uniform(95, 220), list[Sound]()
    while sum(map(len, parts)) < seconds * RATE:
        t = times(chance.uniform(0.1, 0.3))
        hertz = voice_hz * chance.uniform(0.85, 1.25) * 2 ** (chance.uniform(-1, 0.6) * t)
        formants_hz = np.array([chance.uniform(300, 750), chance.uniform(900, 2200)])
        phase, vowel = phases(hertz), np.zeros(len(t))
        for n in range(1, 20):
            resonance = (1 / np.abs(1 - (n * hertz[0] / formants_hz) ** 2 + 0.2j)).prod()
            vowel += resonance / n * np.sin(n * phase)
        if chance.random() < 0.5:
            parts.append(0.2 * burst(chance, 0.06, 0.03, 2000, 8000))
        parts.append(released(normalised(vowel) * np.minimum(t / 0.02, 1), 0.04) * chance.uniform(0.4, 1))
        parts.append(np.zeros(int(chance.exponential(0.08) * RATE)))
    return normalised(np.concatenate(parts))


def in_a_room(chance: Chance, sound: Sound) -> Sound:
    """As a small microphone hears it: with echoes as strong as a third of it, little deep bass, and noise."""
    t = times(1)
    echoes = chance.normal(size=len(t)) * np.exp(-6.9 * t / chance.uniform(0.4, 1)) * (t > 0.008)
    response = echoes * np.sqrt(1 / 3 / np.sum(echoes**2))
    response[0] = 1
    size = 1 << (len(sound) + len(t)).bit_length()
    heard = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size))[: len(sound)]
    return normalised(filtered(heard, chance.uniform(50, 90), 12000)) + chance.normal(0, 0.003, len(sound))


def write(path: Path, sound: Sound, gain: float = 0.9, rate: int = RATE) -> Path:
    if rate != RATE:
        padded = np.pad(sound, (0, -len(sound) % RATE))
        sound = np.fft.irfft(np.fft.rfft(padded), len(padded) // RATE * rate)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(np.round(32767 * gain * normalised(sound)).astype("<i2").tobytes())
    return path
