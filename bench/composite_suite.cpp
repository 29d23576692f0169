#include "bench/composite_suite.hpp"

#include <nlohmann/json.hpp>

#include "bench/bench_files.hpp"
#include "bench/composite_times.hpp"
#include "bench/synthetic_pack.hpp"
#include "bench/synthetic_plan.hpp"

namespace limn::bench {
namespace {

using Json = nlohmann::json;

Json masked_noise() {
    return {{"wgsl", text_of(bench_files, "value_noise.wgsl")}, {"bounds", "mask"}};
}

void print_heading() {
    fmt::println("{:<24}{:>9}{:>13}{:>9}{:>8}{:>11}{:>14}{:>12}", "median ms", "limn", "full canvas", "scissor",
                 "floor", "full/limn", "scissor/limn", "limn/floor");
}

Result<Json> measure(gpu::Device& device, project::ParsedScene reading, std::string_view name, bool quiet) {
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
    const project::ShowFolder show = LIMN_TRY(project::ShowFolder::locate(scene));
    if (!quiet) print_heading();
    return measure(device, project::ShowReader(show).read(), show.root().filename().string(), quiet);
}

Result<Json> bench_composites(gpu::Device& device, bool quiet) {
    const auto pack = std::make_shared<surface::Pack>(synthetic_pack({1920, 1080}, 100));
    if (!quiet) {
        fmt::println("\n1920x1080, 100 regions covering {:.1f}%", 100 * covered_share(*pack));
        print_heading();
    }
    const Json noise = masked_noise();
    const Json undeclared{{"wgsl", noise["wgsl"]}};
    Json figures;
    for (const auto& [name, effect] : std::initializer_list<std::pair<const char*, Json>>{
             {"noise", noise}, {"noise, no bounds", undeclared}, {"tint", "tint"}, {"wobble", "wobble"}}) {
        figures[name] = LIMN_TRY(measure(device, reading_of(pack, one_binding_of(effect)), name, quiet));
    }
    return figures;
}

Result<Json> bench_sizes(gpu::Device& device, bool quiet) {
    if (!quiet)
        fmt::println("\nNoise on regions covering 60%\n{:<24}{:>9}{:>9}{:>12}{:>11}", "median ms", "limn", "floor",
                     "limn/floor", "drawn/lit");
    Json figures;
    for (const Size size : {Size{1920, 1080}, Size{3840, 2160}}) {
        for (const int regions : {20, 100, 256}) {
            const auto pack = std::make_shared<surface::Pack>(synthetic_pack(size, regions));
            const auto plan = LIMN_TRY(plan_of(device, reading_of(pack, one_binding_of(masked_noise()))));
            const CompositeTimes times = LIMN_TRY(time_composite(device, *plan, Baselines::floor_only));
            const double overdraw = static_cast<double>(plan->draws.front().spans->pixels(0)) /
                                    static_cast<double>(size.area()) / covered_share(*pack);
            const std::string name = fmt::format("{}x{}, {}", size.width, size.height, regions);
            figures[name] = {{"limn_ms", times.limn_ms}, {"floor_ms", times.floor_ms}, {"overdraw", overdraw}};
            if (!quiet)
                fmt::println("{:<24}{:>9.2f}{:>9.2f}{:>12.2f}{:>11.2f}", name, times.limn_ms, times.floor_ms,
                             times.limn_ms / times.floor_ms, overdraw);
        }
    }
    return figures;
}

Result<Json> bench_mask_memory(gpu::Device& device, bool quiet) {
    const auto pack = std::make_shared<surface::Pack>(synthetic_pack({3840, 2160}, 256));
    const std::size_t sparse = LIMN_TRY(plan_of(device, reading_of(pack, one_binding_of("tint"))))->mask_bytes();
    const std::size_t dense = pack->size.area() * pack->layers.size();
    if (!quiet) {
        fmt::println("\n3840x2160, 256 regions covering {:.1f}%\nmasks: {:.1f} MB, against {} MB at full size",
                     100 * covered_share(*pack), static_cast<double>(sparse) / limits::megabyte,
                     dense / limits::megabyte);
    }
    return Json{{"mask_bytes", sparse}, {"full_size_bytes", dense}};
}

}  // namespace limn::bench
