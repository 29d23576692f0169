"""The schedule on the real engine, and `limn schedule`. Its rules are tested on a stepped clock, in tests/show."""

import json
import time

import pytest
from harness import eventually
from shows import BLACK, BLUE, GREEN, WHITE, scene, tint, write

CENTRAL_EUROPE = "CET-1CEST,M3.5.0,M10.5.0/3"
AMSTERDAM = {"lat": 52.37, "lon": 4.9}
PIECE_S = 600


@pytest.fixture
def show(show):
    show.set_look("first", tint(GREEN))
    show.set_look("second", tint(BLUE))
    write(show / "looks/piece.json", scene(tint(WHITE), length=PIECE_S))
    return show


def piece_at(moment):
    return [{"look": "piece", "at": time.strftime("%H:%M:%S", time.gmtime(moment)), "fade": 0}]


def assert_piece_began_at(rpc, moment):
    """A loaded machine may begin it up to a second late. Later than that it joins in step."""
    # The output shows a cut a moment before the piece becomes live's leg.
    eventually(lambda: rpc("transport.set")["live"]["length"] == PIECE_S, "the piece on live")
    before = time.time()
    seconds = rpc("transport.set")["live"]["seconds"]
    assert before - moment - 1.2 <= seconds <= time.time() - moment + 0.2


def test_a_piece_cuts_in_at_the_time_that_was_saved_outlasts_a_kill_and_hands_back(limn, show):
    far = int(time.time()) + 3 * 3600
    show.set_playlist("first", "second", schedule=[*piece_at(far), {"look": "first", "at": "12:00"}])
    engine = limn.play(show, "--playlist", show / "playlist.json", TZ="UTC0")
    rpc = engine.connect()
    rpc.sees("output", GREEN)
    status = rpc("playlist.status")
    assert (status["scheduled"]["look"], status["scheduled"]["time"]) == ("piece", piece_at(far)[0]["at"])
    assert [(each["index"], each["look"]) for each in status["skipped_schedule"]] == [(1, "first")]
    plan = rpc("playlist.plan", date=time.strftime("%Y-%m-%d", time.gmtime(far)))
    (event,) = plan["events"]
    assert plan["is_running"] and (event["kind"], event["length_s"]) == ("look", PIECE_S)
    assert 3 * 3600 - 300 < event["in_s"] <= status["scheduled"]["in_s"]

    moment = int(time.time()) + 2
    show.set_playlist("first", "second", schedule=piece_at(moment))
    rpc.sees("output", WHITE)
    assert_piece_began_at(rpc, moment)
    rpc = engine.save_and_kill(rpc)
    rpc.sees("output", WHITE)
    assert_piece_began_at(rpc, moment)
    assert rpc("playlist.status")["look"] == "piece"
    rpc("transport.set", leg="live", seek=PIECE_S - 0.2)
    rpc.sees("output", BLUE)

    rpc("look.play", name="piece", fade_ms=0, seconds=0.2)
    rpc.sees("output", GREEN)

    rpc("playlist.set", playlist={"schedule": piece_at(far)})
    rpc("playlist.start")
    eventually(lambda: rpc.dark_reasons() == ["schedule"], "the dark between scheduled looks")
    rpc.sees("output", BLACK)
    rpc("playlist.stop")
    assert not rpc("playlist.plan")["is_running"]
    assert "YYYY-MM-DD" in rpc.refusal("playlist.plan", date="24.12.2027")
    assert '"place"' in rpc.refusal(
        "playlist.set", playlist={"schedule": [{"look": "piece", "at": "sunset"}]}
    )


def plan(limn, show, date, **keys):
    show.set_playlist("first", **keys)
    # No GPU is to be found.
    return limn.run(
        "schedule", "--scene", show.scene, "--date", date, TZ=CENTRAL_EUROPE, VK_DRIVER_FILES="/none"
    )


def test_the_command_lists_an_evening_whole_and_says_what_it_leaves_out(limn, show):
    keys = {"place": AMSTERDAM, "hours": {"on": "sunset+0:20", "off": "0:35"}, "days": ["Mon"]}
    done = plan(limn, show, "2027-06-21", schedule=[{"look": "piece", "every_minutes": 30}], **keys)
    assert done.returncode == 0, done.stderr
    sunset, opening, *rest = done.stdout.splitlines()
    assert (sunset[:5], sunset[8:], opening[:5], opening[8:]) == ("22:06", "  sunset", "22:26", "  open")
    pieces = [f"{at}:00  play piece (10:00)" for at in ("22:30", "23:00", "23:30", "00:00")]
    assert rest == [*pieces, "00:35:00  close"]
    assert "00:30:00" in done.stderr and "past closing time" in done.stderr
    assert "52.37 degrees north, 4.9 degrees east" in done.stderr

    done = plan(limn, show, "2027-06-22", **keys)
    assert (done.returncode, done.stdout) == (0, "") and "Tuesday" in done.stderr
    done = plan(limn, show, "2027-06-21", **keys | {"place": {"lat": 69.65, "lon": 18.96}})
    assert (done.returncode, done.stdout) == (0, "") and "midnight sun" in done.stderr


def test_bad_input_is_named(limn, show):
    for keys in (
        {"hours": {"on": "sunset", "off": "23:00"}},
        {"schedule": [{"look": "piece", "at": "sunset"}]},
    ):
        done = plan(limn, show, "2027-06-21", **keys)
        assert done.returncode == 1 and 'sunset needs the playlist\'s "place"' in done.stderr
    done = plan(limn, show, "2027-02-30")
    assert done.returncode == 2 and "YYYY-MM-DD" in done.stderr

    lists = {
        "entries": [{"look": "piece"}, {"look": "first"}],
        "schedule": [{"look": "second", "at": "21:00"}],
    }
    write(show / "playlist.json", json.dumps(lists))
    done = limn.run("check", "--scene", show.scene)
    assert done.returncode == 1 and "entries[0]" not in done.stderr
    assert "entries[1]: needs" in done.stderr and "schedule[0]: needs" in done.stderr
