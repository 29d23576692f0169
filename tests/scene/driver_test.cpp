#include <catch2/catch_approx.hpp>

#include <cmath>

#include "base/hash.hpp"
#include "scene/evaluator.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

using Catch::Approx;

/// Plays one scalar: the `phase` of a hueCycle.
struct OneDriver {
    void load(std::string_view driver) {
        show.set_bindings(binding("left", R"("hueCycle")", fmt::format(R"({{"phase": {}}})", driver)));
        const project::ParsedScene reading = show.reading();
        REQUIRE(reading.report.problems().empty());
        scene = reading.scene;
    }

    double at(double seconds) {
        return evaluator.evaluate(*scene, {{.seconds = seconds}, audio, knobs}).bindings[0].scalars[0];
    }

    double value(std::string_view driver, double seconds = 0) {
        load(driver);
        return at(seconds);
    }

    Show show;
    std::shared_ptr<const scene::Scene> scene;
    scene::Evaluator evaluator;
    Audio audio;
    Knobs knobs;
};

TEST_CASE("Layer seeds give their check values") {
    struct Row {
        const char* id;
        std::uint32_t hash;
        double seed;
    };
    for (const Row& row : {Row{"a", 0xe40c292c, 0.890810549},
                           {"leaf_01", 0xd2376961, 0.821157992},
                           {"leaf_02", 0xcf3764a8, 0.809438944},
                           {"trunk", 0xdd5e6e7d, 0.864722133},
                           {"background", 0x4babd89d, 0.295590878},
                           {"façade", 0xa3d11b66, 0.639909446}}) {
        CHECK(fnv1a32(row.id) == row.hash);
        CHECK(std::abs(surface::Layer{.id = row.id}.seed() - row.seed) < 1e-9);
    }
    CHECK(fnv1a64("a") == 0xaf63dc4c8601ec8c);
}

TEST_CASE("Picks give their check values") {
    struct Row {
        const char* id;
        std::size_t count;
        std::uint64_t first_hash;
        std::array<std::size_t, 8> choices;
        std::size_t millionth;
    };
    for (const Row& row : {Row{"bloom", 20, 0x4373886bdc3ed087, {15, 16, 11, 15, 1, 11, 7, 11}, 18},
                           {"bloom", 2, 0x4373886bdc3ed087, {1, 0, 1, 1, 1, 1, 1, 1}, 0},
                           {"leaf_pick", 7, 0x72ba8b8728b7f4ff, {3, 3, 5, 5, 1, 1, 0, 1}, 6},
                           {"rock_wake", 8, 0x62e4fe946d2022b3, {3, 0, 7, 6, 0, 2, 6, 7}, 3},
                           {"x", 3, 0x2cc20e3519b90531, {2, 1, 0, 0, 2, 0, 1, 0}, 2},
                           {"windows", 256, 0xe2c63cd213124085, {133, 119, 2, 193, 54, 131, 147, 189}, 47}}) {
        CHECK(splitmix64(std::uint64_t{fnv1a32(row.id)} << 32) == row.first_hash);
        for (std::size_t cycle = 0; cycle < 8; ++cycle)
            CHECK(scene::pick_choice(row.id, cycle, row.count) == row.choices[cycle]);
        CHECK(scene::pick_choice(row.id, 1'000'000, row.count) == row.millionth);
    }
    CHECK(scene::pick_choice("x", 3, 0) == 0);
}

TEST_CASE("A pick counts through its members by depth, at its clock's rate") {
    const Show show;
    const auto picked = [&](std::string_view pick, double seconds) {
        show.set_bindings(
            fmt::format(R"({{"id": "bloom", "effect": "tint", "select": {{"all": true, "pick": {}}}}})", pick));
        return scene::Evaluator().evaluate(*show.reading().scene, {{.seconds = seconds}, {}, {}}).bindings[0].picked;
    };
    // The choices are 1, 0, 1. "right" is the lower, so choice 1 is "left", the first member.
    const char* each_two_bars = R"({"mode": "random_each", "rate": {"driver": "clock.bars", "n": 2}})";
    CHECK(picked(each_two_bars, 3.99) == 0U);
    CHECK(picked(each_two_bars, 4.0) == 1U);
    CHECK(picked(each_two_bars, 8.0) == 0U);
    CHECK(picked(R"({"mode": "random_static"})", 4.0) == 0U);
}

TEST_CASE_METHOD(OneDriver, "Literals and clocks") {
    CHECK(value("7.5") == 7.5);
    CHECK(value("true") == 1);
    CHECK(value("null") == 0);
    CHECK(value(R"({"driver": "const", "value": 3})") == 3);
    CHECK(value(R"({"driver": "clock.bars"})", 2.5) == 0.25);
    CHECK(value(R"({"driver": "clock.bars", "n": 8})", 4) == 0.25);
    CHECK(value(R"({"driver": "clock.beats", "n": 2})", 1.75) == 0.75);
    CHECK(value(R"({"driver": "clock.beats", "n": 0})", 0.00025) == Approx(0.5));
    CHECK(value(R"({"driver": "clock.phase"})", 12.5) == Approx(0.25));
    CHECK(value(R"({"driver": "clock.phase", "rate": -1})", 1000) == Approx(0.001));
    CHECK(value(R"({"driver": "clock.time"})", 12.5) == 12.5);
    CHECK(value(R"({"driver": "clock.phase", "rate": 1})", (30 * 86400) + 0.001) == Approx(0.001));
}

