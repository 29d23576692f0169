#include <nlohmann/json.hpp>

#include <algorithm>
#include <csignal>
#include <set>

#include "tests/support/program.hpp"

namespace limn::test {
namespace {

std::set<Path> files_in(const Folder& folder) {
    return {std::filesystem::recursive_directory_iterator(folder.path()), {}};
}

TEST_CASE("Bad flags exit with 2, and bad input with 1") {
    const Show show;
    const std::string scene = show.scene();
    for (const Args& flags : std::vector<Args>{{"start", "--port", "65536"},
                                               {"run"},
                                               {"dance"},
                                               {"--scene", scene, "--size", "17000x10"},
                                               {"--scene", scene, "--osc-addr", "localhost:1"},
                                               {"--scene", scene, "--frame-cap-hz", "1e-12"},
                                               {"pattern", "dots"},
                                               {"snapshot", "--scene", scene, "--out", "x", "--time", "nan"}}) {
        CHECK(Program(limn(flags)).wait() == 2);
    }
    CHECK(Program(limn({"--version"})).wait() == 0);
    CHECK(Program(limn({"--scene", show / "none.json"})).wait() == 1);
    CHECK(Program(limn({"--scene", scene, "--display", "7"})).wait() == 1);
    CHECK(Program(limn({"demo", "castle"})).wait() == 1);
    show.write("pack/left.png", "");
    CHECK(Program(limn({"--scene", scene})).wait() == 1);
    CHECK_THAT(show.read(".wzrd/status.json"), ContainsSubstring("left.png"));
}

TEST_CASE("check prints every problem") {
    const Show show;
    show.write("effects/mine/shader.wgsl", effect_with("return vec4(mask * state.time);"));
    show.set_bindings(binding("left", R"("mine")"));
    Program good(limn({"check", "--scene", show.scene()}));
    CHECK(good.wait() == 0);
    CHECK_THAT(good.err(), ContainsSubstring("cycle(period_s)") && ContainsSubstring(R"("bounds": "mask")"));

    show.write("effects/mine/shader.wgsl", effect_with("return oops;"));
    show.write("session.json", "[");
    show.set_bindings(binding("middle", R"("mine")") + "," + binding("right", R"("tint")", R"({"color": 3})"));
    Program bad(limn({"check", "--scene", show.scene()}));
    CHECK(bad.wait() == 1);
    CHECK_THAT(bad.err(), ContainsSubstring("bindings[0].select.id") && ContainsSubstring("bindings[1].params.color") &&
                              ContainsSubstring("shader.wgsl: line 2:8") && ContainsSubstring("session.json: line 1"));
}

TEST_CASE("snapshot writes one still and nothing else, under any locale") {
    const Show show;
    show.write("session.json", R"({"projectorCalibration": [[1, 0, 0], [0, 1, 0], [0, 0, 1]]})");
    show.set_bindings(binding("left", inline_effect(effect_with("return vec4(state.time * mask);"))));
    std::set<Path> expected = files_in(show);
    expected.insert(show / "still.png");
    for (const char* locale : {"LC_ALL=C", "LC_ALL=de_DE.ISO-8859-1", "LC_ALL=no_such_locale"}) {
        Program snapshot(limn({"snapshot", "--scene", show.scene(), "--out", show / "still.png", "--time", "0.5",
                               "--size", "128x64"}),
                         {locale});
        REQUIRE(snapshot.wait() == 0);
        const Image still = must(read_image(show / "still.png"));
        CHECK(still.size == Size{128, 64});
        CHECK(undithered_pixel(still, 32, 32) == Rgb{188, 188, 188});
        CHECK(!path_exists(snapshot.home / "cache/limn"));
    }
    CHECK(files_in(show) == expected);
}

TEST_CASE("new makes a show that plays, and never overwrites one") {
    const Show other;
    const Folder folder;
    for (const Args& flags :
         {Args{"new", folder / "plain"}, {"new", folder / "it's packed", "--pack", other / "pack"}}) {
        REQUIRE(Program(limn(flags)).wait() == 0);
        REQUIRE(
            Program(limn({"snapshot", "--scene", flags[1] + "/scene.json", "--out", folder / "still.png"})).wait() ==
            0);
        const Image still = must(read_image(folder / "still.png"));
        CHECK(still.size == (flags.size() == 2 ? Size{1920, 1080} : Show::size));
        CHECK(pixel(still, 16, 16) != Rgb{});
        CHECK(Program(limn(flags)).wait() == 1);
    }
}

TEST_CASE("run locks its folder, migrates the calibration, reports to stderr and stops on a signal") {
    const Show show;
    show.write("session.json", R"({"projectorCalibration": [[2, 0, 0], [0, 2, 0], [0, 0, 1]]})");
    const int port = free_udp_port();
    Program run(limn({"--scene", show.scene(), "--osc-addr", fmt::format("127.0.0.1:{}", port)}));
    REQUIRE(eventually([&] { return path_exists(show / ".wzrd/status.json"); }));
    CHECK(nlohmann::json::parse(show.read(".wzrd/status.json")).at("ok") == true);
    CHECK(nlohmann::json::parse(show.read("alignment.json")).at("corners").at(2) == nlohmann::json{0.5, 0.5});

    Program second(limn({"run", "--scene", show.scene(), "--no-osc"}));
    CHECK(second.wait() == 1);
    CHECK_THAT(second.err(), ContainsSubstring("already playing"));

    const Show other;
    Program busy_port(limn(
        {"run", "--scene", other.scene(), "--osc-addr", fmt::format("127.0.0.1:{}", port), "--exit-after", "0.5"}));
    CHECK(busy_port.wait() == 0);
    CHECK_THAT(busy_port.err(), ContainsSubstring("plays without audio"));

    send_udp(port, "junk");
    show.set_bindings(binding("nowhere", R"("tint")"));
    CHECK(eventually(
        [&] { return run.err().contains("OSC packet from 127.0.0.1") && run.err().contains("unknown layer id"); }));
    CHECK(run.stop(SIGTERM) == 0);
}

TEST_CASE("demo plays the tree offscreen, says how to get a still, and keeps the user's edits") {
    const Folder data;
    const Path copy = data / "limn/demo/tree";
    Program demo(limn({"demo", "--no-osc"}), {"XDG_DATA_HOME=" + data.path().string()});
    REQUIRE(eventually([&] { return demo.err().contains("playing"); }));
    CHECK(demo.stop(SIGINT) == 0);
    CHECK_THAT(demo.err(), ContainsSubstring("offscreen") && ContainsSubstring("snapshot --scene '" + copy.string()) &&
                               !ContainsSubstring("warning") && !ContainsSubstring("error"));

    REQUIRE(Program(limn({"snapshot", "--scene", copy, "--out", data / "still.png"})).wait() == 0);
    const Image still = must(read_image(data / "still.png"));
    CHECK(std::ranges::count_if(still.bytes, [](int value) { return value > 128; }) > 50'000);

    data.write(copy / "scene.json", scene_with(""));
    CHECK(Program(limn({"demo", "tree", "--dir", copy, "--no-osc", "--exit-after", "0"})).wait() == 0);
    CHECK(data.read(copy / "scene.json") == scene_with(""));
}

TEST_CASE("A steady frame allocates nothing, and a still one composites nothing") {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    SKIP("the sanitisers' own operator new is not counted");
#endif
    Program bench({LIMN_BENCH_PROGRAM, "--only", "frame", "--json"});
    // A software GPU needs 20 s for this with two cores to itself.
    REQUIRE(bench.wait(std::chrono::minutes(4)) == 0);
    const nlohmann::json rows = nlohmann::json::parse(bench.out()).at("frame");
    REQUIRE(rows.contains("every feature"));
    for (const auto& [name, row] : rows.items()) {
        CAPTURE(name);
        CHECK(row.at("allocations") == 0);
        CHECK(row.at("composites") == (name == "still" ? 0 : row.at("frames").get<int>()));
    }
}

TEST_CASE("limn-bench reports a scene's figures as JSON") {
    const Show show;
    show.set_bindings(binding("all", R"("tint")"));
    Program bench({LIMN_BENCH_PROGRAM, "--scene", show.scene(), "--json"});
    REQUIRE(bench.wait() == 0);
    const auto figures = nlohmann::json::parse(bench.out());
    CHECK(figures.at("adapter").is_string());
    for (const char* key : {"limn_ms", "full_canvas_ms", "scissor_ms", "floor_ms", "mask_bytes"})
        CHECK(figures.at(key) > 0);
}

}  // namespace
}  // namespace limn::test
