// Timed pieces and the schedule, where the models have nothing to say: leads, fades, failures and edits.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "tests/show/schedules.hpp"

namespace limn::test {
namespace {

using namespace std::chrono_literals;
using Scheduled = show::PlaylistStatus::Scheduled;
using show::Initiator;
using show::Side;
using show::StartKind;

/// It is 20:59:50. The playlist has two quiet entries, and a piece of 30 s on each quarter of an hour until 22:00.
struct Evening {
    Evening() {
        engine.pieces = {{"piece", 30}, {"other", 20}};
        engine.playlist = {.entries = {cut_to("a", 600), cut_to("b", 600)},
                           .calendar = {.hours = show::Hours{clock_at(20), clock_at(22)}},
                           .schedule = {every_minutes(15, cut_to("piece"))}};
        engine.is_wall_clock_running = true;
        engine.wall_clock = 21h - 10s;
    }

    void start() { engine.start({.has_playlist_flag = true}); }
    show::PlaylistRunner& playlist() { return engine.show().playlist(); }
    double light() { return playlist().blackout().level(engine.now()); }

    /// Whether live has this look, with its clock at these seconds.
    bool plays(const std::string& name, double seconds) {
        const double found = engine.show().leg(Side::live).clock.seconds_at(engine.now());
        UNSCOPED_INFO(engine.live() << " at " << found);
        return engine.live() == engine.id_of(name) && std::abs(found - seconds) < 1e-3;
    }

    void correct(const std::function<void(show::Playlist&)>& change) {
        change(engine.playlist);
        playlist().correct_times(engine.playlist);
    }

