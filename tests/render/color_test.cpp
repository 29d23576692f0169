#include <algorithm>
#include <cmath>

#include "tests/support/rig.hpp"

namespace limn::test {
namespace {

struct ColorWall {
    /// `keys` are the scene's own, such as its version.
    Image still(std::string_view keys, std::string_view bindings) {
        show.write("scene.json", fmt::format(R"({{{}, "pack": "pack", "bindings": [{}]}})", keys, bindings));
        return rig.still(show);
    }

    Rgb tinted(std::string_view keys, std::string_view color) {
        return pixel(still(keys, binding("left", R"("tint")", fmt::format(R"({{"color": {}}})", color))), 10, 10);
    }

    static constexpr std::string_view v1 = R"("version": 1)";
    static constexpr std::string_view v2 = R"("version": 2)";
    Rig rig;
    Show show;
};

bool is_within_a_level(Rgb a, Rgb b) {
    return std::ranges::equal(a, b, [](int x, int y) { return std::abs(x - y) <= 1; });
}

TEST_CASE_METHOD(ColorWall, "Hex colours are sRGB in version 2, and lists are linear in both") {
    CHECK(tinted(v2, R"("#ff8020")") == Rgb{255, 128, 32});
    CHECK(is_within_a_level(tinted(v1, R"("#ff8020")"), {255, 188, 99}));
    CHECK(tinted(v2, "[1, 0.5, 0.125]") == tinted(v1, "[1, 0.5, 0.125]"));
}

TEST_CASE_METHOD(ColorWall, "Every level of a hex colour reaches every pixel exactly") {
    show.set_masks({painted(Show::size, [](int, int) { return 255; })});
    for (int level = 0; level < 256; level += 3) {
        const Rgb color{level, std::min(level + 1, 255), std::min(level + 2, 255)};
        const std::string params = fmt::format(R"({{"color": "#{:02x}{:02x}{:02x}"}})", color[0], color[1], color[2]);
        const Image image = still(v2, binding("0", R"("tint")", params));
        for (int at = 0; at < 16; ++at) REQUIRE(pixel(image, at % 4, at / 4) == color);
    }
}

TEST_CASE_METHOD(ColorWall, "A default colour follows its own descriptor's version") {
    constexpr std::string_view inputs = R"("inputs": [{"name": "c", "type": "color", "default": "#808080"}])";
    const std::string wgsl = effect_with("return c_param(0u) * mask;");
    const auto is_srgb = [&](std::string_view scene_version, std::string_view effect) {
        return pixel(still(scene_version, binding("left", effect)), 10, 10)[0] == 128;
    };
    show.write("effects/old/shader.wgsl", wgsl);
    show.write("effects/old/descriptor.json", fmt::format("{{{}}}", inputs));
    show.write("effects/new/shader.wgsl", wgsl);
    show.write("effects/new/descriptor.json", fmt::format("{{{}, {}}}", v2, inputs));
    for (const std::string_view scene_version : {v1, v2}) {
        CHECK(!is_srgb(scene_version, R"("old")"));
        CHECK(is_srgb(scene_version, R"("new")"));
        CHECK(is_srgb(scene_version, inline_effect(wgsl, fmt::format(", {}", inputs))) == (scene_version == v2));
        CHECK(is_srgb(scene_version, inline_effect(wgsl, fmt::format(", {}, {}", v2, inputs))));
    }
}

TEST_CASE_METHOD(ColorWall, "Light above 1 keeps its hue and pales in version 2, and clips in version 1") {
    const auto orange = [&](std::string_view keys, double gain) {
        return tinted(keys, fmt::format("[{}, {}, {}]", gain, 0.2159 * gain, 0.01444 * gain));
    };
    const auto hue = [](Rgb color) { return 60.0 * (color[1] - color[2]) / (color[0] - color[2]); };
    const Rgb plain = orange(v2, 1);
    CHECK(plain == Rgb{255, 128, 32});
    CHECK(is_within_a_level(orange(v2, 1.005), plain));
    Rgb before = plain;
    for (const double gain : {1.5, 2.0, 4.0, 16.0}) {
        const Rgb bright = orange(v2, gain);
        CHECK(std::abs(hue(bright) - hue(plain)) < 1.5);
        CHECK((bright[0] == 255 && bright[2] > before[2]));
        before = bright;
    }
    CHECK(std::ranges::min(orange(v2, 4000)) > 248);
    CHECK(hue(orange(v1, 5)) == 60);
    CHECK(orange(R"("version": 2, "highlights": "clip")", 5) == orange(v1, 5));
    CHECK(orange(R"("version": 1, "highlights": "roll_off")", 5) == orange(v2, 5));
}

TEST_CASE_METHOD(ColorWall, "The dither shows a level between two, by under one level, and always alike") {
    show.set_masks({box_mask(Show::size, {0, 0, 32, 32})});
    for (const double level : {0.5, 3.25, 20.5, 127.75, 254.5}) {
        CAPTURE(level);
        const float light = srgb_to_linear(static_cast<float>(level / 255));
        const std::string bindings = binding("0", R"("tint")", fmt::format(R"({{"color": [{0}, {0}, {0}]}})", light));
        const Image image = still(v2, bindings);
        double sum = 0;
        for (int at = 0; at < 32 * 32; ++at) {
            const Rgb shown = pixel(image, at % 32, at / 32);
            REQUIRE(std::abs(shown[0] - level) < 1);
            REQUIRE((shown[1] == shown[0] && shown[2] == shown[0]));
            REQUIRE(pixel(image, 32 + (at % 32), at / 32) == black);
            sum += shown[0];
        }
        CHECK(std::abs((sum / (32 * 32)) - level) < 0.13);
        CHECK((rig.still(show, {.seconds = 7}) == image));
    }
}

}  // namespace
}  // namespace limn::test
