#include "dmx/rig.hpp"

#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <random>

#include "base/color.hpp"
#include "project/fixture_file.hpp"
#include "tests/playout/flash_counter.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

using namespace std::chrono_literals;
using dmx::Light;
using Levels = std::vector<int>;

/// One fixture at channel 1, on a clock that the test steps.
struct OneFixture {
    /// `keys` are those of fixtures.json, each after a comma.
    explicit OneFixture(std::string_view keys = "", int pixels = 1) { set(keys, pixels); }

    void set(std::string_view keys, int pixels = 1) {
        Report report;
        const std::string text = fmt::format(
            R"({{"fixtures": [{{"id": "a", "universe": 1, "channel": 1, "strip": [[0, 0], [1, 0]], "pixels": {}{}}}]}})",
            pixels, keys);
        rig.set_fixtures(must(project::parse_fixture_file(text, "fixtures", report)).fixtures);
    }

    [[nodiscard]] Levels levels() const {
        const DmxLevels all = rig.levels().at(1);
        return {all.begin(), all.begin() + rig.units()[0].fixture.last_address().channel};
    }

    Levels show(std::vector<Light> lights, std::chrono::nanoseconds after = 1s) {
        rig.receive(now += after, std::move(lights));
        REQUIRE(rig.tick(masters, now));
        return levels();
    }

    /// Four seconds of what an RGB LED gives, as pictures for the flash counter.
    std::vector<Image> play(int fps, const std::function<Light(double seconds, int pixel)>& light_at) {
        const int pixels = rig.units()[0].fixture.pixels;
        std::vector<Image> frames;
        now += 10s;
        for (int frame = 0; frame < 4 * fps; ++frame) {
            std::vector<Light> lights(pixels);
            for (int pixel = 0; pixel < pixels; ++pixel) lights[pixel] = light_at(1.0 * frame / fps, pixel);
            const Levels sent = show(std::move(lights), from_seconds(1.0 / fps));
            std::ranges::transform(sent, frames.emplace_back(Image::blank({pixels, 1}, 3)).bytes.begin(),
                                   [](int level) {
                                       return static_cast<std::uint8_t>(
                                           std::lround(255 * linear_to_srgb(static_cast<float>(level) / 255)));
                                   });
        }
        return frames;
    }

    dmx::Rig rig;
    dmx::Rig::Masters masters;
    Instant now{};
};

Light strobe(double seconds, double hz, const Light& on = {1, 1, 1}) {
    return std::fmod((seconds * hz) + 0.01, 1.0) < 0.5 ? on : Light{};
}

bool are_same_frames(const std::vector<Image>& a, const std::vector<Image>& b) {
    return std::ranges::equal(a, b, {}, &Image::bytes, &Image::bytes);
}

TEST_CASE("Each kind of fixture gets the levels that give its light") {
    const auto [keys, levels] = GENERATE(table<std::string, Levels>({
        {"", {204, 102, 51}},
        {R"(, "order": "grb")", {102, 204, 51}},
        {R"(, "type": "rgbw")", {153, 51, 0, 51}},
        {R"(, "type": "rgbw", "order": "wbgr")", {51, 0, 51, 153}},
        {R"(, "type": "dimmer")", {120}},
        {R"(, "gamma": 2)", {228, 161, 114}},
        {R"(, "gain": [0.5, 1, 0])", {102, 102, 0}},
        {R"(, "gain": 3)", {255, 128, 64}},
        {R"(, "channels": [7, "dimmer", "red", "green", "blue", 255])", {7, 204, 255, 128, 64, 255}},
        {R"(, "channels": ["dimmer", "white"])", {120, 255}},
        {R"(, "channels": ["red_fine", "red", "blue"], "gain": 0.1)", {0x7B, 0x14, 5}},
    }));
    CAPTURE(keys);
    CHECK(OneFixture(keys).show({{0.8F, 0.4F, 0.2F}}) == levels);
}

TEST_CASE("A blackout reaches the fixtures though no frame comes, and the dimmer scales them") {
    OneFixture lamp(R"(, "channels": ["red", "green", "blue", 9])");
    CHECK(!lamp.rig.tick(lamp.masters, lamp.now));
    CHECK(lamp.show({{1, 0.4F, 0}}) == Levels{255, 102, 0, 9});
    for (const auto& [dimmer, levels] : {std::pair{0.0, Levels{0, 0, 0, 9}}, {0.5, {128, 51, 0, 9}}}) {
        REQUIRE(lamp.rig.tick({.dimmer = dimmer}, lamp.now += 1ms));
        CHECK(lamp.levels() == levels);
    }
    REQUIRE(lamp.rig.tick({.picture = 0}, lamp.now += 1ms));
    REQUIRE(lamp.rig.tick({}, lamp.now += 12h));
    CHECK(lamp.levels() == Levels{0, 0, 0, 9});
    CHECK(OneFixture().rig.tick({.dimmer = 0}, {}));
}

TEST_CASE("A reading waits until it is due, and an edit keeps a fixture's light") {
    OneFixture lamp;
    lamp.show({{1, 0, 0}});
    lamp.rig.receive(lamp.now + 200ms, {{0, 1, 0}});
    lamp.rig.tick({}, lamp.now + 199ms);
    CHECK(lamp.levels() == Levels{255, 0, 0});
    CHECK(lamp.rig.tick({}, lamp.now + 200ms));
    CHECK(lamp.levels() == Levels{0, 255, 0});
    lamp.set(R"(, "order": "gbr")");
    CHECK(lamp.rig.tick({}, lamp.now + 201ms));
    CHECK(lamp.levels() == Levels{255, 0, 0});
}

