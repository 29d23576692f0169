#include <catch2/generators/catch_generators.hpp>

#include "gpu/readback.hpp"
#include "playout/player.hpp"
#include "tests/playout/flash_counter.hpp"
#include "tests/support/rig.hpp"

namespace limn::test {
namespace {

/// The real player on a clock that the test steps, and the frames that its output gets.
struct FlashingWall {
    FlashingWall() {
        show.set_masks({painted(Show::size, [](int, int) { return 255; })});
    }

    /// `light` is a WGSL expression of `uv`, and of `on`, which is 1 for the first half of each of `hz` cycles a
    /// second.
    void load(std::string_view light, double hz) {
        const std::string wgsl =
            effect_with(fmt::format("let phase = fract(state.time * f_param(0u) + 0.01); let on = f32(phase < 0.5); "
                                    "return vec4(vec3({}), 1.0);",
                                    light));
        show.set_bindings(binding("0", inline_effect(wgsl, R"(, "inputs": [{"name": "hz", "type": "float"}])"),
                                  fmt::format(R"({{"hz": {}}})", hz)));
        state.live = {.id = 1, .plan = rig.plan(show.reading())};
        state.design = state.live;
    }

    Image next_frame(int fps) {
        now += from_seconds(1.0 / fps);
        player->render_state.put(state);
        REQUIRE(must(player->frame(now)) == playout::Player::Frame::shown);
        return must(gpu::read_rgb(*rig.device, output.texture()));
    }

    /// From the scene's start, after a pause in which the limit has forgotten what went before.
    std::vector<Image> play(int fps, int seconds = 3) {
        now += std::chrono::seconds(10);
        state.live.clock = {};
        state.live.clock.set_speed(now, 1);
        std::vector<Image> frames;
        while (std::cmp_less(frames.size(), fps * seconds)) frames.push_back(next_frame(fps));
        return frames;
    }

    std::vector<Image> play_unlimited(int fps, int seconds = 3) {
        state.limits_flashes = false;
        std::vector<Image> frames = play(fps, seconds);
        state.limits_flashes = true;
        return frames;
    }

