#include "bench/composite_suite.hpp"

#include <nlohmann/json.hpp>

#include "bench/bench_files.hpp"
#include "bench/composite_times.hpp"
#include "bench/synthetic_pack.hpp"
#include "engine/design/plan_loader.hpp"
#include "scene/scene_file.hpp"

namespace limn::bench {
namespace {

using Json = nlohmann::json;

Result<std::shared_ptr<const render::Plan>> plan_of(gpu::Device& device, engine::Reading reading) {
    auto plan = engine::PlanLoader(device, engine::VetOptions::for_stills()).load(reading, engine::Vetter::Retry::yes);
    if (!plan) return fail(Code::invalid, "{}", reading.report.text());
    return plan;
}

/// One binding of `effect` on every region.
engine::Reading reading_of(std::shared_ptr<const surface::Pack> pack, const Json& effect) {
    const Json text{{"bindings", {{{"id", "all"}, {"select", {{"all", true}}}, {"effect", effect}}}}};
    engine::Reading reading;
    if (const auto document = json::Document::parse(text.dump(), "the benchmark", reading.report)) {
        scene::EffectLibrary built_ins_only("no effects folder");
        reading.scene = std::make_shared<scene::Scene>(scene::resolve_scene(
            document->root(), {.pack = std::move(pack)}, built_ins_only, reading.report, reading.files));
        if (!reading.report.failed()) reading.state = engine::Reading::State::whole;
    }
    return reading;
}

void print_heading() {
    fmt::println("{:<24}{:>9}{:>13}{:>9}{:>8}{:>11}{:>14}{:>12}", "median ms", "limn", "full canvas", "scissor",
                 "floor", "full/limn", "scissor/limn", "limn/floor");
}

Result<Json> measure(gpu::Device& device, engine::Reading reading, std::string_view name, bool quiet) {
    const auto plan = LIMN_TRY(plan_of(device, std::move(reading)));
    const CompositeTimes times = LIMN_TRY(time_composite(device, *plan));
    if (!quiet) {
        fmt::println("{:<24}{:>9.2f}{:>13.2f}{:>9.2f}{:>8.2f}{:>11.1f}{:>14.2f}{:>12.2f}", name, times.limn_ms,
                     times.full_canvas_ms, times.scissor_ms, times.floor_ms, times.full_canvas_ms / times.limn_ms,
                     times.scissor_ms / times.limn_ms, times.limn_ms / times.floor_ms);
    }
    return Json{{"limn_ms", times.limn_ms},
                {"full_canvas_ms", times.full_canvas_ms},
                {"scissor_ms", times.scissor_ms},
                {"floor_ms", times.floor_ms},
                {"mask_bytes", times.mask_bytes}};
}

}  // namespace

Result<Json> bench_scene(gpu::Device& device, const Path& scene, bool quiet) {
    const engine::ShowFolder show = LIMN_TRY(engine::ShowFolder::locate(scene));
    if (!quiet) print_heading();
    return measure(device, engine::ShowReader(show).read(), show.root().filename().string(), quiet);
}

Result<Json> bench_composites(gpu::Device& device, bool quiet) {
    const auto pack = std::make_shared<surface::Pack>(synthetic_pack({1920, 1080}, 100));
    if (!quiet) {
        fmt::println("\n1920x1080, 100 regions covering {:.1f}%", 100 * covered_share(*pack));
        print_heading();
    }
    const Json noise{{"wgsl", text_of(bench_files, "value_noise.wgsl")}, {"bounds", "mask"}};
    const Json undeclared{{"wgsl", noise["wgsl"]}};
    Json figures;
    for (const auto& [name, effect] : std::initializer_list<std::pair<const char*, Json>>{
             {"noise", noise}, {"noise, no bounds", undeclared}, {"tint", "tint"}, {"wobble", "wobble"}}) {
        figures[name] = LIMN_TRY(measure(device, reading_of(pack, effect), name, quiet));
    }
    return figures;
}

Result<Json> bench_mask_memory(gpu::Device& device, bool quiet) {
    const auto pack = std::make_shared<surface::Pack>(synthetic_pack({3840, 2160}, 256));
    const std::size_t sparse = LIMN_TRY(plan_of(device, reading_of(pack, "tint")))->mask_bytes();
    const std::size_t dense = pack->size.area() * pack->layers.size();
    if (!quiet) {
        fmt::println("\n3840x2160, 256 regions covering {:.1f}%\nmasks: {:.1f} MB, against {} MB at full size",
                     100 * covered_share(*pack), static_cast<double>(sparse) / limits::megabyte,
                     dense / limits::megabyte);
    }
    return Json{{"mask_bytes", sparse}, {"full_size_bytes", dense}};
}

}  // namespace limn::bench
