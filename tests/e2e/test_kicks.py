"""The kicks that `limn listen` finds in music whose kicks are known."""

import os
from pathlib import Path

import drums
import numpy as np
import pytest
import songs

HOUSE = songs.STYLES["house"]


def outside_file(name):
    file = Path(os.environ.get("LIMN_TEST_DATA", ""), name)
    if not file.exists():
        pytest.skip(f"needs $LIMN_TEST_DATA/{name}")
    return file


class Tally:
    """Scores the kicks of several pieces together."""

    def __init__(self, limn):
        self.limn = limn
        self.window_s = 0.05
        self.found, self.known, self.delays = 0, 0, []

    def add_file(self, file, known):
        found = self.limn.onsets(file, "low")
        self.found += len(found)
        self.known += len(known)
        self.delays += drums.score(found, known, self.window_s)[1]

    def add(self, sound, known):
        self.add_file(songs.write(self.limn.folder / "song.wav", sound), known)

    def f_measure(self, name):
        f_measure = 2 * len(self.delays) / (self.found + self.known)
        print(
            f"{name}: {len(self.delays)} of {self.known} kicks and {self.found - len(self.delays)} false, "
            f"F {f_measure:.3f}, median {1000 * np.median(self.delays):.1f} ms late"
        )
        return f_measure


@pytest.fixture
def tally(limn):
    return Tally(limn)


@pytest.fixture
def chance():
    return np.random.default_rng(2027)


@pytest.mark.parametrize("name", ["kick-long-tail.flac", "kick-two-lobes.flac"])
def test_each_kick_of_a_known_case_counts_once(tally, name):
    tally.add_file(outside_file(f"cases/{name}"), 0.5 + np.arange(16) * 60 / 128)
    assert tally.f_measure(name) == 1


@pytest.mark.parametrize(
    ("names", "min_f", "max_delay_s"),
    [
        (["reggae-mix", "rock-mix"], 0.95, 0.008),
        (["britpop-drum", "grunge-drum", "rock-drum"], 0.97, 0.008),
    ],
    ids=["mixes", "drums"],
)
def test_kicks_are_found_where_people_labelled_them(tally, names, min_f, max_delay_s):
    for name in names:
        labels = map(str.split, outside_file(f"drums/{name}.txt").read_text().splitlines())
        tally.add_file(outside_file(f"drums/{name}.ogg"), [float(at) for at, drum in labels if drum == "KD"])
    assert tally.f_measure(", ".join(names)) >= min_f
    assert np.median(tally.delays) < max_delay_s


@pytest.mark.parametrize("make_kick", [songs.long_tailed_kick, songs.two_lobed_kick])
def test_a_tail_hides_no_kick_and_a_second_lobe_is_none(tally, chance, make_kick):
    # The slowest of these sweeps takes 60 ms to come down to the bass. A second lobe is later than this.
    tally.window_s = 0.075
    for _ in range(8):
        tally.add(*songs.song(chance, HOUSE, make_kick(chance), None, songs.made_snare(chance), bars=4))
    assert tally.f_measure(make_kick.__name__) >= 0.95


def test_drums_alone_with_a_deep_snare(tally, chance):
    for style in songs.STYLES.values():
        for kind in songs.KICKS:
            kick, snare = songs.made_kick(chance, kind), songs.made_snare(chance, is_deep=True)
            tally.add(*songs.song(chance, style, kick, None, snare, bars=4))
    assert tally.f_measure("drums alone") >= 0.97


@pytest.mark.parametrize(("is_in_a_room", "min_f"), [(False, 0.8), (True, 0.75)], ids=["line", "room"])
def test_most_bass_notes_are_not_kicks(tally, chance, is_in_a_room, min_f):
    for row, style in enumerate(songs.STYLES.values()):
        for column, kind in enumerate(songs.KICKS):
            bass = songs.made_bass(chance, songs.BASSES[(row + column) % len(songs.BASSES)])
            kick, snare = songs.made_kick(chance, kind), songs.made_snare(chance)
            sound, known = songs.song(chance, style, kick, bass, snare, bars=4)
            tally.add(songs.in_a_room(chance, sound) if is_in_a_room else sound, known)
    assert tally.f_measure("in a room" if is_in_a_room else "over a loud bass") >= min_f


def test_the_volume_and_the_sample_rate_do_not_matter(limn, chance, tmp_path):
    kick = songs.made_kick(chance, "acoustic")
    sound, _ = songs.song(chance, HOUSE, kick, None, songs.made_snare(chance), bars=4)
    loud = limn.onsets(songs.write(tmp_path / "loud.wav", sound), "low")
    quiet = limn.onsets(songs.write(tmp_path / "quiet.wav", sound, gain=0.03, rate=22050), "low")
    assert len(loud) == 16 and drums.score(quiet, loud, window_s=0.006)[0] == 1


def test_a_held_note_has_no_kicks_in_it_and_a_voice_has_few(limn, chance, tmp_path):
    note = songs.write(tmp_path / "note.wav", songs.made_bass(chance, "saw")(55, 30))
    assert not [at for at in limn.onsets(note, "low") if 0.1 < at < 29.9]
    talk = np.concatenate([songs.speech(chance, 5) for _ in range(4)])
    file = songs.write(tmp_path / "talk.wav", talk)
    assert len(limn.onsets(file, "low")) < len(limn.onsets(file, "mid")) / 3
