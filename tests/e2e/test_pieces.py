"""Keys, a piece's soundtrack and its clips, in snapshots and on a running engine."""

import base64
import statistics
from pathlib import Path

import drums
import numpy as np
import songs
from harness import decode, eventually, halves, near
from packs import outside_file
from PIL import Image
from shows import BLACK, BLUE, GREEN, HALF, LEFT, RED, RIGHT, WHITE, binding, lamp, png, scene, write

CLICKS = [0.0, 0.75, 1.5013, 3.2]
ON_CLICKS = lamp("clicks", {"driver": "audio.onset", "band": "high", "decay": 0.01, "range": [0, 2]}, LEFT)


def keys(*pairs):
    return {"driver": "keys", "keys": [{"at": at, "value": value} for at, value in pairs]}


def write_clicks(path):
    """Four seconds, with a millisecond of noise at each click."""
    sound = np.zeros(4 * songs.RATE)
    for at in CLICKS:
        sound[int(at * songs.RATE) :][:48] = np.random.default_rng(1).uniform(-1, 1, 48)
    path.parent.mkdir(exist_ok=True)
    return songs.write(path, sound)


def film(show, name, select, **settings):
    """A second each of red, green and blue."""
    (show / "media/film").mkdir(parents=True, exist_ok=True)
    for index, color in enumerate((RED, GREEN, BLUE)):
        (show / f"media/film/{index}.png").write_bytes(png(color))
    return binding(
        name, "videoClip", select, image={"clip": "media/film", "fps": 1, "fit": "fill"} | settings
    )


def frames(limn, show, count, *flags):
    done = limn.run("snapshot", "--scene", show.scene, "--frames", count, "--out", "frames", *flags)
    assert done.returncode == 0, done.stderr
    return [halves(Image.open(file)) for file in sorted((limn.folder / "frames").iterdir())]


def seen_at(rpc, seconds):
    """One picture, with no second try: a paused leg waits for its clips."""
    rpc("transport.set", leg="design", paused=True, seek=seconds)
    return halves(rpc.picture("design"))


def test_snapshots_hear_the_soundtrack_and_follow_the_keys(limn, show):
    write_clicks(show / "media/clicks.wav")
    in_beats = keys((0, "#f00"), (4, "#00f")) | {"unit": "beats"}
    tinted = binding("tinted", "tint", RIGHT, color=in_beats)
    write(show.scene, scene(ON_CLICKS, tinted, sound="media/clicks.wav", transport={"first_beat": 0.25}))
    seen = frames(limn, show, 7, "--fps", 4, "--idle-beat")
    assert [left for left, _ in seen[:6]] == [WHITE, BLACK, BLACK, WHITE, BLACK, BLACK]
    assert seen[1][1] == RED
    assert near(seen[5][1], (HALF, 0, HALF))


def test_a_clip_is_dark_until_its_start_and_may_hold_its_last_frame(limn, show):
    once = film(show, "once", LEFT, start=1, loop=False)
    show.set_scene(once, film(show, "back", RIGHT, start=-1, loop=False, rate=-1))
    assert frames(limn, show, 5, "--fps", 1, "--time", 0.5) == [
        (BLACK, GREEN),
        (RED, RED),
        (GREEN, RED),
        (BLUE, RED),
        (BLUE, RED),
    ]


def test_check_says_what_is_wrong_with_a_sound(limn, show):
    file = write_clicks(show / "media/clicks.wav")
    file.write_bytes(file.read_bytes()[: 44 + 2 * songs.RATE])
    write(show.scene, scene(film(show, "fast", LEFT, rate=2, sound=True), sound="media/clicks.wav"))
    done = limn.run("check", "--scene", show.scene)
    assert done.returncode == 0
    assert (
        "only 1.0 s of it can be played; the piece lasts 4 s, the length in the file's header" in done.stderr
    )
    assert "sound: plays only at a rate of 1" in done.stderr


