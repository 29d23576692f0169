#include <nlohmann/json.hpp>

#include <algorithm>
#include <csignal>

#include "hosts/desktop/displays.hpp"
#include "tests/support/screen.hpp"

namespace limn::test {
namespace {

TEST_CASE("A fullscreen window shows exactly the pixels of a still, and follows edits") {
    const Screen screen({320, 200});
    const Show show;
    show.write("alignment.json", R"({"corners": [[0.1, 0], [0.9, 0.1], [1, 1], [0, 0.9]], "background": "#201000"})");
    show.set_bindings(binding("left", R"("unknown")"));
    const auto still = [&] {
        REQUIRE(Program(limn({"snapshot", "--scene", show.scene(), "--out", show / "still.png", "--size", "320x200"}))
                    .wait() == 0);
        return must(read_image(show / "still.png"));
    };

    // The desktop is white, so this is the engine's own black.
    Program run(limn({"--scene", show.scene(), "--no-osc", "--display", "0"}), {screen.variable()});
    CHECK(eventually(
        [&] { return pixel(screen.pixels(), 1, 1) == Rgb{32, 16, 0} && pixel(screen.pixels(), 160, 100) == Rgb{}; }));

    show.set_bindings(binding("all", inline_effect(effect_with("return vec4(uv, 0.2, 1.0) * mask;"))));
    const Image expected = still();
    CHECK(pixel(expected, 90, 100) != Rgb{});
    CHECK(eventually([&] { return screen.pixels() == expected; }));
    CHECK(run.stop(SIGTERM) == 0);
}

TEST_CASE("A pointer that has never moved is not projected") {
    const Screen screen({320, 200}, /*draws_pointer=*/true);
    const Show show;
    show.write("alignment.json", R"({"corners": [[0, 0], [0.1, 0], [0.1, 0.1], [0, 0.1]], "background": "#ff0000"})");
    const Program run(limn({"--scene", show.scene(), "--no-osc"}), {screen.variable()});
    // X lifts the pointer while it draws a frame, so one clear look shows nothing.
    int clear_looks = 0;
    CHECK(eventually([&] {
        clear_looks = pixel(screen.pixels(), 162, 105) == Rgb{255, 0, 0} ? clear_looks + 1 : 0;
        return clear_looks == 30;
    }));
}

TEST_CASE("A window opens at the pack's size") {
    const Screen screen({320, 200});
    const Show show;
    show.set_bindings(binding("left", inline_effect(effect_with("return vec4(1.0, 0.0, 0.0, 1.0);"))));
    const Program run(limn({"--scene", show.scene(), "--no-osc", "--windowed"}), {screen.variable()});
    CHECK(eventually([&] { return pixel(screen.pixels(), 160, 100) == Rgb{255, 0, 0}; }));
    CHECK(eventually([&] { return std::ranges::count(screen.pixels().bytes, 0) == std::ptrdiff_t{2} * 64 * 32; }));
}

TEST_CASE("The desktop never shows while the engine is restarted") {
    const Screen screen({320, 200});
    const Show show;
    show.set_bindings(binding("all", inline_effect(effect_with("return vec4(0.5, 0.0, 0.0, 1.0);"))));
    Program run(limn({"--scene", show.scene(), "--no-osc"}), {screen.variable()});
    const auto engine_pid = [&] {
        const auto status = nlohmann::json::parse(show.read(".wzrd/status.json"), nullptr, false);
        return status.is_object() ? status.value("pid", 0) : 0;
    };
    const auto is_red = [](const Image& image) { return pixel(image, 160, 100) == Rgb{255, 0, 0}; };
    REQUIRE(eventually([&] { return is_red(screen.pixels()) && engine_pid() > 0; }));

    const int first = engine_pid();
    ::kill(first, SIGKILL);
    bool was_black = false;
    CHECK(eventually([&] {
        const Image now = screen.pixels();
        // The desktop is white, and only it has any green.
        for (std::size_t i = 1; i < now.bytes.size(); i += 3) {
            if (now.bytes[i] != 0) FAIL("the desktop shows");
        }
        was_black |= std::ranges::max(now.bytes) == 0;
        return was_black && is_red(now) && engine_pid() != first;
    }));
    CHECK(run.stop(SIGTERM) == 0);
}

TEST_CASE("The preview window shows a leg, whole and unwarped") {
    const Screen screen({320, 200});
    const Show show;
    show.write("alignment.json", R"({"flip_h": true})");
    show.set_bindings(binding("left", R"("tint")", R"({"color": "#f00"})"));
    const Program run(
        limn({"--scene", show.scene(), "--no-osc", "--offscreen", "--preview-window", "--ws-addr", "127.0.0.1:0"}),
        {screen.variable()});
    // The window is in the middle of the screen.
    const auto left_square_turns = [&](Rgb color) {
        return eventually([&] { return pixel(screen.pixels(), 128 + 16, 84 + 16) == color; });
    };
    CHECK(left_square_turns({255, 0, 0}));
    REQUIRE(eventually([&] { return run.err().contains("ws://"); }));
    const std::string address(lines_of(run.err().substr(run.err().find("ws://"))).front());

    show.set_bindings(binding("left", R"("tint")", R"({"color": "#00f"})"));
    CHECK(left_square_turns({0, 0, 255}));
    CHECK(Program(limn({"rpc", "preview.setSource", R"({"source": "live"})", "--ws-addr", address})).wait() == 0);
    CHECK(left_square_turns({255, 0, 0}));
}

TEST_CASE("displays, new and pattern see the real display") {
    const Screen screen({320, 240});
    Program displays(limn({"displays"}), {screen.variable()});
    CHECK(displays.wait() == 0);
    CHECK_THAT(displays.out(), ContainsSubstring("320x240"));

    const Folder folder;
    REQUIRE(Program(limn({"new", folder.path()}), {screen.variable()}).wait() == 0);
    CHECK(must(read_image(folder / "pack/masks/000_surface.png")).size == Size{320, 240});

    CHECK(Program(limn({"pattern", "grid"}), {screen.variable(), "WZRD_DISPLAY=3"}).wait() == 1);
    const Program pattern(limn({"pattern", "grid"}), {screen.variable()});
    CHECK(eventually([&] {
        return pixel(screen.pixels(), 20, 15) == Rgb{} && pixel(screen.pixels(), 40, 15) == Rgb{255, 255, 255};
    }));
}

TEST_CASE("A display is chosen by index or by name") {
    const std::vector<hosts::Display> displays{{1, "EPSON PJ 2"}, {2, "Built-in", {}, 0, true}, {3, "EPSON PJ"}};
    const auto chosen = [&](std::string_view choice) { return must(hosts::choose_display(displays, choice)).id; };
    CHECK(chosen("") == 2);
    CHECK(chosen("2") == 3);
    CHECK(chosen("epson pj") == 3);
    CHECK(chosen("built") == 2);
    CHECK_THAT(error_of(hosts::choose_display(displays, "epson")), ContainsSubstring("more than one"));
    CHECK_THAT(error_of(hosts::choose_display(displays, "3")), ContainsSubstring(R"(1 "Built-in")"));
}

}  // namespace
}  // namespace limn::test
