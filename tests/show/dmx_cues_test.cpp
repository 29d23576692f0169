#include <catch2/catch_approx.hpp>

#include "project/cue_file.hpp"
#include "tests/show/fake_engine.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

/// A show whose cues are all on universe 10.
struct DeskShow {
    DeskShow() {
        Report report;
        engine.cues = must(project::parse_cue_file(R"({"cues": [
            {"on": {"dmx": 1, "universe": 10, "levels": [10, 19]}, "look": "calm", "fade": 0},
            {"on": {"dmx": 1, "universe": 10, "levels": [20, 29]}, "look": "storm", "fade": 0},
            {"on": {"dmx": 2, "universe": 10}, "master": "blackout", "toggle": true},
            {"on": {"dmx": 3, "universe": 10, "fine": true}, "master": "dimmer"},
            {"on": {"dmx": 5, "universe": 10, "levels": [100, 200]}, "master": "speed", "range": [1, 2]}]})",
                                                   "cues.json", report));
        engine.start({});
    }

    void stand(const DmxLevels& levels) { send({10, levels, std::bitset<dmx_channels>().set(), true}); }

    void move(int channel, std::uint8_t level, int universe = 10) {
        DmxChange change{.universe = universe};
        change.levels[channel - 1] = level;
        change.changed[channel - 1] = true;
        send(change);
    }

    void send(const DmxChange& change) {
        engine.show().receive(change);
        engine.settle();
    }

    double master(const char* name) { return engine.show().master(show::Side::live, name); }

    FakeEngine engine;
};

TEST_CASE_METHOD(DeskShow, "DMX: levels that merely stand press nothing, but faders take them, also after a crash") {
    stand({25, 255, 51, 51});
    CHECK(engine.live() == "scene@0");
    CHECK(master("blackout") == 0);
    CHECK(master("dimmer") == Catch::Approx(0.2));

    engine.start({.kind = show::StartKind::after_kill});
    CHECK(engine.show().controls().universes().at(10) == DmxLevels{25, 255, 51, 51});
    stand({15, 255, 0, 0});
    CHECK(engine.live() == "scene@0");
    CHECK(master("dimmer") == 0);
}

TEST_CASE_METHOD(DeskShow, "DMX: coming within a cue's levels plays its look") {
    stand({});
    move(1, 19, 11);
    CHECK(engine.live() == "scene@0");
    move(1, 19);
    CHECK(engine.live() == "calm@0");
    move(1, 20);
    CHECK(engine.live() == "storm@0");
    move(1, 30);
    CHECK(engine.live() == "storm@0");
}

TEST_CASE_METHOD(DeskShow, "DMX: a channel is pressed as it passes half way") {
    stand({});
    // The last 255 follows a release that learning kept from the show.
    for (const auto& [level, is_dark] : {std::pair(127, 0), {128, 1}, {255, 1}, {0, 1}, {255, 0}, {255, 1}}) {
        move(2, level);
        CHECK(master("blackout") == is_dark);
    }
}

TEST_CASE_METHOD(DeskShow,
                 "DMX: a fader has 16 bits or runs through its levels, and yields to the operator until it moves") {
    stand({0, 0, 128});
    move(4, 1);
    CHECK(master("dimmer") == Catch::Approx(32769 / 65535.0).epsilon(1e-6));
    engine.show().set_master(show::Side::live, "dimmer", 1);
    for (const auto& [level, speed] : {std::pair(150, 1.5), {255, 2.0}, {0, 1.0}}) {
        move(5, level);
        CHECK(master("speed") == Catch::Approx(speed));
    }
    CHECK(master("dimmer") == 1);

    // Learning has kept channel 5 from the show, and now hands it over.
    send({10, {0, 0, 128, 1, 200}, std::bitset<dmx_channels>().set(4), true});
    CHECK(master("speed") == Catch::Approx(2));
    CHECK(master("dimmer") == 1);
}

TEST_CASE("DMX: a cue's wrong channel, universe or levels are named") {
    for (const auto& [on, cause] : {std::pair(R"("dmx": 513, "universe": 1)", "1 to 512"),
                                    {R"("dmx": 1)", "universe"},
                                    {R"("dmx": 512, "universe": 1, "fine": true)", "512 is the last"},
                                    {R"("dmx": 1, "universe": 1, "levels": [20, 10])", "20 to 255"},
                                    {R"("dmx": 1, "universe": 1, "levels": 20)", "[lowest, highest]"}}) {
        Report report;
        CHECK_FALSE(project::parse_cue_file(fmt::format(R"({{"cues": [{{"on": {{{}}}, "playlist": "next"}}]}})", on),
                                            "cues.json", report));
        CHECK_THAT(report.problems().front().text, ContainsSubstring(cause));
    }
}

}  // namespace
}  // namespace limn::test
