#include <catch2/catch_approx.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <cmath>
#include <map>

#include "filters/lcg.hpp"
#include "filters/tube.hpp"
#include "retro/landscape.hpp"
#include "retro/settings.hpp"
#include "retro/specks.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

using Catch::Approx;
using filters::Glitch;
namespace landscape = retro::landscape;

std::vector<Glitch> glitches_between(double from, double to, double intensity, std::uint32_t seed = 7) {
    std::vector<Glitch> seen;
    for (int step = 0; from + (step * 0.02) < to; ++step) {
        const auto glitch = filters::glitch_at(from + (step * 0.02), intensity, seed);
        if (glitch && (seen.empty() || seen.back().start_s != glitch->start_s)) seen.push_back(*glitch);
    }
    return seen;
}

TEST_CASE("The LCG gives its known sequence, bit for bit") {
    filters::Lcg one(1);
    for (const double state : {1015568748., 1586005467., 2165703038., 3027450565., 217083232.})
        CHECK(one.next() == state / 4294967296.0);
    filters::Lcg negative(static_cast<std::uint32_t>(-123456789));
    for (const double state : {1107438414., 2926197333., 492750768., 4261361487., 958741602.})
        CHECK(negative.next() == state / 4294967296.0);

    const auto star = retro::Specks::scatter(1).front().position;
    CHECK(star[0] == Approx(((1015568748 / 4294967296.0) - 0.5) * 400));
    CHECK(star[1] == Approx((1586005467 / 4294967296.0 * 70) + 5));
    CHECK(star[2] == Approx(-((2165703038 / 4294967296.0 * 400) + 10)));
}

TEST_CASE("The terrain has its known heights") {
    CHECK(landscape::height(0, 0) == Approx(1.8));
    CHECK(landscape::height(10, -40) == Approx(1.223170207134363).epsilon(1e-12));
    CHECK(landscape::height(-33.5, -220.25) == Approx(1.3423915444297112).epsilon(1e-12));
}

TEST_CASE("The two chunks always meet, and reach from behind the camera to the limit of sight") {
    const auto first = landscape::chunks_at(0, 0);
    CHECK((first[0].z == -40 && first[0].logical_z == -40 && first[1].z == -220 && first[1].logical_z == -220));
    CHECK(landscape::chunks_at(142, 0)[0].logical_z == -40);
    CHECK(landscape::chunks_at(143, 0)[0].logical_z == -400);

    const double start = GENERATE(0.0, landscape::distance_flown(thirty_days, 2.8));
    for (int step = 0; step < 300; ++step) {
        const double flown = start + (step * 3.7);
        auto [nearer, farther] = landscape::chunks_at(flown, 0);
        if (nearer.z < farther.z) std::swap(nearer, farther);
        REQUIRE(nearer.z - farther.z == Approx(180));
        REQUIRE(nearer.logical_z - farther.logical_z == 180);
        REQUIRE(landscape::height(5, nearer.logical_z - 90) == landscape::height(5, farther.logical_z + 90));
        REQUIRE(std::abs(nearer.z - nearer.logical_z - flown) < 1e-6);
        REQUIRE(nearer.z + 90 >= 0);
        REQUIRE(farther.z - 90 <= -landscape::sight);
    }
}

TEST_CASE("The field of view has three steps") {
    CHECK(retro::field_of_view_for({2560, 1440}) == 62);
    CHECK(retro::field_of_view_for({1600, 1000}) == 62);
    CHECK(retro::field_of_view_for({1599, 1000}) == 72);
    CHECK(retro::field_of_view_for({1280, 1024}) == 72);
    CHECK(retro::field_of_view_for({601, 800}) == 72);
    CHECK(retro::field_of_view_for({600, 800}) == 95);
}

TEST_CASE("Glitches come one at a time, at the intensity's interval") {
    const double intensity = GENERATE(0.01, 0.35, 1.0);
    const double start = GENERATE(0.0, thirty_days);
    const double interval = 3.5 - (3 * intensity);
    const std::vector<Glitch> glitches = glitches_between(start, start + 600, intensity);
    std::vector<double> gaps;
    for (std::size_t i = 1; i < glitches.size(); ++i) {
        gaps.push_back((glitches[i].start_s - glitches[i - 1].start_s) / interval);
        REQUIRE(glitches[i - 1].start_s + glitches[i - 1].length_s < glitches[i].start_s);
    }
    CHECK(std::ranges::min(gaps) > 1 - 1e-6);
    CHECK(std::ranges::min(gaps) < 1.05);
    CHECK(std::ranges::max(gaps) > 1.55);
    CHECK(std::ranges::max(gaps) < 1.6 + 1e-6);
}

TEST_CASE("Glitches follow their weights and lengths, the seed, and an intensity of 0") {
    struct Expected {
        double weight, shortest, longest;
    };
    const std::map<Glitch::Kind, Expected> kinds{{Glitch::Kind::tear, {28, 0.04, 0.12}},
                                                 {Glitch::Kind::flicker, {20, 0.06, 0.15}},
                                                 {Glitch::Kind::chroma_spike, {12, 0.08, 0.2}},
                                                 {Glitch::Kind::scan_pulse, {14, 0.14, 0.36}}};
    const std::vector<Glitch> glitches = glitches_between(0, 6000, 1);
    for (const auto& [kind, expected] : kinds) {
        std::vector<double> lengths;
        for (const Glitch& glitch : glitches) {
            if (glitch.kind == kind) lengths.push_back(glitch.length_s);
        }
        CHECK(74.0 * lengths.size() / glitches.size() == Approx(expected.weight).margin(1));
        CHECK(std::ranges::min(lengths) == Approx(expected.shortest).margin(0.002));
        CHECK(std::ranges::max(lengths) == Approx(expected.longest).margin(0.002));
    }
    CHECK(glitches_between(0, 5, 1, 8).front().start_s != glitches.front().start_s);
    CHECK(glitches_between(0, 60, 0).empty());
}

TEST_CASE("Scanlines are whole pixels at any size, and drift 36 px a second at 1080p") {
    for (const auto& [height, period] : {std::pair(90, 4), {1080, 4}, {1440, 5}, {2160, 8}})
        CHECK(filters::Scanlines::at(0, {4000, height}).period == period);
    for (int step = 0; step < 40; ++step)
        CHECK(filters::Scanlines::at(thirty_days + ((step + 0.5) / 36), {1920, 1080}).offset == step % 4);
}

TEST_CASE("A preset's figures give its glow, scanlines and vignette") {
    const retro::Preset& usual = retro::presets[retro::Settings().preset];
    CHECK(usual.id == "toxic-haze");
    CHECK(usual.bloom_strength() == Approx(1.2));
    CHECK(usual.scan_opacity() == Approx(0.1));
    CHECK(usual.vignette_strength() == Approx(0.15));
    CHECK(retro::presets.back().scan_opacity() == 0.02);
    for (const retro::Preset& preset : retro::presets) CHECK(parse_hex_color(preset.accent));
}

}  // namespace
}  // namespace limn::test
