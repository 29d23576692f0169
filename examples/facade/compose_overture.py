"""Compose the minute of music that looks/overture.json is cut to, into media/ beside this file.

Needs numpy, and an ffmpeg that encodes Opus. Times are in beats, and pitches are MIDI notes.
"""

import subprocess
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

type Samples = NDArray[np.float64]

RATE, BPM = 48000, 112
BEAT_S = 60 / BPM
FIRST_BEAT_S, LENGTH_S = 0.5, 62.0
# The first bar of each section.
WAKING, RISE, DROP, FINALE = 4, 12, 16, 24
# A minor, F, C and G, each as its bass note and its upper notes.
CHORDS = ((33, (57, 60, 64)), (29, (57, 60, 65)), (36, (55, 60, 64)), (31, (55, 59, 62)))
# Four bars, as pitch and length.
TUNE = ((76, 1.5), (74, 0.5), (72, 1), (76, 1), (77, 1.5), (76, 0.5), (72, 2))
TUNE_ANSWER = ((79, 1.5), (76, 0.5), (72, 1), (76, 1), (74, 3), (71, 1))

chance = np.random.default_rng(1)


def times(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def hertz(pitch: float) -> float:
    return float(440 * 2 ** ((pitch - 69) / 12))


def shaped(wave: Samples, attack_s: float, release_s: float) -> Samples:
    """With both ends at 0, so that it starts and stops with no click."""
    t = times(len(wave) / RATE)
    return wave * np.minimum(t / attack_s, 1) * np.minimum(t[::-1] / release_s, 1)


def noise(seconds: float, low_hz: float, high_hz: float) -> Samples:
    white = chance.standard_normal(round(seconds * RATE))
    frequencies = np.fft.rfftfreq(len(white), 1 / RATE) + 1
    gains = 1 / (1 + (low_hz / frequencies) ** 4) / (1 + (frequencies / high_hz) ** 4)
    filtered = np.fft.irfft(np.fft.rfft(white) * gains, len(white))
    return filtered / float(np.std(filtered))


def saw(pitch: float, seconds: float, cutoff_hz: float, damping: float = 0) -> Samples:
    """With `damping`, the higher harmonics die first, as a plucked string's do."""
    t = times(seconds)
    wave = np.zeros_like(t)
    for harmonic in range(1, int(min(3 * cutoff_hz, 16000) / hertz(pitch)) + 1):
        frequency = harmonic * hertz(pitch)
        level = np.exp(-damping * harmonic**0.7 * t) / harmonic / (1 + (frequency / cutoff_hz) ** 2)
        wave += level * np.sin(2 * np.pi * frequency * t)
    return wave


def bell(pitch: int) -> Samples:
    t = times(4)
    partials = ((0.5, 0.3, 0.9), (1, 1, 1.2), (2, 0.5, 1.9), (3, 0.3, 3), (4.2, 0.2, 5), (5.4, 0.12, 8))
    waves = [
        level * np.exp(-decay * t) * np.sin(2 * np.pi * ratio * hertz(pitch) * t)
        for ratio, level, decay in partials
    ]
    return shaped(np.sum(waves, axis=0), 0.002, 0.5)


def kick(decay_s: float) -> Samples:
    t = times(5 * decay_s)
    turns = 46 * t + 3 * (1 - np.exp(-t / 0.025))
    return shaped(np.tanh(1.8 * np.sin(2 * np.pi * turns) * np.exp(-t / decay_s)), 0.0005, 0.05)


def struck_noise(decay_s: float, low_hz: float, high_hz: float) -> Samples:
    return shaped(noise(5 * decay_s, low_hz, high_hz) * np.exp(-times(5 * decay_s) / decay_s), 0.001, decay_s)


class Mix:
    """Two stereo buses, one of which goes through the reverb."""

    def __init__(self) -> None:
        self.dry = np.zeros((2, round(LENGTH_S * RATE)))
        self.send = np.zeros_like(self.dry)

    def add(self, beat: float, wave: Samples, level: float, pan: float = 0, reverb: float = 0.3) -> None:
        start = round((FIRST_BEAT_S + beat * BEAT_S) * RATE)
        stereo = level * np.outer([1 - pan, 1 + pan], wave[: self.dry.shape[1] - start])
        self.dry[:, start : start + stereo.shape[1]] += stereo
        self.send[:, start : start + stereo.shape[1]] += reverb * stereo

    def mastered(self) -> Samples:
        size = self.dry.shape[1] + 4 * RATE
        channels = []
        for dry, send in zip(self.dry, self.send, strict=True):
            hall = struck_noise(0.5, 250, 4500)
            wet = np.fft.irfft(np.fft.rfft(send, size) * np.fft.rfft(hall / np.linalg.norm(hall), size), size)
            channels.append(shaped(0.85 * np.tanh(dry + wet[: len(dry)]), 0.01, 2.5))
        return np.stack(channels, axis=1)


def strings(
    mix: Mix, beat: float, pitches: tuple[int, ...], beats: float, level: float, cutoff_hz: float
) -> None:
    for pitch in pitches:
        for detune, pan in ((-0.08, -0.7), (0.08, 0.7)):
            wave = saw(pitch + detune, beats * BEAT_S + 0.2, cutoff_hz)
            mix.add(beat, shaped(wave, 0.35, 0.1 * beats), level, pan, reverb=0.7)


def arpeggio(mix: Mix, beat: float, pitches: tuple[int, ...], beats: int, cutoff_hz: float) -> None:
    notes = (*pitches, pitches[0] + 12)
    for step, index in enumerate(((0, 1, 2, 3, 2, 1, 3, 2) * 2)[: 4 * beats]):
        wave = shaped(saw(notes[index] + 12, 0.5, cutoff_hz, damping=7), 0.002, 0.1)
        mix.add(beat + step / 4, wave, 0.11 if step % 2 else 0.15, pan=0.5 if step % 2 else -0.5)


def play_bar(mix: Mix, bar: int) -> None:
    beat = 4 * bar
    bass, pitches = CHORDS[bar % 4]
    # The last two beats before the drop are silent.
    beats = 2 if bar == DROP - 1 else 4
    cutoff_hz = float(np.interp(bar, [0, RISE, DROP], [500, 1200, 3200]))
    strings(mix, beat, (bass + 12, *pitches), beats, 0.045 if bar >= DROP else 0.028, cutoff_hz)
    if bar < WAKING:
        mix.add(beat, bell((76, 77, 79, 74)[bar]), 0.14, pan=0.3 * (-1) ** bar, reverb=0.6)
        return
    arpeggio(mix, beat, pitches, beats, 1.5 * cutoff_hz)
    for step in range(beats):
        if bar >= RISE or step % 2 == 0:
            mix.add(beat + step, kick(0.09), 0.75 if bar >= DROP else 0.45, reverb=0.02)
        if bar >= WAKING + 4:
            mix.add(beat + step + 0.5, struck_noise(0.025, 7000, 14000), 0.05, pan=0.3, reverb=0.1)
        if bar >= DROP:
            mix.add(beat + step + 0.5, shaped(saw(bass + 12, 0.24, 500), 0.01, 0.06), 0.3, reverb=0)
        if bar >= DROP and step % 2:
            mix.add(beat + step, struck_noise(0.06, 400, 5000), 0.17)


def play_rise(mix: Mix) -> None:
    """A drum roll that doubles its pace twice, under a swell of noise."""
    beats = 4 * (DROP - RISE) - 2
    for step in (*np.arange(0, 8, 1.0), *np.arange(8, 12, 0.5), *np.arange(12, beats, 0.25)):
        mix.add(4 * RISE + step, struck_noise(0.04, 400, 5000), 0.05 + 0.12 * step / beats)
    swell = noise(beats * BEAT_S, 1500, 9000)
    mix.add(4 * RISE, shaped(swell * np.linspace(0, 1, len(swell)) ** 3, 0.1, 0.02), 0.08)


def play_tune(mix: Mix, beat: float) -> None:
    for pitch, beats in (*TUNE, *TUNE_ANSWER):
        for detune, pan in ((-0.1, -0.4), (0.1, 0.4), (-12, 0)):
            wave = saw(pitch + detune, beats * BEAT_S, 3000, damping=0.4)
            mix.add(beat, shaped(wave, 0.01, 0.08), 0.1, pan, reverb=0.5)
        beat += beats


def compose() -> Samples:
    mix = Mix()
    for bar in range(FINALE):
        play_bar(mix, bar)
    play_rise(mix)
    for bar in (DROP, DROP + 4):
        play_tune(mix, 4 * bar)
    for bar in (DROP, DROP + 4, FINALE):
        mix.add(4 * bar, struck_noise(0.7, 3500, 12000), 0.1, reverb=0.5)
    mix.add(4 * FINALE, kick(0.5), 0.8, reverb=0.2)
    # It ends in A major.
    strings(mix, 4 * FINALE, (45, 52, 57, 61, 64, 69), 17, 0.03, 1100)
    for step, pitch in enumerate((81, 76, 73, 69)):
        mix.add(4 * FINALE + 3 * step, bell(pitch), 0.15, pan=0.3 * (-1) ** step, reverb=0.6)
    return mix.mastered()


def main() -> None:
    source = ["-f", "f32le", "-ar", str(RATE), "-ac", "2", "-i", "-"]
    target = [
        "-c:a",
        "libopus",
        "-b:a",
        "96k",
        "-bitexact",
        str(Path(__file__).parent / "media/overture.opus"),
    ]
    subprocess.run(
        ["ffmpeg", "-v", "error", "-y", *source, *target], input=compose().astype("<f4").tobytes(), check=True
    )


if __name__ == "__main__":
    main()
