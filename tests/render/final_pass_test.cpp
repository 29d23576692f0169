#include <algorithm>
#include <cmath>
#include <cstring>

#include "gpu/readback.hpp"
#include "render/warp_lookup.hpp"
#include "tests/support/rig.hpp"
#include "warp/alignment_file.hpp"

namespace limn::test {
namespace {

warp::Alignment bent() {
    warp::Alignment alignment{.corners = {{{0.1, 0}, {0.9, 0.1}, {1, 1}, {0, 0.9}}}, .flip_h = true};
    for (int i = 0; i < 64; ++i) {
        const int row = i / 8;
        const Uv at{0.12 + (0.11 * (i % 8)), 0.12 + (0.11 * row)};
        alignment.points.push_back(
            {std::to_string(i), at, {at.u + (0.02 * std::sin(i)), at.v + (0.02 * std::cos(3 * i))}, 0.1 + (0.003 * i)});
    }
    return alignment;
}

double level_of(double light) {
    return 255 * linear_to_srgb(static_cast<float>(light));
}

/// The canvas shows its own uv in red and green, and full blue.
struct UvPicture {
    UvPicture() { show.set_bindings(binding("left", inline_effect(effect_with("return vec4(uv, 1.0, 1.0);")))); }

    Image with(std::string_view alignment, const StillFlags& options = {}) {
        show.write("alignment.json", alignment);
        return rig.still(show, options);
    }

    Rig rig;
    Show show;
};

TEST_CASE("The baked warp matches the model at every pixel, after any change") {
    const auto device = must(gpu::Device::open());
    render::WarpLookup lookup = must(render::WarpLookup::create(*device));
    warp::Alignment disabled = bent();
    disabled.enabled = false;
    disabled.flip_v = true;
    for (const auto& [alignment, size] :
         {std::pair{bent(), Size{161, 97}}, {bent(), {64, 200}}, {disabled, {64, 200}}, {{}, {64, 200}}}) {
        const warp::Warp warp = must(warp::Warp::solve(alignment));
        gpu::Commands commands(*device);
        must(lookup.update(commands, warp, size));
        must(commands.submit());
        const auto bytes = must(gpu::read_bytes(*device, *lookup.texture()));
        std::vector<float> offsets(size.area() * 2);
        std::memcpy(offsets.data(), bytes.data(), bytes.size());
        double worst = 0;
        auto offset = offsets.begin();
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x, offset += 2) {
                const Uv at{(x + 0.5) / size.width, (y + 0.5) / size.height};
                const Uv source = warp.source_of(at);
                worst = std::max({worst, std::abs(at.u + offset[0] - source.u), std::abs(at.v + offset[1] - source.v)});
            }
        }
        CHECK(worst < 1e-5);
    }
}

TEST_CASE("With no alignment the output is the mask itself, the right way up, with exact black") {
    Rig rig;
    const Show show;
    const Image mask =
        painted({1921, 67}, [](int x, int y) { return (x + (3 * y)) % 7 == 0 && y < 40 && x < 1700 ? 255 : 0; });
    show.set_masks({mask});
    show.set_bindings(binding("0", R"("tint")", R"({"color": [900, 900, 900]})"));
    CHECK((surface::to_grey(rig.still(show)) == mask));
}

TEST_CASE_METHOD(UvPicture, "The final pass samples through the warp, and paints the background outside it") {
    warp::Alignment alignment = bent();
    alignment.background = "#804000";
    const warp::Warp warp = must(warp::Warp::solve(alignment));
    show.write("session.json", R"({"masters": {"brightness": 0.5, "speed": 1, "saturation": 1, "audioListen": 1}})");
    const Image still = with(warp::alignment_text(alignment), {.size = Size{100, 80}});
    std::array<int, 2> seen{};
    for (int y = 0; y < 80; ++y) {
        for (int x = 0; x < 100; ++x) {
            const Uv source = warp.source_of({(x + 0.5) / 100, (y + 0.5) / 80});
            const double from_edge = std::min({source.u, source.v, 1 - source.u, 1 - source.v});
            const Rgb shown = pixel(still, x, y);
            if (from_edge < -1e-4) {
                ++seen[0];
                REQUIRE(shown == Rgb{128, 64, 0});
            } else if (from_edge > 1.0 / 64) {
                ++seen[1];
                REQUIRE(std::abs(shown[0] - level_of(source.u / 2)) < 1);
                REQUIRE(std::abs(shown[1] - level_of(source.v / 2)) < 1);
            }
        }
    }
    CHECK(std::ranges::min(seen) > 500);
}