TEST_CASE("After a stall only the newest reading counts, and with no more readings a fixture can be darkened") {
    OneFixture lamp;
    for (int frame = 0; frame < 30; ++frame) lamp.rig.receive(lamp.now += 16ms, {strobe(frame / 60.0, 15)});
    CHECK(lamp.show({{1, 0, 0}}, 16ms) == Levels{255, 0, 0});
    CHECK(!lamp.rig.flash_limited_at());
    lamp.rig.receive(lamp.now + 1ms, {{0, 1, 0}});
    lamp.rig.darken();
    CHECK(lamp.rig.tick({}, lamp.now + 1ms));
    CHECK(lamp.levels() == Levels{0, 0, 0});
}

TEST_CASE("A fixture is identified outside the hours, but not in a blackout") {
    OneFixture strip("", 3);
    CHECK(!strip.rig.identify("b", strip.now));
    REQUIRE(strip.rig.identify("a", strip.now));
    CHECK(strip.rig.tick({.picture = 0}, strip.now));
    CHECK(strip.levels() == Levels{0, 255, 0, 255, 255, 255, 255, 0, 0});
    strip.rig.tick({.dimmer = 0}, strip.now + 1s);
    CHECK(strip.levels() == Levels(9, 0));
    strip.rig.tick({}, strip.now + dmx::Rig::identify_for);
    CHECK(strip.levels() == Levels(9, 0));
}

TEST_CASE("A fixture flashes three times a second at most, and still flashes") {
    const int fps = GENERATE(30, 60);
    for (const Light on : {Light{1, 1, 1}, {1, 0, 0}, {0.12F, 0.12F, 0.12F}, {0.2F, 0, 0}}) {
        for (const double hz : {3.5, 4.0, 5.0, 7.0, 10.0, 15.0}) {
            CAPTURE(fps, on, hz);
            const auto light_at = [&](double seconds, int) { return strobe(seconds, hz, on); };
            OneFixture lamp;
            const std::vector<Image> frames = lamp.play(fps, light_at);
            CHECK(max_flashes_a_second(frames, fps, 0, 0) <= 3);
            CHECK(max_flashes_a_second({frames.end() - (2L * fps), frames.end()}, fps, 0, 0) >= 1.5);
            CHECK(lamp.rig.flash_limited_at().has_value());
            lamp.masters.limits_flashes = false;
            CHECK(max_flashes_a_second(lamp.play(fps, light_at), fps, 0, 0) > 3);
        }
    }
}

TEST_CASE("Light that is within the flash limit reaches a fixture exactly") {
    const std::vector<std::function<Light(double, int)>> lights{
        [](double seconds, int) { return strobe(seconds, 3); },
        [](double seconds, int) { return strobe(seconds, 10, {0.08F, 0.08F, 0.08F}); },
        [](double seconds, int pixel) { return pixel < 4 ? strobe(seconds, 10) : Light{}; },
        [](double seconds, int pixel) { return strobe(seconds + (pixel / 20.0), 2.5); }};
    for (const auto& light_at : lights) {
        OneFixture limited("", 20);
        OneFixture free("", 20);
        free.masters.limits_flashes = false;
        CHECK(are_same_frames(limited.play(60, light_at), free.play(60, light_at)));
        CHECK(!limited.rig.flash_limited_at());
    }
}

TEST_CASE("A quarter of a strip never flashes too fast, whatever is drawn") {
    std::mt19937 dice(GENERATE(1, 2));  // NOLINT(cert-msc51-cpp)
    const std::vector<std::function<Light(double, int)>> lights{
        [](double seconds, int pixel) { return pixel < 5 ? strobe(seconds, 10) : Light{}; },
        [](double seconds, int pixel) { return strobe(seconds + (pixel / 70.0), 6); },
        [](double seconds, int pixel) { return strobe(seconds, 2 + (pixel / 2.0), {1, 0, 0}); },
        [&](double, int) { return Light{static_cast<float>(dice() % 2), static_cast<float>(dice() % 100) / 99, 0}; }};
    for (const auto& light_at : lights) {
        OneFixture strip("", 20);
        CHECK(share_over_three_flashes(strip.play(60, light_at), 60) < 0.25);
        strip.masters.limits_flashes = false;
        CHECK(share_over_three_flashes(strip.play(60, light_at), 60) >= 0.25);
    }
}

TEST_CASE("No gain gets a strobe past the flash limit, and a blackout cuts flattened light at once") {
    for (const auto& [keys, level] : {std::pair{R"(, "gain": 8)", 0.05F}, {R"(, "gain": 0.05)", 1.0F}}) {
        OneFixture lamp(keys);
        const Light on{level, level, level};
        const auto frames = lamp.play(60, [&](double seconds, int) { return strobe(seconds, 10, on); });
        CHECK(max_flashes_a_second(frames, 60, 0, 0) <= 3);
        CHECK(lamp.rig.flash_limited_at().has_value());
        lamp.masters.dimmer = 0;
        CHECK(lamp.show({{1, 1, 1}}, 16ms) == Levels{0, 0, 0});
    }
}

}  // namespace
}  // namespace limn::test
