#include <catch2/catch_approx.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "hosts/saver/saver.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

using namespace std::chrono_literals;
using Catch::Approx;
using hosts::Preferences;

/// An output that can be hidden, and that counts its frames.
struct Pane : gpu::Output {
    explicit Pane(gpu::Device& device) : offscreen(device, Size{400, 400}) {}

    WGPUTextureFormat format() const override { return offscreen.format(); }
    Result<std::optional<gpu::Target>> acquire(Size content) override {
        return is_hidden ? std::nullopt : offscreen.acquire(content);
    }
    void present() override { ++frames; }

    gpu::OffscreenOutput offscreen;
    bool is_hidden = false;
    int frames = 0;
};

struct Running {
    void run(std::chrono::nanoseconds span, std::chrono::nanoseconds step) {
        for (const Instant end = now + span; now < end; now += step) must(saver.tick(now));
    }

    std::unique_ptr<gpu::Device> device = must(gpu::Device::open());
    Pane pane{*device};
    hosts::Saver saver = must(hosts::Saver::create(*device, pane, {}));
    Instant now = 100s;
};

TEST_CASE_METHOD(Running, "The saver draws 30 frames a second on any display, and none while hidden") {
    run(1s, GENERATE(16'666'667ns, 6'944'445ns));
    CHECK(pane.frames == 30);
    CHECK(saver.seconds() == Approx(29.0 / 30).margin(0.01));
    CHECK(saver.resolution() == Size{400, 400});

    const double seconds = saver.seconds();
    pane.is_hidden = true;
    run(10s, 10ms);
    CHECK(pane.frames == 30);
    pane.is_hidden = false;
    run(1s, 1s);
    CHECK(pane.frames == 31);
    CHECK(saver.seconds() == seconds);
}

TEST_CASE_METHOD(Running, "The saver does not jump after a stop, and lowers its resolution only when it is slow") {
    run(200ms, 10ms);
    const double seconds = saver.seconds();
    now += 1h;
    run(10ms, 10ms);
    CHECK(saver.seconds() == Approx(seconds + 0.05));
    run(1s, 10ms);
    CHECK(saver.resolution() == Size{400, 400});
    run(2s, 100ms);
    CHECK(saver.resolution() == Size{360, 360});
}

TEST_CASE("The governor settles on what the GPU can do, and seldom tries for more") {
    hosts::Governor governor(33ms);
    std::chrono::nanoseconds full_frame = 100ms;
    const auto late_frames_in = [&](std::chrono::nanoseconds span) {
        int late = 0;
        while (span > 0ns) {
            const auto cost = from_seconds(in_seconds(full_frame) * governor.scale() * governor.scale());
            late += cost > 33ms ? 1 : 0;
            governor.note_frame(std::max<std::chrono::nanoseconds>(cost, 33ms));
            span -= std::max<std::chrono::nanoseconds>(cost, 33ms);
        }
        return late;
    };
    late_frames_in(4s);
    CHECK(governor.scale() == 0.5);
    CHECK(late_frames_in(1h) < 150);
    full_frame = 5ms;
    late_frames_in(3h);
    CHECK(governor.scale() == 1);

    hosts::Governor faster_than_the_display(4ms);
    for (int frame = 0; frame < 600; ++frame) faster_than_the_display.note_frame(17ms);
    CHECK(faster_than_the_display.scale() == 1);
}

TEST_CASE_METHOD(Folder, "The saver's settings are kept, and a damaged file gives the defaults and a warning") {
    const Path file = *this / "saver.json";
    Report quiet;
    CHECK(Preferences::read(file, quiet).settings == retro::Settings{});
    write("saver.json",
          R"({"version": 1, "scene": "random", "preset": "ember", "speed": "slow", "crtIntensity": 1, "fps": 60})");
    const Preferences stored = Preferences::read(file, quiet);
    CHECK(stored.settings == retro::Settings{"random", 10, retro::Speed::slow, 1});
    must(stored.save(*this / "copy.json"));
    CHECK(Preferences::read(*this / "copy.json", quiet).settings == stored.settings);
    CHECK(Preferences::read(*this / "copy.json", quiet).fps == 60);
    CHECK(quiet.problems().empty());

    const std::string damaged =
        GENERATE("", "{\"preset\": ", "[]", R"({"preset": "teal", "fps": 60})", R"({"fps": 0})");
    write("saver.json", damaged);
    Report report;
    const Preferences fallback = Preferences::read(file, report);
    CHECK((fallback.settings == retro::Settings{} && fallback.fps == 30 && !report.failed()));
    CHECK_THAT(report.text(Severity::warning), ContainsSubstring("saver.json"));
    must(stored.save(file));
    CHECK(read("saver.json.bad") == damaged);
}

TEST_CASE("The macOS options are checked like the file, and the bundle names what its sources define") {
    Report report;
    CHECK(Preferences::from_sheet("terrain", "kuro", 0.5, report).settings ==
          retro::Settings{.preset = 0, .crt_intensity = 0.5});
    CHECK(Preferences::from_sheet("", "\xff", NAN, report).settings == retro::Settings{});

    const auto source = [](const char* name) {
        return must(read_text(Path(LIMN_SOURCE_DIR) / "src/hosts/saver/macos" / name, limits::megabyte));
    };
    const auto listed = [plist = source("Info.plist.in")](std::string_view key) {
        const std::size_t from = plist.find("<string>", plist.find(key)) + 8;
        return plist.substr(from, plist.find('<', from) - from);
    };
    CHECK_THAT(source("view.mm"), ContainsSubstring("@interface " + listed("NSPrincipalClass") + " : ScreenSaverView"));
    CHECK_THAT(source("defaults.mm"), ContainsSubstring('"' + listed("CFBundleIdentifier") + '"'));
    CHECK_THAT(source("CMakeLists.txt"), ContainsSubstring("OUTPUT_NAME " + listed("CFBundleExecutable") + '\n'));
}

}  // namespace
}  // namespace limn::test