    Rig rig;
    Show show;
    gpu::OffscreenOutput output{*rig.device, Show::size};
    std::unique_ptr<playout::Player> player = must(playout::Player::create(*rig.device, output));
    playout::RenderState state;
    Instant now{};
};

double max_flashes_anywhere(const std::vector<Image>& frames, int fps) {
    double most = 0;
    for (int x = 0; x < Show::size.width; x += 7) most = std::max(most, max_flashes_a_second(frames, fps, x, x / 2));
    return most;
}

TEST_CASE_METHOD(FlashingWall, "The flash counter counts what an unlimited strobe does") {
    for (const char* light : {"on", "on, 0.0, 0.0", "on * 0.12", "on * 0.2, 0.0, 0.0"}) {
        load(light, 5);
        CHECK(max_flashes_anywhere(play_unlimited(60), 60) == 5);
    }
    for (const char* light : {"on * 0.08", "0.85 + on * 0.15"}) {
        load(light, 5);
        CHECK(max_flashes_anywhere(play_unlimited(60), 60) == 0);
    }
    load("on * f32(uv.x < 0.5)", 5);
    CHECK(share_over_three_flashes(play_unlimited(60), 60) == 0.5);
}

TEST_CASE_METHOD(FlashingWall, "A white or red strobe flashes three times a second at most") {
    const int fps = GENERATE(15, 60);
    for (const char* light : {"on", "on, 0.0, 0.0"}) {
        for (const double hz : {4.0, 4.2, 5.0, 6.0, 7.0, 7.5, 9.0, 10.0, 12.0, 15.0, 19.0, 20.0, 24.0, 27.0, 30.0}) {
            CAPTURE(fps, light, hz);
            load(light, hz);
            // The frames sample the strobe, so one near the frame rate is seen as a slow one.
            const double seen_hz = std::abs(hz - (fps * std::round(hz / fps)));
            if (seen_hz > 3) REQUIRE(max_flashes_anywhere(play_unlimited(fps, 2), fps) > 3);
            CHECK(max_flashes_anywhere(play(fps), fps) <= 3);
        }
    }
}

TEST_CASE_METHOD(FlashingWall, "Strobes of other shapes never reach a quarter of the picture") {
    const int fps = GENERATE(15, 60);
    for (const char* light : {
             "exp(-5.0 * phase)",                                  // A flash on the kick.
             "0.5 + 0.5 * sin(6.2831853 * phase)",                 // A smooth one.
             "on * 0.12",                                          // Just bright enough.
             "on * 0.2, 0.0, 0.0",                                 // Too dim for all but the rule on red.
             "on, 0.0, 1.0 - on",                                  // Red against blue.
             "on * f32(uv.x < 0.27)",                              // Just large enough.
             "abs(on - f32(uv.x < 0.5))",                          // Two halves in turn.
             "on * f32(fract(uv.x * 16.0) < 0.5)",                 // Rows of windows.
             "f32(fract(phase + uv.x * 3.0) < 0.5)",               // Bars that sweep.
             "on * f32(uv.x < state.time / 3.0)",                  // One that grows.
             "on * uv.x",                                          // One that is dim on one side.
             "f32(fract(state.time * (3.0 + 9.0 * uv.y)) < 0.5)",  // Each row at its own rate.
         }) {
        CAPTURE(fps, light);
        load(light, 6);
        REQUIRE(share_over_three_flashes(play_unlimited(fps), fps) >= 0.25);
        CHECK(share_over_three_flashes(play(fps), fps) < 0.25);
    }
}

TEST_CASE_METHOD(FlashingWall, "Slow, small and faint flashes pass pixel for pixel") {
    const int fps = GENERATE(15, 60);
    constexpr const char* sparkle =
        "f32(fract(sin(dot(floor(uv * 32.0), vec2(12.9, 78.2))) * 437.5) < 0.15 && fract(phase + uv.x * 9.0) < 0.5)";
    for (const auto& [light, hz] : {std::pair{"on", 2.0},
                                    {"on, 0.0, 0.0", 2},
                                    {"on", 3},
                                    {sparkle, 7},
                                    {"on * f32(uv.x < 0.2)", 7},
                                    {"0.3 + on * 0.08", 7}}) {
        CAPTURE(fps, light, hz);
        load(light, hz);
        const bool is_same = play(fps) == play_unlimited(fps);
        CHECK(is_same);
    }
    CHECK(!player->take_report().flash_limited_at);
}

TEST_CASE_METHOD(FlashingWall, "A limited strobe still flashes, leaves the rest alone, and is reported") {
    load("select(0.3 * f32(uv.y < 0.5), on, uv.x < 0.5)", 4.2);
    const std::vector<Image> drawn = play_unlimited(60, 5);
    const std::vector<Image> shown = play(60, 5);
    CHECK(player->take_report().flash_limited_at);
    CHECK(max_flashes_a_second({shown.begin() + 180, shown.end()}, 60, 8, 8) >= 2);
    for (std::size_t frame = 0; frame < shown.size(); ++frame) {
        CAPTURE(frame);
        // The first flashes come in their own frames, so the limit adds no delay.
        if (frame < 30) REQUIRE(pixel(shown[frame], 8, 8) == pixel(drawn[frame], 8, 8));
        REQUIRE(pixel(shown[frame], 32, 8) == pixel(drawn[frame], 32, 8));
        REQUIRE(pixel(shown[frame], 32, 24) == black);
    }
}

TEST_CASE_METHOD(FlashingWall, "A fast pan loses its fine detail, and keeps its large shapes") {
    load("0.3 + 0.2 * sin(6.2831853 * (uv.x - state.time / 2.0)) + 0.08 * sin(6.2831853 * (phase + uv.x * 8.0))", 6);
    const std::vector<Image> drawn = play_unlimited(60, 4);
    const std::vector<Image> shown = play(60, 4);
    REQUIRE(share_over_three_flashes(drawn, 60) > 0.5);
    CHECK(share_over_three_flashes(shown, 60) < 0.25);
    for (std::size_t frame = 150; frame < shown.size(); ++frame) {
        // The shapes span 89 to 188, and would be nearly gone if they were flattened as a strobe is.
        std::array<int, Show::size.width> row{};
        for (int x = 0; x < Show::size.width; ++x) row[x] = pixel(shown[frame], x, 8)[0];
        REQUIRE(std::ranges::max(row) - std::ranges::min(row) > 80);
    }
}

TEST_CASE_METHOD(FlashingWall, "The picture is exact again soon after a strobe ends") {
    load("select(0.4, on, state.time < 2.0)", 10);
    const std::vector<Image> drawn = play_unlimited(60, 4);
    const std::vector<Image> shown = play(60, 4);
    const bool is_same = std::equal(shown.begin() + 190, shown.end(), drawn.begin() + 190);
    CHECK(is_same);
}

TEST_CASE_METHOD(FlashingWall, "A blackout and a scan pass the flash limit in their first frame") {
    load("0.3 + 0.7 * on", 10);
    for (int offset = 0; offset < 6; ++offset) {
        std::ignore = play(60, 1);
        for (int frame = 0; frame < offset; ++frame) next_frame(60);
        state.dimmer = 0;
        CHECK(std::ranges::max(next_frame(60).bytes) == 0);
        state.dimmer = 1;
    }
    for (int frame = 0; frame < 60; ++frame) {
        state.scan.pattern.kind = frame % 2 == 0 ? warp::ScanPattern::Kind::white : warp::ScanPattern::Kind::black;
        REQUIRE(pixel(next_frame(60), 8, 8) == (frame % 2 == 0 ? white : black));
    }
}

TEST_CASE_METHOD(FlashingWall, "Each output is limited by its own picture, with its gain") {
    // It is too faint to count until the gain doubles it, and it is a small part of the canvas.
    load("on * 0.08 * f32(uv.x > 0.8)", 10);
    gpu::OffscreenOutput other(*rig.device, Show::size);
    must(player->connect(1, other));
    state.outputs = std::make_shared<std::vector<warp::PlacedOutput>>(std::vector<warp::PlacedOutput>{
        {.spec = {.id = "left"}, .view = {{0, 0}, {0.8, 1}}, .slot = 1},
        {.spec = {.id = "right", .match = {.gain = {2, 2, 2}}}, .view = {{0.8, 0}, {1, 1}}, .slot = 0}});
    CHECK(max_flashes_anywhere(play_unlimited(60), 60) == 10);
    CHECK(max_flashes_anywhere(play(60), 60) <= 3);
}

TEST_CASE_METHOD(FlashingWall, "Live's previews are limited, and design's are not") {
    using playout::View;
    const auto [view, is_limited] =
        GENERATE(std::pair{View::output, true}, std::pair{View::live, true}, std::pair{View::design, false});
    load("on", 6);
    state.live.clock.set_speed(now, 1);
    state.design = state.live;
    state.design.id = 2;
    std::vector<Image> previews;
    for (std::uint64_t serial = 1; serial <= 45; ++serial) {
        state.captures = {{.serial = serial, .view = view, .width = 32}};
        next_frame(15);
        for (const auto& capture : player->take_report().captures)
            previews.push_back(must(must(capture.picture)->rgb(*rig.device)));
    }
    REQUIRE(previews.size() == 45);
    CHECK((max_flashes_a_second(previews, 15, 8, 8) <= 3) == is_limited);
}

}  // namespace
}  // namespace limn::test
