#include <catch2/generators/catch_generators.hpp>

#include <algorithm>
#include <fstream>
#include <thread>

#include "tests/support/live_show.hpp"
#include "tests/support/program.hpp"

namespace limn::test {
namespace {

using namespace std::chrono_literals;

enum class Save : std::uint8_t { rename_over, delete_and_create, truncate_and_write };

/// The gap is long enough for the engine to see the file half saved.
void save(Save how, const Path& file, std::string_view bytes, std::chrono::milliseconds gap) {
    if (how == Save::rename_over) {
        must(write_file(file, bytes));
        return;
    }
    std::ofstream stream;
    if (how == Save::delete_and_create) {
        std::filesystem::remove(file);
    } else {
        stream.open(file);
    }
    std::this_thread::sleep_for(gap);
    if (!stream.is_open()) stream.open(file);
    stream << bytes;
}

std::string tinted(std::string_view color) {
    return scene_with(binding("left", R"("tint")", fmt::format(R"({{"color": "{}"}})", color)));
}

std::string plain(std::string_view rgb) {
    return effect_with(fmt::format("return vec4({}, 1.0) * mask;", rgb));
}

struct RedShow : LiveShow {
    RedShow() {
        show.write("effects/mine/shader.wgsl", plain("1.0, 0.0, 0.0"));
        show.set_bindings(binding("left", R"("mine")"));
        start();
        REQUIRE(turns(red));
        REQUIRE(eventually([&] { return status().ok; }));
    }
};

TEST_CASE_METHOD(RedShow, "Every way of saving reloads the shader, the scene and the pack") {
    const Save how = GENERATE(Save::rename_over, Save::delete_and_create, Save::truncate_and_write);
    const auto gap = GENERATE(0ms, 300ms);
    save(how, show / "effects/mine/shader.wgsl", plain("0.0, 1.0, 0.0"), gap);
    CHECK(turns(green));
    save(how, show.scene(), tinted("#00f"), gap);
    CHECK(turns(blue));
    save(how, show / "pack/left.png", show.read("pack/right.png"), gap);
    CHECK(turns(black));
    CHECK(pixel(frame(), 48, 16) == blue);
    CHECK(eventually([&] { return status().ok && status().rev == 3; }));
}

TEST_CASE_METHOD(RedShow, "A bad save leaves the last good picture playing, and a good one recovers") {
    const auto check_survives = [&](const Path& file, std::string_view bad, const std::string& message) {
        CAPTURE(message);
        const Image before = frame();
        const std::string good = show.read(file);
        show.write(file, bad);
        CHECK(eventually([&] {
            REQUIRE((frame() == before));
            return !status().ok;
        }));
        CHECK_THAT(status().message, ContainsSubstring(message));
        CHECK((frame() == before));
        show.write(file, good);
        CHECK(eventually([&] { return status().ok; }));
    };
    const Path shader = "effects/mine/shader.wgsl";
    check_survives("scene.json", "{\n\"version\": ", "scene.json: line 2:");
    check_survives("scene.json", tinted("blue"), "scene.json: bindings[0].params.color");
    check_survives("pack/left.png", "", "left.png: is empty");
    check_survives(shader, "\n\n" + effect_with("return oops;"), "shader.wgsl: line 4:8");
    check_survives(shader, std::string((256 * 1024) + 1, ' '), "limit of 256 KB");
    std::string sum = "uv.x";
    for (int term = 1; term < 20'000; ++term) sum += "+uv.x";
    check_survives(shader, effect_with("return vec4(" + sum + ");"), "shader.wgsl: crashed the shader compiler");
    CHECK(status().rev == 0);

    rig.skip_unless_software();
    check_survives(shader, effect_with("var x = mask; while x < 9.0 { x = sin(x) + uv.x; } return vec4(x);"),
                   "endless loop");
    show.write(shader, plain("0.0, 1.0, 0.0"));
    CHECK(turns(green));
}

TEST_CASE_METHOD(LiveShow, "A playlist's look stays on the output when a shader that the scene shares is saved") {
    show.write("effects/mine/shader.wgsl", plain("1.0, 0.0, 0.0"));
    show.set_bindings(binding("right", R"("mine")"));
    show.write("looks/own.json", scene_with(binding("left", R"("mine")")));
    show.write("playlist.json", R"({"entries": [{"look": "own", "minutes": 600, "fade": 0}]})");
    start({.playlist = show / "playlist.json"});
    REQUIRE(turns(red));
    show.write("effects/mine/shader.wgsl", plain("0.0, 1.0, 0.0"));
    CHECK(eventually([&] {
        REQUIRE(pixel(frame(), 48, 16) == black);
        return status().rev == 1;
    }));
    CHECK(turns(green));
    show.set_bindings(binding("left", R"("tint")", R"({"color": "#00f"})"));
    CHECK(turns(blue));
}

TEST_CASE_METHOD(RedShow, "A shader that is broken and then deleted plays on as it last did") {
    show.write("effects/mine/shader.wgsl", "broken");
    REQUIRE(eventually([&] { return !status().ok; }));
    std::filesystem::remove(show / "effects/mine/shader.wgsl");
    show.set_bindings(binding("right", R"("mine")"));
    CHECK(turns(black));
    CHECK(pixel(frame(), 48, 16) == red);
}

TEST_CASE_METHOD(LiveShow, "The output is black until there is a good scene, whose effect may come later") {
    show.set_bindings(binding("left", R"("later")"));
    start();
    REQUIRE(eventually([&] { return status().rev == 0; }));
    CHECK(!status().ok);
    CHECK(std::ranges::max(frame().bytes) == 0);
    show.write("effects/later/shader.wgsl", plain("0.0, 0.0, 1.0"));
    CHECK(turns(blue));
}

TEST_CASE_METHOD(RedShow, "The pack's size and its groups can change while it plays") {
    show.set_masks({box_mask({30, 50}, {0, 0, 15, 50}), box_mask({30, 50}, {15, 0, 30, 50})});
    show.write("pack/identity.json", R"({"groups": {"g": ["1"]}})");
    show.set_bindings(R"({"id": "b", "select": {"group": "g"}, "effect": "mine"})");
    CHECK(turns(black));
    show.write("pack/identity.json", R"({"groups": {"g": ["0"]}})");
    CHECK(turns(red));
}

TEST_CASE_METHOD(LiveShow, "The show's clock runs at the speed master, through reloads") {
    show.write("session.json", R"({"masters": {"brightness": 1, "speed": 0.5, "saturation": 1, "audioListen": 1},
                                   "overrides": {"other": {"@solo": 1}}})");
    const auto clock_in = [](std::string_view rgb) {
        return binding("left", inline_effect(plain(rgb))) + "," +
               replaced(binding("right", R"("tint")"), R"({"id": "right", )", R"({"id": "other", )");
    };
    show.set_bindings(clock_in("state.time, 0.0, 1.0"));
    start();
    REQUIRE(turns(blue));
    CHECK(left(1s) == Rgb{188, 0, 255});
    show.set_bindings(clock_in("0.0, state.time, 0.0"));
    CHECK(turns({0, 188, 0}));
    CHECK(left(1s) == green);
}

TEST_CASE_METHOD(LiveShow, "Audio arrives over UDP, and bad packets change nothing") {
    const int port = free_udp_port();
    show.set_bindings(binding("left", inline_effect(plain("state.audio_low, state.onset_mid, 1.0"))));
    start({.osc = must(Address::parse(fmt::format("127.0.0.1:{}", port)))});
    REQUIRE(turns(blue));
    send_udp(port, osc_levels(0.5, 0, 0));
    for (const std::string& bad : {std::string(), osc_levels(1, 1, 1).substr(0, 26), std::string(20'000, '/')})
        send_udp(port, bad);
    send_udp(port, osc_string("/audio/onset/mid"));
    CHECK(turns({188, 255, 255}));
    CHECK(left(150ms) == Rgb{188, 163, 255});
    CHECK(left(5s) == blue);
}

TEST_CASE_METHOD(LiveShow, "A hidden window is not drawn to, and the show's time runs on") {
    struct Hideable final : gpu::Output {
        explicit Hideable(gpu::Output& inner) : inner(inner) {}
        [[nodiscard]] WGPUTextureFormat format() const override { return inner.format(); }
        Result<std::optional<gpu::Target>> acquire(Size content) override {
            return hidden ? std::nullopt : inner.acquire(content).value();
        }
        void present() override { CHECK(!hidden); }

        gpu::Output& inner;
        bool hidden = false;
    } window(output);
    player = must(playout::Player::create(*rig.device, window));
    show.set_bindings(binding("left", inline_effect(plain("state.time, 0.0, 1.0"))));
    start();
    REQUIRE(turns(blue));
    window.hidden = true;
    CHECK(player->frame(now.load() + 250ms) == playout::Player::Frame::hidden);
    window.hidden = false;
    CHECK(left(500ms) == Rgb{188, 0, 255});

    window.hidden = true;
    CHECK(eventually([&] {
        std::ignore = player->frame(now = now.load() + 100ms);
        return show.read(".wzrd/status.json").contains("no_display");
    }));
    engine.reset();
}

}  // namespace
}  // namespace limn::test
