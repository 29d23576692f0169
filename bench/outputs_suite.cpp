#include "bench/outputs_suite.hpp"

#include <nlohmann/json.hpp>

#include "bench/bench_files.hpp"
#include "bench/sampling.hpp"
#include "bench/synthetic_pack.hpp"
#include "bench/synthetic_plan.hpp"
#include "gpu/filter.hpp"
#include "render/compositor.hpp"
#include "render/final_pass.hpp"

namespace limn::bench {
namespace {

constexpr Size full_hd{1920, 1080};
constexpr int output_count = 4;
constexpr int overlap_px = 320;
constexpr Size four_wide{(output_count * (full_hd.width - overlap_px)) + overlap_px, full_hd.height};

/// In a row. Each is in perspective, bent by handles, and has a gain and a black lift.
Result<std::vector<warp::PlacedOutput>> row_of_outputs() {
    std::vector<warp::PlacedOutput> outputs;
    for (int index = 0; index < output_count; ++index) {
        warp::Alignment alignment{.corners = {{{-0.01, -0.02}, {1.02, 0.01}, {1.01, 1.02}, {0.01, 0.99}}}};
        for (const Uv at : {Uv{0.1, 0.3}, {0.5, 0.9}, {0.9, 0.6}})
            alignment.points.push_back({std::to_string(alignment.points.size()), at, {at.u + 0.01, at.v - 0.01}, 0.35});
        const double left = index * (full_hd.width - overlap_px);
        outputs.push_back({.spec = {.id = std::to_string(index), .match = {.gain = {1, 0.95, 0.9}, .black = 0.001}},
                           .view = {{left / four_wide.width, 0}, {(left + full_hd.width) / four_wide.width, 1}},
                           .warp = std::make_shared<warp::Warp>(LIMN_TRY(warp::Warp::solve(alignment)))});
    }
    return outputs;
}

/// Gives them new blends, and returns the milliseconds that took.
double blend_afresh(std::vector<warp::PlacedOutput>& outputs) {
    const Instant began = steady_now();
    std::vector<warp::Coverage> coverages;
    for (warp::PlacedOutput& output : outputs) {
        output.blend.reset();
        coverages.push_back({warp::Footprint::of(output, full_hd, four_wide)});
    }
    warp::set_blends(outputs, coverages, four_wide);
    return in_ms(steady_now() - began);
}

Result<nlohmann::json> measure_outputs(gpu::Device& device, const nlohmann::json& effect) {
    constexpr WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm;
    const auto pack = std::make_shared<surface::Pack>(synthetic_pack(four_wide, 100));
    const auto plan = LIMN_TRY(plan_of(device, reading_of(pack, one_binding_of(effect))));
    scene::Evaluator evaluator;
    const scene::FrameValues& values = evaluator.seek(*plan->scene, {{.seconds = 1, .bpm = 120}, {}, {}});
    render::Compositor compositor = LIMN_TRY(render::Compositor::create(device));
    std::vector<warp::PlacedOutput> outputs = LIMN_TRY(row_of_outputs());
    std::vector<double> outlines_ms(31);
    for (double& ms : outlines_ms) ms = blend_afresh(outputs);

    std::vector<render::FinalPass> passes;
    std::vector<render::FlashLimit> limits;
    std::vector<gpu::Picture> screens;
    for (int index = 0; index < output_count; ++index) {
        render::FinalPass pass = LIMN_TRY(render::FinalPass::create(device, format));
        limits.emplace_back(device, LIMN_TRY(pass.compile_flash_limit()));
        passes.push_back(std::move(pass));
        gpu::Picture screen = LIMN_TRY(gpu::Picture::create(device, "an output", full_hd, format));
        screens.push_back(std::move(screen));
    }
    const auto copy = LIMN_TRY(gpu::Filter::create(
        device, {.label = "textured draw", .wgsl = text_of(bench_files, "textured_draw.wgsl"), .format = format}));
    const gpu::Picture source = LIMN_TRY(gpu::Picture::create(device, "a picture", full_hd));
    gpu::UniformStream uniforms = LIMN_TRY(gpu::UniformStream::create(device));

    const Masters masters;
    Instant now{};
    const auto draw_outputs = [&](gpu::Commands& commands) -> Result<> {
        LIMN_TRY(compositor.draw(commands, *plan, values));
        now += std::chrono::milliseconds(16);
        for (std::size_t index = 0; index < outputs.size(); ++index) {
            LIMN_TRY(passes[index].draw(commands,
                                        {.composite = compositor.composite(),
                                         .masters = masters,
                                         .output = outputs[index],
                                         .outputs = outputs,
                                         .flashes = {&limits[index], full_hd, now}},
                                        {screens[index].view(), full_hd}));
        }
        return {};
    };
    const auto draw_plainly = [&](gpu::Commands& commands) -> Result<> {
        LIMN_TRY(compositor.draw(commands, *plan, values));
        const std::array pixel_size{1.0F / full_hd.width, 1.0F / full_hd.height};
        for (const gpu::Picture& screen : screens) copy.draw(commands, uniforms, pixel_size, {&source}, screen.view());
        uniforms.upload();
        return {};
    };
    const auto draw_with_new_blends = [&](gpu::Commands& commands) {
        for (warp::PlacedOutput& output : outputs) output.blend = std::make_shared<warp::Blend>(*output.blend);
        return draw_outputs(commands);
    };

    // Each frame is a submission, as in a show, since the flash limit judges once in each.
    using Draw = std::function<Result<>(gpu::Commands&)>;
    const std::array<Draw, 3> draws{draw_outputs, draw_plainly, draw_with_new_blends};
    std::array<std::vector<double>, 3> frame_ms;
    const int frames = device.adapter().is_software ? 1 : 30;
    for (int round = 0; round < (device.adapter().is_software ? 5 : 31); ++round) {
        for (std::size_t way = 0; way < draws.size(); ++way) {
            const Instant began = steady_now();
            for (int frame = 0; frame < frames; ++frame) {
                gpu::Commands commands(device);
                LIMN_TRY(draws[way](commands));
                LIMN_TRY(commands.submit());
                for (render::FlashLimit& limit : limits) limit.end_frame();
            }
            device.wait();
            frame_ms[way].push_back(in_ms(steady_now() - began) / frames);
        }
    }
    return nlohmann::json{{"outputs_ms", median_of(frame_ms[0])},
                          {"plain_ms", median_of(frame_ms[1])},
                          {"bake_ms", median_of(frame_ms[2]) - median_of(frame_ms[0])},
                          {"outlines_ms", median_of(outlines_ms)}};
}

}  // namespace

Result<nlohmann::json> bench_outputs(gpu::Device& device, bool quiet) {
    if (!quiet) {
        fmt::println("\nFour 1920x1080 outputs on {}x{}\n{:<12}{:>9}{:>9}{:>12}{:>16}{:>15}", four_wide.width,
                     four_wide.height, "median ms", "limn", "plain", "limn/plain", "baking 4 blends", "their outlines");
    }
    const nlohmann::json noise{{"wgsl", text_of(bench_files, "value_noise.wgsl")}, {"bounds", "mask"}};
    nlohmann::json figures;
    for (const auto& [name, effect] : {std::pair<const char*, nlohmann::json>{"noise", noise}, {"tint", "tint"}}) {
        const nlohmann::json& row = figures[name] = LIMN_TRY(measure_outputs(device, effect));
        const double outputs_ms = row.at("outputs_ms");
        const double plain_ms = row.at("plain_ms");
        if (!quiet)
            fmt::println("{:<12}{:>9.2f}{:>9.2f}{:>12.2f}{:>16.2f}{:>15.2f}", name, outputs_ms, plain_ms,
                         outputs_ms / plain_ms, row.value("bake_ms", 0.0), row.value("outlines_ms", 0.0));
    }
    return figures;
}

}  // namespace limn::bench
