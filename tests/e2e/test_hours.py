"""A playlist's hours hold until an operator overrides them, whatever the cues and the clock do.

An opening or closing is put a few seconds ahead. On a machine so slow that it comes early, the tests still pass.
"""

import time

import pytest
from controls import look_cue
from harness import eventually
from shows import BLACK, BLUE, GREEN, RED, WHITE, playlist, tint

VERBS = ["stop", "pause", "resume", "next", "start"]
CUES = [look_cue("visitor"), *({"on": {"osc": f"/{verb}"}, "playlist": verb} for verb in VERBS)]
HOUR_S = 3600


@pytest.fixture
def show(show):
    for name, colour in (("first", GREEN), ("second", BLUE), ("visitor", WHITE)):
        show.set_look(name, tint(colour, name))
    return show


@pytest.fixture
def engine(limn, show, controller):
    engine = limn.play(show, *controller.flags, TZ="UTC0")
    engine.connect()("cues.set", cues=CUES)
    return engine


def start_with_hours(rpc, on_in_s, off_in_s, **params):
    """Starts a playlist whose hours are so many seconds from now. Gives those two times."""
    moments = [int(time.time()) + seconds for seconds in (on_in_s, off_in_s)]
    on, off = (time.strftime("%H:%M:%S", time.gmtime(moment)) for moment in moments)
    rpc("playlist.set", playlist=playlist("first", "second", hours={"on": on, "off": off}))
    rpc("playlist.start", **params)
    return moments


def state(rpc):
    return rpc("playlist.status")["state"]


def wait_for(condition, unless_after):
    eventually(lambda: condition() or time.time() >= unless_after)


def assert_closed(rpc):
    eventually(lambda: rpc.dark_reasons() == ["hours"], "the closing")
    assert state(rpc) == "off"
    rpc.sees("output", BLACK)


def test_a_look_cue_with_no_length_does_not_cancel_the_closing(rpc, controller):
    _, closing = start_with_hours(rpc, -HOUR_S, 3)
    controller.press(rpc, "/visitor")
    wait_for(lambda: state(rpc) == "paused" and "visitor" in rpc.text("live"), unless_after=closing)
    rpc.sees("output", BLACK)
    assert_closed(rpc)


def test_a_cues_stop_and_a_promote_within_the_hours_do_not_cancel_the_closing(rpc, controller):
    _, closing = start_with_hours(rpc, -HOUR_S, 4)
    controller.press(rpc, "/stop")
    assert state(rpc) in ("paused", "off")
    rpc.wait_until_idle()
    rpc.cut()
    if time.time() >= closing:
        pytest.skip("this machine is so slow that the promote came after the closing")
    assert_closed(rpc)


def test_no_cue_and_no_crash_lights_the_wall_outside_the_hours(rpc, engine, controller):
    start_with_hours(rpc, HOUR_S, 2 * HOUR_S)
    assert_closed(rpc)
    for name in ("visitor", *VERBS, "visitor", "stop"):
        controller.press(rpc, f"/{name}")
        rpc.keeps_seeing("output", BLACK, seconds=0.2)
        assert (state(rpc), rpc.dark_reasons()) == ("off", ["hours"]), name
    rpc = engine.save_and_kill(rpc)
    rpc.keeps_seeing("output", BLACK)
    assert_closed(rpc)


def test_the_operator_overrides_the_hours_until_the_playlist_is_taken_up_again(rpc):
    start_with_hours(rpc, HOUR_S, 2 * HOUR_S)
    overrides = [
        ("promote", {"fade_ms": 0, "quantize": "now"}, "playlist.resume"),
        ("look.play", {"name": "visitor", "fade_ms": 0}, "playlist.next"),
        ("playlist.pause", {}, "playlist.start"),
    ]
    for method, params, ending in overrides:
        rpc(method, **params)
        eventually(lambda: rpc.dark_reasons() == [], f"{method} to light the wall")
        rpc.wait_until_idle()
        rpc(ending)
        eventually(lambda: rpc.dark_reasons() == ["hours"], f"{ending} to end the override")
        assert state(rpc) == "off"

    assert rpc("playlist.stop")["state"] == "stopped"
    eventually(lambda: rpc.dark_reasons() == [], "the end of the hours")
    eventually(lambda: rpc.picture().getbbox(), "light")


