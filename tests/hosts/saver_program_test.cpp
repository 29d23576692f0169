#include <catch2/generators/catch_generators.hpp>

#include <csignal>

#include "retro/settings.hpp"
#include "tests/support/screen.hpp"

namespace limn::test {
namespace {

Args saver(Args arguments) {
    arguments.insert(arguments.begin(), LIMN_SAVER_PROGRAM);
    return arguments;
}

void need(const std::string& program) {
    if (Program({"sh", "-c", "command -v " + program}).wait() != 0) SKIP(program + " is not installed");
}

/// Whether a good part of the picture is the red of the preset crimson.
bool is_crimson(const Image& image) {
    std::size_t red = 0;
    for (std::size_t i = 0; i < image.bytes.size(); i += 3)
        red += image.bytes[i] > (3 * image.bytes[i + 1]) + 30 ? 1 : 0;
    return red > image.size.area() / 20;
}

TEST_CASE_METHOD(Folder, "limn saver writes the same bytes for the same seed and time") {
    const auto render = [&](const char* name, Args flags) {
        flags.insert(flags.begin(), {"saver", "--out", *this / name, "--w", "96", "--h", "54", "--scene", "terrain"});
        REQUIRE(Program(limn(flags)).wait() == 0);
    };
    render("a", {"--seed", "-9", "--seconds", "1", "--fps", "4"});
    render("b", {"--seed", "-9", "--frames", "2", "--fps", "2", "--time", "0.25"});
    render("c", {"--seed", "10"});
    CHECK(entries_of(*this / "a").size() == 4);
    CHECK(must(read_image(*this / "a/frame_000003.png")).size == Size{96, 54});
    CHECK(read("a/frame_000003.png") == read("b/frame_000001.png"));
    CHECK(read("a/frame_000000.png") != read("a/frame_000001.png"));
    CHECK(read("a/frame_000000.png") != read("c/frame_000000.png"));
}

TEST_CASE("limn-saver refuses bad flags, with the valid choices") {
    const auto [flag, value, advice] = GENERATE(table<std::string, std::string, std::string>({
        {"--preset", "teal", "kuro, neural-bleed"},
        {"--scene", "sea", "terrain, random"},
        {"--speed", "2", "slow, norm, fast"},
        {"--w", "0", "from 1 to 8192"},
        {"--h", "8193", "from 1 to 8192"},
        {"--w", "10.5", "whole number"},
        {"--crt-intensity", "nan", "from 0 to 1"},
        {"--out", "", "a folder"},
        {"--fps", "0", "from 1 to 240"},
    }));
    const Folder folder;
    Program program(saver({"--out", folder / "frames", flag, value}));
    CHECK(program.wait() == 2);
    CHECK_THAT(program.err(), ContainsSubstring(flag) && ContainsSubstring(advice));
    CHECK(entries_of(folder.path()).empty());
}

TEST_CASE_METHOD(Folder, "The fullscreen saver has the saved settings, and ends on any input") {
    need("xdotool");
    const Screen screen({160, 100});
    const Args environment{screen.variable(), "XDG_CONFIG_HOME=" + path().string()};
    REQUIRE(Program(saver({"--save", "--preset", "crimson"}), environment).wait() == 0);
    Program program(saver({}), environment);
    REQUIRE(eventually([&] { return is_crimson(screen.pixels()); }));
    // The desktop is white.
    CHECK(pixel(screen.pixels(), 0, 0)[1] < 100);

    const Args input = GENERATE(Args{"xdotool", "key", "a"}, Args{"xdotool", "click", "1"},
                                Args{"xdotool", "mousemove_relative", "1", "0", "mousemove", "9", "9"});
    CHECK(eventually([&] { return Program(input, environment).wait() == 0 && !is_crimson(screen.pixels()); }));
    CHECK(program.wait() == 0);
}

TEST_CASE_METHOD(Folder, "The saver starts with a damaged settings file") {
    const Screen screen({160, 100});
    write("limn/saver.json", "{");
    Program program(saver({"--windowed", "--w", "120", "--h", "80", "--preset", "crimson"}),
                    {screen.variable(), "XDG_CONFIG_HOME=" + path().string()});
    CHECK(eventually([&] { return is_crimson(screen.pixels()); }));
    CHECK(pixel(screen.pixels(), 0, 0) == Rgb{255, 255, 255});
    CHECK(program.stop(SIGTERM) == 0);
    CHECK_THAT(program.err(), ContainsSubstring("saver.json") && ContainsSubstring("defaults"));
}

TEST_CASE("As a hack, the saver draws in the window that it is given, and ends with it") {
    need("xdotool");
    const Screen screen({160, 100});
    // A window of another program's, which draws in it once a second.
    Program owner(limn({"pattern", "white", "--windowed", "--size", "120x80", "--frame-cap-hz", "1"}),
                  {screen.variable()});
    Program search({"xdotool", "search", "--sync", "--onlyvisible", "--name", "^limn$"}, {screen.variable()});
    REQUIRE(search.wait() == 0);
    const std::string id = fmt::format("{:#x}", std::stoul(search.out()));

    const bool by_flag = GENERATE(false, true);
    Program hack(saver(by_flag ? Args{"--preset", "crimson", "-window-id", id} : Args{"--preset", "crimson", "-root"}),
                 {screen.variable(), "XSCREENSAVER_WINDOW=" + (by_flag ? "" : id)});
    CHECK(eventually([&] { return is_crimson(screen.pixels()); }));
    CHECK(pixel(screen.pixels(), 0, 0) == Rgb{255, 255, 255});
    if (by_flag) {
        owner.stop(SIGTERM);
        CHECK(hack.wait() == 0);
    } else {
        CHECK(hack.stop(SIGTERM) == 0);
    }
    Program lost(saver({"--window-id", "0x7654321"}), {screen.variable()});
    CHECK(lost.wait() == 1);
    CHECK_THAT(lost.err(), ContainsSubstring("no X window 0x7654321"));
}

TEST_CASE_METHOD(Folder, "Installing for XScreenSaver adds one program to the user's list, with every preset") {
    write("hacks/other", "");
    write("config/other.xml", "");
    write(".xscreensaver", "mode:\tone\nprograms:\t\\\n\tmaze --root \\n\\\n- GL: gears --root \\n\\\n\nnice:\t10\n");
    for (int run = 0; run < 2; ++run) {
        REQUIRE(Program({"env", "HOME=" + path().string(), "HACK_DIR=" + (*this / "hacks").string(),
                         "HACK_CONFIG_DIR=" + (*this / "config").string(),
                         Path(LIMN_SOURCE_DIR) / "scripts/install-xscreensaver.sh", LIMN_SAVER_PROGRAM})
                    .wait() == 0);
    }
    CHECK(read(".xscreensaver") ==
          "mode:\tone\nprograms:\t\\\n\tmaze --root \\n\\\n- GL: gears --root \\n\\\n"
          "\t\"limn\" limn-saver --root \\n\nnice:\t10\n");
    CHECK(Program({*this / "hacks/limn-saver", "--version"}).wait() == 0);
    for (const retro::Preset& preset : retro::presets) {
        CHECK_THAT(read("config/limn-saver.xml"),
                   ContainsSubstring(fmt::format(R"(_label="{}" arg-set="--preset {}")", preset.label, preset.id)));
    }
}

}  // namespace
}  // namespace limn::test
