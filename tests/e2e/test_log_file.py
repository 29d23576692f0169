"""`--log-file`, which several processes write at once."""

import re
import signal
from concurrent.futures import ThreadPoolExecutor

import drums
from harness import eventually, free_udp_port, run_argv
from shows import RED

FULL_BYTES = 4 << 20


def writers_of(text, log):
    """The processes that logged this."""
    line = rf"^\d{{4}}-\d\d-\d\d \d\d:\d\d:\d\d \[(\d+)\] \w+: {text}"
    return [int(pid) for pid in re.findall(line, log.read_text(), re.MULTILINE)]


def test_supervisor_engines_and_listener_share_the_file(limn, show):
    log = limn.folder / "new folder/show.log"
    drums.track(limn.folder / "beat.wav", seed=1, bpm=124, kick_hz=62, ring_s=0.05)
    sound = ("--listen", "beat.wav", "--osc-addr", f"127.0.0.1:{free_udp_port()}")
    engine = limn.play(show, "--log-file", "new folder/show.log", *sound, SDL_AUDIO_DRIVER="dummy")
    first = engine.pid()
    engine.signal_engine(signal.SIGABRT).sees("output", RED)
    [listener] = eventually(lambda: writers_of("listening to", log), "the listener")
    engine.stop()

    assert writers_of("listening on", log) == [first, engine.pid()]
    assert writers_of("the engine crashed", log) == [engine.supervisor.pid]
    assert writers_of("stopped after", log) == [engine.pid()]
    assert listener not in (first, engine.pid(), engine.supervisor.pid)
    assert "the engine crashed" in engine.log()


def test_rotation_among_many_writers_loses_no_line(limn):
    log, older = limn.folder / "show.log", limn.folder / "show.log.1"
    filler = "." * (FULL_BYTES - 1000) + "\n"
    log.write_text(filler)
    older.write_text("from the night before\n")
    scenes = [f"missing-{number:02}.json" for number in range(24)]

    def refuse(scene):
        return limn.run("run", "--scene", f"nowhere/{scene}", "--offscreen", "--log-file", log).returncode

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(refuse, scenes)) == {1}

    assert len(filler) < older.stat().st_size <= FULL_BYTES
    assert 0 < log.stat().st_size < 20_000
    kept = older.read_text().removeprefix(filler) + log.read_text()
    assert sorted(re.findall(r"error: .*(missing-\d\d\.json)", kept)) == scenes
    assert sorted(path.name for path in limn.folder.glob("show.log*")) == ["show.log", "show.log.1"]


def test_a_show_plays_when_its_log_cannot_be_written(limn, show):
    done = limn.run(*run_argv(show), "--exit-after", 0, "--log-file", show.scene / "show.log")
    assert done.returncode == 0
    assert "listening on" in done.stderr
    assert done.stderr.count("the log is not kept") == 2, "once from the supervisor, and once from the engine"