def test_an_override_ends_at_the_next_opening_which_plays_from_the_top(rpc):
    opening, closing = start_with_hours(rpc, 4, 8, index=1)
    rpc.cut()
    if time.time() >= opening:
        pytest.skip("this machine is so slow that the promote came after the opening")
    # The events wait in the connection, so a slow test misses none.
    rpc.subscribe("playlist")
    wait_for(lambda: rpc.picture().getpixel((0, 0)) == RED, unless_after=opening)

    status = rpc.event("playlist", lambda status: status["state"] == "playing" and status["look"])
    assert (status["index"], status["look"]) == (0, "first")
    assert_closed(rpc)
    assert time.time() >= closing and "first" in rpc.text("live")


def test_corrected_hours_apply_at_once_and_outlast_a_crash_but_new_entries_wait(rpc, engine, show):
    def save(on_in_s, off_in_s):
        on, off = (time.strftime("%H:%M", time.gmtime(time.time() + each)) for each in (on_in_s, off_in_s))
        show.set_playlist("visitor", hours={"on": on, "off": off})

    start_with_hours(rpc, HOUR_S, 2 * HOUR_S)
    assert_closed(rpc)
    save(-HOUR_S, HOUR_S)
    rpc.sees("output", GREEN)
    rpc("playlist.next")
    rpc.sees("output", BLUE)

    # Hours that stay open keep the place, even if they now began on another day.
    save(-22 * HOUR_S, HOUR_S)
    eventually(lambda: engine.log().count("new hours") == 2, "the second correction")
    rpc = engine.save_and_kill(rpc)
    rpc.keeps_seeing("output", BLUE)

    save(-2 * HOUR_S, -HOUR_S)
    assert_closed(rpc)
    rpc("playlist.set", playlist=playlist("visitor"))
    eventually(lambda: state(rpc) == "playing" and rpc.picture().getbbox(), "light")
    assert rpc("playlist.status")["entries"] == 2


def zone_that_changes(at, is_spring):
    """A POSIX TZ whose clocks go from 12:00 to 13:00, or to 11:00, at the Unix time `at`."""
    utc = time.gmtime(at)
    west_s = at % (24 * HOUR_S) - 12 * HOUR_S + (0 if is_spring else HOUR_S)
    offset = ("-" if west_s < 0 else "") + time.strftime("%H:%M:%S", time.gmtime(abs(west_s)))
    today, other_day = utc.tm_yday - 1, (utc.tm_yday + 180) % 365
    start, end = (today, other_day) if is_spring else (other_day, today)
    return f"WINTER{offset}SUMMER,{start}/12,{end}/12"


def play_across_a_change(limn, show, on, off, is_spring):
    change = int(time.time()) + 5
    show.set_playlist("first", hours={"on": on, "off": off})
    engine = limn.play(show, "--playlist", show / "playlist.json", TZ=zone_that_changes(change, is_spring))
    rpc = engine.connect()
    eventually(lambda: state(rpc) != "stopped", "the playlist")
    return engine, rpc, change


def test_no_new_evening_begins_when_the_clocks_go_back_after_the_closing(limn, show):
    engine, rpc, change = play_across_a_change(limn, show, "8:00", "11:30", is_spring=False)
    if time.time() >= change:
        pytest.skip("this machine is so slow that the engine started after the change")
    rpc.keeps_seeing("output", BLACK, seconds=change + 1.5 - time.time())
    assert state(rpc) == "off"
    rpc = engine.save_and_kill(rpc)
    rpc.keeps_seeing("output", BLACK)
    assert_closed(rpc)


@pytest.mark.parametrize(
    ("on", "off", "before", "after"),
    [("12:30", "20:00", "off", "playing"), ("8:00", "12:30", "playing", "off")],
    ids=["opening", "closing"],
)
def test_a_time_that_the_spring_change_skips_counts_as_passed(limn, show, on, off, before, after):
    _, rpc, change = play_across_a_change(limn, show, on, off, is_spring=True)
    assert state(rpc) == before or time.time() >= change
    eventually(lambda: state(rpc) == after, "the change")
    assert time.time() >= change
