#include "bench/surface_suite.hpp"

#include <nlohmann/json.hpp>

#include "base/clock.hpp"
#include "bench/bench_files.hpp"
#include "bench/sampling.hpp"
#include "bench/synthetic_pack.hpp"
#include "bench/synthetic_plan.hpp"
#include "bench/synthetic_surface.hpp"
#include "engine/plan_loader.hpp"
#include "render/compositor.hpp"
#include "render/plan_builder.hpp"
#include "scene/effect_library.hpp"
#include "starter/starter.hpp"

namespace limn::bench {
namespace {

using Json = nlohmann::json;
using NamedScenes = std::vector<std::pair<std::string, Json>>;

/// The median ms of each scene, drawn in turns. An effect may cost more in one part of its loop, so this gives the
/// worst of several moments.
Result<std::vector<double>> time_scenes(gpu::Device& device, const std::shared_ptr<const surface::Pack>& pack,
                                        const NamedScenes& scenes, const Path& effects) {
    engine::PlanLoader loader(device, engine::ValidationOptions::for_stills());
    std::vector<std::shared_ptr<const render::Plan>> plans;
    for (const auto& [name, scene] : scenes) {
        project::ParsedScene reading = reading_of(pack, scene, effects);
        plans.push_back(loader.load(reading, shadercheck::ShaderValidator::Retry::yes));
        if (!plans.back()) return fail(Code::invalid, "{}: {}", name, reading.report.text());
    }
    render::Compositor compositor = LIMN_TRY(render::Compositor::create(device));
    const std::vector<double> moments =
        device.adapter().is_software ? std::vector{4.3} : std::vector{1.0, 2.6, 4.3, 7.7, 11.1, 15.4};
    std::vector<double> worst_ms(scenes.size());
    for (const double seconds : moments) {
        std::vector<Method> methods;
        for (const auto& plan : plans) {
            const scene::FrameValues values = scene::Evaluator().seek(*plan->scene, {{.seconds = seconds}, {}, {}});
            methods.push_back({[&compositor, plan, values](gpu::Commands& commands) {
                return compositor.draw(commands, *plan, values);
            }});
        }
        LIMN_TRY(sample(device, methods));
        for (std::size_t index = 0; index < methods.size(); ++index)
            worst_ms[index] = std::max(worst_ms[index], methods[index].median_ms());
    }
    return worst_ms;
}

Json with_detail(Json scene, double detail) {
    scene["bindings"][0]["detail"] = detail;
    return scene;
}

}  // namespace

Result<Json> bench_surface_effects(gpu::Device& device, const Path& effects, bool quiet) {
    const auto pack = std::make_shared<surface::Pack>(synthetic_pack({1920, 1080}, 100));
    LIMN_TRY(add_synthetic_surface(*pack));
    const Json noise = one_binding_of({{"wgsl", text_of(bench_files, "value_noise.wgsl")}, {"bounds", "mask"}});
    NamedScenes scenes{{"noise", noise}, {"noise with detail", with_detail(noise, 1)}};
    scene::EffectLibrary library(effects);
    for (const std::string& name : library.names()) {
        Report report;
        FileStamps unwatched;
        const auto effect = library.find(name, report, unwatched);
        if (!effect) return fail(Code::invalid, "{}", report.text());
        if (!effect->wgsl->surface_maps().empty())
            scenes.emplace_back(name, with_detail(one_binding_of(name), effect->descriptor.suggested_detail));
    }

    for (const char* name : {"sign", "marquee"}) {
        Json scene = one_binding_of(name);
        scene["bindings"][0]["plane"] = {{0, 0}, {1, 0.2}, {1, 0.8}, {0, 1}};
        scene["bindings"][0]["params"]["image"] = {{"text", "Light on\nthe wall"}, {"placement", "plane"}};
        scenes.emplace_back(name, scene);
    }

    for (const starter::Look& look : starter::suggest(*pack).looks)
        scenes.emplace_back("look: " + look.name, Json::parse(look.scene, nullptr, true, true));

    const std::vector<double> times_ms = LIMN_TRY(time_scenes(device, pack, scenes, effects));
    if (!quiet)
        fmt::println("\nOn a photo and a depth map, 1920x1080, 100 regions covering 60%\n{:<24}{:>9}{:>10}", "", "ms",
                     "/ noise");
    Json figures;
    for (std::size_t index = 0; index < scenes.size(); ++index) {
        figures[scenes[index].first] = times_ms[index];
        if (!quiet)
            fmt::println("{:<24}{:>9.2f}{:>10.2f}", scenes[index].first, times_ms[index],
                         times_ms[index] / times_ms[0]);
    }
    return figures;
}

Result<Json> bench_surface_maps(gpu::Device& device, bool quiet) {
    constexpr int rounds = 5;
    surface::Pack files = synthetic_pack({3840, 2160}, 100);
    LIMN_TRY(add_synthetic_surface(files));
    const Json reads_all = one_binding_of(
        {{"bounds", "mask"},
         {"wgsl",
          "fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> { return mask * vec4<f32>(surface_color(uv) + "
          "surface_normal(uv), surface_detail(uv) + surface_edge(uv) + surface_line(uv).distance + surface_depth(uv)); "
          "}"}});
    std::vector<double> added_ms;
    std::size_t bytes = 0;
    for (int round = 0; round < rounds; ++round) {
        // A new photo each time, so that it is decoded again.
        const auto pack = std::make_shared<surface::Pack>(files);
        pack->photo = std::make_shared<surface::Photo>(files.size, files.photo->files());
        render::PlanBuilder builder(device);
        const auto build = [&](const Json& scene) {
            return builder.build(reading_of(pack, scene).scene, std::array{scene::Bounds::mask});
        };
        // This plan holds the masks, so the next pays only for its shader and the maps.
        const auto plain = LIMN_TRY(build(one_binding_of("tint")));
        device.wait();
        const Instant began = steady_now();
        const auto mapped = LIMN_TRY(build(reads_all));
        device.wait();
        added_ms.push_back(in_ms(steady_now() - began));
        bytes = mapped->surface_maps->bytes();
    }
    if (!quiet) {
        fmt::println(
            "\n3840x2160, from a photo of {:.1f} MB and a depth map of {:.1f} MB\nall maps: {:.0f} ms, {:.1f} MB on "
            "the GPU",
            static_cast<double>(files.photo->files().front().bytes.size()) / limits::megabyte,
            static_cast<double>(files.depth.value_or(surface::MapFile{}).bytes.size()) / limits::megabyte,
            median_of(added_ms), static_cast<double>(bytes) / limits::megabyte);
    }
    return Json{{"added_ms", median_of(added_ms)}, {"gpu_bytes", bytes}};
}

}  // namespace limn::bench