TEST_CASE_METHOD(UvPicture, "Flips and fits") {
    const Image plain = with("{}");
    CHECK(pixel(with(R"({"flip_h": true})"), 3, 5) == pixel(plain, 60, 5));
    CHECK(pixel(with(R"({"flip_v": true, "enabled": false})"), 3, 5) == pixel(plain, 3, 26));

    const Image bars = with(R"({"fit": "fit", "background": "#00ff00"})", {.size = Size{64, 64}});
    CHECK(pixel(bars, 3, 15) == Rgb{0, 255, 0});
    CHECK(pixel(bars, 3, 16) == pixel(plain, 3, 0));
    CHECK(pixel(with(R"({"fit": "fill"})", {.size = Size{32, 32}}), 0, 9) == pixel(plain, 16, 9));
    // What a fill crops stays cropped outside the corners.
    CHECK(pixel(with(R"({"fit": "fill", "corners": [[0.25, 0], [1, 0], [1, 1], [0.25, 1]]})", {.size = Size{32, 32}}),
                6, 9) == black);
}

TEST_CASE("Masters come from session.json, clamped, and hex colours are linear in version 1") {
    Rig rig;
    const Show show;
    const auto shown = [&](std::string_view color, double brightness, double saturation) {
        show.set_bindings(binding("left", R"("tint")", fmt::format(R"({{"color": {}}})", color)));
        show.write("session.json",
                   fmt::format(R"({{"masters": {{"brightness": {}, "saturation": {}, "speed": 1, "audioListen": 1}}}})",
                               brightness, saturation));
        return undithered_pixel(rig.still(show), 10, 10);
    };
    CHECK(shown(R"("#808080")", 1, 1) == Rgb{188, 188, 188});
    CHECK(shown("[0.25, 0, 0.001]", 9, 1) == Rgb{188, 0, 7});
    CHECK(shown("[1, 0, 0]", 1, 0) == Rgb{127, 127, 127});
    CHECK(shown("[1, 1, 1]", -1, 1) == black);
    show.write("session.json", R"({"masters": {"brightness": 0}})");
    CHECK(pixel(rig.still(show), 10, 10) == white);
}

TEST_CASE_METHOD(UvPicture, "Test patterns") {
    using warp::Pattern;
    const auto shown = [&](Pattern pattern, std::string_view alignment = "{}") {
        return with(alignment, {.size = Size{800, 400}, .pattern = pattern});
    };
    const auto probe = [](const Image& image) {
        // An edge, just inside it, a grid line, the centre, a corner's bracket, and nowhere.
        std::string lit;
        for (const auto& [x, y] : {std::pair{250, 1}, {250, 3}, {100, 130}, {400, 190}, {70, 3}, {250, 130}}) {
            lit += pixel(image, x, y) == white ? '#' : '.';
        }
        return lit;
    };
    CHECK(probe(shown(Pattern::border)) == "#.....");
    CHECK(probe(shown(Pattern::grid)) == "#.##..");
    CHECK(probe(shown(Pattern::corners)) == "#..##.");

    const char* left_half = R"({"corners": [[0, 0], [0.5, 0], [0.5, 1], [0, 1]]})";
    show.write("session.json", R"({"masters": {"brightness": 0.5, "speed": 1, "saturation": 1, "audioListen": 1}})");
    CHECK(undithered_pixel(shown(Pattern::grid, left_half), 50, 130) == Rgb{188, 188, 188});
    CHECK(pixel(shown(Pattern::grid, left_half), 500, 130) == black);
    CHECK(std::ranges::min(shown(Pattern::white, left_half).bytes) == 255);
}

}  // namespace
}  // namespace limn::test