def test_an_ogg_file_that_is_cut_short_warns_and_the_piece_keeps_its_length(limn, rpc, show):
    file = show / "media/music.opus"
    file.parent.mkdir(exist_ok=True)
    whole = (Path(__file__).resolve().parents[2] / "examples/facade/media/overture.opus").read_bytes()
    file.write_bytes(whole)
    rpc("scene.load", json=scene(ON_CLICKS, sound="media/music.opus"))
    sound = rpc("scene.sound")
    assert (sound["problem"], round(sound["length"])) == (None, 62)

    # One cut is within a page, and one is between two.
    for end in (len(whole) // 10, whole.index(b"OggS", len(whole) // 20)):
        file.write_bytes(whole[:end])
        write(show / "cut.json", scene(ON_CLICKS, sound="media/music.opus"))
        done = limn.run("check", "--scene", show / "cut.json")
        assert "is cut short; the piece lasts 62 s, the length that it last had" in done.stderr


def test_a_paused_leg_shows_each_seek_exactly(rpc, show):
    (show / "media").mkdir()
    (show / "media/still.png").write_bytes(png(WHITE))
    still = binding("still", "videoClip", RIGHT, image={"clip": "media/still.png", "start": 2, "fit": "fill"})
    rpc("scene.load", json=scene(film(show, "film", LEFT, start=1), still, length=9))
    assert [seen_at(rpc, seconds) for seconds in (3.5, 2.5, 0.5, 4.5)] == [
        (BLUE, WHITE),
        (GREEN, WHITE),
        (BLACK, BLACK),
        (RED, WHITE),
    ]

    # A picture that has stood for a while is not drawn again, until a start or a colour changes it.
    tinted = binding("tinted", "tint", LEFT, color=keys((4, "#f00"), (5, "#0f0")))
    rpc("scene.load", json=scene(tinted, still, length=9))
    for seconds, seen in ((1, (RED, BLACK)), (3, (RED, WHITE)), (6, (GREEN, WHITE))):
        assert seen_at(rpc, seconds) == seen
        rpc.keeps_seeing("design", *seen, seconds=0.4)


def test_a_client_uploads_a_sound_and_reads_what_is_in_it(limn, engine, rpc, show):
    assert rpc("scene.sound")["length"] is None
    data = base64.b64encode(write_clicks(limn.folder / "clicks.wav").read_bytes()).decode()
    path = rpc("media.upload", name="clicks.wav", data_b64=data, last=True)["path"]
    assert [clip["path"] for clip in rpc("media.list")["clips"]] == [path]
    rpc("scene.load", json=scene(ON_CLICKS, sound={"file": path}))

    sound = rpc("scene.sound", waveform=True, step=0.5)
    assert (sound["file"], sound["problem"], sound["length"], sound["sound_length"]) == (path, None, 4, 4)
    assert all(0 <= at - found < 0.003 for found, at in zip(sound["onsets"]["high"], CLICKS, strict=True))
    assert [level > -90 for level in sound["loudness_db"]] == [1, 1, 0, 1, 0, 0, 1, 0]
    peaks = base64.b64decode(sound["peaks_b64"])
    assert [index for index, peak in enumerate(peaks) if peak] == [int(200 * at) for at in CLICKS]
    assert [seen_at(rpc, seconds)[0] for seconds in (3.19, 3.2)] == [BLACK, WHITE]
    sheets = [decode(rpc("scene.contactSheet", times=[at])["data_b64"]) for at in (3.19, 3.2)]
    assert near(halves(sheets[0])[0], BLACK) and near(halves(sheets[1])[0], WHITE)

    # Live keeps its copy of a sound that is lost, across a kill too.
    rpc.cut()
    eventually(lambda: show.contents(".wzrd/objects/*.media"), "the copy")
    (show / path).unlink()
    lost = eventually(lambda: (now := rpc("scene.sound"))["problem"] and now, "the loss")
    assert (lost["id"], lost["length"], lost["onsets"]["high"]) == (None, 4, [])
    eventually(lambda: path in show.restart_point(), "the end of probation")
    rpc = engine.save_and_kill(rpc)
    assert rpc("transport.set", leg="live", paused=True, seek=3.2)["live"]["length"] == 4
    rpc.sees("live", WHITE, BLACK)


def test_kicks_are_placed_at_their_labels(limn, show):
    names = ("britpop-drum", "grunge-drum", "rock-drum", "reggae-mix", "rock-mix")
    files = [outside_file(f"drums/{name}.ogg") for name in names]
    rpc = limn.play(show, "--media", files[0].parent).connect()
    counted, delays = 0, []
    for file in files:
        labels = map(str.split, file.with_suffix(".txt").read_text().splitlines())
        known = [float(at) for at, drum in labels if drum == "KD"]
        rpc("scene.load", json=scene(sound=str(file)))
        found = rpc("scene.sound")["onsets"]["low"]
        counted += len(found) + len(known)
        delays += drums.score(found, known)[1]
    f_measure, late = 2 * len(delays) / counted, sum(delay > 0.005 for delay in delays)
    print(
        f"F {f_measure:.3f}, median {1000 * statistics.median(delays):.1f} ms, {late} of {len(delays)} late"
    )
    assert f_measure > 0.95
    assert -0.012 < statistics.median(delays) < 0
    assert late < 0.05 * len(delays)
