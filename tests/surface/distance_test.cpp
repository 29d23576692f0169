#include <catch2/catch_approx.hpp>
#include <cmath>

#include "tests/support/rig.hpp"

namespace limn::test {
namespace {

using Catch::Approx;

constexpr Size canvas{96, 80};

/// A U, 10 px thick, whose arms are 50 px apart.
int u_shape(int x, int y) {
    const bool is_in_box = x >= 10 && x < 80 && y >= 10 && y < 70;
    return is_in_box && (x < 20 || x >= 70 || y >= 60) ? 255 : 0;
}

struct Fixture : Rig {
    /// Draws this expression on the one region. `more` is further keys of the binding.
    void draw(std::string_view expression, std::string_view more = "") {
        show.set_bindings(fmt::format(
            R"({{"id": "a", "select": {{"all": true}}, "effect": {}{}}})",
            inline_effect(effect_with(fmt::format("return vec4({});", expression)), R"(, "bounds": "canvas")"), more));
        built = plan(reader.read());
        light = composite(*built, {.bindings = {{}}});
    }
    [[nodiscard]] double at(int x, int y) const { return light[4UZ * ((y * canvas.width) + x)]; }

    Show show;
    project::ShowReader reader{show.folder()};
    std::shared_ptr<const render::Plan> built;
    std::vector<float> light;
};

TEST_CASE_METHOD(Fixture, "edge_distance is the straight way out, as a search of every pixel finds it") {
    const auto blob = [](int x, int y) {
        return std::hypot(x - 60, y - 40) < 38 && std::hypot(x - 50, y - 30) > 6 ? 255 : 0;
    };
    show.set_masks({painted(canvas, blob)});
    draw("edge_distance(uv)");
    double worst = 0;
    for (int y = 0; y < canvas.height; ++y) {
        for (int x = 0; x < canvas.width; ++x) {
            double nearest = canvas.width - x;
            for (int pixel = 0; pixel < canvas.width * canvas.height; ++pixel) {
                const auto [row, column] = std::div(pixel, canvas.width);
                if (blob(column, row) == 0) nearest = std::min(nearest, std::hypot(column - x, row - y));
            }
            worst = std::max(worst, std::abs(at(x, y) - std::max(nearest - 0.5, 0.0)));
        }
    }
    CHECK(worst < 0.05);
}

TEST_CASE_METHOD(Fixture, "path_distance goes round the inside of a region, from its origin") {
    show.set_masks({painted(canvas, u_shape)});
    draw("path_distance(uv) * path_length()", R"(, "origin": [0.203, 0.131])");
    CHECK(at(19, 10) < 1);
    CHECK(at(19, 40) == Approx(30).margin(1));
    CHECK(at(70, 10) == Approx(50 + 51 + 50).epsilon(0.03));

    draw("path_distance(uv)", R"(, "origin": "base")");
    CHECK(at(45, 69) < 0.02);
    CHECK(at(10, 10) == Approx(1).margin(0.02));
    CHECK(at(79, 10) == Approx(1).margin(0.02));
    CHECK(at(45, 30) == 1);
}

TEST_CASE_METHOD(Fixture, "A path hops to a part of its region that is cut off") {
    show.set_masks({painted(canvas, [](int x, int y) { return x >= 40 && x < 44 && (y < 30 || y >= 40) ? 255 : 0; })});
    draw("path_distance(uv) * path_length()", R"(, "origin": "base")");
    CHECK(at(42, 10) == Approx(69).margin(2));
}

TEST_CASE_METHOD(Fixture, "Distances are made only when they are used, once, and only for the region's tiles") {
    show.set_masks({box_mask({2048, 2048}, {1000, 1000, 1020, 1020})});
    draw("mask");
    CHECK(loader.builder().counts().distances == 0);
    draw("edge_distance(uv)");
    draw("2.0 * edge_distance(uv)");
    CHECK(loader.builder().counts().distances == 1);
    CHECK(built->draws[0].distances->bytes() < 4096);
}

TEST_CASE_METHOD(Fixture, "A layerRef reads the light of an earlier binding") {
    const std::string lamp = binding("left", R"("tint")", R"({"color": [1, 0, 1]})");
    const std::string mirror =
        binding("right",
                inline_effect(effect_with("return sample_image(vec2(1.0 - uv.x, uv.y)).grba * mask;"),
                              R"(, "inputs": [{"name": "image", "type": "image"}])"),
                R"({"image": {"layerRef": "left"}})");
    show.set_bindings(lamp + "," + mirror);
    const Image picture = still(show);
    CHECK(pixel(picture, 16, 16) == Rgb{255, 0, 255});
    CHECK(pixel(picture, 48, 16) == Rgb{0, 255, 255});

    show.set_bindings(mirror + "," + lamp);
    CHECK_THAT(refusal(show.reading()), ContainsSubstring("comes later"));
    show.set_bindings(replaced(mirror, R"("layerRef": "left")", R"("layerRef": "right")"));
    CHECK_THAT(refusal(show.reading()), ContainsSubstring("its own light"));
}

TEST_CASE_METHOD(Fixture, "Imports nest, and an error is on the line of the file that has it") {
    show.write("effects/ink.wgsl",
               "#import easing\nfn own_ink() -> vec4<f32> {\nreturn vec4(0.0, bump(0.0), 0.0, 1.0);\n}");
    show.write("effects/a/shader.wgsl", "#import ink\r\n#import easing\r\n" + effect_with("return own_ink() * mask;"));
    show.set_bindings(binding("left", R"("a")"));
    CHECK(pixel(still(show), 16, 16) == Rgb{0, 255, 0});

    show.write("effects/a/shader.wgsl", "#import noise\n\n" + effect_with("return oops;"));
    CHECK_THAT(refusal(show.reading()), ContainsSubstring("shader.wgsl: line 4:8"));
    show.write("effects/a/shader.wgsl", "\n#import nois\n" + effect_with("return vec4(mask);"));
    CHECK_THAT(refusal(show.reading()), ContainsSubstring("line 2") && ContainsSubstring(R"(did you mean "noise")"));
    show.write("effects/a/shader.wgsl", "#import ../ink\n" + effect_with("return vec4(mask);"));
    CHECK_THAT(refusal(show.reading()), ContainsSubstring("expected #import NAME"));

    show.write("effects/a/shader.wgsl", "#import ink\n" + effect_with("return own_ink() * mask;"));
    show.write("effects/ink.wgsl", "#import ink\nfn own_ink() -> vec4<f32> {\nreturn oops;\n}");
    CHECK_THAT(refusal(show.reading()), ContainsSubstring("ink.wgsl: line 3:8"));
}

}  // namespace
}  // namespace limn::test