TEST_CASE_METHOD(OneDriver, "Shapes come before the range") {
    const auto shaped = [&](std::string_view shape, double x) {
        return value(fmt::format(R"({{"driver": "clock.phase", "rate": 1, "shape": "{}", "range": [12, 10]}})", shape),
                     3 + x);
    };
    CHECK(shaped("saw", 0.25) == 11.5);
    CHECK(shaped("ramp_down", 0.25) == 10.5);
    CHECK(shaped("pingpong", 0.75) == 11);
    CHECK(shaped("sine", 0.5) == 10);
    CHECK(shaped("square", 0.49) == 10);
    CHECK(shaped("square", 0.5) == 12);
    CHECK(shaped("random", 0.9999) == Approx(shaped("random", 1)));
    CHECK(shaped("random", 0.5) == Approx((shaped("random", 0) + shaped("random", 1)) / 2));
    CHECK(shaped("random", 0) != shaped("random", 1));
    CHECK(value(R"({"driver": "clock.bars", "shape": "random", "seed": 1})") !=
          value(R"({"driver": "clock.bars", "shape": "random"})"));
}

TEST_CASE_METHOD(OneDriver, "Audio is scaled by its master, and knobs beat defaults") {
    audio = {.levels = {0.2, 0.8, 0.4}, .seconds_since_onset = {0.3, Audio::never, 0}};
    knobs.masters.audio_listen = 0.5;
    CHECK(value(R"({"driver": "audio.band", "band": "MID"})") == Approx(0.4));
    CHECK(value(R"({"driver": "audio.onset", "band": "low"})") == Approx(0.5 * std::exp(-2)));
    CHECK(value(R"({"driver": "audio.onset", "band": "mid", "decay": 9})") == 0);
    CHECK(value(R"({"driver": "ui.slider", "name": "glow", "default": 0.25})") == 0.25);
    knobs.sliders["glow"] = 2;
    CHECK(at(0) == 2);
    knobs.overrides["left"]["phase"] = -1;
    CHECK(at(0) == -1);
}

TEST_CASE_METHOD(OneDriver, "clock.integrate never jumps when its rate changes") {
    load(R"({"driver": "clock.integrate", "rate": {"driver": "ui.slider", "name": "hz", "default": 0.25}})");
    const double late = 30 * 86400;
    CHECK(at(late + 1) == Approx(0.25));
    knobs.sliders["hz"] = 3.7;
    CHECK(at(late + 1) == Approx(0.25));
    CHECK(at(late + 1.1) == Approx(0.62));

    // Nor when the scene is edited. It runs backwards too.
    load(R"({"driver": "clock.integrate", "rate": -1})");
    CHECK(at(late + 1.1) == Approx(0.62));
    CHECK(at(late + 2.0) == Approx(0.72));
}

TEST_CASE_METHOD(OneDriver, "Seeking integrates a changing rate from time 0") {
    load(R"({"driver": "clock.integrate", "rate": {"driver": "clock.time"}})");
    CHECK(evaluator.seek(*scene, {{.seconds = 2.5}, audio, knobs}).bindings[0].scalars[0] == Approx(0.125));
    load(R"({"driver": "clock.integrate", "rate": {"driver": "clock.phase", "rate": 1, "shape": "sine"}})");
    CHECK(evaluator.seek(*scene, {{.seconds = 3}, audio, knobs}).bindings[0].scalars[0] == Approx(0.5).margin(1e-4));
}

TEST_CASE("Opacity, mute and solo") {
    const Show show;
    show.set_bindings(binding("left", R"("tint")") + "," + binding("right", R"("tint")"));
    const auto opacities = [&](const decltype(Knobs::overrides)& overrides) {
        const auto values = scene::Evaluator().evaluate(*show.reading().scene, {{}, {}, {.overrides = overrides}});
        return std::array{values.bindings[0].opacity, values.bindings[1].opacity};
    };
    CHECK(opacities({{"left", {{"@opacity", 0.5}}}, {"right", {{"@opacity", 7}}}}) == std::array{0.5F, 1.0F});
    CHECK(opacities({{"left", {{"@mute", 1}}}}) == std::array{0.0F, 1.0F});
    CHECK(opacities({{"left", {{"@solo", 1}}}}) == std::array{1.0F, 0.0F});
    CHECK(opacities({{"not in the scene", {{"@solo", 1}}}}) == std::array{1.0F, 1.0F});
}

TEST_CASE_METHOD(Show, "What a pick's rate ignores gets a warning") {
    const auto report_with = [&](std::string_view member) {
        set_bindings(R"({"id": "a", "effect": "tint", "select": {"all": true, "pick": {"mode": "random_each",
            "rate": {"driver": "clock.bars", )" +
                     std::string(member) + "}}}}");
        const project::ParsedScene parsed = reading();
        CHECK(!parsed.report.failed());
        return parsed.report.problems();
    };
    for (const char* member : {R"("scale": 2)", R"("clamp": true)", R"("curve": [{"at": 0, "value": 1}])"}) {
        const auto problems = report_with(member);
        REQUIRE(problems.size() == 1);
        CHECK_THAT(problems[0].text, ContainsSubstring("is ignored"));
    }
    CHECK(report_with(R"("range": [0, 2])").empty());
}

}  // namespace
}  // namespace limn::test
