#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "bench/canvas_suite.hpp"
#include "bench/composite_suite.hpp"
#include "bench/fixture_suite.hpp"
#include "bench/flash_suite.hpp"
#include "bench/frame_suite.hpp"
#include "bench/live_show.hpp"
#include "bench/live_suite.hpp"
#include "bench/outputs_suite.hpp"
#include "bench/piece_suite.hpp"
#include "bench/saver_suite.hpp"
#include "bench/surface_suite.hpp"
#include "formats/json.hpp"
#include "platform/log.hpp"
#include "shadercheck/worker.hpp"

namespace limn::bench {
namespace {

Result<> run(const std::optional<Path>& scene, const std::string& only, const Path& effects, bool as_json) {
    // The baseline's full-size masks are not held to the product's budget.
    auto device = LIMN_TRY(gpu::Device::open(8 * limits::gpu_bytes));
    if (!as_json) fmt::println("{} ({})", device->adapter().name, device->adapter().driver);
    nlohmann::json figures{{"adapter", device->adapter().name}};
    const auto runs = [&](std::string_view part) { return !scene && (only.empty() || only == part); };
    if (scene) figures.update(LIMN_TRY(bench_scene(*device, *scene, as_json)));
    if (runs("composite")) {
        figures["composite"] = LIMN_TRY(bench_composites(*device, as_json));
        figures["masks_4k"] = LIMN_TRY(bench_mask_memory(*device, as_json));
    }
    if (runs("sizes")) figures["sizes"] = LIMN_TRY(bench_sizes(*device, as_json));
    if (runs("canvas")) figures["canvas"] = LIMN_TRY(bench_wide_canvas(*device, as_json));
    if (runs("surface")) figures["surface"] = LIMN_TRY(bench_surface_effects(*device, effects, as_json));
    if (runs("maps")) figures["maps"] = LIMN_TRY(bench_surface_maps(*device, as_json));
    if (runs("frame")) figures["frame"] = LIMN_TRY(bench_frames(*device, as_json));
    if (runs("flash")) figures["flash"] = LIMN_TRY(bench_flash_limit(*device, as_json));
    if (runs("fixtures")) figures["fixtures"] = LIMN_TRY(bench_fixtures(*device, as_json));
    if (runs("outputs")) figures["outputs"] = LIMN_TRY(bench_outputs(*device, as_json));
    if (runs("saver")) figures["saver"] = LIMN_TRY(bench_saver(*device, as_json));
    if (runs("piece")) figures["keys"] = LIMN_TRY(bench_keys(*device, as_json));
    device.reset();
    if (runs("piece")) figures["scrub"] = LIMN_TRY(bench_scrub(as_json));
    if (runs("start")) figures["start"] = LIMN_TRY(bench_start(as_json));
    if (runs("live")) figures["live"] = LIMN_TRY(bench_live(as_json));
    if (as_json) fmt::print("{}", json::pretty(figures));
    return {};
}

}  // namespace
}  // namespace limn::bench

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    if (argc == 3 && argv[1] == limn::shadercheck::validator_flag) limn::shadercheck::run_validator(argv[2]);
    if (const auto exit_code = limn::bench::run_child({argv + 1, argv + argc})) return *exit_code;
    CLI::App app("Times limn's compositor, its saver and a live show, on this machine's GPU.", "limn-bench");
    std::optional<limn::Path> scene;
    std::string only;
    limn::Path effects = "no effects folder";
    bool as_json = false;
    app.add_option("--scene", scene, "Time this show [the whole suite]")->type_name("FILE");
    app.add_option("--only", only, "One part of the suite")
        ->check(CLI::IsMember({"composite", "sizes", "canvas", "surface", "maps", "frame", "flash", "fixtures", "saver",
                               "outputs", "piece", "start", "live"}));
    app.add_option("--effects", effects, "More effects, for the part surface")->check(CLI::ExistingDirectory);
    app.add_flag("--json", as_json, "Print JSON in place of tables");
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& problem) {
        return app.exit(problem) == 0 ? 0 : 2;
    }
    const auto done = limn::bench::run(scene, only, effects, as_json);
    if (!done) limn::log::error(done.error().message);
    return done ? 0 : 1;
}
