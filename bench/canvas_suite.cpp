#include "bench/canvas_suite.hpp"

#include <chrono>
#include <nlohmann/json.hpp>

#include "bench/bench_files.hpp"
#include "bench/sampling.hpp"
#include "bench/synthetic_pack.hpp"
#include "bench/synthetic_plan.hpp"
#include "render/compositor.hpp"
#include "surface/pack_file.hpp"

namespace limn::bench {
namespace {

enum class MaskFiles : std::uint8_t { cropped, whole_canvas };

struct LoadedPack {
    std::shared_ptr<const surface::Pack> pack;
    double load_ms = 0;
};

/// Encodes the first `count` masks, and times reading them back. An archive is read as a folder is, but from memory.
Result<LoadedPack> time_pack_load(const surface::Pack& drawn, std::size_t count, MaskFiles files) {
    nlohmann::json manifest{{"version", 1}, {"projector_resolution", {drawn.size.width, drawn.size.height}}};
    surface::Pack stored;
    for (const surface::Layer& layer : std::span(drawn.layers).first(count)) {
        const Rect box = surface::bounding_box(layer.mask.coverage());
        nlohmann::json entry{{"id", layer.id}, {"mask", "mask.png"}};
        if (files == MaskFiles::cropped) entry["mask_at"] = {box.x0, box.y0};
        manifest["layers"].push_back(entry);
        const Image image = files == MaskFiles::cropped ? layer.mask.cropped(box) : layer.mask.dense();
        stored.layers.push_back({.mask_file = LIMN_TRY(encode_png(image))});
    }
    stored.manifest = manifest.dump();
    const std::string archive = surface::archive_of(stored);

    Report report;
    const auto start = std::chrono::steady_clock::now();
    auto pack = surface::load_archive(archive, "the benchmark", report);
    const std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - start;
    if (!pack) return fail(Code::invalid, "{}", report.text());
    return LoadedPack{std::make_shared<surface::Pack>(*std::move(pack)), spent.count()};
}

/// With the files, which a pack keeps.
std::size_t mask_bytes_in_memory(const surface::Pack& pack) {
    std::size_t bytes = 0;
    for (const surface::Layer& layer : pack.layers)
        bytes += layer.mask.stored_bytes() + std::span(layer.mask.coverage()).size_bytes() + layer.mask_file.size();
    return bytes;
}

std::shared_ptr<const surface::Pack> one_whole_region(Size size) {
    const Image white{.size = size, .bytes = std::vector<std::uint8_t>(size.area(), 255)};
    return std::make_shared<surface::Pack>(
        surface::Pack{.size = size, .layers = {{.id = "all", .mask = surface::Mask(white)}}});
}

/// The median ms to draw each plan.
Result<std::vector<double>> time_plans(gpu::Device& device, const std::vector<const render::Plan*>& plans) {
    render::Compositor compositor = LIMN_TRY(render::Compositor::create(device));
    std::vector<Method> methods;
    methods.reserve(plans.size());
    for (const render::Plan* plan : plans) {
        methods.push_back({[&compositor, plan, values = scene::Evaluator().seek(*plan->scene, {{}, {}, {}})](
                               gpu::Commands& commands) { return compositor.draw(commands, *plan, values); }});
    }
    LIMN_TRY(sample(device, methods));
    std::vector<double> times(methods.size());
    std::ranges::transform(methods, times.begin(), &Method::median_ms);
    return times;
}

Result<nlohmann::json> measure_wide_pack(gpu::Device& device, Size size, SyntheticRegions style) {
    // All 1024 would take minutes to encode, and each costs the same.
    constexpr std::size_t whole_masks = 24;
    const surface::Pack drawn = synthetic_pack(size, limits::regions, style);
    const LoadedPack loaded = LIMN_TRY(time_pack_load(drawn, limits::regions, MaskFiles::cropped));
    const double whole_ms = LIMN_TRY(time_pack_load(drawn, whole_masks, MaskFiles::whole_canvas)).load_ms;

    const auto noise = one_binding_of({{"wgsl", text_of(bench_files, "value_noise.wgsl")}, {"bounds", "mask"}});
    const auto plan = LIMN_TRY(plan_of(device, reading_of(loaded.pack, noise)));
    const auto whole = LIMN_TRY(plan_of(device, reading_of(one_whole_region(size), noise)));
    const auto dark = LIMN_TRY(plan_of(device, reading_of(loaded.pack, {{"bindings", nlohmann::json::array()}})));
    const std::vector<double> times = LIMN_TRY(time_plans(device, {plan.get(), whole.get(), dark.get()}));
    return nlohmann::json{{"mask_bytes", plan->mask_bytes()},
                          {"mask_bytes_in_memory", mask_bytes_in_memory(*loaded.pack)},
                          {"load_ms", loaded.load_ms},
                          {"load_ms_a_whole_mask", whole_ms / whole_masks},
                          {"limn_ms", times[0]},
                          {"floor_ms", std::lerp(times[2], times[1], covered_share(drawn))}};
}

}  // namespace

Result<nlohmann::json> bench_wide_canvas(gpu::Device& device, bool quiet) {
    constexpr int width = limits::canvas_side_px;
    if (!quiet) {
        fmt::println("\n1024 regions\n{:<32}{:>8}{:>11}{:>9}{:>17}{:>9}{:>9}{:>12}", "canvas, covered, edge", "GPU MB",
                     "memory MB", "load ms", "ms a whole mask", "limn ms", "floor", "limn/floor");
    }
    nlohmann::json figures;
    for (const auto& [size, style] :
         std::initializer_list<std::pair<Size, SyntheticRegions>>{{{width, 2160}, {.share = 0.9, .soft_px = 2}},
                                                                  {{width, 2160}, {.share = 0.9, .soft_px = 8}},
                                                                  {{width, 4096}, {.share = 0.9, .soft_px = 2}}}) {
        const std::string name =
            fmt::format("{}x{}, {:.0f}%, {} px", size.width, size.height, 100 * style.share, style.soft_px);
        const nlohmann::json& row = figures[name] = LIMN_TRY(measure_wide_pack(device, size, style));
        if (quiet) continue;
        const auto of = [&](const char* key) { return row.at(key).get<double>(); };
        fmt::println("{:<32}{:>8.1f}{:>11.1f}{:>9.0f}{:>17.1f}{:>9.2f}{:>9.2f}{:>12.2f}", name,
                     of("mask_bytes") / limits::megabyte, of("mask_bytes_in_memory") / limits::megabyte, of("load_ms"),
                     of("load_ms_a_whole_mask"), of("limn_ms"), of("floor_ms"), of("limn_ms") / of("floor_ms"));
    }
    return figures;
}

}  // namespace limn::bench