    FakeEngine engine;
    std::array<Side, 1> live{Side::live};
};

TEST_CASE_METHOD(Evening, "A piece with sound is taken ahead by the sound's lead, so that it begins on time") {
    engine.pieces_have_sound = true;
    engine.playlist.entries[1] = cut_to("other");
    start();
    engine.show().set_sound_lead(800ms);
    engine.play_for(11s);
    CHECK(plays("piece", 1));
    engine.play_for(30s);
    CHECK(plays("other", 1));
}

TEST_CASE_METHOD(Evening, "A kill while a piece waits for its time does not make it early") {
    engine.pieces_have_sound = true;
    start();
    engine.show().set_sound_lead(800ms);
    engine.play_for(9400ms);
    engine.start({.kind = StartKind::after_kill});
    engine.play_for(1600ms);
    CHECK(plays("piece", 1));
}

TEST_CASE_METHOD(Evening, "A piece is timed by its own clock, whatever the speed master and the trim") {
    start();
    engine.play_for(10s);
    engine.show().set_master(Side::live, "speed", 4);
    engine.show().trim_clock(engine.show().leg(Side::live).id, 0.5);
    engine.play_for(59s);
    CHECK(plays("piece", 29.5));
    engine.play_for(1100ms);
    CHECK(engine.live() == "b@0");
}

TEST_CASE_METHOD(Evening, "A length cuts or extends a piece, and an entry that is no piece must have one") {
    engine.playlist.schedule.clear();
    engine.playlist.entries = {cut_to("piece", 5), cut_to("a"), cut_to("other", 25), cut_to("b", 600)};
    start();
    engine.play_for(29s);
    CHECK(plays("other", 24));
    engine.play_for(1100ms);
    CHECK(engine.live() == "b@0");
    REQUIRE(playlist().status().skipped.size() == 1);
    CHECK(playlist().status().skipped[0].message.contains("not a timed piece"));
}

TEST_CASE_METHOD(Evening, "A piece at the opening comes out of the dark, and the first entry follows it") {
    engine.playlist.calendar.hours = {clock_at(21), clock_at(22)};
    start();
    CHECK(playlist().status().scheduled.value_or(Scheduled{}).time == "21:00:00");
    CHECK(playlist().status().scheduled.value_or(Scheduled{}).in_s == 10);
    engine.play_for(9900ms);
    CHECK(light() == 0);
    engine.play_for(1100ms);
    CHECK(plays("piece", 1));
    CHECK(light() == 1);
    engine.play_for(30s);
    CHECK(engine.live() == "a@0");
}

TEST_CASE_METHOD(Evening, "A playlist with only a schedule is dark between its looks, and a cue lights it") {
    engine.playlist.entries.clear();
    engine.cues.cues = {cue_on("/go", cut_to("other"))};
    start();
    CHECK(light() == 0);
    engine.play_for(11s);
    CHECK((plays("piece", 1) && light() == 1));
    engine.play_for(33s);
    CHECK((playlist().is_between_looks() && light() == 0));
    engine.start({.kind = StartKind::after_kill});
    CHECK(light() == 0);
    engine.press("/go");
    CHECK((plays("other", 0) && light() == 1));
    engine.play_for(24s);
    CHECK(light() == 0);
}

TEST_CASE_METHOD(Evening, "A paused playlist counts down to nothing, except to the next evening") {
    start();
    playlist().pause(Initiator::by_operator);
    CHECK(!playlist().status().scheduled);
    engine.skip(2h);
    engine.settle();
    CHECK(playlist().status().scheduled.value_or(Scheduled{}).time == "20:00:00");
}

TEST_CASE_METHOD(Evening, "A scheduled look that fails is reported, and the entries play on") {
    const std::string failure = GENERATE("does not load", "is too slow", "crashes");
    if (failure == "does not load") engine.unloadable.insert("piece@0");
    start();
    engine.play_for(10s);
    if (failure == "is too slow") engine.play_for(1500ms, 100);
    if (failure == "crashes") engine.start({.kind = StartKind::after_crash});
    engine.play_for(1s);
    CHECK(engine.live() == (failure == "does not load" ? "a@0" : "b@0"));
    REQUIRE(playlist().status().skipped_schedule.size() == 1);
    CHECK(playlist().status().skipped_schedule[0].look == "piece");
    CHECK(!playlist().status().scheduled);

    engine.unloadable.clear();
    engine.play_for(15min);
    CHECK((engine.live() == "piece@0") == (failure == "does not load"));
    CHECK(playlist().status().skipped_schedule.empty() == (failure == "does not load"));
}

TEST_CASE_METHOD(Evening, "A cue's piece that is rolled back hands back to the playlist at once") {
    engine.playlist.schedule.clear();
    engine.cues.cues = {cue_on("/go", cut_to("other"))};
    start();
    engine.play_for(5s);
    engine.press("/go");
    engine.play_for(1500ms, 100);
    CHECK(engine.live() == "b@0");
}

TEST_CASE_METHOD(Evening, "A clock that is put back does not repeat a piece, unless it was wrong by over an hour") {
    start();
    engine.play_for(1min);
    const bool was_wrong = GENERATE(false, true);
    engine.wall_clock = (was_wrong ? -3h : 21h) - 5s;
    engine.play_for(10s);
    CHECK((engine.live() == "piece@0") == was_wrong);
}

TEST_CASE_METHOD(Evening, "The schedule follows a change of the machine's time zone") {
    engine.playlist.schedule = {once_at(clock_at(21, 30), cut_to("piece"))};
    start();
    engine.play_for(2s);
    engine.utc_offset_s = [](show::UnixTime) { return 1800; };
    engine.play_for(9s);
    CHECK(plays("piece", 1));
}

TEST_CASE_METHOD(Evening, "New times apply at once and leave a running piece alone, but a new look waits for a start") {
    start();
    engine.play_for(15s);
    correct([](show::Playlist& list) {
        list.schedule = {once_at(clock_at(21, 5), cut_to("other")), once_at(clock_at(21, 1), cut_to("piece"))};
    });
    engine.play_for(20s);
    CHECK(plays("piece", 25));
    engine.play_for(36s);
    CHECK(plays("piece", 1));
    REQUIRE(playlist().status().skipped_schedule.size() == 1);
    CHECK(playlist().status().skipped_schedule[0].message.contains("start it again"));
}

TEST_CASE_METHOD(Evening, "With one leg a piece that is saved while it plays goes on where it was") {
    const bool is_scheduled = GENERATE(true, false);
    if (!is_scheduled) engine.playlist = {.entries = {cut_to("a", 10), cut_to("piece")}};
    engine.start({.has_playlist_flag = true, .has_two_legs = false});
    engine.play_for(20s);
    ++engine.shader_version;
    playlist().reload();
    engine.settle();
    engine.play_for(1s);
    CHECK(plays("piece", 11));
}

TEST_CASE_METHOD(Evening, "A start joins a scheduled piece, unless it asks for an entry") {
    engine.wall_clock = 21h + 10s;
    engine.start({});
    const auto index = GENERATE(std::optional<std::size_t>(), std::optional<std::size_t>(1));
    playlist().start(index, Initiator::by_operator, [](const Result<>& started) { REQUIRE(started); });
    engine.settle();
    CHECK((index ? engine.live() == "b@0" : plays("piece", 10)));
}

TEST_CASE_METHOD(Evening, "After a cold start a piece that is over is at its end from the first frame") {
    start();
    engine.play_for(15s);
    engine.skip(5min);
    engine.unloadable = {"a@0", "b@0"};
    start();
    CHECK(plays("piece", 30));
}

TEST_CASE_METHOD(Evening, "The wall counts as lit shortly before and after the hours, and under an override") {
    engine.start({});
    CHECK(!playlist().is_lit_near(600, 300).has_value());
    start();
    const auto is_lit_at = [&](std::chrono::seconds time) {
        engine.wall_clock = time;
        engine.settle();
        return playlist().is_lit_near(600, 300);
    };
    CHECK(is_lit_at(22h + 299s) == true);
    CHECK(is_lit_at(22h + 300s) == false);
    CHECK(is_lit_at(44h - 601s) == false);
    CHECK(is_lit_at(44h - 600s) == true);
    CHECK(is_lit_at(50h) == false);
    playlist().pause(Initiator::by_operator);
    CHECK(is_lit_at(50h) == true);
}

TEST_CASE_METHOD(Evening, "At a cold start a scene that is a piece plays only if no playlist does") {
    const bool has_playlist = GENERATE(true, false);
    engine.scene_file = engine.draft = "other";
    engine.unloadable = {"a@0", "b@0"};
    // Only the second start has a saved clock.
    for (int run = 0; run < 2; ++run) {
        engine.start({.has_playlist_flag = has_playlist, .has_two_legs = false});
        CHECK(plays("other", has_playlist ? 20 : 0));
    }
}

TEST_CASE_METHOD(Evening, "A piece that a start falls back to, or later rolls back to, is at its end") {
    const StartKind kind = GENERATE(StartKind::after_crash, StartKind::after_kill);
    const bool has_two_legs = kind == StartKind::after_kill || GENERATE(true, false);
    engine.scene_file = engine.draft = "other";
    engine.start({.has_two_legs = has_two_legs});
    engine.play_for(5s);
    engine.show().play(cut_to("a"), [](const Result<>& played) { REQUIRE(played); });
    engine.settle();
    if (kind == StartKind::after_kill) engine.save(true);
    engine.start({.kind = kind, .has_two_legs = has_two_legs});
    for (int frame = 0; frame < 20 && engine.live() == "a@0"; ++frame) engine.play_for(100ms, 100);
    CHECK(plays("other", 20));
}

TEST_CASE_METHOD(Evening, "A cue's piece that the schedule would cut is not begun, but the operator's is") {
    engine.cues.cues = {cue_on("/go", cut_to("other"))};
    start();
    engine.press("/go");
    CHECK(engine.live() == "a@0");
    SECTION("The operator plays it") {
        engine.show().play(cut_to("other"), [](const Result<>& played) { REQUIRE(played); });
        engine.settle();
        CHECK(plays("other", 0));
        engine.play_for(11s);
        CHECK(plays("piece", 1));
    }
    SECTION("A paused playlist cuts nothing in") {
        playlist().pause(Initiator::by_operator);
        engine.press("/go");
        engine.play_for(11s);
        CHECK(plays("other", 11));
    }
}

TEST_CASE_METHOD(Evening, "A promote between scheduled looks brings the light up with its own fade") {
    engine.playlist.entries.clear();
    start();
    engine.play_for(500ms);
    if (GENERATE(false, true)) REQUIRE(engine.show().promote(0s, show::Quantize::bar));
    REQUIRE(engine.show().promote(1s, show::Quantize::bar));
    engine.play_for(1500ms);
    CHECK(light() == 0);
    engine.play_for(500ms);
    CHECK(light() == 0.5);
}

TEST_CASE_METHOD(Evening, "A scheduled look that is due during an entry's fade begins on time") {
    engine.pieces_have_sound = GENERATE(false, true);
    engine.playlist.entries[0] = cut_to("a", 5);
    engine.playlist.entries[1]->fade_s = 8;
    start();
    engine.show().set_sound_lead(800ms);
    engine.play_for(8s);
    REQUIRE(engine.show().switcher().transition());
    engine.play_for(3s);
    CHECK(plays("piece", 1));
}

}  // namespace
}  // namespace limn::test
