#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "tests/show/fake_engine.hpp"

namespace limn::test {
namespace {

using namespace std::chrono_literals;
using show::Initiator;
using show::Quantize;
using show::Side;
using show::StartKind;

/// The scene file is live, and design has a draft.
struct RunningShow {
    RunningShow() {
        engine.playlist = playlist_of({"a", "b"});
        engine.start({});
        engine.edit("draft");
    }

    void promote(std::chrono::nanoseconds fade = {}) { REQUIRE(engine.show().promote(fade, Quantize::now)); }
    void set_time(double hours) { engine.set_wall_clock(std::round(hours * show::hour_s)); }

    bool is_off_at(double hours) {
        set_time(hours);
        engine.settle();
        return engine.show().playlist().is_off();
    }

    FakeEngine engine;
};

TEST_CASE_METHOD(RunningShow, "A look that is slow to load does not replace a promote that was asked for after it") {
    Result<> played;
    engine.show().play({.look = "slow"}, [&](Result<> result) { played = std::move(result); });
    promote();
    engine.play_for(3s);
    CHECK((!played && played.error().code == Code::overtaken));
    CHECK(engine.live() == "draft@0");
}

TEST_CASE_METHOD(RunningShow, "A playlist's own step does not overtake a look that is loading") {
    engine.start({.has_playlist_flag = true});
    engine.show().play({.look = "slow", .fade_s = 0}, [](const Result<>& played) { CHECK(played); });
    engine.skip(entry_length);
    engine.show().tick();
    CHECK(engine.live() == "b@0");
    engine.settle();
    CHECK(engine.live() == "slow@0");
}

TEST_CASE_METHOD(RunningShow, "A mended scene that fills an empty live does not overtake a look that is loading") {
    show::Show show(engine, true, {}, {});
    Result<> played = fail(Code::invalid, "no answer");
    show.play({.look = "slow", .fade_s = 0}, [&](Result<> result) { played = std::move(result); });
    show.edit({.look = loaded(frozen_look("mended")), .sequence = show.next_sequence(), .is_from_files = true});
    CHECK(show.leg(Side::live).look->id == "mended");
    engine.settle();
    CHECK(played);
    CHECK(show.leg(Side::live).look->id == "slow@0");
}

TEST_CASE_METHOD(RunningShow, "With one leg a scene that is slow to load does not replace a later cue") {
    engine.cues.cues = {cue_on("/go", show::LookRequest{.look = "x", .fade_s = 0}),
                        cue_on("/next", show::PlaylistAction::next)};
    engine.start({.has_playlist_flag = true, .has_two_legs = false});
    engine.play_for(300ms);
    const auto [cue, look] = GENERATE(table<std::string, std::string>({{"/go", "x@0"}, {"/next", "b@0"}}));
    const auto finish_edit = engine.begin_edit("slow");
    engine.press(cue);
    engine.play_for(300ms);
    finish_edit();
    engine.play_for(300ms);
    CHECK(engine.live() == look);
    CHECK(engine.show().playlist().status().look == (cue == "/go" ? "a" : "b"));
}

TEST_CASE_METHOD(RunningShow,
                 "With one leg a later save of the scene overtakes a loading look, and one of a shader does not") {
    engine.start({.has_two_legs = false});
    engine.show().play({.look = "slow", .fade_s = 0}, [](const Result<>&) {});
    SECTION("the scene") {
        engine.edit("next");
        engine.settle();
        CHECK(engine.live() == "next@0");
    }
    SECTION("a shader") {
        engine.edit_shader();
        engine.settle();
        CHECK(engine.live() == "slow@1");
    }
}

TEST_CASE_METHOD(RunningShow, "A promote that a pull cancels leaves the playlist as it found it") {
    using State = show::PlaylistProgress::State;
    engine.start({.has_playlist_flag = true});
    engine.play_for(300ms);
    const auto promote_and_pull = [&](const std::function<void()>& between) {
        REQUIRE(engine.show().promote({}, Quantize::bar));
        REQUIRE(engine.show().playlist().progress().state == State::paused);
        between();
        REQUIRE(engine.show().pull());
        return engine.show().playlist().progress().state;
    };
    CHECK(promote_and_pull([] {}) == State::playing);
    CHECK(promote_and_pull([&] { REQUIRE(engine.show().promote({}, Quantize::bar)); }) == State::playing);
    engine.play_for(100ms);
    CHECK(engine.live() == "a@0");
    CHECK(promote_and_pull([&] { engine.show().playlist().pause(Initiator::by_operator); }) == State::paused);
    CHECK(promote_and_pull([] {}) == State::paused);
}

TEST_CASE_METHOD(RunningShow, "A stop cancels a playlist that is still being read") {
    engine.show().playlist().start({}, Initiator::by_operator, [](const Result<>& started) { CHECK(!started); });
    engine.show().playlist().stop(Initiator::by_operator);
    engine.settle();
    CHECK(engine.live() == "scene@0");
}

TEST_CASE_METHOD(RunningShow, "Probation waits for frames that are shown") {
    engine.is_hidden = true;
    engine.play_for(1s);
    promote();
    engine.play_for(1min);
    CHECK(engine.saved.standing == show::Standing::unseen);

    SECTION("so a slow look is still rolled back") {
        engine.is_hidden = false;
        engine.play_for(1500ms, 100);
        CHECK(engine.live() == "scene@0");
    }
    SECTION("and a death meanwhile says nothing against the look") {
        engine.start({.kind = StartKind::after_crash});
        CHECK(engine.live() == "draft@0");
    }
}

TEST_CASE_METHOD(RunningShow, "A rollback leaves a later take that is pending, and a fader that was moved since") {
    engine.play_for(1500ms);
    promote();
    engine.show().set_master(Side::live, "brightness", 0);
    engine.show().set_master(Side::live, "speed", 0.01);
    engine.edit("later");
    REQUIRE(engine.show().promote(0s, Quantize::bar));
    engine.play_for(1500ms, 100);
    CHECK(engine.live() == "scene@0");
    CHECK(engine.live_knobs().masters.brightness == 0);
    engine.show().set_master(Side::live, "speed", 1);
    engine.play_for(3s);
    CHECK(engine.live() == "later@0");
}

TEST_CASE_METHOD(RunningShow, "A crash keeps the tempo, the clock and each control's value, and holds no note") {
    const std::array sides{Side::live};
    const Control note{.number = 60, .channel = 1};
    engine.show().set_tempo(sides, 90);
    engine.press("/fader", 0.25);
    engine.show().receive({note, {1}});
    engine.play_for(10s);
    const show::ShowClock before = engine.show().leg(Side::live).clock;
    engine.skip(3s);
    engine.start({.kind = StartKind::after_kill});
    const Transport after = engine.show().leg(Side::live).clock.at(engine.now());
    CHECK(after.bpm == 90);
    CHECK(after.beats() == Catch::Approx(before.at(engine.now()).beats()));
    CHECK(engine.show().controls().all().at({.kind = Control::Kind::osc, .address = "/fader"}).values.front() == 0.25);
    CHECK(engine.show().controls().all().at(note).released.has_value());

    engine.start({});
    CHECK(engine.show().leg(Side::live).clock.at(engine.now()).seconds == 0);
    CHECK(engine.show().leg(Side::live).clock.at(engine.now()).bpm == 90);
}

TEST_CASE_METHOD(RunningShow, "Only the last resort drops sliders") {
    REQUIRE(engine.show().set_slider(Side::live, "level", 1));
    engine.settle();
    for (const StartKind kind : {StartKind::after_kill, StartKind::after_crash, StartKind::fall_back}) {
        engine.start({.kind = kind});
        CHECK(engine.live_knobs().sliders.contains("level"));
    }
    engine.start({.kind = StartKind::last_resort});
    CHECK(engine.live_knobs().sliders.empty());
}

TEST_CASE_METHOD(RunningShow, "A cue's look stays as it was if its new version does not load") {
    engine.set_cues({.cues = {cue_on("/go", show::LookRequest{.look = "x", .fade_s = 0})}});
    engine.settle();
    engine.edit_shader();
    engine.unloadable.insert("x@1");
    promote();
    engine.settle();
    engine.start({.kind = StartKind::after_kill});
    engine.press("/go");
    CHECK(engine.live() == "x@0");
}

TEST_CASE_METHOD(RunningShow, "A promote that is cancelled or rolled back leaves the cues' looks as they were") {
    engine.set_cues({.cues = {cue_on("/go", show::LookRequest{.look = "x", .fade_s = 0})}});
    engine.play_for(500ms);
    engine.edit_shader();
    SECTION("cancelled") {
        REQUIRE(engine.show().promote(0s, Quantize::bar));
        engine.settle();
        REQUIRE(engine.show().pull());
    }
    SECTION("rolled back") {
        promote();
        engine.play_for(1500ms, 100);
    }
    engine.play_for(5s);
    engine.press("/go");
    CHECK(engine.live() == "x@0");
}

TEST_CASE_METHOD(RunningShow, "A look that a kill kept from its probation can still be rolled back") {
    promote(1min);
    engine.settle();
    engine.start({.kind = StartKind::after_kill});
    CHECK(engine.live() == "draft@0");
    engine.play_for(1500ms, 100);
    CHECK(engine.live() == "scene@0");
}

TEST_CASE_METHOD(RunningShow, "A cue that starts the playlist does not end an operator's override of the hours") {
    engine.cues.cues = {cue_on("/start", show::PlaylistAction::start)};
    engine.start({.has_playlist_flag = true});
    REQUIRE(is_off_at(26));
    promote();
    engine.press("/start");
    CHECK(!is_off_at(26));
}

TEST_CASE_METHOD(RunningShow, "With one leg each edit is taken, and keeps live's knobs") {
    engine.start({.has_two_legs = false});
    REQUIRE(engine.show().set_slider(Side::design, "level", 1));
    engine.edit("next");
    CHECK(engine.live() == "next@0");
    CHECK(engine.live_knobs().sliders.contains("level"));
}

TEST_CASE_METHOD(RunningShow, "With one leg a saved look stays on live, and follows a shader that it shares") {
    engine.cues.cues = {cue_on("/go", show::LookRequest{.look = "x", .fade_s = 0})};
    engine.start({.has_playlist_flag = true, .has_two_legs = false});
    engine.play_for(300ms);
    const std::string source = GENERATE("playlist", "paused playlist", "cue");
    if (source == "paused playlist") engine.show().playlist().pause(Initiator::by_cue);
    if (source == "cue") engine.press("/go");
    const std::string name = source == "cue" ? "x" : "a";
    // The scene and the looks are reloaded by different queues, so either may come first.
    const bool is_scene_first = GENERATE(true, false);
    CAPTURE(source, is_scene_first);
    const auto reload_looks = [&] {
        engine.show().playlist().reload();
        engine.set_cues(engine.cues);
        engine.play_for(200ms);
    };
    for (int version = 1; version <= 2; ++version) {
        engine.shader_version = version;
        if (!is_scene_first) reload_looks();
        engine.edit(engine.draft);
        CHECK(engine.live().starts_with(name + "@"));
        if (is_scene_first) reload_looks();
        CHECK(engine.live() == engine.id_of(name));
    }
    engine.edit("next");
    engine.shader_version = 3;
    engine.edit("next");
    reload_looks();
    CHECK(engine.live() == "next@3");
}

TEST_CASE_METHOD(RunningShow,
                 "With one leg a scene that is saved during an entry has live until the next, even after a kill") {
    engine.start({.has_playlist_flag = true, .has_two_legs = false});
    engine.play_for(300ms);
    engine.edit(engine.scene_file = "next");
    engine.play_for(3s);
    engine.start({.kind = StartKind::after_kill, .has_playlist_flag = true, .has_two_legs = false});
    engine.play_for(1s);
    CHECK(engine.live() == "next@0");
    engine.skip(entry_length);
    engine.play_for(1s);
    CHECK(engine.live() == "b@0");
}

TEST_CASE_METHOD(RunningShow, "The hours outlast a cue's pause, and an operator's override ends at the next opening") {
    engine.cues.cues = {cue_on("/go", show::LookRequest{.look = "x", .fade_s = 0})};
    engine.start({.has_playlist_flag = true});
    engine.press("/go");
    CHECK(engine.live() == "x@0");
    CHECK(is_off_at(25));
    promote();
    CHECK(!is_off_at(30));
    CHECK(!is_off_at(44));
    CHECK(engine.live() == "a@0");
    CHECK(is_off_at(49));
}

TEST_CASE_METHOD(RunningShow, "A clock that is wrong at boot does not lose the evening's place") {
    set_time((24 * 20000) + 21);
    engine.start({.has_playlist_flag = true});
    REQUIRE(engine.show().playlist().next(Initiator::by_operator));
    engine.play_for(3s);
    set_time(5);
    engine.start({.has_playlist_flag = true});
    CHECK(engine.show().playlist().blackout().level(engine.now()) == 0);
    CHECK(!is_off_at((24 * 20000) + 21.1));
    CHECK(engine.live() == "b@0");
}

TEST_CASE_METHOD(RunningShow, "A clock that is put back does not open again an evening that has closed") {
    engine.start({.has_playlist_flag = true});
    CHECK(!is_off_at(24.999));
    CHECK(is_off_at(25));
    CHECK(is_off_at(24.2));
    engine.start({.kind = StartKind::after_kill});
    CHECK(is_off_at(24.3));
    CHECK(!is_off_at(44));
}

TEST_CASE("A shuffled playlist plays each entry once a round, and none twice running") {
    const show::Playlist playlist{.entries = std::vector<show::Playlist::Entry>(5), .is_shuffled = true};
    std::set<std::vector<std::size_t>> orders;
    std::size_t last = 99;
    for (std::size_t round = 0; round < 200; ++round) {
        std::vector<std::size_t> order;
        for (std::size_t step = 5 * round; order.size() < 5; ++step) order.push_back(playlist.index_at(step, 7));
        REQUIRE(std::set(order.begin(), order.end()).size() == 5);
        REQUIRE(std::exchange(last, order.back()) != order.front());
        orders.insert(order);
    }
    CHECK(orders.size() > 50);
}

}  // namespace
}  // namespace limn::test
