#include <catch2/generators/catch_generators.hpp>

#include "tests/support/rig.hpp"

namespace limn::test {
namespace {

constexpr Size canvas{240, 120};
constexpr Rect left{10, 30, 70, 90};
constexpr Rect right{70, 30, 130, 90};

bool holds(const Rect& rect, int x, int y) {
    return x >= rect.x0 && x < rect.x1 && y >= rect.y0 && y < rect.y1;
}

/// Two squares that touch, "0" and "1", with a wide dark margin to their right.
struct PostFixture : Rig {
    PostFixture() { show.set_masks({box_mask(canvas, left), box_mask(canvas, right)}); }

    Image with_post(std::string_view stages, double seconds = 0) {
        show.write("scene.json", fmt::format(R"({{"version": 1, "pack": "pack", "bindings": [{}], "post": [{}]}})",
                                             bindings, stages));
        return still(show, {.seconds = seconds});
    }

    Show show;
    std::string bindings = binding("all", R"("tint")", R"({"color": [0.3, 0.2, 0.1]})");
};

/// The box of the pixels that differ.
Rect changed(const Image& before, const Image& after) {
    Rect box;
    for (int y = 0; y < canvas.height; ++y) {
        for (int x = 0; x < canvas.width; ++x) {
            if (pixel(before, x, y) != pixel(after, x, y)) box = box.joined({x, y, x + 1, y + 1});
        }
    }
    return box;
}

TEST_CASE_METHOD(PostFixture, "Bloom spreads the light that is over its threshold, and not far") {
    const Image glowing = with_post(R"({"id": "b", "effect": "bloom"})");
    CHECK(pixel(glowing, 132, 60)[0] > pixel(glowing, 136, 60)[0]);
    CHECK(pixel(glowing, 136, 60)[0] > 0);
    CHECK(changed(with_post(""), glowing).x1 < right.x1 + 30);
    CHECK(with_post(R"({"id": "b", "effect": "bloom", "params": {"threshold": 0.25}})") == with_post(""));
}

TEST_CASE_METHOD(PostFixture, "No post stage lifts black, whatever its parameters") {
    bindings = "";
    const auto amount = GENERATE("1", "1e30", "-1e30");
    const Image image = with_post(fmt::format(
        R"({{"id": "b", "effect": "bloom", "params": {{"strength": {0}, "threshold": {0}, "radius": {0}}}}},
           {{"id": "c", "effect": "crt", "params": {{"scanlines": {0}, "chroma": {0}, "vignette": {0}, "glitch": {0}}}}})",
        amount));
    CHECK(std::ranges::max(image.bytes) == 0);
}

TEST_CASE_METHOD(PostFixture, "A stage with a selection changes nothing outside it, and takes no light from there") {
    const auto stage = fmt::format(R"({{"id": "p", "select": {{"id": "1"}}, {}}})",
                                   GENERATE(R"("effect": "bloom", "params": {"strength": 3})",
                                            R"("effect": "crt", "params": {"chroma": 0.2, "glitch": 1})"));
    const Rect box = changed(with_post(""), with_post(stage));
    CHECK(!box.empty());
    CHECK(box.clipped(right) == box);

    bindings = binding("0", R"("tint")");
    CHECK(with_post(stage) == with_post(""));
}

TEST_CASE_METHOD(PostFixture, "A stage follows its pick and its drivers") {
    const Rect box = changed(with_post(""), with_post(R"({"id": "p", "effect": "crt",
        "select": {"all": true, "pick": {"mode": "random_static"}}})"));
    REQUIRE(!box.empty());
    CHECK(box.clipped(holds(left, box.x0, box.y0) ? left : right) == box);

    constexpr auto driven = R"({"id": "b", "effect": "bloom", "params": {"strength": {"driver": "clock.bars"}}})";
    CHECK(with_post(driven, 0) == with_post(""));
    CHECK(with_post(driven, 1) == with_post(R"({"id": "b", "effect": "bloom", "params": {"strength": 0.5}})"));
}

TEST_CASE_METHOD(PostFixture, "Post stages run in their order") {
    const std::string bloom = R"({"id": "b", "effect": "bloom"})";
    const std::string crt = R"({"id": "c", "effect": "crt", "params": {"scanlines": 1}})";
    CHECK(pixel(with_post(bloom + "," + crt), 40, 60) == Rgb{});
    CHECK(pixel(with_post(crt + "," + bloom), 40, 60) != Rgb{});
}

TEST_CASE_METHOD(Show, "Unknown names in post warn, and bad values are errors") {
    const auto report = [&](std::string_view stage) {
        write("scene.json", fmt::format(R"({{"version": 1, "pack": "pack", "post": [{}]}})", stage));
        return reading().report;
    };
    CHECK_THAT(report(R"({"id": "p", "effect": "blom"})").text(Severity::warning),
               ContainsSubstring(R"(mean "bloom")"));
    const Report misspelt = report(R"({"id": "p", "effect": "bloom", "params": {"strenght": 1}})");
    CHECK(!misspelt.failed());
    CHECK_THAT(misspelt.text(Severity::warning), ContainsSubstring(R"(mean "strength")"));
    CHECK_THAT(report(R"({"id": "p", "effect": "crt", "params": {"chroma": "x"}})").text(),
               ContainsSubstring("post[0]"));
    CHECK_THAT(report(R"({"id": "p", "effect": "crt", "select": {"id": "lefft"}})").text(), ContainsSubstring("left"));
}

}  // namespace
}  // namespace limn::test
